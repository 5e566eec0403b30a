// Wins in N, and the puzzles that are made of them, against the naive solver.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "coach/puzzle.h"
#include "proof/mate.h"
#include "support/naive_solver.h"
#include "support/positions.h"

// The mover's own moves in a win of so many plies; or more than any, for what is no win.
static int moves_of(int outcome) {
    return outcome > 0 ? (outcome + 1) / 2 : MAX_CELLS;
}

static void a_win_in_n_is_found_exactly_under_every_rule(void **state) {
    (void)state;
    MateSearch *search = mate_new();
    Random random = {1};
    int long_wins = 0;
    for (int i = 0; i < 900; i++) {
        Board board = i % 3 ? random_position_under(&random, (Rule)(i % 3), 7)
                            : random_crowded_position(&random, random_shape(&random), 7);
        int cells[MAX_CELLS];
        int quickest = MAX_CELLS;
        for (int j = board_legal_moves(&board, cells) - 1; j >= 0; j--) {
            int moves = moves_of(naive_outcome(&board, cells[j]));
            quickest = moves < quickest ? moves : quickest;
        }
        for (int allowed = 1; allowed <= 4; allowed++) {
            Budget budget = budget_of_nodes(NO_LIMIT);
            Mate mate = mate_find(search, &board, allowed, &budget);
            assert_int_equal(mate.moves, quickest <= allowed ? quickest : 0);
            if (mate.moves > 0)
                assert_int_equal(moves_of(naive_outcome(&board, mate.cell)), quickest);
        }
        long_wins += quickest > 1 && quickest < MAX_CELLS;
    }
    assert_true(long_wins > 50);
    mate_free(search);
}

static bool wins_within(Board *board, int moves);

// Tries every answer, so a board may be larger than naive_outcome allows if the win is short.
static bool move_wins_within(Board *board, int move, int moves) {
    if (board_move_wins(board, move) || moves == 1)
        return board_move_wins(board, move);
    board_make_move(board, move);
    int replies[MAX_CELLS];
    bool wins = !board_is_drawn(board);
    for (int i = wins ? board_legal_moves(board, replies) - 1 : -1; i >= 0 && wins; i--) {
        wins = !board_move_wins(board, replies[i]);
        if (wins) {
            board_make_move(board, replies[i]);
            wins = !board_is_drawn(board) && wins_within(board, moves - 1);
            board_unmake_move(board, replies[i]);
        }
    }
    board_unmake_move(board, move);
    return wins;
}

static bool wins_within(Board *board, int moves) {
    int cells[MAX_CELLS];
    for (int i = board_legal_moves(board, cells) - 1; i >= 0; i--)
        if (move_wins_within(board, cells[i], moves))
            return true;
    return false;
}

static void a_puzzle_has_one_first_move_and_no_quicker_win(void **state) {
    (void)state;
    static const struct {
        Shape shape;
        Rule rule;
        int moves;
    } kinds[] = {
        {{3, 3, 3}, RULE_FREESTYLE, 1}, {{3, 3, 3}, RULE_FREESTYLE, 2},
        {{3, 3, 3}, RULE_FREESTYLE, 3}, {{5, 5, 4}, RULE_FREESTYLE, 3},
        {{6, 5, 4}, RULE_EXACT, 3},     {{7, 7, 5}, RULE_RENJU, 3},
        {{15, 15, 5}, RULE_RENJU, 2},   {{15, 15, 5}, RULE_FREESTYLE, 2},
    };
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        for (uint64_t seed = 0; seed < 4; seed++) {
            Board board;
            board_init(&board, kinds[i].shape, SIDE_X);
            board_set_rule(&board, kinds[i].rule, SIDE_X);
            Budget budget = budget_of_nodes(NO_LIMIT);
            int moves = kinds[i].moves;
            assert_int_equal(puzzle_make(&board, moves, seed, &budget), PUZZLE_MADE);
            assert_false(moves > 1 && wins_within(&board, moves - 1));
            int cells[MAX_CELLS];
            int answers = 0;
            for (int j = board_legal_moves(&board, cells) - 1; j >= 0; j--)
                answers += move_wins_within(&board, cells[j], moves);
            assert_int_equal(answers, 1);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_win_in_n_is_found_exactly_under_every_rule),
        cmocka_unit_test(a_puzzle_has_one_first_move_and_no_quicker_win),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
