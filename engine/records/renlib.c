// RenLib's .lib: a tree of renju moves on 15x15, each node before its children. A node is a point
// and flags, and then what those announce: two more bytes of flags, a comment, and a label.
#include <string.h>

#include "records/reading.h"

enum { HEADER_BYTES = 20, NEWEST_VERSION = 304, CENTRE = 0x78, HEADING_END = 8 };

enum {
    HAS_EXTENSION = 0x01,
    IS_NO_MOVE = 0x02, // a point that only carries a label
    IS_START = 0x04,
    HAS_COMMENT = 0x08,
    IS_MARKED = 0x10,
    HAS_OLD_COMMENT = 0x20,
    IS_LEAF = 0x40,
    HAS_SIBLING = 0x80,
    HAS_LABEL = 0x100,
};

static const char MAGIC[] = "\xffRenLib\xff";

// A place in the tree, and the side that moves next there.
typedef struct {
    NodeId node;
    Side turn;
} Branch;

typedef struct {
    Reading *reading;
    Text rest;
    Branch at;
    Buffer forks; // Branches that have children still to come
    Buffer text;
    bool has_had_leaf;
    bool has_foreign_text;
} Library;

static bool has_header(Text file) {
    return file.length >= strlen(MAGIC) && memcmp(file.start, MAGIC, strlen(MAGIC)) == 0;
}

// The oldest files have no header, and start at the centre, whose byte is an "x". Unlike a text
// they have zeros, and unlike UTF-16 also bytes above 127.
bool renlib_recognize(Text file) {
    return has_header(file) || (file.length > 0 && file.start[0] == CENTRE &&
                                text_holds(file, '\0') && !text_is_ascii(file));
}

static bool take_pair(Library *library, unsigned char pair[2]) {
    if (library->rest.length < 2)
        return reading_refuse(library->reading, library->rest.start, "the file is cut short");
    memcpy(pair, library->rest.start, 2);
    library->rest = text_after(library->rest, 2);
    return true;
}

// Text is padded to whole pairs. It ends at a zero, or in an old comment at a byte above 127.
static bool take_text(Library *library, bool is_old) {
    library->text.length = 0;
    for (unsigned char pair[2] = {0}; take_pair(library, pair);) {
        for (int i = 0; i < 2; i++) {
            int byte = is_old ? pair[i] & 0x7F : pair[i];
            if (byte != 0 && (byte != HEADING_END || library->text.length > 0))
                buffer_add_byte(&library->text, (char)(byte == HEADING_END ? '\n' : byte));
            if (is_old ? pair[i] > 0x7F : byte == 0) {
                library->has_foreign_text |= !text_is_utf8(buffer_text(&library->text));
                return !library->text.failed || reading_refuse_for_memory(library->reading);
            }
        }
    }
    return false;
}

static bool put_texts(Library *library, unsigned flags, const char *point) {
    Buffer *properties = &library->reading->properties;
    if (flags & (HAS_COMMENT | HAS_OLD_COMMENT)) {
        if (!take_text(library, flags & HAS_OLD_COMMENT))
            return false;
        buffer_add(properties, text_of("C["));
        property_escape(buffer_text(&library->text), properties);
        buffer_add_byte(properties, ']');
    }
    if (flags & HAS_LABEL) {
        if (!take_text(library, false))
            return false;
        buffer_format(properties, point[0] ? "LB[%s:" : "N[%s", point);
        property_escape(buffer_text(&library->text), properties);
        buffer_add_byte(properties, ']');
    }
    return true;
}

// A first node without a point is the root itself.
// A column of -1 is a pass.
static void put_move(Library *library, int column, int row) {
    Side side = library->at.turn;
    if (column < 0)
        buffer_add(&library->reading->properties, text_of(side == SIDE_X ? "B[]" : "W[]"));
    else
        reading_put_move(library->reading, side, column, row);
    library->at.turn = opponent(side);
}

