// Depth-first search of the real game: the defender's own lines and threats count throughout.
//
// Proving that a poor defence loses is dear, and needless if another holds. So a first, hasty
// search gives up on a position after a few defences. What it finds to hold does hold, since it
// spares the attacker nothing; what it finds to be lost is only a guide for the full search.
#include "proof/bitmask_search.h"

#include "proof/memo.h"
#include "proof/move_order.h"
#include "proof/pairing.h"

enum {
    PAIRING_TRIES = 12,     // defences that are tried for a pairing before any is searched
    SHORTFALL_WEIGHT = 150, // what one cell nearer to a pairing adds to a defence's weight
    HASTY_DEFENCES = 5,
};

// A note in the table is 0 if the attacker cannot win, and else a cell's index and one of these.
enum { LIKELY_WIN = CELL_BITS, PROVED_WIN = 2 * CELL_BITS };

typedef struct {
    const LiveCells *live;
    Table *table;
    Budget *budget;
    bool hasty;
} BitmaskSearch;

typedef struct {
    Lines attack, defence;
    unsigned symmetries; // a bit for each of the first position's that the moves have kept
} OpenLines;

static Cells attack(const BitmaskSearch *search, const OpenLines *position);
static Cells defend(const BitmaskSearch *search, const OpenLines *position, Cells *zone);

static unsigned symmetries_after(const BitmaskSearch *search, unsigned symmetries, Cells move) {
    for (int i = 0; symmetries >> i; i++)
        if (search->live->image[i][first_index(move)] != first_index(move))
            symmetries &= ~(1U << i);
    return symmetries;
}

// The move and its mirror images, which all have the same value.
static Cells images_of(const BitmaskSearch *search, unsigned symmetries, Cells move) {
    Cells images = move;
    for (int i = 0; symmetries >> i; i++)
        if (symmetries >> i & 1)
            images |= cell_at(search->live->image[i][first_index(move)]);
    return images;
}

static Signature signature_of(const OpenLines *position) {
    Signature signature = {0};
    for (int i = 0; i < position->attack.count; i++)
        signature = signature_with(signature, FACT_ATTACK_LINE, position->attack.line[i]);
    for (int i = 0; i < position->defence.count; i++)
        signature = signature_with(signature, FACT_DEFENCE_LINE, position->defence.line[i]);
    return signature;
}

static bool attack_wins(const BitmaskSearch *search, const OpenLines *position, Cells move,
                        Cells *zone) {
    OpenLines next;
    lines_advance(&next.attack, &position->attack, move);
    lines_block(&next.defence, &position->defence, move);
    next.symmetries = symmetries_after(search, position->symmetries, move);
    return !defend(search, &next, zone);
}

static bool defence_holds(const BitmaskSearch *search, const OpenLines *position, Cells move) {
    OpenLines next;
    lines_block(&next.attack, &position->attack, move);
    lines_advance(&next.defence, &position->defence, move);
    next.symmetries = symmetries_after(search, position->symmetries, move);
    return !attack(search, &next);
}

// With a fork coming, any move that neither spoils it nor makes a threat loses outright.
static Cells playable(const MoveOrder *order, Tactics mine, Tactics theirs) {
    return order->worthwhile & (theirs.parries | mine.forcing);
}

static Cells try_attacks(const BitmaskSearch *search, const OpenLines *position, Tactics mine,
                         Cells likely) {
    MoveOrder order;
    order_moves(&order, &position->attack, &position->defence);
    Cells moves = playable(&order, mine, find_tactics(&position->defence));
    while (moves && !search->budget->spent) {
        Cells move = moves & likely ? likely : cell_at(order_heaviest(&order, moves));
        Cells zone = ALL_CELLS;
        if (attack_wins(search, position, move, &zone))
            return move;
        moves &= zone & ~images_of(search, position->symmetries, move);
    }
    return 0;
}

