#include "support/model.h"

#include <string.h>

static char other(char side) {
    return side == 'x' ? 'o' : 'x';
}

static bool holds(const Model *model, int column, int row, char mark) {
    return column >= 0 && column < model->width && row >= 0 && row < model->height &&
           model->cells[row * model->width + column] == mark;
}

static const int STEPS[4][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};

static bool holds_along(const Model *model, int cell, int direction, int distance, char mark) {
    return holds(model, cell % model->width + distance * STEPS[direction][0],
                 cell / model->width + distance * STEPS[direction][1], mark);
}

static int cell_along(const Model *model, int cell, int direction, int distance) {
    return cell + distance * (STEPS[direction][0] + STEPS[direction][1] * model->width);
}

static int run_along(const Model *model, int cell, int direction) {
    int run = 1;
    for (int sign = -1; sign <= 1; sign += 2)
        for (int n = sign; holds_along(model, cell, direction, n, model->cells[cell]); n += sign)
            run++;
    return run;
}

static bool in_line(const Model *model, int cell, char side) {
    bool is_exact = model->rule == 'e' || (model->rule == 'r' && side == model->first);
    for (int i = 0; i < 4 && model->cells[cell] == side; i++)
        if (is_exact ? run_along(model, cell, i) == model->k
                     : run_along(model, cell, i) >= model->k)
            return true;
    return false;
}

// Counts the fours through a mark in one direction. A straight four is one, and sets `is_straight`.
static int fours_along(Model *model, int cell, int direction, bool *is_straight) {
    int count = 0;
    for (int n = -4, last = -10; n <= 4; n++) {
        if (!holds_along(model, cell, direction, n, '.'))
            continue;
        model->cells[cell_along(model, cell, direction, n)] = model->first;
        if (run_along(model, cell, direction) == 5) {
            *is_straight |= n - last == 5;
            count += n - last != 5;
            last = n;
        }
        model->cells[cell_along(model, cell, direction, n)] = '.';
    }
    return count;
}

static bool is_foul(Model *model, int cell);

static bool has_three_along(Model *model, int cell, int direction) {
    bool found = false;
    for (int n = -3; n <= 3 && !found; n++) {
        if (!holds_along(model, cell, direction, n, '.'))
            continue;
        int other_cell = cell_along(model, cell, direction, n);
        model->cells[other_cell] = model->first;
        fours_along(model, cell, direction, &found);
        found = found && !in_line(model, other_cell, model->first);
        model->cells[other_cell] = '.';
        found = found && !is_foul(model, other_cell);
    }
    return found;
}

static bool is_foul(Model *model, int cell) {
    model->cells[cell] = model->first;
    int overlines = 0;
    int fours = 0;
    int threes = 0;
    for (int i = 0; i < 4; i++) {
        int here = fours_along(model, cell, i, &(bool){false});
        overlines += run_along(model, cell, i) > 5;
        fours += here;
        threes += here == 0 && has_three_along(model, cell, i);
    }
    bool foul = !in_line(model, cell, model->first) && (overlines > 0 || fours > 1 || threes > 1);
    model->cells[cell] = '.';
    return foul;
}

static bool may_play(const Model *model, int cell, char side) {
    if (model->cells[cell] != '.' || model->rule != 'r' || side != model->first)
        return model->cells[cell] == '.';
    Model copy = *model;
    return !is_foul(&copy, cell);
}

bool model_is_legal(const Model *model, int cell) {
    return model->cells[cell] == '.' && may_play(model, cell, model_turn(model));
}

static bool has_line(const Model *model, char side) {
    for (int cell = 0; cell < model->width * model->height; cell++)
        if (in_line(model, cell, side))
            return true;
    return false;
}

Model model_empty(int width, int height, int k, char first) {
    Model model = {.width = width, .height = height, .k = k, .first = first};
    memset(model.cells, '.', sizeof model.cells);
    return model;
}

int model_count(const Model *model, char mark) {
    int count = 0;
    for (int cell = 0; cell < model->width * model->height; cell++)
        count += model->cells[cell] == mark;
    return count;
}

char model_turn(const Model *model) {
    int plies = model_count(model, 'x') + model_count(model, 'o') + model->passes;
    return (char)(plies % 2 ? other(model->first) : model->first);
}

char model_result(const Model *model) {
    if (has_line(model, 'x'))
        return 'x';
    if (has_line(model, 'o'))
        return 'o';
    return model_count(model, '.') > 0 ? 0 : 'd';
}

// Without lines, the marks could have come in any order. With them, one move earlier had none.
bool model_is_reachable(Model model) {
    int lead = model_count(&model, model.first) - model_count(&model, other(model.first));
    if (lead != 0 && lead != 1)
        return false;
    if (!has_line(&model, 'x') && !has_line(&model, 'o'))
        return true;
    char last_mover = other(model_turn(&model));
    for (int cell = 0; cell < model.width * model.height; cell++) {
        if (model.cells[cell] != last_mover)
            continue;
        model.cells[cell] = '.';
        if (!has_line(&model, 'x') && !has_line(&model, 'o'))
            return true;
        model.cells[cell] = last_mover;
    }
    return false;
}

