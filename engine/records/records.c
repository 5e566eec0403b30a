#include "records/records.h"

#include <string.h>

// ---- Reading

typedef struct {
    Format format;
    bool (*recognize)(Text file);
    bool (*read)(Reading *reading, Text text);
} Reader;

// SGF may come after any other text, so it is asked for before the loosest format.
static const Reader READERS[] = {
    {FORMAT_PSQ, psq_recognize, psq_read},
    {FORMAT_SGF, sgf_recognize, sgf_read},
    {FORMAT_SAV, sav_recognize, sav_read},
    {FORMAT_MOVES, moves_recognize, moves_read},
};

static const Reader *find_reader(Text text, Format format) {
    for (size_t i = 0; i < sizeof READERS / sizeof *READERS; i++)
        if (format == FORMAT_UNKNOWN ? READERS[i].recognize(text) : READERS[i].format == format)
            return &READERS[i];
    return NULL;
}

bool records_check_text(Reading *reading) {
    text_skip(&reading->file, UTF8_BYTE_ORDER_MARK);
    const char *zero = memchr(reading->file.start, '\0', reading->file.length);
    return !zero ||
           reading_refuse(reading, zero,
                          "it holds NUL bytes, as UTF-16 text does; save it as UTF-8 or ASCII");
}

// Two names, and then COLUMN,ROW,TIME.
static bool is_gomocup_rec(Text text) {
    take_filled_line(&text);
    take_filled_line(&text);
    Text move = take_filled_line(&text);
    return take_run(&move, DIGITS).length > 0 && text_skip(&move, ",") &&
           take_run(&move, DIGITS).length > 0 && text_skip(&move, ",") &&
           take_run(&move, DIGITS).length > 0 && move.length == 0;
}

// A line with a coordinate in it could be damaged moves, so it is no title.
static bool is_title(Text line) {
    for (Text word; (word = text_take_word(&line)).length > 0;) {
        if (take_run(&word, LETTERS).length == 1 && take_run(&word, DIGITS).length > 0)
            return false;
    }
    return true;
}

static bool read_unrecognized(Reading *reading) {
    Text text = reading->file;
    Text first = take_filled_line(&text);
    Text tag = first;
    if (first.length == 0)
        return reading_refuse(reading, reading->file.start, "the file is empty");
    if (text_skip(&tag, "<?xml") || text_skip(&tag, "<database"))
        return reading_refuse(reading, first.start,
                              "this is XML, as RIF's database is, which ttt does not read; export "
                              "the games as SGF");
    const Reader *reader = is_title(first) ? find_reader(text, FORMAT_UNKNOWN) : NULL;
    if (is_gomocup_rec(reading->file) && !(reader && reader->format == FORMAT_PSQ))
        return reading_refuse(reading, first.start,
                              "this is Gomocup's old .rec, which ttt does not read; Piskvork can "
                              "save it as .psq");
    if (!reader)
        return reading_refuse(reading, first.start,
                              "this is not a saved game, which starts with '# ttt-game'; nor SGF, "
                              "a .psq, .lib or .sav, or moves such as h8i9");
    reading->format = reader->format;
    buffer_format(&reading->notes, "The first line, %s, is taken as the game's name.\n",
                  quote(first).string);
    return reader->read(reading, text) &&
           reading_add_text(reading, reading->tree->nodes[COLLECTION].child, "GN", first);
}

static bool read_any(Reading *reading) {
    if (reading->format == FORMAT_UNKNOWN && renlib_recognize(reading->file)) {
        reading->format = FORMAT_LIB;
        return renlib_read(reading, reading->file);
    }
    if (!records_check_text(reading))
        return false;
    const Reader *reader = find_reader(reading->file, reading->format);
    if (!reader)
        return read_unrecognized(reading);
    reading->format = reader->format;
    return reader->read(reading, reading->file);
}

