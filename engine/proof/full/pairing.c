#include "proof/full/pairing.h"

#include <limits.h>
#include <stddef.h>
#include <string.h>

// Neighbouring lines of a ray form a group, which needs two of the cells that they all share.
// Giving each group its two is a bipartite matching. Where that fails, a group is split: the halves
// need four cells, but can reach for ones that are less in demand.

enum { HOPELESS_SHORTFALL = 20 }; // past this, a plain count is estimate enough

typedef struct {
    int first, last; // its lines
    Cells shared;
    Cells held;
} Group;

typedef struct {
    const Cells *line;
    int group_count;
    Group groups[MAX_LINES];
    int joint_count;
    Group *joint[MAX_LINES]; // groups that were made with more than one line
    Cells taken;
    Group *holder[CELL_BITS]; // of each taken cell
    Cells reach[CELL_BITS];   // the shared cells of that holder
} Matching;

static inline void give(Matching *matching, Group *group, Cells cell) {
    group->held |= cell;
    matching->holder[first_index(cell)] = group;
    matching->reach[first_index(cell)] = group->shared;
}

static inline void give_spare(Matching *matching, Group *group) {
    Cells cell = first_cell(group->shared & ~matching->taken);
    if (cell) {
        matching->taken |= cell;
        give(matching, group, cell);
    }
}

// Finds the group one more cell, by moving a chain of others along if need be. It does not look
// in `crowded`, and on failure adds to that every cell that it tried.
static bool augment(Matching *matching, Group *group, Cells *crowded) {
    Cells visited[CELL_BITS];
    Cells opened[CELL_BITS]; // by each visited cell
    int count = 0;
    Cells fresh = group->shared & ~group->held & ~*crowded;
    Cells seen = *crowded | group->shared;
    for (Cells queue = fresh; !(fresh & ~matching->taken); count++) {
        if (!queue) {
            *crowded = seen;
            return false;
        }
        visited[count] = first_cell(queue);
        opened[count] = fresh = matching->reach[first_index(queue)] & ~seen;
        seen |= fresh;
        queue = without_first(queue) | fresh;
    }
    Cells cell = first_cell(fresh & ~matching->taken);
    matching->taken |= cell;
    while (count-- > 0) {
        if (opened[count] & cell) {
            Group *holder = matching->holder[first_index(visited[count])];
            holder->held ^= visited[count];
            give(matching, holder, cell);
            cell = visited[count];
        }
    }
    give(matching, group, cell);
    return true;
}

static inline Group *add_group(Matching *matching, int first, int last, Cells shared) {
    Group *group = &matching->groups[matching->group_count++];
    *group = (Group){first, last, shared, 0};
    matching->joint[matching->joint_count] = group;
    matching->joint_count += last > first;
    return group;
}

static Cells shared_by(const Matching *matching, int first, int last) {
    Cells shared = matching->line[first];
    while (first < last)
        shared &= matching->line[++first];
    return shared;
}

static inline int up_to_two(Cells cells) {
    return (cells != 0) + several(cells);
}

// Splits one of the groups that compete for `contested`, so that the halves need fewer cells of
// `crowded` than it did. Returns the group that was split, or NULL if that cannot be done.
static Group *split(Matching *matching, Cells contested, Cells crowded) {
    const Cells *line = matching->line;
    Group *best = NULL;
    int best_score = 0;
    int best_cut = 0;
    for (int i = 0; i < matching->joint_count; i++) {
        Group *group = matching->joint[i];
        if (group->shared & ~crowded || !(group->shared & contested))
            continue;
        for (int cut = group->first; cut < group->last; cut++) {
            Cells low = line[group->first] & line[cut] & ~crowded;
            Cells high = line[cut + 1] & line[group->last] & ~crowded;
            int outside = up_to_two(low) + up_to_two(high);
            int spare = up_to_two(low & ~matching->taken) + up_to_two(high & ~matching->taken);
            int score = outside < 3 ? 0 : outside + spare;
            if (score > best_score) {
                best = group;
                best_score = score;
                best_cut = cut;
            }
        }
    }
    if (best) {
        int next = best_cut + 1;
        add_group(matching, next, best->last, shared_by(matching, next, best->last));
        matching->taken &= ~best->held;
        *best = (Group){best->first, best_cut, shared_by(matching, best->first, best_cut), 0};
    }
    return best;
}

