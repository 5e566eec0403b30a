#include "proof/quickest.h"

#include <assert.h>

typedef struct {
    int low, high;
} Bounds;

static Bounds probe(const DistanceSearch *search, uint64_t key) {
    uint64_t data;
    if (!table_find(search->table, key, &data))
        return (Bounds){-QUICKEST_MAX_SCORE, QUICKEST_MAX_SCORE};
    return (Bounds){(int)(data & 0xFF) - QUICKEST_MAX_SCORE, (int)(data >> 8) - QUICKEST_MAX_SCORE};
}

static void store(const DistanceSearch *search, uint64_t key, Bounds bounds, int plies_left) {
    int data = (bounds.high + QUICKEST_MAX_SCORE) << 8 | (bounds.low + QUICKEST_MAX_SCORE);
    table_store(search->table, key, (uint64_t)data, (unsigned)plies_left);
}

// How much of the longest game is left. Passes leave no mark, but only one side makes any.
static int plies_left_on(const DistanceSearch *search, const Board *board) {
    const Board *start = search->start;
    if (start->restricted == NO_SIDE)
        return board_free_count(board);
    Side side = opponent(start->restricted);
    int moves = board_count(board, side) - board_count(start, side);
    return search->longest_game - (2 * moves + (board->turn == side) - (start->turn == side));
}

typedef struct {
    Cells threats; // cells that finish a line
    Cells cells;   // where a move can matter
} Prospects;

static Prospects prospects_of(const Lines *lines, Cells own, Cells other) {
    Prospects prospects = {0};
    for (int i = 0; i < lines->count; i++) {
        Cells lacking = lines->line[i] & other ? 0 : lines->line[i] & ~own;
        prospects.cells |= lacking;
        prospects.threats |= several(lacking) ? 0 : lacking;
    }
    return prospects;
}

// Where a mark can hurt, every free cell matters, and the rules have to be asked about each.
// Returns the mover's legal cells.
static Cells ask_the_rules(const DistanceSearch *search, Side side, Cells own, Cells other,
                           Prospects *mine, Prospects *theirs) {
    Board board = *search->start;
    board.turn = side;
    for (Cells left = own | other; left; left = without_first(left))
        board_put(&board, search->live.cell_of[first_index(left)],
                  own & first_cell(left) ? side : opponent(side));
    Cells free = (cell_at(board_free_count(search->start)) - 1) & ~(own | other);
    *mine = *theirs = (Prospects){.cells = free};
    Cells legal = 0;
    for (; free; free = without_first(free)) {
        int cell = search->live.cell_of[first_index(free)];
        legal |= board_is_legal(&board, cell) ? first_cell(free) : 0;
        mine->threats |= board_makes_line(&board, cell, side) ? first_cell(free) : 0;
        theirs->threats |= board_makes_line(&board, cell, opponent(side)) ? first_cell(free) : 0;
    }
    return legal;
}

// Returns a set that holds, of the free cells, those that are legal for the mover.
static Cells find_prospects(const DistanceSearch *search, Cells own, Cells other, int plies_left,
                            Prospects *mine, Prospects *theirs) {
    bool is_first = (search->longest_game - plies_left) % 2 == 0;
    Side side = is_first ? search->start->turn : opponent(search->start->turn);
    if (!board_is_monotone(search->start))
        return ask_the_rules(search, side, own, other, mine, theirs);
    *mine = prospects_of(&search->live.lines[side], own, other);
    *theirs = prospects_of(&search->live.lines[opponent(side)], other, own);
    return ALL_CELLS;
}

