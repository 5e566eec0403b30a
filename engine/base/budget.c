#include "base/budget.h"

#include <time.h>

enum { NODES_BETWEEN_CHECKS = 128, MICROSECONDS_BETWEEN_WATCHES = 1000 };

static uint64_t now_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
}

static uint64_t narrowed(uint64_t limit, uint64_t used, uint64_t parts) {
    return limit == NO_LIMIT || used >= limit ? limit : used + (limit - used) / parts;
}

Budget budget_start(Limits limits, Watcher *watcher, void *context) {
    return (Budget){
        .limits = limits,
        .watcher = watcher,
        .context = context,
        .started_us = now_us(),
    };
}

uint64_t budget_elapsed_ms(const Budget *budget) {
    return (now_us() - budget->started_us) / 1000;
}

bool budget_check(Budget *budget) {
    if (budget->spent)
        return false;
    uint64_t now = now_us();
    if (budget->watcher && now - budget->watched_us >= MICROSECONDS_BETWEEN_WATCHES) {
        budget->watched_us = now;
        budget->stopped = budget->watcher(budget->context);
    }
    uint64_t nodes = budget->nodes;
    budget->spent = budget->stopped || nodes > budget->limits.nodes ||
                    (now - budget->started_us) / 1000 >= budget->limits.movetime_ms;
    if (budget->spent)
        budget->next_check = 0;
    else if (budget->limits.nodes - nodes < NODES_BETWEEN_CHECKS)
        budget->next_check = budget->limits.nodes + 1;
    else
        budget->next_check = nodes + NODES_BETWEEN_CHECKS;
    return !budget->spent;
}

Limits budget_narrow(Budget *budget, uint64_t parts) {
    Limits old = budget->limits;
    Limits part = {
        .nodes = narrowed(old.nodes, budget->nodes, parts),
        .movetime_ms = narrowed(old.movetime_ms, budget_elapsed_ms(budget), parts),
    };
    budget_set_limits(budget, part);
    return old;
}

void budget_allow(Budget *budget, Limits limits, uint64_t nodes) {
    if (budget->nodes + nodes < limits.nodes)
        limits.nodes = budget->nodes + nodes;
    budget_set_limits(budget, limits);
}

void budget_set_limits(Budget *budget, Limits limits) {
    budget->limits = limits;
    budget->spent = budget->stopped || budget->nodes > limits.nodes;
    budget->next_check = 0;
}
