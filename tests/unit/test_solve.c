// The solver against a naive one. TTT_POSITIONS sets how many random positions are compared.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include <stdlib.h>

#include "proof/solve.h"
#include "support/naive_solver.h"
#include "support/positions.h"

// Every value that the solver gives must be right; with no limit, it must give them all.
static Value compare_with_naive(const Board *board, Table *table, uint64_t nodes) {
    int scores[MAX_CELLS];
    Value expected = value_of_score(naive_scores(board, false, scores));

    Budget budget = budget_of_nodes(nodes);
    Solution solution = solve_position(board, 0, table, &budget);
    if (nodes == NO_LIMIT || solution.value != VALUE_UNKNOWN) {
        assert_int_equal(solution.value, expected);
        assert_int_equal(board_at(board, solution.move), NO_SIDE);
        assert_int_equal(value_of_score(scores[solution.move]), expected);
    } else {
        assert_int_equal(solution.move, NO_CELL);
    }

    Value values[MAX_CELLS];
    budget = budget_of_nodes(nodes);
    solve_moves(board, table, &budget, values);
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

static bool stop_at_once(void *context) {
    ++*(int *)context;
    return true;
}

static void limits_hold_in_every_method(void **state) {
    static const Shape shapes[] = {{8, 8, 5}, {9, 4, 4}, {15, 15, 5}, {26, 26, 7}};
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        Board board;
        board_init(&board, shapes[i], SIDE_X);
        for (uint64_t nodes = 1; nodes < 50000; nodes *= 6) {
            Budget budget = budget_of_nodes(nodes);
            assert_int_equal(solve_position(&board, 0, *state, &budget).value, VALUE_UNKNOWN);
            assert_true(budget.nodes <= nodes + MAX_CELLS);
        }
        int calls = 0;
        Budget budget = budget_start((Limits){NO_LIMIT, NO_LIMIT}, stop_at_once, &calls);
        Value values[MAX_CELLS];
        solve_moves(&board, *state, &budget, values);
        assert_int_equal(values[0], VALUE_UNKNOWN);
        assert_int_equal(calls, 1);
        assert_int_equal(budget.nodes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_positions_get_the_naive_values),
        cmocka_unit_test(a_search_that_runs_out_says_only_what_it_proved),
        cmocka_unit_test(limits_hold_in_every_method),
    };
    return cmocka_run_group_tests(tests, set_up_table, tear_down_table);
}
