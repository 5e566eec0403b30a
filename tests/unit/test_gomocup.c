// The terms of a Gomocup match: time and memory, and what ends a turn early.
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
    const MatchClock *clock = &engine->server.engine->gomocup.match.terms.clock;
    conversation_ask(engine, "INFO timeout_match 10000");
    uint64_t fresh = match_clock_allowance(clock, MANY_FREE);
    conversation_ask(engine, "START 15");
    conversation_ask(engine, "INFO time_left 1");
    conversation_ask(engine, "BEGIN");
    assert_true(clock->used > 0);
    assert_string_equal(conversation_ask(engine, "START 15"), "OK");
    assert_int_equal(match_clock_allowance(clock, MANY_FREE), fresh);
    assert_int_equal(engine->server.engine->gomocup.match.stones.board.marks, 0);
    conversation_close(engine);
}

static void time_left_may_come_before_start(void **state) {
    (void)state;
    Conversation *engine = conversation_open();
    const MatchClock *clock = &engine->server.engine->gomocup.match.terms.clock;
    for (int game = 0; game < 2; game++) {
        conversation_ask(engine, "INFO time_left 400");
        conversation_ask(engine, "START 15");
        assert_int_equal(match_clock_allowance(clock, MANY_FREE), 10);
        conversation_ask(engine, "BEGIN");
    }
    conversation_close(engine);
}

static void time_left_may_pass_the_match_time(void **state) {
    (void)state;
    assert_int_equal(allowance("timeout_match 1000", "time_left 10000"), 478);
}

// Plays as c-gomoku-cli does under tc=1+0.5, which adds the increment and never names it.
static void increments_are_found_out_and_spent(void **state) {
    (void)state;
    Terms terms = terms_of("timeout_match 1000", "timeout_turn 1000");
    uint64_t left = 1000;
    for (int move = 0; move < 100; move++) {
        left += 500;
        match_clock_set_left(&terms.clock, left);
        uint64_t time = match_clock_allowance(&terms.clock, MANY_FREE + 1 - 2 * move);
        assert_in_range(time, move < 2 ? 1 : 400, left - 10);
        match_clock_charge(&terms.clock, time);
        left -= time;
    }
}

static void one_rise_is_no_increment(void **state) {
    (void)state;
    Terms terms = terms_of("time_left 1000", "");
    match_clock_charge(&terms.clock, 50);
    terms_read(&terms, text_of("time_left 10000"));
    terms_read(&terms, text_of("time_left 20000"));
    assert_int_equal(match_clock_allowance(&terms.clock, MANY_FREE), 965);
    assert_int_equal(allowance("time_left 20000", "time_increment 1000"), 1940);
}

static void the_table_leaves_room_within_max_memory(void **state) {
    (void)state;
    Terms terms = terms_of("max_memory 16777216", "");
    assert_int_equal(terms_table_mb(&terms, 64), 9);
    terms = terms_of("max_memory 16777216", "max_memory 0");
    assert_int_equal(terms_table_mb(&terms, 64), 64);

    Refusal refusal;
    terms = terms_of("max_memory 7340032", "");
    assert_true(terms_check(&terms, &refusal));
    assert_int_equal(terms_table_mb(&terms, 64), 1);
    terms = terms_of("max_memory 7340031", "");
    assert_false(terms_check(&terms, &refusal));
    assert_non_null(strstr(refusal.message, " 7340032 bytes"));
}

static void hash_size_is_in_kilobytes(void **state) {
    (void)state;
    static const struct {
        const char *first, *second;
        size_t megabytes;
    } cases[] = {
        {"hash_size 524288", "", 512},
        {"hash_size 2", "", 1},
        {"hash_size 2", "hash_size 0", 64},
        {"hash_size 524288", "max_memory 16777216", 9},
        {"hash_size 99999999999999999999", "", 65536},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Terms terms = terms_of(cases[i].first, cases[i].second);
        assert_int_equal(terms_table_mb(&terms, 64), cases[i].megabytes);
    }
}

static int threads_after(Conversation *engine, const char *info) {
    conversation_ask(engine, info);
    conversation_ask(engine, "START 15");
    assert_non_null(strchr(conversation_ask(engine, "BEGIN"), ','));
    return search_threads(&engine->server.engine->session.search);
}

static void threads_are_as_many_as_asked_for_and_as_fit(void **state) {
    (void)state;
    Conversation *engine = conversation_open();
    assert_int_equal(threads_after(engine, "INFO max_node 1"), 1);
    assert_int_equal(threads_after(engine, "INFO thread_num 3"), 3);
    assert_int_equal(threads_after(engine, "INFO thread_num 0"), 1);
    assert_int_equal(threads_after(engine, "INFO thread_num 1000"), MAX_THREADS);
    assert_int_equal(threads_after(engine, "INFO max_memory 7340032"), 1);
    conversation_close(engine);
}

// A manager that sends a line in the middle of a search. It goes by the engine's looks at the
// input, so a busy machine changes nothing.
static struct {
    const char *line;
    Budget watch; // from the first look
    bool is_due;  // the engine has thought for long enough, by its own clock too
    int looks;
    int last_look; // the one that brought the line
} manager;

