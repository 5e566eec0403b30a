#include "protocol/arguments.h"

#include "coach/deck.h"
#include "coach/levels.h"
#include "rules/game.h"

enum { MAX_CHOICES = 8, MAX_HASH_MB = 65536 };

// More nodes, milliseconds or moves than there will ever be. Larger numbers read as this one, which
// leaves the searches room for arithmetic.
#define ENDLESS (UINT64_C(1) << 50)

typedef enum {
    FORM_NUMBER,
    FORM_CHOICE,
    FORM_SIZE,
    FORM_SEED,
    FORM_LEVEL,
    FORM_OPEN_ENDED, // a number, or the one word that stands for ENDLESS
    FORM_TEXT
} Form;

typedef struct {
    const char *name;
    Form kind;
    const char *expected;
    uint64_t least, most;
    const char *choices[MAX_CHOICES];
} KeyForm;

static const KeyForm FORMS[KEYS] = {
    [KEY_SIZE] = {"size", FORM_SIZE, "N or WxH, each from 3 to 26", .least = MIN_SIDE, MAX_SIDE},
    [KEY_K] = {"k", FORM_NUMBER, "a number from 3 to the longer side", .least = MIN_K, MAX_SIDE},
    [KEY_FIRST] = {"first", FORM_CHOICE, "x or o", .choices = {[SIDE_X] = "x", [SIDE_O] = "o"}},
    [KEY_RULE] = {"rule", FORM_CHOICE, "freestyle, exact or renju", .choices = RULE_NAMES},
    [KEY_BOARD] = {"board", .kind = FORM_TEXT},
    [KEY_MOVES] = {"moves", .kind = FORM_TEXT},
    [KEY_LEVEL] = {"level", FORM_LEVEL, "random, easy, medium, hard, best or 1 to 9", .least = 1, 9,
                   .choices = {[LEVEL_RANDOM] = "random",
                               [LEVEL_EASY] = "easy",
                               [LEVEL_MEDIUM] = "medium",
                               [LEVEL_BEST] = "best"}},
    [KEY_MOVETIME] = {"movetime",
                      FORM_OPEN_ENDED,
                      "1 or more milliseconds, or infinite",
                      .least = 1,
                      ENDLESS,
                      {"infinite"}},
    [KEY_NODES] = {"nodes", FORM_NUMBER, "a number from 1 up", .least = 1, ENDLESS},
    [KEY_CLOCK] = {"clock", FORM_NUMBER, "0 or more milliseconds", .least = 0, ENDLESS},
    [KEY_INCREMENT] = {"increment", FORM_NUMBER, "0 or more milliseconds", .least = 0, ENDLESS},
    [KEY_TOP] = {"top", FORM_NUMBER, "a number from 1 up", .least = 1, ENDLESS},
    [KEY_SEED] = {"seed", FORM_SEED, .expected = "random or a number from 0 to 2^64-1"},
    [KEY_HASH] = {"hash", FORM_NUMBER, "1 to 65536 megabytes", .least = 1, MAX_HASH_MB},
    [KEY_BASE] = {"base", FORM_NUMBER, "0 or 1", .least = 0, 1},
    [KEY_INFO] = {"info", FORM_CHOICE, "on or off", .choices = {[false] = "off", [true] = "on"}},
    [KEY_THREADS] = {"threads", FORM_NUMBER, "a number from 1 to 64", .least = 1, 64},
    [KEY_TURN] = {"turn", FORM_CHOICE, "x or o", .choices = {[SIDE_X] = "x", [SIDE_O] = "o"}},
    [KEY_RESULT] = {"result", FORM_CHOICE, "x, o or draw",
                    .choices = {[RESULT_X] = "x", [RESULT_O] = "o", [RESULT_DRAW] = "draw"}},
    [KEY_END] = {"end", FORM_CHOICE, "foul, resignation, time, forfeit or declared",
                 .choices = ENDING_NAMES},
    [KEY_NODE] = {"node", FORM_NUMBER, "a number from 1 up", .least = 1, ENDLESS},
    [KEY_GAME] = {"game", FORM_NUMBER, "a number from 1 up", .least = 1, ENDLESS},
    [KEY_MOST] = {"most", FORM_NUMBER, "a number from 0 up", .least = 0, ENDLESS},
    [KEY_TEXT] = {"text", .kind = FORM_TEXT},
    [KEY_FROM] = {"from", FORM_CHOICE, "data", .choices = {"data"}},
    [KEY_FORMAT] = {"format", .kind = FORM_TEXT},
    [KEY_MAIN] = {"main", FORM_CHOICE, "fixed or last", .choices = {"fixed", "last"}},
    [KEY_AT] = {"at", FORM_CHOICE, "here or end", .choices = {"here", "end"}},
    [KEY_GAMES] = {"games", FORM_CHOICE, "all or one", .choices = {"all", "one"}},
    [KEY_OPPONENT] = {"opponent", FORM_CHOICE, "human or computer",
                      .choices = {"human", "computer"}},
    [KEY_PLAYER] = {"side", FORM_CHOICE, "x or o", .choices = {[SIDE_X] = "x", [SIDE_O] = "o"}},
    [KEY_WORDS] = {"words", FORM_CHOICE, "on, off or brief",
                   .choices = {[WORDS_OFF] = "off", [WORDS_ON] = "on", [WORDS_BRIEF] = "brief"}},
    [KEY_NAMES] = {"names", FORM_CHOICE, "marks or stones", .choices = {"marks", "stones"}},
    [KEY_GOAL] = {"goal", .kind = FORM_TEXT},
    [KEY_AGAIN] = {"again", FORM_CHOICE, "on or off", .choices = {"off", "on"}},
    [KEY_DAY] = {"day", FORM_NUMBER, "a number from 0 to 1000000", .least = 0, MAX_DAY},
    [KEY_LAST] = {"last", FORM_CHOICE, "solved or missed", .choices = {"missed", "solved"}},
    [KEY_OPENING] = {"opening", FORM_CHOICE, "free or swap2", .choices = {"free", "swap2"}},
    [KEY_CHOICES] = {"choices", .kind = FORM_TEXT},
    [KEY_WIN_IN] = {"moves", FORM_NUMBER, "a number from 1 up", .least = 1, ENDLESS},
    [KEY_CLUE] = {"step", FORM_NUMBER, "a number from 1 up", .least = 1, ENDLESS},
    [KEY_WORD] = {"the word", .kind = FORM_TEXT},
    [KEY_PLY] =
        {"the place", FORM_OPEN_ENDED, "a number of moves, or end", .least = 0, ENDLESS, {"end"}},
    [KEY_SIDE] = {"the side", FORM_CHOICE, "x or o", .choices = {[SIDE_X] = "x", [SIDE_O] = "o"}},
    [KEY_COUNT] = {"the count", FORM_NUMBER, "a number from 1 up", .least = 1, ENDLESS},
    [KEY_DEPTH] = {"the depth", FORM_NUMBER, "a number from 0 to 676", .least = 0, MAX_CELLS},
};

