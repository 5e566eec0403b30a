#include "check/logic.h"

#include <string.h>

#include "check/foul.h"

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

static char side_of(const Inference *inference, Holder holder) {
    return (inference->theorem->hero == 'x') == (holder == HERO) ? 'x' : 'o';
}

static bool needs_exact(const Grid *grid, char side) {
    return grid->can_hurt && (!grid->restricted || grid->restricted == side);
}

// Whether filling the window would make only an overline, which is no line for this side.
static bool is_spoilt(const Grid *grid, const GridPosition *position, int window, Holder holder,
                      char side) {
    for (int end = 0; needs_exact(grid, side) && end < 2; end++)
        if (grid->beyond[window][end] != NOWHERE &&
            position->holder[grid->beyond[window][end]] == (int)holder)
            return true;
    return false;
}

bool has_line(const Grid *grid, const GridPosition *position, Holder holder, char side) {
    if (!memchr(position->marks[holder], grid->k, (size_t)grid->windows))
        return false;
    for (int window = 0; window < grid->windows; window++)
        if (position->marks[holder][window] == grid->k &&
            !is_spoilt(grid, position, window, holder, side))
            return true;
    return false;
}

bool theorem_fits(const Theorem *theorem, const Grid *grid, const GridPosition *position,
                  signed char slack[]) {
    memcpy(slack, theorem->slack, (size_t)grid->windows);
    for (int cell = 0; cell < grid->cells; cell++) {
        if (position->holder[cell] == theorem->holder[cell])
            continue;
        if (theorem->needs[cell] & USED &&
            (theorem->holder[cell] != FREE || position->holder[cell] == RIVAL))
            return false;
        if (theorem->needs[cell] & BARRED && position->holder[cell] == HERO)
            return false;
        for (int i = 0; position->holder[cell] == RIVAL && i < grid->through_count[cell]; i++)
            slack[grid->through[cell][i]]--;
    }
    bool fits = true;
    for (int window = 0; window < grid->windows; window++)
        fits &= (slack[window] >= 0) | !is_open(position, window, RIVAL);
    return fits;
}

// Starts a theorem about the inference's position with the most that any can allow: a window must
// stay a mark short of a line, unless it stays spoilt.
static void allow_short_of_line(const Inference *inference, Theorem *theorem) {
    const Grid *grid = inference->grid;
    const GridPosition *position = &inference->position;
    signed char *slack = theorem->slack;
    for (int window = 0, count = grid->windows, k = grid->k; window < count; window++)
        slack[window] =
            (signed char)(is_open(position, window, RIVAL) ? k - 1 - position->marks[RIVAL][window]
                                                           : BLOCKED);
    memset(theorem->needs, 0, (size_t)grid->cells);
    if (!grid->can_hurt)
        return;
    for (int cell = 0; cell < grid->cells; cell++)
        theorem->needs[cell] = position->holder[cell] == HERO ? USED : 0;
    for (int window = 0; window < grid->windows; window++) {
        if (slack[window] > 0 || !is_open(position, window, RIVAL) ||
            !is_spoilt(grid, position, window, RIVAL, side_of(inference, RIVAL)))
            continue;
        slack[window] = (signed char)grid->k;
        for (const short *end = grid->beyond[window]; end < grid->beyond[window] + 2; end++)
            if (*end != NOWHERE && position->holder[*end] == RIVAL)
                theorem->needs[*end] |= USED;
    }
}

// Whether the hero's mark in this free cell makes a line. If so, the theorem needs that.
static bool use_line(const Inference *inference, int cell, unsigned char needs[]) {
    const Grid *grid = inference->grid;
    char side = side_of(inference, HERO);
    for (int i = 0; i < grid->through_count[cell]; i++) {
        int window = grid->through[cell][i];
        if (inference->position.marks[HERO][window] < grid->k - 1 ||
            is_spoilt(grid, &inference->position, window, HERO, side))
            continue;
        for (int j = 0; j < grid->k; j++)
            needs[grid->window[window][j]] |= USED;
        needs[cell] |= grid->can_hurt ? BARRED : 0;
        for (int end = 0; needs_exact(grid, side) && end < 2; end++)
            if (grid->beyond[window][end] != NOWHERE)
                needs[grid->beyond[window][end]] |= BARRED;
        return true;
    }
    return false;
}