static void fill_groups(Matching *matching) {
    Cells hopeless = 0; // cells that no chain of moves and no split can make room among
    Group *group = matching->groups;
    while (group < matching->groups + matching->group_count) {
        Cells crowded = hopeless;
        if (several(group->held)) {
            group++;
        } else if (!augment(matching, group, &crowded)) {
            Group *halved = split(matching, crowded & ~hopeless, crowded);
            if (!halved) {
                hopeless = crowded;
                group++;
            } else if (halved < group) {
                group = halved;
            }
        }
    }
}

int pairing_shortfall(const Lines *lines, Pairing *pairing) {
    Matching matching;
    matching.line = lines->line;
    matching.group_count = matching.joint_count = 0;
    matching.taken = 0;
    Cells all = 0;
    for (int last = 0; last < lines->count; last++) {
        int first = last;
        Cells shared = lines->line[first];
        while (last + 1 < lines->count && several(shared & lines->line[last + 1]))
            shared &= lines->line[++last];
        add_group(&matching, first, last, shared);
        all |= lines->line[first] | lines->line[last];
    }
    int shortfall = 2 * matching.group_count - cell_count(all);
    if (shortfall > HOPELESS_SHORTFALL)
        return shortfall;

    for (int i = 0; i < matching.joint_count; i++) {
        give_spare(&matching, matching.joint[i]);
        give_spare(&matching, matching.joint[i]);
    }
    fill_groups(&matching);
    shortfall = 2 * matching.group_count - cell_count(matching.taken);
    if (shortfall == 0) {
        pairing->cells = matching.taken;
        pairing->count = matching.group_count;
        for (int i = 0; i < matching.group_count; i++)
            pairing->pair[i] = matching.groups[i].held;
    }
    return shortfall;
}

// The rays negotiate for cells, as wires do for tracks in McMurchie and Ebeling's PathFinder. Each
// takes the cheapest pairs that meet all its open windows. A cell costs more while another ray
// holds it, and more for every sweep in which it was contested, until no two want the same one.

enum {
    BASE_PRICE = 1,
    RENT = 16,                 // for each ray that holds the cell
    MOST_RISE = 9,             // the rises vary, or two rays would chase each other for ever
    SWEEPS_PER_REVIEW = 20,    // after which even the rays that nobody contests bid again
    SWEEPS_PER_FADING = 100,   // after which a quarter of the rises is forgotten
    SWEEPS_PER_ATTEMPT = 1500, // which either succeeds soon or is stuck for good
    UNAFFORDABLE = INT_MAX / MAX_SIDE / 4,
};

// Places count along the ray.
typedef struct {
    int first, step;
    uint32_t open; // the places where an open window starts
    uint32_t free;
    int count;
    int16_t cells[MAX_SIDE + 1]; // of its pairs
} Bidder;

typedef struct {
    int k;
    int count;
    Bidder bidders[DIRECTIONS * MAX_RAYS];
    int price[MAX_CELLS];
    int8_t holders[MAX_CELLS];
} Auction;

static void list_bidders(Auction *auction, const WindowCounts *counts, Side attacker) {
    auction->count = 0;
    for (int window = 0, length; window < counts->window_count; window += length) {
        Window start = counts->windows[window];
        Bidder bidder = {.first = start.first, .step = start.step};
        for (length = 0; window + length < counts->window_count &&
                         counts->windows[window + length].step == start.step &&
                         counts->windows[window + length].first == window_cell(start, length);
             length++)
            bidder.open |= (uint32_t)(counts->marks[window + length][opponent(attacker)] == 0)
                           << length;
        for (int place = 0; bidder.open && place < length + auction->k - 1; place++)
            bidder.free |= (uint32_t)(counts->owner[window_cell(start, place)] == NO_SIDE) << place;
        if (bidder.open)
            auction->bidders[auction->count++] = bidder;
    }
}

// The cheapest way to meet the open windows from some place on, by its first pair.
typedef struct {
    int cost, low, high;
} Bid;

// `later` has the bids from each further place on.
static Bid best_bid(const int price[], const Bid later[], int start, int k) {
    Bid best = {.cost = UNAFFORDABLE};
    int high = start + k - 1;
    for (int low = high - 1; low >= start; low--) {
        const Bid *next = &later[low + 1];
        int cost = price[low] + price[high] + next->cost;
        if (high == next->low || high == next->high)
            cost += price[high] + RENT;
        if (cost < best.cost)
            best = (Bid){cost, low, high};
        if (price[low] <= price[high])
            high = low;
    }
    return best;
}

