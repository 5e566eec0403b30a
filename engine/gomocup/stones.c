#include "gomocup/stones.h"

bool read_numbers(Text words, const char *form, int count, int numbers[], Refusal *refusal) {
    Text rest = words;
    for (int i = 0; i < count; i++) {
        Text piece;
        uint64_t number = 0;
        bool more = text_take_until(&rest, ',', &piece);
        if (more != (i < count - 1) ||
            text_to_number(text_trim(piece), &number) == NUMBER_MALFORMED)
            return refuse(refusal, BAD_ARGUMENT, "expected %s, not %s", form,
                          quote(text_trim(words)).string);
        numbers[i] = number > MAX_SIDE ? MAX_SIDE + 1 : (int)number;
    }
    return true;
}

// Returns the cell at X,Y, or else refuses and returns NO_CELL.
static int locate(Shape shape, const int point[], Refusal *refusal) {
    if (point[0] < shape.width && point[1] < shape.height)
        return point[1] * shape.width + point[0];
    refuse(refusal, OUT_OF_RANGE, "a point is off the board, 0,0 to %d,%d", shape.width - 1,
           shape.height - 1);
    return NO_CELL;
}

void stones_clear(Stones *stones, Shape shape) {
    board_init(&stones->board, shape, OWN);
    stones->opener = OWN;
}

void stones_play(Stones *stones, int cell, Side side) {
    if (stones->board.marks == 0)
        stones->opener = side;
    stones->board.turn = side;
    board_play(&stones->board, cell);
}

bool stones_put(Stones *stones, const int point[], Side side, Refusal *refusal) {
    int cell = locate(stones->board.shape, point, refusal);
    if (cell == NO_CELL)
        return false;
    if (board_at(&stones->board, cell) != NO_SIDE)
        return refuse(refusal, OCCUPIED, "%d,%d is already taken", point[0], point[1]);
    stones_play(stones, cell, side);
    return true;
}

bool stones_take_back(Stones *stones, const int point[], Refusal *refusal) {
    int cell = locate(stones->board.shape, point, refusal);
    if (cell == NO_CELL)
        return false;
    if (board_at(&stones->board, cell) == NO_SIDE)
        return refuse(refusal, NOTHING_TO_UNDO, "there is no stone at %d,%d", point[0], point[1]);
    board_take_back(&stones->board, cell);
    return true;
}

int stones_count(const Stones *stones, Side side) {
    int count = 0;
    for (int cell = 0; cell < shape_cells(stones->board.shape); cell++)
        count += board_at(&stones->board, cell) == side;
    return count;
}

void stones_swap(Stones *stones) {
    Board old = stones->board;
    board_init(&stones->board, old.shape, opponent(old.turn));
    for (int cell = 0; cell < shape_cells(old.shape); cell++)
        if (board_at(&old, cell) != NO_SIDE)
            board_put(&stones->board, cell, opponent(board_at(&old, cell)));
    stones->opener = opponent(stones->opener);
}

// The counts tell, if the sides have taken turns. If not, the order does, which under renju the
// specification makes that of play.
static Side first_side(const Stones *stones) {
    Side mover = stones->board.turn;
    int deficit = stones_count(stones, opponent(mover)) - stones_count(stones, mover);
    return deficit == 0 ? mover : deficit == 1 ? opponent(mover) : stones->opener;
}

Board stones_position(const Stones *stones, Rule rule) {
    Board position = stones->board;
    board_set_rule(&position, rule, first_side(stones));
    return position;
}
