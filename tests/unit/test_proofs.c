// The methods of proof one by one, and against each other where no naive solver can follow.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "proof/exhaustive.h"
#include "proof/live_cells.h"
#include "proof/pairing.h"
#include "proof/threat_space.h"
#include "proof/wide_pairing.h"
#include "proof/zone.h"
#include "support/naive_solver.h"
#include "support/positions.h"

static WindowCounts counts;

static Cells lines_cells(const Lines *lines) {
    Cells cells = 0;
    for (int i = 0; i < lines->count; i++)
        cells |= lines->line[i];
    return cells;
}

// Plays every order of attack on the cells of `open` against the best defence.
static bool lines_can_be_held(const Lines *lines, Cells open, Cells attacked) {
    for (int i = 0; i < lines->count; i++)
        if (!(lines->line[i] & ~attacked))
            return false;
    Cells live = open & lines_cells(lines);
    for (Cells attacks = live; attacks; attacks = without_first(attacks)) {
        Cells attack = first_cell(attacks);
        bool held = false;
        for (Cells replies = live ^ attack; replies && !held; replies = without_first(replies)) {
            Lines left;
            lines_block(&left, lines, first_cell(replies));
            held = lines_can_be_held(&left, live ^ attack ^ first_cell(replies), attacked | attack);
        }
        if (!held)
            return false;
    }
    return true;
}

static void a_pairing_holds_with_its_own_cells_alone(void **state) {
    (void)state;
    int found = 0;
    Random random = {1};
    for (int i = 0; i < 3000; i++) {
        Board board = random_crowded_position(&random, random_shape(&random), 12);
        LiveCells live;
        assert_true(live_cells_init(&live, &board));
        Cells paired;
        if (pairing_shortfall(&live.lines[SIDE_X], &paired) == 0 && cell_count(paired) <= 8) {
            assert_true(lines_can_be_held(&live.lines[SIDE_X], paired, ~paired));
            found += cell_count(paired) >= 4;
        }
    }
    assert_true(found > 200);
}

static void a_wide_pairing_means_no_win(void **state) {
    (void)state;
    int found = 0;
    Random random = {2};
    for (int i = 0; i < 1500; i++) {
        Board board = random_crowded_position(&random, random_shape(&random), 9);
        counts_init(&counts, &board);
        if (wide_pairing_exists(&counts, board.turn)) {
            int scores[MAX_CELLS];
            assert_true(naive_scores(&board, false, scores) <= 0);
            found++;
        }
    }
    assert_true(found > 200);
}

static bool exhaustive_agrees(Side attacker, Side mover, Table *table) {
    Budget budget = budget_of_nodes(20000);
    bool succeeds = exhaustive_solve(&counts, attacker, mover, table, &budget) != NO_CELL;
    assert_true(budget.spent || succeeds == (mover == attacker));
    return !budget.spent;
}

// Open boards, where zones leave many defences untried and the defender has threats to make.
static void what_threats_prove_the_full_search_confirms(void **state) {
    static const Shape shapes[] = {{6, 5, 4}, {9, 4, 4}, {7, 6, 4}, {12, 3, 3},
                                   {8, 7, 5}, {8, 8, 5}, {9, 8, 5}, {16, 4, 4}};
    int confirmed = 0;
    Random random = {3};
    for (int i = 0; i < 1200; i++) {
        Shape shape = shapes[i % 8];
        int marks = (shape.k - 3) * (shape.k - 3) * 3 + random_below(&random, 8);
        Board board = random_opening(&random, shape, marks);
        counts_init(&counts, &board);
        table_clear(*state);
        Side mover = board.turn;
        int effort = 1 + random_below(&random, 8);
        Budget budget = budget_of_nodes(3000);
        int cell = threat_space_search(&counts, mover, mover, effort, 0, *state, &budget).cell;
        if (cell != NO_CELL) {
            counts_mark(&counts, cell, mover);
            confirmed += exhaustive_agrees(mover, opponent(mover), *state);
        } else if (threat_space_search(&counts, opponent(mover), mover, effort, 0, *state, &budget)
                       .plies) {
            confirmed += exhaustive_agrees(opponent(mover), mover, *state);
        }
    }
    assert_true(confirmed > 300);
}

// O stands in every window but two, which each lack two cells and share one of them. That is a
// potential of exactly one half, the least with which x can win.
static void the_potential_does_not_deny_a_lone_fork(void **state) {
    Board board = position_from_rows(".xxx.o....o./"
                                     "xoo....o..../"
                                     "x...o....o../"
                                     "xo....o....o/"
                                     "...o....o.../"
                                     "o....o....o./"
                                     "..o....o..../"
                                     "....o....o../"
                                     ".o....o....o/"
                                     "...o....o.../"
                                     "o....o....o./"
                                     "..o....o....",
                                     5, SIDE_X);
    LiveCells live;
    assert_false(live_cells_init(&live, &board));
    counts_init(&counts, &board);
    table_clear(*state);
    Budget budget = budget_of_nodes(20000);
    assert_int_equal(threat_space_search(&counts, SIDE_X, SIDE_X, 0, 0, *state, &budget).cell, 0);
    int cell = exhaustive_solve(&counts, SIDE_X, SIDE_X, *state, &budget);
    assert_true(cell != NO_CELL || budget.spent);
}

static void a_zone_widens_with_each_pass_until_it_is_the_board(void **state) {
    (void)state;
    Board board =
        position_from_rows("oo......./........./........./........./........o", 5, SIDE_O);
    counts_init(&counts, &board);
    Zone zones[4] = {zone_start(&counts), zone_start(&counts), zone_start(&counts),
                     zone_start(&counts)};
    zone_add(&zones[0], 22);
    zone_add_defences(&zones[0], &counts, SIDE_O);
    for (int passes = 0; passes < 4; passes++) {
        if (passes > 0)
            zone_merge_lowered(&zones[passes], &zones[passes - 1]);
        assert_true(zone_touches(&zones[passes], 22));
        assert_int_equal(zone_touches(&zones[passes], 4), passes >= 1);  // beside two marks
        assert_int_equal(zone_touches(&zones[passes], 41), passes >= 2); // beside one
        assert_int_equal(zone_touches(&zones[passes], 15), passes >= 3); // beside none
    }
}

static void every_shape_fits_the_tally(void **state) {
    (void)state;
    int most = 0;
    for (int k = MIN_K; k <= MAX_SIDE; k++) {
        int memberships = shape_windows((Shape){MAX_SIDE, MAX_SIDE, k}, counts.windows) * k;
        most = memberships > most ? memberships : most;
    }
    assert_int_equal(most, MAX_MEMBERSHIPS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pairing_holds_with_its_own_cells_alone),
        cmocka_unit_test(a_wide_pairing_means_no_win),
        cmocka_unit_test(what_threats_prove_the_full_search_confirms),
        cmocka_unit_test(the_potential_does_not_deny_a_lone_fork),
        cmocka_unit_test(a_zone_widens_with_each_pass_until_it_is_the_board),
        cmocka_unit_test(every_shape_fits_the_tally),
    };
    return cmocka_run_group_tests(tests, set_up_table, tear_down_table);
}
