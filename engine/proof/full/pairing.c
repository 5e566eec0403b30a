// Neighbouring lines of a ray form a group, which needs two of the cells that they all share.
// Giving each group its two is a bipartite matching. Where that fails, a group is split: the halves
// need four cells, but can reach for ones that are less in demand.
#include "proof/full/pairing.h"

#include <stddef.h>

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
