// How bytes become requests, and how far ahead `stop` is seen.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include <stdio.h>

#include "support/conversation.h"

#define TOO_LONG "error bad-line the line is longer than 16384 bytes\n"
#define STOPPED_COUNT "error stopped stop came before the count was complete\n"
#define COUNT "ok nodes=504 games=0 x=0 o=0 draws=0\n"

static char script[1 << 20];

// Gives `before`, then `count` times `filler`, then `after`.
static Text padded(const char *before, size_t count, char filler, const char *after) {
    size_t length = (size_t)snprintf(script, sizeof script, "%s", before);
    memset(script + length, filler, count);
    length += count;
    length += (size_t)snprintf(script + length, sizeof script - length, "%s", after);
    return (Text){script, length};
}

static void expect_in_chunks(Text requests, int largest_chunk, const char *replies) {
    Memory memory = {.unread = requests, .largest_chunk = largest_chunk};
    serve_script(&memory);
    assert_string_equal(memory.written, replies);
    free(memory.written);
}

static void expect(Text requests, const char *replies) {
    for (int largest_chunk = 0; largest_chunk < 100000; largest_chunk = 9 * largest_chunk + 1)
        expect_in_chunks(requests, largest_chunk, replies);
}

static void any_line_end_or_none_ends_the_last_request(void **state) {
    (void)state;
    expect(text_of(""), "");
    expect(text_of("\n\r\n \t\n#\n  #isready\n\r"), "");
    expect(text_of("isready\r\nisready\nisready"), "ok\nok\nok\n");
    expect(text_of("isready\r"), "ok\n");
}

static void a_byte_order_mark_is_skipped_only_at_the_start(void **state) {
    (void)state;
    expect(text_of("\xEF\xBB\xBF"), "");
    expect(text_of("\xEF\xBB\xBF# comment\nisready"), "ok\n");
    expect(text_of("\n\xEF\xBB\xBFid"),
           "error unknown-command '\\xef\\xbb\\xbfid' is not a command; help lists them (the line "
           "holds a character that is not ASCII)\n");
}

static void the_line_limit_leaves_out_the_line_end_and_the_mark(void **state) {
    (void)state;
    size_t room = 16384 - strlen("isready");
    expect(padded("isready", room, ' ', "\n"), "ok\n");
    expect(padded("\xEF\xBB\xBFisready", room, ' ', "\r\n"), "ok\n");
    expect(padded("isready", room + 1, ' ', "\nisready\n"), TOO_LONG "ok\n");
    expect(padded("isready", room + 1, ' ', ""), TOO_LONG);
}

static void all_of_an_overlong_line_is_dropped(void **state) {
    (void)state;
    for (size_t length = 16385; length < 16395; length++) {
        expect(padded("", length, ' ', "quit\nisready"), TOO_LONG "ok\n");
        expect(padded("", length, '#', ""), TOO_LONG);
    }
    expect(padded("isready\n#", 900000, 'x', "\r\nisready"), "ok\n" TOO_LONG "ok\n");
}

static void a_nul_spoils_even_a_comment(void **state) {
    (void)state;
    expect(padded("#", 1, '\0', "\nisready"),
           "error bad-line the line holds a NUL byte, as UTF-16 text does; send ASCII or UTF-8\n"
           "ok\n");
}

static void waiting_requests_are_answered_in_one_write(void **state) {
    (void)state;
    Memory memory = {.unread = text_of("new\nmove 5\nmove 5\nshow\nquit\n")};
    serve_script(&memory);
    assert_int_equal(memory.reads, 1);
    assert_int_equal(memory.writes, 1);
    free(memory.written);
}

static void stop_ends_the_searches_before_it_and_none_after(void **state) {
    (void)state;
    expect_in_chunks(text_of("perft 3\nperft 3\n\t STOP \r\nperft 3\n"), 0,
                     STOPPED_COUNT STOPPED_COUNT "ok\n" COUNT);
    expect_in_chunks(text_of("perft 3\nstop\nperft 3\nstop\nperft 3"), 0,
                     STOPPED_COUNT "ok\n" STOPPED_COUNT "ok\n" COUNT);
}

static void a_malformed_stop_stops_nothing(void **state) {
    (void)state;
    expect(text_of("perft 3\n# stop\nstop 1\n"),
           COUNT "error bad-argument '1' is not an argument of: stop\n");
    expect(padded("perft 3\nstop", 16381, ' ', "\n"), COUNT TOO_LONG);
    expect(text_of("perft 3\nstopped\n"),
           COUNT "error unknown-command 'stopped' is not a command; help lists them\n");
}

// The search would take years, and the reader's patience turns a missed stop into a lost reply.
static void stop_is_seen_64_kb_ahead_wherever_the_search_is_in_the_buffer(void **state) {
    (void)state;
    for (size_t before = 0; before < (size_t)2 * INPUT_CAPACITY; before += 16001) {
        memset(script, '\n', before + 65536 + 100);
        size_t end = before + (size_t)sprintf(script + before, "new size=9\nperft 30");
        script[end] = '\n';
        end += 65536;
        end += (size_t)sprintf(script + end, "stop\n");
        Memory memory = {.unread = {script, end}, .patience = 1000};
        serve_script(&memory);
        assert_non_null(strstr(memory.written, STOPPED_COUNT "ok\n"));
        free(memory.written);
    }
}

static void only_the_first_request_chooses_the_dialect(void **state) {
    (void)state;
    expect(text_of("\n# a match\nstart 15\nisready\n"),
           "OK\nUNKNOWN 'isready' is not a supported command\n");
    expect(text_of("RECTSTART 5,3\r\n"), "OK\n");
    expect(text_of("ABOUT\r\n"), "name=\"ttt-engine\", version=\"" TTT_VERSION "\"\n");
    expect(text_of("isready\nSTART 15\n"),
           "ok\nerror unknown-command 'START' is not a command; help lists them\n");
    expect(text_of("BEGIN\n"), "error unknown-command 'BEGIN' is not a command; help lists them\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_line_end_or_none_ends_the_last_request),
        cmocka_unit_test(a_byte_order_mark_is_skipped_only_at_the_start),
        cmocka_unit_test(the_line_limit_leaves_out_the_line_end_and_the_mark),
        cmocka_unit_test(all_of_an_overlong_line_is_dropped),
        cmocka_unit_test(a_nul_spoils_even_a_comment),
        cmocka_unit_test(waiting_requests_are_answered_in_one_write),
        cmocka_unit_test(stop_ends_the_searches_before_it_and_none_after),
        cmocka_unit_test(a_malformed_stop_stops_nothing),
        cmocka_unit_test(stop_is_seen_64_kb_ahead_wherever_the_search_is_in_the_buffer),
        cmocka_unit_test(only_the_first_request_chooses_the_dialect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
