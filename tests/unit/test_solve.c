// The solver against a naive one. TTT_POSITIONS sets how many random positions are compared.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include <stdlib.h>

#include "support/naive_solver.h"
#include "support/positions.h"
#include "support/proving.h"

// Every value that the solver gives must be right; with no limit, it must give them all.
static Value compare_with_naive(const Board *board, Laboratory *lab, uint64_t nodes) {
    int scores[MAX_CELLS];
    Value expected = value_of_score(naive_scores(board, false, scores));

    Solution solution = lab_solve(lab, board, nodes);
    if (nodes == NO_LIMIT || solution.value != VALUE_UNKNOWN) {
        assert_int_equal(solution.value, expected);
        assert_int_equal(board_at(board, solution.move), NO_SIDE);
        assert_int_equal(value_of_score(scores[solution.move]), expected);
    } else {
        assert_int_equal(solution.move, NO_CELL);
    }

    Value values[MAX_CELLS];
    Budget budget = budget_of_nodes(nodes);
    solver_start(lab->solver, board, &lab->table);
    solve_moves(lab->solver, &budget, values);
    int cells[MAX_CELLS];
    for (int i = board_free_cells(board, cells) - 1; i >= 0; i--)
        if (nodes == NO_LIMIT || values[cells[i]] != VALUE_UNKNOWN)
            assert_int_equal(values[cells[i]], value_of_score(scores[cells[i]]));
    return solution.value;
}

static void random_positions_get_the_naive_values(void **state) {
    const char *asked = getenv("TTT_POSITIONS");
    long count = asked ? strtol(asked, NULL, 10) : 1500;
    long seen[VALUE_WIN + 1] = {0};
    Random random = {1};
    for (long i = 0; i < count; i++) {
        int free_count = i % 50 ? 7 + random_below(&random, 6) : 1 + random_below(&random, 14);
        Board board = random_crowded_position(&random, random_shape(&random), free_count);
        seen[compare_with_naive(&board, *state, NO_LIMIT)]++;
    }
    print_message("%ld wins, %ld draws, %ld losses\n", seen[VALUE_WIN], seen[VALUE_DRAW],
                  seen[VALUE_LOSS]);
    for (Value value = VALUE_LOSS; value <= VALUE_WIN; value++)
        assert_true(seen[value] > count / 100);
}

static void a_search_that_runs_out_says_only_what_it_proved(void **state) {
    int unknown = 0;
    Random random = {2};
    for (int i = 0; i < 800; i++) {
        Board board = random_crowded_position(&random, random_shape(&random), 11);
        uint64_t nodes = 1 + (uint64_t)random_below(&random, 1 << random_below(&random, 10));
        unknown += compare_with_naive(&board, *state, nodes) == VALUE_UNKNOWN;
    }
    assert_true(unknown > 50 && unknown < 750);
}

static bool wins_within(Board *board, int plies);

static bool move_wins_within(Board *board, int cell, int plies) {
    if (board_makes_line(board, cell, board->turn))
        return true;
    if (plies < 3)
        return false;
    board_play(board, cell);
    int replies[MAX_CELLS];
    int count = board_winning_cells(board, opponent(board->turn), replies);
    if (count == 0 && plies >= 5)
        count = board_free_cells(board, replies);
    int own[MAX_CELLS];
    bool wins = count > 0 && board_winning_cells(board, board->turn, own) == 0;
    for (int i = 0; i < count && wins; i++) {
        board_play(board, replies[i]);
        wins = wins_within(board, plies - 2);
        board_take_back(board, replies[i]);
    }
    board_take_back(board, cell);
    return wins;
}

static bool wins_within(Board *board, int plies) {
    int cells[MAX_CELLS];
    if (board_winning_cells(board, board->turn, cells))
        return true;
    for (int i = board_free_cells(board, cells) - 1; i >= 0 && plies > 1; i--)
        if (move_wins_within(board, cells[i], plies))
            return true;
    return false;
}