static bool apply_assumed_rule(Reading *reading) {
    Tree *tree = reading->tree;
    Rule given = reading->assumed.rule;
    for (NodeId root = tree->nodes[COLLECTION].child; root != NO_NODE;
         root = tree->nodes[root].sibling) {
        Rule named = node_rule(tree, root);
        reading->has_unnamed_rule |= named == RULES && given == RULES;
        bool has_no_word = named == RULES && !tree_get(tree, root, "RU", &(Text){0});
        if (given == RULES ? !has_no_word || reading->format == FORMAT_SGF : named < RULES)
            continue;
        const char *value = node_rule_value(given == RULES ? RULE_FREESTYLE : given);
        if (!tree_set(tree, root, "RU", text_of(value)))
            return reading_refuse_for_memory(reading);
    }
    return true;
}

bool records_read(Reading *reading) {
    Tree *tree = reading->tree;
    if (!tree_reset(tree, 0, 0))
        return reading_refuse_for_memory(reading);
    if (!read_any(reading))
        return false;
    if (tree->nodes[COLLECTION].child == NO_NODE)
        return reading_refuse(reading, reading->file.start, "the file has no game");
    for (NodeId node = 0; node < tree->count; node++)
        tree->nodes[node].selected = NO_NODE;
    if (reading->has_loose_text)
        buffer_add(&reading->notes, text_of("The text outside the games was left out.\n"));
    return apply_assumed_rule(reading);
}

static bool is_single_line(const Tree *tree) {
    for (NodeId node = 0; node < tree->count; node++)
        if (tree->nodes[node].sibling != NO_NODE)
            return false;
    return true;
}

static void note_assumptions(Reading *reading, const Record *record, NodeId root) {
    const Board *board = &record->game.board;
    Text value;
    if (!tree_get(reading->tree, root, "SZ", &value))
        buffer_format(&reading->notes, "The file gives no size; this is %dx%d.\n",
                      board->shape.width, board->shape.height);
    if (board->rule == RULE_UNKNOWN && tree_get(reading->tree, root, "RU", &value))
        buffer_format(&reading->notes,
                      "The file's rule is %s, which ttt does not play. The game can be read, but "
                      "is judged only under a --rule.\n",
                      quote(value).string);
}

NodeId records_first_game(Reading *reading) {
    const Tree *tree = reading->tree;
    NodeId first = tree->nodes[COLLECTION].child;
    Game game;
    Refusal cause = {0};
    if (node_start_game(tree, first, &game, &cause))
        return first;
    NodeId root = first;
    for (int number = 2; (root = tree->nodes[root].sibling) != NO_NODE; number++) {
        if (node_start_game(tree, root, &game, &(Refusal){0})) {
            buffer_format(&reading->notes,
                          "This is game %d, since the first cannot be opened: ", number);
            buffer_add(&reading->notes, text_of(cause.message));
            buffer_add(&reading->notes, text_of(".\n"));
            return root;
        }
    }
    return first;
}

bool records_open(Reading *reading, Record *record, NodeId root) {
    NodeId fault = NO_NODE;
    Refusal cause;
    if (!record_open_game(record, root, &fault, &cause)) {
        if (fault == NO_NODE)
            return reading_refuse_for_memory(reading);
        bool suspects_rule = cause.code == GAME_OVER && reading->has_unnamed_rule;
        reading_refuse(reading, reading_place(reading, fault), "%s%s", cause.message,
                       suspects_rule ? "; if its rule is exact or renju, give that as --rule" : "");
        if (fault == root || is_single_line(reading->tree))
            return false;
        buffer_add(&reading->notes, text_of("The main line is shown up to a fault, at "));
        buffer_add(&reading->notes, text_of(reading->refusal->message));
        buffer_add(&reading->notes, text_of(".\n"));
        record_goto(record, record->tree.nodes[fault].parent, NULL, &cause);
    }
    note_assumptions(reading, record, root);
    return !reading->notes.failed || reading_refuse_for_memory(reading);
}

// ---- What a record holds

