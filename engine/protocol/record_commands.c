// The commands that take records in and give them out, as bytes.
#include "protocol/commands.h"

#include "protocol/replies.h"
#include "protocol/saved_game.h"
#include "records/records.h"
#include "rules/notation.h"

enum { MAX_DATA_BYTES = 64 << 20 };

static bool command_data(Session *session, const Arguments *arguments) {
    Buffer *data = &session->data;
    Text piece = arguments->text[KEY_CELL];
    size_t before = data->length;
    if (piece.length == 0)
        buffer_release(data);
    else if (!argument_decode(piece, data, &session->refusal))
        return false;
    if (data->length > MAX_DATA_BYTES) {
        data->length = before;
        return refuse(&session->refusal, OUT_OF_RANGE, "data is limited to 64 MB");
    }
    output_number(&session->output, "ok bytes=", data->length);
    return true;
}

// FORMAT_UNKNOWN unless it is given.
static bool read_format(const Arguments *arguments, Format *format, Refusal *refusal) {
    *format = FORMAT_UNKNOWN;
    if (!argument_given(arguments, KEY_FORMAT))
        return true;
    for (*format = FORMAT_TTT; *format <= FORMAT_MOVES; ++*format)
        if (text_is(arguments->text[KEY_FORMAT], (const char *[])FORMAT_NAMES[*format]))
            return true;
    return refuse(refusal, BAD_ARGUMENT, "format must be ttt, sgf, psq or moves, not %s",
                  quote(arguments->text[KEY_FORMAT]).string);
}

static bool read_assumptions(Session *session, const Arguments *arguments, Assumptions *assumed) {
    bool has_size = argument_given(arguments, KEY_SIZE);
    Shape shape = {has_size ? arguments->width : GOMOKU_SIDE,
                   has_size ? arguments->height : GOMOKU_SIDE, 0};
    if (!choose_k(&shape, arguments, &session->refusal))
        return false;
    *assumed = (Assumptions){shape, (Side)argument_or(arguments, KEY_FIRST, SIDE_X),
                             has_size ? session->settings.base : NO_CELL_NUMBERS,
                             (Rule)argument_or(arguments, KEY_RULE, RULES)};
    return true;
}

// ---- Reading

// A record that is not yet the session's.
typedef struct {
    Reading reading;
    Record record;
    Players players; // of a saved game
} Loaded;

static void loaded_release(Loaded *loaded) {
    reading_release(&loaded->reading);
    record_release(&loaded->record);
}

bool open_as_asked(Session *session, Reading *reading, Record *record, const Arguments *arguments) {
    const Tree *tree = &record->tree;
    record->follows_play = argument_or(arguments, KEY_MAIN, false);
    if (!argument_given(arguments, KEY_NODE)) {
        NodeId root = argument_given(arguments, KEY_GAME)
                          ? find_game(session, tree, arguments->number[KEY_GAME])
                          : records_first_game(reading);
        return root != NO_NODE && records_open(reading, record, root);
    }
    uint64_t node = arguments->number[KEY_NODE];
    if (node >= (uint64_t)tree->count)
        return refuse(&session->refusal, OUT_OF_RANGE, "the record has no such node");
    return records_open(reading, record, tree_root(tree, (NodeId)node)) &&
           record_goto(record, (NodeId)node, NULL, &session->refusal);
}

// `loaded` starts all zero, and must be released whatever happens.
static bool load(Session *session, Text file, Format format, const Arguments *arguments,
                 Loaded *loaded) {
    Reading *reading = &loaded->reading;
    Record *record = &loaded->record;
    *reading = (Reading){.refusal = &session->refusal, format, file, .tree = &record->tree};
    if (!read_assumptions(session, arguments, &reading->assumed))
        return false;
    if (format == FORMAT_TTT || (format == FORMAT_UNKNOWN && saved_game_recognize(file))) {
        if (!saved_game_read(session, reading, record, &loaded->players))
            return false;
        if (!argument_given(arguments, KEY_GAME))
            return true;
        NodeId root = find_game(session, &record->tree, arguments->number[KEY_GAME]);
        return root != NO_NODE && record_open_game(record, root, NULL, &session->refusal);
    }
    if (!records_read(reading) || !open_as_asked(session, reading, record, arguments))
        return false;
    record->is_changed = reading->format != FORMAT_SGF; // so it gets the result on its board
    return true;
}

