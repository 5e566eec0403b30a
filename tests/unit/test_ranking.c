// The ranked moves and the review, against minimax.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include <stdlib.h>

#include "coach/review.h"
#include "eval/network.h"
#include "support/model.h"
#include "support/naive_solver.h"
#include "support/positions.h"

static const Ranking *evaluate(SearchContext *search, const Board *board, int top, uint64_t nodes) {
    Budget budget = budget_of_nodes(nodes);
    search_evaluate(search, board, &(Query){.top = top}, &budget);
    return &search->ranking;
}

// Both sides keep the score all along the line, which runs to the end of the game.
static void assert_line_is_perfect(Board board, const RankedMove *move, int score) {
    assert_int_equal(move->line[0], move->cell);
    for (int i = 0; i < move->length; i++, score = -score) {
        int scores[MAX_CELLS];
        int best = naive_scores(&board, true, scores);
        assert_int_equal(scores[move->line[i]], score);
        assert_true(i == 0 || best == score);
        bool wins = board_makes_line(&board, move->line[i], board.turn);
        board_play(&board, move->line[i]);
        assert_int_equal(wins || board_free_count(&board) == 0, i == move->length - 1);
    }
}

static void assert_scored(const Board *board, const RankedMove *move, int score) {
    assert_int_equal(move->value, value_of_sign(score));
    assert_int_equal(move->score, value_sign(move->value) * CERTAINTY);
    assert_int_equal(move->plies, score ? board_free_count(board) + 1 - abs(score) : 0);
}

static void assert_ranking_is_exact(SearchContext *search, const Board *board, int top) {
    int scores[MAX_CELLS];
    int last = naive_scores(board, true, scores);
    const Ranking *ranking = evaluate(search, board, top, NO_LIMIT);
    assert_int_equal(ranking->count, top < board_free_count(board) ? top : board_free_count(board));
    for (const RankedMove *move = ranking->moves; move < ranking->moves + ranking->count; move++) {
        assert_true(scores[move->cell] <= last);
        last = scores[move->cell];
        assert_scored(board, move, last);
        assert_line_is_perfect(*board, move, last);
        scores[move->cell] = -MAX_CELLS;
    }
    int cells[MAX_CELLS];
    for (int i = board_free_cells(board, cells) - 1; i >= 0; i--)
        assert_true(scores[cells[i]] <= last);
}

static void every_3x3_position_is_ranked_exactly(void **state) {
    int unfinished = 0;
    for (int filling = 0; filling < CLASSIC_FILLINGS; filling++) {
        Board board;
        if (classic_position(filling, &board)) {
            assert_ranking_is_exact(*state, &board, 9);
            assert_ranking_is_exact(*state, &board, 1 + filling % 3);
            unfinished++;
        }
    }
    assert_int_equal(unfinished, 4520);
}

static void samples_of_4x4_are_ranked_exactly(void **state) {
    Random random = {1};
    for (int i = 0; i < 60; i++) {
        Board board = random_crowded_position(&random, (Shape){4, 4, 3 + i % 2}, 7 + i % 5);
        assert_ranking_is_exact(*state, &board, 1 + random_below(&random, 12));
    }
}

// So few nodes leave the endgame to the heuristic search and the solver.
static void a_short_search_claims_nothing_false(void **state) {
    Random random = {2};
    int unknown = 0;
    int bounded = 0;
    for (int i = 0; i < 300; i++) {
        Board board = random_crowded_position(&random, random_shape(&random), 11);
        int scores[MAX_CELLS];
        naive_scores(&board, true, scores);
        const Ranking *ranking = evaluate(*state, &board, 4, 1U << random_below(&random, 10));
        for (const RankedMove *move = ranking->moves; move < ranking->moves + 4; move++) {
            int score = scores[move->cell];
            unknown += move->value == VALUE_UNKNOWN;
            bounded += move->plies > 0;
            if (move->value == VALUE_UNKNOWN)
                assert_true(abs(move->score) < CERTAINTY && move->plies == 0);
            else
                assert_int_equal(move->value, value_of_sign(score));
            assert_true(!move->plies || move->plies >= board_free_count(&board) + 1 - abs(score));
        }
    }
    assert_true(unknown > 100 && bounded > 100);
}