// Whether the free cell is a foul for the holder. `scope` gets what that depends on.
static bool is_forbidden(Inference *inference, Holder holder, int cell, Scope *scope) {
    *scope = (Scope){0};
    return side_of(inference, holder) == inference->grid->restricted &&
           is_foul(inference->grid, inference->position.holder, holder, cell, scope);
}

static bool can_move(Inference *inference, Holder holder) {
    Scope scope;
    for (int cell = 0; cell < inference->grid->cells; cell++)
        if (inference->position.holder[cell] == FREE &&
            !is_forbidden(inference, holder, cell, &scope))
            return true;
    return false;
}

// Whether the hero may play in this free cell. If so, the theorem needs that to stay so.
static bool use_legal(Inference *inference, int move) {
    Scope scope;
    if (is_forbidden(inference, HERO, move, &scope))
        return false;
    scope.has[move] = true;
    for (int cell = 0; cell < inference->grid->cells; cell++)
        if (scope.has[cell])
            inference->theorem->needs[cell] |=
                scope.has_two_threes || inference->position.holder[cell] == RIVAL ? FIXED : BARRED;
    return true;
}

// Whether the reply is a foul. If so, the theorem needs that to stay so.
static bool use_foul(Inference *inference, int reply) {
    Scope scope;
    if (!is_forbidden(inference, RIVAL, reply, &scope))
        return false;
    for (int cell = 0; cell < inference->grid->cells; cell++)
        inference->theorem->needs[cell] |= scope.has[cell] ? FIXED : 0;
    return true;
}

static void fix_every_cell(Inference *inference) {
    memset(inference->theorem->needs, FIXED, (size_t)inference->grid->cells);
}

const char *infer_move(Inference *inference, const Grid *grid, Theorem *theorem, int move,
                       bool has_pairs) {
    inference->grid = grid;
    inference->theorem = theorem;
    inference->answer_count = 0;
    inference->has_won = inference->answers_pass = false;
    memset(inference->is_answered, false, (size_t)grid->cells);
    GridPosition *position = &inference->position;
    grid_position_init(position, grid, theorem->holder);
    if (has_line(grid, position, RIVAL, side_of(inference, RIVAL)))
        return "the other side has a line already";
    allow_short_of_line(inference, theorem);
    theorem->wins = true;
    theorem->passes = move == NOWHERE;
    theorem->only_waits = false;
    if (move == NOWHERE) {
        if (grid->can_hurt && !has_pairs && !(theorem->only_waits = can_move(inference, HERO)))
            fix_every_cell(inference);
        return NULL;
    }
    if (position->holder[move] != FREE)
        return "the move's cell is taken";
    theorem->needs[move] |= USED;
    inference->has_won = !has_pairs && use_line(inference, move, theorem->needs);
    if (grid->can_hurt && !inference->has_won && !use_legal(inference, move))
        return "the move is a foul";
    add_mark(position, grid, move, HERO);
    return NULL;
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
    return !(answer->needs[reply] & USED);
}

// Takes on what the answer needs, given the slack that it has left after the replies.
static void depend_on(Inference *inference, const Theorem *answer, const signed char slack[]) {
    Theorem *theorem = inference->theorem;
    signed char *least = theorem->slack;
    for (int window = 0, count = inference->grid->windows; window < count; window++) {
        bool is_less =
            is_open(&inference->position, window, RIVAL) & (slack[window] < least[window]);
        least[window] = (signed char)(is_less ? slack[window] : least[window]);
    }
    unsigned char *needs = theorem->needs;
    for (int cell = 0, count = inference->grid->cells; cell < count; cell++)
        needs[cell] |= answer->needs[cell];
    theorem->wins &= answer->wins;
    inference->answer_count++;
}