// Returns EXTRAS for a property that only tells the game, or how the file is written.
static Extra extra_of(Property property) {
    static const char *const plain[] = {"b",  "w",  "ab", "aw",   "ae",    "pl", "ff",
                                        "gm", "sz", "ca", "krow", "first", NULL};
    static const char *const plain_rules[] = {"[]",       "[0]",     "[1]",        "[4]",
                                              "[renju]",  "[exact]", "[standard]", "[freestyle]",
                                              "[gomoku]", NULL};
    Text name = property.name;
    if (text_find(name, plain) >= 0 ||
        (text_is(name, "ru") && text_find(property.values, plain_rules) >= 0))
        return EXTRAS;
    if (text_is(name, "c") || text_is(name, "gc"))
        return EXTRA_COMMENTS;
    if (text_is(name, "pb") || text_is(name, "pw"))
        return EXTRA_NAMES;
    if (text_is(name, "opening") || text_is(name, "choose"))
        return EXTRA_OPENING;
    return text_is(name, "re") ? EXTRA_RESULT : EXTRA_PROPERTIES;
}

// A root's RE that only repeats what the board shows is no extra.
static bool is_shown_result(const Record *record, NodeId root) {
    Result stated = RESULT_NONE;
    return node_stated_result(&record->tree, root, &stated, &(Ending){0}) &&
           stated == record->game.result && !game_ended_off_board(&record->game);
}

unsigned records_extras(const Record *record, NodeId only_root) {
    const Tree *tree = &record->tree;
    const Game *game = &record->game;
    NodeId root = tree_root(tree, record->node);
    unsigned extras = only_root == NO_NODE && tree_game_count(tree) > 1 ? 1U << EXTRA_GAMES : 0;
    int other_marks = game_start_marks(game) - game->board.marks;
    for (NodeId node = root; node != NO_NODE; node = tree_walk(tree, node, root)) {
        NodeMove move = node_move(tree, node, game->board.shape);
        other_marks += move.side != NO_SIDE && move.move != PASS;
        if (node != root && tree->nodes[node].sibling != NO_NODE)
            extras |= 1U << EXTRA_VARIATIONS;
        Property property;
        for (Text rest = tree_properties(tree, node); property_take(&rest, &property);) {
            Extra extra = extra_of(property);
            if (extra != EXTRAS &&
                !(extra == EXTRA_RESULT && node == root && is_shown_result(record, root)))
                extras |= 1U << extra;
        }
    }
    bool goes_on = tree->nodes[record->node].child != NO_NODE;
    return other_marks != 0 || goes_on ? extras | 1U << EXTRA_VARIATIONS : extras;
}

static bool check_psq(const Game *game, Refusal *refusal) {
    Shape shape = game->board.shape;
    if (shape.k != GOMOKU_K)
        return refuse(refusal, BAD_RECORD,
                      "a .psq holds only games of five in a row, and this is %d in a row", shape.k);
    if (shape.width < GOMOKU_K || shape.height < GOMOKU_K)
        return refuse(refusal, BAD_RECORD, "Piskvork has no board with a side under 5");
    return !game_has_pass(game) || refuse(refusal, BAD_RECORD, "a .psq cannot hold a pass");
}

static bool check_move_string(const Game *game, Assumptions assumed, Refusal *refusal) {
    Shape shape = game->board.shape;
    Shape meant = assumed.shape;
    if (game->move_count == 0)
        return refuse(refusal, BAD_RECORD, "a move string cannot hold a game with no moves");
    if (game->first != assumed.first)
        return refuse(refusal, BAD_RECORD, "a move string cannot say that %c began",
                      game->first == SIDE_X ? 'X' : 'O');
    return (shape.width == meant.width && shape.height == meant.height && shape.k == meant.k) ||
           refuse(refusal, BAD_RECORD,
                  "the moves would mean %dx%d with %d in a row; this game needs --size %dx%d -k %d",
                  meant.width, meant.height, meant.k, shape.width, shape.height, shape.k);
}

