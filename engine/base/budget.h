// How long a search may go on.
#ifndef TTT_BASE_BUDGET_H
#define TTT_BASE_BUDGET_H

#include <stdbool.h>
#include <stdint.h>

#define NO_LIMIT UINT64_MAX

typedef struct {
    uint64_t nodes;
    uint64_t movetime_ms;
} Limits;

// Called at the first node and then about once a millisecond. Returning true ends the search.
typedef bool Watcher(void *context);

typedef struct {
    Limits limits;
    uint64_t nodes;
    Watcher *watcher; // may be NULL
    void *context;
    uint64_t started_us;
    uint64_t watched_us;
    uint64_t next_check; // the node count at which to look at limits and watcher again
    bool stopped;        // by the watcher
    bool spent;          // stopped, or at a limit
} Budget;

// Starts the clock.
Budget budget_start(Limits limits, Watcher *watcher, void *context);

uint64_t budget_elapsed_ms(const Budget *budget);

static inline bool budget_is_unlimited(const Budget *budget) {
    return budget->limits.nodes == NO_LIMIT && budget->limits.movetime_ms == NO_LIMIT;
}

// Looks at the limits and the watcher now. Returns whether the search may go on.
bool budget_check(Budget *budget);

// Counts work, of which one node should be no more than a few microseconds. Returns whether the
// search may go on; once false, it stays false.
static inline bool budget_spend(Budget *budget, uint64_t nodes) {
    budget->nodes += nodes;
    return budget->nodes < budget->next_check || budget_check(budget);
}

// Narrows the limits to one part in `parts` of what is left of them, for one phase of a search.
// Returns the old limits, for budget_set_limits when the phase is over.
Limits budget_narrow(Budget *budget, uint64_t parts);

// Sets `limits`, but with no more than `nodes` further nodes.
void budget_allow(Budget *budget, Limits limits, uint64_t nodes);

// Replaces the limits, which count from the start. Wider ones revive a budget, unless stopped.
void budget_set_limits(Budget *budget, Limits limits);

#endif
