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

static void store(const DistanceSearch *search, uint64_t key, Bounds bounds, int free_count) {
    int data = (bounds.high + QUICKEST_MAX_SCORE) << 8 | (bounds.low + QUICKEST_MAX_SCORE);
    table_store(search->table, key, (uint64_t)data, (unsigned)free_count);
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
static Cells find_prospects(const DistanceSearch *search, Cells own, Cells other, int free_count,
                            Prospects *mine, Prospects *theirs) {
    bool is_first = (board_free_count(search->start) - free_count) % 2 == 0;
    Side side = is_first ? search->start->turn : opponent(search->start->turn);
    if (!board_is_monotone(search->start))
        return ask_the_rules(search, side, own, other, mine, theirs);
    *mine = prospects_of(&search->live.lines[side], own, other);
    *theirs = prospects_of(&search->live.lines[opponent(side)], other, own);
    return ALL_CELLS;
}

// Whether the side to move, which holds `own`, can score `goal` or more.
static bool can_score(const DistanceSearch *search, Cells own, Cells other, int free_count,
                      int goal) {
    Prospects mine;
    Prospects theirs;
    Cells legal = find_prospects(search, own, other, free_count, &mine, &theirs);
    if (mine.threats)
        return free_count >= goal;
    if (!legal)
        return goal <= 0;
    if (several(theirs.threats) || theirs.threats & ~legal)
        return 1 - free_count >= goal;
    if (goal > 0 && (!mine.cells || goal > free_count - 2))
        return false;
    if (goal <= 0 && (!theirs.cells || goal <= 3 - free_count))
        return true;

    // One-to-one, so it cannot collide. The count tells how many moves were in dead cells.
    uint64_t key = scramble((own << QUICKEST_MAX_FREE | other) << 8 | (unsigned)free_count);
    Bounds bounds = probe(search, key);
    if (bounds.low >= goal || bounds.high < goal || !budget_spend(search->budget, 1))
        return bounds.low >= goal;

    bool can = false;
    Cells moves = theirs.threats ? theirs.threats : (mine.cells | theirs.cells) & legal;
    for (; moves && !can; moves = without_first(moves))
        can = !can_score(search, other, own | first_cell(moves), free_count - 1, 1 - goal);
    if (can)
        bounds.low = goal;
    else
        bounds.high = goal - 1;
    if (!search->budget->spent)
        store(search, key, bounds, free_count);
    return can;
}

void quickest_start(DistanceSearch *search, const Board *board, Table *table, Budget *budget) {
    assert(board_free_count(board) <= QUICKEST_MAX_FREE);
    search->start = board;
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

bool quickest_reaches(const DistanceSearch *search, const Board *board, int cell, int score) {
    int free_count = board_free_count(board);
    if (board_makes_line(board, cell, board->turn))
        return free_count >= score;
    Cells marks[NO_SIDE + 1] = {0};
    int cells[MAX_CELLS];
    for (int i = board_free_cells(search->start, cells) - 1; i >= 0; i--)
        marks[board_at(board, cells[i])] |= search->live.bit_of[cells[i]];
    Cells own = marks[board->turn] | search->live.bit_of[cell];
    return !can_score(search, marks[opponent(board->turn)], own, free_count - 1, 1 - score);
}

int quickest_score(const DistanceSearch *search, const Board *board, int cell) {
    int score = 0;
    while (!search->budget->spent && quickest_reaches(search, board, cell, score + 1))
        score++;
    while (!search->budget->spent && !quickest_reaches(search, board, cell, score))
        score--;
    return score;
}

void quickest_preferences(const Board *board, uint64_t seed, int moves[MAX_CELLS]) {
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
}

Solution quickest_move(const Board *board, uint64_t seed, Table *table, Budget *budget) {
    DistanceSearch search;
    quickest_start(&search, board, table, budget);
    int moves[MAX_CELLS];
    quickest_preferences(board, seed, moves);
    int best = -QUICKEST_MAX_SCORE;
    int choice = NO_CELL;
    for (int i = 0; i < board_free_count(board); i++) {
        while (!budget->spent && board_is_legal(board, moves[i]) &&
               quickest_reaches(&search, board, moves[i], best + 1)) {
            best++;
            choice = moves[i];
        }
    }
    if (budget->spent)
        return (Solution){.move = NO_CELL};
    return (Solution){value_of_sign(best), .move = choice};
}
