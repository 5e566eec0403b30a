// The syntax of the Smart Game Format. rules/node.c has what its properties mean.
//
//     tree = "(" node+ tree* ")"      node = ";" property*      property = NAME ("[" text "]")+
#include <stdio.h>
#include <string.h>
#ifndef _WIN32
#include <iconv.h>
#endif

#include "records/reading.h"

enum { MOST_ENCODING_BYTES = 40 };

// Takes a mark off `rest`, and the white space before it.
static bool take_mark(Text *rest, const char *mark) {
    take_run(rest, WHITE_SPACE);
    return text_skip(rest, mark);
}

// Takes a value and the "]" that ends it.
static bool take_value(Text *rest, Text *value) {
    size_t length = 0;
    while (length < rest->length && rest->start[length] != ']')
        length += rest->start[length] == '\\' ? 2 : 1;
    if (length >= rest->length)
        return false;
    *value = (Text){rest->start, length};
    *rest = text_after(*rest, length + 1);
    return true;
}

static bool starts_game(Text text) {
    if (!text_skip(&text, "(") || !take_mark(&text, ";"))
        return false;
    take_run(&text, ";" WHITE_SPACE);
    return take_run(&text, LETTERS).length > 0 && take_mark(&text, "[");
}

// The text from the next game on, after any other such as the head of a letter; or an empty text.
static Text find_game(Text text) {
    take_run(&text, WHITE_SPACE);
    if (text.length > 0 && text.start[0] == '(')
        return text;
    while (text.length > 0 && !starts_game(text))
        text = text_after(text, 1);
    return text;
}

bool sgf_recognize(Text file) {
    return find_game(file).length > 0;
}

// ---- Encodings

// The text from the game that holds the first byte beyond ASCII, or from the one after that byte.
// Up to there, every encoding reads alike.
static Text first_foreign_game(Text text) {
    Text game = find_game(text);
    int depth = 0;
    Text value;
    for (Text rest = game; rest.length > 0 && text_is_ascii((Text){rest.start, 1});) {
        char mark = rest.start[0];
        game = mark == '(' && depth == 0 ? rest : game;
        depth += (mark == '(') - (mark == ')' && depth > 0);
        rest = text_after(rest, 1);
        if (mark == '[' && depth > 0 && (!take_value(&rest, &value) || !text_is_ascii(value)))
            break;
    }
    return game;
}

// A root's CA. It must be found before the text is decoded, so stray bytes are passed over.
static Text find_encoding(Text game) {
    text_skip(&game, "(");
    take_mark(&game, ";");
    while (game.length > 0 && game.start[0] != ';') {
        Text name = take_run(&game, LETTERS);
        Text value;
        if (!take_mark(&game, "["))
            game = text_after(game, name.length == 0 && game.length > 0 && game.start[0] != ';');
        else if (!take_value(&game, &value))
            break;
        else if (text_is(name, "ca"))
            return text_trim(value);
    }
    return text_of("");
}

static bool names_utf8(Text encoding) {
    return text_is(encoding, "utf-8") || text_is(encoding, "utf8");
}

#ifdef _WIN32
static bool decode(Reading *reading, Text encoding) {
    return reading_refuse(reading, encoding.start, "this build reads only UTF-8, not %s",
                          quote(encoding).string);
}
#else
// Files that give these names come from Windows, whose code pages hold more. Under the strict
// Shift JIS, SGF's backslash would also turn into a yen sign.
static const char *const CODE_PAGES[][2] = {
    {"gb2312", "GB18030"},  {"gbk", "GB18030"}, {"shift_jis", "CP932"},
    {"shift-jis", "CP932"}, {"sjis", "CP932"},
};

// Replaces the file by the same text in UTF-8.
static bool decode(Reading *reading, Text encoding) {
    enum { MOST_GROWTH = 3 };
    char given[MOST_ENCODING_BYTES];
    snprintf(given, sizeof given, "%.*s", (int)encoding.length, encoding.start);
    const char *name = given;
    for (size_t i = 0; i < sizeof CODE_PAGES / sizeof *CODE_PAGES; i++)
        name = text_is(encoding, CODE_PAGES[i][0]) ? CODE_PAGES[i][1] : name;
    size_t left = reading->file.length;
    size_t room = MOST_GROWTH * left;
    if (!buffer_reserve(&reading->decoded, room))
        return reading_refuse_for_memory(reading);
    iconv_t decoder = iconv_open("UTF-8", name);
    if ((intptr_t)decoder == -1)
        return reading_refuse(reading, encoding.start, "CA names an unknown encoding, %s",
                              quote(encoding).string);
    char *from = (char *)reading->file.start;
    char *to = reading->decoded.bytes;
    iconv(decoder, &from, &left, &to, &room);
    iconv_close(decoder);
    if (left > 0)
        return reading_refuse(reading, from, "this is not %s text, as CA says; correct CA",
                              quote(encoding).string);
    reading->decoded.length = (size_t)(to - reading->decoded.bytes);
    reading->file = buffer_text(&reading->decoded);
    return true;
}
#endif