static bool read_number(const KeyForm *form, Text text, uint64_t *number) {
    if (text_to_number(text, number) == NUMBER_MALFORMED)
        return false;
    if (*number > ENDLESS)
        *number = ENDLESS;
    return *number >= form->least && *number <= form->most;
}

static bool read_choice(const KeyForm *form, Text text, uint64_t *index) {
    for (*index = 0; *index < MAX_CHOICES; ++*index)
        if (form->choices[*index] && text_is(text, form->choices[*index]))
            return true;
    return false;
}

static bool read_level(const KeyForm *form, Text text, uint64_t *level) {
    if (read_choice(form, text, level))
        return true;
    if (!read_number(form, text_is(text, "hard") ? text_of("7") : text, level))
        return false;
    *level += LEVEL_1 - 1;
    return true;
}

static bool read_size(const KeyForm *form, Text text, Arguments *arguments) {
    Text across;
    Text down = text_take_until(&text, 'x', &across) ? text : across;
    uint64_t width = 0;
    uint64_t height = 0;
    if (!read_number(form, across, &width) || !read_number(form, down, &height))
        return false;
    arguments->width = (int)width;
    arguments->height = (int)height;
    return true;
}

static bool read_value(Arguments *arguments, Key key, Text text) {
    const KeyForm *form = &FORMS[key];
    uint64_t *number = &arguments->number[key];
    arguments->given |= KEY_BIT(key);
    arguments->text[key] = text;
    switch (form->kind) {
    case FORM_NUMBER:
        return read_number(form, text, number);
    case FORM_CHOICE:
        return read_choice(form, text, number);
    case FORM_LEVEL:
        return read_level(form, text, number);
    case FORM_OPEN_ENDED:
        *number = ENDLESS;
        return text_is(text, form->choices[0]) || read_number(form, text, number);
    case FORM_SIZE:
        return read_size(form, text, arguments);
    case FORM_SEED:
        arguments->random_seed = text_is(text, "random");
        return arguments->random_seed || text_to_number(text, number) == NUMBER_OK;
    default:
        return true;
    }
}

