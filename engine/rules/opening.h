// The opening rule swap2, which makes the first player's advantage worth nothing. One player puts
// down three marks, for both sides. The other takes a side; or adds two marks, and leaves that
// choice to the first. Players have *seats*, named for the side that each has unless they swap.
#ifndef TTT_RULES_OPENING_H
#define TTT_RULES_OPENING_H

#include "rules/game.h"

// With a smaller k, the five marks could finish a line.
enum { SWAP2_MIN_K = 4 };

typedef enum { TASK_PLAY, TASK_PLACE, TASK_CHOOSE } Task;

#define CHOICE_NAMES                                                                               \
    { [CHOICE_X] = "x", [CHOICE_O] = "o", [CHOICE_ADD] = "add" }

// Puts a game without moves under swap2. Returns NULL, or why it cannot be.
const char *opening_begin_swap2(Game *game);

// What must be done next, if the game goes on.
Task opening_task(const Game *game);

// Who must do it.
Side opening_seat(const Game *game);

// Whether each seat plays the other's side.
bool opening_is_swapped(const Game *game);

// Makes a choice, and returns NULL; or returns why it cannot be made now.
const char *opening_choose(Game *game, Choice choice);

// The choice that was made after so many moves, or CHOICE_NONE.
Choice opening_choice_at(const Game *game, int move_count);

// Takes back a choice that was made after the last move. Returns false if there is none.
bool opening_undo_choice(Game *game);

#endif
