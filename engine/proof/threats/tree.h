// The memory of the best-first search: its nodes and lemmas, and how they are found again.
#ifndef TTT_PROOF_THREATS_TREE_H
#define TTT_PROOF_THREATS_TREE_H

#include "proof/threats/lemma.h"

typedef uint64_t Cost; // a guess at the work that a proof still needs; 0 is no guess yet

#define HOPELESS (UINT64_C(1) << 47)

typedef struct ProofNode ProofNode;

typedef struct {
    ProofNode *node; // NULL until it is needed
    Cost first_cost; // until the node has its own
    uint16_t weight; // what the node's cost counts for, in sixteenths
    int16_t cell;    // NO_CELL for a pass
} ProofEdge;

typedef struct {
    Cost guess;    // from the evaluation alone
    int16_t hint;  // the move of a lemma that nearly fits, or NO_CELL
    bool has_more; // moves than it has edges
} AttackState;

typedef struct {
    uint64_t *open; // the defences that no lemma answers yet
    Lemma *after_pass;
    Refuted *refuted;
    int16_t refuted_count;
    bool is_against_four; // so that the block is the one defence, and there is no pass
} DefenceState;

// What does not change is set before other threads can see the node. Its latch guards the rest,
// but for what is atomic.
struct ProofNode {
    Signature signature; // of a root, and of a node with the attacker to move, which paths share
    uint64_t kin;        // a key of the moves that the attacker chose freely, but for `move`
    int16_t reply;       // the defender's latest move, or NO_CELL after a pass
    int16_t move;        // with the defender to move: the attacker's latest, or NO_CELL at a root
    int16_t room;        // the plies that a win may take
    uint8_t depth;
    bool is_attack : 1;  // the attacker is to move
    bool is_forced : 1;  // the attacker's move blocks a four
    bool may_mirror : 1; // the position may have symmetries that are worth using

    _Atomic(Lemma *) lemma; // once it is proved
    _Atomic Cost cost;
    _Atomic uint64_t work;
    atomic_uchar visitors;
    Latch latch;
    bool is_mirrored;
    int16_t count, capacity; // of edges, of which there are none until it is expanded
    ProofEdge *edges;
    ProofNode *moved, *next_root;
    union {
        AttackState attack;
        DefenceState defence;
    };
};

// It has two halves of memory. When one is full, what is worth keeping moves to the other.
typedef struct {
    Table *table;
    Arena arena;
    char *other_half;
    uint64_t age; // how often that has happened
    bool is_exhausted;
    ProofNode *roots;
} Tree;

// Takes its memory from a table that was just cleared.
void tree_init(Tree *tree, Table *table, size_t eighths);

// These three return NULL if there is none.
ProofNode *tree_find_root(const Tree *tree, Signature signature);
ProofNode *tree_find_node(const Tree *tree, Signature signature);
Lemma *tree_newest_lemma(const Tree *tree, uint64_t kin);

void tree_add_root(Tree *tree, ProofNode *node);
void tree_add_node(const Tree *tree, ProofNode *node);

// Puts it first in the list of each of its kin that is not 0.
void tree_add_lemma(const Tree *tree, Lemma *lemma);

// Makes room, by dropping the nodes that took little work and the lemmas that only they needed.
// Every pointer into the tree is then stale. If little room comes of it, or a stop or the end of
// the time comes first, the tree is exhausted.
void tree_collect(Tree *tree, int cell_words, Budget *budget);

#endif
