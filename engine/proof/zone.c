#include "proof/zone.h"

static int lower_of(int a, int b) {
    return a < b ? a : b;
}

static void add_at(Zone *zone, int level, int cell) {
    zone->cells[level - 1][cell / 64] |= UINT64_C(1) << cell % 64;
}

Zone zone_start(const WindowCounts *counts) {
    // k - 1 extra marks make a threat out of nothing, wherever they are
    return (Zone){.outside_level = lower_of(counts->board.shape.k - 1, ZONE_LEVELS + 1)};
}

void zone_add(Zone *zone, int cell) {
    add_at(zone, 1, cell);
}

void zone_add_defences(Zone *zone, const WindowCounts *counts, Side defender) {
    for (int level = 1; level < zone->outside_level; level++) {
        const WindowList *list = &counts->lacking[defender][level + 1];
        for (int i = 0; i < list->count; i++) {
            if (!counts_lacks(counts, list->window[i], defender, level + 1))
                continue;
            for (int j = 0; j < counts->board.shape.k; j++)
                add_at(zone, level, window_cell(counts->windows[list->window[i]], j));
        }
    }
}

bool zone_touches(const Zone *zone, int cell) {
    return zone->outside_level == 1 || zone->cells[0][cell / 64] >> cell % 64 & 1;
}

void zone_merge_lowered(Zone *zone, const Zone *proof) {
    for (int level = 0; level < ZONE_LEVELS; level++)
        for (int word = 0; word < ZONE_WORDS; word++)
            zone->cells[level == 0 ? 0 : level - 1][word] |= proof->cells[level][word];
    int outside_level = proof->outside_level == 1 ? 1 : proof->outside_level - 1;
    zone->outside_level = lower_of(zone->outside_level, outside_level);
}
