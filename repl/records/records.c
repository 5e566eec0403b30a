#include "records/records.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "records/file.h"
#include "records/saved_game.h"

static bool start_saved_game(Client *client, Record *record) {
    char request[LINE_LIMIT + 1];
    (void)snprintf(request, sizeof request, "%.*s", (int)record->request.length,
                   record->request.start);
    Reply reply;
    int base = client->link.base;
    client_set_base(client, SAVED_GAME_BASE);
    bool accepted = client_change(client, (Request){.text = request}, &reply);
    client_set_base(client, base);
    return accepted || record_refuse(record, record->request.start, "%s", reply.message);
}

static bool start_game(Client *client, const Snapshot *game, Reply *reply) {
    return client_change(client, (Request){.text = game_request(game, client->link.base).text},
                         reply);
}

// The engine does not say which move it refused, so moves are dropped until it takes the rest.
// Returns that move's index, or -1 if the board itself is refused.
static int find_refused_move(Client *client, Snapshot game) {
    Snapshot in_progress = client->game;
    Reply reply;
    do
        game.move_count--;
    while (game.move_count >= 0 && !start_game(client, &game, &reply));
    if (game_cells(&in_progress) > 0)
        (void)start_game(client, &in_progress, &reply);
    return game.move_count;
}

// The engine's own words name cells by numbers that are nowhere in the file, or suggest requests.
static const char *cause_of(const Reply *refusal) {
    if (strcmp(refusal->code, "occupied") == 0)
        return "the cell is already taken";
    return strcmp(refusal->code, "game-over") == 0 ? "the game is already over" : refusal->message;
}

static bool start_other_game(Client *client, Record *record) {
    Reply reply;
    if (start_game(client, &record->game, &reply))
        return true;
    int index = find_refused_move(client, record->game);
    if (index < 0 && strcmp(reply.code, "bad-position") == 0 && record->start_place)
        return record_refuse(record, record->start_place, "the set-up stones cannot be used: %s",
                             reply.message);
    Setup setup = record->game.setup;
    if (index < 0)
        return record_refuse(record, record->board_place,
                             "%d in a row cannot be played on %dx%d: %s", setup.k, setup.width,
                             setup.height, reply.message);
    Text move = record->move_texts[index];
    const char *foul = reply_foul(&reply);
    return record_refuse(record, move.start, "move %d, '%s': %s%s", index + 1, quote(move).text,
                         foul ? "renju forbids " : "", foul ? foul : cause_of(&reply));
}

static void add_place(Remark *remark, Text file, const Record *record) {
    (void)text_skip(&file, UTF8_BYTE_ORDER_MARK);
    const char *line_start = file.start;
    int line = 1;
    for (const char *at = file.start; at < record->fault_place; at++) {
        if (*at != '\r' && *at != '\n')
            continue;
        line += *at == '\r' || at == file.start || at[-1] != '\r';
        line_start = at + 1;
    }
    remark_add(remark, "line %d", line);
    if (record->format == FORMAT_SGF || record->format == FORMAT_MOVES)
        remark_add(remark, ", column %d", (int)(record->fault_place - line_start) + 1);
}

static bool load_text(Client *client, Text file, MoveContext context, Players *players,
                      Remark *remark) {
    Record record;
    if (!format_read(file, context, &record) ||
        !(record.format == FORMAT_TTT ? start_saved_game : start_other_game)(client, &record)) {
        add_place(remark, file, &record);
        remark_add(remark, ": %s", record.fault.text);
        if (record.unknown_rule.start)
            remark_add(remark, "; the file's rule is '%s', which ttt does not know",
                       quote(record.unknown_rule).text);
        return false;
    }
    *remark = record.notes;
    if (record.unknown_rule.start)
        remark_add(remark,
                   "The file's rule is '%s', which ttt does not know. This game is free-style: "
                   "five or more in a row win, and no move is forbidden.\n",
                   quote(record.unknown_rule).text);
    if (record.format == FORMAT_TTT)
        *players = record.players;
    else
        players->opponent = HUMAN;
    return true;
}

bool records_load_with(Client *client, const char *path, MoveContext context, Players *players,
                       Remark *remark) {
    *remark = (Remark){""};
    remark_add(remark, "%s: ", quote_path(path ? path : "standard input").text);
    FileContent content;
    const char *reason = file_read(path, RECORD_LIMIT + 1, &content);
    if (reason)
        remark_add(remark, "%s", reason);
    bool loaded = !reason && load_text(client, (Text){content.bytes, content.length}, context,
                                       players, remark);
    free(content.bytes);
    return loaded;
}

bool records_load(Client *client, const char *path, Players *players, Remark *remark) {
    return records_load_with(client, path, GOMOKU_MOVES, players, remark);
}

bool records_play_moves(Client *client, Text list, Remark *remark) {
    Record record = {.format = FORMAT_MOVES};
    MoveContext context = {client->game.setup, client->link.base};
    bool started = move_string_read(list, context, &record) && start_other_game(client, &record);
    *remark = record.fault;
    return started;
}

static bool write_for(const char *path, const Snapshot *game, Players players, RecordText *out,
                      Remark *refusal) {
    return format_write(format_of_name(path), game, players, game->setup, out, refusal);
}

bool records_save(const char *path, const Snapshot *game, Players players, Remark *remark) {
    RecordText out;
    Remark refusal;
    *remark = (Remark){""};
    if (!write_for(path, game, players, &out, &refusal)) {
        remark_add(remark, "%s: %s; a name that ends in .ttt holds any game", quote_path(path).text,
                   refusal.text);
        return false;
    }
    const char *reason = file_replace(path, text_of(out.text));
    if (reason)
        remark_add(remark, "%s: %s", quote_path(path).text, reason);
    return !reason;
}

const char *records_would_destroy(const char *path, const Snapshot *game) {
    struct stat status;
    RecordText out;
    Remark refusal;
    // Where saving is going to fail, there is nothing to ask.
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        !write_for(path, game, (Players){0}, &out, &refusal))
        return NULL;
    FileContent content;
    Record record;
    bool is_game = !file_read(path, RECORD_LIMIT + 1, &content) &&
                   format_read((Text){content.bytes, content.length}, GOMOKU_MOVES, &record) &&
                   (record.format == FORMAT_TTT || record.format == format_of_name(path));
    free(content.bytes);
    if (!is_game)
        return "exists and is not a saved game that this ttt can read";
    return record.has_extras || record.unknown_rule.start
               ? "holds more than ttt would save, such as names, comments or variations"
               : NULL;
}
