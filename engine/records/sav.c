// Yixin-Board's .sav: lines with the height, the width and the number of moves, and then one with
// the row and the column of each move, from 0 at the top left.
#include <limits.h>

#include "records/reading.h"

enum { HEIGHT, WIDTH, COUNT, HEAD_LINES };

static bool is_number(Text text) {
    return text_to_number(text, &(uint64_t){0}) != NUMBER_MALFORMED;
}

// Cell numbers on lines of their own are a move string, so the first move must be seen too.
bool sav_recognize(Text file) {
    Text line = {0};
    for (int i = 0; i < HEAD_LINES; i++)
        if (!is_number(line = take_filled_line(&file)))
            return false;
    Text move = take_filled_line(&file);
    if (move.length == 0)
        return text_is(line, "0");
    return is_number(text_take_word(&move)) && is_number(move);
}

bool sav_read(Reading *reading, Text text) {
    Text head[HEAD_LINES];
    for (int i = 0; i < HEAD_LINES; i++)
        head[i] = take_filled_line(&text);
    Shape shape;
    if (!reading_take_shape(reading, head[WIDTH], head[HEIGHT], &shape))
        return false;
    NodeId node = COLLECTION;
    reading_put_board(reading, shape, SIDE_X);
    if (!reading_add_node(reading, &node, head[HEIGHT].start))
        return false;
    int count = 0;
    for (Text line; (line = take_filled_line(&text)).length > 0; count++) {
        Text rest = line;
        int row = 0;
        int column = 0;
        if (!text_to_int(text_take_word(&rest), 0, INT_MAX, &row) ||
            !text_to_int(rest, 0, INT_MAX, &column))
            return reading_refuse(reading, line.start, "%s is not a move, which is ROW COLUMN",
                                  quote(line).string);
        if (!reading_check_point(reading, line, shape, column, row))
            return false;
        reading_put_move(reading, count % 2 ? SIDE_O : SIDE_X, column, row);
        if (!reading_add_node(reading, &node, line.start))
            return false;
    }
    return text_to_int(head[COUNT], count, count, &count) ||
           reading_refuse(reading, head[COUNT].start, "this counts %s moves, but %d follow",
                          quote(head[COUNT]).string, count);
}
