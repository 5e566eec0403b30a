// The methods of proof one by one, and against each other where no naive solver can follow.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "proof/full/lines.h"
#include "proof/full/pairing.h"
#include "proof/full/search.h"
#include "proof/threats/pn_search.h"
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
        Pairing pairing;
        pairing_init(&pairing, random_next(&random));
        if (pairing_shortfall(&live.lines[SIDE_X], &pairing) == 0 && pairing.count <= 4) {
            assert_true(lines_can_be_held(&live.lines[SIDE_X], pairing.cells, ~pairing.cells));
            found += pairing.count >= 2;
        }
    }
    assert_true(found > 200);
}

static void a_pairing_avoids_the_cells_that_it_can(void **state) {
    (void)state;
    Lines lines = {2, {0x07, 0x1C}}; // they share one cell, so the pairing has one to spare
    for (Cells cell = 1; cell <= 0x10; cell <<= 1) {
        Pairing pairing;
        pairing_init(&pairing, cell);
        assert_int_equal(pairing_shortfall(&lines, &pairing), 0);
        assert_int_equal(pairing.cells, 0x1F ^ cell);
    }
}

static void a_wide_pairing_means_no_win(void **state) {
    (void)state;
    int found = 0;
    Random random = {2};
    for (int i = 0; i < 1500; i++) {
        Board board = random_crowded_position(&random, random_shape(&random), 9);
        counts_init(&counts, &board);
        Budget budget = budget_of_nodes(NO_LIMIT);
        MoveList pairs;
        if (wide_pairing_find(&counts, board.turn, FEW_SWEEPS, &budget, &pairs)) {
            int scores[MAX_CELLS];
            assert_true(naive_scores(&board, false, scores) <= 0);
            found++;
        }
    }
    assert_true(found > 200);
}

static bool full_search_agrees(Side attacker, Side mover, Table *table) {
    Budget budget = budget_of_nodes(20000);
    bool succeeds = full_search(&counts, attacker, mover, table, NULL, &budget) != NO_CELL;
    assert_true(budget.spent || succeeds == (mover == attacker));
    return !budget.spent;
}

// Open boards, where zones leave many defences untried and the defender has threats to make.
static void what_threats_prove_the_full_search_confirms(void **state) {
    static const Shape shapes[] = {{6, 5, 4}, {9, 4, 4}, {7, 6, 4}, {12, 3, 3},
                                   {8, 7, 5}, {8, 8, 5}, {9, 8, 5}, {16, 4, 4}};
    static Prover prover;
    int confirmed = 0;
    Random random = {3};
    for (int i = 0; i < 1200; i++) {
        Shape shape = shapes[i % 8];
        int marks = (shape.k - 3) * (shape.k - 3) * 3 + random_below(&random, 8);
        Board board = random_opening(&random, shape, marks);
        counts_init(&counts, &board);
        prover_start(&prover, &board, *state);
        Side mover = board.turn;
        Side attacker = i % 3 ? mover : opponent(mover);
        Budget budget = budget_of_nodes(1000);
        const Lemma *lemma =
            pn_search(&prover, (PnGoal){attacker, mover, ANY_PLIES}, &budget, &(ProofNumber){0});
        if (lemma && attacker == mover)
            counts_mark(&counts, lemma->move, mover);
        if (lemma)
            confirmed += full_search_agrees(attacker, opponent(attacker), *state);
    }
    assert_true(confirmed > 300);
}

static void a_zone_widens_with_each_pass_until_it_is_the_board(void **state) {
    (void)state;
    Board board =
        position_from_rows("oo......./........./........./........./........o", 5, SIDE_O);
    counts_init(&counts, &board);
    Zone zone;
    zone_init(&zone, &counts);
    zone_keep_short(&zone, &counts, SIDE_O, 2);
    for (int passes = 0; passes < 4; passes++) {
        CellSet tight = zone_tight_cells(&zone, &counts, SIDE_O);
        assert_int_equal(bits_have(tight.word, 4), passes >= 1);  // beside two marks
        assert_int_equal(bits_have(tight.word, 41), passes >= 2); // beside one
        assert_int_equal(bits_have(tight.word, 15), passes >= 3); // beside none
        zone_spend_anywhere(&zone);
    }
}

static void every_shape_fits_the_counts(void **state) {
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
        cmocka_unit_test(a_pairing_avoids_the_cells_that_it_can),
        cmocka_unit_test(a_wide_pairing_means_no_win),
        cmocka_unit_test(what_threats_prove_the_full_search_confirms),
        cmocka_unit_test(a_zone_widens_with_each_pass_until_it_is_the_board),
        cmocka_unit_test(every_shape_fits_the_counts),
    };
    return cmocka_run_group_tests(tests, set_up_table, tear_down_table);
}
