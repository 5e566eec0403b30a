// Piskvork's .psq, as openPsq and savePsq in its source have it:
//
//     Piskvorky 20x20, 7:7, 0     the board; each player's level, or 0 for a person; who began
//     15,15,3                     column and row, from 1 at the top left, and milliseconds
//     JUDE.ZIP                    a trailer: the players' names, if any,
//     -1                          an error code,
//     1,Fastgame                  and in Gomocup's files a number and the league
#include <limits.h>

#include "records/reading.h"

enum { MOST_FIELDS = 3, PLAYERS = 2 };

typedef struct {
    Reading *reading;
    Shape shape;
    Side turn;
    int black; // which of the two players has it
    NodeId root, node;
    bool is_taken[MAX_CELLS];
    Text forfeit; // a move on a taken cell
    Text trailer; // its first line
    int names;
    bool has_code;
} PsqGame;

// Splits a line at its commas. Returns how many fields there are, or MOST_FIELDS + 1 for more.
static int split_fields(Text line, Text fields[MOST_FIELDS]) {
    for (int count = 1; count <= MOST_FIELDS; count++) {
        bool more = text_take_until(&line, ',', &fields[count - 1]);
        fields[count - 1] = text_trim(fields[count - 1]);
        if (!more)
            return count;
    }
    return MOST_FIELDS + 1;
}

static bool is_integer(Text text) {
    text_skip(&text, "-");
    return take_run(&text, DIGITS).length > 0 && text.length == 0;
}

// A player may be called Piskvorky too, but has no size after that.
bool psq_recognize(Text file) {
    Text line = take_filled_line(&file);
    return text_skip(&line, "piskvorky") && take_run(&line, " \t").length > 0 &&
           take_run(&line, DIGITS).length > 0;
}

static bool read_header(PsqGame *game, Text line) {
    Reading *reading = game->reading;
    Text rest = line;
    text_skip(&rest, "piskvorky");
    Text fields[MOST_FIELDS];
    Text width;
    int opener = 0;
    if (split_fields(rest, fields) != MOST_FIELDS || !text_take_until(&fields[0], 'x', &width) ||
        !text_to_int(fields[2], 0, 1, &opener))
        return reading_refuse(reading, line.start,
                              "expected the like of '15x15, 0:0, 0' after 'Piskvorky', not %s",
                              quote(text_trim(rest)).string);
    if (!reading_take_shape(reading, width, fields[0], &game->shape))
        return false;
    // Programs take turns at beginning, and whichever begins has black. People keep their marks.
    bool between_people = text_is(fields[1], "0:0");
    game->turn = between_people && opener == 1 ? SIDE_O : SIDE_X;
    game->black = between_people ? 0 : opener;
    reading_put_board(reading, game->shape, game->turn);
    game->root = COLLECTION;
    bool is_added = reading_add_node(reading, &game->root, line.start);
    game->node = game->root;
    return is_added;
}

// A damaged move must not pass for a name, or the game would end early without a word. So this is
// any line with two numbers as fields, or with no letter and either two numbers or a wide comma.
static bool looks_like_move(Text line) {
    Text fields[MOST_FIELDS];
    int count = split_fields(line, fields);
    int numbers = 0;
    for (int i = 0; i < count && i < MOST_FIELDS; i++)
        numbers += take_run(&fields[i], DIGITS).length > 0;
    int runs = 0;
    for (Text rest = line; rest.length > 0;) {
        if (take_run(&rest, LETTERS).length > 0)
            return numbers > 1;
        if (take_run(&rest, DIGITS).length > 0 || text_skip(&rest, "\xef\xbc\x8c") ||
            text_skip(&rest, ","))
            runs++;
        else
            rest = text_after(rest, 1);
    }
    return runs > 1;
}

