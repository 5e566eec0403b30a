// Parses a line from the engine. Nothing in the line is trusted: every cell that comes out of it is
// on the board, and its texts are printable ASCII.
#ifndef TTT_REPL_CLIENT_REPLY_H
#define TTT_REPL_CLIENT_REPLY_H

#include "client/game.h"

typedef enum { REPLY_OK, REPLY_ERROR, REPLY_INFO } ReplyKind;

// The parts that an `ok` may have to have.
typedef enum {
    PLAIN,
    HAS_GAME,   // all that `show` gives
    HAS_MOVE,   // or a choice of swap2
    HAS_MOVES,  // a list of them, as from `legal`, `line` and `evaluate`
    HAS_VALUES, // of `analyze`
} ReplyForm;

// How the engine names cells.
typedef struct {
    int base, cells;
} Numbering;

typedef struct {
    ReplyKind kind;
    Text words; // after the first; they lie in the line that was parsed
    Snapshot game;
    int move; // NO_CELL for a choice
    int moves[MAX_MOVES], move_count;
    Value values[MAX_CELLS];
    char code[32], message[512]; // of an `error`; cut short if need be
} Reply;

// Returns false if the line is not the protocol, or is an `ok` of another form.
bool reply_parse(Text line, ReplyForm form, Numbering numbering, Reply *reply);

// The value of a key among these words. One that is missing reads as empty, or as 0.
Text value_of(Text words, const char *key);
int number_of(Text words, const char *key);

// Reads one move: a cell or PASS.
bool parse_move(Text text, Numbering numbering, int *move);

enum { MAX_STEPS = 9 }; // as many as a digit can count; the rest of a line is left out

// What an `info text` line says, and what its `info draw` adds.
typedef struct {
    Text text;
    int ply;
    int wrong; // a move that is not to be made, or NO_CELL
    int steps[MAX_STEPS], step_count;
} Told;

// Takes the next sentence off the info lines of a reply, which lack their first word.
bool take_told(Text *lines, Numbering numbering, Told *told);

#endif
