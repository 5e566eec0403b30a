#include "protocol/saved_game.h"

#include <string.h>

#include "coach/levels.h"
#include "protocol/commands.h"
#include "protocol/replies.h"
#include "records/records.h"
#include "rules/notation.h"

enum { NEWEST_VERSION = 3, TREE_VERSION = 3, MOST_LINEAR_BYTES = 65536, DATA_LINE_BYTES = 4096 };

// The lines come in this order, among blank lines and other comments. A file has either NEW, or the
// three after it.
typedef enum { HEADER, PLAYERS, NEW, DATA, READ, SHOW, END, STRAY, IGNORED } LineKind;

static const char *const LINE_STARTS[] = {"# ttt-game", "# ttt-players", "new",      "data",
                                          "read",       "show",          "# ttt-end"};

static const char *const LEVELS[] = {"random", "easy", "medium", "best", "1", "2", "3",
                                     "4",      "5",    "6",      "7",    "8", "9"};

Players players_of(const Arguments *arguments) {
    bool is_hard =
        argument_given(arguments, KEY_LEVEL) && text_is(arguments->text[KEY_LEVEL], "hard");
    return (Players){argument_or(arguments, KEY_OPPONENT, false),
                     is_hard ? "hard" : LEVELS[argument_or(arguments, KEY_LEVEL, LEVEL_MEDIUM)],
                     (Side)argument_or(arguments, KEY_PLAYER, SIDE_X)};
}

// ---- Writing

// Version 2 adds only levels and rule=. A reader of version 1 would call those damage, whereas a
// higher version makes it ask for a newer ttt.
static int oldest_version_for(const Record *record, NodeId only_root, Players players) {
    static const char *const first_levels[] = {"random", "easy", "medium", "best", NULL};
    const Game *game = &record->game;
    if (game->board.rule == RULE_UNKNOWN || game->ending != ENDING_NONE || game_has_pass(game) ||
        game_has_free_start(game) || records_extras(record, only_root))
        return TREE_VERSION;
    bool has_first_level = text_find(text_of(players.level), first_levels) >= 0;
    return has_first_level && game->board.rule == RULE_FREESTYLE ? 1 : 2;
}

static void write_line_of_play(const Game *game, Buffer *out) {
    Board start = game_start(game);
    buffer_format(out, "new size=%dx%d k=%d first=%c", start.shape.width, start.shape.height,
                  start.shape.k, "xo"[game->first]);
    if (start.rule != RULE_FREESTYLE)
        buffer_format(out, " rule=%s", (const char *[])RULE_NAMES[start.rule]);
    if (start.marks > 0) {
        char rows[MAX_ROWS_LENGTH];
        buffer_add(out, text_of(" board="));
        buffer_add(out, (Text){rows, notation_write_rows(&start, rows)});
    }
    buffer_add(out, text_of(" moves="));
    for (int i = 0; i < game->move_count; i++)
        buffer_format(out, "%s%d", i > 0 ? "," : "", game->moves[i] + 1);
    buffer_add_byte(out, '\n');
}

// The bare `data` drops what an engine that runs the file may have been sent before.
static void write_tree(const Record *record, NodeId only_root, Buffer *out) {
    const Tree *tree = &record->tree;
    Buffer sgf = {0};
    NodeId place = sgf_write(tree, only_root, record->node, &sgf);
    out->failed |= sgf.failed;
    buffer_add(out, text_of("data\n"));
    for (Text rest = buffer_text(&sgf); rest.length > 0;) {
        Text piece = {rest.start, rest.length < DATA_LINE_BYTES ? rest.length : DATA_LINE_BYTES};
        const char *line_end = memchr(piece.start, '\n', piece.length);
        piece.length = line_end ? (size_t)(line_end + 1 - piece.start) : piece.length;
        char encoded[3 * DATA_LINE_BYTES];
        buffer_add(out, text_of("data "));
        buffer_add(out, (Text){encoded, text_percent_encode(piece, encoded)});
        buffer_add_byte(out, '\n');
        rest = text_after(rest, piece.length);
    }
    buffer_release(&sgf);
    int game = 1;
    NodeId root = tree_root(tree, record->node);
    for (NodeId at = tree_game(tree, 1); only_root == NO_NODE && at != root; game++)
        at = tree->nodes[at].sibling;
    buffer_format(out, "read main=%s %s=%d\nshow\n", record->follows_play ? "last" : "fixed",
                  place == NO_NODE ? "game" : "node", place == NO_NODE ? game : place);
}

