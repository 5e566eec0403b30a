// A depth-first search of every attack and every defence. With n moves left, only the attacker's
// windows that lack n cells or fewer are *in reach*.
//
// An attack in none of them is *idle*. It can still matter, by blocking a counter-threat or by
// making or lifting a foul, so it cannot be skipped. Instead all idle attacks are tried at once, as
// a pass in a *relaxed* game: there the attacker has no fouls, and the defender has no threats and
// may play only in windows in reach, and in no cell that might be a foul. A defence that holds in
// that game holds in the real one, wherever the idle marks are.
#include "proof/mate.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "proof/window_counts.h"

enum {
    TABLE_MB = 1,
    LEAST_STORED_MOVES = 4, // shorter searches cost less than a look-up saves
    WINDOWS_PER_NODE = 16,
    URGENT = 1 << 24, // more than the weight of all the windows through a cell
};

struct MateSearch {
    WindowCounts counts;
    Table table; // of attacks that failed
    Budget *budget;
    Side attacker, defender;
    bool is_relaxed;
    int excluded;                    // a first move that is not to be tried, or NO_CELL
    int killers[MAX_MATE_MOVES + 1]; // by moves left: the attack that last won
};

// Free cells, to be taken heaviest first.
typedef struct {
    int count;
    int16_t cell[MAX_CELLS];
    int weight[MAX_CELLS]; // by cell; 0 for one that was never listed
} Candidates;

static int cell_total(const MateSearch *search) {
    return shape_cells(search->counts.board.shape);
}

static void candidates_clear(const MateSearch *search, Candidates *candidates) {
    candidates->count = 0;
    memset(candidates->weight, 0, (size_t)cell_total(search) * sizeof *candidates->weight);
}

// Adds the gaps of the side's open windows that lack just `missing` cells.
static void add_windows(MateSearch *search, Candidates *candidates, Side side, int missing,
                        int weight) {
    const WindowCounts *counts = &search->counts;
    const WindowList *list = &counts->lacking[side][missing];
    budget_spend(search->budget, (uint64_t)list->count / WINDOWS_PER_NODE);
    for (int i = 0; i < list->count; i++) {
        if (!counts_lacks(counts, list->window[i], side, missing))
            continue;
        for (int j = 0; j < counts->board.shape.k; j++) {
            int cell = window_cell(counts->windows[list->window[i]], j);
            if (counts->owner[cell] != NO_SIDE)
                continue;
            if (candidates->weight[cell] == 0)
                candidates->cell[candidates->count++] = (int16_t)cell;
            candidates->weight[cell] += weight;
        }
    }
}

static void add_reach(MateSearch *search, Candidates *candidates, Side side, int moves) {
    for (int missing = 2; missing <= moves && missing <= search->counts.board.shape.k; missing++)
        add_windows(search, candidates, side, missing, line_weight(missing));
}

static void promote(Candidates *candidates, int cell) {
    if (cell != NO_CELL && cell != PASS && candidates->weight[cell] > 0)
        candidates->weight[cell] |= URGENT;
}

static int take_heaviest(Candidates *candidates) {
    int best = 0;
    for (int i = 1; i < candidates->count; i++)
        if (candidates->weight[candidates->cell[i]] > candidates->weight[candidates->cell[best]])
            best = i;
    int cell = candidates->cell[best];
    candidates->cell[best] = candidates->cell[--candidates->count];
    return cell;
}

// A foul needs two marks in each of two of the cell's rays, or three in one. More marks of the
// other side never make this true.
static bool might_be_foul(const WindowCounts *counts, int cell, Side side) {
    if (side != counts->board.restricted)
        return false;
    int step = 0;
    for (int i = counts->through_start[cell]; i < counts->through_start[cell + 1]; i++) {
        int window = counts->through[i];
        int marks = counts->marks[window][side];
        if (marks < 2 || counts->marks[window][opponent(side)] > 0)
            continue;
        if (marks > 2 || (step != 0 && step != counts->windows[window].step))
            return true;
        step = counts->windows[window].step;
    }
    return false;
}

static bool may_play(const MateSearch *search, int cell, Side side) {
    if (!might_be_foul(&search->counts, cell, side))
        return true;
    return search->is_relaxed ? side == search->attacker
                              : counts_is_legal(&search->counts, cell, side);
}

