// Proofs on several threads, and in little memory. The checker is the judge. This is the test to
// run under ThreadSanitizer.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "proof/threats/lemma.h"
#include "proof/threats/pn_search.h"
#include "support/positions.h"
#include "support/proving.h"

static void assert_certified(Laboratory *lab, const Board *board, Value value) {
    assert_int_equal(lab_prove(lab, board, NO_LIMIT).value, value);
    assert_true(lab_verifies(lab, lab->text));
}

// After h8 e8 h9 h10, a win that takes some hundred thousand nodes.
static Board gomoku_win(void) {
    static const int moves[] = {112, 109, 97, 82};
    Board board;
    board_init(&board, (Shape){15, 15, 5}, SIDE_X);
    for (size_t i = 0; i < sizeof moves / sizeof *moves; i++)
        board_play(&board, moves[i]);
    return board;
}

static void threads_share_a_full_search(void **state) {
    Laboratory *lab = *state;
    Board board;
    board_init(&board, (Shape){7, 4, 4}, SIDE_X);
    solver_set_threads(lab->solver, 3);
    assert_certified(lab, &board, VALUE_DRAW);
}

typedef struct {
    Laboratory *lab;
    pthread_t thread;
    int lines, strays; // strays came on another thread
} SlowReader;

// It stalls once, long enough for the other threads to fill the backlog.
static void read_slowly(void *context, const char *line, size_t length) {
    SlowReader *reader = context;
    reader->strays += !pthread_equal(pthread_self(), reader->thread);
    if (++reader->lines == 10)
        nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
    lab_keep_line(reader->lab, line, length);
}

static void threads_write_one_certificate_for_a_slow_reader_within_any_limit(void **state) {
    Laboratory *lab = *state;
    Board board;
    board_init(&board, (Shape){7, 4, 4}, SIDE_X);
    solver_set_threads(lab->solver, 3);
    bool is_whole = false;
    for (uint64_t nodes = 30000; !is_whole; nodes *= 2) {
        assert_int_equal(lab_solve(lab, &board, NO_LIMIT).value, VALUE_DRAW);
        SlowReader reader = {lab, .thread = pthread_self()};
        Budget budget = budget_of_nodes(nodes);
        lab->length = 0;
        is_whole = solver_certify(lab->solver, VALUE_DRAW, read_slowly, &reader, &budget);
        assert_int_equal(reader.strays, 0);
        assert_true(is_whole || budget.nodes > nodes);
        assert_int_equal(lab_verifies(lab, lab->text), is_whole);
    }
}

static void threads_share_a_tree(void **state) {
    Laboratory *lab = *state;
    Board board = gomoku_win();
    solver_set_threads(lab->solver, 3);
    assert_certified(lab, &board, VALUE_WIN);
}

// It gets a little more memory each time that it has too little.
static void a_tree_that_fills_up_writes_out_what_it_seals(void **state) {
    static Prover prover;
    static Certificate certificate;
    Laboratory *lab = *state;
    Board board = gomoku_win();
    Budget budget = budget_of_nodes(NO_LIMIT);
    LemmaWriter writer = {SIDE_X, &certificate, &budget};
    Lemma *lemma = NULL;
    for (size_t megabytes = 1; !lemma; megabytes += 1 + megabytes / 2) {
        assert_true(megabytes < 100 && table_reserve(&lab->table, megabytes));
        lab->length = 0;
        certificate_claim(&certificate, &board, VALUE_WIN, lab_keep_line, lab);
        prover_start(&prover, &board, &lab->table);
        prover.tree.writer = &writer;
        budget_allow(&budget, (Limits){NO_LIMIT, NO_LIMIT}, 400000);
        lemma = pn_search(&prover, (PnGoal){SIDE_X, SIDE_X, ANY_PLIES}, &budget, &(ProofNumber){0});
    }
    assert_true(prover.tree.generation > 1 && prover.tree.has_sealed);
    budget = budget_of_nodes(NO_LIMIT);
    lemma_hold(&writer, lemma);
    certificate_end(&certificate, lemma_write(&writer, lemma), 0);
    assert_true(lab_verifies(lab, lab->text));
}

static void threads_keep_to_a_limit(void **state) {
    Laboratory *lab = *state;
    solver_set_threads(lab->solver, 2);
    assert_true(table_reserve(&lab->table, 1));
    for (int side = 8; side <= 15; side += 7) {
        Board board;
        board_init(&board, (Shape){side, side, 5}, SIDE_X);
        Budget budget = budget_of_nodes(100000);
        solver_start(lab->solver, &board, &lab->table);
        assert_int_equal(solve_position(lab->solver, 0, &budget).value, VALUE_UNKNOWN);
        assert_in_range(budget.nodes, 100000, 105000);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_share_a_full_search),
        cmocka_unit_test(threads_write_one_certificate_for_a_slow_reader_within_any_limit),
        cmocka_unit_test(threads_share_a_tree),
        cmocka_unit_test(a_tree_that_fills_up_writes_out_what_it_seals),
        cmocka_unit_test(threads_keep_to_a_limit),
    };
    return cmocka_run_group_tests(tests, set_up_laboratory, tear_down_laboratory);
}