// Whether the side to move, which holds `own`, can score `goal` or more.
static bool can_score(const DistanceSearch *search, Cells own, Cells other, int plies_left,
                      int goal) {
    Prospects mine;
    Prospects theirs;
    Cells legal = find_prospects(search, own, other, plies_left, &mine, &theirs);
    if (mine.threats)
        return plies_left >= goal;
    if (several(theirs.threats) || theirs.threats & ~legal)
        return 1 - plies_left >= goal;
    if (goal > 0 && (!mine.cells || goal > plies_left - 2))
        return false;
    if (goal <= 0 && (!theirs.cells || goal <= 3 - plies_left))
        return true;
    if (!legal) // and yet some cell matters, so this is a pass
        return !can_score(search, other, own, plies_left - 1, 1 - goal);

    // One-to-one, so it cannot collide. The plies tell how many moves left no mark in it.
    uint64_t key = scramble((own << QUICKEST_MAX_FREE | other) << 8 | (unsigned)plies_left);
    Bounds bounds = probe(search, key);
    if (bounds.low >= goal || bounds.high < goal || !budget_spend(search->budget, 1))
        return bounds.low >= goal;

    bool can = false;
    Cells moves = theirs.threats ? theirs.threats : (mine.cells | theirs.cells) & legal;
    for (; moves && !can; moves = without_first(moves))
        can = !can_score(search, other, own | first_cell(moves), plies_left - 1, 1 - goal);
    if (can)
        bounds.low = goal;
    else
        bounds.high = goal - 1;
    if (!search->budget->spent)
        store(search, key, bounds, plies_left);
    return can;
}

void quickest_start(DistanceSearch *search, const Board *board, Table *table, Budget *budget) {
    assert(board_free_count(board) <= QUICKEST_MAX_FREE);
    search->start = board;
    // A side with fouls may have to pass at every turn.
    search->longest_game = board_free_count(board) * (board->restricted == NO_SIDE ? 1 : 2);
    search->table = table;
    search->budget = budget;
    table_clear(table);
    if (board_is_monotone(board)) {
        live_cells_init(&search->live, board);
        return;
    }
    int cells[MAX_CELLS];
    for (int i = board_free_cells(board, cells) - 1; i >= 0; i--) {
        search->live.cell_of[i] = cells[i];
        search->live.bit_of[cells[i]] = cell_at(i);
    }
}

bool quickest_reaches(const DistanceSearch *search, const Board *board, int move, int score) {
    int plies_left = plies_left_on(search, board);
    if (board_move_wins(board, move))
        return plies_left >= score;
    Cells marks[NO_SIDE + 1] = {0};
    int cells[MAX_CELLS];
    for (int i = board_free_cells(search->start, cells) - 1; i >= 0; i--)
        marks[board_at(board, cells[i])] |= search->live.bit_of[cells[i]];
    Cells own = marks[board->turn] | (move == PASS ? 0 : search->live.bit_of[move]);
    return !can_score(search, marks[opponent(board->turn)], own, plies_left - 1, 1 - score);
}

int quickest_score(const DistanceSearch *search, const Board *board, int move) {
    int score = 0;
    while (!search->budget->spent && quickest_reaches(search, board, move, score + 1))
        score++;
    while (!search->budget->spent && !quickest_reaches(search, board, move, score))
        score--;
    return score;
}

int quickest_preferences(const Board *board, uint64_t seed, int moves[MAX_CELLS]) {
    int count = board_free_cells(board, moves);
    Random random = board_random(board, seed);
    int blocks = 0;
    for (int i = 0; i < count; i++) {
        int pick = i + random_below(&random, count - i);
        int move = moves[pick];
        moves[pick] = moves[i];
        moves[i] = move;
        if (board_makes_line(board, move, opponent(board->turn))) {
            moves[i] = moves[blocks];
            moves[blocks++] = move;
        }
    }
    int legal = 0;
    for (int i = 0; i < count; i++)
        if (board_is_legal(board, moves[i]))
            moves[legal++] = moves[i];
    return legal > 0 ? legal : board_legal_moves(board, moves);
}

Solution quickest_move(const Board *board, uint64_t seed, Table *table, Budget *budget) {
    DistanceSearch search;
    quickest_start(&search, board, table, budget);
    int moves[MAX_CELLS];
    int count = quickest_preferences(board, seed, moves);
    int best = -search.longest_game - 1;
    int choice = NO_CELL;
    for (int i = 0; i < count; i++) {
        while (!budget->spent && quickest_reaches(&search, board, moves[i], best + 1)) {
            best++;
            choice = moves[i];
        }
    }
    if (budget->spent)
        return (Solution){.move = NO_CELL};
    return (Solution){value_of_sign(best), .move = choice};
}
