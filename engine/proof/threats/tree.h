// The AND/OR tree of the proof-number search: its nodes, how nodes and lemmas are found again, and
// garbage collection. Transpositions share their OR node, so strictly it is a graph.
#ifndef TTT_PROOF_THREATS_TREE_H
#define TTT_PROOF_THREATS_TREE_H

#include "proof/threats/lemma.h"

// An estimate of the work that a node's proof still needs. 0 means that there is none yet; a node
// is proved when it has a lemma, whatever its number.
typedef uint64_t ProofNumber;

// Of a disproved node: this search can find no win from it.
#define PN_INFINITE (UINT64_C(1) << 47)

typedef struct PnNode PnNode;

typedef struct {
    PnNode *child;          // of an OR node: NULL until the edge is first selected
    ProofNumber initial_pn; // stands in until the child has its own
    uint16_t weight;        // multiplies the child's proof number, in sixteenths
    int16_t cell;           // NO_CELL for a pass
} PnEdge;

// The attacker is to move, and one winning move proves the node.
typedef struct {
    ProofNumber initial_pn; // from the evaluation alone
    int16_t hint;           // the move of a lemma that nearly fits, or NO_CELL
    bool has_more_moves;    // than edges
} OrNode;

// The defender is to move, and every defence must be refuted.
typedef struct {
    uint64_t *open;    // the set of defences that no lemma answers yet
    Lemma *after_pass; // the attacker's win if the defender passes, once that is proved
    RefutationList *refuted;
    int16_t refuted_count;
    bool is_against_four; // then the block is the only defence, and no pass is tried
} AndNode;

struct PnNode {
    // Set before other threads can see the node:
    Signature signature; // of an OR node or a root
    uint64_t attack_key; // a hash of the attacker's unforced moves on the path, except for `move`
    int16_t reply;       // the defender's latest move, or NO_CELL after a pass
    int16_t move;        // of an AND node: the attacker's latest move, or NO_CELL at a root
    int16_t most_plies;  // that a win may take from here
    uint8_t depth;
    bool is_or : 1;
    bool is_forced : 1;        // the attacker's move blocks a four
    bool may_be_symmetric : 1; // so that it is worth looking for symmetries

    // Read by any thread at any time:
    _Atomic(Lemma *) lemma; // the proof, once there is one
    _Atomic ProofNumber pn;
    _Atomic uint64_t work; // the budget's nodes that were spent below it
    atomic_uchar visitors; // threads that are in it or below it

    // Guarded by the lock:
    SpinLock lock;
    bool is_symmetric;       // of moves that are each other's images, only the lowest is tried
    int16_t count, capacity; // of edges
    PnEdge *edges;           // NULL until the node is expanded
    union {
        OrNode or_node;
        AndNode and_node;
    };

    PnNode *next_root;
    PnNode *forward; // its copy, during garbage collection
};

// The memory is in two halves. When one is full, what is worth keeping is copied to the other.
typedef struct {
    Table *table;
    Arena arena;
    char *other_half;
    uint64_t generation; // how often that has happened
    int pressure;        // how often it has left the new half nearly full
    bool has_sealed;     // any lemma
    bool is_exhausted;
    const LemmaWriter *writer; // gets lemmas before they are sealed, unless it is NULL
    PnNode *roots;
} Tree;

// Takes so many eighths of the memory of a table that was just cleared.
void tree_init(Tree *tree, Table *table, size_t eighths);

// These three return NULL if there is none.
PnNode *tree_find_root(const Tree *tree, Signature signature);
PnNode *tree_find_node(const Tree *tree, Signature signature);
Lemma *tree_newest_lemma(const Tree *tree, uint64_t key);

void tree_add_root(Tree *tree, PnNode *node);
void tree_add_node(const Tree *tree, PnNode *node);

// Makes it the newest lemma under each of its keys that is not 0.
void tree_add_lemma(const Tree *tree, Lemma *lemma);

// Makes room by dropping the subtrees that took little work, and the lemmas that only they needed.
// Every pointer into the tree is then stale. Once that frees too little, lemmas are sealed too:
// each keeps its move and its zone, which is all that the search needs, and loses its premises. The
// tree is exhausted only if there is no room even for the roots' edges, or the budget is spent
// first.
void tree_collect_garbage(Tree *tree, int cell_words, Budget *budget);

#endif
