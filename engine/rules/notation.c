#include "rules/notation.h"

enum { LONGEST_DEFAULT_K = 5 };

int notation_default_k(int width, int height) {
    int shorter = width < height ? width : height;
    return shorter < LONGEST_DEFAULT_K ? shorter : LONGEST_DEFAULT_K;
}

CellStatus notation_read_cell(Text text, Shape shape, int base, int *cell) {
    int prefix = text.length ? ascii_lower(text.start[0]) : 0;
    bool is_coordinate = prefix >= 'a' && prefix <= 'z';
    bool is_negative = prefix == '-';
    uint64_t digits = 0;
    if (text_to_number(text_after(text, is_coordinate || is_negative), &digits) == NUMBER_MALFORMED)
        return CELL_MALFORMED;
    if (is_negative || digits > MAX_CELLS)
        return CELL_OFF_BOARD;

    int number = (int)digits;
    if (is_coordinate) {
        int column = prefix - 'a';
        if (column >= shape.width || number < 1 || number > shape.height)
            return CELL_OFF_BOARD;
        *cell = (shape.height - number) * shape.width + column;
    } else {
        if (number < base || number - base >= shape_cells(shape))
            return CELL_OFF_BOARD;
        *cell = number - base;
    }
    return CELL_OK;
}

static const char *measure_rows(Text text, Shape *shape) {
    size_t width = 0;
    size_t height = 0;
    for (bool more = true; more; height++) {
        Text row;
        more = text_take_until(&text, '/', &row);
        for (size_t i = 0; i < row.length; i++) {
            int mark = ascii_lower(row.start[i]);
            if (mark != 'x' && mark != 'o' && mark != '.')
                return "a board holds only x, o and . with / between its rows";
        }
        if (height > 0 && row.length != width)
            return "the rows differ in length";
        width = row.length;
    }
    if (width < MIN_SIDE || width > MAX_SIDE || height < MIN_SIDE || height > MAX_SIDE)
        return "a board has 3 to 26 rows of 3 to 26 cells";
    *shape = (Shape){(int)width, (int)height, notation_default_k((int)width, (int)height)};
    return NULL;
}

const char *notation_read_rows(Text text, Board *board) {
    Shape shape;
    const char *fault = measure_rows(text, &shape);
    if (fault)
        return fault;
    board_init(board, shape, SIDE_X);
    for (int cell = 0; cell < shape_cells(shape); cell++) {
        int mark = ascii_lower(text.start[cell + cell / shape.width]);
        if (mark != '.')
            board_put(board, cell, mark == 'x' ? SIDE_X : SIDE_O);
    }
    return NULL;
}

size_t notation_write_rows(const Board *board, char text[MAX_ROWS_LENGTH]) {
    int width = board->shape.width;
    size_t length = 0;
    for (int row = 0; row < board->shape.height; row++) {
        uint32_t x = board->rays[SIDE_X][ACROSS][row];
        uint32_t o = board->rays[SIDE_O][ACROSS][row];
        for (int column = 0; column < width; column++)
            text[length++] = ".xo"[(x >> column & 1) + 2 * (o >> column & 1)];
        text[length++] = '/';
    }
    return length - 1;
}
