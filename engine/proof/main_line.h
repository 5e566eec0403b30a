// The play that a proof expects: the winner's moves against the longest defence.
#ifndef TTT_PROOF_MAIN_LINE_H
#define TTT_PROOF_MAIN_LINE_H

#include "proof/threats/lemma.h"

typedef struct {
    Side winner, mover;
    int plies;    // within which the winner finishes
    Lemma *lemma; // for the position, or NULL
} ProvedWin;

// Lists it as far as the lemma, or else a glance, shows it. Returns its length, which may be 0.
int main_line(WindowCounts *counts, ProvedWin win, int16_t line[], int capacity);

#endif
