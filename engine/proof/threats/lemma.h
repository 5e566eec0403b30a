#ifndef TTT_PROOF_THREATS_LEMMA_H
#define TTT_PROOF_THREATS_LEMMA_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

#include "proof/certificate.h"
#include "proof/tactics.h"
#include "proof/window_counts.h"

// Memory that is handed out in order, to any thread, and only ever freed as a whole.

enum { ARENA_GRAIN = 8 };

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

// A relevance zone: what a proof of the attacker's win depends on. The proof still stands if the
// defender is given extra marks, as long as none is on a cell that the attacker uses and no open
// window gets more than its slack: the marks that it can take before the defender, with the moves
// that the proof allows it, could finish it. It is never looser than a certificate's.

enum { MOST_SLACK = 3, WINDOW_WORDS = (MAX_WINDOWS + 63) / 64 };

typedef struct {
    int cell_words, window_words;
    CellSet used;
    int most_slack;                           // of any window
    uint64_t tight[MOST_SLACK][WINDOW_WORDS]; // a window's slack is the first set that holds it
} Zone;

// Makes the zone of a proof that depends on nothing.
void zone_init(Zone *zone, const WindowCounts *counts);

// Keeps each of the defender's open windows at least `margin` cells short of a line.
void zone_keep_short(Zone *zone, const WindowCounts *counts, Side defender, int margin);

// Takes slack for one mark in any one of these cells. Returns false if a window had none.
bool zone_spend(Zone *zone, const WindowCounts *counts, Side defender, const int16_t cells[],
                int count);

// Likewise for one mark in any cell where there is slack for it.
void zone_spend_anywhere(Zone *zone);

// The cells where one more mark would be too many for a window.
CellSet zone_tight_cells(const Zone *zone, const WindowCounts *counts, Side defender);

// Makes `zone` depend on all that `other` does.
void zone_merge(Zone *zone, const Zone *other);

// A proved win: the attacker's move, a lemma for each defence, and the zone that all of it depends
// on. It holds in every position that fits the zone, so one lemma answers many defences. This is
// the only code of the threat search that must be right for its proofs to be.

typedef enum { CLOSE_KIN, ANY_KIN, KINSHIPS } Kinship;

typedef struct Lemma Lemma;

typedef struct {
    Lemma *lemma;
    int16_t cell;
} Refutation;

struct Lemma {
    // For the tree, which finds lemmas by their kin and moves them:
    uint64_t kin[KINSHIPS];
    Lemma *older[KINSHIPS];
    Lemma *moved;
    // For the certificate:
    StepNumber step;
    uint32_t citations;

    Lemma *rest;   // answers the defences that are not listed; NULL after a four, or if all are
    int16_t move;  // NO_CELL if the defender is to move
    int16_t plies; // to the finished line, whatever the defence
    int16_t count; // of refutations
    bool is_run;   // of fours, which has its cells in place of them
    bool is_four;
    uint8_t cell_words, window_words, most_slack;
    uint64_t words[]; // the attacker's marks, the defender's, the zone, and then the refutations
};

// A defence that has been refuted, in a list.
typedef struct Refuted {
    Refutation refutation;
    struct Refuted *next;
} Refuted;

// The defences of one position, all of which are refuted.
typedef struct {
    int move;          // the latest mark, or NO_CELL if the lemma is to start with the defender
    Lemma *after_pass; // NULL if the attacker has a four, whose block is then the one defence
    const Refuted *refuted;
    bool is_mirrored; // of defences that are each other's images, only the lowest is refuted
} Cover;

size_t lemma_bytes(const Lemma *lemma);

const uint64_t *lemma_marks(const Lemma *lemma, bool of_defender);
Refutation *lemma_refutations(Lemma *lemma);
int16_t *lemma_run(Lemma *lemma);

// Whether it holds here, with the attacker to move.
bool lemma_fits(const Lemma *lemma, const WindowCounts *counts, Side attacker);

// With the defender to move: takes out of `open` the defences that a fitting lemma answers.
void lemma_answer(const Lemma *lemma, const WindowCounts *counts, Side attacker, uint64_t open[]);

// The free cells, or only the lowest of those that are each other's images.
CellSet open_cells(const WindowCounts *counts, bool is_mirrored);

// These two return NULL if the arena is full.
Lemma *lemma_of_run(Arena *arena, WindowCounts *counts, Side attacker, const FourRun *run);
Lemma *lemma_of_cover(Arena *arena, WindowCounts *counts, Side attacker, const Cover *cover);

// Writes a lemma, and all that it rests on, as the steps of a certificate.

// Returns the lemma's own step, or 0 if the budget is spent. A tree's lemmas can be written once.
StepNumber lemma_write(Lemma *lemma, Side attacker, Certificate *certificate, Budget *budget);

#endif
