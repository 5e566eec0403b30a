// The terms of a Gomocup match: time and memory.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "support/conversation.h"

enum { MANY_FREE = 200 };

static Terms terms_of(const char *first, const char *second) {
    Terms terms;
    terms_init(&terms);
    terms_read(&terms, text_of(first));
    terms_read(&terms, text_of(second));
    return terms;
}

static uint64_t allowance(const char *first, const char *second) {
    Terms terms = terms_of(first, second);
    return match_clock_allowance(&terms.clock, MANY_FREE);
}

static void a_turn_uses_nearly_all_of_its_time(void **state) {
    (void)state;
    assert_int_equal(allowance("timeout_turn 100", "timeout_match 0"), 88);
    assert_int_equal(allowance("TIMEOUT_TURN 200", "time_left 2147483647"), 185);
    assert_int_equal(allowance("timeout_turn 5000", "time_left 1000000"), 4865);
}

static void no_time_means_at_once_and_no_limit_means_none(void **state) {
    (void)state;
    assert_int_equal(allowance("timeout_turn 0", ""), 1);
    assert_int_equal(allowance("timeout_turn 5000", "time_left -3000"), 1);
    assert_int_equal(allowance("time_left 0", ""), 1);
    assert_true(allowance("timeout_match 0", "time_left 2147483647") == NO_LIMIT);
}

static void match_time_lasts_to_the_end_of_the_board(void **state) {
    (void)state;
    static const char *const limits[] = {"timeout_match 10000", "time_left 10000"};
    for (int i = 0; i < 2; i++) {
        Terms terms = terms_of("timeout_turn 30000", limits[i]);
        uint64_t total = 0;
        for (int free_cells = 400; free_cells > 0; free_cells -= 2) {
            uint64_t time = match_clock_allowance(&terms.clock, free_cells);
            match_clock_charge(&terms.clock, time);
            total += time;
        }
        assert_true(total > 9000 && total < 10000);
    }
}

static void a_new_game_has_the_whole_match_time_again(void **state) {
    (void)state;
    Conversation *engine = conversation_open();
    const MatchClock *clock = &engine->server.gomocup.terms.clock;
    conversation_ask(engine, "INFO timeout_match 10000");
    uint64_t fresh = match_clock_allowance(clock, MANY_FREE);
    conversation_ask(engine, "START 15");
    conversation_ask(engine, "INFO time_left 1");
    conversation_ask(engine, "BEGIN");
    assert_true(clock->used > 0);
    assert_string_equal(conversation_ask(engine, "START 15"), "OK");
    assert_int_equal(match_clock_allowance(clock, MANY_FREE), fresh);
    assert_int_equal(engine->server.gomocup.board.marks, 0);
    conversation_close(engine);
}

static void the_table_leaves_room_within_max_memory(void **state) {
    (void)state;
    Terms terms = terms_of("max_memory 16777216", "");
    assert_int_equal(terms_table_mb(&terms, 64), 10);
    terms = terms_of("max_memory 16777216", "max_memory 0");
    assert_int_equal(terms_table_mb(&terms, 64), 64);

    Refusal refusal;
    terms = terms_of("max_memory 7340032", "");
    assert_true(terms_check(&terms, &refusal));
    terms = terms_of("max_memory 7340031", "");
    assert_false(terms_check(&terms, &refusal));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turn_uses_nearly_all_of_its_time),
        cmocka_unit_test(no_time_means_at_once_and_no_limit_means_none),
        cmocka_unit_test(match_time_lasts_to_the_end_of_the_board),
        cmocka_unit_test(a_new_game_has_the_whole_match_time_again),
        cmocka_unit_test(the_table_leaves_room_within_max_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