// Lists the only attacks that can win in two moves: they make two threats, or one whose block
// might be a foul.
static int list_forks(const MateSearch *search, int16_t forks[MAX_CELLS]) {
    const WindowCounts *counts = &search->counts;
    const WindowList *list = &counts->lacking[search->attacker][2];
    CellSet seen = {0};
    CellSet listed = {0};
    int16_t threat_after[MAX_CELLS];
    int count = 0;
    for (int i = 0; i < list->count; i++) {
        if (!counts_lacks(counts, list->window[i], search->attacker, 2))
            continue;
        int gaps[MAX_SIDE];
        counts_gaps(counts, list->window[i], gaps);
        for (int j = 0; j < 2; j++) {
            int cell = gaps[j];
            bool is_second = bits_have(seen.word, cell) && threat_after[cell] != gaps[!j];
            if (!bits_have(listed.word, cell) &&
                (is_second || might_be_foul(counts, gaps[!j], search->defender))) {
                bits_add(listed.word, cell);
                forks[count++] = (int16_t)cell;
            }
            bits_add(seen.word, cell);
            threat_after[cell] = (int16_t)gaps[!j];
        }
    }
    return count;
}

static Mate quickest_attack(MateSearch *search, int moves);

// The attack that beats this defence, or NO_CELL.
static int answer_to(MateSearch *search, int defence, int moves) {
    if (defence == PASS)
        return quickest_attack(search, moves).cell;
    counts_mark(&search->counts, defence, search->defender);
    int answer = quickest_attack(search, moves).cell;
    counts_unmark(&search->counts, defence);
    return answer;
}

// With the defender to move, under no threat.
static bool free_defences_lose(MateSearch *search, int moves) {
    const WindowCounts *counts = &search->counts;
    Candidates defences;
    if (moves == 2 && search->defender != counts->board.restricted &&
        list_forks(search, defences.cell) == 0)
        return false;
    candidates_clear(search, &defences);
    add_reach(search, &defences, search->attacker, moves);
    if (defences.count == 0)
        return false;
    if (!search->is_relaxed) {
        // A counter-threat costs the attacker a move, and leaves little to search.
        add_windows(search, &defences, search->defender, 2, URGENT / 256);
        add_reach(search, &defences, search->defender, moves);
    }
    bool has_move = false;
    while (defences.count > 0) {
        int cell = take_heaviest(&defences);
        if (!may_play(search, cell, search->defender))
            continue;
        has_move = true;
        int answer = answer_to(search, cell, moves);
        if (answer == NO_CELL)
            return false;
        promote(&defences, answer);
    }
    // Where a mark never hurts, one that is in neither side's reach is no better than those.
    if (search->is_relaxed || counts->is_monotone)
        return true;
    for (int cell = 0; cell < cell_total(search); cell++) {
        if (counts->owner[cell] != NO_SIDE || defences.weight[cell] > 0 ||
            !may_play(search, cell, search->defender))
            continue;
        has_move = true;
        if (answer_to(search, cell, moves) == NO_CELL)
            return false;
    }
    return has_move || answer_to(search, PASS, moves) != NO_CELL;
}

// With the defender to move, and no line for it to finish.
static bool defences_lose(MateSearch *search, int moves) {
    int threats[2];
    int count = counts_threats(&search->counts, search->attacker, threats);
    if (count > 1 || (count == 1 && !may_play(search, threats[0], search->defender)))
        return true;
    if (moves == 1)
        return false;
    return count == 1 ? answer_to(search, threats[0], moves) != NO_CELL
                      : free_defences_lose(search, moves);
}

static bool attack_wins(MateSearch *search, int cell, int moves) {
    bool is_excluded = cell == search->excluded && search->counts.depth == 0;
    if (is_excluded || !budget_spend(search->budget, 1) ||
        !may_play(search, cell, search->attacker))
        return false;
    counts_mark(&search->counts, cell, search->attacker);
    bool wins = defences_lose(search, moves - 1);
    counts_unmark(&search->counts, cell);
    return wins;
}

static int idle_attack(MateSearch *search, const Candidates *tried, int moves) {
    if (search->is_relaxed)
        return defences_lose(search, moves - 1) ? PASS : NO_CELL;
    // With k moves or more, few cells are idle, and the relaxed game costs more than they do.
    if (moves < search->counts.board.shape.k) {
        search->is_relaxed = true;
        bool might_win = defences_lose(search, moves - 1);
        search->is_relaxed = false;
        if (!might_win)
            return NO_CELL;
    }
    for (int cell = 0; cell < cell_total(search); cell++)
        if (search->counts.owner[cell] == NO_SIDE && tried->weight[cell] == 0 &&
            attack_wins(search, cell, moves))
            return cell;
    bool must_pass = counts_must_pass(&search->counts, search->attacker);
    return must_pass && defences_lose(search, moves - 1) ? PASS : NO_CELL;
}

