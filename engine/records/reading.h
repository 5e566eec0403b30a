// What the readers of all formats share: the tree that they fill, and how they tell of a fault.
// A reader checks only the form. Whether the moves can be played is judged afterwards.
#ifndef TTT_RECORDS_READING_H
#define TTT_RECORDS_READING_H

#include "rules/node.h"

// Only the first four can be written.
typedef enum {
    FORMAT_TTT,
    FORMAT_SGF,
    FORMAT_PSQ,
    FORMAT_MOVES,
    FORMAT_LIB,
    FORMAT_SAV,
    FORMAT_UNKNOWN,
} Format;

#define FORMAT_NAMES                                                                               \
    { "ttt", "sgf", "psq", "moves", "lib", "sav" }

enum { NO_CELL_NUMBERS = -1, GOMOKU_SIDE = 15, GOMOKU_K = 5 };

// What the user says about a record that leaves it open.
typedef struct {
    Shape shape; // of a move string, as are the next two
    Side first;
    int base;  // the first cell's number, or NO_CELL_NUMBERS where the board is only a guess
    Rule rule; // RULES unless it was given
} Assumptions;

typedef struct {
    Assumptions assumed;
    Refusal *refusal;
    Format format;
    Text file;
    Buffer decoded; // holds the file, if that had to be made anew
    Tree *tree;
    Buffer places;         // by node, a uint32_t: where in the file it stands
    Buffer properties;     // of the node that is being built
    Buffer notes;          // sentences for the user, each with its line end
    bool has_unnamed_rule; // in some game, so free style was assumed
    bool has_loose_text;   // round the games, which the tree does not hold
} Reading;

void reading_release(Reading *reading);

// Refuses the record, with the line of `place` and in some formats its column. Returns false.
bool reading_refuse(Reading *reading, const char *place, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// Likewise for a lack of memory.
bool reading_refuse_for_memory(Reading *reading);

const char *reading_place(const Reading *reading, NodeId node);

// Add to the node that is being built: a move, or the board and the side that begins.
void reading_put_move(Reading *reading, Side side, int column, int row);
void reading_put_board(Reading *reading, Shape shape, Side first);

// Makes that node the last child of `*node`, which moves on to it; or refuses.
bool reading_add_node(Reading *reading, NodeId *node, const char *place);

// Gives a root a property that is plain text from the file, after any text that it has already.
bool reading_add_text(Reading *reading, NodeId node, const char *name, Text text);

// Takes the sides of a board for five in a row, or refuses.
bool reading_take_shape(Reading *reading, Text width, Text height, Shape *shape);

// Refuses a column or row, counted from 0 at the top left, that is off the board.
bool reading_check_point(Reading *reading, Text written, Shape shape, int column, int row);

// Takes a line off `rest`, and trims it. LF, CR LF and CR all end one.
Text take_line(Text *rest);

// Likewise, but it passes over blank lines. It is empty at the end of the text.
Text take_filled_line(Text *rest);

// Takes off `rest` what it starts with of these bytes, in any letter case.
Text take_run(Text *rest, const char *bytes);

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyz"
#define WHITE_SPACE " \t\r\n\v\f"

// ---- The formats, each in the file of its name. FORMATS.txt describes them.

bool sgf_recognize(Text file);
bool psq_recognize(Text file);
bool moves_recognize(Text file);
bool renlib_recognize(Text file);
bool sav_recognize(Text file);

// Each takes the part of the file that it has recognized.
bool sgf_read(Reading *reading, Text text);
bool psq_read(Reading *reading, Text text);
bool moves_read(Reading *reading, Text text);
bool renlib_read(Reading *reading, Text text);
bool sav_read(Reading *reading, Text text);

// Writes the game with this root, or with NO_NODE all of them. Returns the number that reading the
// result gives to the node `place`, or NO_NODE if it is not written as a node.
NodeId sgf_write(const Tree *tree, NodeId root, NodeId place, Buffer *out);

// These take a game from an empty board. A .psq needs five in a row, and no pass.
void psq_write(const Game *game, Buffer *out);
void moves_write(const Game *game, Buffer *out);

#endif
