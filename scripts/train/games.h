// The record of a training game, and the files that the trainer reads and writes.
#ifndef TTT_TRAIN_GAMES_H
#define TTT_TRAIN_GAMES_H

#include <stdio.h>

#include "eval/position.h"

enum { CACHE_LINE = 64 };

typedef struct {
    int played;
    int best;  // the cell that the search preferred, or NO_CELL if there was no search
    int score; // that search's, for the mover
} TrainingPly;

// X moves first.
typedef struct {
    Shape shape;
    Rule rule;
    int length;
    int last_score; // for the side to move after the last ply
    TrainingPly plies[MAX_PLY];
} TrainingGame;

void training_game_start(const TrainingGame *game, Board *board);

// A game is a line of numbers, in the order of the fields.
void training_game_write(const TrainingGame *game, FILE *file);

// Returns false at the end of the file.
bool training_game_read(TrainingGame *game, FILE *file);

// A network file, as network.h describes it. Reading any other ends the program.
void weights_write(const Network *network, FILE *file);

void weights_read(Network *network, const char *path);

// These end the program if they fail.

FILE *open_to_read(const char *path);

// The memory is zeroed, and starts a cache line.
void *allocate(size_t bytes);

_Noreturn void give_up(const char *subject, const char *cause);

#endif
