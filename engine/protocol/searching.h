// What the commands that search have in common: limits, reports of progress, and heeding `stop`.
#ifndef TTT_PROTOCOL_SEARCHING_H
#define TTT_PROTOCOL_SEARCHING_H

#include "protocol/arguments.h"
#include "protocol/session.h"

#define LIMIT_KEYS (KEY_BIT(KEY_MOVETIME) | KEY_BIT(KEY_NODES))
#define PLAYER_KEYS (KEY_BIT(KEY_LEVEL) | LIMIT_KEYS | KEY_BIT(KEY_CLOCK) | KEY_BIT(KEY_INCREMENT))

// What an info line has after the keys that all of them share.
typedef enum { DETAIL_NONE, DETAIL_LINE, DETAIL_RANKING, DETAIL_VALUES } Detail;

typedef struct {
    Session *session;
    Budget budget;
    Detail detail;
    const Value *values; // for DETAIL_VALUES
    uint64_t due_ms;     // when the next report is
} Reporter;

// Starts the budget's clock.
void reporter_begin(Reporter *reporter, Session *session, Limits limits, Detail detail);

// Writes an info line, if they are wanted. Every search ends with this.
void reporter_report(Reporter *reporter);

Limits limits_of(const Session *session, const Arguments *arguments);

// Refuses a position that cannot be searched, and makes sure of the tables.
bool prepare_search(Session *session, Purpose purpose);

// Refuses an increment without a clock.
bool require_clock(Session *session, const Arguments *arguments);

// Searches as PLAYER_KEYS ask, or refuses.
bool choose_move(Session *session, const Arguments *arguments, Reporter *reporter, int *move);

// The game as the board has it, without an end such as a resignation.
Game position_game(const Session *session);

#endif
