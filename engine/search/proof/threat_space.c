// The attacker may skip any move, which can only hide wins. The defender skips a move only when a
// zone shows that it loses. A search adds to `zone` only when it succeeds, and not at all if that
// is NULL, as it is wherever no pass lies above.
#include "search/proof/threat_space.h"

#include "search/proof/zone.h"

enum {
    MOST_MISSING = 4, // windows that lack more suggest no moves
    RANKING_NODES = 4,
    CELL_NOTE_BITS = 10,
};

typedef struct {
    Tally *tally;
    Side attacker, defender;
    Table *table;
    Budget *budget;
} Hunt;

static int attack(const Hunt *hunt, int effort, int last, Zone *zone);
static bool defences_fail(const Hunt *hunt, int effort, int last, Zone *zone);

static bool attack_wins(const Hunt *hunt, int cell, int effort, Zone *zone) {
    tally_mark(hunt->tally, cell, hunt->attacker);
    bool wins = defences_fail(hunt, effort, cell, zone);
    tally_unmark(hunt->tally, cell);
    if (wins && zone)
        zone_add(zone, cell);
    return wins;
}

static bool defence_fails(const Hunt *hunt, int cell, int effort, int last, Zone *zone) {
    tally_mark(hunt->tally, cell, hunt->defender);
    bool fails = attack(hunt, effort, last, zone) != NO_CELL;
    tally_unmark(hunt->tally, cell);
    return fails;
}

static bool window_holds(Window window, int k, int cell) {
    int offset = cell - window.first;
    return offset >= 0 && offset < k * window.step && offset % window.step == 0;
}

