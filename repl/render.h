// Draws boards, and names their cells as they are drawn.
#ifndef TTT_REPL_RENDER_H
#define TTT_REPL_RENDER_H

#include "client/reply.h"

typedef struct {
    int base;      // the number of the first cell
    bool brackets; // round the last move, (X), and the winning line, [X]
    bool colour;
} Style;

typedef struct {
    char text[16];
} CellName;

// What the free cells show in place of their names, if anything.
typedef struct {
    const Value *values; // of each cell
    const int *counted;  // or else 1, 2, 3 and so on for these moves
    int count;
    const int *wrong; // and a ? for this one
} Overlay;

// Whether the board is drawn with column letters and row numbers, in place of numbered cells.
bool is_drawn_compactly(const Snapshot *game);

// A pass is named too.
CellName cell_name(const Snapshot *game, Style style, int cell);

// Draws the board between blank lines, and then explains any forbidden cells.
void render_board(const Snapshot *game, Style style, Overlay overlay);

// Prints a sentence in lines that fit a screen. The first starts with `lead`, and the others are
// indented as far.
void render_sentence(const char *lead, Text sentence);

#endif
