// The table for play, and when a search starts from what the last one left in it.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "coach/levels.h"
#include "support/positions.h"

static bool holds(const TranspositionTable *table, uint64_t key) {
    return transpositions_probe(table, scramble(key), &(Transposition){0});
}

static void entries_come_back_whole_until_the_table_is_cleared(void **state) {
    TranspositionTable *table = &((SearchContext *)*state)->transpositions;
    const Transposition entries[] = {{-30000, 2047, 0, BOUND_UPPER}, {30000, 0, 1023, BOUND_EXACT}};
    transpositions_keep(table);
    for (uint64_t i = 0; i < 2; i++)
        transpositions_store(table, scramble(i), entries[i]);
    transpositions_keep(table);
    for (uint64_t i = 0; i < 2; i++) {
        Transposition found;
        assert_true(transpositions_probe(table, scramble(i), &found));
        assert_memory_equal(&found, &entries[i], sizeof found);
    }
    assert_false(holds(table, 2));
    for (int i = 0; i < 1 << 17; i++) { // every epoch comes round
        transpositions_clear(table, UINT64_MAX);
        assert_false(holds(table, 1));
    }
}

static void a_full_table_keeps_deep_entries_until_they_are_old(void **state) {
    (void)state;
    TranspositionTable table = {0};
    assert_true(transpositions_reserve(&table, 4096));
    transpositions_keep(&table);
    transpositions_store(&table, scramble(1), (Transposition){.depth = 200});
    for (int searches = 0; searches < 8; searches++) {
        for (uint64_t key = 2; key < 2000; key++)
            transpositions_store(&table, scramble(key), (Transposition){.depth = 16});
        assert_int_equal(holds(&table, 1), searches < 3);
        transpositions_keep(&table);
    }
    transpositions_release(&table);
}

static void an_evaluation_comes_back_only_for_its_own_key(void **state) {
    TranspositionTable *table = &((SearchContext *)*state)->transpositions;
    const int evaluations[] = {INT16_MIN, -1, 0, INT16_MAX};
    for (uint64_t i = 0; i < 4; i++) {
        uint64_t key = scramble(i + 1);
        int found;
        assert_false(evaluations_probe(table, key, &found));
        evaluations_store(table, key, evaluations[i]);
        transpositions_clear(table, UINT64_MAX);
        assert_true(evaluations_probe(table, key, &found));
        assert_int_equal(found, evaluations[i]);
        for (int bit = 16; bit < 64; bit++)
            assert_false(evaluations_probe(table, key ^ UINT64_C(1) << bit, &found));
    }
}

static int depth_reached(SearchContext *search, uint64_t movetime_ms) {
    Board board;
    board_init(&board, (Shape){15, 15, 5}, SIDE_X);
    static const int moves[] = {112, 98, 48, 113};
    for (size_t i = 0; i < sizeof moves / sizeof *moves; i++)
        board_play(&board, moves[i]);
    Budget budget = budget_start((Limits){20000, movetime_ms}, NULL, NULL);
    level_choose(search, &board, LEVEL_BEST, &budget);
    return search->ranking.depth;
}

static void only_timed_searches_build_on_earlier_ones(void **state) {
    enum { AGES_MS = 100000000 };
    int alone = depth_reached(*state, NO_LIMIT);
    int deepest = 0;
    for (int i = 0; i < 12; i++) {
        int depth = depth_reached(*state, AGES_MS);
        deepest = depth > deepest ? depth : deepest;
    }
    assert_true(deepest > alone);
    assert_int_equal(depth_reached(*state, NO_LIMIT), alone);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(entries_come_back_whole_until_the_table_is_cleared),
        cmocka_unit_test(a_full_table_keeps_deep_entries_until_they_are_old),
        cmocka_unit_test(an_evaluation_comes_back_only_for_its_own_key),
        cmocka_unit_test(only_timed_searches_build_on_earlier_ones),
    };
    return cmocka_run_group_tests(tests, set_up_search, tear_down_search);
}
