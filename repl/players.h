// Who is playing: two people, or a person and the computer.
#ifndef TTT_REPL_PLAYERS_H
#define TTT_REPL_PLAYERS_H

#include "game.h"

typedef enum { HUMAN, COMPUTER } Opponent;
typedef enum { LEVEL_RANDOM, LEVEL_EASY, LEVEL_MEDIUM, LEVEL_BEST } Level;

// In the order of the enums and ending with NULL.
extern const char *const OPPONENT_WORDS[], *const LEVEL_WORDS[];

#define LEVEL_CHOICES "random, easy, medium or best"

// The level and the side are kept, unused, while two people play.
typedef struct {
    Opponent opponent;
    Level level;
    Side side; // the person's
} Players;

bool parse_opponent(Text text, Opponent *opponent);
bool parse_level(Text text, Level *level);

#endif
