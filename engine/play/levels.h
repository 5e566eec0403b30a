// The computer player's levels.
#ifndef TTT_PLAY_LEVELS_H
#define TTT_PLAY_LEVELS_H

#include "rules/board.h"

typedef enum { LEVEL_RANDOM, LEVEL_EASY, LEVEL_MEDIUM, LEVEL_BEST } Level;

// Chooses a free cell in an unfinished game, for a level that does not search.
int level_choose(const Board *board, Level level, uint64_t seed);

#endif
