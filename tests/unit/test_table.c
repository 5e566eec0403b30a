// The table, and what the solver keeps in it.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "proof/table.h"
#include "support/positions.h"

static int count_found(Table *table, uint64_t first, uint64_t end) {
    int found = 0;
    for (uint64_t i = first; i < end; i++) {
        uint64_t data;
        if (table_find(table, scramble(i), &data)) {
            assert_int_equal(data, i);
            found++;
        }
    }
    return found;
}

static void entries_survive_growth_but_not_clearing(void **state) {
    Table *table = *state;
    table_clear(table);
    for (uint64_t i = 0; i < 100000; i++)
        table_store(table, scramble(i), i, 0);
    assert_true(count_found(table, 0, 100000) > 95000);
    assert_int_equal(count_found(table, 100000, 200000), 0);

    table_clear(table);
    for (uint64_t i = 100000; i < 200000; i++)
        table_store(table, scramble(i), i, 0);
    assert_int_equal(count_found(table, 0, 100000), 0);
}

static void a_full_table_keeps_what_is_worth_most(void **state) {
    (void)state;
    Table table = {0};
    assert_true(table_reserve(&table, 1));
    table_clear(&table);
    for (uint64_t i = 0; i < 500000; i++)
        table_store(&table, scramble(i), i, i < 20 ? TABLE_MAX_PRIORITY : 1);
    assert_int_equal(count_found(&table, 0, 20), 20);
    assert_true(count_found(&table, 0, 500000) <= (1 << 20) / 16);
    table_release(&table);
}

static void a_result_needs_both_halves_of_the_signature(void **state) {
    table_clear(*state);
    Signature signature = signature_with((Signature){0}, KEY_MARK, 7);
    table_store_result(*state, signature, 0xFFFF, 1);
    unsigned result = 0;
    assert_true(table_find_result(*state, signature, &result));
    assert_int_equal(result, 0xFFFF);
    signature.check ^= UINT64_C(1) << 24;
    assert_false(table_find_result(*state, signature, &result));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(entries_survive_growth_but_not_clearing),
        cmocka_unit_test(a_full_table_keeps_what_is_worth_most),
        cmocka_unit_test(a_result_needs_both_halves_of_the_signature),
    };
    return cmocka_run_group_tests(tests, set_up_table, tear_down_table);
}