static Cells attack(const BitmaskSearch *search, const OpenLines *position) {
    Cells threats = lines_threats(&position->defence);
    if (several(threats) || position->attack.count == 0 || !budget_spend(search->budget, 1))
        return 0;
    if (threats)
        return attack_wins(search, position, threats, &(Cells){0}) ? threats : 0;
    Tactics mine = find_tactics(&position->attack);
    if (mine.forks)
        return mine.forks; // the defender has no threat, so can only block one prong

    Signature signature = signature_of(position);
    unsigned win = search->hasty ? LIKELY_WIN : PROVED_WIN;
    unsigned note = 0;
    bool known = memo_find(search->table, signature, &note);
    Cells move = note ? cell_at((int)(note % CELL_BITS)) : 0;
    if (known && (note == 0 || note >= win))
        return move;
    uint64_t nodes_before = search->budget->nodes;
    move = try_attacks(search, position, mine, move);
    if (!search->budget->spent)
        memo_store(search->table, signature, move ? win + (unsigned)first_index(move) : 0,
                   search->budget->nodes - nodes_before);
    return move;
}

// A move and a pairing together meet every line of the attacker, even if the attacker owns all the
// other cells. So they answer any other attack outside of `zone` too.
static int shortfall_after(const BitmaskSearch *search, const OpenLines *position, Cells move,
                           Cells *zone) {
    Lines left;
    lines_block(&left, &position->attack, move);
    budget_spend(search->budget, 1);
    Cells paired;
    int shortfall = pairing_shortfall(&left, &paired);
    if (shortfall == 0)
        *zone = paired | move;
    return shortfall;
}

static Cells try_defences(const BitmaskSearch *search, const OpenLines *position, Tactics mine,
                          Cells *zone) {
    MoveOrder order;
    order_moves(&order, &position->defence, &position->attack);
    Cells moves = playable(&order, mine, find_tactics(&position->attack));
    Cells untried = moves;
    for (int i = 0; untried && i < PAIRING_TRIES; i++) {
        int index = order_heaviest(&order, untried);
        int shortfall = shortfall_after(search, position, cell_at(index), zone);
        if (shortfall == 0)
            return cell_at(index);
        order.weight[index] += (2 * MAX_LINES - shortfall) * SHORTFALL_WEIGHT;
        untried ^= cell_at(index);
    }
    int tries = search->hasty ? HASTY_DEFENCES : CELL_BITS;
    while (moves && tries-- > 0 && !search->budget->spent) {
        Cells move = cell_at(order_heaviest(&order, moves));
        if (defence_holds(search, position, move))
            return move;
        moves &= ~images_of(search, position->symmetries, move);
    }
    return 0;
}

static Cells defend(const BitmaskSearch *search, const OpenLines *position, Cells *zone) {
    Cells threats = lines_threats(&position->attack);
    if (several(threats) || !budget_spend(search->budget, 1))
        return 0;
    if (threats) {
        bool holds = shortfall_after(search, position, threats, zone) == 0 ||
                     defence_holds(search, position, threats);
        return holds ? threats : 0;
    }
    Tactics mine = find_tactics(&position->defence);
    if (mine.forks)
        return mine.forks;
    return position->attack.count == 0 ? ALL_CELLS : try_defences(search, position, mine, zone);
}

Cells bitmask_solve(const LiveCells *live, Side attacker, Side mover, Table *table,
                    Budget *budget) {
    BitmaskSearch search = {live, table, budget, .hasty = true};
    OpenLines position = {
        .attack = live->lines[attacker],
        .defence = live->lines[opponent(attacker)],
        .symmetries = (1U << live->symmetry_count) - 1,
    };
    for (;; search.hasty = false) {
        Cells cells = mover == attacker ? attack(&search, &position)
                                        : defend(&search, &position, &(Cells){0});
        bool attacker_wins = (mover == attacker) == (cells != 0);
        if (!attacker_wins || !search.hasty)
            return cells;
    }
}
