#include "check/checker.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MALFORMED "the line is malformed"
#define NO_MEMORY "there is not enough memory"

// Each of the next functions moves `*at` past what it takes.

static bool take(const char **at, const char *text) {
    const char *rest = *at;
    for (; *text; text++)
        if (*rest++ != *text)
            return false;
    *at = rest;
    return true;
}

// From 1 to `most`; 0 if there is no such number.
static size_t take_number(const char **at, size_t most) {
    size_t number = 0;
    for (; **at >= '0' && **at <= '9' && number <= most; ++*at)
        number = 10 * number + (size_t)(**at - '0');
    return number <= most ? number : 0;
}

static int take_cell(const char **at, const Grid *grid) {
    return (int)take_number(at, (size_t)grid->cells) - 1; // which makes none NOWHERE
}

// 'x' or 'o'; 0 if it is neither.
static char take_side(const char **at) {
    return (char)(**at == 'x' || **at == 'o' ? *(*at)++ : 0);
}

static bool is_at_end(const char *at) {
    return at[strspn(at, " \t\r\n")] == '\0';
}

static bool take_word_gap(const char **at) {
    return **at == ' ' && (*at)[1] > ' ' && take(at, " ");
}

static const Theorem *take_theorem(const char **at, const Checker *checker) {
    size_t number = take_number(at, checker->count);
    return number ? &checker->theorems[number - 1] : NULL;
}

static bool take_rows(const char **at, Checker *checker) {
    for (int cell = 0; cell < checker->grid.cells; cell++) {
        if (cell > 0 && cell % checker->grid.width == 0 && !take(at, "/"))
            return false;
        if (!(checker->board[cell] = take_side(at)) && !take(at, "."))
            return false;
    }
    return true;
}

static bool take_marks(const char **at, const Grid *grid, Theorem *theorem) {
    memset(theorem->holder, FREE, (size_t)grid->cells);
    for (int cell = 0; !take(at, " ");) {
        if (take(at, "/"))
            continue;
        char side = take_side(at);
        int cells = side || take(at, ".") ? 1 : (int)take_number(at, GRID_CELLS);
        if (cells == 0 || cell + cells > grid->cells)
            return false;
        if (side)
            theorem->holder[cell] = side == theorem->hero ? HERO : RIVAL;
        cell += cells;
    }
    return true;
}

static void claimed_position(const Checker *checker, char hero, GridPosition *position) {
    signed char holder[GRID_CELLS] = {FREE};
    for (int cell = 0; cell < checker->grid.cells; cell++)
        if (checker->board[cell])
            holder[cell] = checker->board[cell] == hero ? HERO : RIVAL;
    grid_position_init(position, &checker->grid, holder);
}

// Nothing stands for free-style.
static bool take_rule(const char **at, Checker *checker) {
    Grid *grid = &checker->grid;
    checker->has_rule = take(at, " rule=");
    if (!checker->has_rule)
        return true;
    grid->can_hurt = true;
    if (take(at, "renju first="))
        return (grid->restricted = take_side(at)) && grid->k == 5;
    grid->can_hurt = grid->width > grid->k || grid->height > grid->k;
    return take(at, "exact");
}

static const char *read_claim(Checker *checker, const char *at) {
    const char *keys = at;
    int width = take(&at, "size=") ? (int)take_number(&at, GRID_SIDE) : 0;
    int height = take(&at, "x") ? (int)take_number(&at, GRID_SIDE) : 0;
    int k = take(&at, " k=") ? (int)take_number(&at, GRID_SIDE) : 0;
    if (width < 3 || height < 3 || k < 3)
        return "the claim needs a size and a k from 3 to 26";
    Grid *grid = &checker->grid;
    grid_init(grid, width, height, k);
    if (!take_rule(&at, checker))
        return "the claim's rule must be exact, or renju with first= and k=5";
    if (!take(&at, " board=") || !take_rows(&at, checker) || !take(&at, " turn=") ||
        !(checker->turn = take_side(&at)) || !take(&at, " value="))
        return "the claim needs a board of its size, a turn and a value";
    checker->value = *at;
    if (!(take(&at, "win") || take(&at, "draw") || take(&at, "loss")) || !is_at_end(at) ||
        (size_t)(at - keys) >= sizeof checker->claim)
        return "the claim must end with a value of win, draw or loss";
    snprintf(checker->claim, sizeof checker->claim, "%.*s", (int)(at - keys), keys);
    GridPosition position;
    claimed_position(checker, 'x', &position);
    if (has_line(grid, &position, HERO, 'x') || has_line(grid, &position, RIVAL, 'o') ||
        !memchr(position.holder, FREE, (size_t)grid->cells))
        return "the claim's game is over";
    return NULL;
}

