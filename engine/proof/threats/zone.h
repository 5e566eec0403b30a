// A relevance zone: what a proof of the attacker's win depends on. The proof still stands if the
// defender is given extra marks, as long as none is on a cell that the attacker uses and no open
// window gets more than its slack: the marks that it can take before the defender, with the moves
// that the proof allows it, could finish it. It is never looser than a certificate's.
#ifndef TTT_PROOF_THREATS_ZONE_H
#define TTT_PROOF_THREATS_ZONE_H

#include "proof/window_counts.h"

enum { MOST_SLACK = 3, WINDOW_WORDS = (MAX_WINDOWS + 63) / 64 };

typedef struct {
    int cell_words, window_words;
    CellSet used;
    int most_slack;                           // of any window
    uint64_t tight[MOST_SLACK][WINDOW_WORDS]; // a window's slack is the first set that holds it
} Zone;

// Makes the zone of a proof that depends on nothing.
void zone_init(Zone *zone, const WindowCounts *counts);

// Keeps each of the defender's open windows at least `margin` cells short of a line.
void zone_keep_short(Zone *zone, const WindowCounts *counts, Side defender, int margin);

// Takes slack for one mark in any one of these cells. Returns false if a window had none.
bool zone_spend(Zone *zone, const WindowCounts *counts, Side defender, const int16_t cells[],
                int count);

// Likewise for one mark in any cell where there is slack for it.
void zone_spend_anywhere(Zone *zone);

// The cells where one more mark would be too many for a window.
CellSet zone_tight_cells(const Zone *zone, const WindowCounts *counts, Side defender);

// Makes `zone` depend on all that `other` does.
void zone_merge(Zone *zone, const Zone *other);

#endif
