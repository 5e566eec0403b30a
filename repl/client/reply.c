#include "client/reply.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

static bool find_key(Text words, const char *key, Text *value) {
    while (words.length > 0) {
        *value = text_take_word(&words);
        if (text_skip(value, key) && text_skip(value, "="))
            return true;
    }
    *value = text_of("");
    return false;
}

Text value_of(Text words, const char *key) {
    Text value;
    (void)find_key(words, key, &value);
    return value;
}

int number_of(Text words, const char *key) {
    int number = 0;
    (void)text_to_int(value_of(words, key), 0, INT_MAX, &number);
    return number;
}

static bool parse_cell(Text text, Numbering numbering, int *cell) {
    if (!text_to_int(text, numbering.base, numbering.base + numbering.cells - 1, cell))
        return false;
    *cell -= numbering.base;
    return true;
}

bool parse_move(Text text, Numbering numbering, int *move) {
    *move = PASS;
    return text_is(text, "pass") || parse_cell(text, numbering, move);
}

static bool parse_moves(Text list, Numbering numbering, int moves[MAX_MOVES], int *count) {
    *count = 0;
    for (bool more = list.length > 0; more; ++*count) {
        Text entry;
        more = text_take_until(&list, ',', &entry);
        if (*count == MAX_MOVES || !parse_move(entry, numbering, &moves[*count]))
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
        setup->rule = RULE_UNKNOWN;
    setup->is_swap2 = text_is(value_of(words, "opening"), "swap2");
    return parse_size(value_of(words, "size"), setup) && setup->width > 0 &&
           setup->width <= MAX_SIDE && setup->height > 0 && setup->height <= MAX_SIDE &&
           parse_k(value_of(words, "k"), setup) &&
           parse_side(value_of(words, "first"), &setup->first);
}

static bool parse_start(Text words, Snapshot *game) {
    Text text;
    Side start[MAX_CELLS] = {0};
    game->starter = game->setup.first;
    game->has_start = find_key(words, "start", &text);
    if (game->has_start && !parse_rows(text, game->setup, start))
        return false;
    for (int cell = 0; game->has_start && cell < game_cells(game); cell++)
        game->starter = start[cell] == NO_SIDE ? game->starter : other_side(game->starter);
    return !find_key(words, "starter", &text) || parse_side(text, &game->starter);
}

static bool parse_turn(Text words, Snapshot *game) {
    static const char *const tasks[] = {"play", "place", "choose", NULL};
    game->is_swapped = text_is(value_of(words, "swapped"), "yes");
    game->turn = game->seat = NO_SIDE;
    if (game->result != UNFINISHED)
        return true;
    int task = game->setup.is_swap2 ? text_find(value_of(words, "task"), tasks) : TASK_PLAY;
    game->task = (Task)task;
    return task >= 0 && parse_side(value_of(words, "turn"), &game->turn) &&
           parse_side(value_of(words, game->setup.is_swap2 ? "seat" : "turn"), &game->seat);
}

static bool parse_outcome(Text words, Numbering numbering, Snapshot *game) {
    static const char *const endings[] = {"",        "foul",     "resignation", "time",
                                          "forfeit", "declared", NULL};
    int result = text_find(value_of(words, "result"), RESULT_WORDS);
    int ending = text_find(value_of(words, "end"), endings);
    int line[MAX_MOVES];
    int length;
    if (result < 0 || ending < 0 || !parse_moves(value_of(words, "line"), numbering, line, &length))
        return false;
    for (int i = 0; i < length; i++)
        if (line[i] != PASS)
            game->in_line[line[i]] = true;
    game->result = (Result)result;
    game->ending = (Ending)ending;
    return parse_turn(words, game);
}

// `new` takes the values that `show` gives, two of them under other keys.
static bool make_request(Text words, Snapshot *game) {
    static const char *const keys[][2] = {
        {"size", "size"},     {"k", "k"},          {"first", "first"},     {"rule", "rule"},
        {"start", "board"},   {"starter", "turn"}, {"opening", "opening"}, {"choices", "choices"},
        {"result", "result"}, {"end", "end"},      {"moves", "moves"},
    };
    char *text = game->request.text;
    size_t used = (size_t)snprintf(text, sizeof game->request, "new");
    for (size_t i = 0; i < sizeof keys / sizeof *keys && used < sizeof game->request; i++) {
        Text value = value_of(words, keys[i][0]);
        if (value.length > 0 && (game->ending != ON_THE_BOARD || strcmp(keys[i][0], "result") != 0))
            used += (size_t)snprintf(text + used, sizeof game->request - used, " %s=%.*s",
                                     keys[i][1], (int)value.length, value.start);
    }
    return used < sizeof game->request;
}

static bool parse_list(Numbering numbering, Reply *reply) {
    Text list;
    return find_key(reply->words, "moves", &list) &&
           parse_moves(list, numbering, reply->moves, &reply->move_count);
}

static bool parse_game(int base, Reply *reply) {
    Snapshot *game = &reply->game;
    Text words = reply->words;
    if (!parse_setup(words, &game->setup))
        return false;
    Numbering numbering = {base, game_cells(game)};
    if (!parse_list(numbering, reply))
        return false;
    game->move_count = reply->move_count;
    game->last_move = reply->move_count > 0 ? reply->moves[reply->move_count - 1] : NO_CELL;
    return parse_rows(value_of(words, "board"), game->setup, game->board) &&
           parse_start(words, game) && parse_outcome(words, numbering, game) &&
           make_request(words, game);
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
        if (!text_take_until(&entry, ':', &number) || !parse_move(number, numbering, &cell) ||
            (cell != PASS && !parse_value(entry, &values[cell])))
            return false;
    }
    return true;
}

