// The attacker may skip any move, which can only hide wins. The defender skips a move only when a
// zone shows that it loses. A search adds to `zone` only when it succeeds, and not at all if that
// is NULL, as it is wherever no pass lies above.
#include "proof/threat_space.h"

#include "proof/zone.h"

enum {
    MOST_MISSING = 4, // windows that lack more suggest no moves
    RANKING_NODES = 4,
    CELL_NOTE_BITS = 10,
    PLIES_NOTE_SHIFT = 15,
    NO_HORIZON = 4 * MAX_CELLS,
};

typedef struct {
    WindowCounts *counts;
    Side attacker, defender;
    Table *table;
    Budget *budget;
    int horizon; // the most marks that the board may have when the attacker has won
    int end;     // the most that it has in the wins proved so far, with passes counted as marks
    int passes;
} ThreatSearch;

static int attack(ThreatSearch *search, int effort, int last, Zone *zone);
static bool defences_fail(ThreatSearch *search, int effort, int last, Zone *zone);

static int ply_of(const ThreatSearch *search) {
    return search->counts->board.marks + search->passes;
}

static void note_end(ThreatSearch *search, int plies) {
    if (ply_of(search) + plies > search->end)
        search->end = ply_of(search) + plies;
}

static bool attack_wins(ThreatSearch *search, int cell, int effort, Zone *zone) {
    int end = search->end;
    counts_mark(search->counts, cell, search->attacker);
    bool wins = defences_fail(search, effort, cell, zone);
    if (!wins)
        search->end = end;
    counts_unmark(search->counts, cell);
    if (wins && zone)
        zone_add(zone, cell);
    return wins;
}

static bool defence_fails(ThreatSearch *search, int cell, int effort, int last, Zone *zone) {
    counts_mark(search->counts, cell, search->defender);
    bool fails = attack(search, effort, last, zone) != NO_CELL;
    counts_unmark(search->counts, cell);
    return fails;
}

static bool window_holds(Window window, int k, int cell) {
    int offset = cell - window.first;
    return offset >= 0 && offset < k * window.step && offset % window.step == 0;
}

// Returns a cell that makes two threats at once, or else NO_CELL, and lists those that make one
// in a window with `last`, or anywhere if that is NO_CELL.
static int find_forcing(ThreatSearch *search, int last, MoveList *forcing) {
    const WindowCounts *counts = search->counts;
    const WindowList *list = &counts->lacking[search->attacker][2];
    int16_t threat_after[MAX_CELLS] = {0}; // plus one
    forcing->count = 0;
    for (int i = list->count - 1; i >= 0; i--) {
        int window = list->window[i];
        if (!counts_lacks(counts, window, search->attacker, 2))
            continue;
        int gaps[MAX_SIDE];
        counts_gaps(counts, window, gaps);
        bool follows =
            last == NO_CELL || window_holds(counts->windows[window], counts->board.shape.k, last);
        for (int j = 0; j < 2; j++) {
            if (threat_after[gaps[j]] && threat_after[gaps[j]] != gaps[!j] + 1)
                return gaps[j];
            if (!threat_after[gaps[j]] && follows)
                forcing->cell[forcing->count++] = (int16_t)gaps[j];
            threat_after[gaps[j]] = (int16_t)(gaps[!j] + 1);
        }
    }
    return NO_CELL;
}

static int most_missing(const WindowCounts *counts) {
    return counts->board.shape.k > MOST_MISSING ? MOST_MISSING : counts->board.shape.k - 1;
}

static void rank_attacks(ThreatSearch *search, MoveList *moves) {
    int weights[MAX_CELLS] = {0};
    budget_spend(search->budget, RANKING_NODES);
    counts_weigh(search->counts, search->attacker, most_missing(search->counts), weights);
    counts_weigh(search->counts, search->defender, 2, weights);
    counts_rank(search->counts, weights, moves);
    if (moves->count == 0) {
        budget_spend(search->budget, counts_scan_nodes(search->counts));
        counts_live_cells(search->counts, moves);
    }
}

// The likeliest move costs 1, and each doubling of the rank 1 more.
static int cost_of_rank(int rank) {
    return 32 - __builtin_clz((unsigned)rank + 1);
}

static int try_attacks(ThreatSearch *search, MoveList *moves, int effort, Zone *zone) {
    for (int i = 0; i < moves->count && !search->budget->spent; i++)
        if (attack_wins(search, moves->cell[i], 0, zone))
            return moves->cell[i];
    if (effort == 0)
        return NO_CELL;
    rank_attacks(search, moves);
    for (int i = 0; i < moves->count && cost_of_rank(i) <= effort && !search->budget->spent; i++)
        if (attack_wins(search, moves->cell[i], effort - cost_of_rank(i), zone))
            return moves->cell[i];
    return NO_CELL;
}

