// A move is worth what the position after it is, so each position needs one search only: for the
// best move that was not played. The game is gone through from its end, which lets what happened
// later inform the earlier searches, and in rounds that grow, so that it can be stopped at any
// time.
#include "coach/review.h"

#include "eval/network.h"
#include "proof/quickest.h"

enum { FIRST_ROUND_NODES = 350, GROWTH = 4, MISTAKE_MARGIN = 300 };

// What is known of a move, or of the best of several.
typedef struct {
    Value floor, ceiling; // the floor is VALUE_UNKNOWN until a value is proved
    int score;
} ValueBounds;

typedef struct {
    ValueBounds bounds;
    int cell;       // NO_CELL until it is searched, and if there is no other move
    uint64_t nodes; // that the search took
    bool is_final;
} Alternative;

typedef struct {
    SearchContext *search;
    const Game *game;
    Budget *budget;
    bool is_exact;                           // with few cells left, whatever it takes
    Alternative alternatives[MAX_MOVES + 1]; // by ply; after the last, every move is one
} Review;

static ValueBounds proved(Value value) {
    return (ValueBounds){value, value, value_sign(value) * CERTAINTY};
}

static Value value_of(ValueBounds bounds) {
    return bounds.floor == bounds.ceiling ? bounds.floor : VALUE_UNKNOWN;
}

// A search that the review's own limit cut shorter than the last one does not replace it.
static void search_alternatives(Review *review, const Board *board, int ply, uint64_t nodes) {
    Query query = {.top = 1, .prefers_lowest = true};
    if (ply < review->game->move_count && review->game->moves[ply] != PASS)
        query.excluded[review->game->moves[ply]] = true;
    Budget *budget = review->budget;
    Limits limits = budget_narrow(budget, (uint64_t)ply + 1);
    budget_allow(budget, budget->limits, nodes);
    if (review->is_exact && board_free_count(board) <= QUICKEST_MAX_FREE)
        budget_set_limits(budget, (Limits){NO_LIMIT, NO_LIMIT});
    uint64_t before = budget->nodes;
    Ranking ranking;
    best_rank(review->search, board, &query, budget, &ranking);
    const RankedMove *move = &ranking.moves[0];
    Alternative found = {
        {move->value, ranking.ceiling, move->score}, move->cell, budget->nodes - before, false};
    found.is_final = !budget->spent || value_of(found.bounds) != VALUE_UNKNOWN;
    if (found.is_final || found.nodes >= review->alternatives[ply].nodes)
        review->alternatives[ply] = found;
    budget_set_limits(budget, limits);
}

// Returns whether a longer round could find more.
static bool run_round(Review *review, uint64_t nodes) {
    const Game *game = review->game;
    Board board = game->board;
    bool has_work = false;
    for (int ply = game->move_count; ply >= 0; ply--) {
        bool is_last = ply == game->move_count;
        if (!is_last)
            board_unmake_move(&board, game->moves[ply]);
        int cells[MAX_CELLS];
        bool has_moves =
            is_last ? game->result == RESULT_NONE : board_legal_cells(&board, cells) > 1;
        review->alternatives[ply].is_final |= !has_moves;
        if (review->alternatives[ply].is_final)
            continue;
        if (!budget_check(review->budget) && !shape_is_classic(board.shape))
            return false;
        search_alternatives(review, &board, ply, nodes);
        has_work |= !review->alternatives[ply].is_final;
    }
    return has_work;
}

static ValueBounds best_of(ValueBounds a, ValueBounds b) {
    return (ValueBounds){value_better(a.floor, b.floor), value_better(a.ceiling, b.ceiling),
                         a.score > b.score ? a.score : b.score};
}

// The worth of the move that led to a position.
static ValueBounds leading_to(ValueBounds position) {
    Value value = value_reversed(value_of(position));
    if (value != VALUE_UNKNOWN)
        return proved(value);
    return (ValueBounds){VALUE_UNKNOWN, position.floor == VALUE_DRAW ? VALUE_DRAW : VALUE_WIN,
                         -position.score};
}

static Grade grade_of(ValueBounds played, ValueBounds other) {
    if (other.floor > played.ceiling)
        return GRADE_BLUNDER;
    return other.score - played.score >= MISTAKE_MARGIN ? GRADE_MISTAKE : GRADE_GOOD;
}

static void judge(const Review *review, Judgement judgements[]) {
    const Game *game = review->game;
    ValueBounds position = review->alternatives[game->move_count].bounds;
    if (game->result != RESULT_NONE)
        position = proved(game->result == RESULT_DRAW             ? VALUE_DRAW
                          : game_winner(game) == game->board.turn ? VALUE_WIN
                                                                  : VALUE_LOSS);
    for (int ply = game->move_count - 1; ply >= 0; ply--) {
        const Alternative *other = &review->alternatives[ply];
        ValueBounds played = position = leading_to(position);
        Grade grade = other->cell == NO_CELL ? GRADE_GOOD : grade_of(played, other->bounds);
        judgements[ply] =
            (Judgement){grade, played.score, grade == GRADE_GOOD ? game->moves[ply] : other->cell};
        if (other->cell != NO_CELL)
            position = best_of(played, other->bounds);
        else if (!other->is_final)
            position = other->bounds; // the moves that were not searched may be worth anything
    }
}

void review_game(SearchContext *search, const Game *game, Budget *budget, Judgement judgements[]) {
    search_begin_play(search, budget, (uint64_t)game->move_count * DEFAULT_NODES / 10);
    Review review = {search, game, budget, .is_exact = budget_is_unlimited(budget)};
    for (int ply = 0; ply <= game->move_count; ply++)
        review.alternatives[ply] = (Alternative){{VALUE_UNKNOWN, VALUE_WIN, 0}, .cell = NO_CELL};
    uint64_t most = review.is_exact ? DEFAULT_NODES / 10 : NO_LIMIT / GROWTH;
    uint64_t nodes = FIRST_ROUND_NODES;
    while (game->move_count > 0 && nodes < most && run_round(&review, nodes))
        nodes *= GROWTH;
    judge(&review, judgements);
}