static const char *read_answers(Checker *checker, const char *at) {
    Inference *inference = &checker->inference;
    while (take_word_gap(&at)) {
        int reply = NOWHERE;
        if (!take(&at, "*") && (reply = take_cell(&at, &checker->grid)) == NOWHERE)
            return MALFORMED;
        const char *cause = MALFORMED;
        if (take(&at, ":")) {
            const Theorem *answer = take_theorem(&at, checker);
            cause = answer ? infer_answer(inference, reply, answer) : "an answer cites no step";
        } else if (take(&at, "!")) {
            int cell = take_cell(&at, &checker->grid);
            cause = cell != NOWHERE ? infer_finish(inference, reply, cell) : MALFORMED;
        }
        if (cause)
            return cause;
    }
    int reply = NOWHERE;
    if (!is_at_end(at))
        return MALFORMED;
    const char *cause = infer_all_answered(inference, &reply);
    if (reply == NOWHERE)
        return cause;
    snprintf(checker->cause, sizeof checker->cause, "%s %d", cause, reply + 1);
    return checker->cause;
}

static const char *read_pairs(Checker *checker, const char *at) {
    int partner[GRID_CELLS];
    for (int cell = 0; cell < checker->grid.cells; cell++)
        partner[cell] = NOWHERE;
    while (take_word_gap(&at)) {
        int one = take_cell(&at, &checker->grid);
        int other = take(&at, "-") ? take_cell(&at, &checker->grid) : NOWHERE;
        if (one == NOWHERE || other == NOWHERE)
            return MALFORMED;
        if (one == other || partner[one] != NOWHERE || partner[other] != NOWHERE)
            return "a cell is paired twice";
        partner[one] = other;
        partner[other] = one;
    }
    return is_at_end(at) ? infer_paired(&checker->inference, partner) : MALFORMED;
}

// Makes sure of a draft to work on, and of a place for one more theorem.
static bool make_room(Checker *checker) {
    if (checker->count == checker->capacity) {
        size_t capacity = 2 * checker->capacity + 1;
        Theorem *theorems = realloc(checker->theorems, capacity * sizeof *theorems);
        if (!theorems)
            return false;
        checker->theorems = theorems;
        checker->capacity = capacity;
    }
    size_t cells = (size_t)checker->grid.cells;
    Theorem *draft = &checker->draft;
    if (!draft->holder && !(draft->holder = malloc(2 * cells + (size_t)checker->grid.windows)))
        return false;
    draft->needs = (unsigned char *)draft->holder + cells;
    draft->slack = draft->holder + 2 * cells;
    return true;
}

// A step takes its number only once it holds, so it cannot cite itself.
static const char *read_step(Checker *checker, const char *at, bool has_pairs) {
    if (!make_room(checker))
        return NO_MEMORY;
    Theorem *draft = &checker->draft;
    size_t number = take_number(&at, checker->count + 1);
    if (!number)
        return "a step needs the next number, or one that is in use";
    int move = NOWHERE;
    if (!take(&at, " ") || !(draft->hero = take_side(&at)) || !take(&at, " ") ||
        !take_marks(&at, &checker->grid, draft) ||
        (!take(&at, "pass") && (move = take_cell(&at, &checker->grid)) == NOWHERE))
        return MALFORMED;
    const char *cause = infer_move(&checker->inference, &checker->grid, draft, move, has_pairs);
    if (cause || (cause = has_pairs ? read_pairs(checker, at) : read_answers(checker, at)))
        return cause;
    if (number > checker->count)
        checker->theorems[checker->count++] = (Theorem){0};
    Theorem replaced = checker->theorems[number - 1];
    checker->theorems[number - 1] = *draft;
    *draft = replaced;
    return NULL;
}