void saved_game_write(const Record *record, NodeId only_root, Players players, Buffer *out) {
    int version = oldest_version_for(record, only_root, players);
    buffer_format(out, "%s version=%d\n%s opponent=%s level=%s side=%c\n", LINE_STARTS[HEADER],
                  version, LINE_STARTS[PLAYERS], players.has_computer ? "computer" : "human",
                  players.level, "xo"[players.side]);
    if (version == TREE_VERSION)
        write_tree(record, only_root, out);
    else
        write_line_of_play(&record->game, out);
    buffer_format(out, "%s\n", LINE_STARTS[END]);
}

// ---- Reading

typedef struct {
    Reading *reading;
    Text rest;
    LineKind kind; // of the line last taken
    Text line, arguments;
} SavedLines;

// Takes the words that tell the line's kind off it.
static LineKind classify(Text *line) {
    if (line->length == 0)
        return IGNORED;
    bool is_comment = text_skip(line, "#");
    Text word = text_take_word(line);
    for (LineKind kind = HEADER; kind <= END; kind++) {
        Text start = text_of(LINE_STARTS[kind]);
        if (text_skip(&start, "# ") == is_comment && text_is(word, start.start))
            return kind;
    }
    return is_comment ? IGNORED : STRAY;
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
    text_skip(&file, UTF8_BYTE_ORDER_MARK);
    SavedLines lines = {.rest = file};
    return advance(&lines) && (lines.kind <= NEW || lines.kind == END);
}

static bool read_header(SavedLines *lines, uint64_t *version) {
    Reading *reading = lines->reading;
    if (!advance(lines) || lines->kind != HEADER)
        return reading_refuse(reading, lines->line.start,
                              "this is not a saved game, which starts with '%s version=1'",
                              LINE_STARTS[HEADER]);
    Text number = text_take_word(&lines->arguments);
    if (text_skip(&number, "version="))
        text_to_number(number, version);
    if (*version > NEWEST_VERSION)
        return reading_refuse(
            reading, lines->line.start,
            "format version %.*s needs a newer ttt; this one reads up to version %d",
            (int)(number.length < 20 ? number.length : 20), number.start, NEWEST_VERSION);
    if (*version == 0 || lines->arguments.length > 0)
        return reading_refuse(reading, lines->line.start, "expected '%s version=1', not %s",
                              LINE_STARTS[HEADER], quote(lines->line).string);
    return *version == TREE_VERSION || reading->file.length <= MOST_LINEAR_BYTES ||
           reading_refuse(reading, lines->line.start,
                          "this is not a saved game: it is larger than %d bytes",
                          MOST_LINEAR_BYTES);
}

// Checked ahead of the other lines, since a line that was cut in two may still look right.
static bool check_complete(SavedLines lines) {
    while (advance(&lines))
        if (lines.kind == END)
            return true;
    return reading_refuse(lines.reading, lines.line.start,
                          "the file is cut short: it ends without '%s'", LINE_STARTS[END]);
}

static bool check_line(const SavedLines *lines, LineKind kind) {
    Text line = lines->line;
    if (line.length > MAX_LINE)
        return reading_refuse(lines->reading, line.start, "the line is longer than %d bytes",
                              MAX_LINE);
    for (Text rest = line; rest.length > 0; rest = text_after(rest, 1))
        if (!text_is_printable_ascii((Text){rest.start, 1}))
            return reading_refuse(lines->reading, line.start,
                                  "the start of %s is not printable ASCII", quote(rest).string);
    return lines->kind == kind ||
           reading_refuse(lines->reading, line.start, "expected '%s', not %s", LINE_STARTS[kind],
                          quote(line).string);
}

// There is a next line, since the end is still to come.
static bool expect(SavedLines *lines, LineKind kind) {
    advance(lines);
    return check_line(lines, kind);
}