// Remembers the effort with which a position failed or won, and the winning move.
static int recall_or_attack(ThreatSearch *search, MoveList *forcing, int effort, Zone *zone) {
    int room = search->horizon == NO_HORIZON ? 0 : search->horizon - ply_of(search);
    Signature signature = signature_with(search->counts->signature, FACT_THREAT_SEARCH,
                                         2U * (unsigned)room + search->attacker);
    unsigned note;
    if (memo_find(search->table, signature, &note)) {
        int known_effort = (int)(note >> CELL_NOTE_BITS & MAX_EFFORT);
        int known_cell = (int)(note & ((1U << CELL_NOTE_BITS) - 1)) - 1;
        if (known_cell == NO_CELL && known_effort >= effort)
            return NO_CELL;
        // The table has no room for a zone, so one that is wanted is retraced.
        if (known_cell != NO_CELL && !zone)
            note_end(search, (int)(note >> PLIES_NOTE_SHIFT));
        if (known_cell != NO_CELL && (!zone || attack_wins(search, known_cell, known_effort, zone)))
            return known_cell;
    }
    uint64_t nodes_before = search->budget->nodes;
    int end = search->end;
    search->end = ply_of(search);
    int cell = try_attacks(search, forcing, effort, zone);
    int plies = search->end - ply_of(search);
    search->end = end;
    if (cell != NO_CELL)
        note_end(search, plies);
    if (!search->budget->spent)
        memo_store(search->table, signature,
                   (unsigned)(plies << PLIES_NOTE_SHIFT | effort << CELL_NOTE_BITS | (cell + 1)),
                   search->budget->nodes - nodes_before);
    return cell;
}

// `last` is the attacker's move that a run of threats should follow on from, or NO_CELL.
static int attack(ThreatSearch *search, int effort, int last, Zone *zone) {
    int threats[2];
    int threat_count = counts_threats(search->counts, search->defender, threats);
    if (threat_count > 1 || ply_of(search) + 3 > search->horizon ||
        !budget_spend(search->budget, 1))
        return NO_CELL;
    if (threat_count == 1)
        return attack_wins(search, threats[0], effort, zone) ? threats[0] : NO_CELL;
    MoveList forcing;
    int fork = find_forcing(search, effort > 0 ? NO_CELL : last, &forcing);
    if (fork != NO_CELL)
        return attack_wins(search, fork, 0, zone) ? fork : NO_CELL;
    if (forcing.count == 0 && effort == 0)
        return NO_CELL;
    return recall_or_attack(search, &forcing, effort, zone);
}

static void rank_defences(ThreatSearch *search, const Zone *threat, MoveList *moves) {
    int weights[MAX_CELLS] = {0};
    budget_spend(search->budget, RANKING_NODES);
    counts_weigh(search->counts, search->attacker, most_missing(search->counts), weights);
    counts_weigh(search->counts, search->defender, most_missing(search->counts), weights);
    for (int cell = 0; cell < shape_cells(search->counts->board.shape); cell++)
        weights[cell] = zone_touches(threat, cell) ? weights[cell] + 1 : 0;
    counts_rank(search->counts, weights, moves);
}

// If the attacker wins after a pass, every move outside that proof's zone loses the same way. A
// real threat wins with less effort than is at hand, since the pass has given it a move.
static bool quiet_defences_fail(ThreatSearch *search, int effort, int last, Zone *zone) {
    Zone threat = zone_start(search->counts);
    search->passes++;
    bool threatens = attack(search, effort * 3 / 4, last, &threat) != NO_CELL;
    search->passes--;
    if (!threatens)
        return false;
    MoveList moves;
    rank_defences(search, &threat, &moves);
    Zone found = zone ? *zone : threat;
    for (int i = 0; i < moves.count; i++)
        if (!defence_fails(search, moves.cell[i], effort, NO_CELL, zone ? &found : NULL))
            return false;
    if (zone) {
        *zone = found;
        zone_merge_lowered(zone, &threat);
    }
    return true;
}

static bool defences_fail(ThreatSearch *search, int effort, int last, Zone *zone) {
    int threats[2];
    int count = counts_threats(search->counts, search->attacker, threats);
    if (count > 1)
        note_end(search, 2);
    bool fail = count > 1 || (count == 1 ? defence_fails(search, threats[0], effort, last, zone)
                                         : quiet_defences_fail(search, effort, last, zone));
    if (fail && zone) {
        for (int i = 0; i < count; i++)
            zone_add(zone, threats[i]);
        zone_add_defences(zone, search->counts, search->defender);
    }
    return fail;
}

bool threat_space_has_leads(const WindowCounts *counts) {
    for (int missing = 1; missing <= MOST_MISSING && missing <= counts->board.shape.k; missing++)
        if (counts->lacking[SIDE_X][missing].count + counts->lacking[SIDE_O][missing].count > 0)
            return true;
    return false;
}

ThreatWin threat_space_search(WindowCounts *counts, Side attacker, Side mover, int effort,
                              int most_plies, Table *table, Budget *budget) {
    int marks = counts->board.marks;
    int horizon = most_plies ? marks + most_plies : NO_HORIZON;
    ThreatSearch search = {counts, attacker, opponent(attacker), table, budget, horizon, marks, 0};
    int cell = mover == attacker ? attack(&search, effort, NO_CELL, NULL) : NO_CELL;
    bool wins = mover == attacker ? cell != NO_CELL : defences_fail(&search, effort, NO_CELL, NULL);
    return (ThreatWin){wins ? search.end - marks : 0, cell};
}
