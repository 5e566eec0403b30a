// A proved win: the attacker's move, a lemma for each defence, and the zone that all of it depends
// on. It holds in every position that fits the zone, so one lemma answers many defences. This is
// the only code of the threat search that must be right for its proofs to be.
#ifndef TTT_PROOF_THREATS_LEMMA_H
#define TTT_PROOF_THREATS_LEMMA_H

#include "proof/certificate.h"
#include "proof/threats/arena.h"
#include "proof/threats/fours.h"
#include "proof/threats/zone.h"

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

#endif
