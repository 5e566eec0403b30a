#include "gomocup/terms.h"

#include <inttypes.h>

#include "base/thread.h"
#include "search/clock.h"
#include "search/root.h"

enum {
    UNLIMITED_TIME_LEFT = INT32_MAX,
    MOST_TABLE_MB = 65536,
    PROGRAM_MB = 6, // code, stack and buffers: all but the table
    THREAD_MB = 3,  // for each thread beyond the first
};

// Yixin-Board's number for renju is the specification's for a continuous game.
enum { NUMBER_FREESTYLE = 0, NUMBER_EXACT = 1, NUMBER_YIXIN_RENJU = 2, NUMBER_RENJU = 4 };

typedef enum {
    TIMEOUT_TURN,
    TIMEOUT_MATCH,
    TIME_LEFT,
    TIME_INCREMENT,
    MAX_MEMORY,
    MAX_NODE,
    MOST_DEPTH,
    NBESTSYM,
    THREAD_NUM,
    HASH_SIZE,
    SHOW_DETAIL,
    RULE,
    TERMS
} Term;

static const char *const TERM_NAMES[TERMS] = {
    [TIMEOUT_TURN] = "timeout_turn", [TIMEOUT_MATCH] = "timeout_match",
    [TIME_LEFT] = "time_left",       [TIME_INCREMENT] = "time_increment",
    [MAX_MEMORY] = "max_memory",     [MAX_NODE] = "max_node",
    [THREAD_NUM] = "thread_num",     [HASH_SIZE] = "hash_size",
    [SHOW_DETAIL] = "show_detail",   [RULE] = "rule",
    [MOST_DEPTH] = "max_depth",      [NBESTSYM] = "nbestsym",
};

static uint64_t least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static uint64_t reduced(uint64_t limit, uint64_t amount) {
    return limit == NO_LIMIT ? NO_LIMIT : limit - least(limit, amount);
}

void match_clock_set_left(MatchClock *clock, uint64_t left) {
    if (!clock->is_fresh) {
        clock->gains[1] = clock->gains[0];
        clock->gains[0] = left == NO_LIMIT ? 0 : reduced(left, clock->left);
    }
    clock->left = left;
    clock->is_fresh = true;
}

// One rise may be a person who changed the limit, but two running are an increment.
static uint64_t increment_of(const MatchClock *clock) {
    return clock->increment ? clock->increment : least(clock->gains[0], clock->gains[1]);
}

void match_clock_new_game(MatchClock *clock) {
    if (!clock->is_fresh)
        clock->left = NO_LIMIT;
    clock->used = clock->gains[0] = clock->gains[1] = 0;
}

uint64_t match_clock_allowance(const MatchClock *clock, int free_cells) {
    uint64_t time = clock->turn;
    // Increments can take the time left above the match's own, so the manager's word comes first.
    uint64_t left = clock->left != NO_LIMIT ? clock->left : reduced(clock->match, clock->used);
    if (left != NO_LIMIT)
        time = least(time, clock_share(left, increment_of(clock), free_cells));
    return time == NO_LIMIT ? NO_LIMIT : clock_less_margin(time);
}

void match_clock_charge(MatchClock *clock, uint64_t milliseconds) {
    uint64_t cost = milliseconds + 1; // rounded up
    clock->left = reduced(clock->left, cost);
    clock->used += cost;
    clock->is_fresh = false;
}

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
        match_clock_set_left(&terms->clock, value >= UNLIMITED_TIME_LEFT ? NO_LIMIT : value);
        break;
    case TIME_INCREMENT:
        terms->clock.increment = value;
        break;
    case MAX_MEMORY:
        terms->memory_bytes = zero_is_no_limit(value);
        break;
    case MAX_NODE:
        terms->nodes = zero_is_no_limit(value);
        break;
    case MOST_DEPTH:
        terms->depth = value < MAX_DEPTH ? value : 0;
        break;
    case NBESTSYM:
        terms->skips_images = value > 0;
        break;
    case THREAD_NUM:
        terms->threads = value < 1 ? 1 : value < MAX_THREADS ? value : MAX_THREADS;
        break;
    case HASH_SIZE:
        terms->table_kb = value;
        break;
    case SHOW_DETAIL:
        terms->shows_detail = value > 0;
        break;
    default:
        terms->rule = value;
    }
}

void terms_init(Terms *terms) {
    *terms = (Terms){
        .clock = {.turn = NO_LIMIT, .match = NO_LIMIT, .left = NO_LIMIT},
        .rule = NUMBER_FREESTYLE,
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
    Text digits = text;
    // An overdue engine has no time left, and Yixin-Board's "max_node -1" sets no limit.
    bool means_zero =
        (term == TIME_LEFT || term == MAX_NODE || term == MOST_DEPTH) && text_skip(&digits, "-");
    uint64_t value = 0;
    if (text_to_number(digits, &value) == NUMBER_MALFORMED) {
        terms->misread = true;
        refuse(&terms->complaint, BAD_ARGUMENT, "INFO %s needs a whole number, not %s",
               TERM_NAMES[term], quote(text).string);
    } else {
        set_term(terms, term, means_zero ? 0 : value);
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
    if (terms->memory_bytes >> 20 <= PROGRAM_MB)
        return refuse(refusal, NO_MEMORY, "max_memory is too small; at least %d bytes are needed",
                      (PROGRAM_MB + 1) << 20);
    return true;
}

bool terms_rule(const Terms *terms, Rule *rule, Refusal *refusal) {
    uint64_t number = terms->rule;
    if (number == NUMBER_RENJU || (number == NUMBER_YIXIN_RENJU && terms->is_yixin))
        *rule = RULE_RENJU;
    else if (number == NUMBER_EXACT)
        *rule = RULE_EXACT;
    else if (number == NUMBER_FREESTYLE)
        *rule = RULE_FREESTYLE;
    else
        return refuse(refusal, BAD_ARGUMENT,
                      "rule %" PRIu64 " is not supported; 0 is free-style, 1 exactly five, 4 renju",
                      number);
    return true;
}

int terms_threads(const Terms *terms) {
    uint64_t most = ((terms->memory_bytes >> 20) - PROGRAM_MB - 1) / THREAD_MB + 1;
    return (int)(terms->threads < most ? terms->threads : most);
}

size_t terms_table_mb(const Terms *terms, size_t default_mb) {
    uint64_t wanted = terms->table_kb ? ((terms->table_kb - 1) >> 10) + 1 : default_mb;
    wanted = wanted < MOST_TABLE_MB ? wanted : MOST_TABLE_MB;
    uint64_t room =
        (terms->memory_bytes >> 20) - PROGRAM_MB - THREAD_MB * (uint64_t)(terms_threads(terms) - 1);
    room -= room > 1; // the program all but fills PROGRAM_MB, and some C libraries are larger
    return (size_t)(room < wanted ? room : wanted);
}
