// The rules of inference, which CERTIFICATES.txt gives with their reasons. Nothing else in the
// checker knows the game. A function that returns a string returns NULL, or why the step fails.
#ifndef TTT_CHECK_LOGIC_H
#define TTT_CHECK_LOGIC_H

#include <stddef.h>

#include "check/grid.h"

enum { BLOCKED = -1 };

// What a theorem needs of a cell, as bits.
enum {
    USED = 1,   // neither side loses a mark there, and the rival gains none
    BARRED = 2, // the hero gains none
    FIXED = USED | BARRED,
};

// "In every position that fits this one, the hero to move wins, or at least does not lose."
typedef struct {
    char hero; // 'x' or 'o'
    bool wins;
    bool passes;          // so that it holds with the rival to move too
    bool only_waits;      // it says nothing about the hero to move
    signed char *holder;  // by cell
    unsigned char *needs; // by cell
    signed char *slack;   // by window: the further marks that the rival may have there, or BLOCKED
} Theorem;

// A position, with the marks of each holder in each window.
typedef struct {
    signed char holder[GRID_CELLS];
    signed char marks[RIVAL + 1][GRID_WINDOWS];
} GridPosition;

// A theorem in the making.
typedef struct {
    const Grid *grid;
    Theorem *theorem;
    GridPosition position; // after the move
    bool has_won;          // by the move
    bool answers_pass;
    int answer_count;
    bool is_answered[GRID_CELLS];
} Inference;

void grid_position_init(GridPosition *position, const Grid *grid, const signed char holder[]);

// `side` is the holder's: 'x' or 'o'.
bool has_line(const Grid *grid, const GridPosition *position, Holder holder, char side);

// Whether the position fits the theorem. `slack` gets what is left of the theorem's.
bool theorem_fits(const Theorem *theorem, const Grid *grid, const GridPosition *position,
                  signed char slack[]);

// The theorem has its hero and holders. `move` is NOWHERE for a pass.
const char *infer_move(Inference *inference, const Grid *grid, Theorem *theorem, int move,
                       bool has_pairs);

// These answer one reply, or with NOWHERE all that are left and that they can: by an earlier
// theorem, or by finishing a line in a cell.
const char *infer_answer(Inference *inference, int reply, const Theorem *answer);
const char *infer_finish(Inference *inference, int reply, int cell);

// Either of these completes the theorem. `unanswered` may get a reply that is in the way.
const char *infer_all_answered(Inference *inference, int *unanswered);
const char *infer_paired(Inference *inference, const int partner[]);

#endif
