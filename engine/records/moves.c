// Moves as players pass them round: h8i9j10, "h8 i9", 5,1,9, or as PlayOK has them:
//
//     [Black "a"]
//     1. h8 i9 2. j10 1-0
//
// Rows count from the bottom. Nothing in the text tells the board.
#include <limits.h>

#include "records/reading.h"

#define SEPARATORS ",; \t"

// What the move numbers so far could be counting.
enum { COUNTS_MOVES = 1, COUNTS_PAIRS = 2 };

typedef struct {
    Reading *reading;
    NodeId root, node;
    int count;
    unsigned numbering; // 0 in a game whose first move had no number
    Text number;        // that still waits for its move
    bool had_several;   // moves in one line
    bool has_ended;
} MoveGame;

bool moves_recognize(Text file) {
    Text line = take_filled_line(&file);
    if (text_skip(&line, "["))
        return take_run(&line, LETTERS).length > 0 && text_holds(line, '"');
    return text_is(line, "pass") || text_skip(&line, "pass ") || text_skip(&line, "pass,") ||
           (take_run(&line, LETTERS).length <= 1 && take_run(&line, DIGITS).length > 0);
}

static bool check_number_has_move(const MoveGame *game) {
    return game->number.length == 0 ||
           reading_refuse(game->reading, game->number.start,
                          "no move follows the move number %s; a cell has no full stop",
                          quote(game->number).string);
}

static bool begin_game(MoveGame *game, const char *place) {
    Reading *reading = game->reading;
    if (!check_number_has_move(game))
        return false;
    *game = (MoveGame){.reading = reading, .root = COLLECTION};
    reading_put_board(reading, reading->assumed.shape, reading->assumed.first);
    bool is_added = reading_add_node(reading, &game->root, place);
    game->node = game->root;
    return is_added;
}

// The first player's score comes first. Returns the value for RE, or NULL if no result is next.
static const char *take_result(Text *line, Side first) {
    if (text_skip(line, "1/2-1/2"))
        return "0";
    if (text_skip(line, "*"))
        return "";
    Side winner = text_skip(line, "1-0")   ? first
                  : text_skip(line, "0-1") ? opponent(first)
                                           : NO_SIDE;
    return winner == NO_SIDE ? NULL : node_result_value(result_of_winner(winner), ENDING_DECLARED);
}

static bool set_result(const MoveGame *game, const char *result, const char *place) {
    Text earlier;
    if (!tree_get(game->reading->tree, game->root, "RE", &earlier))
        return reading_add_text(game->reading, game->root, "RE", text_of(result));
    return text_equals(earlier, text_of(result)) ||
           reading_refuse(game->reading, place, "this result differs from the one before it");
}

static bool read_header(MoveGame *game, Text line) {
    static const char *const tags[] = {"black", "white", "event", "site", "date", "round", NULL};
    static const char *const names[] = {"PB", "PW", "EV", "PC", "DT", "RO"};
    Reading *reading = game->reading;
    if ((game->count > 0 || game->has_ended) && !begin_game(game, line.start))
        return false;
    Text value = text_after(line, 1);
    Text tag = text_take_word(&value);
    if (!text_skip(&value, "\"") || value.length < 2 ||
        !text_is(text_after(value, value.length - 2), "\"]"))
        return reading_refuse(reading, line.start, "expected the like of [Black \"a\"], not %s",
                              quote(line).string);
    value.length -= 2;
    Text rest = value;
    const char *result = text_is(tag, "result") ? take_result(&rest, reading->assumed.first) : NULL;
    if (result && rest.length == 0)
        return set_result(game, result, line.start);
    if (text_is(tag, "rule") || text_is(tag, "rules") || text_is(tag, "variant"))
        return reading_add_text(reading, game->root, "RU", value);
    int known = text_find(tag, tags);
    return reading_add_text(reading, game->root, known < 0 ? "GC" : names[known],
                            known < 0 ? (Text){line.start + 1, line.length - 2} : value);
}

// Takes off the likes of "12.", but not 1.5. Returns an empty text if there is none.
static Text take_move_number(Text *line) {
    Text rest = *line;
    Text digits = take_run(&rest, DIGITS);
    if (digits.length == 0 || !text_skip(&rest, ".") || take_run(&rest, DIGITS).length > 0)
        return (Text){line->start, 0};
    *line = rest;
    return (Text){digits.start, digits.length + 1};
}

static int number_of(Text digits) {
    int number = INT_MAX;
    text_to_int(digits, 0, INT_MAX, &number);
    return number;
}

