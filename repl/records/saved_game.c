#include "records/saved_game.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "io/report.h"

enum { FORMAT_VERSION = 1 };

// A saved game is these four lines in this order, among blank lines and other comments.
typedef enum { HEADER, PLAYERS, REQUEST, END, STRAY, IGNORED } LineKind;

static const char *const LINE_STARTS[] = {"# ttt-game", "# ttt-players", "new", "# ttt-end"};

typedef struct {
    Text rest;
    int number; // of the line last taken
    LineKind kind;
    Text line, arguments;
} Cursor;

SavedText saved_game_format(const Snapshot *game, Players players) {
    SavedText saved;
    (void)snprintf(saved.text, sizeof saved.text,
                   "%s version=%d\n%s opponent=%s level=%s side=%s\n%s\n%s\n", LINE_STARTS[HEADER],
                   FORMAT_VERSION, LINE_STARTS[PLAYERS], OPPONENT_WORDS[players.opponent],
                   LEVEL_WORDS[players.level], SIDE_WORDS[players.side],
                   game_request(game, SAVED_GAME_BASE).text, LINE_STARTS[END]);
    return saved;
}

PRINTF_LIKE(3, 4) static bool damaged(Damage *damage, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(damage->cause, sizeof damage->cause, format, arguments);
    va_end(arguments);
    damage->line = line;
    return false;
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

// Moves to the next line that is not ignored. LF, CR LF and CR all end a line.
static bool advance(Cursor *cursor) {
    while (cursor->rest.length > 0) {
        Text line = {cursor->rest.start, 0};
        while (line.length < cursor->rest.length && line.start[line.length] != '\n' &&
               line.start[line.length] != '\r')
            line.length++;
        cursor->rest = (Text){line.start + line.length, cursor->rest.length - line.length};
        (void)text_skip(&cursor->rest, "\r");
        (void)text_skip(&cursor->rest, "\n");
        cursor->number++;
        cursor->line = cursor->arguments = text_trim(line);
        cursor->kind = classify(&cursor->arguments);
        if (cursor->kind != IGNORED)
            return true;
    }
    return false;
}

static bool check_bytes(Text file, Damage *damage) {
    if (text_holds(file, '\0')) {
        Cursor before = {.rest = {file.start, strlen(file.start) + 1}};
        while (advance(&before))
            continue;
        return damaged(damage, before.number,
                       "it holds NUL bytes, as UTF-16 text does; a saved game is UTF-8 or ASCII");
    }
    if (file.length > SAVED_GAME_LIMIT)
        return damaged(damage, 1, "this is not a saved game: it is larger than %d bytes",
                       SAVED_GAME_LIMIT);
    return file.length > 0 || damaged(damage, 1, "the file is empty");
}

static bool parse_header(Cursor *cursor, Damage *damage) {
    if (!advance(cursor) || cursor->kind != HEADER)
        return damaged(damage, cursor->number,
                       "this is not a saved game, which starts with '%s version=%d'",
                       LINE_STARTS[HEADER], FORMAT_VERSION);
    Text number = text_take_word(&cursor->arguments);
    uint64_t version;
    bool readable = text_skip(&number, "version=") && text_to_number(number, &version) == NUMBER_OK;
    if (readable && version > FORMAT_VERSION)
        return damaged(damage, cursor->number,
                       "format version %s needs a newer ttt; this one reads version %d",
                       quote(number).text, FORMAT_VERSION);
    if (!readable || version != FORMAT_VERSION || cursor->arguments.length > 0)
        return damaged(damage, cursor->number, "expected '%s version=%d', not '%s'",
                       LINE_STARTS[HEADER], FORMAT_VERSION, quote(cursor->line).text);
    return true;
}

// Checked ahead of the other lines, since a line that was cut in two may still look right.
static bool check_complete(Cursor cursor, Damage *damage) {
    while (advance(&cursor))
        if (cursor.kind == END)
            return true;
    return damaged(damage, cursor.number, "the file is cut short: it ends without '%s'",
                   LINE_STARTS[END]);
}

static bool expect(Cursor *cursor, LineKind kind, Damage *damage) {
    (void)advance(cursor); // there is a line, since the end is still to come
    if (cursor->line.length > LINE_LIMIT)
        return damaged(damage, cursor->number, "the line is longer than %d bytes", LINE_LIMIT);
    if (!text_is_printable_ascii(cursor->line))
        return damaged(damage, cursor->number, "a character in '%s' is not printable ASCII",
                       quote(cursor->line).text);
    return cursor->kind == kind || damaged(damage, cursor->number, "expected '%s', not '%s'",
                                           LINE_STARTS[kind], quote(cursor->line).text);
}

// Finds the value of each of the keys, which end with NULL. The first `required` must be there.
static bool split_keys(const Cursor *cursor, const char *const keys[], int required, Text values[],
                       Damage *damage) {
    for (Text rest = cursor->arguments; rest.length > 0;) {
        Text word = text_take_word(&rest);
        Text value = word;
        Text key;
        if (!text_take_until(&value, '=', &key))
            return damaged(damage, cursor->number,
                           "'%s' is not key=value; a value, even a list, has no spaces",
                           quote(word).text);
        int index = text_find(key, keys);
        if (index < 0)
            return damaged(damage, cursor->number, "'%s' does not belong here", quote(word).text);
        if (values[index].start)
            return damaged(damage, cursor->number, "%s= is given twice", keys[index]);
        values[index] = value;
    }
    for (int i = 0; i < required; i++)
        if (!values[i].start)
            return damaged(damage, cursor->number, "%s= is missing", keys[i]);
    return true;
}

static bool parse_players(const Cursor *cursor, Players *players, Damage *damage) {
    static const char *const keys[] = {"opponent", "level", "side", NULL};
    Text values[3] = {{0}};
    if (!split_keys(cursor, keys, 3, values, damage))
        return false;
    if (!parse_opponent(values[0], &players->opponent))
        return damaged(damage, cursor->number, "the opponent is human or computer, not '%s'",
                       quote(values[0]).text);
    if (!parse_level(values[1], &players->level))
        return damaged(damage, cursor->number, "the level is " LEVEL_CHOICES ", not '%s'",
                       quote(values[1]).text);
    return parse_side(values[2], &players->side) ||
           damaged(damage, cursor->number, "the side is x or o, not '%s'", quote(values[2]).text);
}

// The engine would take a default for a missing key, and so hide the damage.
static bool parse_request(const Cursor *cursor, SavedGame *saved, Damage *damage) {
    static const char *const keys[] = {"size", "k", "first", "moves", "board", NULL};
    Text values[5] = {{0}};
    (void)snprintf(saved->request, sizeof saved->request, "%.*s", (int)cursor->line.length,
                   cursor->line.start);
    saved->request_line = cursor->number;
    return split_keys(cursor, keys, 4, values, damage);
}

bool saved_game_parse(Text file, SavedGame *saved, Damage *damage) {
    (void)text_skip(&file, UTF8_BYTE_ORDER_MARK);
    Cursor cursor = {.rest = file};
    if (!check_bytes(file, damage) || !parse_header(&cursor, damage) ||
        !check_complete(cursor, damage) || !expect(&cursor, PLAYERS, damage) ||
        !parse_players(&cursor, &saved->players, damage) || !expect(&cursor, REQUEST, damage) ||
        !parse_request(&cursor, saved, damage) || !expect(&cursor, END, damage))
        return false;
    if (advance(&cursor))
        return damaged(damage, cursor.number, "'%s' follows the end of the saved game",
                       quote(cursor.line).text);
    return true;
}