static void reply_loaded(Session *session, const Loaded *loaded) {
    Output *output = &session->output;
    for (Text notes = buffer_text(&loaded->reading.notes); notes.length > 0;) {
        Text note = take_line(&notes);
        output_string(output, "info text ");
        output_bytes(output, note.start, note.length);
        output_end_line(output);
    }
    command_show(session, NULL);
    output_word(output, " format=", (const char *[])FORMAT_NAMES[loaded->reading.format]);
    output_signed(output, " games=", tree_game_count(&session->record.tree));
    if (loaded->reading.format != FORMAT_TTT)
        return;
    output_word(output, " opponent=", loaded->players.has_computer ? "computer" : "human");
    output_word(output, " level=", loaded->players.level);
    reply_side(session, " side=", loaded->players.side);
}

static bool command_read(Session *session, const Arguments *arguments) {
    Loaded loaded = {0};
    Format format;
    bool is_read = read_format(arguments, &format, &session->refusal) &&
                   load(session, buffer_text(&session->data), format, arguments, &loaded);
    if (is_read) {
        Tree old = session->record.tree;
        session->record = loaded.record;
        loaded.record.tree = old;
        reply_loaded(session, &loaded);
    }
    loaded_release(&loaded);
    buffer_release(&session->data);
    return is_read;
}

// ---- Writing

typedef struct {
    Format format;
    Buffer bytes;
    unsigned lost; // a bit for each Extra
} Written;

// Moves a copy of the session's record to the place that is to be written.
static bool find_place(Session *session, const Arguments *arguments, Record *view) {
    if (!record_renew_result(&session->record))
        return refuse_for_tree(session);
    *view = session->record;
    bool is_at_end = argument_or(arguments, KEY_AT, false);
    return !is_at_end || record_goto(view, record_line_end(view), NULL, &session->refusal);
}

// `written` starts all zero, and its bytes must be released whatever happens.
static bool write_record(Session *session, const Arguments *arguments, Written *written) {
    Refusal *refusal = &session->refusal;
    Record view = {0};
    Assumptions assumed = {0};
    if (!read_format(arguments, &written->format, refusal) ||
        !read_assumptions(session, arguments, &assumed) || !find_place(session, arguments, &view))
        return false;
    bool is_alone = argument_or(arguments, KEY_GAMES, false);
    NodeId only_root = is_alone ? tree_root(&view.tree, view.node) : NO_NODE;
    written->format = written->format == FORMAT_UNKNOWN ? FORMAT_TTT : written->format;
    if (written->format == FORMAT_TTT) {
        saved_game_write(&view, only_root, players_of(arguments), &written->bytes);
    } else if (written->format == FORMAT_SGF) {
        sgf_write(&view.tree, only_root, view.node, &written->bytes);
    } else if (records_check_line(written->format, &view.game, assumed, refusal)) {
        (written->format == FORMAT_PSQ ? psq_write : moves_write)(&view.game, &written->bytes);
        written->lost = records_extras(&view, only_root);
    } else {
        return false;
    }
    if (written->bytes.failed)
        return refuse(refusal, NO_MEMORY, "there is no room to write the record");
    return written->bytes.length <= MAX_DATA_BYTES ||
           refuse(refusal, BAD_RECORD, "the file would be larger than 64 MB, which cannot be read");
}

static const char *const EXTRA_NAMES_AND_WORDS[EXTRAS][2] = {
    [EXTRA_GAMES] = {"games", "the other games"},
    [EXTRA_VARIATIONS] = {"variations", "the variations"},
    [EXTRA_COMMENTS] = {"comments", "the comments"},
    [EXTRA_NAMES] = {"names", "the players' names"},
    [EXTRA_RESULT] = {"result", "the result"},
    [EXTRA_OPENING] = {"opening", "the choices of swap2"},
    [EXTRA_PROPERTIES] = {"properties", "details such as times and dates"},
};

