// What the proof-number search proves: lemmas. Along with their zones and the runs of fours, this
// is the only code of that search which must be right for its proofs to be.
#ifndef TTT_PROOF_THREATS_LEMMA_H
#define TTT_PROOF_THREATS_LEMMA_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

#include "proof/certificate.h"
#include "proof/tactics.h"
#include "proof/threats/zone.h"

// ---- The memory that lemmas and nodes live in

enum { ARENA_GRAIN = 8 };

// It is handed out in order, to any thread, and only ever freed as a whole.
typedef struct {
    char *bytes;
    size_t capacity;
    atomic_size_t used; // past the capacity once a request has failed
} Arena;

// NULL if there is no room.
static inline void *arena_take(Arena *arena, size_t size) {
    size = (size + ARENA_GRAIN - 1) / ARENA_GRAIN * ARENA_GRAIN;
    size_t offset = atomic_fetch_add_explicit(&arena->used, size, memory_order_relaxed);
    return offset + size <= arena->capacity ? arena->bytes + offset : NULL;
}

static inline bool arena_is_full(const Arena *arena) {
    return atomic_load_explicit(&arena->used, memory_order_relaxed) > arena->capacity;
}

// ---- Lemmas
//
// A lemma is a proved win: the attacker's move, a lemma for each defence, and the zone of it all.
// It holds in every position that fits the zone, so one lemma answers many defences.

// The two keys under which the search files a lemma, to try it in other branches.
typedef enum { BY_ATTACKS_AND_REPLY, BY_ATTACKS, LEMMA_INDEXES } LemmaIndex;

typedef struct Lemma Lemma;

// A defence, and the attacker's win after it.
typedef struct {
    Lemma *lemma; // NULL if the defence is a foul
    int16_t cell;
} Refutation;

struct Lemma {
    // For the tree:
    uint64_t key[LEMMA_INDEXES];
    Lemma *older[LEMMA_INDEXES]; // the next lemma with the same key
    Lemma *forward;              // its copy, during garbage collection
    // For the certificate:
    StepNumber step;
    uint32_t citations; // that are still to be written

    Lemma *rest;    // answers the defences that are not listed; NULL after a four, or if needless
    int16_t move;   // NO_CELL if the defender is to move
    int16_t plies;  // to the finished line, whatever the defence
    int16_t count;  // of refutations
    bool is_run;    // a run of fours, which has its cells in place of refutations
    bool is_four;   // the one refutation is of the block
    bool is_sealed; // what it rests on was dropped to make room, so it can no longer be written
    uint8_t cell_sets, cell_words, window_words, most_slack;
    uint64_t words[]; // the attacker's marks, the defender's, the zone, and then the refutations
};

typedef struct RefutationList {
    Refutation refutation;
    struct RefutationList *next;
} RefutationList;

// The defences of one position, all of which are refuted.
typedef struct {
    int move;          // the latest mark, or NO_CELL if the lemma is to start with the defender
    Lemma *after_pass; // NULL if the attacker has a four, whose block is then the one defence
    const RefutationList *refuted;
    bool is_symmetric; // of defences that are each other's images, only the lowest is refuted
} RefutedDefences;

size_t lemma_bytes(const Lemma *lemma);

const uint64_t *lemma_defender_marks(const Lemma *lemma);
Refutation *lemma_refutations(Lemma *lemma);

// Whether it holds here, with the attacker to move.
bool lemma_fits(const Lemma *lemma, const WindowCounts *counts, Side attacker);

// With the defender to move: takes out of `open` the defences that a fitting lemma answers.
void lemma_remove_answered(const Lemma *lemma, const WindowCounts *counts, Side attacker,
                           uint64_t open[]);

// These two return NULL if the arena is full.
Lemma *lemma_of_run(Arena *arena, WindowCounts *counts, Side attacker, const FourRun *run);
Lemma *lemma_of_defences(Arena *arena, WindowCounts *counts, Side attacker,
                         const RefutedDefences *defences);

typedef struct {
    Side attacker;
    Certificate *certificate;
    Budget *budget;
} LemmaWriter;

// Says that the lemma's step is wanted, so that its number is never given to another. Lemmas that
// share premises must all be held before the first is written.
void lemma_hold(const LemmaWriter *writer, Lemma *lemma);

// Writes a held lemma, and all that it rests on, as the steps of a certificate. None may be sealed
// unless it has been written. Returns its own step, or 0 if the budget is spent.
StepNumber lemma_write(const LemmaWriter *writer, Lemma *lemma);

#endif
