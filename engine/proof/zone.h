// A relevance zone: what a proof of the attacker's win depends on, after Wu and Lin's zones for
// Connect6. Each cell may have a level from 1 up. The proof still stands if the defender is given
// extra marks, as long as, for every n, fewer than n of them fall on cells of level n or lower.
// Level 1 has the cells that the attacker uses; higher ones keep the defender's own lines harmless.
#ifndef TTT_PROOF_ZONE_H
#define TTT_PROOF_ZONE_H

#include "proof/window_counts.h"

enum { ZONE_LEVELS = 3, ZONE_WORDS = (MAX_CELLS + 63) / 64 };

typedef struct {
    uint64_t cells[ZONE_LEVELS][ZONE_WORDS];
    int outside_level; // of all the other cells
} Zone;

// A zone with no cells yet.
Zone zone_start(const WindowCounts *counts);

// Adds a cell at level 1.
void zone_add(Zone *zone, int cell);

// With the defender to move, adds the cells where extra marks would let that move finish a line.
void zone_add_defences(Zone *zone, const WindowCounts *counts, Side defender);

// Whether one extra mark in this cell might spoil the proof.
bool zone_touches(const Zone *zone, int cell);

// Adds what a proof still depends on after one extra mark that did not touch it.
void zone_merge_lowered(Zone *zone, const Zone *proof);

#endif
