#include "coach/levels.h"

#include "base/random.h"
#include "search/root.h"

// Medium scales each cell's score by a random one of LEAST_SCALE to LEAST_SCALE + NOISE - 1.
enum { LEAST_SCALE = 8, NOISE = 24 };

// A rung of the ladder errs as people do. It overlooks some marks, drawn by lot for each move, and
// plays its best on the board as it sees it.
typedef struct {
    int careless;   // moves in a thousand that it makes without looking
    int overlooked; // marks in a thousand
    bool blocks;    // never overlooks a line that is about to be finished
    uint64_t nodes;
} Rung;

static const Rung RUNGS[LEVEL_9 - LEVEL_1 + 1] = {
    {950, 550, false, 1}, // level 1
    {820, 520, false, 1}, // 2
    {600, 470, false, 1}, // 3
    {340, 400, false, 1}, // 4
    {0, 340, false, 100}, // 5
    {0, 160, true, 300},  // 6
    {0, 60, true, 1000},  // 7
    {0, 17, true, 3500},  // 8
    {0, 5, true, 10000},  // 9
};

static int any_of(const int *cells, int count, Random *random) {
    return cells[random_below(random, count)];
}

// A legal move in a cell that would finish a line of `side`, or NO_CELL.
static int winning_cell(const Board *board, Side side, Random *random) {
    int cells[MAX_CELLS];
    int count = 0;
    for (int i = 0, all = board_winning_cells(board, side, cells); i < all; i++)
        if (board_is_legal(board, cells[i]))
            cells[count++] = cells[i];
    return count > 0 ? any_of(cells, count, random) : NO_CELL;
}

static int random_move(const Board *board, Random *random) {
    int cells[MAX_CELLS];
    return any_of(cells, board_legal_cells(board, cells), random);
}

// Looks at a quarter of the legal cells, drawn by lot, and only at its own lines through them.
static int easy_move(const Board *board, Random *random) {
    int move = winning_cell(board, board->turn, random);
    if (move != NO_CELL)
        return move;
    uint64_t potential[MAX_CELLS] = {0};
    add_line_potential(board, board->turn, potential);
    int cells[MAX_CELLS];
    int count = board_legal_cells(board, cells);
    move = any_of(cells, count, random);
    for (int looks = 1; looks < count / 4; looks++) {
        int cell = any_of(cells, count, random);
        if (potential[cell] > potential[move])
            move = cell;
    }
    return move;
}

// Weighs both sides' lines through every cell, but never looks a move ahead.
static int medium_move(const Board *board, Random *random) {
    int move = winning_cell(board, board->turn, random);
    if (move == NO_CELL)
        move = winning_cell(board, opponent(board->turn), random);
    if (move != NO_CELL)
        return move;
    uint64_t potential[MAX_CELLS] = {0};
    add_line_potential(board, SIDE_X, potential);
    add_line_potential(board, SIDE_O, potential);
    int cells[MAX_CELLS];
    int count = board_legal_cells(board, cells);
    uint64_t top_score = 0;
    for (int i = 0; i < count; i++) {
        uint64_t scale = LEAST_SCALE + (uint64_t)random_below(random, NOISE);
        uint64_t score = (potential[cells[i]] + 1) * scale;
        if (score > top_score) {
            top_score = score;
            move = cells[i];
        }
    }
    return move;
}

static Board overlook_marks(const Board *board, int per_thousand, Random *random) {
    Board seen = *board;
    for (int cell = 0; cell < shape_cells(board->shape); cell++)
        if (board_at(board, cell) != NO_SIDE && random_below(random, 1000) < per_thousand)
            board_take_back(&seen, cell);
    seen.turn = board->turn;
    int cells[MAX_CELLS];
    // An overline that lacks a mark may look like a win.
    bool looks_over =
        board_line_cells(&seen, SIDE_X, cells) || board_line_cells(&seen, SIDE_O, cells);
    return looks_over ? *board : seen;
}

static int ladder_move(SearchContext *search, const Board *board, Rung rung, Random *random,
                       Budget *budget) {
    if (random_below(random, 1000) < rung.careless)
        return random_move(board, random);
    int move = winning_cell(board, board->turn, random);
    if (move == NO_CELL && rung.blocks)
        move = winning_cell(board, opponent(board->turn), random);
    if (move != NO_CELL)
        return move;
    Board seen = overlook_marks(board, rung.overlooked, random);
    Query query = {.top = 1, .is_for_play = true};
    bool has_move = false;
    for (int cell = 0; cell < shape_cells(board->shape); cell++) {
        query.excluded[cell] = !board_is_legal(board, cell);
        has_move = has_move || (!query.excluded[cell] && board_is_legal(&seen, cell));
    }
    if (!has_move)
        seen = *board;
    budget_allow(budget, budget->limits, rung.nodes);
    transpositions_clear(&search->transpositions, rung.nodes);
    Ranking ranking; // its proofs are of another board, so it is not for the engine to report
    best_rank(search, &seen, &query, budget, &ranking);
    return ranking.moves[0].cell;
}

static int weaker_move(SearchContext *search, const Board *board, Level level, Budget *budget) {
    if (!board_can_move(board))
        return PASS;
    Random random = board_random(board, search->seed);
    switch (level) {
    case LEVEL_RANDOM:
        return random_move(board, &random);
    case LEVEL_EASY:
        return easy_move(board, &random);
    case LEVEL_MEDIUM:
        return medium_move(board, &random);
    default:
        return ladder_move(search, board, RUNGS[level - LEVEL_1], &random, budget);
    }
}

int level_choose(SearchContext *search, const Board *board, Level level, Budget *budget) {
    ranking_clear(&search->ranking);
    if (level == LEVEL_BEST)
        search_evaluate(search, board, &(Query){.top = 1, .is_for_play = true}, budget);
    else
        search_announce(search, weaker_move(search, board, level, budget), VALUE_UNKNOWN);
    return search->ranking.moves[0].cell;
}