static bool is_ascii_game(const Tree *tree, NodeId root) {
    for (NodeId node = root; node != NO_NODE; node = tree_walk(tree, node, root))
        if (!text_is_ascii(tree_properties(tree, node)))
            return false;
    return true;
}

// The whole file was decoded alike, so each game with text beyond ASCII must agree, and then says
// that it is UTF-8.
static bool relabel_games(Reading *reading, Text encoding) {
    Tree *tree = reading->tree;
    char first[MOST_ENCODING_BYTES] = "";
    for (size_t i = 0; i < encoding.length && i + 1 < sizeof first; i++)
        first[i] = (char)ascii_lower(encoding.start[i]);
    bool is_decoded = reading->decoded.length > 0;
    for (NodeId root = tree->nodes[COLLECTION].child; root != NO_NODE;
         root = tree->nodes[root].sibling) {
        if (is_ascii_game(tree, root))
            continue;
        Text own = text_of("");
        tree_get(tree, root, "CA", &own);
        own = text_trim(own);
        if (own.length > 0 && !(is_decoded ? text_is(own, first) : names_utf8(own)))
            return reading_refuse(reading, reading_place(reading, root),
                                  "this game's CA differs from an earlier one's; use one encoding");
        if (is_decoded && !tree_set(tree, root, "CA", text_of("UTF-8")))
            return reading_refuse_for_memory(reading);
    }
    return true;
}

// ---- Reading

// A game's first value of a property that tells its board or rule. Any other must agree with it.
typedef struct {
    NodeId root; // of that game
    Buffer value;
    Rule rule; // that it names, if it is an RU
} FirstValue;

enum { BOARD_PROPERTIES = 4 };

typedef struct {
    Reading *reading;
    Text rest;
    bool is_undecoded; // the text is not UTF-8, and no CA says what it is
    NodeId root, node; // the last that was added
    Buffer forks;      // for each open "(", the NodeId that it follows
    FirstValue firsts[BOARD_PROPERTIES];
} Parser;

static bool refuse_unexpected(Parser *parser, const char *wanted) {
    Text rest = parser->rest;
    if (rest.length == 0)
        return reading_refuse(parser->reading, rest.start, "the file is cut short: expected %s",
                              wanted);
    return reading_refuse(parser->reading, parser->rest.start, "expected %s, not %s", wanted,
                          quote(take_line(&rest)).string);
}

// Before FF[4], only the capitals in a name counted: AddBlack is AB. An editor may have changed the
// letter case, so the long names that bear on the game are known in any.
static Text put_name(Buffer *properties, Text name) {
    static const char *const long_names[] = {"black",  "white", "addblack", "addwhite", "addempty",
                                             "player", "size",  "rules",    "game",     "comment",
                                             "krow",   "first", "opening",  "choose",   NULL};
    static const char *const short_names[] = {"B",    "W",     "AB",      "AW",    "AE",
                                              "PL",   "SZ",    "RU",      "GM",    "C",
                                              "KROW", "FIRST", "OPENING", "CHOOSE"};
    int known = name.length > 2 ? text_find(name, long_names) : -1;
    name = known >= 0 ? text_of(short_names[known]) : name;
    size_t capitals = 0;
    for (size_t i = 0; i < name.length; i++)
        capitals += name.start[i] <= 'Z';
    size_t start = properties->length;
    for (size_t i = 0; i < name.length; i++)
        if (name.start[i] <= 'Z' || name.length <= 2 || capitals == 0)
            buffer_add_byte(properties, (char)(ascii_lower(name.start[i]) - 'a' + 'A'));
    return text_after(buffer_text(properties), start);
}

static bool is_move(Text name) {
    return text_is(name, "b") || text_is(name, "w");
}

// In encodings such as Shift JIS, a character may end in the byte of "\". That hides the "]" after
// it, and the value runs on into the next, which may be a move.
static bool may_have_run_on(Text value) {
    bool is_doubtful = false;
    for (size_t i = 1; i + 1 < value.length; i++) {
        if (value.start[i] == '[' && is_doubtful)
            return true;
        if (value.start[i] != '\\')
            continue;
        is_doubtful |= (unsigned char)value.start[i - 1] > 0x7F && value.start[i + 1] == ']';
        i++;
    }
    return false;
}