static void short_wins_are_all_found_and_exact(void **state) {
    Laboratory *lab = *state;
    int seen[6] = {0};
    Random random = {3};
    for (int i = 0; i < 400; i++) {
        Board board = random_opening(&random, (Shape){5 + i % 2, 5, 4}, 3 + i % 9);
        solver_start(lab->solver, &board, &lab->table);
        Solution solution = solve_short(lab->solver);
        int plies = wins_within(&board, 3) ? 3 : wins_within(&board, 5) ? 5 : 0;
        assert_int_equal(solution.plies, plies);
        assert_true(plies == 0 || move_wins_within(&board, solution.move, plies));
        seen[plies]++;
    }
    assert_true(seen[0] > 20 && seen[3] > 20 && seen[5] > 20);
}

// The solver chooses the winner's moves, and the loser tries every free cell.
static void follow_win(Solver *solver, Table *table, Board *board, int cell, int plies) {
    assert_true(plies > 0);
    if (board_makes_line(board, cell, board->turn))
        return;
    board_play(board, cell);
    int replies[MAX_CELLS];
    for (int i = board_free_cells(board, replies) - 1; i >= 0; i--) {
        assert_false(board_makes_line(board, replies[i], board->turn));
        board_play(board, replies[i]);
        solver_start(solver, board, table);
        Solution next = solve_short(solver);
        if (next.value == VALUE_WIN) {
            assert_true(next.plies <= plies - 2);
        } else {
            Budget budget = budget_of_nodes(NO_LIMIT);
            while (!next.is_final && (!next.plies || next.plies > plies - 2))
                next = solver_advance(solver, &budget);
            assert_int_equal(next.value, VALUE_WIN);
            follow_win(solver, table, board, next.move, plies - 2);
        }
        board_take_back(board, replies[i]);
    }
    board_take_back(board, cell);
}

static void check_line(Solver *solver, Board board, Solution solution) {
    int16_t line[MAX_CELLS];
    int length = solver_line(solver, solution, line, MAX_CELLS);
    assert_in_range(length, 1, solution.plies);
    assert_int_equal(line[0], solution.move);
    for (int i = 0; i < length; i++) {
        assert_true(is_searchable_move(&board, line[i]));
        assert_true(i == length - 1 || !board_move_wins(&board, line[i]));
        board_make_move(&board, line[i]);
    }
}

static void plies_hold_against_every_defence(void **state) {
    static const Shape shapes[] = {{7, 6, 4}, {9, 4, 4}, {8, 8, 5}, {9, 9, 5}};
    Laboratory *lab = *state;
    Solver *solver = lab->solver;
    int followed = 0;
    Random random = {4};
    for (int i = 0; i < 200; i++) {
        Shape shape = shapes[i % 4];
        Board board = random_opening(&random, shape, shape.k == 4 ? 6 : 20);
        solver_start(solver, &board, &lab->table);
        Solution solution = {0};
        for (int slice = 0; slice < 8 && !solution.is_final; slice++) {
            Budget budget = budget_of_nodes(500);
            solution = solver_advance(solver, &budget);
        }
        if (solution.plies)
            check_line(solver, board, solution);
        if (solution.value == VALUE_WIN && solution.plies > 5 && solution.plies <= 11) {
            follow_win(solver, &lab->table, &board, solution.move, solution.plies);
            followed++;
        }
    }
    assert_true(followed > 20);
}

static void moves_solved_in_slices_get_the_naive_values_and_true_bounds(void **state) {
    Laboratory *lab = *state;
    Solver *solver = lab->solver;
    Random random = {5};
    for (int i = 0; i < 300; i++) {
        Board board = random_crowded_position(&random, random_shape(&random), 9);
        int scores[MAX_CELLS];
        naive_scores(&board, true, scores);
        solver_start(solver, &board, &lab->table);
        int cells[MAX_CELLS];
        int count = board_free_cells(&board, cells);
        for (int j = 0; j < count; j++) {
            Solution solution = {0};
            for (uint64_t nodes = 8; !solution.is_final; nodes += nodes / 2) {
                Budget budget = budget_of_nodes(nodes);
                solution = solver_advance_move(solver, cells[j], &budget);
            }
            assert_int_equal(solution.value, value_of_score(scores[cells[j]]));
            if (solution.plies) {
                assert_true(solution.plies >= count + 1 - abs(scores[cells[j]]));
                check_line(solver, board, solution);
            }
        }
    }
}

