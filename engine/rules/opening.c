#include "rules/opening.h"

#include <stddef.h>

const char *opening_begin_swap2(Game *game) {
    if (game->board.marks > 0 || game->board.turn != game->first)
        return "swap2 starts on an empty board";
    if (game->board.shape.k < SWAP2_MIN_K)
        return "swap2 needs four or more in a row, as on a board of size 15";
    game->is_swap2 = true;
    return NULL;
}

// The index of the choice that settles the sides.
static int last_choice(const Game *game) {
    return game->choices[0] == CHOICE_ADD;
}

Task opening_task(const Game *game) {
    if (!game->is_swap2 || game->choices[last_choice(game)] != CHOICE_NONE)
        return TASK_PLAY;
    return game->move_count < game_opening_moves(game) ? TASK_PLACE : TASK_CHOOSE;
}

static Side chooser(const Game *game) {
    return last_choice(game) ? game->first : opponent(game->first);
}

Side opening_seat(const Game *game) {
    switch (opening_task(game)) {
    case TASK_PLACE:
        return opponent(chooser(game));
    case TASK_CHOOSE:
        return chooser(game);
    default:
        return opening_is_swapped(game) ? opponent(game->board.turn) : game->board.turn;
    }
}

bool opening_is_swapped(const Game *game) {
    return game->choices[last_choice(game)] == (chooser(game) == SIDE_X ? CHOICE_O : CHOICE_X);
}

const char *opening_choose(Game *game, Choice choice) {
    if (game->result != RESULT_NONE || opening_task(game) != TASK_CHOOSE)
        return "there is nothing to choose now";
    if (choice == CHOICE_ADD && last_choice(game))
        return "two marks were added already, so the choice is x or o";
    game->choices[last_choice(game)] = choice;
    return NULL;
}

Choice opening_choice_at(const Game *game, int move_count) {
    if (move_count != SWAP2_MARKS && move_count != SWAP2_MOST_MARKS)
        return CHOICE_NONE;
    return game->choices[move_count == SWAP2_MOST_MARKS];
}

bool opening_undo_choice(Game *game) {
    if (opening_choice_at(game, game->move_count) == CHOICE_NONE)
        return false;
    game->choices[game->move_count == SWAP2_MOST_MARKS] = CHOICE_NONE;
    return true;
}
