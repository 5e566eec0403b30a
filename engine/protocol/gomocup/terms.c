#include "protocol/gomocup/terms.h"

#include <inttypes.h>

#include "engine.h"

enum {
    FREE_STYLE = 0,
    UNLIMITED_TIME_LEFT = INT32_MAX,
    PROGRAM_MB = 6, // code, stack and buffers: all but the table
    THREAD_MB = 3,  // for each thread beyond the first
};

typedef enum {
    TIMEOUT_TURN,
    TIMEOUT_MATCH,
    TIME_LEFT,
    MAX_MEMORY,
    MAX_NODE,
    THREAD_NUM,
    RULE,
    TERMS
} Term;

static const char *const TERM_NAMES[TERMS] = {
    [TIMEOUT_TURN] = "timeout_turn",
    [TIMEOUT_MATCH] = "timeout_match",
    [TIME_LEFT] = "time_left",
    [MAX_MEMORY] = "max_memory",
    [MAX_NODE] = "max_node",
    [THREAD_NUM] = "thread_num",
    [RULE] = "rule",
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
        terms->clock.is_fresh = true;
        break;
    case MAX_MEMORY:
        terms->memory_bytes = zero_is_no_limit(value);
        break;
    case MAX_NODE:
        terms->nodes = zero_is_no_limit(value);
        break;
    case THREAD_NUM:
        terms->threads = value < 1 ? 1 : value < MAX_THREADS ? value : MAX_THREADS;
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
        .threads = 1,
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

bool terms_mean_move_now(Text words) {
    uint64_t value = 1;
    return text_is(text_take_word(&words), TERM_NAMES[TIMEOUT_TURN]) &&
           text_to_number(text_trim(words), &value) == NUMBER_OK && value == 0;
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
        return refuse(refusal, NO_MEMORY, "max_memory is too small; at least %d bytes are needed",
                      (PROGRAM_MB + 1) << 20);
    return true;
}

int terms_threads(const Terms *terms) {
    uint64_t most = ((terms->memory_bytes >> 20) - PROGRAM_MB - 1) / THREAD_MB + 1;
    return (int)(terms->threads < most ? terms->threads : most);
}

size_t terms_table_mb(const Terms *terms, size_t wanted_mb) {
    uint64_t room =
        (terms->memory_bytes >> 20) - PROGRAM_MB - THREAD_MB * (uint64_t)(terms_threads(terms) - 1);
    return room < wanted_mb ? (size_t)room : wanted_mb;
}