// Returns false if some window has no two free cells.
static bool rebid(Auction *auction, Bidder *bidder) {
    while (bidder->count > 0)
        auction->holders[bidder->cells[--bidder->count]]--;
    int end = 31 - __builtin_clz(bidder->open) + auction->k;
    int price[MAX_SIDE];
    Bid bids[MAX_SIDE + 1];
    bids[end] = (Bid){0, -1, -1};
    for (int place = end - 1; place >= 0; place--) {
        int cell = bidder->first + place * bidder->step;
        price[place] = bidder->free >> place & 1
                           ? auction->price[cell] + auction->holders[cell] * RENT
                           : UNAFFORDABLE;
        bids[place] =
            bidder->open >> place & 1 ? best_bid(price, bids, place, auction->k) : bids[place + 1];
    }
    if (bids[0].cost >= UNAFFORDABLE)
        return false;
    for (Bid bid = bids[0]; bid.cost > 0; bid = bids[bid.low + 1]) {
        if (bidder->count >= MAX_SIDE)
            return false;
        bidder->cells[bidder->count++] = (int16_t)(bidder->first + bid.low * bidder->step);
        bidder->cells[bidder->count++] = (int16_t)(bidder->first + bid.high * bidder->step);
    }
    for (int i = 0; i < bidder->count; i++)
        auction->holders[bidder->cells[i]]++;
    return true;
}

// A pair meets at most k - 1 windows, and they are neighbours.
static bool cells_could_suffice(const Auction *auction, int free_count) {
    for (int i = 0; i < auction->count; i++)
        for (uint64_t open = auction->bidders[i].open; open; free_count -= 2)
            open &= ~UINT64_C(0) << (__builtin_ctzll(open) + auction->k - 1);
    return free_count >= 0;
}

static bool is_contested(const Auction *auction, const Bidder *bidder) {
    for (int i = 0; i < bidder->count; i++)
        if (auction->holders[bidder->cells[i]] > 1)
            return true;
    return bidder->count == 0;
}

// Returns whether any cell is contested.
static bool raise_prices(Auction *auction, int cells, int sweep) {
    bool any = false;
    for (int cell = 0; cell < cells; cell++) {
        any |= auction->holders[cell] > 1;
        if (auction->holders[cell] > 1)
            auction->price[cell] +=
                1 + (int)(scramble((uint64_t)sweep * MAX_CELLS + (uint64_t)cell) % MOST_RISE);
        if (sweep % SWEEPS_PER_FADING == 0)
            auction->price[cell] -= (auction->price[cell] - BASE_PRICE) / 4;
    }
    return any;
}

static void start_afresh(Auction *auction, int cells) {
    memset(auction->holders, 0, (size_t)cells);
    for (int cell = 0; cell < cells; cell++)
        auction->price[cell] = BASE_PRICE;
    for (int i = 0; i < auction->count; i++)
        auction->bidders[i].count = 0;
}

bool wide_pairing_find(const WindowCounts *counts, Side attacker, int sweeps, Budget *budget,
                       MoveList *pairs) {
    Auction auction;
    int cells = shape_cells(counts->board.shape);
    auction.k = counts->board.shape.k;
    list_bidders(&auction, counts, attacker);
    if (!cells_could_suffice(&auction, board_free_count(&counts->board)))
        return false;
    int sweep = 0;
    do {
        if (sweep % SWEEPS_PER_ATTEMPT == 0)
            start_afresh(&auction, cells);
        if (sweep++ == sweeps || !budget_spend(budget, 1))
            return false;
        for (Bidder *bidder = auction.bidders; bidder < auction.bidders + auction.count; bidder++)
            if ((sweep % SWEEPS_PER_REVIEW == 0 || is_contested(&auction, bidder)) &&
                !(budget_spend(budget, 1) && rebid(&auction, bidder)))
                return false;
    } while (raise_prices(&auction, cells, sweep));
    pairs->count = 0;
    for (const Bidder *bidder = auction.bidders; bidder < auction.bidders + auction.count; bidder++)
        for (int i = 0; i < bidder->count; i++)
            pairs->cell[pairs->count++] = bidder->cells[i];
    return true;
}
