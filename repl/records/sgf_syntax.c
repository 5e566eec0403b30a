#include "records/sgf_syntax.h"

#include <string.h>

// Takes a mark off `rest`, and the white space before it.
static bool take_mark(Text *rest, const char *mark) {
    (void)take_run(rest, WHITE_SPACE);
    return text_skip(rest, mark);
}

static bool starts_game(Text text) {
    if (!text_skip(&text, "(") || !take_mark(&text, ";"))
        return false;
    (void)take_run(&text, WHITE_SPACE);
    return take_run(&text, LETTERS).length > 0 && take_mark(&text, "[");
}

const char *sgf_find_game(Text text) {
    (void)take_run(&text, WHITE_SPACE);
    if (text.length > 0 && text.start[0] == '(')
        return text.start;
    for (; text.length > 0; text = text_after(text, 1))
        if (starts_game(text))
            return text.start;
    return NULL;
}

// Takes a value and the "]" that ends it. The bytes are not decoded, since CA[] is so often wrong.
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

static bool is_ascii(char byte) {
    return (unsigned char)byte <= 0x7f;
}

// In GBK, Big5 and Shift JIS, a character may end in the byte of "]", which ends its value early.
static bool has_ended_early(Text value, Text rest) {
    return value.length > 0 && !is_ascii(value.start[value.length - 1]) && rest.length > 0 &&
           (rest.start[0] == ']' || !is_ascii(rest.start[0]));
}

// Or it may end in the byte of "\". At the end of a comment that hides the "]", and the comment
// runs on into the next value, which may be a move.
static bool has_run_on(Text value) {
    bool after_doubtful_end = false;
    bool in_next_value = false;
    for (size_t i = 2; i < value.length; i++) {
        if (value.start[i] == ']') {
            after_doubtful_end = !is_ascii(value.start[i - 2]);
            in_next_value = false;
        } else if (value.start[i] == '[') {
            in_next_value = after_doubtful_end;
        }
    }
    return in_next_value;
}

static bool refuse_unexpected(Record *record, Text rest, const char *wanted) {
    if (rest.length == 0)
        return record_refuse(record, rest.start, "the file is cut short: expected %s", wanted);
    const char *place = rest.start;
    return record_refuse(record, place, "expected %s, not '%s'", wanted,
                         quote(take_line(&rest)).text);
}

static bool check_values(Text *rest, Record *record) {
    if (!take_mark(rest, "["))
        return refuse_unexpected(record, *rest, "'[' after a property's name");
    do {
        const char *place = rest->start - 1;
        Text value;
        if (!take_value(rest, &value))
            return record_refuse(record, place, "this '[' has no ']'; is the file cut short?");
        if (has_ended_early(value, *rest) || has_run_on(value))
            return record_refuse(record, place,
                                 "it is unclear which ']' ends this '['; save the file as UTF-8, "
                                 "with '\\' before any ']' in its text");
    } while (take_mark(rest, "["));
    return true;
}

// Checks the nodes that follow a "(", up to the next "(" or ")".
static bool check_nodes(Text *rest, Record *record) {
    if (!take_mark(rest, ";"))
        return refuse_unexpected(record, *rest, "';' after '('");
    for (;;) {
        (void)take_run(rest, ";" WHITE_SPACE);
        if (take_run(rest, LETTERS).length == 0)
            return true;
        if (!check_values(rest, record))
            return false;
    }
}

static bool check_tree(Text *rest, Text *main_line, Record *record) {
    *main_line = (Text){rest->start, 0};
    bool forks = false;
    size_t depth = 0;
    do {
        if (take_mark(rest, "(")) {
            depth++;
            forks = main_line->length > 0;
            if (!check_nodes(rest, record))
                return false;
        } else if (text_skip(rest, ")")) {
            depth--;
            if (main_line->length == 0)
                main_line->length = (size_t)(rest->start - main_line->start);
        } else {
            return refuse_unexpected(record, *rest, "')'");
        }
    } while (depth > 0);
    if (forks)
        remark_add(&record->notes, "The file has variations; this is the main line.\n");
    record->has_extras |= forks;
    return true;
}

bool sgf_find_main_line(Text file, Text *main_line, Record *record) {
    (void)take_run(&file, WHITE_SPACE);
    Text rest = text_after(file, (size_t)(sgf_find_game(file) - file.start));
    record->has_extras = rest.length < file.length;
    if (!check_tree(&rest, main_line, record))
        return false;
    if (take_mark(&rest, ";"))
        return record_refuse(record, rest.start - 1, "a node follows the ')' that ends the game");
    if (sgf_find_game(rest))
        remark_add(&record->notes, "The file has several games; this is the first.\n");
    else if (rest.length > 0)
        remark_add(&record->notes, "The text after the game was left out.\n");
    record->has_extras |= rest.length > 0;
    return true;
}

// Before FF[4], only the capitals in a name counted: AddBlack is AB. A short name may have lost
// its capitals to an editor.
static void shorten_name(Text name, SgfProperty *property) {
    size_t length = 0;
    memset(property->name, 0, sizeof property->name);
    for (size_t i = 0; i < name.length && length + 1 < sizeof property->name; i++)
        if (name.length <= 2 || name.start[i] <= 'Z')
            property->name[length++] = name.start[i];
}

static Text trim_white_space(Text text) {
    (void)take_run(&text, WHITE_SPACE);
    while (text.length > 0 && strchr(WHITE_SPACE, text.start[text.length - 1]))
        text.length--;
    return text;
}

bool sgf_take_property(Text *main_line, SgfProperty *property) {
    (void)take_run(main_line, "(;" WHITE_SPACE);
    Text name = take_run(main_line, LETTERS);
    if (name.length > 0)
        shorten_name(name, property);
    if (!take_mark(main_line, "[") || !take_value(main_line, &property->value))
        return false;
    property->value = trim_white_space(property->value);
    property->written = (Text){name.start, (size_t)(main_line->start - name.start)};
    return true;
}