static bool read_move_number(MoveGame *game, Text written) {
    int number = number_of((Text){written.start, written.length - 1});
    if (!check_number_has_move(game))
        return false;
    if (game->count == 0)
        game->numbering = COUNTS_MOVES | COUNTS_PAIRS;
    if (number != game->count + 1)
        game->numbering &= ~(unsigned)COUNTS_MOVES;
    if (game->count % 2 || number != game->count / 2 + 1)
        game->numbering &= ~(unsigned)COUNTS_PAIRS;
    game->number = written;
    return game->numbering ||
           reading_refuse(game->reading, written.start,
                          "the move number %s is out of order; a cell has no full stop",
                          quote(written).string);
}

static bool put_cell(MoveGame *game, Text *line, Side side) {
    Reading *reading = game->reading;
    Shape shape = reading->assumed.shape;
    int base = reading->assumed.base;
    Text from = *line;
    Text letter = take_run(line, LETTERS);
    Text digits = take_run(line, DIGITS);
    Text written = {letter.start, letter.length + digits.length};
    // Only a coordinate can do without a separator after it, and only before another.
    Text next = *line;
    bool ends = line->length == 0 || take_run(&next, SEPARATORS).length > 0 ||
                (letter.length == 1 && take_run(&next, LETTERS).length > 0);
    if (letter.length > 1 || digits.length == 0 || !ends)
        return reading_refuse(reading, from.start, "expected a move such as b2, not %s",
                              quote(from).string);
    if (letter.length == 0 && base == NO_CELL_NUMBERS)
        return reading_refuse(reading, from.start,
                              "%s could be a cell of any board; write coordinates such as h8, or "
                              "give ttt-convert a --size",
                              quote(written).string);
    int number = number_of(digits);
    int column = letter.length ? ascii_lower(letter.start[0]) - 'a' : (number - base) % shape.width;
    int row = letter.length ? shape.height - number : (number - base) / shape.width;
    if (!reading_check_point(reading, written, shape, column, row))
        return false;
    reading_put_move(reading, side, column, row);
    return true;
}

static bool read_move(MoveGame *game, Text *line) {
    Reading *reading = game->reading;
    const char *place = line->start;
    Side side = game->count % 2 ? opponent(reading->assumed.first) : reading->assumed.first;
    if (text_skip(line, "pass"))
        buffer_add(&reading->properties, text_of(side == SIDE_X ? "B[]" : "W[]"));
    else if (!put_cell(game, line, side))
        return false;
    game->count++;
    game->number.length = 0;
    return reading_add_node(reading, &game->node, place);
}

static bool read_word(MoveGame *game, Text *line) {
    Text from = *line;
    if (game->has_ended)
        return reading_refuse(game->reading, from.start, "%s follows the result",
                              quote(from).string);
    const char *result = take_result(line, game->reading->assumed.first);
    if (result) {
        game->has_ended = true;
        return check_number_has_move(game) && set_result(game, result, from.start);
    }
    Text number = take_move_number(line);
    return number.length > 0 ? read_move_number(game, number) : read_move(game, line);
}

static bool read_line(MoveGame *game, Text line) {
    Text rest = line;
    Text number = take_move_number(&rest);
    bool starts_anew = game->has_ended || (game->count > 0 && text_is(number, "1."));
    if (starts_anew && !begin_game(game, line.start))
        return false;
    // A list of openings looks just like one game in several lines.
    bool goes_on = number.length > 0 || game->number.length > 0 || take_result(&rest, SIDE_X) ||
                   (game->numbering & COUNTS_PAIRS && game->count % 2);
    if (game->had_several && !goes_on)
        return reading_refuse(game->reading, line.start,
                              "this may be another game or more of the first; put one game on one "
                              "line, or number its moves");
    int before = game->count;
    for (; take_run(&line, SEPARATORS), line.length > 0;)
        if (!read_word(game, &line))
            return false;
    game->had_several |= game->count > before + 1;
    return true;
}

bool moves_read(Reading *reading, Text text) {
    MoveGame game = {.reading = reading};
    if (!begin_game(&game, text.start))
        return false;
    for (Text line; (line = take_filled_line(&text)).length > 0;)
        if (!(line.start[0] == '[' ? read_header : read_line)(&game, line))
            return false;
    return check_number_has_move(&game) &&
           (game.count > 0 || game.has_ended ||
            reading_refuse(reading, reading_place(reading, game.root), "there are no moves"));
}

void moves_write(const Game *game, Buffer *out) {
    Shape shape = game->board.shape;
    for (int i = 0; i < game->move_count; i++) {
        int move = game->moves[i];
        if (move == PASS)
            buffer_format(out, "%spass ", i > 0 && game->moves[i - 1] != PASS ? " " : "");
        else
            buffer_format(out, "%c%d", 'a' + move % shape.width, shape.height - move / shape.width);
    }
    buffer_add_byte(out, '\n');
}