// An answer that uses the reply's own mark fits only after it, and answers nothing else.
static const char *infer_own_answer(Inference *inference, int reply, const Theorem *answer) {
    signed char slack[GRID_WINDOWS];
    inference->position.holder[reply] = RIVAL;
    bool fits = theorem_fits(answer, inference->grid, &inference->position, slack);
    inference->position.holder[reply] = FREE;
    if (!fits)
        return "an answer does not fit its reply";
    inference->is_answered[reply] = true;
    depend_on(inference, answer, slack);
    return NULL;
}

const char *infer_answer(Inference *inference, int reply, const Theorem *answer) {
    const Grid *grid = inference->grid;
    const GridPosition *position = &inference->position;
    signed char slack[GRID_WINDOWS];
    signed char after_reply[GRID_WINDOWS];
    if (inference->has_won)
        return "a move that finishes a line has no reply";
    if (answer->hero != inference->theorem->hero)
        return "an answer does not fit the position";
    if (answer->only_waits)
        return "an answer passes, though it has a move";
    if (reply != NOWHERE && position->holder[reply] == FREE && answer->holder[reply] == RIVAL &&
        answer->needs[reply] & USED)
        return infer_own_answer(inference, reply, answer);
    if (!theorem_fits(answer, grid, position, slack))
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
    inference->answers_pass = true;
    depend_on(inference, answer, after_reply);
    return NULL;
}

const char *infer_finish(Inference *inference, int reply, int cell) {
    unsigned char needs[GRID_CELLS];
    signed char slack[GRID_WINDOWS];
    Theorem finish = {inference->theorem->hero, .wins = true, .holder = inference->position.holder,
                      .needs = needs, .slack = slack};
    allow_short_of_line(inference, &finish);
    if (inference->position.holder[cell] != FREE || !use_line(inference, cell, needs))
        return "a finishing cell makes no line";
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
    if (grid->can_hurt) {
        fix_every_cell(inference);
        return;
    }
    for (int window = 0; window < grid->windows; window++) {
        if (inference->theorem->slack[window] > 0)
            inference->theorem->slack[window] = 0;
        for (int i = 0; is_open(&inference->position, window, HERO) && i < grid->k; i++)
            inference->theorem->needs[grid->window[window][i]] |= USED;
    }
}

const char *infer_all_answered(Inference *inference, int *unanswered) {
    const Grid *grid = inference->grid;
    if (inference->has_won)
        return NULL;
    bool is_first = true;
    for (int cell = 0; cell < grid->cells; cell++) {
        if (inference->position.holder[cell] != FREE || inference->is_answered[cell] ||
            (grid->restricted && use_foul(inference, cell)))
            continue;
        if (is_first) {
            allow_nothing_worse(inference);
            answer_mirror_images(inference);
            is_first = false;
        }
        if (!inference->is_answered[cell] && (grid->can_hurt || !is_dominated(inference, cell))) {
            *unanswered = cell;
            return "nothing answers the reply";
        }
    }
    bool is_full = !memchr(inference->position.holder, FREE, (size_t)grid->cells);
    if (grid->can_hurt && !inference->answers_pass) {
        fix_every_cell(inference);
        if (!is_full && !can_move(inference, RIVAL))
            return "nothing answers the pass";
    }
    inference->theorem->wins &= inference->answer_count > 0; // or else the board is full
    return NULL;
}

const char *infer_paired(Inference *inference, const int partner[]) {
    const Grid *grid = inference->grid;
    for (int cell = 0; cell < grid->cells; cell++) {
        if (partner[cell] != NOWHERE && inference->position.holder[cell] != FREE)
            return "a paired cell is taken";
        if (partner[cell] != NOWHERE && inference->theorem->hero == grid->restricted)
            return "a side that has fouls cannot keep to pairs";
        if (partner[cell] != NOWHERE)
            inference->theorem->needs[cell] |= USED;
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