// Returns KEYS if the word is none that the command takes. Leaves the value in `word`.
static Key identify(Text *word, uint64_t allowed) {
    Text value = *word;
    Text name;
    bool named = text_take_until(&value, '=', &name);
    for (; allowed; allowed &= allowed - 1) {
        Key key = (Key)__builtin_ctzll(allowed);
        if (key >= KEY_COUNT)
            return key;
        if (named && text_is(name, FORMS[key].name)) {
            *word = value;
            return key;
        }
    }
    return KEYS;
}

// Takes what comes before the first word that is one of the command's keys.
static Text take_until_key(Text *words, uint64_t keys) {
    Text all = *words;
    for (Text rest = all; keys; *words = rest) {
        Text word = text_take_word(&rest);
        if (word.length == 0 || identify(&word, keys) != KEYS)
            return text_trim((Text){all.start, all.length - words->length});
    }
    words->length = 0;
    return text_trim(all);
}

bool arguments_read(Arguments *arguments, Text words, uint64_t allowed, const char *usage,
                    Refusal *refusal) {
    arguments->given = 0;
    arguments->random_seed = false;
    if (allowed & KEY_BIT(KEY_CELL)) {
        allowed &= ~KEY_BIT(KEY_CELL);
        arguments->text[KEY_CELL] = take_until_key(&words, allowed);
    }
    for (Text word = text_take_word(&words); word.length; word = text_take_word(&words)) {
        Key key = identify(&word, allowed);
        if (key == KEYS)
            return refuse(refusal, BAD_ARGUMENT, "%s is not an argument of: %s", quote(word).string,
                          usage);
        if (argument_given(arguments, key))
            return refuse(refusal, BAD_ARGUMENT, "%s is given twice in: %s", FORMS[key].name,
                          usage);
        if (!read_value(arguments, key, word))
            return refuse(refusal, BAD_ARGUMENT, "%s must be %s, not %s", FORMS[key].name,
                          FORMS[key].expected, quote(word).string);
    }
    return true;
}

const char *argument_name(Key key) {
    return FORMS[key].name;
}

bool argument_decode(Text value, Buffer *bytes, Refusal *refusal) {
    if (!buffer_reserve(bytes, value.length))
        return refuse(refusal, NO_MEMORY, "there is no room for more text");
    size_t length = text_percent_decode(&value, bytes->bytes + bytes->length);
    if (value.length > 0 && value.start[0] == '%')
        return refuse(refusal, BAD_ARGUMENT, "%s needs two hexadecimal digits after its %%",
                      quote(value).string);
    if (value.length > 0)
        return refuse(refusal, BAD_ARGUMENT, "a control character must be written as %%%02X",
                      (unsigned)value.start[0]);
    bytes->length += length;
    return true;
}