// Plays random moves that do not end the game, until few cells are left. False if that fails.
static bool crowd(Game *game, Model *model, Random *random, int free_count) {
    for (int tries = 0; board_free_count(&game->board) > free_count; tries++) {
        int cells[MAX_CELLS];
        if (!board_can_move(&game->board))
            return false;
        int cell = cells[random_below(random, board_legal_cells(&game->board, cells))];
        game_play(game, cell);
        if (game->result == RESULT_NONE)
            model_play(model, cell);
        else
            game_undo(game, 1);
        if (tries == 200)
            return false;
    }
    return true;
}

static void the_other_rules_are_ranked_exactly_too(void **state) {
    static const Shape shapes[] = {{4, 4, 3}, {7, 7, 5}, {6, 4, 4}, {9, 6, 5}};
    Random random = {3};
    int fouls = 0;
    for (int i = 0; i < 400; i++) {
        Shape shape = shapes[i % 4];
        Game game;
        game_init(&game, shape, SIDE_X);
        board_set_rule(&game.board, i % 2 ? RULE_RENJU : RULE_EXACT, SIDE_X);
        Model model = model_empty(shape.width, shape.height, shape.k, 'x');
        model.rule = i % 2 ? 'r' : 'e';
        if (!crowd(&game, &model, &random, 4 + i % 3))
            continue;
        const Ranking *ranking = evaluate(*state, &game.board, MAX_CELLS, NO_LIMIT);
        fouls += board_free_count(&game.board) - ranking->count;
        for (const RankedMove *move = ranking->moves; move < ranking->moves + ranking->count;
             move++) {
            int score = model_score(&model, move->cell == PASS ? MODEL_PASS : move->cell);
            assert_int_equal(move->value, value_of_sign(score));
            assert_int_equal(move->plies, score ? MODEL_WIN - abs(score) : 0);
        }
    }
    assert_true(fouls >= 10);
}

// Both by the exact search and, on few nodes, by the heuristic one and the solver.
static void forced_passes_are_ranked_truly(void **state) {
    Random random = {5};
    int passes = 0;
    for (int i = 0; i < 600; i++) {
        Board board = random_position_of_fouls(&random);
        const Ranking *ranking = evaluate(*state, &board, 3, i % 2 ? NO_LIMIT : 1U << i % 7);
        for (const RankedMove *move = ranking->moves; move < ranking->moves + ranking->count;
             move++) {
            int outcome = naive_outcome(&board, move->cell);
            if (i % 2 || move->value != VALUE_UNKNOWN)
                assert_int_equal(move->value, value_of_sign(outcome));
            assert_true(i % 2 ? move->plies == abs(outcome)
                              : !move->plies || move->plies >= abs(outcome));
            Board after = board;
            for (int ply = 0; ply < move->length; board_make_move(&after, move->line[ply++])) {
                assert_true(is_searchable_move(&after, move->line[ply]));
                passes += move->line[ply] == PASS;
            }
        }
    }
    assert_true(passes > 100);
}

static int assert_review_is_exact(SearchContext *search, const Game *game) {
    Judgement judgements[MAX_CELLS];
    Budget budget = budget_of_nodes(NO_LIMIT);
    review_game(search, game, &budget, judgements);
    Board board = game_start(game);
    int blunders = 0;
    for (int ply = 0; ply < game->move_count; ply++) {
        int scores[MAX_CELLS];
        int best = naive_scores(&board, true, scores);
        Value played = value_of_sign(scores[game->moves[ply]]);
        bool is_blunder = played < value_of_sign(best);
        assert_int_equal(judgements[ply].score, value_sign(played) * CERTAINTY);
        assert_int_equal(judgements[ply].grade, is_blunder ? GRADE_BLUNDER : GRADE_GOOD);
        assert_true(!is_blunder || scores[judgements[ply].rival] == best);
        blunders += is_blunder;
        board_play(&board, game->moves[ply]);
    }
    return blunders;
}

