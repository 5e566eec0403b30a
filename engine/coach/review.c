// A move is worth what the position after it is, so each position needs one search only: for its
// *rival*, the best move that was not played. After a glance at them all, from the end of the game
// back, the searches are repeated with more and more nodes, most often where a verdict depends on
// them. So the review can be stopped at any time.
#include "coach/review.h"

#include "eval/network.h"
#include "proof/quickest.h"

enum { GLANCE_NODES = 350, GROWTH = 3, MISTAKE_MARGIN = 300 };

// Below the first score a position counts as lost. In gomoku the second player starts below it,
// so a side that never stood higher is judged by the second.
enum { LOST_SCORE = -800, HOPELESS_SCORE = -940 };

// Each position's share of the nodes.
enum { PLAIN_WEIGHT = 1, ACCUSATION_WEIGHT = 12, TURN_WEIGHT = 36 };

// What is known of a move, or of the best of several.
typedef struct {
    Value floor, ceiling; // the floor is VALUE_UNKNOWN until a value is proved
    int score;
    int source; // the ply whose search gave the score, or -1 if there was no time for it
} Estimate;

typedef struct {
    Estimate estimate;
    int cell;       // NO_CELL until it is searched, and if there is no other move
    uint64_t nodes; // that its last search was allowed
    bool is_final;
    int weight;
} Rival;

typedef struct {
    SearchContext *search;
    const Game *game;
    Budget *budget;
    Judgement *judgements;
    bool is_exact;               // with few cells left, whatever it takes
    Rival rivals[MAX_MOVES + 1]; // by ply; after the last, every move is one
} Review;

// ---- Judging, from what the searches have found so far

static Estimate proved(Value value, int source) {
    return (Estimate){value, value, value_sign(value) * CERTAINTY, source};
}

static Value value_of(Estimate estimate) {
    return estimate.floor == estimate.ceiling ? estimate.floor : VALUE_UNKNOWN;
}

static Estimate best_of(Estimate played, Estimate rival) {
    if (played.floor == VALUE_WIN || rival.floor == VALUE_WIN)
        return played.floor == VALUE_WIN ? played : rival;
    Estimate best = played.score > rival.score ? played : rival;
    best.floor = value_better(played.floor, rival.floor);
    best.ceiling = value_better(played.ceiling, rival.ceiling);
    best.source = played.source < 0 || rival.source < 0 ? -1 : best.source;
    return best;
}

// The worth of the move that led to a position.
static Estimate leading_to(Estimate position) {
    Value value = value_reversed(value_of(position));
    if (value != VALUE_UNKNOWN)
        return proved(value, position.source);
    return (Estimate){VALUE_UNKNOWN, position.floor == VALUE_DRAW ? VALUE_DRAW : VALUE_WIN,
                      position.source < 0 ? 0 : -position.score, position.source};
}

static bool has_no_rival(const Rival *rival) {
    return rival->is_final && rival->cell == NO_CELL;
}

static Grade grade_of(Estimate played, const Rival *rival) {
    if (played.floor == VALUE_WIN || has_no_rival(rival))
        return GRADE_GOOD;
    if (played.source < 0 || rival->estimate.source < 0)
        return GRADE_UNKNOWN;
    if (rival->estimate.floor > played.ceiling)
        return GRADE_BLUNDER;
    return rival->estimate.score - played.score >= MISTAKE_MARGIN ? GRADE_MISTAKE : GRADE_GOOD;
}

static bool is_only_move(Estimate played, const Rival *rival) {
    Value others = rival->estimate.ceiling;
    return rival->cell != NO_CELL && played.source >= 0 &&
           (others < played.floor || (others == VALUE_LOSS && played.score > LOST_SCORE));
}

static void weigh(Review *review, int ply, int weight) {
    if (ply >= 0 && ply <= review->game->move_count && review->rivals[ply].weight < weight)
        review->rivals[ply].weight = weight;
}

static Estimate last_position(const Review *review) {
    const Game *game = review->game;
    if (game->result == RESULT_NONE)
        return review->rivals[game->move_count].estimate;
    bool mover_won = game_winner(game) == game->board.turn;
    return proved(game->result == RESULT_DRAW ? VALUE_DRAW
                  : mover_won                 ? VALUE_WIN
                                              : VALUE_LOSS,
                  game->move_count);
}

// By the score of the game's last position. It is below 0 if there is no loser.
static int losers_last_ply(const Game *game, int score) {
    if (score < LOST_SCORE)
        return game->move_count - 2;
    return score > -LOST_SCORE ? game->move_count - 1 : -1;
}

