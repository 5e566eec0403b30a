#include "client/reply.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    int base, cells;
} Numbering;

static bool find_key(Text words, const char *key, Text *value) {
    while (words.length > 0) {
        *value = text_take_word(&words);
        if (text_skip(value, key) && text_skip(value, "="))
            return true;
    }
    *value = text_of("");
    return false;
}

// A key that is missing reads as empty.
static Text value_of(Text words, const char *key) {
    Text value;
    (void)find_key(words, key, &value);
    return value;
}

static bool parse_cell(Text text, Numbering numbering, int *cell) {
    if (!text_to_int(text, numbering.base, numbering.base + numbering.cells - 1, cell))
        return false;
    *cell -= numbering.base;
    return true;
}

static bool parse_cells(Text list, Numbering numbering, int cells[MAX_CELLS], int *count) {
    *count = 0;
    for (bool more = list.length > 0; more; ++*count) {
        Text entry;
        more = text_take_until(&list, ',', &entry);
        if (*count == numbering.cells || !parse_cell(entry, numbering, &cells[*count]))
            return false;
    }
    return true;
}

static bool parse_rows(Text rows, Setup setup, Side board[MAX_CELLS]) {
    static const char *const marks[] = {"x", "o", ".", NULL};
    for (int y = 0; y < setup.height; y++) {
        Text row;
        bool more = text_take_until(&rows, '/', &row);
        if (more != (y < setup.height - 1) || row.length != (size_t)setup.width)
            return false;
        for (int x = 0; x < setup.width; x++) {
            int mark = text_find((Text){row.start + x, 1}, marks);
            if (mark < 0)
                return false;
            board[y * setup.width + x] = (Side)mark;
        }
    }
    return true;
}

static bool parse_setup(Text words, Setup *setup) {
    Text rule;
    if (find_key(words, "rule", &rule) && !parse_rule(rule, setup))
        return false;
    return parse_size(value_of(words, "size"), setup) && setup->width > 0 &&
           setup->width <= MAX_SIDE && setup->height > 0 && setup->height <= MAX_SIDE &&
           parse_k(value_of(words, "k"), setup) &&
           parse_side(value_of(words, "first"), &setup->first);
}

static bool parse_start(Text rows, Snapshot *game) {
    Side unused[MAX_CELLS];
    if (rows.length > 0 && !parse_rows(rows, game->setup, unused))
        return false;
    memcpy(game->start, rows.start, rows.length);
    return true;
}

static bool parse_outcome(Text words, Numbering numbering, Snapshot *game) {
    int result = text_find(value_of(words, "result"), RESULT_WORDS);
    int line[MAX_CELLS];
    int length;
    if (result < 0 || !parse_cells(value_of(words, "line"), numbering, line, &length))
        return false;
    for (int i = 0; i < length; i++)
        game->in_line[line[i]] = true;
    game->result = (Result)result;
    game->turn = NO_SIDE;
    return game->result != UNFINISHED || parse_side(value_of(words, "turn"), &game->turn);
}

static bool parse_game(Text words, int base, Snapshot *game) {
    if (!parse_setup(words, &game->setup))
        return false;
    Numbering numbering = {base, game_cells(game)};
    Text moves;
    return parse_rows(value_of(words, "board"), game->setup, game->board) &&
           parse_start(value_of(words, "start"), game) && parse_outcome(words, numbering, game) &&
           find_key(words, "moves", &moves) &&
           parse_cells(moves, numbering, game->moves, &game->move_count);
}

static bool parse_value(Text text, Value *value) {
    int index = text_find(text, VALUE_WORDS);
    if (index >= 0)
        *value = (Value)index;
    return index >= 0;
}

static bool parse_values(Text list, Numbering numbering, Value values[MAX_CELLS]) {
    for (bool more = list.length > 0; more;) {
        Text entry;
        Text number;
        int cell;
        more = text_take_until(&list, ',', &entry);
        if (!text_take_until(&entry, ':', &number) || !parse_cell(number, numbering, &cell) ||
            !parse_value(entry, &values[cell]))
            return false;
    }
    return true;
}

static Text take_entry(Text *list) {
    Text entry;
    (void)text_take_until(list, ',', &entry);
    return entry;
}

static bool parse_score(Text text, int *score) {
    bool negative = text_skip(&text, "-");
    if (!text_to_int(text, 0, MAX_SCORE, score))
        return false;
    *score = negative ? -*score : *score;
    return true;
}

static bool parse_line(Text list, Numbering numbering, RatedMove *move) {
    for (; list.length > 0 && move->length < MAX_RATED_LINE; move->length++)
        if (!parse_cell(take_entry(&list), numbering, &move->line[move->length]))
            return false;
    return move->length > 0;
}

