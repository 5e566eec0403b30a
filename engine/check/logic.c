#include "check/logic.h"

#include <string.h>

static void scene_mark(Scene *scene, const Grid *grid, int cell, Holder holder) {
    scene->holder[cell] = (signed char)holder;
    for (int i = 0; i < grid->crossings[cell]; i++)
        scene->marks[holder][grid->crossing[cell][i]]++;
}

void scene_init(Scene *scene, const Grid *grid, const signed char holder[]) {
    memset(scene->holder, FREE, (size_t)grid->cells);
    memset(scene->marks[HERO], 0, (size_t)grid->windows);
    memset(scene->marks[RIVAL], 0, (size_t)grid->windows);
    for (int cell = 0; cell < grid->cells; cell++)
        if (holder[cell] != FREE)
            scene_mark(scene, grid, cell, (Holder)holder[cell]);
}

static bool is_open(const Scene *scene, int window, Holder holder) {
    return scene->marks[holder == HERO ? RIVAL : HERO][window] == 0;
}

bool theorem_fits(const Theorem *theorem, const Grid *grid, const Scene *scene,
                  signed char slack[]) {
    memcpy(slack, theorem->slack, (size_t)grid->windows);
    for (int cell = 0; cell < grid->cells; cell++) {
        if (scene->holder[cell] == theorem->holder[cell])
            continue;
        if (theorem->is_used[cell] &&
            (theorem->holder[cell] == HERO || scene->holder[cell] == RIVAL))
            return false;
        for (int i = 0; scene->holder[cell] == RIVAL && i < grid->crossings[cell]; i++)
            slack[grid->crossing[cell][i]]--;
    }
    bool fits = true;
    for (int window = 0; window < grid->windows; window++)
        fits &= (slack[window] >= 0) | !is_open(scene, window, RIVAL);
    return fits;
}

// The most that any theorem can allow: a window must stay a mark short of a line.
static void allow_short_of_line(const Grid *grid, const Scene *scene, signed char slack[]) {
    for (int window = 0; window < grid->windows; window++)
        slack[window] =
            (signed char)(is_open(scene, window, RIVAL) ? grid->k - 1 - scene->marks[RIVAL][window]
                                                        : BLOCKED);
}

