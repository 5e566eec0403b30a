// The level `best` where it can be perfect.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "coach/levels.h"
#include "rules/game.h"
#include "support/naive_solver.h"
#include "support/positions.h"

static int choose(const Board *board, uint64_t seed, SearchContext *search) {
    Budget budget = budget_of_nodes(NO_LIMIT);
    search->seed = seed;
    return level_choose(search, board, LEVEL_BEST, &budget);
}

// No move may be better in value or distance, nor equal and block a line where this one does not.
static void assert_perfect(const Board *board, int move) {
    int scores[MAX_CELLS];
    int best = naive_scores(board, true, scores);
    assert_int_equal(scores[move], best);
    int blocks[MAX_CELLS];
    for (int i = board_winning_cells(board, opponent(board->turn), blocks) - 1; i >= 0; i--)
        if (scores[blocks[i]] == best)
            assert_true(board_makes_line(board, move, opponent(board->turn)));
}

// Returns the number of games played.
static int play_every_opponent(Game *game, Side best_side, uint64_t seed, SearchContext *search) {
    if (game->result != RESULT_NONE) {
        assert_int_not_equal(game_winner(game), opponent(best_side));
        return 1;
    }
    int moves[MAX_CELLS];
    int count = board_free_cells(&game->board, moves);
    if (game->board.turn == best_side) {
        moves[0] = choose(&game->board, seed, search);
        count = 1;
    }
    int games = 0;
    for (int i = 0; i < count; i++) {
        game_play(game, moves[i]);
        games += play_every_opponent(game, best_side, seed, search);
        game_undo(game, 1);
    }
    return games;
}

static void never_loses_on_3x3_as_either_side(void **state) {
    for (uint64_t seed = 0; seed < 8; seed++) {
        Game game;
        game_init(&game, (Shape){3, 3, 3}, SIDE_X);
        assert_true(play_every_opponent(&game, SIDE_X, seed, *state) > 50);
        assert_true(play_every_opponent(&game, SIDE_O, seed, *state) > 300);
    }
}

static void is_perfect_in_every_3x3_position(void **state) {
    int unfinished = 0;
    for (int filling = 0; filling < CLASSIC_FILLINGS; filling++) {
        Board board;
        if (classic_position(filling, &board)) {
            assert_perfect(&board, choose(&board, (uint64_t)filling, *state));
            unfinished++;
        }
    }
    assert_int_equal(unfinished, 5478 - 626 - 316 - 16);
}

static void is_perfect_with_few_cells_left(void **state) {
    Random random = {1};
    for (int i = 0; i < 300; i++) {
        Shape shape = i % 2 ? random_shape(&random) : (Shape){4, 4, 3 + i / 2 % 2};
        Board board = random_crowded_position(&random, shape, 6 + random_below(&random, 6));
        assert_perfect(&board, choose(&board, (uint64_t)i, *state));
    }
}

// How many replies to a move lose.
static int count_traps(Board board, int move) {
    board_play(&board, move);
    int scores[MAX_CELLS];
    naive_scores(&board, false, scores);
    int traps = 0;
    for (int cell = 0; cell < shape_cells(board.shape); cell++)
        traps += board_at(&board, cell) == NO_SIDE && scores[cell] < 0;
    return traps;
}

static void sets_the_most_traps_in_a_drawn_endgame(void **state) {
    Random random = {2};
    int choices = 0;
    for (int i = 0; i < 200; i++) {
        Board board = random_crowded_position(&random, (Shape){5, 4, 4}, 8);
        int scores[MAX_CELLS];
        if (naive_scores(&board, false, scores) != 0)
            continue;
        int traps = count_traps(board, choose(&board, (uint64_t)i, *state));
        for (int cell = 0; cell < shape_cells(board.shape); cell++) {
            if (board_at(&board, cell) == NO_SIDE && scores[cell] == 0) {
                assert_true(count_traps(board, cell) <= traps);
                choices += count_traps(board, cell) < traps;
            }
        }
    }
    assert_true(choices > 50);
}

static void the_default_limit_covers_the_empty_4x4_board(void **state) {
    for (uint64_t seed = 0; seed < 8; seed++) {
        Board board;
        board_init(&board, (Shape){4, 4, 4}, SIDE_X);
        Budget budget = budget_of_nodes(NO_LIMIT);
        SearchContext *search = *state;
        search->seed = seed;
        level_choose(search, &board, LEVEL_BEST, &budget);
        assert_int_equal(search->ranking.moves[0].value, VALUE_DRAW);
        assert_true(budget.nodes < DEFAULT_NODES / 2);
    }
}

static void finishes_a_game_that_it_has_proved_won(void **state) {
    static const Shape shapes[] = {{6, 5, 4}, {6, 6, 4}, {8, 8, 4}, {12, 5, 4}, {26, 26, 4}};
    for (uint64_t seed = 0; seed < 10; seed++) {
        Game game;
        game_init(&game, shapes[seed / 2], SIDE_X);
        while (game.result == RESULT_NONE) {
            Budget budget = budget_of_nodes(game.board.turn == SIDE_X ? NO_LIMIT : 20000);
            SearchContext *search = *state;
            search->seed = seed;
            int move = level_choose(search, &game.board, LEVEL_BEST, &budget);
            assert_true(game.board.turn == SIDE_O || search->ranking.moves[0].value == VALUE_WIN);
            game_play(&game, move);
        }
        assert_int_equal(game.result, RESULT_X);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(never_loses_on_3x3_as_either_side),
        cmocka_unit_test(is_perfect_in_every_3x3_position),
        cmocka_unit_test(is_perfect_with_few_cells_left),
        cmocka_unit_test(sets_the_most_traps_in_a_drawn_endgame),
        cmocka_unit_test(the_default_limit_covers_the_empty_4x4_board),
        cmocka_unit_test(finishes_a_game_that_it_has_proved_won),
    };
    return cmocka_run_group_tests(tests, set_up_search, tear_down_search);
}
