// Writes the lines of a certificate, as check/CERTIFICATES.txt defines them. Several threads may
// write steps at once, but only the first calls the sink: the others' lines wait for its next one.
#ifndef TTT_PROOF_CERTIFICATE_H
#define TTT_PROOF_CERTIFICATE_H

#include <stddef.h>

#include "base/budget.h"
#include "base/thread.h"
#include "proof/cells.h"
#include "rules/value.h"

// Takes one line, without "info proof " or an end.
typedef void ProofSink(void *context, const char *line, size_t length);

typedef uint32_t StepNumber; // from 1; 0 is none

enum { CERTIFICATE_LINE_BYTES = 24 * MAX_CELLS, MOST_SPARE_NUMBERS = 1024 };
enum { BACKLOG_BYTES = 8 * CERTIFICATE_LINE_BYTES };

typedef struct {
    ProofSink *sink;
    void *context;
    SpinLock lock; // held while a line is made, so numbers come in the order of the lines
    StepNumber highest;
    int spare_count;
    StepNumber spare[MOST_SPARE_NUMBERS]; // numbers of steps that are not needed again
    char *text; // one of the backlogs: it takes new lines while the other's go to the sink
    size_t length;
    char backlogs[2][BACKLOG_BYTES];
} Certificate;

// A written step, as a later one cites it.
typedef struct {
    StepNumber number;
    bool is_last_use; // so that the checker may forget it
} Citation;

typedef struct {
    int16_t reply;  // NO_CELL for every reply that is left and that it can answer
    int16_t finish; // the cell that finishes a line, where no step is cited
    Citation step;
} Answer;

// What a step is about: `side` plays `move`, or passes with NO_CELL. `owned` are the marks of x and
// o, with or without that move.
typedef struct {
    Side side;
    const CellSet *owned;
    int move;
    Budget *helper; // of a thread other than the first, whose step is 0 once that is spent
} StepHead;

void certificate_claim(Certificate *certificate, const Board *board, Value value, ProofSink *sink,
                       void *context);

StepNumber certificate_step(Certificate *certificate, StepHead head, const Answer answers[],
                            int count);

// The move threatens to finish a line in `block`. A reply there is met by `then`, or if that is no
// step by finishing a line in `finish`. If that is `block` itself, the reply is a foul.
StepNumber certificate_threat(Certificate *certificate, StepHead head, int block, Citation then,
                              int finish);

// `cells` has the two cells of one pair after another.
StepNumber certificate_pairing(Certificate *certificate, StepHead head, const int16_t cells[],
                               int count);

// Either may be 0.
void certificate_end(Certificate *certificate, StepNumber of_mover, StepNumber of_waiter);

#endif
