// Each allocation of a request fails in turn. The linker sends the library's calls here.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include <stdio.h>
#include <string.h>

#include "ttt.h"

static int until_failure = -1; // allocations; below zero, none fails

static bool fails(void) {
    return until_failure >= 0 && until_failure-- == 0;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *old, size_t size);

void *__wrap_malloc(size_t size) {
    return fails() ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    return fails() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *old, size_t size) {
    return fails() ? NULL : __real_realloc(old, size);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

typedef struct {
    char text[4096];
} Lines;

static void keep_last(void *context, const char *line) {
    snprintf(context, sizeof(Lines), "%s", line);
}

static void keep_all(void *context, const char *line) {
    size_t used = strlen(context);
    snprintf((char *)context + used, sizeof(Lines) - used, "%s\n", line);
}

static Lines record_of(TttEngine *engine) {
    Lines lines = {""};
    assert_true(ttt_request(engine, "write", keep_all, &lines));
    return lines;
}

// Returns how many of the request's allocations could be made to fail.
static int starve(const char *game, const char *data, const char *request) {
    for (int allowed = 0;; allowed++) {
        TttEngine *engine = ttt_open();
        assert_true(ttt_request(engine, "set seed=1", NULL, NULL) &&
                    ttt_request(engine, game, NULL, NULL));
        Lines before = record_of(engine);
        assert_true(ttt_request(engine, data, NULL, NULL));
        Lines reply;
        until_failure = allowed;
        bool is_done = ttt_request(engine, request, keep_last, &reply);
        bool has_failed = until_failure < 0;
        until_failure = -1;
        if (!is_done) {
            if (!has_failed || strncmp(reply.text, "error no-memory ", 16) != 0)
                fail_msg("%s, after %d allocations: %s", request, allowed, reply.text);
            assert_string_equal(record_of(engine).text, before.text);
            assert_true(ttt_request(engine, "data", NULL, NULL) &&
                        ttt_request(engine, data, NULL, NULL) &&
                        ttt_request(engine, request, NULL, NULL));
        }
        ttt_close(engine);
        if (!has_failed)
            return allowed;
    }
}

static void a_failed_search_is_an_error_that_changes_nothing(void **state) {
    (void)state;
    static const char *const requests[] = {
        "ai level=best nodes=500",
        "hint words=on nodes=500",
        "evaluate top=2 nodes=500",
        "solve nodes=500",
        "analyze nodes=500",
        "review words=on nodes=500",
        "puzzle moves=2",
        "goal",
        "clue goal=2",
        "try j8 goal=2",
        "set hash=2",
        "prove",
    };
    for (size_t i = 0; i < sizeof requests / sizeof *requests; i++)
        if (starve("new size=15 moves=h8,a1,i8,a15,g8,o1", "data", requests[i]) == 0)
            fail_msg("%s allocates nothing", requests[i]);
    assert_true(starve("new moves=5,2", "data", "collect") > 0);
}

static void so_is_a_record_that_finds_no_room(void **state) {
    (void)state;
    static const char *const files[] = {
        "data (;CA[latin1]PB[%e9]RE[B+R];B[hh](;W[aa]C[a])(;W[bb]))(;SZ[9])",
        "data Title%0aPiskvorky%2015x15,%200:0,%200%0a8,8,5%0aa.zip%0a-1%0a",
        "data [Black%20\"a\"]%0a1.%20h8%20i9%201-0",
        "data x%08Hi%00%00i%80Z%40%e1%40",
        ("data #ttt-game%20version=3%0a#ttt-players%20opponent=human%20level=1%20side=x%0a"
         "data%20(;B[hh])%0aread%20main=last%0ashow%0a#ttt-end"),
    };
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        assert_true(starve("new moves=5", files[i], "read") > 1);
        assert_true(starve("new moves=5", files[i], "compare") > 1);
    }
    static const char *const requests[] = {"write", "write format=sgf", "data a", "comment text=a"};
    for (size_t i = 0; i < sizeof requests / sizeof *requests; i++)
        assert_true(starve("new moves=5,pass", "data", requests[i]) > 0);
}

static void opening_fails_with_null(void **state) {
    (void)state;
    for (int allowed = 0;; allowed++) {
        until_failure = allowed;
        TttEngine *engine = ttt_open();
        bool has_failed = until_failure < 0;
        until_failure = -1;
        assert_true(has_failed == !engine);
        ttt_close(engine);
        if (!has_failed)
            return;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_search_is_an_error_that_changes_nothing),
        cmocka_unit_test(so_is_a_record_that_finds_no_room),
        cmocka_unit_test(opening_fails_with_null),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