// Marks as used a window that the hero has all of, but for `missing` cells, one of which is `cell`.
static bool use_line(const Inference *inference, int cell, int missing, signed char is_used[]) {
    const Grid *grid = inference->grid;
    for (int i = 0; i < grid->crossings[cell]; i++) {
        int window = grid->crossing[cell][i];
        if (inference->scene.marks[HERO][window] == grid->k - missing) {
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
    Scene *scene = &inference->scene;
    scene_init(scene, grid, theorem->holder);
    if (memchr(scene->marks[RIVAL], grid->k, (size_t)grid->windows))
        return "the other side has a line already";
    allow_short_of_line(grid, scene, theorem->slack);
    memset(theorem->is_used, false, (size_t)grid->cells);
    theorem->wins = true;
    theorem->passes = move == NOWHERE;
    inference->has_line = false;
    if (move == NOWHERE)
        return NULL;
    if (scene->holder[move] != FREE)
        return "the move's cell is taken";
    scene_mark(scene, grid, move, HERO);
    theorem->is_used[move] = true;
    inference->has_line = use_line(inference, move, 0, theorem->is_used);
    return NULL;
}

// Whether the scene still fits after the reply, given the slack that is left before it.
static bool reply_fits(const Inference *inference, const Theorem *answer, const signed char slack[],
                       int reply) {
    const Grid *grid = inference->grid;
    for (int i = 0; answer->holder[reply] != RIVAL && i < grid->crossings[reply]; i++) {
        int window = grid->crossing[reply][i];
        if (slack[window] < 1 && is_open(&inference->scene, window, RIVAL))
            return false;
    }
    return !answer->is_used[reply];
}

const char *infer_answer(Inference *inference, int reply, const Theorem *answer) {
    const Grid *grid = inference->grid;
    const Scene *scene = &inference->scene;
    Theorem *theorem = inference->theorem;
    signed char slack[GRID_WINDOWS];
    signed char after_reply[GRID_WINDOWS];
    if (inference->has_line)
        return "a move that finishes a line has no reply";
    if (answer->hero != theorem->hero || !theorem_fits(answer, grid, scene, slack))
        return "an answer does not fit the position";
    if (reply != NOWHERE &&
        (scene->holder[reply] != FREE || !reply_fits(inference, answer, slack, reply)))
        return "an answer does not fit its reply";
    memcpy(after_reply, slack, (size_t)grid->windows);
    int end = reply == NOWHERE ? grid->cells : reply + 1;
    for (int cell = reply == NOWHERE ? 0 : reply; cell < end; cell++) {
        if (scene->holder[cell] != FREE || inference->is_answered[cell] ||
            !reply_fits(inference, answer, slack, cell))
            continue;
        inference->is_answered[cell] = true;
        for (int i = 0; answer->holder[cell] != RIVAL && i < grid->crossings[cell]; i++)
            after_reply[grid->crossing[cell][i]] =
                (signed char)(slack[grid->crossing[cell][i]] - 1);
    }
    signed char *least = theorem->slack;
    for (int window = 0, count = grid->windows; window < count; window++) {
        bool is_less = is_open(scene, window, RIVAL) & (after_reply[window] < least[window]);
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
    if (inference->scene.holder[cell] != FREE || !use_line(inference, cell, 1, is_used))
        return "a finishing cell makes no line";
    allow_short_of_line(inference->grid, &inference->scene, slack);
    Theorem finish = {inference->theorem->hero, true,    false,
                      inference->scene.holder,  is_used, slack};
    return infer_answer(inference, reply, &finish);
}

static bool window_has(const Grid *grid, int window, int cell) {
    for (int i = 0; i < grid->k; i++)
        if (grid->window[window][i] == cell)
            return true;
    return false;
}

// Whether a window nearby is open for the holder, and lacks only cells of this one, but not `cell`.
static bool is_outdone(const Inference *inference, int window, Holder holder, int cell) {
    const Grid *grid = inference->grid;
    const Scene *scene = &inference->scene;
    for (int other = window - grid->k + 1; other < window + grid->k; other++) {
        bool outdoes = other >= 0 && other < grid->windows && is_open(scene, other, holder) &&
                       scene->marks[holder][other] > scene->marks[holder][window];
        for (int i = 0; outdoes && i < grid->k; i++) {
            int lacking = grid->window[other][i];
            outdoes = scene->holder[lacking] != FREE ||
                      (lacking != cell && window_has(grid, window, lacking));
        }
        if (outdoes)
            return true;
    }
    return false;
}

// Whether some answered reply is in every window through `cell` that matters to either side.
static bool is_dominated(const Inference *inference, int cell) {
    const Grid *grid = inference->grid;
    int count = 0;
    int mattering[2 * 4 * GRID_SIDE];
    for (int i = 0; i < grid->crossings[cell]; i++)
        for (Holder holder = HERO; holder <= RIVAL; holder++)
            if (is_open(&inference->scene, grid->crossing[cell][i], holder) &&
                !is_outdone(inference, grid->crossing[cell][i], holder, cell))
                mattering[count++] = grid->crossing[cell][i];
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
    const signed char *holder = inference->scene.holder;
    for (int mirror = 1; mirror < GRID_MIRRORS; mirror++) {
        bool is_symmetric = true;
        for (int cell = 0; is_symmetric && cell < grid->cells; cell++)
            is_symmetric =
                holder[cell] == FREE || holder[cell] == holder[grid_image(grid, mirror, cell)];
        for (int cell = 0; is_symmetric && cell < grid->cells; cell++)
            inference->is_answered[grid_image(grid, mirror, cell)] |= inference->is_answered[cell];
    }
}

// Mirroring and domination hold only in the position itself, and in those that are plainly better.
static void allow_nothing_worse(Inference *inference) {
    const Grid *grid = inference->grid;
    for (int window = 0; window < grid->windows; window++) {
        if (inference->theorem->slack[window] > 0)
            inference->theorem->slack[window] = 0;
        for (int i = 0; is_open(&inference->scene, window, HERO) && i < grid->k; i++)
            inference->theorem->is_used[grid->window[window][i]] = true;
    }
}

const char *infer_all_answered(Inference *inference, int *unanswered) {
    if (inference->has_line)
        return NULL;
    bool is_first = true;
    for (int cell = 0; cell < inference->grid->cells; cell++) {
        if (inference->scene.holder[cell] != FREE || inference->is_answered[cell])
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
        if (partner[cell] != NOWHERE && inference->scene.holder[cell] != FREE)
            return "a paired cell is taken";
        if (partner[cell] != NOWHERE)
            inference->theorem->is_used[cell] = true;
    }
    for (int window = 0; window < grid->windows; window++) {
        bool is_met = !is_open(&inference->scene, window, RIVAL);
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
