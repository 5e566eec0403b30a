#include "support/model.h"

#include <string.h>

static char other(char side) {
    return side == 'x' ? 'o' : 'x';
}

static bool holds(const Model *model, int column, int row, char mark) {
    return column >= 0 && column < model->width && row >= 0 && row < model->height &&
           model->cells[row * model->width + column] == mark;
}

static bool in_line(const Model *model, int cell, char side) {
    static const int steps[4][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
    int column = cell % model->width;
    int row = cell / model->width;
    for (int i = 0; i < 4 && model->cells[cell] == side; i++) {
        int run = 1;
        for (int sign = -1; sign <= 1; sign += 2)
            for (int n = sign; holds(model, column + n * steps[i][0], row + n * steps[i][1], side);
                 n += sign)
                run++;
        if (run >= model->k)
            return true;
    }
    return false;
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
    if (model_count(model, 'x') == model_count(model, 'o'))
        return model->first;
    return other(model->first);
}

char model_result(const Model *model) {
    if (has_line(model, 'x'))
        return 'x';
    if (has_line(model, 'o'))
        return 'o';
    return model_count(model, '.') == 0 ? 'd' : 0;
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
        if (!model_result(&model))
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

void model_perft(Model *model, int depth, ModelCounts *counts) {
    char result = model_result(model);
    counts->nodes += depth == 0;
    counts->x += result == 'x';
    counts->o += result == 'o';
    counts->draws += result == 'd';
    for (int cell = 0; depth > 0 && !result && cell < model->width * model->height; cell++) {
        if (model->cells[cell] == '.') {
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
}
