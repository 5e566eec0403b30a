#include "records/psq.h"

#include <limits.h>

enum { MOST_FIELDS = 3 };

// Splits a line at its commas. Returns how many fields there are, or MOST_FIELDS + 1 for more.
static int split_fields(Text line, Text fields[MOST_FIELDS]) {
    for (int count = 1; count <= MOST_FIELDS; count++) {
        bool more = text_take_until(&line, ',', &fields[count - 1]);
        fields[count - 1] = text_trim(fields[count - 1]);
        if (!more)
            return count;
    }
    return MOST_FIELDS + 1;
}

static bool is_integer(Text text) {
    (void)text_skip(&text, "-");
    return take_run(&text, DIGITS).length > 0 && text.length == 0;
}

static bool take_title(Text *file) {
    (void)take_run(file, WHITE_SPACE);
    return text_skip(file, "piskvorky");
}

bool psq_recognize(Text file) {
    return take_title(&file);
}

static bool read_header(Text line, Record *record) {
    Text fields[MOST_FIELDS];
    Text width;
    int opener = 0;
    if (split_fields(line, fields) != MOST_FIELDS || !text_take_until(&fields[0], 'x', &width) ||
        !text_to_int(fields[2], 0, 1, &opener))
        return record_refuse(record, line.start,
                             "expected the like of '15x15, 0:0, 0' after 'Piskvorky', not '%s'",
                             quote(line).text);
    // Programs take turns at beginning, and whichever begins has black. People keep their marks.
    bool between_people = text_is(fields[1], "0:0");
    record->game.setup.first = between_people && opener == 1 ? SIDE_O : SIDE_X;
    record->has_extras = !between_people;
    record->board_place = line.start;
    return record_set_board(record, width, fields[0]);
}

// A damaged move must not pass for the trailer, or the game would end early without a word.
static bool belongs_in_trailer(Text line) {
    Text fields[MOST_FIELDS];
    Text rest = line;
    (void)take_run(&rest, DIGITS ",;:.+- \t");
    if (rest.length == 0)
        return is_integer(line);
    int count = split_fields(line, fields);
    return count == 1 || (count == 2 && take_run(&fields[1], DIGITS).length == 0);
}

// Only a Gomocup league's name, such as Standard1, tells the rule.
static void read_trailer_line(Text line, Record *record) {
    Text fields[MOST_FIELDS];
    record->has_extras |= !is_integer(line);
    if (split_fields(line, fields) != 2 || !is_integer(fields[0]))
        return;
    if (!text_skip(&fields[1], "fastgame")) // which is free-style
        record_name_rule(record, fields[1]);
}

// The time may be left out, but not where the file ends in mid-line: 7,1 may be part of 7,12.
static bool read_move(Text line, bool ends_file, Record *record) {
    Text fields[MOST_FIELDS];
    int count = split_fields(line, fields);
    int column = 0;
    int row = 0;
    if (count < 2 || count > 3 || !text_to_int(fields[0], 0, INT_MAX, &column) ||
        !text_to_int(fields[1], 0, INT_MAX, &row) || (count == 3 && !is_integer(fields[2])))
        return record_refuse(record, line.start, "'%s' is not a move, which is COLUMN,ROW,TIME",
                             quote(line).text);
    if (count == 2 && ends_file)
        return record_refuse(record, line.start, "the file is cut short: '%s' has no line end",
                             quote(line).text);
    record->has_extras |= count == 3 && !text_is(fields[2], "0");
    return record_add_move(record, line, column - 1, row - 1);
}

bool psq_read(Text file, Record *record) {
    const char *end = file.start + file.length;
    (void)take_title(&file);
    if (!read_header(take_line(&file), record))
        return false;
    Text trailer = {0}; // its first line
    while (file.length > 0) {
        Text line = take_line(&file);
        if (line.length == 0)
            continue;
        if (psq_recognize(line) && split_fields(line, (Text[MOST_FIELDS]){{0}}) > 1) {
            remark_add(&record->notes, "The file has several games; this is the first.\n");
            record->has_extras = true;
            break;
        }
        if (belongs_in_trailer(line)) {
            trailer = trailer.start ? trailer : line;
            read_trailer_line(line, record);
        } else if (trailer.start) {
            return record_refuse(record, trailer.start, "'%s' is not a move, but '%s' comes later",
                                 quote(trailer).text, quote(line).text);
        } else if (!read_move(line, line.start + line.length == end, record)) {
            return false;
        }
    }
    return true;
}

void psq_write(const Snapshot *game, RecordText *out) {
    Setup setup = game->setup;
    record_write(out, "Piskvorky %dx%d, 0:0, %d\n", setup.width, setup.height,
                 setup.first == SIDE_O);
    for (int i = 0; i < game->move_count; i++)
        record_write(out, "%d,%d,0\n", game->moves[i] % setup.width + 1,
                     game->moves[i] / setup.width + 1);
    record_write(out, "-1\n");
}
