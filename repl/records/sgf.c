#include "records/sgf.h"

#include "records/sgf_syntax.h"

enum { MOVES_PER_LINE = 10 };

typedef enum { B, W, AB, AW, AE, PL, GM, SZ, RU, FF, RE } PropertyName;

static const char *const PROPERTY_NAMES[] = {"b",  "w",  "ab", "aw", "ae", "pl",
                                             "gm", "sz", "ru", "ff", "re", NULL};
// By rule: the Gomocup protocol's numbers, which c-gomoku-cli writes in RU[].
static const char *const RULE_NUMBERS[] = {"0", "1", "4", NULL};
static const char COLOURS[] = "BW"; // by side

typedef struct {
    Record *record;
    Side turn;        // NO_SIDE until PL[] or a move tells
    const char *pass; // the place of one, which is harmless if no move follows
} SgfReader;

bool sgf_recognize(Text file) {
    return sgf_find_game(file) != NULL;
}

static int name_of(const SgfProperty *property) {
    return text_find(text_of(property->name), PROPERTY_NAMES);
}

static bool refuse_property(Record *record, const SgfProperty *property, const char *cause) {
    return record_refuse(record, property->written.start, "'%s' %s", quote(property->written).text,
                         cause);
}

static void read_rule(Text rule, Record *record) {
    int number = text_find(rule, RULE_NUMBERS);
    if (number >= 0)
        record->game.setup.rule = (GameRule)number;
    else if (rule.length > 0 && !text_is(rule, "gomoku"))
        record_name_rule(record, rule);
}

// Reads the board and the rule ahead of the stones, since properties come in any order.
static bool read_game_info(Text main_line, Record *record) {
    // 4 is gomoku's own number. Go editors write 1, and some renju programs 5.
    static const char *const game_numbers[] = {"1", "4", "5", NULL};
    Text size = {0};
    bool is_go = false;
    record->board_place = main_line.start;
    for (SgfProperty property; sgf_take_property(&main_line, &property);) {
        int name = name_of(&property);
        if (name == GM && text_find(property.value, game_numbers) < 0)
            return refuse_property(record, &property, "is another game; gomoku is GM[4]");
        if (name == SZ && size.start)
            return refuse_property(record, &property, "gives the board a second size");
        if (name == GM)
            is_go = text_is(property.value, "1");
        else if (name == SZ)
            size = property.value;
        else if (name == RU)
            read_rule(property.value, record);
    }
    if (!size.start) {
        size = text_of(is_go ? "19" : "15"); // 19 is the specification's default for Go
        remark_add(&record->notes, "The file gives no size; this is %sx%s.\n", size.start,
                   size.start);
    } else {
        record->board_place = size.start;
    }
    Text width;
    bool square = !text_take_until(&size, ':', &width);
    return record_set_board(record, width, square ? width : size);
}

// Capitals would name lines 27 to 52, which no board here has, so they can only mean the same.
static bool parse_point(Text point, int *column, int *row) {
    Text letters = take_run(&point, LETTERS);
    if (letters.length != 2 || point.length > 0)
        return false;
    *column = ascii_lower(letters.start[0]) - 'a';
    *row = ascii_lower(letters.start[1]) - 'a';
    return true;
}

static bool read_point(Record *record, const SgfProperty *property, Text point, int *cell) {
    int column = 0;
    int row = 0;
    if (!parse_point(point, &column, &row))
        return refuse_property(record, property, "names no point; a point is two letters, as hh");
    return record_find_cell(record, property->written, column, row, cell);
}

// A value is a point, or two corners of a rectangle: aa:cc.
static bool read_stones(Record *record, const SgfProperty *property, Side side) {
    if (property->value.length == 0)
        return true;
    if (record->game.move_count > 0)
        return refuse_property(record, property, "changes stones in mid-game, which ttt cannot");
    Text last = property->value;
    Text first;
    bool is_rectangle = text_take_until(&last, ':', &first);
    int from = 0;
    int to = 0;
    if (!read_point(record, property, first, &from) ||
        !read_point(record, property, is_rectangle ? last : first, &to))
        return false;
    int width = record->game.setup.width;
    if (from > to || from % width > to % width)
        return refuse_property(record, property, "must give the top left corner first");
    for (int left = from; left <= to; left += width)
        for (int across = 0; across <= to % width - from % width; across++)
            record->game.board[left + across] = side;
    if (!record->start_place)
        record->start_place = property->written.start;
    return true;
}

static bool is_pass(Text point, Setup setup) {
    return point.length == 0 || (text_is(point, "tt") && setup.width <= 19 && setup.height <= 19);
}

