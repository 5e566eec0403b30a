#include "records/saved_game.h"

#include "io/lines.h"

enum { NEWEST_VERSION = 2 };

// A saved game is these four lines in this order, among blank lines and other comments.
typedef enum { HEADER, PLAYERS, REQUEST, END, STRAY, IGNORED } LineKind;

static const char *const LINE_STARTS[] = {"# ttt-game", "# ttt-players", "new", "# ttt-end"};

typedef struct {
    Text rest;
    LineKind kind; // of the line last taken
    Text line, arguments;
} SavedLines;

// Version 2 adds only levels and rule=. A reader of version 1 would call those damage, whereas a
// higher version makes it ask for a newer ttt.
static int oldest_version_for(Setup setup, Players players) {
    return players.level <= LEVEL_BEST && setup.rule == RULE_FREESTYLE ? 1 : 2;
}

void saved_game_write(const Snapshot *game, Players players, RecordText *out) {
    record_write(out, "%s version=%d\n", LINE_STARTS[HEADER],
                 oldest_version_for(game->setup, players));
    record_write(out, "%s opponent=%s level=%s side=%s\n", LINE_STARTS[PLAYERS],
                 OPPONENT_WORDS[players.opponent], LEVEL_WORDS[players.level],
                 SIDE_WORDS[players.side]);
    record_write(out, "%s\n%s\n", game_request(game, SAVED_GAME_BASE).text, LINE_STARTS[END]);
}

// Takes the words that tell the line's kind off it.
static LineKind classify(Text *line) {
    if (line->length == 0)
        return IGNORED;
    if (!text_skip(line, "#"))
        return text_is(text_take_word(line), "new") ? REQUEST : STRAY;
    Text word = text_take_word(line);
    if (text_is(word, "ttt-game"))
        return HEADER;
    if (text_is(word, "ttt-players"))
        return PLAYERS;
    return text_is(word, "ttt-end") ? END : IGNORED;
}

// Moves to the next line that is not ignored.
static bool advance(SavedLines *lines) {
    while (lines->rest.length > 0) {
        lines->line = lines->arguments = take_line(&lines->rest);
        lines->kind = classify(&lines->arguments);
        if (lines->kind != IGNORED)
            return true;
    }
    return false;
}

bool saved_game_recognize(Text file) {
    SavedLines lines = {.rest = file};
    return advance(&lines) && lines.kind != STRAY;
}

static bool read_header(SavedLines *lines, Record *record) {
    if (!advance(lines) || lines->kind != HEADER)
        return record_refuse(record, lines->line.start,
                             "this is not a saved game, which starts with '%s version=1'",
                             LINE_STARTS[HEADER]);
    Text number = text_take_word(&lines->arguments);
    uint64_t version = 0;
    if (text_skip(&number, "version="))
        (void)text_to_number(number, &version);
    if (version > NEWEST_VERSION)
        return record_refuse(record, lines->line.start,
                             "format version %s needs a newer ttt; this one reads up to version %d",
                             quote(number).text, NEWEST_VERSION);
    if (version == 0 || lines->arguments.length > 0)
        return record_refuse(record, lines->line.start, "expected '%s version=1', not '%s'",
                             LINE_STARTS[HEADER], quote(lines->line).text);
    return true;
}

// Checked ahead of the other lines, since a line that was cut in two may still look right.
static bool check_complete(SavedLines lines, Record *record) {
    while (advance(&lines))
        if (lines.kind == END)
            return true;
    return record_refuse(record, lines.line.start, "the file is cut short: it ends without '%s'",
                         LINE_STARTS[END]);
}

static bool expect(SavedLines *lines, LineKind kind, Record *record) {
    (void)advance(lines); // there is a line, since the end is still to come
    Text line = lines->line;
    if (line.length > LINE_LIMIT)
        return record_refuse(record, line.start, "the line is longer than %d bytes", LINE_LIMIT);
    if (!text_is_printable_ascii(line))
        return record_refuse(record, line.start, "a character in '%s' is not printable ASCII",
                             quote(line).text);
    return lines->kind == kind || record_refuse(record, line.start, "expected '%s', not '%s'",
                                                LINE_STARTS[kind], quote(line).text);
}

// Finds the value of each of the keys, which end with NULL. The first `required` must be there.
static bool split_keys(Text rest, const char *const keys[], int required, Text values[],
                       Record *record) {
    const char *place = rest.start;
    while (rest.length > 0) {
        Text word = text_take_word(&rest);
        Text value = word;
        Text key;
        if (!text_take_until(&value, '=', &key))
            return record_refuse(record, place,
                                 "'%s' is not key=value; a value, even a list, has no spaces",
                                 quote(word).text);
        int index = text_find(key, keys);
        if (index < 0)
            return record_refuse(record, place, "'%s' does not belong here", quote(word).text);
        if (values[index].start)
            return record_refuse(record, place, "%s= is given twice", keys[index]);
        values[index] = value;
    }
    for (int i = 0; i < required; i++)
        if (!values[i].start)
            return record_refuse(record, place, "%s= is missing", keys[i]);
    return true;
}

static bool refuse_value(Record *record, const char *rule, Text value) {
    return record_refuse(record, value.start, "%s, not '%s'", rule, quote(value).text);
}

static bool read_players(const SavedLines *lines, Record *record) {
    static const char *const keys[] = {"opponent", "level", "side", NULL};
    Text values[3] = {{0}};
    Players *players = &record->players;
    if (!split_keys(lines->arguments, keys, 3, values, record))
        return false;
    if (!parse_opponent(values[0], &players->opponent))
        return refuse_value(record, "the opponent is human or computer", values[0]);
    if (!parse_level(values[1], &players->level))
        return refuse_value(record, "the level is " LEVEL_CHOICES, values[1]);
    return parse_side(values[2], &players->side) ||
           refuse_value(record, "the side is x or o", values[2]);
}

// The engine would take a default for a missing key, and so hide the damage.
static bool read_request(const SavedLines *lines, Record *record) {
    static const char *const keys[] = {"size", "k", "first", "moves", "board", "rule", NULL};
    Text values[6] = {{0}};
    record->request = lines->line;
    return split_keys(lines->arguments, keys, 4, values, record);
}

bool saved_game_read(Text file, Record *record) {
    if (file.length > SAVED_GAME_LIMIT)
        return record_refuse(record, file.start,
                             "this is not a saved game: it is larger than %d bytes",
                             SAVED_GAME_LIMIT);
    SavedLines lines = {.rest = file};
    if (!read_header(&lines, record) || !check_complete(lines, record) ||
        !expect(&lines, PLAYERS, record) || !read_players(&lines, record) ||
        !expect(&lines, REQUEST, record) || !read_request(&lines, record) ||
        !expect(&lines, END, record))
        return false;
    return !advance(&lines) ||
           record_refuse(record, lines.line.start, "'%s' follows the end of the saved game",
                         quote(lines.line).text);
}
