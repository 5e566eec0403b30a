#include "rules/perft.h"

#include "base/random.h"

enum {
    // In one direction a cell lies in at most k windows, and a ray has at most MAX_SIDE + 1 - k.
    MAX_WINDOWS_OF_CELL = DIRECTIONS * (MAX_SIDE + 1) / 2,
    MEMO_SIZE = 2048,
};

typedef struct {
    uint64_t keys[2];
    int window_count;
    int16_t windows[MAX_WINDOWS_OF_CELL];
} PerftCell;

// Other orders of the same moves reach the same position, at the same depth. A key is the XOR of 64
// random bits for each move made, so one look-up in 2^53 finds another position's counts.
typedef struct {
    uint64_t key;
    PerftCounts counts;
} PerftEntry;

typedef struct {
    Budget *budget;
    int lacking[2][MAX_WINDOWS]; // how many marks each side still needs in each window
    const PerftCell *free[MAX_CELLS];
    PerftCell cells[MAX_CELLS];
    PerftEntry memos[MEMO_SIZE];
} Walk;

static bool wins(const PerftCell *cell, const int lacking[]) {
    bool completes = false;
    for (int i = 0; i < cell->window_count; i++)
        completes |= lacking[cell->windows[i]] == 1;
    return completes;
}

static void adjust_windows(const PerftCell *cell, int lacking[], int change) {
    for (int i = 0, count = cell->window_count; i < count; i++)
        lacking[cell->windows[i]] += change;
}

static void add(PerftCounts *total, const PerftCounts *part) {
    total->sequences += part->sequences;
    total->wins[SIDE_X] += part->wins[SIDE_X];
    total->wins[SIDE_O] += part->wins[SIDE_O];
    total->draws += part->draws;
}

// The last two moves need no playing: after any move that does not win, the answers that win are
// those that would win now, less the cell just taken.
static PerftCounts count_last_moves(const Walk *walk, Side side, uint64_t free_count, int depth) {
    Side other = opponent(side);
    PerftCounts counts = {.sequences = free_count};
    uint64_t threats = 0;
    uint64_t blocks = 0;
    for (uint64_t i = 0; i < free_count; i++) {
        bool mine = wins(walk->free[i], walk->lacking[side]);
        bool theirs = wins(walk->free[i], walk->lacking[other]);
        counts.wins[side] += mine;
        threats += theirs;
        blocks += theirs && !mine;
    }
    uint64_t quiet = free_count - counts.wins[side];
    if (depth == 2) {
        counts.sequences = quiet * (free_count - 1);
        counts.wins[other] = quiet * threats - blocks;
    }
    if (free_count == (uint64_t)depth)
        counts.draws = quiet - counts.wins[other];
    return counts;
}

// Takes 1 <= depth <= free_count.
static PerftCounts count_moves(Walk *walk, uint64_t key, Side side, int free_count, int depth) {
    PerftCounts counts = {0};
    if (!budget_spend(walk->budget, (uint64_t)free_count))
        return counts;
    if (depth <= 2)
        return count_last_moves(walk, side, (uint64_t)free_count, depth);

    int last = free_count - 1;
    for (int i = 0; i <= last && !walk->budget->spent; i++) {
        const PerftCell *cell = walk->free[i];
        if (wins(cell, walk->lacking[side])) {
            counts.wins[side]++;
            continue;
        }
        uint64_t next_key = key ^ cell->keys[side];
        PerftEntry *memo = &walk->memos[next_key % MEMO_SIZE];
        if (memo->key != next_key) {
            walk->free[i] = walk->free[last];
            adjust_windows(cell, walk->lacking[side], -1);
            *memo = (PerftEntry){next_key,
                                 count_moves(walk, next_key, opponent(side), last, depth - 1)};
            adjust_windows(cell, walk->lacking[side], +1);
            walk->free[i] = cell;
        }
        add(&counts, &memo->counts);
    }
    return counts;
}

// Returns the number of free cells.
static int set_up(Walk *walk, const Board *board) {
    Shape shape = board->shape;
    Window windows[MAX_WINDOWS];
    int window_count = shape_windows(shape, windows);
    for (int window = 0; window < window_count; window++) {
        walk->lacking[SIDE_X][window] = walk->lacking[SIDE_O][window] = shape.k;
        for (int i = 0; i < shape.k; i++) {
            PerftCell *cell = &walk->cells[window_cell(windows[window], i)];
            cell->windows[cell->window_count++] = (int16_t)window;
        }
    }

    Random random = {0};
    int free_count = 0;
    for (int i = 0; i < shape_cells(shape); i++) {
        PerftCell *cell = &walk->cells[i];
        cell->keys[SIDE_X] = random_next(&random);
        cell->keys[SIDE_O] = random_next(&random);
        Side owner = board_at(board, i);
        if (owner == NO_SIDE)
            walk->free[free_count++] = cell;
        else
            adjust_windows(cell, walk->lacking[owner], -1);
    }
    return free_count;
}

// Where a longer line may not win and a move may be a foul, counting marks in windows is not
// enough.
static PerftCounts count_by_playing(Game *game, int depth, Budget *budget) {
    PerftCounts counts = {0};
    int moves[MAX_CELLS];
    int count = board_legal_moves(&game->board, moves);
    for (int i = 0; i < count && budget_spend(budget, 1); i++) {
        game_play(game, moves[i]);
        PerftCounts part = depth == 1 || game->result != RESULT_NONE
                               ? perft(game, depth - 1, budget)
                               : count_by_playing(game, depth - 1, budget);
        add(&counts, &part);
        game_undo(game, 1);
    }
    return counts;
}

static PerftCounts count_by_windows(const Board *board, int depth, Budget *budget) {
    Walk walk = {.budget = budget};
    int free_count = set_up(&walk, board);
    int reachable = depth < free_count ? depth : free_count;
    PerftCounts counts = count_moves(&walk, 0, board->turn, free_count, reachable);
    if (reachable < depth)
        counts.sequences = 0;
    return counts;
}

PerftCounts perft(const Game *game, int depth, Budget *budget) {
    if (depth == 0 || game->result != RESULT_NONE) {
        return (PerftCounts){
            .sequences = depth == 0,
            .wins = {game->result == RESULT_X, game->result == RESULT_O},
            .draws = game->result == RESULT_DRAW,
        };
    }
    if (board_is_monotone(&game->board))
        return count_by_windows(&game->board, depth, budget);
    Game copy = *game;
    return count_by_playing(&copy, depth, budget);
}
