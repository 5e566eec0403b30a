#include "check/logic.h"

#include <string.h>

static void add_mark(GridPosition *position, const Grid *grid, int cell, Holder holder) {
    position->holder[cell] = (signed char)holder;
    for (int i = 0; i < grid->through_count[cell]; i++)
        position->marks[holder][grid->through[cell][i]]++;
}

void grid_position_init(GridPosition *position, const Grid *grid, const signed char holder[]) {
    memset(position->holder, FREE, (size_t)grid->cells);
    memset(position->marks[HERO], 0, (size_t)grid->windows);
    memset(position->marks[RIVAL], 0, (size_t)grid->windows);
    for (int cell = 0; cell < grid->cells; cell++)
        if (holder[cell] != FREE)
            add_mark(position, grid, cell, (Holder)holder[cell]);
}

static bool is_open(const GridPosition *position, int window, Holder holder) {
    return position->marks[holder == HERO ? RIVAL : HERO][window] == 0;
}

bool theorem_fits(const Theorem *theorem, const Grid *grid, const GridPosition *position,
                  signed char slack[]) {
    memcpy(slack, theorem->slack, (size_t)grid->windows);
    for (int cell = 0; cell < grid->cells; cell++) {
        if (position->holder[cell] == theorem->holder[cell])
            continue;
        if (theorem->is_used[cell] &&
            (theorem->holder[cell] == HERO || position->holder[cell] == RIVAL))
            return false;
        for (int i = 0; position->holder[cell] == RIVAL && i < grid->through_count[cell]; i++)
            slack[grid->through[cell][i]]--;
    }
    bool fits = true;
    for (int window = 0; window < grid->windows; window++)
        fits &= (slack[window] >= 0) | !is_open(position, window, RIVAL);
    return fits;
}

// The most that any theorem can allow: a window must stay a mark short of a line.
static void allow_short_of_line(const Grid *grid, const GridPosition *position,
                                signed char slack[]) {
    for (int window = 0; window < grid->windows; window++)
        slack[window] = (signed char)(is_open(position, window, RIVAL)
                                          ? grid->k - 1 - position->marks[RIVAL][window]
                                          : BLOCKED);
}

// Marks as used a window that the hero has all of, but for `missing` cells, one of which is `cell`.
static bool use_line(const Inference *inference, int cell, int missing, signed char is_used[]) {
    const Grid *grid = inference->grid;
    for (int i = 0; i < grid->through_count[cell]; i++) {
        int window = grid->through[cell][i];
        if (inference->position.marks[HERO][window] == grid->k - missing) {
            for (int j = 0; j < grid->k; j++)
                is_used[grid->window[window][j]] = true;
            return true;
        }
    }
    return false;
}

const char *infer_move(Inference *inference, const Grid *grid, Theorem *theorem, int move) {
    inference->grid = grid;
    inference->theorem = theorem;
    inference->answer_count = 0;
    memset(inference->is_answered, false, (size_t)grid->cells);
    GridPosition *position = &inference->position;
    grid_position_init(position, grid, theorem->holder);
    if (memchr(position->marks[RIVAL], grid->k, (size_t)grid->windows))
        return "the other side has a line already";
    allow_short_of_line(grid, position, theorem->slack);
    memset(theorem->is_used, false, (size_t)grid->cells);
    theorem->wins = true;
    theorem->passes = move == NOWHERE;
    inference->has_line = false;
    if (move == NOWHERE)
        return NULL;
    if (position->holder[move] != FREE)
        return "the move's cell is taken";
    add_mark(position, grid, move, HERO);
    theorem->is_used[move] = true;
    return NULL;
}

void infer_line(Inference *inference, int move) {
    inference->has_line =
        move != NOWHERE && use_line(inference, move, 0, inference->theorem->is_used);
}

// Whether the position still fits after the reply, given the slack that is left before it.
static bool reply_fits(const Inference *inference, const Theorem *answer, const signed char slack[],
                       int reply) {
    const Grid *grid = inference->grid;
    for (int i = 0; answer->holder[reply] != RIVAL && i < grid->through_count[reply]; i++) {
        int window = grid->through[reply][i];
        if (slack[window] < 1 && is_open(&inference->position, window, RIVAL))
            return false;
    }
    return !answer->is_used[reply];
}

const char *infer_answer(Inference *inference, int reply, const Theorem *answer) {
    const Grid *grid = inference->grid;
    const GridPosition *position = &inference->position;
    Theorem *theorem = inference->theorem;
    signed char slack[GRID_WINDOWS];
    signed char after_reply[GRID_WINDOWS];
    if (inference->has_line)
        return "a move that finishes a line has no reply";
    if (answer->hero != theorem->hero || !theorem_fits(answer, grid, position, slack))
        return "an answer does not fit the position";
    if (reply != NOWHERE &&
        (position->holder[reply] != FREE || !reply_fits(inference, answer, slack, reply)))
        return "an answer does not fit its reply";
    memcpy(after_reply, slack, (size_t)grid->windows);
    int end = reply == NOWHERE ? grid->cells : reply + 1;
    for (int cell = reply == NOWHERE ? 0 : reply; cell < end; cell++) {
        if (position->holder[cell] != FREE || inference->is_answered[cell] ||
            !reply_fits(inference, answer, slack, cell))
            continue;
        inference->is_answered[cell] = true;
        for (int i = 0; answer->holder[cell] != RIVAL && i < grid->through_count[cell]; i++)
            after_reply[grid->through[cell][i]] = (signed char)(slack[grid->through[cell][i]] - 1);
    }
    signed char *least = theorem->slack;
    for (int window = 0, count = grid->windows; window < count; window++) {
        bool is_less = is_open(position, window, RIVAL) & (after_reply[window] < least[window]);
        least[window] = (signed char)(is_less ? after_reply[window] : least[window]);
    }
    for (int cell = 0, count = grid->cells; cell < count; cell++)
        if (answer->is_used[cell])
            theorem->is_used[cell] = true;
    theorem->wins &= answer->wins;
    inference->answer_count++;
    return NULL;
}

