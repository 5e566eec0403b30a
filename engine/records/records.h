// Records as bytes, to and from the tree: which format a file is in, and what each can hold. Saved
// games are requests, so protocol/saved_game.h has them.
#ifndef TTT_RECORDS_RECORDS_H
#define TTT_RECORDS_RECORDS_H

#include "records/reading.h"
#include "rules/record.h"

// Refuses a file that no reader of text could take.
bool records_check_text(Reading *reading);

// Fills the reading's tree from its file. The format is that of the reading, unless FORMAT_UNKNOWN.
bool records_read(Reading *reading);

// The root of the first game that can start, with a note if it is not the file's first.
NodeId records_first_game(Reading *reading);

// Goes to the end of a game in the tree that was just read. A single line of moves must be sound;
// in a larger record, a fault only earns a note.
bool records_open(Reading *reading, Record *record, NodeId root);

// What a record may hold besides one line of moves.
typedef enum {
    EXTRA_GAMES,
    EXTRA_VARIATIONS, // and moves before a set-up
    EXTRA_COMMENTS,
    EXTRA_NAMES,
    EXTRA_RESULT, // that the board does not show
    EXTRA_OPENING,
    EXTRA_PROPERTIES,
    EXTRAS,
} Extra;

// Returns a bit for each Extra that the record has beyond its present game's moves. `only_root` is
// that game's root to leave the others aside, or NO_NODE.
unsigned records_extras(const Record *record, NodeId only_root);

// Refuses a game whose moves would not read back the same from a .psq or a move string.
bool records_check_line(Format format, const Game *game, Assumptions assumed, Refusal *refusal);

// Whether `whole` has every node of `part`, with all that it says.
bool records_contain(const Tree *whole, const Tree *part);

#endif
