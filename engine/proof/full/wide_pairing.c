// The rays negotiate for cells, as wires do for tracks in McMurchie and Ebeling's PathFinder. Each
// takes the cheapest pairs that meet all its open windows. A cell costs more while another ray
// holds it, and more for every sweep in which it was contested, until no two want the same one.
#include "proof/full/wide_pairing.h"

#include <limits.h>
#include <string.h>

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