static Value compare_with_rules(Laboratory *lab, Board *board) {
    Solution position = lab_solve(lab, board, NO_LIMIT);
    assert_true(is_searchable_move(board, position.move));
    Value best = VALUE_UNKNOWN;
    int short_plies = 0;
    int cells[MAX_CELLS];
    for (int i = board_legal_moves(board, cells) - 1; i >= 0; i--) {
        int outcome = naive_outcome(board, cells[i]);
        Solution solution = {0};
        Budget budget = budget_of_nodes(NO_LIMIT);
        while (!solution.is_final)
            solution = solver_advance_move(lab->solver, cells[i], &budget);
        assert_int_equal(solution.value, value_of_score(outcome));
        assert_true(solution.plies == 0 || solution.plies >= abs(outcome));
        assert_true(cells[i] != position.move || solution.value == position.value);
        if (solution.plies)
            check_line(lab->solver, *board, solution);
        best = value_better(best, solution.value);
        if (outcome > 0 && outcome <= 5 && (!short_plies || outcome < short_plies))
            short_plies = outcome;
    }
    assert_int_equal(position.value, best);
    assert_int_equal(solve_short(lab->solver).plies, short_plies);
    return best;
}

static void exact_and_renju_get_the_values_that_their_rules_give(void **state) {
    int unlike_freestyle[RULES] = {0};
    Random random = {6};
    for (int i = 0; i < 800; i++) {
        Board board = random_position_under(&random, i % 2 ? RULE_EXACT : RULE_RENJU, 6);
        int scores[MAX_CELLS];
        unlike_freestyle[board.rule] += compare_with_rules(*state, &board) !=
                                        value_of_score(naive_scores(&board, false, scores));
    }
    assert_true(unlike_freestyle[RULE_EXACT] > 20 && unlike_freestyle[RULE_RENJU] > 20);
}

static void a_side_with_only_fouls_passes_and_the_other_plays_on(void **state) {
    int seen[VALUE_WIN + 1] = {0};
    Random random = {7};
    for (int i = 0; i < 600; i++) {
        Board board = random_position_of_fouls(&random);
        seen[compare_with_rules(*state, &board)]++;
    }
    for (Value value = VALUE_LOSS; value <= VALUE_WIN; value++)
        assert_true(seen[value] > 10);
}

static bool stop_at_once(void *context) {
    ++*(int *)context;
    return true;
}

static void limits_hold_in_every_method(void **state) {
    Laboratory *lab = *state;
    static const Shape shapes[] = {{8, 8, 5}, {9, 4, 4}, {15, 15, 5}, {26, 26, 7}};
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        Board board;
        board_init(&board, shapes[i], SIDE_X);
        for (uint64_t nodes = 1; nodes < 50000; nodes *= 6) {
            Budget budget = budget_of_nodes(nodes);
            solver_start(lab->solver, &board, &lab->table);
            assert_int_equal(solve_position(lab->solver, 0, &budget).value, VALUE_UNKNOWN);
            assert_true(budget.nodes <= nodes + MAX_CELLS);
        }
        int calls = 0;
        Budget budget = budget_start((Limits){NO_LIMIT, NO_LIMIT}, stop_at_once, &calls);
        Value values[MAX_CELLS];
        solver_start(lab->solver, &board, &lab->table);
        solve_moves(lab->solver, &budget, values);
        assert_int_equal(values[0], VALUE_UNKNOWN);
        assert_int_equal(calls, 1);
        assert_int_equal(budget.nodes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_positions_get_the_naive_values),
        cmocka_unit_test(a_search_that_runs_out_says_only_what_it_proved),
        cmocka_unit_test(short_wins_are_all_found_and_exact),
        cmocka_unit_test(plies_hold_against_every_defence),
        cmocka_unit_test(moves_solved_in_slices_get_the_naive_values_and_true_bounds),
        cmocka_unit_test(exact_and_renju_get_the_values_that_their_rules_give),
        cmocka_unit_test(a_side_with_only_fouls_passes_and_the_other_plays_on),
        cmocka_unit_test(limits_hold_in_every_method),
    };
    return cmocka_run_group_tests(tests, set_up_laboratory, tear_down_laboratory);
}
