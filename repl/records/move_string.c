#include "records/move_string.h"

#include <limits.h>

#define SEPARATORS ",; \t"

bool move_string_recognize(Text file) {
    (void)take_run(&file, WHITE_SPACE);
    return take_run(&file, LETTERS).length <= 1 && take_run(&file, DIGITS).length > 0;
}

// Takes off the likes of "12.", but not 1.5.
static bool take_move_number(Text *line) {
    Text rest = *line;
    if (take_run(&rest, DIGITS).length == 0 || !text_skip(&rest, ".") ||
        take_run(&rest, DIGITS).length > 0)
        return false;
    (void)take_run(&rest, SEPARATORS);
    *line = rest;
    return true;
}

static bool read_cell(Text *line, int base, Record *record) {
    Setup setup = record->game.setup;
    Text rest = *line;
    Text letter = take_run(line, LETTERS);
    Text digits = take_run(line, DIGITS);
    Text written = {letter.start, letter.length + digits.length};
    // Only a coordinate can do without a separator after it.
    bool ends = take_run(line, SEPARATORS).length > 0 || line->length == 0 || letter.length == 1;
    if (letter.length > 1 || digits.length == 0 || !ends)
        return record_refuse(record, rest.start, "expected a move such as b2, not '%s'",
                             quote(rest).text);
    int number = INT_MAX;
    (void)text_to_int(digits, 0, INT_MAX, &number);
    if (letter.length == 1)
        return record_add_move(record, written, ascii_lower(letter.start[0]) - 'a',
                               setup.height - number);
    if (base == NO_CELL_NUMBERS)
        return record_refuse(record, rest.start,
                             "'%s' could be a cell of any board; write coordinates such as h8, or "
                             "give ttt-convert a --size",
                             quote(written).text);
    return record_add_move(record, written, (number - base) % setup.width,
                           (number - base) / setup.width);
}

static bool read_line(Text line, int base, Record *record) {
    while (line.length > 0)
        if (!take_move_number(&line) && !read_cell(&line, base, record))
            return false;
    return true;
}

bool move_string_read(Text text, MoveContext context, Record *record) {
    Snapshot *game = &record->game;
    const char *place = record->board_place = text.start;
    game->setup = context.setup;
    bool had_several = false; // moves in one line
    while (text.length > 0) {
        Text line = take_line(&text);
        // A list of openings looks just like one game in several lines.
        if (line.length > 0 && had_several && !take_move_number(&line))
            return record_refuse(record, line.start,
                                 "this may be another game or more of the first; put one game on "
                                 "one line, or number its moves");
        int before = game->move_count;
        if (!read_line(line, context.base, record))
            return false;
        had_several |= game->move_count > before + 1;
    }
    return game->move_count > 0 || record_refuse(record, place, "there are no moves");
}

void move_string_write(const Snapshot *game, RecordText *out) {
    Setup setup = game->setup;
    for (int i = 0; i < game->move_count; i++)
        record_write(out, "%c%d", 'a' + game->moves[i] % setup.width,
                     setup.height - game->moves[i] / setup.width);
    record_write(out, "\n");
}