static bool parse_values(Parser *parser, bool takes_one) {
    Reading *reading = parser->reading;
    if (!take_mark(&parser->rest, "["))
        return refuse_unexpected(parser, "'[' after a property's name");
    for (bool more = true; more;) {
        const char *place = parser->rest.start - 1;
        Text value;
        if (!take_value(&parser->rest, &value))
            return reading_refuse(reading, place, "this '[' has no ']'; is the file cut short?");
        if (parser->is_undecoded && may_have_run_on(value))
            return reading_refuse(reading, place,
                                  "it is unclear which ']' ends this '['; name the file's encoding "
                                  "in CA, or save it as UTF-8");
        buffer_add(&reading->properties, (Text){place, value.length + 2});
        more = take_mark(&parser->rest, "[");
        if (more && takes_one)
            return reading_refuse(reading, parser->rest.start - 1, "a move has only one point");
    }
    return true;
}

// `plain` is room to work in.
static bool agrees(const Parser *parser, FirstValue *first, const char *name, Text given,
                   Buffer *plain) {
    bool is_first = first->root != parser->root;
    Buffer *value = is_first ? &first->value : plain;
    value->length = 0;
    property_unescape(given, value);
    Rule rule = strcmp(name, "RU") == 0 ? rule_named(text_trim(buffer_text(value))) : RULE_UNKNOWN;
    if (is_first)
        *first = (FirstValue){parser->root, *value, rule};
    return rule != RULE_UNKNOWN ? rule == first->rule
                                : text_equals(buffer_text(value), buffer_text(&first->value));
}

// Only a root's values count, so a first one that comes later is copied there.
static bool check_board_properties(Parser *parser, const char *place) {
    static const char *const names[BOARD_PROPERTIES] = {"GM", "SZ", "RU", "KROW"};
    Reading *reading = parser->reading;
    for (int i = 0; i < BOARD_PROPERTIES; i++) {
        FirstValue *first = &parser->firsts[i];
        bool is_late = parser->node != parser->root && first->root != parser->root;
        bool is_sound = true;
        Property property;
        Text given;
        for (Text rest = tree_properties(reading->tree, parser->node);
             property_take(&rest, &property);)
            while (property_is(property, names[i]) && property_take_value(&property.values, &given))
                is_sound &= agrees(parser, first, names[i], given, &reading->properties);
        reading->properties.length = 0;
        if (first->value.failed || reading->properties.failed)
            return reading_refuse_for_memory(reading);
        if (!is_sound)
            return reading_refuse(reading, place, "the game has a second %s", names[i]);
        if (is_late && first->root == parser->root &&
            !tree_set(reading->tree, parser->root, names[i], buffer_text(&first->value)))
            return reading_refuse_for_memory(reading);
    }
    return true;
}

// A second move starts a node of its own, as if the ";" before it were there.
static bool parse_node(Parser *parser) {
    static const char *const board_names[] = {"gm", "sz", "ru", "krow", NULL};
    Reading *reading = parser->reading;
    Buffer *properties = &reading->properties;
    const char *place = parser->rest.start;
    bool has_move = false;
    bool has_board = false;
    for (;;) {
        take_run(&parser->rest, WHITE_SPACE);
        Text after = parser->rest;
        size_t length = properties->length;
        Text name = put_name(properties, take_run(&after, LETTERS));
        if (name.length == 0 || (has_move && is_move(name))) {
            properties->length = length;
            break;
        }
        has_move |= is_move(name);
        has_board |= name.length > 1 && text_find(name, board_names) >= 0;
        parser->rest = after;
        if (!parse_values(parser, is_move(name)))
            return false;
    }
    bool is_root = parser->node == COLLECTION;
    if (!reading_add_node(reading, &parser->node, place))
        return false;
    parser->root = is_root ? parser->node : parser->root;
    return !has_board || check_board_properties(parser, place);
}

static bool parse_sequence(Parser *parser) {
    if (!take_mark(&parser->rest, ";"))
        return refuse_unexpected(parser, "';' after '('");
    for (bool more = true; more;) {
        if (!parse_node(parser))
            return false;
        Text next = parser->rest;
        more = take_run(&next, LETTERS).length > 0 || text_skip(&parser->rest, ";");
    }
    return true;
}