static bool read_node(Library *library, bool is_first, bool *is_last) {
    Reading *reading = library->reading;
    const char *place = library->rest.start;
    unsigned char pair[2] = {0};
    unsigned char more[2] = {0};
    if (!take_pair(library, pair) || (pair[1] & HAS_EXTENSION && !take_pair(library, more)))
        return false;
    unsigned flags = pair[1] | (unsigned)more[1] << 8;
    int column = pair[0] % 16 - 1;
    int row = pair[0] / 16;
    if (pair[0] != 0 && (column < 0 || row == GOMOKU_SIDE))
        return reading_refuse(reading, place, "this is no point of the board");
    bool is_root = is_first && pair[0] == 0;
    if (is_first && !is_root && !reading_add_node(reading, &library->at.node, place))
        return false;
    if (flags & HAS_SIBLING && !is_root)
        buffer_add(&library->forks, (Text){(const char *)&library->at, sizeof library->at});

    char point[] = {(char)(pair[0] ? 'a' + column : 0), (char)('a' + row), 0};
    if (!is_root && !(flags & IS_NO_MOVE))
        put_move(library, column, row);
    if (pair[0] != 0 && (flags & IS_MARKED || (flags & (IS_NO_MOVE | HAS_LABEL)) == IS_NO_MOVE))
        buffer_format(&reading->properties, "MA[%s]", point);
    if (flags & IS_START)
        buffer_add(&reading->properties, text_of("HO[1]"));
    if (!put_texts(library, flags, point) || !reading_add_node(reading, &library->at.node, place))
        return false;

    Buffer *forks = &library->forks;
    *is_last = flags & IS_LEAF && forks->length == 0;
    library->has_had_leaf |= (flags & IS_LEAF) != 0;
    if (flags & IS_LEAF && !*is_last) {
        forks->length -= sizeof library->at;
        memcpy(&library->at, forks->bytes + forks->length, sizeof library->at);
    }
    return !forks->failed || reading_refuse_for_memory(reading);
}

// A saved position is a single line with no leaf, which simply ends. Its nodes keep the flags that
// they had in their library.
static bool read_nodes(Library *library) {
    Reading *reading = library->reading;
    bool is_last = false;
    for (bool is_first = true; is_first || (!is_last && library->rest.length > 0); is_first = false)
        if (!read_node(library, is_first, &is_last))
            return false;
    if (library->has_had_leaf && !is_last)
        return reading_refuse(reading, library->rest.start, "the file is cut short");
    if (library->forks.length > 0)
        buffer_add(&reading->notes,
                   text_of("The file announces variations but holds a single line: "
                           "it is a saved position, or was cut short.\n"));
    return library->rest.length == 0 ||
           reading_refuse(reading, library->rest.start, "bytes follow the last move");
}

bool renlib_read(Reading *reading, Text text) {
    if (has_header(text)) {
        if (text.length < HEADER_BYTES)
            return reading_refuse(reading, text.start + text.length, "the file is cut short");
        const unsigned char *version = (const unsigned char *)text.start + strlen(MAGIC);
        if (100 * version[0] + version[1] > NEWEST_VERSION)
            return reading_refuse(
                reading, (const char *)version,
                "RenLib's version %d.%d is newer than 3.4, the last that is known", version[0],
                version[1]);
        text = text_after(text, HEADER_BYTES);
    }
    reading_put_board(reading, (Shape){GOMOKU_SIDE, GOMOKU_SIDE, GOMOKU_K}, SIDE_X);
    if (reading->assumed.rule == RULES)
        buffer_add(&reading->properties, text_of("RU[4]"));
    Library library = {reading, text, .at = {COLLECTION, SIDE_X}};
    bool is_read = read_nodes(&library);
    if (library.has_foreign_text)
        buffer_add(&reading->notes, text_of("The comments are not UTF-8, and a .lib does not name "
                                            "their encoding. Their bytes are kept.\n"));
    buffer_release(&library.forks);
    buffer_release(&library.text);
    return is_read;
}