static bool parse_ratings(Text words, Text lines, Numbering numbering, Reply *reply) {
    Text values = value_of(words, "values");
    Text plies = value_of(words, "plies");
    Text scores = value_of(words, "scores");
    for (bool more = true; more && reply->rated_count < MAX_RATED;) {
        RatedMove *move = &reply->rated[reply->rated_count++];
        Text line;
        more = text_take_until(&lines, '/', &line);
        if (!parse_line(line, numbering, move) || !parse_value(take_entry(&values), &move->value) ||
            !text_to_int(take_entry(&plies), 0, MAX_CELLS, &move->plies) ||
            !parse_score(take_entry(&scores), &move->score))
            return false;
    }
    return true;
}

static bool parse_grades(Text words, Text grades, Numbering numbering, Reply *reply) {
    static const char *const names[] = {"good", "mistake", "blunder", NULL};
    Text scores = value_of(words, "scores");
    Text better = value_of(words, "better");
    while (grades.length > 0 && reply->graded_count < numbering.cells) {
        GradedMove *move = &reply->graded[reply->graded_count++];
        int grade = text_find(take_entry(&grades), names);
        if (grade < 0 || !parse_score(take_entry(&scores), &move->score) ||
            !parse_cell(take_entry(&better), numbering, &move->better))
            return false;
        move->grade = (MoveGrade)grade;
    }
    return grades.length == 0;
}

static bool parse_aim(Text words, Text reason, Numbering numbering, Reply *reply) {
    static const char *const names[] = {"none", "win", "block", "fork", "threat", "parry", NULL};
    int aim = text_find(reason, names);
    reply->aim = aim < 0 ? AIM_NONE : (Aim)aim;
    return aim >= 0 &&
           parse_cells(value_of(words, "cells"), numbering, reply->cells, &reply->cell_count) &&
           (aim == AIM_NONE || reply->cell_count > 0);
}

// Looks for a key, and notes the part that it stands for if it is there.
static bool has(Reply *reply, unsigned part, Text words, const char *key, Text *value) {
    if (find_key(words, key, value))
        reply->parts |= part;
    return (reply->parts & part) != 0;
}

static bool parse_ok(Text words, Numbering numbering, Reply *reply) {
    Text value;
    if (has(reply, HAS_GAME, words, "size", &value))
        return parse_game(words, numbering.base, &reply->game);
    if (has(reply, HAS_MOVE, words, "move", &value) && !parse_cell(value, numbering, &reply->move))
        return false;
    if (has(reply, HAS_RATINGS, words, "lines", &value)) // where `values` has another form
        return parse_ratings(words, value, numbering, reply);
    if (has(reply, HAS_GRADES, words, "grades", &value))
        return parse_grades(words, value, numbering, reply);
    if (has(reply, HAS_AIM, words, "reason", &value))
        return parse_aim(words, value, numbering, reply);
    if (has(reply, HAS_VALUES, words, "values", &value))
        return parse_values(value, numbering, reply->values);
    if (has(reply, HAS_LEGAL, words, "moves", &value)) // after the others that have this key
        return parse_cells(value, numbering, reply->cells, &reply->cell_count);
    if (has(reply, HAS_SEED, words, "seed", &value) &&
        text_to_number(value, &reply->seed) != NUMBER_OK)
        return false;
    return !has(reply, HAS_PROTOCOL, words, "protocol", &value) ||
           text_to_number(value, &reply->protocol) == NUMBER_OK;
}

static bool parse_error(Text words, Reply *reply) {
    Text code = text_take_word(&words);
    (void)snprintf(reply->code, sizeof reply->code, "%.*s", (int)code.length, code.start);
    (void)snprintf(reply->message, sizeof reply->message, "%.*s", (int)words.length, words.start);
    return code.length > 0;
}

bool reply_parse(Text line, int base, int cells, Reply *reply) {
    static const char *const kinds[] = {"ok", "error", "info", NULL};
    if (!text_is_printable_ascii(line) || text_holds(line, '\t'))
        return false;
    int kind = text_find(text_take_word(&line), kinds);
    if (kind < 0)
        return false;
    *reply = (Reply){.kind = (ReplyKind)kind};
    if (reply->kind == REPLY_OK)
        return parse_ok(line, (Numbering){base, cells}, reply);
    if (reply->kind == REPLY_ERROR)
        return parse_error(line, reply);
    (void)text_to_number(value_of(line, "nodes"), &reply->nodes); // info lines are free to change
    return true;
}

const char *reply_foul(const Reply *refusal) {
    static const struct {
        const char *name, *words;
    } fouls[] = {
        {"double three", "two open threes at once (a double three)"},
        {"double four", "two fours at once (a double four)"},
        {"overline", "six or more in a row (an overline)"},
    };
    for (size_t i = 0; i < sizeof fouls / sizeof *fouls; i++)
        if (strcmp(refusal->code, "forbidden") == 0 && strstr(refusal->message, fouls[i].name))
            return fouls[i].words;
    return NULL;
}
