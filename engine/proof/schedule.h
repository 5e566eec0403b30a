// The question of what one position is worth, which the methods work at in turns that double in
// length, since no one of them suits every position. The table and the tree carry their work over.
#ifndef TTT_PROOF_SCHEDULE_H
#define TTT_PROOF_SCHEDULE_H

#include "proof/prover.h"
#include "rules/value.h"

typedef enum { WIN_HUNT, LOSS_HUNT, FULL_SEARCH, METHODS } Method;

// All zero is a question not yet begun.
typedef struct {
    Value value;   // for the mover; VALUE_UNKNOWN until it is proved
    int move;      // keeps the value
    int plies;     // the winner finishes within this many; 0 if no bound is known
    int room;      // the most plies of the search that has a lemma for that; 0 if none has
    bool is_final; // no quicker win is in reach
    bool suits_threats;
    // By attacker:
    bool cannot_win[2];
    bool is_paired[2];   // which is why it cannot,
    bool is_unpaired[2]; // or no more is spent on that
    Cost outlook[2];
    uint64_t served[METHODS]; // nodes, times their price
    uint64_t nodes, quicker_nodes;
} Schedule;

// Runs one more turn on an unfinished game, which the prover holds as it did in the earlier ones.
void schedule_advance(Schedule *schedule, Prover *prover, Side mover, Budget *budget);

// Once the value is known: searches until it has a quicker win, or gives up on one.
void schedule_quicken(Schedule *schedule, Prover *prover, Side mover, Budget *budget);

// The lemma for a proved win or loss, if there is one.
Lemma *schedule_lemma(const Schedule *schedule, const Prover *prover, Side mover);

#endif