static PortStatus send_when_due(void *context) {
    Memory *memory = context;
    if (++manager.looks == 1)
        manager.watch = budget_start((Limits){0}, NULL, NULL);
    if (manager.is_due && manager.last_look == 0) {
        memory->unread = text_of(manager.line);
        manager.last_look = manager.looks;
    }
    manager.is_due = budget_elapsed_ms(&manager.watch) > 50;
    return memory_status(context);
}

static Conversation *open_endless(void) {
    Conversation *engine = conversation_open();
    conversation_ask(engine, "START 15");
    conversation_ask(engine, "INFO timeout_turn 100000000");
    return engine;
}

// Returns how many points the request was answered with.
static int interrupt(const char *request, const char *line) {
    Conversation *engine = open_endless();
    if (strcmp(request, "DONE") == 0)
        conversation_ask(engine, "SWAP2BOARD");
    engine->port.status = send_when_due;
    memset(&manager, 0, sizeof manager);
    manager.line = line;
    const char *reply = conversation_ask(engine, request);
    assert_int_equal(manager.looks, manager.last_look);
    int points = 0;
    for (const char *byte = reply; *byte; byte++)
        points += *byte == ',';
    assert_true(points > 0 || (*reply == 0 && server_step(&engine->server) == NO_MORE_LINES));
    conversation_close(engine);
    return points;
}

static void move_now_and_yxstop_bring_the_answer_at_once(void **state) {
    (void)state;
    assert_int_equal(interrupt("TURN 0,0", "INFO timeout_turn 0\r\n"), 1);
    assert_int_equal(interrupt("TURN 0,0", "INFO evaluate 1,1\ninfo TIMEOUT_TURN 0\n"), 1);
    assert_int_equal(interrupt("TURN 0,0", "start 15 15\nyxstop\n"), 1);
    assert_int_equal(interrupt("DONE", "YXSTOP\n"), 3);
}

static void nothing_is_written_after_a_managers_end(void **state) {
    (void)state;
    assert_int_equal(interrupt("TURN 0,0", "END\r\n"), 0);
    assert_int_equal(interrupt("DONE", "END\r\n"), 0);
    assert_int_equal(interrupt("YXSWAP2STEP1", "END\r\n"), 0);
}

// Its END comes late, as that of a long or slowly written script does.
static void a_script_that_ends_in_end_keeps_its_moves(void **state) {
    (void)state;
    Conversation *engine = open_endless();
    engine->port.status = send_when_due;
    memset(&manager, 0, sizeof manager);
    manager.line = "END\n";
    const MatchClock *clock = &engine->server.engine->gomocup.match.terms.clock;
    assert_non_null(strchr(conversation_ask(engine, "TURN 0,0\nTAKEBACK 0,0"), ','));
    assert_true(clock->used >= 500);
    assert_int_equal(server_step(&engine->server), LINE_SERVED);
    assert_int_equal(engine->server.engine->gomocup.match.stones.board.marks, 1);
    conversation_close(engine);
}

// Yixin-Board does not wait for answers, so it may look like a script.
static void yxstop_acts_at_once_in_a_script_too(void **state) {
    (void)state;
    Conversation *engine = open_endless();
    engine->port.status = send_when_due;
    memset(&manager, 0, sizeof manager);
    manager.line = "";
    assert_non_null(strchr(conversation_ask(engine, "TURN 0,0\nYXSTOP"), ','));
    assert_int_equal(manager.looks, 1);
    conversation_close(engine);
}

static void only_a_turn_time_of_0_means_move_now(void **state) {
    (void)state;
    assert_true(terms_mean_move_now(text_of("timeout_turn 00")));
    assert_false(terms_mean_move_now(text_of("timeout_turn 5000")));
    assert_false(terms_mean_move_now(text_of("timeout_turn")));
    assert_false(terms_mean_move_now(text_of("timeout_match 0")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turn_uses_nearly_all_of_its_time),
        cmocka_unit_test(no_time_means_at_once_and_no_limit_means_none),
        cmocka_unit_test(match_time_lasts_to_the_end_of_the_board),
        cmocka_unit_test(a_new_game_has_the_whole_match_time_again),
        cmocka_unit_test(time_left_may_come_before_start),
        cmocka_unit_test(time_left_may_pass_the_match_time),
        cmocka_unit_test(increments_are_found_out_and_spent),
        cmocka_unit_test(one_rise_is_no_increment),
        cmocka_unit_test(the_table_leaves_room_within_max_memory),
        cmocka_unit_test(hash_size_is_in_kilobytes),
        cmocka_unit_test(threads_are_as_many_as_asked_for_and_as_fit),
        cmocka_unit_test(move_now_and_yxstop_bring_the_answer_at_once),
        cmocka_unit_test(nothing_is_written_after_a_managers_end),
        cmocka_unit_test(a_script_that_ends_in_end_keeps_its_moves),
        cmocka_unit_test(yxstop_acts_at_once_in_a_script_too),
        cmocka_unit_test(only_a_turn_time_of_0_means_move_now),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