// The time may be left out, but not where the file ends in mid-line: 7,1 may be part of 7,12.
static bool read_move(PsqGame *game, Text line) {
    Reading *reading = game->reading;
    Text fields[MOST_FIELDS];
    int count = split_fields(line, fields);
    int column = 0;
    int row = 0;
    if (count < 2 || count > 3 || !text_to_int(fields[0], 0, INT_MAX, &column) ||
        !text_to_int(fields[1], 0, INT_MAX, &row) || (count == 3 && !is_integer(fields[2])))
        return reading_refuse(reading, line.start, "%s is not a move, which is COLUMN,ROW,TIME",
                              quote(line).string);
    if (game->trailer.start)
        return reading_refuse(reading, game->trailer.start, "%s is not a move, but %s comes later",
                              quote(game->trailer).string, quote(line).string);
    if (game->forfeit.start)
        return reading_refuse(reading, game->forfeit.start, "%s is on a cell that is already taken",
                              quote(game->forfeit).string);
    if (count == 2 && line.start + line.length == reading->file.start + reading->file.length)
        return reading_refuse(reading, line.start, "the file is cut short: %s has no line end",
                              quote(line).string);
    if (!reading_check_point(reading, line, game->shape, --column, --row))
        return false;
    bool *is_taken = &game->is_taken[row * game->shape.width + column];
    if (*is_taken) {
        game->forfeit = line;
        return true;
    }
    *is_taken = true;
    reading_put_move(reading, game->turn, column, row);
    if (count == 3 && !text_is(fields[2], "0"))
        buffer_format(&reading->properties, "MS[%.*s]",
                      (int)(fields[2].length < 20 ? fields[2].length : 20), fields[2].start);
    game->turn = opponent(game->turn);
    return reading_add_node(reading, &game->node, line.start);
}

static bool read_trailer_line(PsqGame *game, Text line) {
    Reading *reading = game->reading;
    game->trailer = game->trailer.start ? game->trailer : line;
    Text fields[MOST_FIELDS];
    Text unused;
    if (is_integer(line) && !game->has_code) {
        game->has_code = true;
        return text_is(line, "-1") || reading_add_text(reading, game->root, "PSQ", line);
    }
    // Only a Gomocup league's name, such as Standard1, tells the rule.
    if (split_fields(line, fields) == 2 && is_integer(fields[0]) &&
        !tree_get(reading->tree, game->root, "RU", &unused))
        return reading_add_text(reading, game->root, "RU", fields[1]) &&
               reading_add_text(reading, game->root, "PSQ", line);
    if (is_integer(line) || game->has_code || game->names == PLAYERS)
        return reading_refuse(reading, line.start, "%s is neither a move nor part of a trailer",
                              quote(line).string);
    return reading_add_text(reading, game->root, game->names++ == game->black ? "PB" : "PW", line);
}

// Gomocup's judge records the move that it refused, as the last.
static bool add_forfeit(PsqGame *game) {
    Reading *reading = game->reading;
    if (!game->forfeit.start)
        return true;
    Text result =
        text_of(node_result_value(result_of_winner(opponent(game->turn)), ENDING_FORFEIT));
    if (game->root == reading->tree->nodes[COLLECTION].child)
        buffer_format(&reading->notes, "The last move, %s, is on a taken cell, and loses.\n",
                      quote(game->forfeit).string);
    return reading_add_text(reading, game->root, "RE", result);
}

bool psq_read(Reading *reading, Text text) {
    for (Text line = take_filled_line(&text); line.length > 0;) {
        PsqGame game = {.reading = reading};
        if (!read_header(&game, line))
            return false;
        while ((line = take_filled_line(&text)).length > 0 && !psq_recognize(line))
            if (!(looks_like_move(line) ? read_move : read_trailer_line)(&game, line))
                return false;
        if (!add_forfeit(&game))
            return false;
    }
    return true;
}

void psq_write(const Game *game, Buffer *out) {
    Shape shape = game->board.shape;
    buffer_format(out, "Piskvorky %dx%d, 0:0, %d\n", shape.width, shape.height,
                  game->first == SIDE_O);
    for (int i = 0; i < game->move_count; i++)
        buffer_format(out, "%d,%d,0\n", game->moves[i] % shape.width + 1,
                      game->moves[i] / shape.width + 1);
    buffer_add(out, text_of("-1\n"));
}
