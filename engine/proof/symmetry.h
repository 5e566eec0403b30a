// The mirrorings and turns of a board.
#ifndef TTT_PROOF_SYMMETRY_H
#define TTT_PROOF_SYMMETRY_H

#include "rules/board.h"

enum { MAX_SYMMETRIES = 7 }; // of a square, less the identity

typedef unsigned Symmetry;

typedef struct {
    int count;
    Symmetry each[MAX_SYMMETRIES];
} Symmetries;

// Those that leave the position as it is, less the identity. Moves that are each other's images
// under them have the same value.
Symmetries symmetries_of(const Board *board);

int symmetry_image(Shape shape, Symmetry symmetry, int cell);

// The lowest cell among `cell` and its images.
int symmetries_lowest(const Symmetries *symmetries, Shape shape, int cell);

#endif