bool records_check_line(Format format, const Game *game, Assumptions assumed, Refusal *refusal) {
    const char *name = format == FORMAT_PSQ ? "a .psq" : "a move string";
    Rule rule = game->board.rule;
    if (game_start_marks(game) > 0 || game_has_free_start(game))
        return refuse(refusal, BAD_RECORD, "%s cannot hold a game that starts from set-up stones",
                      name);
    if (rule == RULE_UNKNOWN)
        return refuse(refusal, BAD_RECORD, "%s cannot say the rule, which ttt does not know", name);
    if (rule != (assumed.rule == RULES ? RULE_FREESTYLE : assumed.rule))
        return refuse(refusal, BAD_RECORD, "%s cannot say the rule; this game needs --rule %s",
                      name, (const char *[])RULE_NAMES[rule]);
    return format == FORMAT_PSQ ? check_psq(game, refusal)
                                : check_move_string(game, assumed, refusal);
}

// ---- Comparing

// Looks in `*rest`, and moves that past the property.
static bool find_property(Text *rest, Property wanted) {
    Property property;
    while (property_take(rest, &property))
        if (text_equals(property.name, wanted.name) && text_equals(property.values, wanted.values))
            return true;
    return false;
}

// How the game of a root starts, in the plainest words; empty if that is at fault or has a move.
static Text start_of(const Tree *tree, NodeId root, char text[MAX_ROOT_BYTES]) {
    Game game;
    bool is_plain = node_start_game(tree, root, &game, &(Refusal){0}) && game.move_count == 0;
    return is_plain ? node_write_root(&game, text) : (Text){0};
}

// A root may tell the same start in other words, and its result follows from its lines.
static bool node_contains(const Tree *whole, NodeId own, const Tree *part, NodeId other,
                          Text start) {
    Text properties = tree_properties(whole, own);
    Text rest = tree_properties(part, other);
    if (text_equals(properties, rest))
        return true;
    bool is_root = part->nodes[other].parent == COLLECTION;
    char text[MAX_ROOT_BYTES];
    if (is_root && (start.length == 0 || !text_equals(start, start_of(whole, own, text))))
        return false;
    // Properties mostly come in the same order, so the search seldom starts again, and may not
    // often.
    enum { MOST_RESTARTS = 32 };
    int restarts = 0;
    Text unseen = properties;
    Property property;
    while (property_take(&rest, &property)) {
        Extra extra = extra_of(property);
        bool is_derived =
            extra == EXTRAS || (extra == EXTRA_RESULT && part->nodes[other].child != NO_NODE);
        if ((is_root && is_derived) || find_property(&unseen, property))
            continue;
        unseen = properties;
        if (++restarts > MOST_RESTARTS || !find_property(&unseen, property))
            return false;
    }
    return true;
}

// Siblings mostly come in the same order, so the search starts after the last match. That, and a
// limit on it, keep a large file quick.
static NodeId find_match(const Tree *whole, NodeId parent, NodeId after, const Tree *part,
                         NodeId node) {
    char text[MAX_ROOT_BYTES];
    Text start = parent == COLLECTION ? start_of(part, node, text) : (Text){0};
    NodeId at = after;
    NodeId first = NO_NODE;
    for (int tries = 0; tries <= MAX_CELLS; tries++) {
        NodeId next = at == NO_NODE ? NO_NODE : whole->nodes[at].sibling;
        at = next == NO_NODE ? whole->nodes[parent].child : next;
        if (at == first)
            break;
        if (node_contains(whole, at, part, node, start))
            return at;
        first = first == NO_NODE ? at : first;
    }
    return NO_NODE;
}

bool records_contain(const Tree *whole, const Tree *part) {
    NodeId node = part->nodes[COLLECTION].child;
    NodeId match = find_match(whole, COLLECTION, NO_NODE, part, node);
    while (match != NO_NODE) {
        if (part->nodes[node].child != NO_NODE) {
            node = part->nodes[node].child;
            match = find_match(whole, match, NO_NODE, part, node);
            continue;
        }
        while (node != COLLECTION && part->nodes[node].sibling == NO_NODE) {
            node = part->nodes[node].parent;
            match = whole->nodes[match].parent;
        }
        if (node == COLLECTION)
            return true;
        node = part->nodes[node].sibling;
        match = find_match(whole, whole->nodes[match].parent, match, part, node);
    }
    return false;
}
