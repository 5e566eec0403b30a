// The win test, and which positions a game can reach.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include <string.h>

#include "rules/game.h"
#include "support/positions.h"

static void every_window_wins_and_only_when_it_is_full(void **state) {
    (void)state;
    static const struct {
        Shape shape;
        int windows;
    } cases[] = {{{3, 3, 3}, 8},  {{3, 26, 4}, 69},    {{26, 3, 26}, 3},
                 {{7, 5, 4}, 50}, {{26, 26, 5}, 2112}, {{26, 26, 26}, 54}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Shape shape = cases[i].shape;
        Window windows[MAX_WINDOWS];
        assert_int_equal(shape_windows(shape, windows), cases[i].windows);
        for (int j = 0; j < cases[i].windows; j++) {
            Board board;
            board_init(&board, shape, SIDE_X);
            for (int marks = 1; marks <= shape.k; marks++) {
                int cell = window_cell(windows[j], (j + marks) % shape.k);
                assert_int_equal(board_makes_line(&board, cell, SIDE_O), marks == shape.k);
                assert_false(board_makes_line(&board, cell, SIDE_X));
                board_put(&board, cell, SIDE_O);
            }
        }
    }
}

static void a_line_does_not_wrap_round_an_edge(void **state) {
    (void)state;
    static const char *const boards[] = {"..xx/x.../....", "...x/..../x.../.x..", "x.../...x/..x."};
    int cells[MAX_CELLS];
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++) {
        Board board = position_from_rows(boards[i], 3, SIDE_X);
        assert_int_equal(board_line_cells(&board, SIDE_X, cells), 0);
    }
}

static void a_position_that_cannot_be_reached_is_refused_with_its_cause(void **state) {
    (void)state;
    static const struct {
        const char *rows;
        Side first;
        const char *cause;
    } cases[] = {
        {"xx./.../...", NO_SIDE, "differ by at most one"},
        {"o../.../...", SIDE_X, "went first"},
        {"xxx/ooo/...", NO_SIDE, "both sides"},
        {"xxx/oo./o..", SIDE_X, "did not move last"},
        {"xxxxxx./......./oo.oo.o", NO_SIDE, "no single last move"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Board board = position_from_rows(cases[i].rows, 3, SIDE_X);
        Game game;
        const char *cause = game_set_up(&game, &board, cases[i].first);
        assert_true(cause && strstr(cause, cases[i].cause));
    }
}

static void one_move_can_make_a_line_of_twice_k_less_one(void **state) {
    (void)state;
    Board board = position_from_rows("xxxxx../......./oo.oo..", 3, SIDE_X);
    Game game;
    assert_null(game_set_up(&game, &board, NO_SIDE));
    assert_int_equal(game.result, RESULT_X);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_window_wins_and_only_when_it_is_full),
        cmocka_unit_test(a_line_does_not_wrap_round_an_edge),
        cmocka_unit_test(a_position_that_cannot_be_reached_is_refused_with_its_cause),
        cmocka_unit_test(one_move_can_make_a_line_of_twice_k_less_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
