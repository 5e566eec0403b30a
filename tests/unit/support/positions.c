#include "support/positions.h"

#include <stdlib.h>

#include "rules/game.h"
#include "rules/notation.h"
#include "search/context.h"

static int random_between(Random *random, int low, int high) {
    return low + random_below(random, high - low + 1);
}

Board position_from_rows(const char *rows, int k, Side turn) {
    Board board;
    if (notation_read_rows(text_of(rows), &board))
        abort();
    board.shape.k = k;
    board.turn = turn;
    return board;
}

bool classic_position(int filling, Board *board) {
    board_init(board, (Shape){3, 3, 3}, SIDE_X);
    for (int cell = 0; cell < 9; cell++, filling /= 3)
        if (filling % 3 != NO_SIDE)
            board_put(board, cell, (Side)(filling % 3));
    Game game;
    if (game_set_up(&game, board, SIDE_X) || game.result != RESULT_NONE)
        return false;
    *board = game.board;
    return true;
}

Shape random_shape(Random *random) {
    static const int longest_sides[] = {4, 5, 5, 6, 6, 7, 8, 9, 12, MAX_SIDE};
    int longest = longest_sides[random_below(random, 10)];
    Shape shape = {MAX_SIDE, MAX_SIDE, 0};
    if (longest < MAX_SIDE || random_below(random, 2)) {
        shape.width = random_between(random, MIN_SIDE, longest);
        shape.height = random_between(random, MIN_SIDE, longest);
    }
    int most_k = shape.width > shape.height ? shape.width : shape.height;
    if (most_k > 5 && random_below(random, 6))
        most_k = 5;
    shape.k = random_between(random, MIN_K, most_k);
    if (shape.k == MIN_K && most_k > MIN_K && random_below(random, 2))
        shape.k++;
    return shape;
}

// A cell near `centre`; the higher `reach`, the further it may be.
static int random_near(Random *random, Shape shape, int centre, int reach) {
    for (;;) {
        int column = centre % shape.width + random_between(random, -reach, reach);
        int row = centre / shape.width + random_between(random, -reach, reach);
        if (column >= 0 && column < shape.width && row >= 0 && row < shape.height)
            return row * shape.width + column;
    }
}

// Whether `side` can finish a line in one of the given free cells.
static bool threatens(const Board *board, Side side, const int cells[], int count) {
    for (int i = 0; i < count; i++)
        if (board_makes_line(board, cells[i], side))
            return true;
    return false;
}

Board random_crowded_position(Random *random, Shape shape, int free_count) {
    Board board;
    board_init(&board, shape, SIDE_X);
    for (int cell = 0; cell < shape_cells(shape); cell++) // xxoo tiles never make three in a row
        board_put(&board, cell,
                  (cell % shape.width / 2 + cell / shape.width) % 2 ? SIDE_X : SIDE_O);
    int centre = random_below(random, shape_cells(shape));
    for (int tries = 0; board.marks > 0 && board_free_count(&board) < free_count; tries++) {
        int cell = random_near(random, shape, centre, 2 + tries / 40);
        if (board_at(&board, cell) != NO_SIDE)
            board_take_back(&board, cell);
    }
    int cells[MAX_CELLS];
    int count = board_free_cells(&board, cells);
    bool allow_threats = random_below(random, 10) == 0;
    for (int flips = 0; flips < 200; flips++) {
        int cell = random_near(random, shape, centre, 2 + shape.k / 2);
        Side owner = board_at(&board, cell);
        if (owner == NO_SIDE || board_makes_line(&board, cell, opponent(owner)))
            continue;
        Board flipped = board;
        board_take_back(&flipped, cell);
        board_put(&flipped, cell, opponent(owner));
        if (allow_threats || !threatens(&flipped, opponent(owner), cells, count))
            board = flipped;
    }
    board.turn = random_below(random, 2) ? SIDE_X : SIDE_O;
    return board;
}

Board random_position_under(Random *random, Rule rule, int free_count) {
    Shape shape =
        rule == RULE_RENJU ? (Shape){8, 8, 5} : (Shape){7, 5, 3 + random_below(random, 2)};
    Board board = random_crowded_position(random, shape, free_count);
    board_set_rule(&board, rule, SIDE_X);
    for (int i = 0; i < 12; i++) {
        int cell = random_below(random, shape_cells(shape));
        Board flipped = board;
        if (board_at(&board, cell) != SIDE_O)
            continue;
        board_take_back(&flipped, cell);
        board_put(&flipped, cell, SIDE_X);
        flipped.turn = board.turn;
        int cells[MAX_CELLS];
        if (!board_line_cells(&flipped, SIDE_X, cells) &&
            !board_winning_cells(&flipped, SIDE_X, cells))
            board = flipped;
    }
    return board;
}

Board random_position_of_fouls(Random *random) {
    for (;;) {
        Side first = random_below(random, 2) ? SIDE_X : SIDE_O;
        Board board;
        board_init(&board, (Shape){7, 6, 5}, first);
        board_set_rule(&board, RULE_RENJU, first);
        int gaps = random_below(random, 3);
        for (int cell = 0; cell < shape_cells(board.shape); cell++) {
            int column = cell % 7;
            bool is_overline_row = cell / 7 % 2 == 0 && cell / 7 <= 2 * gaps;
            bool is_first = is_overline_row ? column < 6 || random_below(random, 2)
                                            : random_below(random, 4) == 0;
            if (!(is_overline_row ? column == 2 + cell / 7 % 3 : random_below(random, 12) == 0))
                board_put(&board, cell, is_first ? first : opponent(first));
        }
        board.turn = random_below(random, 2) ? SIDE_X : SIDE_O;
        int cells[MAX_CELLS];
        if (board_free_count(&board) <= 6 && !board_line_cells(&board, SIDE_X, cells) &&
            !board_line_cells(&board, SIDE_O, cells))
            return board;
    }
}

Board random_opening(Random *random, Shape shape, int marks) {
    Board board;
    board_init(&board, shape, SIDE_X);
    for (int tries = 0; board.marks < marks && tries < 20 * marks; tries++) {
        int cells[MAX_CELLS];
        int cell = cells[random_below(random, board_free_cells(&board, cells))];
        board_play(&board, cell);
        if (board_winning_cells(&board, opponent(board.turn), cells))
            board_take_back(&board, cell);
    }
    return board;
}

int set_up_table(void **state) {
    *state = calloc(1, sizeof(Table));
    return *state && table_reserve(*state, 64) ? 0 : -1;
}

int tear_down_table(void **state) {
    table_release(*state);
    free(*state);
    return 0;
}

int set_up_search(void **state) {
    static SearchContext search;
    *state = &search;
    return !search_reserve(&search, 64, FOR_PLAY);
}

int tear_down_search(void **state) {
    search_release(*state);
    return 0;
}
