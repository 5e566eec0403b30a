// What ttt.h promises, through that header alone.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "ttt.h"

typedef struct {
    TttEngine *engine;
    atomic_int lines;
    bool stops; // at the first line
    char last[4096];
} Client;

static void keep_line(void *context, const char *line) {
    Client *client = context;
    snprintf(client->last, sizeof client->last, "%s", line);
    client->lines++;
    if (client->stops)
        ttt_stop(client->engine);
}

static bool ask(Client *client, const char *request) {
    client->lines = 0;
    return ttt_request(client->engine, request, keep_line, client);
}

static void a_request_gets_its_lines_and_a_verdict(void **state) {
    (void)state;
    Client client = {.engine = ttt_open()};
    assert_true(ask(&client, "move 5\r\n"));
    assert_string_equal(client.last, "ok move=5 board=.../.x./... turn=o result=none");
    assert_false(ask(&client, "move 5"));
    assert_string_equal(client.last, "error occupied cell 5 is already taken");
    assert_true(ask(&client, "# a comment"));
    assert_int_equal(client.lines, 0);
    assert_true(ask(&client, "help"));
    assert_true(client.lines > 10);
    assert_true(ask(&client, "quit"));
    assert_true(ttt_request(client.engine, "move 1", NULL, NULL));
    assert_false(ttt_request(client.engine, "move 1", NULL, NULL));
    ttt_close(client.engine);
    ttt_close(NULL);
}

static void a_line_end_never_starts_a_second_request(void **state) {
    (void)state;
    Client client = {.engine = ttt_open()};
    assert_false(ask(&client, "move 5\nmove 1"));
    assert_non_null(strstr(client.last, "error bad-line "));
    assert_false(ask(&client, "#\nmove 1"));
    assert_true(ask(&client, "legal"));
    assert_string_equal(client.last, "ok moves=1,2,3,4,5,6,7,8,9");
    ttt_close(client.engine);
}

// The search would take years.
static Client open_endless(void) {
    Client client = {.engine = ttt_open()};
    assert_true(ask(&client, "set info=on") && ask(&client, "new size=15 k=8"));
    client.lines = 0;
    return client;
}

static void on_line_can_stop_a_search(void **state) {
    (void)state;
    Client client = open_endless();
    client.stops = true;
    assert_true(ask(&client, "solve"));
    assert_string_equal(client.last, "ok value=unknown");
    ttt_close(client.engine);
}

static void *stop_once_running(void *context) {
    Client *client = context;
    while (client->lines == 0)
        sched_yield();
    ttt_stop(client->engine);
    return NULL;
}

static void another_thread_can_stop_a_search_and_no_later_one(void **state) {
    (void)state;
    Client client = open_endless();
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, stop_once_running, &client), 0);
    assert_false(ask(&client, "perft 30"));
    assert_non_null(strstr(client.last, "error stopped "));
    pthread_join(thread, NULL);
    ttt_stop(client.engine);
    assert_true(ask(&client, "perft 2"));
    ttt_close(client.engine);
}

static void *play_a_game(void *context) {
    Client *client = context;
    client->engine = ttt_open();
    ask(client, "new size=15 rule=renju moves=h8,i9");
    for (int i = 0; i < 8; i++)
        ask(client, "ai nodes=2000");
    ask(client, "show");
    ttt_close(client->engine);
    return NULL;
}

static void engines_at_work_together_answer_as_one_alone(void **state) {
    (void)state;
    enum { ENGINES = 3 };
    static Client together[ENGINES];
    pthread_t threads[ENGINES];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 8 << 20);
    for (int i = 0; i < ENGINES; i++)
        assert_int_equal(pthread_create(&threads[i], &attributes, play_a_game, &together[i]), 0);
    pthread_attr_destroy(&attributes);
    Client alone = {0};
    play_a_game(&alone);
    assert_non_null(strstr(alone.last, "ok size=15x15 "));
    for (int i = 0; i < ENGINES; i++) {
        pthread_join(threads[i], NULL);
        assert_string_equal(together[i].last, alone.last);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_request_gets_its_lines_and_a_verdict),
        cmocka_unit_test(a_line_end_never_starts_a_second_request),
        cmocka_unit_test(on_line_can_stop_a_search),
        cmocka_unit_test(another_thread_can_stop_a_search_and_no_later_one),
        cmocka_unit_test(engines_at_work_together_answer_as_one_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
