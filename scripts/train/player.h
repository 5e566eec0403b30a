// Plays quick games with the engine's own search, from random openings.
#ifndef TTT_TRAIN_PLAYER_H
#define TTT_TRAIN_PLAYER_H

#include "games.h"
#include "search/iterate.h"

typedef struct {
    Worker worker;
    Root root;
    TranspositionTable table;
    uint64_t nodes; // it starts no new depth after so many
} TrainingPlayer;

TrainingPlayer *player_create(const Network *network, uint64_t nodes);

void player_destroy(TrainingPlayer *player);

// Starts a game on one of the training boards, with a few marks that the judge finds about even.
void player_open(TrainingPlayer *judge, Random *random, TrainingGame *game);

// Plays on until the game is decided or MAX_PLY long. One move in `strays`, unless that is 0, is
// drawn from the policy, so that the games also show what follows a poor move.
void player_finish(TrainingPlayer *const players[2], int strays, Random *random,
                   TrainingGame *game);

#endif
