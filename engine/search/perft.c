#include "search/perft.h"

// In one direction a cell lies in at most k windows, and a lane has at most MAX_SIDE + 1 - k.
enum { MAX_WINDOWS_OF_CELL = DIRECTIONS * (MAX_SIDE + 1) / 2 };

typedef struct {
    int16_t count;
    int16_t windows[MAX_WINDOWS_OF_CELL];
} Cell;

typedef struct {
    PerftCounts counts;
    Budget *budget;
    int16_t missing[2][MAX_WINDOWS]; // the marks that each side lacks in each window
    const Cell *free[MAX_CELLS];
    Cell cells[MAX_CELLS];
} Walk;

static bool completes_window(const Cell *cell, const int16_t missing[]) {
    for (int i = 0; i < cell->count; i++)
        if (missing[cell->windows[i]] == 1)
            return true;
    return false;
}

static void adjust_windows(const Cell *cell, int16_t missing[], int change) {
    for (int i = 0, count = cell->count; i < count; i++)
        missing[cell->windows[i]] = (int16_t)(missing[cell->windows[i]] + change);
}

// The last move needs no playing: it wins or it does not.
static inline void count_last_moves(Walk *walk, Side side, int free_count) {
    unsigned wins = 0;
    for (int i = 0; i < free_count; i++)
        wins += completes_window(walk->free[i], walk->missing[side]);
    walk->counts.wins[side] += wins;
    walk->counts.draws += free_count == 1 && !wins;
}

// Takes 2 <= depth <= free_count.
static void count_moves(Walk *walk, Side side, int free_count, int depth) {
    if (!budget_spend(walk->budget, (uint64_t)free_count))
        return;
    int16_t *missing = walk->missing[side];
    int last = free_count - 1;
    for (int i = 0; i <= last; i++) {
        const Cell *cell = walk->free[i];
        if (completes_window(cell, missing)) {
            walk->counts.wins[side]++;
            continue;
        }
        walk->free[i] = walk->free[last];
        if (depth == 2) { // `side` will not move again, so its windows can stay as they are
            count_last_moves(walk, opponent(side), last);
            walk->counts.sequences += (uint64_t)last;
        } else {
            adjust_windows(cell, missing, -1);
            count_moves(walk, opponent(side), last, depth - 1);
            adjust_windows(cell, missing, +1);
        }
        walk->free[i] = cell;
    }
}

static void set_up(Walk *walk, const Board *board) {
    Shape shape = board->shape;
    for (int cell = 0; cell < shape_cells(shape); cell++)
        walk->cells[cell].count = 0;

    Window windows[MAX_WINDOWS];
    int window_count = shape_windows(shape, windows);
    for (int window = 0; window < window_count; window++) {
        walk->missing[SIDE_X][window] = walk->missing[SIDE_O][window] = (int16_t)shape.k;
        for (int i = 0; i < shape.k; i++) {
            Cell *cell = &walk->cells[windows[window].first + i * windows[window].step];
            cell->windows[cell->count++] = (int16_t)window;
        }
    }

    int free_count = 0;
    for (int cell = 0; cell < shape_cells(shape); cell++) {
        Side owner = board_at(board, cell);
        if (owner == NO_SIDE)
            walk->free[free_count++] = &walk->cells[cell];
        else
            adjust_windows(&walk->cells[cell], walk->missing[owner], -1);
    }
}

PerftCounts perft(const Game *game, int depth, Budget *budget) {
    if (depth == 0 || game->result != RESULT_NONE) {
        return (PerftCounts){
            .sequences = depth == 0,
            .wins = {game->result == RESULT_X, game->result == RESULT_O},
            .draws = game->result == RESULT_DRAW,
        };
    }
    Walk walk;
    walk.counts = (PerftCounts){0};
    walk.budget = budget;
    set_up(&walk, &game->board);

    int free_count = board_free_count(&game->board);
    int reachable = depth < free_count ? depth : free_count;
    if (reachable == 1) {
        count_last_moves(&walk, game->board.turn, free_count);
        walk.counts.sequences = (uint64_t)free_count;
    } else {
        count_moves(&walk, game->board.turn, free_count, reachable);
    }
    if (reachable < depth)
        walk.counts.sequences = 0;
    return walk.counts;
}