// Gives the judgements, and with them the weights.
static void judge(Review *review) {
    const Game *game = review->game;
    for (int ply = 0; ply <= game->move_count; ply++)
        review->rivals[ply].weight = PLAIN_WEIGHT;
    Estimate position = last_position(review);
    // Steps back over the loser's lost positions.
    int lost_ply = losers_last_ply(game, position.score);
    int hopeless_ply = -1; // the loser's last move that crossed HOPELESS_SCORE
    for (int ply = game->move_count - 1; ply >= 0; ply--) {
        const Rival *rival = &review->rivals[ply];
        Estimate played = leading_to(position);
        position = has_no_rival(rival) ? played : best_of(played, rival->estimate);
        Judgement *judgement = &review->judgements[ply];
        *judgement = (Judgement){GRADE_GOOD, played.score, .rival = NO_CELL};
        if (ply < game_opening_moves(game))
            continue;
        *judgement =
            (Judgement){grade_of(played, rival), played.score, rival->cell, rival->estimate.score,
                        .is_only_move = is_only_move(played, rival)};
        if (ply == lost_ply && position.source >= 0) {
            judgement->is_last_chance = position.score >= LOST_SCORE;
            if (hopeless_ply < 0 && position.score >= HOPELESS_SCORE &&
                played.score < HOPELESS_SCORE)
                hopeless_ply = ply;
            lost_ply -= judgement->is_last_chance ? 0 : 2;
            weigh(review, ply, judgement->is_last_chance ? TURN_WEIGHT : ACCUSATION_WEIGHT);
        }
        if (is_fault(judgement) || judgement->is_last_chance) {
            weigh(review, ply, ACCUSATION_WEIGHT);
            weigh(review, played.source, ACCUSATION_WEIGHT);
        }
    }
    if (lost_ply < game_opening_moves(game) && hopeless_ply >= 0) {
        review->judgements[hopeless_ply].is_last_chance = true;
        weigh(review, hopeless_ply, TURN_WEIGHT);
    }
}

// ---- Searching

static void begin(Review *review) {
    const Game *game = review->game;
    Board board = game->board;
    for (int ply = game->move_count; ply >= 0; ply--) {
        bool has_rival = game->result == RESULT_NONE;
        if (ply < game->move_count) {
            int move = game->moves[ply];
            int cells[MAX_CELLS];
            board_unmake_move(&board, move);
            has_rival =
                board_legal_cells(&board, cells) > (move != PASS && board_is_legal(&board, move));
        }
        review->rivals[ply] =
            (Rival){{VALUE_UNKNOWN, VALUE_WIN, 0, -1}, NO_CELL, .is_final = !has_rival};
    }
}

// The one that has had the fewest nodes for its weight, and among equals the last; or -1.
static int neediest_ply(const Review *review) {
    const Rival *neediest = NULL;
    for (const Rival *rival = review->rivals; rival <= review->rivals + review->game->move_count;
         rival++)
        if (!rival->is_final && (!neediest || rival->nodes * (uint64_t)neediest->weight <=
                                                  neediest->nodes * (uint64_t)rival->weight))
            neediest = rival;
    return neediest ? (int)(neediest - review->rivals) : -1;
}

// A search that the review's own limit cut shorter than the last one does not replace it.
static void search_rival(Review *review, int ply) {
    Rival *rival = &review->rivals[ply];
    Budget *budget = review->budget;
    Board board = game_board_at(review->game, ply);
    Query query = {.top = 1, .prefers_lowest = true};
    if (ply < review->game->move_count && review->game->moves[ply] != PASS)
        query.excluded[review->game->moves[ply]] = true;
    uint64_t least = rival->nodes ? rival->nodes : GLANCE_NODES;
    rival->nodes = rival->nodes ? GROWTH * rival->nodes : GLANCE_NODES;

    Limits limits = budget->limits;
    uint64_t before = budget->nodes;
    budget_allow(budget, limits, rival->nodes);
    if (review->is_exact && board_free_count(&board) <= QUICKEST_MAX_FREE)
        budget_set_limits(budget, (Limits){NO_LIMIT, NO_LIMIT});
    Ranking ranking;
    best_rank(review->search, &board, &query, budget, &ranking);
    const RankedMove *move = &ranking.moves[0];
    Estimate found = {move->value, ranking.ceiling, move->score, ply};
    rival->is_final = !budget->spent || value_of(found) != VALUE_UNKNOWN;
    if (rival->is_final || budget->nodes - before >= least) {
        rival->estimate = found;
        rival->cell = move->cell;
    }
    if (budget_is_unlimited(budget))
        limits.nodes += budget->nodes - before; // an exact search is not charged
    budget_set_limits(budget, limits);
}

void review_game(SearchContext *search, const Game *game, Budget *budget, Judgement judgements[]) {
    uint64_t default_nodes = (uint64_t)game->move_count * DEFAULT_NODES / 10;
    Review review = {search, game, budget, judgements, .is_exact = budget_is_unlimited(budget)};
    search_begin_play(search, budget, default_nodes);
    if (review.is_exact)
        budget_set_limits(budget, (Limits){default_nodes, NO_LIMIT});
    uint64_t seed = search->seed;
    search->seed = 0;
    begin(&review);
    judge(&review);
    for (int ply; game->move_count > 0 && (ply = neediest_ply(&review)) >= 0 &&
                  (budget_check(budget) || shape_is_classic(game->board.shape));) {
        search_rival(&review, ply);
        judge(&review);
    }
    search->seed = seed;
}

int review_key_move(const Game *game, const Judgement judgements[], Side learner) {
    enum { LAST_CHANCE_RANK = 4 * CERTAINTY, LEARNER_RANK = 8 * CERTAINTY };
    int key = -1;
    int top_rank = 0;
    for (int ply = 0; ply < game->move_count; ply++) {
        const Judgement *judgement = &judgements[ply];
        int rank = judgement->is_last_chance ? LAST_CHANCE_RANK
                   : is_fault(judgement)     ? judgement->rival_score - judgement->score
                                             : 0;
        rank += rank > 0 && game_mover(game, ply) == learner ? LEARNER_RANK : 0;
        if (rank > 0 && rank >= top_rank) {
            key = ply;
            top_rank = rank;
        }
    }
    return key;
}
