#include "proof/wide_pairing.h"

#include <string.h>

enum { NOBODY = -1, MAX_GROUPS = MAX_CELLS / 2 };

// The cells that some neighbouring windows of a lane have in common.
typedef struct {
    int first, last, step;
} WideGroup;

typedef struct {
    const WindowCounts *counts;
    int group_count;
    WideGroup groups[MAX_GROUPS];
    int16_t holder[MAX_CELLS];
    bool seen[MAX_CELLS];
} WideMatching;

static int free_cells(const WindowCounts *counts, WideGroup group) {
    int count = 0;
    for (int cell = group.first; cell <= group.last; cell += group.step)
        count += counts->owner[cell] == NO_SIDE;
    return count;
}

// Joins windows into groups for as long as they share `least_shared` free cells.
static bool form_groups(WideMatching *matching, Side attacker, int least_shared) {
    const WindowCounts *counts = matching->counts;
    matching->group_count = 0;
    for (int i = 0; i < counts->window_count; i++) {
        if (counts->marks[i][opponent(attacker)] > 0)
            continue;
        Window window = counts->windows[i];
        if (matching->group_count > 0) {
            WideGroup *group = &matching->groups[matching->group_count - 1];
            WideGroup shared = {window.first, group->last, window.step};
            if (window.step == group->step && window.first >= group->first &&
                (window.first - group->first) % window.step == 0 &&
                free_cells(counts, shared) >= least_shared) {
                *group = shared;
                continue;
            }
        }
        if (2 * (matching->group_count + 1) > board_free_count(&counts->board))
            return false;
        matching->groups[matching->group_count++] =
            (WideGroup){window.first, window_cell(window, counts->board.shape.k - 1), window.step};
    }
    return true;
}

// Finds the group one more cell: a spare one if it can, or else one whose holder can move.
static bool augment(WideMatching *matching, int index) {
    WideGroup group = matching->groups[index];
    for (int displace = 0; displace < 2; displace++) {
        for (int cell = group.first; cell <= group.last; cell += group.step) {
            int holder = matching->holder[cell];
            if (matching->counts->owner[cell] != NO_SIDE || matching->seen[cell] ||
                holder == index || (holder != NOBODY && !displace))
                continue;
            matching->seen[cell] = true;
            if (holder == NOBODY || augment(matching, holder)) {
                matching->holder[cell] = (int16_t)index;
                return true;
            }
        }
    }
    return false;
}

static bool fill_groups(WideMatching *matching) {
    for (int cell = 0; cell < MAX_CELLS; cell++)
        matching->holder[cell] = NOBODY;
    for (int need = 0; need < 2 * matching->group_count; need++) {
        memset(matching->seen, false, sizeof matching->seen);
        if (!augment(matching, need / 2))
            return false;
    }
    return true;
}

bool wide_pairing_exists(const WindowCounts *counts, Side attacker) {
    WideMatching matching = {.counts = counts};
    // Fewer groups need fewer cells, but leave less choice of them.
    for (int least_shared = 2; least_shared <= counts->board.shape.k; least_shared++) {
        if (!form_groups(&matching, attacker, least_shared))
            return false;
        if (fill_groups(&matching))
            return true;
    }
    return false;
}
