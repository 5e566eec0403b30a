#include "proof/full/pairing.h"

#include <limits.h>
#include <stddef.h>
#include <string.h>

// ---- Up to 64 live cells: bipartite matching
//
// Neighbouring lines of a ray form a group, which needs two of the cells that they all share.
// Giving each group its two is a bipartite matching. Where that fails, a group is split: the halves
// need four cells, but can reach for ones that are less in demand.

enum { LARGE_SHORTFALL = 20 }; // past this, a plain count is estimate enough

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
    Cells saturated = 0; // cells that no chain of moves and no split can make room among
    Group *group = matching->groups;
    while (group < matching->groups + matching->group_count) {
        Cells crowded = saturated;
        if (several(group->held)) {
            group++;
        } else if (!augment(matching, group, &crowded)) {
            Group *halved = split(matching, crowded & ~saturated, crowded);
            if (!halved) {
                saturated = crowded;
                group++;
            } else if (halved < group) {
                group = halved;
            }
        }
    }
}

// Once every group has its two: trades cells of `avoid` for others, while any of `all` is spare.
static void trade_cells(Matching *matching, Cells avoid, Cells all) {
    Cells crowded = avoid & ~matching->taken;
    for (Cells left = avoid & matching->taken; left && all & ~avoid & ~matching->taken;
         left = without_first(left)) {
        Cells cell = first_cell(left);
        Group *group = matching->holder[first_index(cell)];
        if (augment(matching, group, &crowded)) {
            group->held ^= cell;
            matching->taken ^= cell;
            crowded |= cell;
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
    if (shortfall > LARGE_SHORTFALL)
        return shortfall;

    for (int i = 0; i < matching.joint_count; i++) {
        give_spare(&matching, matching.joint[i]);
        give_spare(&matching, matching.joint[i]);
    }
    fill_groups(&matching);
    shortfall = 2 * matching.group_count - cell_count(matching.taken);
    if (shortfall == 0) {
        trade_cells(&matching, pairing->avoid, all);
        pairing->cells = matching.taken;
        pairing->count = matching.group_count;
        for (int i = 0; i < matching.group_count; i++)
            pairing->pair[i] = matching.groups[i].held;
    }
    return shortfall;
}

// ---- Any number of live cells: negotiated congestion
//
// The rays negotiate for cells, as wires do for tracks in McMurchie and Ebeling's PathFinder. Each
// takes the cheapest pairs that meet all its open windows. A cell costs more while another ray
// holds it, and more for every sweep in which it was contested, until no two want the same one.

enum {
    BASE_PRICE = 1,
    SHARING_PRICE = 16,        // for each ray that holds the cell
    MOST_RISE = 9,             // the rises vary, or two rays would chase each other for ever
    SWEEPS_PER_REVIEW = 20,    // after which even the rays that nobody contests choose again
    SWEEPS_PER_FADING = 100,   // after which a quarter of the rises is forgotten
    SWEEPS_PER_ATTEMPT = 1500, // which either succeeds soon or is stuck for good
    UNAFFORDABLE = INT_MAX / MAX_SIDE / 4,
};

// One ray, and the pairs that it has chosen. Places count along the ray.
typedef struct {
    int first, step;
    uint32_t open; // the places where an open window starts
    uint32_t free;
    int count;
    int16_t cells[MAX_SIDE + 1]; // of its pairs
} RayPairs;

typedef struct {
    int k;
    int count;
    RayPairs rays[DIRECTIONS * MAX_RAYS];
    int price[MAX_CELLS];
    int8_t holders[MAX_CELLS];
} Negotiation;

static void list_rays(Negotiation *negotiation, const WindowCounts *counts, Side attacker) {
    negotiation->count = 0;
    for (int window = 0, length; window < counts->window_count; window += length) {
        Window start = counts->windows[window];
        RayPairs ray = {.first = start.first, .step = start.step};
        for (length = 0; window + length < counts->window_count &&
                         counts->windows[window + length].step == start.step &&
                         counts->windows[window + length].first == window_cell(start, length);
             length++)
            ray.open |= (uint32_t)(counts->marks[window + length][opponent(attacker)] == 0)
                        << length;
        for (int place = 0; ray.open && place < length + negotiation->k - 1; place++)
            ray.free |= (uint32_t)(counts->owner[window_cell(start, place)] == NO_SIDE) << place;
        if (ray.open)
            negotiation->rays[negotiation->count++] = ray;
    }
}

// The cheapest way to meet the open windows from some place on, by its first pair.
typedef struct {
    int cost, low, high;
} PairChoice;

// `later` has the choices from each further place on.
static PairChoice cheapest_pair(const int price[], const PairChoice later[], int start, int k) {
    PairChoice best = {.cost = UNAFFORDABLE};
    int high = start + k - 1;
    for (int low = high - 1; low >= start; low--) {
        const PairChoice *next = &later[low + 1];
        int cost = price[low] + price[high] + next->cost;
        if (high == next->low || high == next->high)
            cost += price[high] + SHARING_PRICE;
        if (cost < best.cost)
            best = (PairChoice){cost, low, high};
        if (price[low] <= price[high])
            high = low;
    }
    return best;
}

// Returns false if some window has no two free cells.
static bool choose_pairs(Negotiation *negotiation, RayPairs *ray) {
    while (ray->count > 0)
        negotiation->holders[ray->cells[--ray->count]]--;
    int end = 31 - __builtin_clz(ray->open) + negotiation->k;
    int price[MAX_SIDE];
    PairChoice choices[MAX_SIDE + 1];
    choices[end] = (PairChoice){0, -1, -1};
    for (int place = end - 1; place >= 0; place--) {
        int cell = ray->first + place * ray->step;
        price[place] = ray->free >> place & 1
                           ? negotiation->price[cell] + negotiation->holders[cell] * SHARING_PRICE
                           : UNAFFORDABLE;
        choices[place] = ray->open >> place & 1
                             ? cheapest_pair(price, choices, place, negotiation->k)
                             : choices[place + 1];
    }
    if (choices[0].cost >= UNAFFORDABLE)
        return false;
    for (PairChoice choice = choices[0]; choice.cost > 0; choice = choices[choice.low + 1]) {
        if (ray->count >= MAX_SIDE)
            return false;
        ray->cells[ray->count++] = (int16_t)(ray->first + choice.low * ray->step);
        ray->cells[ray->count++] = (int16_t)(ray->first + choice.high * ray->step);
    }
    for (int i = 0; i < ray->count; i++)
        negotiation->holders[ray->cells[i]]++;
    return true;
}

// A pair meets at most k - 1 windows, and they are neighbours.
static bool cells_could_suffice(const Negotiation *negotiation, int free_count) {
    for (int i = 0; i < negotiation->count; i++)
        for (uint64_t open = negotiation->rays[i].open; open; free_count -= 2)
            open &= ~UINT64_C(0) << (__builtin_ctzll(open) + negotiation->k - 1);
    return free_count >= 0;
}

static bool is_contested(const Negotiation *negotiation, const RayPairs *ray) {
    for (int i = 0; i < ray->count; i++)
        if (negotiation->holders[ray->cells[i]] > 1)
            return true;
    return ray->count == 0;
}

// Returns whether any cell is contested.
static bool raise_prices(Negotiation *negotiation, int cells, int sweep) {
    bool any = false;
    for (int cell = 0; cell < cells; cell++) {
        any |= negotiation->holders[cell] > 1;
        if (negotiation->holders[cell] > 1)
            negotiation->price[cell] +=
                1 + (int)(scramble((uint64_t)sweep * MAX_CELLS + (uint64_t)cell) % MOST_RISE);
        if (sweep % SWEEPS_PER_FADING == 0)
            negotiation->price[cell] -= (negotiation->price[cell] - BASE_PRICE) / 4;
    }
    return any;
}

static void start_afresh(Negotiation *negotiation, int cells) {
    memset(negotiation->holders, 0, (size_t)cells);
    for (int cell = 0; cell < cells; cell++)
        negotiation->price[cell] = BASE_PRICE;
    for (int i = 0; i < negotiation->count; i++)
        negotiation->rays[i].count = 0;
}

bool wide_pairing_find(const WindowCounts *counts, Side attacker, int sweeps, Budget *budget,
                       MoveList *pairs) {
    Negotiation negotiation;
    int cells = shape_cells(counts->board.shape);
    negotiation.k = counts->board.shape.k;
    list_rays(&negotiation, counts, attacker);
    if (!cells_could_suffice(&negotiation, board_free_count(&counts->board)))
        return false;
    int sweep = 0;
    do {
        if (sweep % SWEEPS_PER_ATTEMPT == 0)
            start_afresh(&negotiation, cells);
        if (sweep++ == sweeps || !budget_spend(budget, 1))
            return false;
        for (RayPairs *ray = negotiation.rays; ray < negotiation.rays + negotiation.count; ray++)
            if ((sweep % SWEEPS_PER_REVIEW == 0 || is_contested(&negotiation, ray)) &&
                !(budget_spend(budget, 1) && choose_pairs(&negotiation, ray)))
                return false;
    } while (raise_prices(&negotiation, cells, sweep));
    pairs->count = 0;
    for (const RayPairs *ray = negotiation.rays; ray < negotiation.rays + negotiation.count; ray++)
        for (int i = 0; i < ray->count; i++)
            pairs->cell[pairs->count++] = ray->cells[i];
    return true;
}