// Returns a cell that makes two threats at once, or else NO_CELL, and lists those that make one
// in a window with `last`, or anywhere if that is NO_CELL.
static int find_forcing(const Hunt *hunt, int last, MoveList *forcing) {
    const Tally *tally = hunt->tally;
    const WindowList *list = &tally->lacking[hunt->attacker][2];
    int16_t threat_after[MAX_CELLS] = {0}; // plus one
    forcing->count = 0;
    for (int i = list->count - 1; i >= 0; i--) {
        int window = list->window[i];
        if (!tally_lacks(tally, window, hunt->attacker, 2))
            continue;
        int gaps[MAX_SIDE];
        tally_gaps(tally, window, gaps);
        bool follows =
            last == NO_CELL || window_holds(tally->windows[window], tally->board.shape.k, last);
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

static int most_missing(const Tally *tally) {
    return tally->board.shape.k > MOST_MISSING ? MOST_MISSING : tally->board.shape.k - 1;
}

static void rank_attacks(const Hunt *hunt, MoveList *moves) {
    int weights[MAX_CELLS] = {0};
    budget_spend(hunt->budget, RANKING_NODES);
    tally_weigh(hunt->tally, hunt->attacker, most_missing(hunt->tally), weights);
    tally_weigh(hunt->tally, hunt->defender, 2, weights);
    tally_rank(hunt->tally, weights, moves);
    if (moves->count == 0) {
        budget_spend(hunt->budget, tally_scan_nodes(hunt->tally));
        tally_live_cells(hunt->tally, moves);
    }
}

// The likeliest move costs 1, and each doubling of the rank 1 more.
static int cost_of_rank(int rank) {
    return 32 - __builtin_clz((unsigned)rank + 1);
}

static int try_attacks(const Hunt *hunt, MoveList *moves, int effort, Zone *zone) {
    for (int i = 0; i < moves->count && !hunt->budget->spent; i++)
        if (attack_wins(hunt, moves->cell[i], 0, zone))
            return moves->cell[i];
    if (effort == 0)
        return NO_CELL;
    rank_attacks(hunt, moves);
    for (int i = 0; i < moves->count && cost_of_rank(i) <= effort && !hunt->budget->spent; i++)
        if (attack_wins(hunt, moves->cell[i], effort - cost_of_rank(i), zone))
            return moves->cell[i];
    return NO_CELL;
}

// Remembers the effort with which a position failed or won, and the winning move.
static int recall_or_attack(const Hunt *hunt, MoveList *forcing, int effort, Zone *zone) {
    Signature signature =
        signature_with(hunt->tally->signature, FACT_THREAT_SEARCH, hunt->attacker);
    unsigned note;
    if (memo_find(hunt->table, signature, &note)) {
        int known_effort = (int)(note >> CELL_NOTE_BITS);
        int known_cell = (int)(note & ((1U << CELL_NOTE_BITS) - 1)) - 1;
        if (known_cell == NO_CELL && known_effort >= effort)
            return NO_CELL;
        // The table has no room for a zone, so one that is wanted is retraced.
        if (known_cell != NO_CELL && (!zone || attack_wins(hunt, known_cell, known_effort, zone)))
            return known_cell;
    }
    uint64_t nodes_before = hunt->budget->progress.nodes;
    int cell = try_attacks(hunt, forcing, effort, zone);
    if (!hunt->budget->spent)
        memo_store(hunt->table, signature, (unsigned)(effort << CELL_NOTE_BITS | (cell + 1)),
                   hunt->budget->progress.nodes - nodes_before);
    return cell;
}

// `last` is the attacker's move that a run of threats should follow on from, or NO_CELL.
static int attack(const Hunt *hunt, int effort, int last, Zone *zone) {
    int threats[2];
    int threat_count = tally_threats(hunt->tally, hunt->defender, threats);
    if (threat_count > 1 || !budget_spend(hunt->budget, 1))
        return NO_CELL;
    if (threat_count == 1)
        return attack_wins(hunt, threats[0], effort, zone) ? threats[0] : NO_CELL;
    MoveList forcing;
    int fork = find_forcing(hunt, effort > 0 ? NO_CELL : last, &forcing);
    if (fork != NO_CELL)
        return !zone || attack_wins(hunt, fork, 0, zone) ? fork : NO_CELL;
    if (forcing.count == 0 && effort == 0)
        return NO_CELL;
    return recall_or_attack(hunt, &forcing, effort, zone);
}

static void rank_defences(const Hunt *hunt, const Zone *threat, MoveList *moves) {
    int weights[MAX_CELLS] = {0};
    budget_spend(hunt->budget, RANKING_NODES);
    tally_weigh(hunt->tally, hunt->attacker, most_missing(hunt->tally), weights);
    tally_weigh(hunt->tally, hunt->defender, most_missing(hunt->tally), weights);
    for (int cell = 0; cell < shape_cells(hunt->tally->board.shape); cell++)
        weights[cell] = zone_touches(threat, cell) ? weights[cell] + 1 : 0;
    tally_rank(hunt->tally, weights, moves);
}

// If the attacker wins after a pass, every move outside that proof's zone loses the same way. A
// real threat wins with less effort than is at hand, since the pass has given it a move.
static bool quiet_defences_fail(const Hunt *hunt, int effort, int last, Zone *zone) {
    Zone threat = zone_start(hunt->tally);
    if (attack(hunt, effort * 3 / 4, last, &threat) == NO_CELL)
        return false;
    MoveList moves;
    rank_defences(hunt, &threat, &moves);
    Zone found = zone ? *zone : threat;
    for (int i = 0; i < moves.count; i++)
        if (!defence_fails(hunt, moves.cell[i], effort, NO_CELL, zone ? &found : NULL))
            return false;
    if (zone) {
        *zone = found;
        zone_merge_lowered(zone, &threat);
    }
    return true;
}

static bool defences_fail(const Hunt *hunt, int effort, int last, Zone *zone) {
    int threats[2];
    int count = tally_threats(hunt->tally, hunt->attacker, threats);
    bool fail = count > 1 || (count == 1 ? defence_fails(hunt, threats[0], effort, last, zone)
                                         : quiet_defences_fail(hunt, effort, last, zone));
    if (fail && zone) {
        for (int i = 0; i < count; i++)
            zone_add(zone, threats[i]);
        zone_add_defences(zone, hunt->tally, hunt->defender);
    }
    return fail;
}

bool threat_space_has_leads(const Tally *tally) {
    for (int missing = 1; missing <= MOST_MISSING && missing <= tally->board.shape.k; missing++)
        if (tally->lacking[SIDE_X][missing].count + tally->lacking[SIDE_O][missing].count > 0)
            return true;
    return false;
}

int threat_space_win(Tally *tally, Side attacker, int effort, Table *table, Budget *budget) {
    Hunt hunt = {tally, attacker, opponent(attacker), table, budget};
    return attack(&hunt, effort, NO_CELL, NULL);
}

bool threat_space_loss(Tally *tally, Side defender, int effort, Table *table, Budget *budget) {
    Hunt hunt = {tally, opponent(defender), defender, table, budget};
    return defences_fail(&hunt, effort, NO_CELL, NULL);
}
