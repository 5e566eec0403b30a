#include "proof/quickest.h"

#include <assert.h>

#include "base/random.h"
#include "proof/live_cells.h"

// A win scores one more than the cells that it leaves free, so sooner is better; a draw scores 0.
enum { MAX_SCORE = QUICKEST_MAX_FREE + 1 };

typedef struct {
    const Lines *lines[2]; // of the side that moves first, then of the other
    int free_at_start;
    Table *table;
    Budget *budget;
} DistanceSearch;

typedef struct {
    int low, high;
} Bounds;

static Bounds recall(const DistanceSearch *search, uint64_t key) {
    uint64_t data;
    if (!table_find(search->table, key, &data))
        return (Bounds){-MAX_SCORE, MAX_SCORE};
    return (Bounds){(int)(data & 0xFF) - MAX_SCORE, (int)(data >> 8) - MAX_SCORE};
}

static void remember(DistanceSearch *search, uint64_t key, Bounds bounds, int free_count) {
    int data = (bounds.high + MAX_SCORE) << 8 | (bounds.low + MAX_SCORE);
    table_store(search->table, key, (uint64_t)data, (unsigned)free_count);
}

typedef struct {
    Cells threats; // cells that finish a line
    Cells cells;   // free cells of open lines
} Outlook;

static Outlook look(const Lines *lines, Cells own, Cells other) {
    Outlook outlook = {0};
    for (int i = 0; i < lines->count; i++) {
        Cells lacking = lines->line[i] & other ? 0 : lines->line[i] & ~own;
        outlook.cells |= lacking;
        outlook.threats |= several(lacking) ? 0 : lacking;
    }
    return outlook;
}

// Whether the side to move, which holds `own`, can score `goal` or more.
static bool can_score(DistanceSearch *search, Cells own, Cells other, int free_count, int goal) {
    int side = (search->free_at_start - free_count) % 2;
    Outlook mine = look(search->lines[side], own, other);
    Outlook theirs = look(search->lines[!side], other, own);
    if (mine.threats)
        return free_count >= goal;
    if (several(theirs.threats))
        return 1 - free_count >= goal;
    if (goal > 0 && (!mine.cells || goal > free_count - 2))
        return false;
    if (goal <= 0 && (!theirs.cells || goal <= 3 - free_count))
        return true;

    // One-to-one, so it cannot collide. The count tells whether the first move was a dead cell.
    uint64_t key = scramble((own << QUICKEST_MAX_FREE | other) << 8 | (unsigned)free_count);
    Bounds bounds = recall(search, key);
    if (bounds.low >= goal || bounds.high < goal || !budget_spend(search->budget, 1))
        return bounds.low >= goal;

    bool can = false;
    Cells moves = theirs.threats ? theirs.threats : mine.cells | theirs.cells;
    for (; moves && !can; moves = without_first(moves))
        can = !can_score(search, other, own | first_cell(moves), free_count - 1, 1 - goal);
    if (can)
        bounds.low = goal;
    else
        bounds.high = goal - 1;
    if (!search->budget->spent)
        remember(search, key, bounds, free_count);
    return can;
}

// Shuffles the moves, then brings those that block a line to the front.
static void order_by_preference(const Board *board, uint64_t seed, int moves[], int count) {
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
    int moves[MAX_CELLS];
    int count = board_free_cells(board, moves);
    assert(count <= QUICKEST_MAX_FREE);
    LiveCells live;
    live_cells_init(&live, board);
    const Lines *lines = live.lines;
    DistanceSearch search = {
        {&lines[board->turn], &lines[opponent(board->turn)]}, count, table, budget};
    order_by_preference(board, seed, moves, count);
    table_clear(table);

    int best = -MAX_SCORE;
    int choice = NO_CELL;
    for (int i = 0; i < count && best < count; i++) {
        if (board_makes_line(board, moves[i], board->turn))
            return (Solution){.value = VALUE_WIN, .move = moves[i]};
        Cells move = live.bit_of[moves[i]];
        while (!budget->spent && !can_score(&search, 0, move, count - 1, -best)) {
            best++;
            choice = moves[i];
        }
    }
    if (budget->spent)
        return (Solution){.move = NO_CELL};
    return (Solution){best > 0 ? VALUE_WIN : best < 0 ? VALUE_LOSS : VALUE_DRAW, .move = choice};
}