// Takes a step that shows, of the claim's position, what the value needs of one side.
static bool take_support(const char **at, const Checker *checker, bool of_mover) {
    const Theorem *theorem = take(at, " ") ? take_theorem(at, checker) : NULL;
    if (!theorem || (theorem->hero == checker->turn) != of_mover ||
        (of_mover ? theorem->only_waits : !theorem->passes) ||
        (checker->value != 'd' && !theorem->wins))
        return false;
    GridPosition position;
    signed char slack[GRID_WINDOWS];
    claimed_position(checker, theorem->hero, &position);
    return theorem_fits(theorem, &checker->grid, &position, slack);
}

static const char *read_end(const Checker *checker, const char *at) {
    // On an empty board where a mark never hurts, the mover can steal the other's way not to lose.
    size_t cells = (size_t)checker->grid.cells;
    bool is_empty = !memchr(checker->board, 'x', cells) && !memchr(checker->board, 'o', cells);
    bool needs_mover =
        checker->value == 'w' || (checker->value == 'd' && (!is_empty || checker->grid.can_hurt));
    if ((needs_mover && !take_support(&at, checker, true)) ||
        (checker->value != 'w' && !take_support(&at, checker, false)))
        return "the steps that the end cites do not show the claim";
    return is_at_end(at) ? NULL : MALFORMED;
}

static const char *read_in_turn(Checker *checker, const char *at) {
    if (checker->stage == WANTS_CLAIM)
        return "no claim comes before this line";
    if (checker->stage == WANTS_VERSION) {
        checker->stage = WANTS_STEPS;
        size_t version = take(&at, "version ") ? take_number(&at, 2) : 0;
        if (!version || !is_at_end(at))
            return "only versions 1 and 2 are known";
        return version == 1 && checker->has_rule ? "version 1 has no rule but free-style" : NULL;
    }
    if (take(&at, "step "))
        return read_step(checker, at, false);
    if (take(&at, "pairs "))
        return read_step(checker, at, true);
    checker->stage = WANTS_CLAIM;
    return take(&at, "end") ? read_end(checker, at) : "there is no such kind of line";
}

Finding checker_read(Checker *checker, const char *line) {
    if (!take(&line, "info proof "))
        return LINE_ACCEPTED;
    const char *cause = NULL;
    if (take(&line, "claim ")) {
        bool was_midway = checker_is_midway(checker);
        checker_reset(checker);
        cause = read_claim(checker, line);
        checker->stage = cause ? IS_SKIPPING : WANTS_VERSION;
        if (was_midway)
            cause = "the certificate before this one has no end";
    } else if (checker->stage != IS_SKIPPING && (cause = read_in_turn(checker, line))) {
        checker->stage = IS_SKIPPING;
    }
    if (cause && cause != checker->cause)
        snprintf(checker->cause, sizeof checker->cause, "%s", cause);
    return cause ? LINE_REFUSED : checker->stage == WANTS_CLAIM ? CLAIM_VERIFIED : LINE_ACCEPTED;
}

bool checker_is_midway(const Checker *checker) {
    return checker->stage == WANTS_VERSION || checker->stage == WANTS_STEPS;
}

void checker_reset(Checker *checker) {
    while (checker->count > 0)
        free(checker->theorems[--checker->count].holder);
    free(checker->theorems);
    free(checker->draft.holder);
    checker->theorems = NULL;
    checker->capacity = 0;
    checker->draft = (Theorem){0};
    checker->stage = WANTS_CLAIM;
}