static bool command_write(Session *session, const Arguments *arguments) {
    Output *output = &session->output;
    Written written = {0};
    bool is_written = write_record(session, arguments, &written);
    if (is_written) {
        reply_data(session, buffer_text(&written.bytes));
        for (unsigned left = written.lost; left; left &= left - 1) {
            const char *joint = left & (left - 1) ? ", " : " and ";
            output_word(output, left == written.lost ? "info text This format leaves out " : joint,
                        EXTRA_NAMES_AND_WORDS[__builtin_ctz(left)][1]);
        }
        if (written.lost) {
            output_string(output, ".");
            output_end_line(output);
        }
        output_number(output, "ok bytes=", written.bytes.length);
        output_string(output, " lost=");
        for (unsigned left = written.lost; left; left &= left - 1)
            output_word(output, left == written.lost ? "" : ",",
                        EXTRA_NAMES_AND_WORDS[__builtin_ctz(left)][0]);
    }
    buffer_release(&written.bytes);
    return is_written;
}

// ---- Replacing a file

static const char *loss_of(const Loaded *old, const Loaded *next) {
    Format format = old->reading.format;
    if (format != FORMAT_TTT && format != next->reading.format)
        return "file";
    if (!old->reading.has_loose_text && records_contain(&next->record.tree, &old->record.tree))
        return "nothing";
    // In a saved game, these come from mere play.
    unsigned of_play = 1U << EXTRA_VARIATIONS | 1U << EXTRA_RESULT | 1U << EXTRA_OPENING;
    unsigned extras = records_extras(&old->record, NO_NODE) & ~(format == FORMAT_TTT ? of_play : 0);
    return extras || old->reading.has_loose_text ? "extras" : "game";
}

static bool command_compare(Session *session, const Arguments *arguments) {
    Written written = {0};
    Loaded old = {0};
    Loaded next = {0};
    bool is_done = write_record(session, arguments, &written) &&
                   load(session, buffer_text(&written.bytes), written.format, arguments, &next);
    if (is_done) {
        bool is_record =
            load(session, buffer_text(&session->data), FORMAT_UNKNOWN, arguments, &old);
        output_word(&session->output, "ok loses=", is_record ? loss_of(&old, &next) : "file");
    }
    buffer_release(&written.bytes);
    buffer_release(&session->data);
    loaded_release(&old);
    loaded_release(&next);
    return is_done;
}

#define ASSUMED_KEYS (KEY_BIT(KEY_SIZE) | KEY_BIT(KEY_K) | KEY_BIT(KEY_FIRST) | KEY_BIT(KEY_RULE))
#define READ_KEYS                                                                                  \
    (KEY_BIT(KEY_FORMAT) | KEY_BIT(KEY_GAME) | KEY_BIT(KEY_NODE) | KEY_BIT(KEY_MAIN) | ASSUMED_KEYS)
#define WRITE_KEYS                                                                                 \
    (KEY_BIT(KEY_FORMAT) | KEY_BIT(KEY_AT) | KEY_BIT(KEY_GAMES) | PLAYERS_KEYS | ASSUMED_KEYS)

const Command RECORD_COMMANDS[] = {
    {"data", command_data, KEY_BIT(KEY_CELL), "data [TEXT]",
     "add bytes for the next request that takes some, or drop them all"},
    {"read", command_read, READ_KEYS,
     "read [format=F] [game=N|node=ID] [main=fixed|last] [size=WxH] [k=K] [first=x|o] [rule=R]",
     "open the record that data has brought"},
    {"write", command_write, WRITE_KEYS,
     "write [format=F] [at=here|end] [games=all|one] [opponent=human|computer] [level=L] "
     "[side=x|o] [size=WxH] [k=K] [first=x|o] [rule=R]",
     "give the record as bytes; F is ttt, sgf, psq or moves"},
    {"compare", command_compare, WRITE_KEYS, "compare [the arguments of write]",
     "say what that would lose of the file that data has brought"},
    {0},
};