static bool read_move(SgfReader *reader, const SgfProperty *property, Side side) {
    Record *record = reader->record;
    Snapshot *game = &record->game;
    if (is_pass(property->value, game->setup)) {
        reader->pass = property->written.start;
        return true;
    }
    if (reader->pass)
        return record_refuse(record, reader->pass, "a side passes, and ttt has no passing");
    if (game->move_count > 0 && side != reader->turn)
        return refuse_property(record, property, "is a second move in a row by one side");
    int cell = 0;
    reader->turn = other_side(side);
    return read_point(record, property, property->value, &cell) &&
           record_add_move(record, property->written, cell % game->setup.width,
                           cell / game->setup.width);
}

static bool read_turn(SgfReader *reader, const SgfProperty *property) {
    static const char *const colours[] = {"b", "w", "1", "2", NULL};
    int index = text_find(property->value, colours);
    if (index < 0)
        return refuse_property(reader->record, property, "names neither B nor W");
    if (reader->record->game.move_count == 0)
        reader->turn = (Side)(index % 2);
    return true;
}

static bool read_property(SgfReader *reader, const SgfProperty *property) {
    int name = name_of(property);
    switch (name) {
    case B:
    case W:
        return read_move(reader, property, name == B ? SIDE_X : SIDE_O);
    case AB:
    case AW:
        return read_stones(reader->record, property, name == AB ? SIDE_X : SIDE_O);
    case AE:
        return read_stones(reader->record, property, NO_SIDE);
    case PL:
        return read_turn(reader, property);
    default:
        reader->record->has_extras |= name < 0;
        return true;
    }
}

// SGF says who is to move, and the engine wants to know who began. Whether the numbers of stones
// allow that is for the engine to say.
static void describe_start(Snapshot *game, Side turn) {
    int counts[NO_SIDE + 1] = {0};
    char *rows = game->start;
    for (int cell = 0; cell < game_cells(game); cell++) {
        if (cell > 0 && cell % game->setup.width == 0)
            *rows++ = '/';
        *rows++ = "xo."[game->board[cell]];
        counts[game->board[cell]]++;
    }
    int stones = counts[SIDE_X] + counts[SIDE_O];
    if (stones == 0)
        game->start[0] = '\0';
    if (turn == NO_SIDE)
        game->setup.first = counts[SIDE_O] > counts[SIDE_X] ? SIDE_O : SIDE_X;
    else
        game->setup.first = (stones + game->move_count) % 2 ? other_side(turn) : turn;
}

bool sgf_read(Text file, Record *record) {
    Text main_line;
    if (!sgf_find_main_line(file, &main_line, record) || !read_game_info(main_line, record))
        return false;
    for (int cell = 0; cell < MAX_CELLS; cell++)
        record->game.board[cell] = NO_SIDE;
    SgfReader reader = {.record = record, .turn = NO_SIDE};
    for (SgfProperty property; sgf_take_property(&main_line, &property);)
        if (!read_property(&reader, &property))
            return false;
    describe_start(&record->game, reader.turn);
    return true;
}

static void write_point(int column, int row, RecordText *out) {
    record_write(out, "[%c%c]", 'a' + column, 'a' + row);
}

// Returns how many there are.
static int write_stones(const Snapshot *game, Side side, RecordText *out) {
    int stride = game->setup.width + 1;
    int count = 0;
    for (int i = 0; game->start[i]; i++) {
        if (game->start[i] != SIDE_WORDS[side][0])
            continue;
        if (count++ == 0)
            record_write(out, "\nA%c", COLOURS[side]);
        write_point(i % stride, i / stride, out);
    }
    return count;
}

void sgf_write(const Snapshot *game, RecordText *out) {
    static const char *const results[] = {
        [X_WON] = "RE[B+]", [O_WON] = "RE[W+]", [DRAWN] = "RE[0]", [UNFINISHED] = ""};
    Setup setup = game->setup;
    record_write(out, "(;FF[4]GM[4]SZ[%d", setup.width);
    if (setup.height != setup.width)
        record_write(out, ":%d", setup.height);
    record_write(out, "]RU[%s]%s", RULE_NUMBERS[setup.rule], results[game->result]);

    int stones = write_stones(game, SIDE_X, out);
    stones += write_stones(game, SIDE_O, out);
    Side turn = stones % 2 ? other_side(setup.first) : setup.first;
    if (stones > 0 || turn != SIDE_X)
        record_write(out, "PL[%c]", COLOURS[turn]);
    for (int i = 0; i < game->move_count; i++, turn = other_side(turn)) {
        record_write(out, "%s;%c", i % MOVES_PER_LINE ? "" : "\n", COLOURS[turn]);
        write_point(game->moves[i] % setup.width, game->moves[i] / setup.width, out);
    }
    record_write(out, ")\n");
}