static void reviews_on_3x3_and_4x4_are_exact(void **state) {
    Random random = {4};
    int blunders = 0;
    for (int i = 0; i < 330; i++) {
        Game game;
        game_init(&game, (Shape){3, 3, 3}, SIDE_X);
        if (i % 11 == 0)
            game.board = random_crowded_position(&random, (Shape){4, 4, 3 + i % 2}, 10);
        for (int left = random_below(&random, 14); left > 0 && game.result == RESULT_NONE; left--) {
            int cells[MAX_CELLS];
            game_play(&game, cells[random_below(&random, board_free_cells(&game.board, cells))]);
        }
        blunders += assert_review_is_exact(*state, &game);
    }
    assert_true(blunders > 300);
}

// A root on 15x15 whose search, at this depth, prefers this cell.
static Root *voter(int cell, int depth, int estimate) {
    static Position position;
    Board board;
    board_init(&board, (Shape){15, 15, 5}, SIDE_X);
    position_init(&position, &board);
    Root *root = test_malloc(sizeof *root);
    root_init(root, &board, &position, &(Query){.top = 1}, 0);
    root->depth = depth;
    root_find(root, cell)->estimate = estimate;
    root_sort(root);
    return root;
}

// Frees the roots.
static int elected_cell(Root *roots[], int count) {
    static Ranking ranking;
    root_vote(roots, count);
    root_rank(roots[0], &ranking);
    while (count > 0)
        test_free(roots[--count]);
    return ranking.moves[0].cell;
}

static void threads_vote_by_depth_score_and_number(void **state) {
    (void)state;
    assert_int_equal(elected_cell((Root *[]){voter(1, 8, 50), voter(2, 8, 50)}, 2), 1);
    assert_int_equal(elected_cell((Root *[]){voter(1, 8, 50), voter(2, 9, 49)}, 2), 2);
    assert_int_equal(elected_cell((Root *[]){voter(1, 9, 50), voter(2, 8, 90)}, 2), 2);
    assert_int_equal(elected_cell((Root *[]){voter(1, 8, 50), voter(2, 0, 900)}, 2), 1);
    assert_int_equal(elected_cell((Root *[]){voter(1, 9, 50), voter(2, 8, 50), voter(2, 8, 50)}, 3),
                     2);
}

static void no_vote_overrides_a_proof(void **state) {
    (void)state;
    Root *refuting = voter(1, 2, 0);
    root_find(refuting, 2)->ranked.value = VALUE_LOSS;
    root_sort(refuting);
    assert_int_equal(elected_cell((Root *[]){refuting, voter(2, 9, 900)}, 2), 1);
    Root *winning = voter(1, 2, 0);
    root_find(winning, 3)->ranked.value = VALUE_WIN;
    root_sort(winning);
    assert_int_equal(elected_cell((Root *[]){winning, voter(2, 9, 900)}, 2), 3);
}

static void expectation_rises_with_the_score_and_is_never_certain(void **state) {
    (void)state;
    assert_int_equal(expectation(0), 0);
    for (int score = 1; score <= WIN_SCORE; score++) {
        assert_in_range(expectation(score), expectation(score - 1), CERTAINTY - 1);
        assert_int_equal(expectation(-score), -expectation(score));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_3x3_position_is_ranked_exactly),
        cmocka_unit_test(samples_of_4x4_are_ranked_exactly),
        cmocka_unit_test(a_short_search_claims_nothing_false),
        cmocka_unit_test(the_other_rules_are_ranked_exactly_too),
        cmocka_unit_test(forced_passes_are_ranked_truly),
        cmocka_unit_test(reviews_on_3x3_and_4x4_are_exact),
        cmocka_unit_test(threads_vote_by_depth_score_and_number),
        cmocka_unit_test(no_vote_overrides_a_proof),
        cmocka_unit_test(expectation_rises_with_the_score_and_is_never_certain),
    };
    return cmocka_run_group_tests(tests, set_up_search, tear_down_search);
}
