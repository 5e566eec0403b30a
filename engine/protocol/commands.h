// The engine's own dialect. The tables of commands drive both dispatch and `help`.
#ifndef TTT_PROTOCOL_COMMANDS_H
#define TTT_PROTOCOL_COMMANDS_H

#include "coach/words.h"
#include "protocol/arguments.h"
#include "protocol/session.h"
#include "records/reading.h"

// Answers a line that is neither blank nor a comment. Returns false if the answer was an error.
bool commands_answer(Session *session, Line line);

// Writes its reply up to the line end and returns true; or changes nothing, fills the session's
// refusal in and returns false.
typedef bool Handler(Session *session, const Arguments *arguments);

typedef struct {
    const char *name;
    Handler *handler;
    uint64_t keys;
    const char *usage;
    const char *summary;
} Command;

// Each is in the file of its name, and ends with a row of zeros.
extern const Command GAME_COMMANDS[], COACH_COMMANDS[], SEARCH_COMMANDS[], PRACTICE_COMMANDS[],
    TREE_COMMANDS[], RECORD_COMMANDS[];

// From tree_commands.c: the root of the game with this number. Refuses, with NO_NODE, if there is
// none.
NodeId find_game(Session *session, const Tree *tree, uint64_t number);

// From record_commands.c: goes to the place in a record that the arguments of `read` ask for.
bool open_as_asked(Session *session, Reading *reading, Record *record, const Arguments *arguments);

// What coach_commands.c shares with the others.

#define WORD_KEYS (KEY_BIT(KEY_WORDS) | KEY_BIT(KEY_NAMES))

// Makes a coach for the session's position, which speaks if WORD_KEYS ask for that.
void coach_begin(Coach *coach, Session *session, const Arguments *arguments, Budget *budget);

// The side of the person whose seat side= gives, or NO_SIDE.
Side learner_of(const Game *game, const Arguments *arguments);

// Reads a cell to look at. Before it refuses a foul, the coach says what that would make.
int read_advised_cell(Session *session, const Arguments *arguments);

// What game_commands.c shares with the others.

Handler command_show;

// Makes the game that the arguments of `new` describe, or refuses.
bool build_game(Session *session, const Arguments *arguments, Game *game);

// Gives a board the k that the arguments ask for, or else its usual one; or refuses.
bool choose_k(Shape *shape, const Arguments *arguments, Refusal *refusal);

// Refuses a game that cannot take another move.
bool require_unfinished(const Game *game, Refusal *refusal);

bool require_known_rule(const Game *game, Refusal *refusal);

// Refuses a position that cannot be searched. One in which a side resigned can.
bool require_open_position(const Game *game, Refusal *refusal);

// For when the tree found no memory. Returns false.
bool refuse_for_tree(Session *session);

// Where swap2 has a task other than play: finds the next mark to place, or else the choice.
bool decide_opening(Session *session, const Arguments *arguments, int *move, Choice *choice);

// Plays a legal move, and replies as `move` does.
bool play_and_reply(Session *session, int move);

// What a move is wanted for. Only a game that is rebuilt may have a foul.
typedef enum { TO_PLAY, TO_PLAY_AS_FOUL, TO_LOOK_AT } MoveUse;

// Returns the cell or PASS if it can be used so, or else refuses and returns NO_CELL.
int read_move(Session *session, const Game *game, Text text, MoveUse use);

// Reads a list of moves that could each be played now, and excludes all other cells; or refuses.
bool read_move_choice(Session *session, Text list, bool excluded[MAX_CELLS]);

#endif
