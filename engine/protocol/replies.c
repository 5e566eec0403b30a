#include "protocol/replies.h"

#include "rules/notation.h"

static const char *const SIDE_NAMES[] = {[SIDE_X] = "x", [SIDE_O] = "o", [NO_SIDE] = "none"};

static const char *const RESULT_NAMES[] = {
    [RESULT_NONE] = "none",
    [RESULT_X] = "x",
    [RESULT_O] = "o",
    [RESULT_DRAW] = "draw",
};

static const char *const VALUE_NAMES[] = {
    [VALUE_UNKNOWN] = "unknown",
    [VALUE_LOSS] = "loss",
    [VALUE_DRAW] = "draw",
    [VALUE_WIN] = "win",
};

static void reply_rows(Output *output, const char *label, const Board *board) {
    char rows[MAX_ROWS_LENGTH];
    output_string(output, label);
    output_bytes(output, rows, notation_write_rows(board, rows));
}

void reply_cell(Session *session, const char *label, int cell) {
    output_number(&session->output, label, (uint64_t)cell + (uint64_t)session->settings.base);
}

void reply_cells(Session *session, const char *label, const int cells[], int count) {
    output_string(&session->output, label);
    for (int i = 0; i < count; i++)
        reply_cell(session, i ? "," : "", cells[i]);
}

void reply_value(Session *session, const char *label, Value value) {
    output_word(&session->output, label, VALUE_NAMES[value]);
}

void reply_state(Session *session) {
    const Game *game = &session->game;
    Output *output = &session->output;
    Side turn = game->result == RESULT_NONE ? game->board.turn : NO_SIDE;
    reply_rows(output, " board=", &game->board);
    output_word(output, " turn=", SIDE_NAMES[turn]);
    output_word(output, " result=", RESULT_NAMES[game->result]);

    Side winner = game_winner(game);
    if (winner != NO_SIDE) {
        int cells[MAX_CELLS];
        reply_cells(session, " line=", cells, board_line_cells(&game->board, winner, cells));
    }
}

void reply_game(Session *session) {
    const Game *game = &session->game;
    Output *output = &session->output;
    output_number(output, " size=", (uint64_t)game->board.shape.width);
    output_number(output, "x", (uint64_t)game->board.shape.height);
    output_number(output, " k=", (uint64_t)game->board.shape.k);
    output_word(output, " first=", SIDE_NAMES[game->first]);
    reply_state(session);

    output_string(output, " moves=");
    for (int i = 0; i < game->move_count; i++)
        reply_cell(session, i ? "," : "", game->moves[i]);
    if (game->board.marks > game->move_count) {
        Board start = game_start(game);
        reply_rows(output, " start=", &start);
    }
}