// With the attacker to move, and no line for either side to finish.
static int free_attack(MateSearch *search, int moves) {
    Candidates attacks;
    if (moves == 2) {
        for (int i = 0, count = list_forks(search, attacks.cell); i < count; i++)
            if (attack_wins(search, attacks.cell[i], moves))
                return attacks.cell[i];
        return NO_CELL;
    }
    candidates_clear(search, &attacks);
    add_reach(search, &attacks, search->attacker, moves);
    promote(&attacks, search->killers[moves]);
    while (attacks.count > 0 && !search->budget->spent) {
        int cell = take_heaviest(&attacks);
        if (attack_wins(search, cell, moves))
            return search->killers[moves] = cell;
    }
    return search->budget->spent ? NO_CELL : idle_attack(search, &attacks, moves);
}

static int remembered_attack(MateSearch *search, int moves) {
    if (moves < LEAST_STORED_MOVES)
        return free_attack(search, moves);
    Signature signature = signature_with(counts_signature(&search->counts), KEY_FOURS,
                                         2U * (unsigned)moves + search->is_relaxed);
    uint32_t failed;
    if (table_find_result(&search->table, signature, &failed))
        return NO_CELL;
    uint64_t nodes_before = search->budget->nodes;
    int cell = free_attack(search, moves);
    if (cell == NO_CELL)
        table_store_result(&search->table, signature, 0, search->budget->nodes - nodes_before);
    return cell;
}

// Shorter wins are looked for first, since each move more costs many times as much.
static Mate quickest_attack(MateSearch *search, int moves) {
    const WindowCounts *counts = &search->counts;
    int threats[2];
    int count = counts_threats(counts, search->attacker, threats);
    for (int i = 0; i < count; i++)
        if (threats[i] != search->excluded || counts->depth > 0)
            return (Mate){1, threats[i]};
    count = search->is_relaxed ? 0 : counts_threats(counts, search->defender, threats);
    for (int n = 2; n <= moves && count < 2 && budget_spend(search->budget, 1); n++) {
        int cell = count == 0                           ? remembered_attack(search, n)
                   : attack_wins(search, threats[0], n) ? threats[0]
                                                        : NO_CELL;
        if (cell != NO_CELL)
            return (Mate){n, cell};
    }
    return (Mate){0, NO_CELL};
}

MateSearch *mate_new(void) {
    MateSearch *search = calloc(1, sizeof *search);
    if (search && table_reserve(&search->table, TABLE_MB))
        return search;
    free(search);
    return NULL;
}

void mate_free(MateSearch *search) {
    if (search)
        table_release(&search->table);
    free(search);
}

static void start(MateSearch *search, const Board *board, Side attacker, Budget *budget) {
    counts_init(&search->counts, board);
    table_clear(&search->table);
    search->budget = budget;
    search->attacker = attacker;
    search->defender = opponent(attacker);
    search->excluded = NO_CELL;
    for (int moves = 0; moves <= MAX_MATE_MOVES; moves++)
        search->killers[moves] = NO_CELL;
    budget_spend(budget, counts_scan_nodes(&search->counts));
}

Mate mate_find(MateSearch *search, const Board *board, int moves, Budget *budget) {
    assert(moves >= 1 && moves <= MAX_MATE_MOVES);
    start(search, board, board->turn, budget);
    return quickest_attack(search, moves);
}

bool mate_has_other(MateSearch *search, const Board *board, int cell, int moves, Budget *budget) {
    assert(moves >= 1 && moves <= MAX_MATE_MOVES);
    assert(moves == 1 || !board_makes_line(board, cell, board->turn));
    start(search, board, board->turn, budget);
    search->excluded = cell;
    return quickest_attack(search, moves).moves > 0;
}

Mate mate_defend(MateSearch *search, const Board *board, int moves, Budget *budget) {
    assert(moves >= 1 && moves <= MAX_MATE_MOVES);
    start(search, board, opponent(board->turn), budget);
    WindowCounts *counts = &search->counts;
    int threats[2];
    if (counts_threats(counts, search->defender, threats))
        return (Mate){0, threats[0]};
    MoveList defences;
    counts_legal_moves(counts, search->defender, &defences);
    // Each defence need only be searched deep enough to tell whether it beats the best so far.
    Mate longest = {1, counts_likeliest_move(counts, search->defender)};
    for (int i = 0; i < defences.count; i++) {
        int cell = defences.cell[i];
        while (answer_to(search, cell, longest.moves) == NO_CELL) {
            if (longest.moves == moves || budget->spent)
                return (Mate){0, cell};
            longest = (Mate){longest.moves + 1, cell};
        }
    }
    return longest;
}
