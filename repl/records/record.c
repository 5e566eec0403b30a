#include "records/record.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

PRINTF_LIKE(3, 0) static void add_list(char *text, size_t size, const char *format, va_list list) {
    size_t used = strlen(text);
    (void)vsnprintf(text + used, size - used, format, list);
}

void remark_add(Remark *remark, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_list(remark->text, sizeof remark->text, format, arguments);
    va_end(arguments);
}

void record_write(RecordText *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_list(out->text, sizeof out->text, format, arguments);
    va_end(arguments);
}

bool record_refuse(Record *record, const char *place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_list(record->fault.text, sizeof record->fault.text, format, arguments);
    va_end(arguments);
    record->fault_place = place;
    return false;
}

bool record_set_board(Record *record, Text width, Text height) {
    Setup *setup = &record->game.setup;
    setup->k = GOMOKU_K;
    if (text_to_int(text_trim(width), 1, MAX_SIDE, &setup->width) &&
        text_to_int(text_trim(height), 1, MAX_SIDE, &setup->height))
        return true;
    return record_refuse(record, width.start, "ttt has no board of '%s' by '%s'; %dx%d is the most",
                         quote(width).text, quote(height).text, MAX_SIDE, MAX_SIDE);
}

bool record_find_cell(Record *record, Text written, int column, int row, int *cell) {
    Setup setup = record->game.setup;
    if (column < 0 || column >= setup.width || row < 0 || row >= setup.height)
        return record_refuse(record, written.start, "'%s' is off the %dx%d board",
                             quote(written).text, setup.width, setup.height);
    *cell = row * setup.width + column;
    return true;
}

bool record_add_move(Record *record, Text written, int column, int row) {
    Snapshot *game = &record->game;
    if (game->move_count == game_cells(game))
        return record_refuse(record, written.start, "there are more moves than cells");
    if (!record_find_cell(record, written, column, row, &game->moves[game->move_count]))
        return false;
    record->move_texts[game->move_count++] = written;
    return true;
}

void record_name_rule(Record *record, Text name) {
    static const struct {
        const char *word;
        GameRule rule;
    } names[] = {
        {"free", RULE_FREESTYLE}, {"freestyle", RULE_FREESTYLE}, {"standard", RULE_EXACT},
        {"exact", RULE_EXACT},    {"exactly", RULE_EXACT},       {"renju", RULE_RENJU},
        {"rif", RULE_RENJU},
    };
    Text rest = name;
    Text word = take_run(&rest, LETTERS);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (text_is(word, names[i].word)) {
            record->game.setup.rule = names[i].rule;
            return;
        }
    }
    record->unknown_rule = name;
}

Text take_line(Text *rest) {
    Text line = {rest->start, 0};
    while (line.length < rest->length && line.start[line.length] != '\n' &&
           line.start[line.length] != '\r')
        line.length++;
    *rest = text_after(*rest, line.length);
    (void)text_skip(rest, "\r");
    (void)text_skip(rest, "\n");
    return text_trim(line);
}

Text take_run(Text *rest, const char *bytes) {
    Text run = {rest->start, 0};
    while (run.length < rest->length && run.start[run.length] != '\0' &&
           strchr(bytes, ascii_lower(run.start[run.length])))
        run.length++;
    *rest = text_after(*rest, run.length);
    return run;
}
