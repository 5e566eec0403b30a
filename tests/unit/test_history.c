// What a cutoff teaches the move order, and where that carries over.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "search/history.h"

enum { DEPTH = 64, UNIT = 1000 };
enum { CENTRE = 7 * ROW_SPOTS + 7, FAILED = CENTRE + 1, CUTOFF = CENTRE + 2, UNTRIED = CENTRE + 3 };
enum { FAR_AWAY = 13 * ROW_SPOTS + 1, IN_LINE = CUTOFF + ROW_SPOTS };

static Position position;
static History history;

static void start_with(int first, int second) {
    Board board;
    board_init(&board, (Shape){15, 15, 5}, SIDE_X);
    position_init(&position, &board);
    position_play(&position, first);
    position_play(&position, second);
}

static void learn_a_cutoff(int times) {
    history_init(&history, &(Random){1});
    start_with(CENTRE, FAR_AWAY);
    MovePicker picker = {.count = 3, .taken = 2, .spots = {FAILED, CUTOFF, UNTRIED}};
    for (int i = 0; i < times; i++)
        history_reward(&history, &position, &picker, DEPTH);
}

static int bonus(HistoryWeights weights, int spot) {
    MovePicker picker = {.count = 1, .spots = {(int16_t)spot}};
    history_add_to_policy(&history, weights, &position, &picker);
    return picker.policy[0];
}

static void a_cutoff_gains_and_the_moves_before_it_lose(void **state) {
    (void)state;
    HistoryWeights weights = {.by_patterns = UNIT};
    learn_a_cutoff(1);
    assert_true(bonus(weights, CUTOFF) > 0);
    assert_true(bonus(weights, FAILED) < 0);
    assert_int_equal(bonus(weights, UNTRIED), 0);
    assert_int_equal(bonus((HistoryWeights){.killer = UNIT}, CUTOFF), UNIT);
    learn_a_cutoff(0);
    assert_int_equal(bonus(weights, CUTOFF), 0);
}

static void entries_stop_at_their_limit(void **state) {
    (void)state;
    learn_a_cutoff(1000);
    assert_int_equal(bonus((HistoryWeights){UNIT, UNIT, 0}, CUTOFF), 2 * UNIT);
    assert_int_equal(bonus((HistoryWeights){UNIT, UNIT, 0}, FAILED), -2 * UNIT);
}

static void a_lesson_holds_only_where_its_context_does(void **state) {
    (void)state;
    HistoryWeights by_patterns = {.by_patterns = UNIT};
    learn_a_cutoff(1);
    start_with(CENTRE, FAR_AWAY + 1);
    assert_true(bonus(by_patterns, CUTOFF) > 0);
    start_with(IN_LINE, FAR_AWAY);
    assert_int_equal(bonus(by_patterns, CUTOFF), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cutoff_gains_and_the_moves_before_it_lose),
        cmocka_unit_test(entries_stop_at_their_limit),
        cmocka_unit_test(a_lesson_holds_only_where_its_context_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
