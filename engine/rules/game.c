#include "rules/game.h"

#include <assert.h>
#include <stddef.h>
#include <string.h>

static Result result_of(const Board *board, Side winner) {
    if (board->rule == RULE_UNKNOWN)
        return RESULT_NONE;
    if (winner != NO_SIDE)
        return result_of_winner(winner);
    return board_is_drawn(board) ? RESULT_DRAW : RESULT_NONE;
}

static int lead_of_x(const Board *board) {
    return board->marks ? board_count(board, SIDE_X) - board_count(board, SIDE_O) : 0;
}

static bool has_line(const Board *board, Side side) {
    int cells[MAX_CELLS];
    return board->marks > 0 && board->rule != RULE_UNKNOWN &&
           board_line_cells(board, side, cells) > 0;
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

static void begin(Game *game, Side first, Result result) {
    game->first = first;
    game_end(game, result, ENDING_NONE);
    game->is_swap2 = false;
    game->choices[0] = game->choices[1] = CHOICE_NONE;
    game->move_count = 0;
}

void game_init(Game *game, Shape shape, Side first) {
    board_init(&game->board, shape, first);
    begin(game, first, RESULT_NONE);
}

const char *game_set_up(Game *game, const Board *position, Side first) {
    int x_lead = lead_of_x(position);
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
    return game_set_up_freely(game, &board, first);
}

const char *game_set_up_freely(Game *game, const Board *position, Side first) {
    Board board = *position;
    first = first == NO_SIDE ? game_usual_first(position) : first;
    board_set_rule(&board, position->rule, first);
    bool x_has_line = has_line(&board, SIDE_X);
    bool o_has_line = has_line(&board, SIDE_O);
    if (x_has_line && o_has_line)
        return "both sides have a line";
    game->board = board;
    begin(game, first, result_of(&board, x_has_line ? SIDE_X : o_has_line ? SIDE_O : NO_SIDE));
    return NULL;
}

Side game_usual_first(const Board *position) {
    int x_lead = lead_of_x(position);
    bool o_began = position->turn == SIDE_O ? x_lead == 0 : x_lead == -1;
    return o_began && position->rule != RULE_RENJU ? SIDE_O : SIDE_X;
}

int game_start_marks(const Game *game) {
    int marks = game->board.marks;
    for (int i = 0; i < game->move_count; i++)
        marks -= game->moves[i] != PASS;
    return marks;
}

bool game_has_free_start(const Game *game) {
    if (game_start_marks(game) == 0) // spares `show` the work below
        return (game->move_count % 2 == 0) != (game->board.turn == game->first);
    Board start = game_start(game);
    Game usual;
    return game_set_up(&usual, &start, game->first) || usual.board.turn != start.turn;
}

void game_copy(Game *to, const Game *from) {
    memcpy(to, from, offsetof(Game, moves) + (size_t)from->move_count * sizeof *from->moves);
}

void game_play(Game *game, int move) {
    assert(game->result == RESULT_NONE && game->move_count < MAX_MOVES);
    Side mover = game->board.turn;
    board_make_move(&game->board, move);
    game->moves[game->move_count++] = (int16_t)move;
    bool won = move != PASS && board_makes_line(&game->board, move, mover);
    game->result = result_of(&game->board, won ? mover : NO_SIDE);
}

void game_play_any(Game *game, int move) {
    bool is_foul = move != PASS && !board_is_legal(&game->board, move);
    game_play(game, move);
    if (is_foul)
        game_end(game, result_of_winner(game->board.turn), ENDING_FOUL);
}

void game_undo(Game *game, int count) {
    assert(count >= 0 && count <= game->move_count);
    if (count > 0 || game_ended_off_board(game))
        game_end(game, RESULT_NONE, ENDING_NONE);
    for (; count > 0; count--)
        board_unmake_move(&game->board, game->moves[--game->move_count]);
    if (game->move_count < SWAP2_MOST_MARKS)
        game->choices[1] = CHOICE_NONE;
    if (game->move_count < SWAP2_MARKS)
        game->choices[0] = CHOICE_NONE;
}

Board game_board_at(const Game *game, int ply) {
    const Board *now = &game->board;
    if (ply == 0 && game_start_marks(game) == 0) // which every `new` asks for
        return (Board){now->shape, now->rule, now->restricted,
                       .turn = game->move_count % 2 ? opponent(now->turn) : now->turn};
    Board board = *now;
    for (int i = game->move_count - 1; i >= ply; i--)
        board_unmake_move(&board, game->moves[i]);
    return board;
}

Side game_winner(const Game *game) {
    if (game->result == RESULT_X)
        return SIDE_X;
    return game->result == RESULT_O ? SIDE_O : NO_SIDE;
}