const char *infer_finish(Inference *inference, int reply, int cell) {
    signed char is_used[GRID_CELLS] = {false};
    signed char slack[GRID_WINDOWS];
    if (inference->position.holder[cell] != FREE || !use_line(inference, cell, 1, is_used))
        return "a finishing cell makes no line";
    allow_short_of_line(inference->grid, &inference->position, slack);
    Theorem finish = {inference->theorem->hero,   true,    false,
                      inference->position.holder, is_used, slack};
    return infer_answer(inference, reply, &finish);
}

static bool window_has(const Grid *grid, int window, int cell) {
    for (int i = 0; i < grid->k; i++)
        if (grid->window[window][i] == cell)
            return true;
    return false;
}

// Whether a window in line with this one is open, and lacks only cells of it, but not `cell`.
static bool is_subsumed(const Inference *inference, int window, Holder holder, int cell) {
    const Grid *grid = inference->grid;
    const GridPosition *position = &inference->position;
    int first = grid->first_in_row[window];
    for (int other = first; other < grid->windows && grid->first_in_row[other] == first; other++) {
        bool subsumes = is_open(position, other, holder) &&
                        position->marks[holder][other] > position->marks[holder][window];
        for (int i = 0; subsumes && i < grid->k; i++) {
            int lacking = grid->window[other][i];
            subsumes = position->holder[lacking] != FREE ||
                       (lacking != cell && window_has(grid, window, lacking));
        }
        if (subsumes)
            return true;
    }
    return false;
}

// Whether some answered reply is in every window through `cell` that matters to either side.
static bool is_dominated(const Inference *inference, int cell) {
    const Grid *grid = inference->grid;
    int count = 0;
    int mattering[2 * 4 * GRID_SIDE];
    for (int i = 0; i < grid->through_count[cell]; i++)
        for (Holder holder = HERO; holder <= RIVAL; holder++)
            if (is_open(&inference->position, grid->through[cell][i], holder) &&
                !is_subsumed(inference, grid->through[cell][i], holder, cell))
                mattering[count++] = grid->through[cell][i];
    for (int i = 0; i < (count ? grid->k : grid->cells); i++) {
        int other = count ? grid->window[mattering[0]][i] : i;
        bool dominates = inference->is_answered[other];
        for (int j = 1; dominates && j < count; j++)
            dominates = window_has(grid, mattering[j], other);
        if (dominates)
            return true;
    }
    return false;
}

static void answer_mirror_images(Inference *inference) {
    const Grid *grid = inference->grid;
    const signed char *holder = inference->position.holder;
    for (int symmetry = 1; symmetry < GRID_SYMMETRIES; symmetry++) {
        bool is_symmetric = true;
        for (int cell = 0; is_symmetric && cell < grid->cells; cell++)
            is_symmetric =
                holder[cell] == FREE || holder[cell] == holder[grid_image(grid, symmetry, cell)];
        for (int cell = 0; is_symmetric && cell < grid->cells; cell++)
            inference->is_answered[grid_image(grid, symmetry, cell)] |=
                inference->is_answered[cell];
    }
}

// Mirroring and domination hold only in the position itself, and in those that are plainly better.
static void allow_nothing_worse(Inference *inference) {
    const Grid *grid = inference->grid;
    for (int window = 0; window < grid->windows; window++) {
        if (inference->theorem->slack[window] > 0)
            inference->theorem->slack[window] = 0;
        for (int i = 0; is_open(&inference->position, window, HERO) && i < grid->k; i++)
            inference->theorem->is_used[grid->window[window][i]] = true;
    }
}

const char *infer_all_answered(Inference *inference, int *unanswered) {
    if (inference->has_line)
        return NULL;
    bool is_first = true;
    for (int cell = 0; cell < inference->grid->cells; cell++) {
        if (inference->position.holder[cell] != FREE || inference->is_answered[cell])
            continue;
        if (is_first) {
            allow_nothing_worse(inference);
            answer_mirror_images(inference);
            is_first = false;
        }
        if (!inference->is_answered[cell] && !is_dominated(inference, cell)) {
            *unanswered = cell;
            return "nothing answers the reply";
        }
    }
    inference->theorem->wins &= inference->answer_count > 0; // or else the board is full
    return NULL;
}

const char *infer_paired(Inference *inference, const int partner[]) {
    const Grid *grid = inference->grid;
    for (int cell = 0; cell < grid->cells; cell++) {
        if (partner[cell] != NOWHERE && inference->position.holder[cell] != FREE)
            return "a paired cell is taken";
        if (partner[cell] != NOWHERE)
            inference->theorem->is_used[cell] = true;
    }
    for (int window = 0; window < grid->windows; window++) {
        bool is_met = !is_open(&inference->position, window, RIVAL);
        for (int i = 0; !is_met && i < grid->k; i++) {
            int cell = grid->window[window][i];
            is_met = partner[cell] > cell && window_has(grid, window, partner[cell]);
        }
        if (!is_met)
            return "an open window holds no pair";
    }
    inference->theorem->wins = false;
    return NULL;
}