static bool parse_game(Parser *parser) {
    Buffer *forks = &parser->forks;
    do {
        if (take_mark(&parser->rest, "(")) {
            buffer_add(forks, (Text){(const char *)&parser->node, sizeof parser->node});
            if (forks->failed)
                return reading_refuse_for_memory(parser->reading);
            if (!parse_sequence(parser))
                return false;
        } else if (text_skip(&parser->rest, ")")) {
            forks->length -= sizeof parser->node;
            memcpy(&parser->node, forks->bytes + forks->length, sizeof parser->node);
        } else {
            return refuse_unexpected(parser, "')'");
        }
    } while (forks->length > 0);
    return !take_mark(&parser->rest, ";") ||
           reading_refuse(parser->reading, parser->rest.start - 1,
                          "a node follows the ')' that ends the game");
}

static bool parse_games(Reading *reading, Text text, bool is_undecoded) {
    Parser parser = {reading, text, is_undecoded, .node = COLLECTION};
    bool is_read = true;
    do {
        take_run(&parser.rest, WHITE_SPACE);
        Text game = find_game(parser.rest);
        reading->has_loose_text |= game.length < parser.rest.length;
        parser.rest = game;
        is_read = game.length == 0 || parse_game(&parser);
    } while (is_read && parser.rest.length > 0);
    buffer_release(&parser.forks);
    for (int i = 0; i < BOARD_PROPERTIES; i++)
        buffer_release(&parser.firsts[i].value);
    return is_read;
}

bool sgf_read(Reading *reading, Text text) {
    if (text_is_ascii(text))
        return parse_games(reading, text, false);
    Text encoding = find_encoding(first_foreign_game(text));
    bool needs_decoding = encoding.length > 0 && !names_utf8(encoding);
    if (needs_decoding && !decode(reading, encoding))
        return false;
    text = needs_decoding ? reading->file : text;
    return parse_games(reading, text, !text_is_utf8(text)) && relabel_games(reading, encoding);
}

// ---- Writing

// An end off the board that the root's RE tells as well. Reading makes that node again.
static NodeId implied_end(const Tree *tree, NodeId root) {
    NodeId last = tree_main_end(tree, root);
    NodeId parent = tree->nodes[last].parent;
    Text own;
    Text games;
    bool is_implied = last != root && parent != root && tree->nodes[last].sibling == NO_NODE &&
                      node_result(tree, last, &(Result){0}, &(Ending){0}) &&
                      tree_get(tree, last, "RE", &own) && tree_get(tree, root, "RE", &games) &&
                      tree_properties(tree, last).length == own.length + strlen("RE[]") &&
                      text_equals(own, games);
    return is_implied ? last : NO_NODE;
}

static bool is_variation(const Tree *tree, NodeId node) {
    const TreeNode *at = &tree->nodes[node];
    return at->parent == COLLECTION || at->sibling != NO_NODE ||
           tree->nodes[at->parent].child != node;
}

// Writes the ")" of each variation that ends in this leaf. Returns the next node, or NO_NODE.
static NodeId close_variations(const Tree *tree, NodeId node, NodeId root, Buffer *out) {
    for (;; node = tree->nodes[node].parent) {
        if (is_variation(tree, node))
            buffer_add_byte(out, ')');
        if (node == root)
            return NO_NODE;
        if (tree->nodes[node].sibling != NO_NODE)
            return tree->nodes[node].sibling;
    }
}

NodeId sgf_write(const Tree *tree, NodeId only_root, NodeId place, Buffer *out) {
    enum { NODES_PER_LINE = 10 };
    NodeId count = 0;
    NodeId number = NO_NODE;
    NodeId root = only_root == NO_NODE ? tree->nodes[COLLECTION].child : only_root;
    for (; root != NO_NODE; root = only_root == NO_NODE ? tree->nodes[root].sibling : NO_NODE) {
        NodeId left_out = implied_end(tree, root);
        int in_line = NODES_PER_LINE - 1; // the root has a line to itself
        for (NodeId node = root; node != NO_NODE;) {
            if (in_line++ == NODES_PER_LINE) {
                buffer_add_byte(out, '\n');
                in_line = 1;
            }
            buffer_add(out, text_of(is_variation(tree, node) ? "(;" : ";"));
            buffer_add(out, tree_properties(tree, node));
            count++;
            number = node == place ? count : number;
            NodeId child = tree->nodes[node].child;
            node = child != NO_NODE && child != left_out ? child
                                                         : close_variations(tree, node, root, out);
        }
        buffer_add_byte(out, '\n');
    }
    return number;
}