// Puts the line's number before what has just been refused.
static bool blame_line(const SavedLines *lines) {
    Refusal cause = *lines->reading->refusal;
    return cause.code != NO_MEMORY &&
           reading_refuse(lines->reading, lines->line.start, "%s", cause.message);
}

// A request would take a default for a missing key, and so hide the damage.
static bool read_keys(const SavedLines *lines, uint64_t required, uint64_t optional,
                      Arguments *arguments) {
    Reading *reading = lines->reading;
    for (Text rest = lines->arguments, word; (word = text_take_word(&rest)).length > 0;)
        if (!text_holds(word, '='))
            return reading_refuse(reading, lines->line.start,
                                  "%s is not key=value; a value, even a list, has no spaces",
                                  quote(word).string);
    if (!arguments_read(arguments, lines->arguments, required | optional, LINE_STARTS[lines->kind],
                        reading->refusal))
        return blame_line(lines);
    uint64_t missing = required & ~arguments->given;
    return !missing || reading_refuse(reading, lines->line.start, "%s= is missing",
                                      argument_name((Key)__builtin_ctzll(missing)));
}

static bool read_line_of_play(Session *session, SavedLines *lines, Record *record) {
    Arguments arguments = {0};
    if (!expect(lines, NEW) ||
        !read_keys(lines,
                   KEY_BIT(KEY_SIZE) | KEY_BIT(KEY_K) | KEY_BIT(KEY_FIRST) | KEY_BIT(KEY_MOVES),
                   KEY_BIT(KEY_BOARD) | KEY_BIT(KEY_RULE), &arguments))
        return false;
    Game game;
    int base = session->settings.base;
    session->settings.base = 1;
    bool is_built = build_game(session, &arguments, &game);
    session->settings.base = base;
    if (!is_built)
        return blame_line(lines);
    return record_start(record, &game) || reading_refuse_for_memory(lines->reading);
}

static bool read_data(SavedLines *lines, Buffer *sgf) {
    for (advance(lines); lines->kind == DATA; advance(lines)) {
        if (!check_line(lines, DATA))
            return false;
        if (lines->arguments.length == 0 && sgf->length > 0)
            return reading_refuse(lines->reading, lines->line.start, "this data line is empty");
        if (!argument_decode(lines->arguments, sgf, lines->reading->refusal))
            return blame_line(lines);
    }
    return check_line(lines, READ);
}

static bool read_tree(Session *session, SavedLines *lines, Record *record) {
    Reading *outer = lines->reading;
    Buffer sgf = {0};
    Arguments arguments = {0};
    bool is_read =
        read_data(lines, &sgf) &&
        read_keys(lines, KEY_BIT(KEY_MAIN), KEY_BIT(KEY_NODE) | KEY_BIT(KEY_GAME), &arguments);
    if (is_read) {
        Reading reading = {outer->assumed, outer->refusal, FORMAT_SGF, buffer_text(&sgf),
                           .tree = &record->tree};
        is_read =
            (records_read(&reading) && open_as_asked(session, &reading, record, &arguments)) ||
            blame_line(lines);
        buffer_add(&outer->notes, buffer_text(&reading.notes));
        reading_release(&reading);
    }
    buffer_release(&sgf);
    return is_read && expect(lines, SHOW) && read_keys(lines, 0, 0, &arguments);
}

bool saved_game_read(Session *session, Reading *reading, Record *record, Players *players) {
    reading->format = FORMAT_TTT;
    if (!records_check_text(reading))
        return false;
    SavedLines lines = {reading, reading->file, .line = reading->file};
    uint64_t version = 0;
    Arguments arguments = {0};
    if (!read_header(&lines, &version) || !check_complete(lines) || !expect(&lines, PLAYERS) ||
        !read_keys(&lines, PLAYERS_KEYS, 0, &arguments))
        return false;
    *players = players_of(&arguments);
    if (!(version == TREE_VERSION ? read_tree : read_line_of_play)(session, &lines, record) ||
        !expect(&lines, END))
        return false;
    return !advance(&lines) ||
           reading_refuse(reading, lines.line.start, "%s follows the end of the saved game",
                          quote(lines.line).string);
}
