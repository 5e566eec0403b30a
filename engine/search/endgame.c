// The part of best.h that plays perfectly, distance included, when few cells are left.
#include "search/best.h"

#include "eval/network.h"
#include "proof/quickest.h"

enum { MOST_FREE_FOR_TRAPS = 13 }; // with more, they are rare and dear to count

typedef struct {
    int cell;
    int score; // as in quickest.h
    bool blocks;
    int traps; // replies that would lose
} EndgameMove;

static bool is_better(EndgameMove a, EndgameMove b) {
    if (a.score != b.score)
        return a.score > b.score;
    return a.blocks != b.blocks ? a.blocks : a.traps > b.traps;
}

static int count_traps(const DistanceSearch *search, Board board, int move) {
    board_make_move(&board, move);
    int replies[MAX_CELLS];
    int traps = 0;
    for (int i = board_legal_moves(&board, replies) - 1; i >= 0; i--)
        traps += !quickest_reaches(search, &board, replies[i], 0);
    return traps;
}

// Lists the best query->top moves, and returns their number.
static int select_moves(const DistanceSearch *search, const Board *board, const Query *query,
                        uint64_t seed, EndgameMove best[]) {
    int moves[MAX_CELLS]; // among equals the first stays
    int legal = query->prefers_lowest ? board_legal_moves(board, moves)
                                      : quickest_preferences(board, seed, moves);
    // Traps would change the moves that 3x3 is promised to keep.
    bool sets_traps = !query->prefers_lowest && !shape_is_classic(board->shape) &&
                      board_free_count(board) <= MOST_FREE_FOR_TRAPS;
    int count = 0;
    for (int i = 0; i < legal; i++) {
        bool is_full = count > 0 && count == query->top;
        int least = is_full ? best[count - 1].score + !sets_traps : -QUICKEST_MAX_SCORE;
        if (query_excludes(query, moves[i]) || !quickest_reaches(search, board, moves[i], least))
            continue;
        bool blocks = moves[i] != PASS && board_makes_line(board, moves[i], opponent(board->turn));
        EndgameMove move = {moves[i], quickest_score(search, board, moves[i]), blocks, 0};
        if (sets_traps && move.score == 0)
            move.traps = count_traps(search, *board, move.cell);
        int place = count;
        for (; place > 0 && is_better(move, best[place - 1]); place--)
            best[place] = best[place - 1];
        best[place] = move;
        count += count < query->top;
    }
    return count;
}

// The lowest move that keeps the mover's score, and a block before any other.
static int next_in_line(const DistanceSearch *search, const Board *board, int score) {
    int moves[MAX_CELLS];
    int count = board_winning_cells(board, opponent(board->turn), moves);
    for (int i = 0; i < count; i++)
        if (board_is_legal(board, moves[i]) && quickest_reaches(search, board, moves[i], score))
            return moves[i];
    count = board_legal_moves(board, moves);
    int i = 0;
    while (i < count - 1 && !quickest_reaches(search, board, moves[i], score))
        i++;
    return moves[i];
}

// The move with its line, to the end of the game.
static RankedMove trace(const DistanceSearch *search, Board board, EndgameMove move) {
    RankedMove ranked = ranked_move(move.cell, value_of_sign(move.score));
    ranked.score = value_sign(ranked.value) * CERTAINTY;
    for (int next = move.cell, score = -move.score; !board_move_wins(&board, next);
         score = -score) {
        board_make_move(&board, next);
        if (board_is_drawn(&board))
            break;
        next = next_in_line(search, &board, score);
        ranked.line[ranked.length++] = (int16_t)next;
    }
    ranked.plies = move.score ? ranked.length : 0;
    return ranked;
}

static bool rank_exactly(const Board *board, const Query *query, uint64_t seed, Table *table,
                         Budget *budget, Ranking *ranking) {
    DistanceSearch search;
    quickest_start(&search, board, table, budget);
    EndgameMove best[QUICKEST_MAX_FREE + 1] = {0};
    int count = select_moves(&search, board, query, seed, best);
    for (int i = 0; i < count; i++)
        ranking->moves[i] = trace(&search, *board, best[i]);
    if (budget->spent)
        return false;
    ranking->count = count;
    ranking->ceiling = ranking->moves[0].value;
    return true;
}

bool endgame_rank(const Board *board, const Query *query, uint64_t seed, Table *table,
                  Budget *budget, Ranking *ranking) {
    if (board_free_count(board) > QUICKEST_MAX_FREE)
        return false;
    if (shape_is_classic(board->shape)) {
        Budget ample = budget_start((Limits){NO_LIMIT, NO_LIMIT}, NULL, NULL);
        rank_exactly(board, query, seed, table, &ample, ranking);
        budget->nodes += ample.nodes;
        return true;
    }
    Limits limits = budget_narrow(budget, 2);
    bool is_exact = rank_exactly(board, query, seed, table, budget, ranking);
    budget_set_limits(budget, limits);
    return is_exact;
}
