// The words after a command, and how a refusal quotes them.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include <string.h>

#include "base/budget.h"
#include "coach/levels.h"
#include "protocol/arguments.h"

#define NAMED_KEYS (KEY_BIT(KEY_COUNT) - 1)

static bool parse(Arguments *arguments, const char *words, uint64_t allowed) {
    Refusal refusal;
    bool accepted = arguments_read(arguments, text_of(words), allowed, "usage", &refusal);
    assert_true(accepted || refusal.code == BAD_ARGUMENT);
    return accepted;
}

static void values_are_read_in_any_order_and_case(void **state) {
    (void)state;
    Arguments arguments;
    assert_true(parse(&arguments, " Level=MEDIUM\tk=04  size=7X5 first=O moves= ", NAMED_KEYS));
    assert_int_equal(argument_or(&arguments, KEY_LEVEL, LEVEL_BEST), LEVEL_MEDIUM);
    assert_int_equal(argument_or(&arguments, KEY_K, 3), 4);
    assert_int_equal(argument_or(&arguments, KEY_FIRST, SIDE_X), SIDE_O);
    assert_int_equal(argument_or(&arguments, KEY_HASH, 64), 64);
    assert_int_equal(arguments.width, 7);
    assert_int_equal(arguments.height, 5);
    assert_true(argument_given(&arguments, KEY_MOVES));
    assert_int_equal(arguments.text[KEY_MOVES].length, 0);
}

static void each_range_ends_where_it_is_documented_to(void **state) {
    (void)state;
    static const char *const good[] = {
        "size=3 k=3 hash=1 base=0 seed=0 nodes=1 movetime=1",
        "size=26x26 k=26 hash=65536 base=1 seed=18446744073709551615",
    };
    static const char *const bad[] = {
        "size=2x3",   "size=3x2",     "size=27x3", "size=3x27",
        "size=x3",    "k=2",          "k=27",      "hash=0",
        "hash=65537", "base=2",       "nodes=0",   "movetime=0",
        "seed=-1",    "seed=",        "info=",     "level=",
        "first=none", "k=4294967299", "=3",        "k==3",
        "k= 3",       "k=3 K=3",      "siz=3",     "seed=18446744073709551616",
    };
    Arguments arguments;
    for (size_t i = 0; i < sizeof good / sizeof *good; i++)
        assert_true(parse(&arguments, good[i], NAMED_KEYS));
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        assert_false(parse(&arguments, bad[i], NAMED_KEYS));
    assert_true(parse(&arguments, "676", KEY_BIT(KEY_DEPTH)));
    assert_false(parse(&arguments, "677", KEY_BIT(KEY_DEPTH)));
    assert_false(parse(&arguments, "k=3", KEY_BIT(KEY_SIZE)));
}

static void a_huge_limit_is_still_a_limit(void **state) {
    (void)state;
    Arguments arguments;
    assert_true(parse(&arguments, "nodes=18446744073709551617", NAMED_KEYS));
    uint64_t nodes = argument_or(&arguments, KEY_NODES, NO_LIMIT);
    assert_true(nodes > UINT32_MAX && nodes < NO_LIMIT);
}

static void quoted_text_is_printable_and_short(void **state) {
    (void)state;
    Quoted quoted = quote(text_of(" ~\x7f\x1f\xff\\'"));
    assert_string_equal(quoted.string, "' ~\\x7f\\x1f\\xff\\x5c\\x27'");

    char bytes[MAX_QUOTED_BYTES + 1];
    memset(bytes, '\t', sizeof bytes);
    quoted = quote((Text){bytes, sizeof bytes});
    assert_string_equal(quoted.string + sizeof quoted.string - sizeof "x09...'", "x09...'");
    quoted = quote((Text){bytes, MAX_QUOTED_BYTES});
    assert_null(strchr(quoted.string, '.'));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_read_in_any_order_and_case),
        cmocka_unit_test(each_range_ends_where_it_is_documented_to),
        cmocka_unit_test(a_huge_limit_is_still_a_limit),
        cmocka_unit_test(quoted_text_is_printable_and_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
