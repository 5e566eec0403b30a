#include "proof/full/exhaustive_steps.h"

#include "proof/full/exhaustive.h"
#include "proof/full/wide_pairing.h"

static Citation write_move(const ProofWalk *walk);

static StepHead head_of(const ProofWalk *walk, int move) {
    return (StepHead){walk->side, walk->counts->owned, move};
}

// Returns 0 if there is none.
static StepNumber write_pairing(const ProofWalk *walk, int move, int sweeps) {
    MoveList pairs;
    if (walk->aim == ATTACKER ||
        !wide_pairing_find(walk->counts, opponent(walk->side), sweeps, walk->budget, &pairs))
        return 0;
    return certificate_pairing(walk->certificate, head_of(walk, move), pairs.cell, pairs.count);
}

static Citation write_reply(const ProofWalk *walk, int cell) {
    counts_mark(walk->counts, cell, opponent(walk->side));
    Citation step = write_move(walk);
    counts_unmark(walk->counts, cell);
    return step;
}

static StepNumber write_quiet(const ProofWalk *walk, int move) {
    MoveList replies;
    exhaustive_moves(walk->counts, &replies);
    Rebuttal rebuttals[MAX_CELLS];
    for (int i = 0; i < replies.count; i++) {
        rebuttals[i] = (Rebuttal){replies.cell[i], .step = write_reply(walk, replies.cell[i])};
        if (!rebuttals[i].step.number)
            return 0;
    }
    return certificate_step(walk->certificate, head_of(walk, move), rebuttals, replies.count);
}

static StepNumber write_replies(const ProofWalk *walk, int move) {
    LiveCells live;
    if (live_cells_init(&live, &walk->counts->board))
        return bitmask_write_replies(walk, &live, move);
    int threats[2] = {0};
    int count = counts_threats(walk->counts, walk->side, threats);
    if (count == 0) {
        StepNumber step = write_pairing(walk, move, FEW_SWEEPS);
        return step ? step : write_quiet(walk, move);
    }
    Citation then = {0};
    if (count == 1 && !(then = write_reply(walk, threats[0])).number)
        return 0;
    return certificate_threat(walk->certificate, head_of(walk, move), threats[0], then, threats[1]);
}

static StepNumber write_new_move(const ProofWalk *walk) {
    WindowCounts *counts = walk->counts;
    StepNumber step = write_pairing(walk, NO_CELL, FEW_SWEEPS);
    if (step)
        return step;
    Side attacker = walk->aim == ATTACKER ? walk->side : opponent(walk->side);
    int move = exhaustive_solve(counts, attacker, walk->side, walk->table, NULL, walk->budget);
    if (walk->budget->spent)
        return 0;
    counts_mark(counts, move, walk->side);
    step = write_replies(walk, move);
    counts_unmark(counts, move);
    return step;
}

static Citation write_move(const ProofWalk *walk) {
    Signature signature = counts_signature(walk->counts);
    StepNumber step = walk_recall(walk, signature);
    uint64_t nodes_before = walk->budget->nodes;
    if (step || !budget_spend(walk->budget, counts_scan_nodes(walk->counts)))
        return (Citation){step, false};
    LiveCells live;
    if (live_cells_init(&live, &walk->counts->board))
        return bitmask_write_move(walk, &live);
    step = write_new_move(walk);
    walk_remember(walk, signature, step, walk->budget->nodes - nodes_before);
    return (Citation){step, false};
}

StepNumber exhaustive_write(const ProofWalk *walk, Side mover, int sweeps) {
    int threats[2];
    if (mover == walk->side && counts_threats(walk->counts, mover, threats))
        return certificate_step(walk->certificate, head_of(walk, threats[0]), NULL, 0);
    StepNumber step = write_pairing(walk, NO_CELL, sweeps);
    if (step)
        return step;
    return mover == walk->side ? write_move(walk).number : write_replies(walk, NO_CELL);
}
