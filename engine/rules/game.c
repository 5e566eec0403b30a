#include "rules/game.h"

#include <assert.h>
#include <stddef.h>

static Result result_of(const Board *board, Side winner) {
    if (winner != NO_SIDE)
        return winner == SIDE_X ? RESULT_X : RESULT_O;
    return board_can_move(board) ? RESULT_NONE : RESULT_DRAW;
}

static int count_marks(const Board *board, Side side) {
    int count = 0;
    for (int cell = 0; cell < shape_cells(board->shape); cell++)
        count += board_at(board, cell) == side;
    return count;
}

static bool has_line(const Board *board, Side side) {
    int cells[MAX_CELLS];
    return board_line_cells(board, side, cells) > 0;
}

// Whether some mark of the winner takes all the lines with it, and so could be the last move.
static bool one_move_made_lines(const Board *board, Side winner) {
    int cells[MAX_CELLS];
    int count = board_line_cells(board, winner, cells);
    for (int i = 0; i < count; i++) {
        Board before = *board;
        board_take_back(&before, cells[i]);
        if (!has_line(&before, winner))
            return true;
    }
    return false;
}

void game_init(Game *game, Shape shape, Side first) {
    board_init(&game->board, shape, first);
    game->first = first;
    game->result = RESULT_NONE;
    game->move_count = 0;
}

const char *game_set_up(Game *game, const Board *position, Side first) {
    int x_lead = count_marks(position, SIDE_X) - count_marks(position, SIDE_O);
    if (x_lead < -1 || x_lead > 1)
        return "the sides take turns, so their counts of marks differ by at most one";
    Side leader = x_lead < 0 ? SIDE_O : SIDE_X;
    if (first == NO_SIDE)
        first = leader;
    if (x_lead != 0 && first != leader)
        return "the side that went first cannot have fewer marks";

    Board board = *position;
    board_set_rule(&board, position->rule, first);
    board.turn = x_lead == 0 ? first : opponent(first);
    Side last_mover = opponent(board.turn);
    bool won = has_line(&board, last_mover);
    if (has_line(&board, board.turn))
        return won ? "both sides have a line" : "the side with a line did not move last";
    if (won && !one_move_made_lines(&board, last_mover))
        return "no single last move makes all of the winner's lines";

    game->board = board;
    game->first = first;
    game->result = result_of(&game->board, won ? last_mover : NO_SIDE);
    game->move_count = 0;
    return NULL;
}

void game_play(Game *game, int cell) {
    assert(game->result == RESULT_NONE);
    Side mover = game->board.turn;
    board_play(&game->board, cell);
    game->moves[game->move_count++] = (int16_t)cell;
    bool won = board_makes_line(&game->board, cell, mover);
    game->result = result_of(&game->board, won ? mover : NO_SIDE);
}

void game_undo(Game *game, int count) {
    assert(count >= 0 && count <= game->move_count);
    for (; count > 0; count--) {
        board_take_back(&game->board, game->moves[--game->move_count]);
        game->result = RESULT_NONE;
    }
}

Board game_start(const Game *game) {
    Board board = game->board;
    for (int i = game->move_count - 1; i >= 0; i--)
        board_take_back(&board, game->moves[i]);
    return board;
}

Side game_winner(const Game *game) {
    if (game->result == RESULT_X)
        return SIDE_X;
    return game->result == RESULT_O ? SIDE_O : NO_SIDE;
}
