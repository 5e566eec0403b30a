#include "protocol/gomocup/terms.h"

#include <inttypes.h>

enum {
    FREE_STYLE = 0,
    UNLIMITED_TIME_LEFT = INT32_MAX,
    PROGRAM_MB = 6, // code, stack and buffers: all but the table
};

typedef enum { TIMEOUT_TURN, TIMEOUT_MATCH, TIME_LEFT, MAX_MEMORY, MAX_NODE, RULE, TERMS } Term;

static const char *const TERM_NAMES[TERMS] = {
    [TIMEOUT_TURN] = "timeout_turn", [TIMEOUT_MATCH] = "timeout_match", [TIME_LEFT] = "time_left",
    [MAX_MEMORY] = "max_memory",     [MAX_NODE] = "max_node",           [RULE] = "rule",
};

static uint64_t zero_is_no_limit(uint64_t value) {
    return value ? value : NO_LIMIT;
}

static void set_term(Terms *terms, Term term, uint64_t value) {
    switch (term) {
    case TIMEOUT_TURN:
        terms->clock.turn = value;
        break;
    case TIMEOUT_MATCH:
        terms->clock.match = zero_is_no_limit(value);
        break;
    case TIME_LEFT:
        terms->clock.left = value >= UNLIMITED_TIME_LEFT ? NO_LIMIT : value;
        break;
    case MAX_MEMORY:
        terms->memory_bytes = zero_is_no_limit(value);
        break;
    case MAX_NODE:
        terms->nodes = zero_is_no_limit(value);
        break;
    default:
        terms->rule = value;
    }
}

void terms_init(Terms *terms) {
    *terms = (Terms){
        .clock = {.turn = NO_LIMIT, .match = NO_LIMIT, .left = NO_LIMIT},
        .rule = FREE_STYLE,
        .memory_bytes = NO_LIMIT,
        .nodes = NO_LIMIT,
    };
}

void terms_read(Terms *terms, Text words) {
    Text name = text_take_word(&words);
    Term term = 0;
    while (term < TERMS && !text_is(name, TERM_NAMES[term]))
        term++;
    if (term == TERMS)
        return;

    Text text = text_trim(words);
    bool overdue = term == TIME_LEFT && text.length > 0 && text.start[0] == '-';
    uint64_t value = 0;
    if (text_to_number(text_after(text, overdue), &value) == NUMBER_MALFORMED) {
        terms->misread = true;
        refuse(&terms->complaint, BAD_ARGUMENT, "INFO %s needs a whole number, not %s",
               TERM_NAMES[term], quote(text).string);
    } else {
        set_term(terms, term, overdue ? 0 : value);
    }
}

bool terms_check(Terms *terms, Refusal *refusal) {
    if (terms->misread) {
        terms->misread = false;
        *refusal = terms->complaint;
        return false;
    }
    if (terms->rule != FREE_STYLE)
        return refuse(refusal, BAD_ARGUMENT,
                      "rule %" PRIu64 " is not supported; only rule 0, five or more in a row, is",
                      terms->rule);
    if (terms->memory_bytes >> 20 <= PROGRAM_MB)
        return refuse(refusal, NO_MEMORY, "max_memory is too small; at least %d MB are needed",
                      PROGRAM_MB + 1);
    return true;
}

size_t terms_table_mb(const Terms *terms, size_t wanted_mb) {
    uint64_t room = (terms->memory_bytes >> 20) - PROGRAM_MB;
    return room < wanted_mb ? (size_t)room : wanted_mb;
}
