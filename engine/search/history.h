// What one thread has learned about moves in this search, which corrects the network's policy.
//
// A fight in one part of the board comes up again under most moves elsewhere. So a move is
// remembered two ways: by itself, and with its cell's patterns.
#ifndef TTT_SEARCH_HISTORY_H
#define TTT_SEARCH_HISTORY_H

#include "base/random.h"
#include "search/movepick.h"

enum { MAX_HISTORY = 4096 };

// A larger table would crowd Gomocup's least max_memory.
enum { PATTERNS_SLOTS = 1 << 14 };

// An entry is within MAX_HISTORY of zero, and is high if its move has often cut searches off. The
// second table is hashed, and a collision costs only a poorer order.
typedef struct {
    int16_t by_spot[2][MAX_SPOTS];
    int16_t by_patterns[PATTERNS_SLOTS];
    int16_t killers[MAX_PLY + 1]; // the last move that cut off a search at each ply
} History;

// How much policy each sort of entry adds at MAX_HISTORY, and the killer move gets.
typedef struct {
    int by_spot, by_patterns, killer;
} HistoryWeights;

// Forgets everything, and gives each move a little at random, which varies the games.
void history_init(History *history, Random *random);

void history_add_to_policy(const History *history, HistoryWeights weights, const Position *position,
                           MovePicker *picker);

// Rewards the move that was picked last, which cut the search off, and penalises those before it.
// `depth` is in sixteenths of a ply.
void history_reward(History *history, const Position *position, const MovePicker *picker,
                    int depth);

#endif
