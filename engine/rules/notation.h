// Cells and boards as text.
#ifndef TTT_RULES_NOTATION_H
#define TTT_RULES_NOTATION_H

#include "base/text.h"
#include "rules/board.h"

enum { MAX_ROWS_LENGTH = MAX_CELLS + MAX_SIDE };

typedef enum { CELL_OK, CELL_MALFORMED, CELL_OFF_BOARD } CellStatus;

// The shorter side, but no more than gomoku's five.
int notation_default_k(int width, int height);

// Reads a number, which counts from `base`, or a coordinate such as b2.
CellStatus notation_read_cell(Text text, Shape shape, int base, int *cell);

// Reads rows such as x../.o./... onto a board of their size and the default k. Returns NULL, or
// what is wrong with them.
const char *notation_read_rows(Text text, Board *board);

// Returns the length; the text is not terminated.
size_t notation_write_rows(const Board *board, char text[MAX_ROWS_LENGTH]);

#endif
