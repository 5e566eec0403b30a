// The terms of a Gomocup match, which INFO lines set: the rule, and limits of time, memory
// and threads.
#ifndef TTT_GOMOCUP_TERMS_H
#define TTT_GOMOCUP_TERMS_H

#include "gomocup/clock.h"
#include "protocol/refusal.h"
#include "rules/board.h"

typedef struct {
    MatchClock clock;
    uint64_t rule;
    uint64_t memory_bytes; // this and `nodes` may be NO_LIMIT
    uint64_t nodes;
    uint64_t threads;
    uint64_t table_kb; // 0 leaves it to the engine
    bool shows_detail;
    bool is_yixin; // the manager has used Yixin-Board's commands, and numbers the rules as it does
    bool misread;  // a value was not a number, and `complaint` has not been sent yet
    Refusal complaint;
} Terms;

void terms_init(Terms *terms);

// Reads the words after INFO. A manager takes no reply to it, so faults wait for terms_check.
void terms_read(Terms *terms, Text words);

// Whether the words after INFO ask for a move at once.
bool terms_mean_move_now(Text words);

// These two refuse terms that the engine cannot play under.
bool terms_check(Terms *terms, Refusal *refusal);
bool terms_rule(const Terms *terms, Rule *rule, Refusal *refusal);

// These two give what the memory limit has room for. The terms must have been checked.
int terms_threads(const Terms *terms);
size_t terms_table_mb(const Terms *terms, size_t default_mb);

#endif
