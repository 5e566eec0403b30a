// Renju's fouls, and the cells that each depends on.
#ifndef TTT_CHECK_FOUL_H
#define TTT_CHECK_FOUL_H

#include "check/grid.h"

typedef struct {
    bool has[GRID_CELLS];
    bool has_two_threes; // whether or not they count
} Scope;

// Whether a mark of the restricted `holder` in a free cell would be a foul. Adds to `scope`.
// `holders` is changed, and put back.
bool is_foul(const Grid *grid, signed char holders[], Holder holder, int cell, Scope *scope);

#endif
