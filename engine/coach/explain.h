// What a move would do, as far as the rules alone can tell. A side's *winning cells* are the free
// cells that would finish its line.
#ifndef TTT_COACH_EXPLAIN_H
#define TTT_COACH_EXPLAIN_H

#include "rules/board.h"

// The first that applies. Each says which cells go with it.
typedef enum {
    REASON_WIN,    // it finishes a line: that line
    REASON_BLOCK,  // it takes a winning cell of the opponent's: the line that would have made
    REASON_FORK,   // it leaves the mover two or more winning cells: those
    REASON_THREAT, // it leaves one: that one
    REASON_PARRY,  // it leaves the opponent no move that forks: the forks that it had
    REASON_NONE,
} Reason;

typedef struct {
    Reason reason;
    int count;
    int cells[MAX_CELLS]; // ascending
} Explanation;

// Takes a legal move of an unfinished game.
void explain_move(const Board *board, int cell, Explanation *explanation);

// Some cells of one row, column or diagonal, in order along it.
typedef struct {
    int count;
    int cells[MAX_SIDE];
} Row;

// What a mark of `side` in a free cell would make, in the lines through that cell.
typedef struct {
    Row line;                    // that wins, or none
    int threat_count;            // winning cells,
    int threats[2 * DIRECTIONS]; // and which they are
    bool is_open_four;           // two of them finish the same marks
    int three_count;             // lines that one more mark would make such an open four,
    Row threes[DIRECTIONS];      // and their marks
} Attack;

Attack explain_attack(const Board *board, int cell, Side side);

// The side's marks in its fullest open window through a free cell, and the number of such windows.
Row explain_neighbours(const Board *board, int cell, Side side, int *windows);

#endif
