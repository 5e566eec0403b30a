// What the parts of the best-first search share. best_first.c has the method.
#ifndef TTT_PROOF_THREATS_HUNT_H
#define TTT_PROOF_THREATS_HUNT_H

#include "proof/threats/guide.h"
#include "proof/threats/tree.h"

// One thread's search. Its counts hold the position of the node that a function is given.
typedef struct {
    Tree *tree;
    WindowCounts *counts;
    Guide *guide;
    Budget *budget;
    Side attacker, defender;
} Hunt;

// The mover, if it is the defender, must have no line to finish at once.
typedef struct {
    Side attacker, mover;
    int most_plies; // or ANY_PLIES
} Quarry;

enum { UNIT_COST = 16 }; // the least, and as a weight the one that changes nothing

static inline Cost cost_capped(uint64_t cost) {
    return cost < HOPELESS ? cost : HOPELESS - 1;
}

// About `cost` times two to the power of steps / per_doubling.
static inline Cost cost_doubled(Cost cost, int steps, int per_doubling) {
    Cost between = cost * (uint64_t)(per_doubling + steps % per_doubling) / (uint64_t)per_doubling;
    int doublings = steps / per_doubling;
    return doublings < __builtin_clzll(between) ? cost_capped(between << doublings) : HOPELESS - 1;
}

static inline int hunt_cell_words(const Hunt *hunt) {
    return words_for(shape_cells(hunt->counts->board.shape));
}

// nodes.c. Those that return a node return NULL if the arena is full.

Signature quarry_signature(Quarry quarry, const WindowCounts *counts);

// What one of the attacker's free choices adds to a node's kin.
uint64_t kin_of_move(int cell);

// The parts of a child that follow from its parent.
ProofNode child_head(const ProofNode *parent);

// With the defender to move: a new node, not yet looked at.
ProofNode *defence_node(const Hunt *hunt, const ProofNode *head);

// With the attacker to move: the position's node. A new one is proved, or has a cost.
ProofNode *attack_node(const Hunt *hunt, ProofNode *head);

// Proves the node by a new lemma, unless that is NULL.
void node_adopt(const Hunt *hunt, ProofNode *node, Lemma *lemma);

bool node_is_symmetric(const Hunt *hunt, const ProofNode *node);

// Lists the cells with their policy.
void hunt_rate(const Hunt *hunt, Side mover, const CellSet *cells, RatedMoves *moves);

// attacks.c and defences.c. With the latch of an unproved node closed, each brings it up to date
// with its children, and returns the edge to follow. That has no node if there is none.

ProofEdge revise_attack(const Hunt *hunt, ProofNode *node);
ProofEdge revise_defence(const Hunt *hunt, ProofNode *node);

#endif