static bool parse_ok(ReplyForm form, Numbering numbering, Reply *reply) {
    static const char *const choices[] = {"x", "o", "add", NULL};
    Text value;
    switch (form) {
    case HAS_GAME:
        return parse_game(numbering.base, reply);
    case HAS_MOVE:
        reply->move = NO_CELL;
        return text_find(value_of(reply->words, "choice"), choices) >= 0 ||
               parse_move(value_of(reply->words, "move"), numbering, &reply->move);
    case HAS_MOVES:
        return parse_list(numbering, reply);
    case HAS_VALUES:
        return find_key(reply->words, "values", &value) &&
               parse_values(value, numbering, reply->values);
    default:
        return true;
    }
}

static bool parse_error(Text words, Reply *reply) {
    Text code = text_take_word(&words);
    (void)snprintf(reply->code, sizeof reply->code, "%.*s", (int)code.length, code.start);
    (void)snprintf(reply->message, sizeof reply->message, "%.*s", (int)words.length, words.start);
    return code.length > 0;
}

bool reply_parse(Text line, ReplyForm form, Numbering numbering, Reply *reply) {
    static const char *const kinds[] = {"ok", "error", "info", NULL};
    if (!text_is_printable_ascii(line) || text_holds(line, '\t'))
        return false;
    int kind = text_find(text_take_word(&line), kinds);
    if (kind < 0)
        return false;
    *reply = (Reply){.kind = (ReplyKind)kind, .words = line};
    if (reply->kind == REPLY_OK)
        return parse_ok(form, numbering, reply);
    return reply->kind == REPLY_INFO || parse_error(line, reply);
}

bool take_told(Text *lines, Numbering numbering, Told *told) {
    *told = (Told){.wrong = NO_CELL};
    do {
        if (lines->length == 0)
            return false;
        (void)text_take_until(lines, '\n', &told->text);
    } while (!text_skip(&told->text, "text "));
    Text drawing;
    if (!text_skip(lines, "draw "))
        return true;
    (void)text_take_until(lines, '\n', &drawing);
    told->ply = number_of(drawing, "ply");
    (void)parse_cell(value_of(drawing, "wrong"), numbering, &told->wrong);
    for (Text steps = value_of(drawing, "steps"), step; told->step_count < MAX_STEPS;) {
        (void)text_take_until(&steps, ',', &step);
        if (!parse_move(step, numbering, &told->steps[told->step_count]))
            break;
        told->step_count++;
    }
    return true;
}