void model_play(Model *model, int cell) {
    model->cells[cell] = model_turn(model);
    model->moves[model->move_count++] = cell;
}

void model_undo(Model *model) {
    model->cells[model->moves[--model->move_count]] = '.';
}

// For the side to move in an unfinished game, which passes if it must.
static int best_score(Model *model) {
    int best = -MODEL_WIN;
    for (int cell = 0; cell < model->width * model->height; cell++) {
        int score = model_is_legal(model, cell) ? model_score(model, cell) : best;
        best = score > best ? score : best;
    }
    return best > -MODEL_WIN ? best : model_score(model, MODEL_PASS);
}

int model_score(Model *model, int move) {
    if (move == MODEL_PASS)
        model->passes++;
    else
        model_play(model, move);
    char result = model_result(model);
    int score = result == 'd' ? 0 : result ? MODEL_WIN : -best_score(model);
    if (move == MODEL_PASS)
        model->passes--;
    else
        model_undo(model);
    return score - (score > 0) + (score < 0);
}

void model_perft(Model *model, int depth, ModelCounts *counts) {
    char result = model_result(model);
    counts->nodes += depth == 0;
    counts->x += result == 'x';
    counts->o += result == 'o';
    counts->draws += result == 'd';
    for (int cell = 0; depth > 0 && !result && cell < model->width * model->height; cell++) {
        if (model_is_legal(model, cell)) {
            model_play(model, cell);
            model_perft(model, depth - 1, counts);
            model_undo(model);
        }
    }
}

void model_print_rows(const Model *model, FILE *out) {
    for (int cell = 0; cell < model->width * model->height; cell += model->width)
        fprintf(out, "%s%.*s", cell ? "/" : "", model->width, &model->cells[cell]);
}

void model_print_state(const Model *model, int base, FILE *out) {
    fputs("board=", out);
    model_print_rows(model, out);
    char result = model_result(model);
    if (!result) {
        fprintf(out, " turn=%c result=none", model_turn(model));
    } else if (result == 'd') {
        fputs(" turn=none result=draw", out);
    } else {
        fprintf(out, " turn=none result=%c line=", result);
        for (int cell = 0, listed = 0; cell < model->width * model->height; cell++)
            if (in_line(model, cell, result))
                fprintf(out, "%s%d", listed++ ? "," : "", cell + base);
    }
}

void model_print_game(const Model *model, int base, FILE *out) {
    fprintf(out, "size=%dx%d k=%d first=%c ", model->width, model->height, model->k, model->first);
    model_print_state(model, base, out);
    fputs(" moves=", out);
    for (int i = 0; i < model->move_count; i++)
        fprintf(out, "%s%d", i ? "," : "", model->moves[i] + base);

    Model start = *model;
    while (start.move_count > 0)
        model_undo(&start);
    if (model_count(&start, '.') < start.width * start.height) {
        fputs(" start=", out);
        model_print_rows(&start, out);
    }
    if (model->rule)
        fputs(model->rule == 'e' ? " rule=exact" : " rule=renju", out);
}

typedef bool CellTest(const Model *model, int cell, char side);

// Counts the cells that pass, and prints them unless `out` is NULL.
static int list(const Model *model, CellTest *test, char side, int base, FILE *out) {
    int count = 0;
    for (int cell = 0; cell < model->width * model->height; cell++) {
        if (!test(model, cell, side))
            continue;
        if (out)
            fprintf(out, "%s%d", count ? "," : "", cell + base);
        count++;
    }
    return count;
}

static Model marked(const Model *model, int cell, char side) {
    Model after = *model;
    after.cells[cell] = side;
    return after;
}

static bool is_winning_cell(const Model *model, int cell, char side) {
    if (model->cells[cell] != '.')
        return false;
    Model after = marked(model, cell, side);
    return in_line(&after, cell, side);
}

static bool is_fork(const Model *model, int cell, char side) {
    Model after = marked(model, cell, side);
    return may_play(model, cell, side) && list(&after, is_winning_cell, side, 0, NULL) > 1;
}

void model_print_explanation(const Model *model, int cell, int base, FILE *out) {
    char side = model_turn(model);
    Model mine = marked(model, cell, side);
    Model theirs = marked(model, cell, other(side));
    int threats = list(&mine, is_winning_cell, side, 0, NULL);
    if (in_line(&mine, cell, side)) {
        fputs("reason=win cells=", out);
        list(&mine, in_line, side, base, out);
    } else if (in_line(&theirs, cell, other(side))) {
        fputs("reason=block cells=", out);
        list(&theirs, in_line, other(side), base, out);
    } else if (threats > 0) {
        fputs(threats > 1 ? "reason=fork cells=" : "reason=threat cells=", out);
        list(&mine, is_winning_cell, side, base, out);
    } else if (list(model, is_fork, other(side), 0, NULL) > 0 &&
               list(&mine, is_fork, other(side), 0, NULL) == 0) {
        fputs("reason=parry cells=", out);
        list(model, is_fork, other(side), base, out);
    } else {
        fputs("reason=none cells=", out);
    }
}
