// The terms of a Gomocup match, which INFO lines set: the rule, and limits of time, memory
// and threads.
#ifndef TTT_GOMOCUP_TERMS_H
#define TTT_GOMOCUP_TERMS_H

#include "base/budget.h"
#include "base/refusal.h"
#include "rules/board.h"

// In milliseconds. Each limit may be NO_LIMIT.
typedef struct {
    uint64_t turn;
    uint64_t match;
    uint64_t left;      // as the manager last said, less what was used since
    uint64_t used;      // in this game
    uint64_t increment; // as announced, which only Yixin-Board does
    uint64_t gains[2];  // by how much `left` rose after each of the last two moves
    bool is_fresh;      // no move has been made since the manager gave `left`
} MatchClock;

void match_clock_set_left(MatchClock *clock, uint64_t left);

// The time left may come just before the start of the game that it is for.
void match_clock_new_game(MatchClock *clock);

// At least 1, or NO_LIMIT if nothing limits the time.
uint64_t match_clock_allowance(const MatchClock *clock, int free_cells);

void match_clock_charge(MatchClock *clock, uint64_t milliseconds);

typedef struct {
    MatchClock clock;
    uint64_t rule;
    uint64_t memory_bytes; // this and `nodes` may be NO_LIMIT
    uint64_t nodes;
    uint64_t depth; // 0 for no limit
    uint64_t threads;
    uint64_t table_kb; // 0 leaves it to the engine
    bool shows_detail;
    bool skips_images; // YXNBEST ranks only one of moves that mirror each other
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
