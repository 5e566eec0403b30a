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
    if (cell == PASS)
        output_word(&session->output, label, "pass");
    else
        output_number(&session->output, label, (uint64_t)cell + (uint64_t)session->settings.base);
}

void reply_side(Session *session, const char *label, Side side) {
    output_word(&session->output, label, SIDE_NAMES[side]);
}

void reply_encoded(Session *session, const char *label, Text bytes) {
    Output *output = &session->output;
    output_string(output, label);
    assert(3 * bytes.length <= MAX_OUTPUT_LINE - output->length);
    output->length += text_percent_encode(bytes, output->line + output->length);
}

void reply_data(Session *session, Text bytes) {
    enum { BYTES_PER_LINE = 4096 };
    while (bytes.length > 0) {
        size_t length = bytes.length < BYTES_PER_LINE ? bytes.length : BYTES_PER_LINE;
        reply_encoded(session, "info data ", (Text){bytes.start, length});
        output_end_line(&session->output);
        bytes = text_after(bytes, length);
    }
}

void reply_cells(Session *session, const char *label, const int cells[], int count) {
    output_string(&session->output, label);
    for (int i = 0; i < count; i++)
        reply_cell(session, i ? "," : "", cells[i]);
}

void reply_value(Session *session, const char *label, Value value) {
    output_word(&session->output, label, VALUE_NAMES[value]);
}

static void reply_opening(Session *session) {
    static const char *const tasks[] = {
        [TASK_PLAY] = "play", [TASK_PLACE] = "place", [TASK_CHOOSE] = "choose"};
    const Game *game = &session->record.game;
    bool goes_on = game->result == RESULT_NONE;
    reply_side(session, " seat=", goes_on ? opening_seat(game) : NO_SIDE);
    output_word(&session->output, " task=", goes_on ? tasks[opening_task(game)] : "none");
    output_word(&session->output, " swapped=", opening_is_swapped(game) ? "yes" : "no");
}

void reply_choice(Session *session, const char *label, Choice choice) {
    output_word(&session->output, label, (const char *[])CHOICE_NAMES[choice]);
}

void reply_state(Session *session) {
    const Game *game = &session->record.game;
    Output *output = &session->output;
    Side turn = game->result == RESULT_NONE ? game->board.turn : NO_SIDE;
    reply_rows(output, " board=", &game->board);
    output_word(output, " turn=", SIDE_NAMES[turn]);
    output_word(output, " result=", RESULT_NAMES[game->result]);

    Side winner = game_winner(game);
    if (game->ending != ENDING_NONE) {
        output_word(output, " end=", (const char *[])ENDING_NAMES[game->ending]);
    } else if (winner != NO_SIDE) {
        int cells[MAX_CELLS];
        reply_cells(session, " line=", cells, board_line_cells(&game->board, winner, cells));
    }
    if (game->is_swap2)
        reply_opening(session);
}

void reply_moves(Session *session) {
    output_string(&session->output, " moves=");
    for (int i = 0; i < session->record.game.move_count; i++)
        reply_cell(session, i ? "," : "", session->record.game.moves[i]);
}

void reply_game(Session *session) {
    const Game *game = &session->record.game;
    Output *output = &session->output;
    output_number(output, " size=", (uint64_t)game->board.shape.width);
    output_number(output, "x", (uint64_t)game->board.shape.height);
    output_number(output, " k=", (uint64_t)game->board.shape.k);
    output_word(output, " first=", SIDE_NAMES[game->first]);
    reply_state(session);
    reply_moves(session);
    bool is_free = game_has_free_start(game);
    if (is_free || game_start_marks(game) > 0) {
        Board start = game_start(game);
        reply_rows(output, " start=", &start);
        if (is_free)
            reply_side(session, " starter=", start.turn);
    }
    if (game->board.rule != RULE_FREESTYLE)
        output_word(output, " rule=", (const char *[])RULE_NAMES[game->board.rule]);
    if (game->is_swap2)
        output_string(output, " opening=swap2 choices=");
    for (int i = 0; i < 2 && game->choices[i] != CHOICE_NONE; i++)
        reply_choice(session, i ? "," : "", game->choices[i]);
}

void reply_move_values(Session *session, const Value values[PASS + 1]) {
    int cells[MAX_CELLS];
    int count = board_legal_moves(&session->record.game.board, cells);
    for (int i = 0; i < count; i++) {
        reply_cell(session, i ? "," : " values=", cells[i]);
        reply_value(session, ":", values[cells[i]]);
    }
}

void reply_line(Session *session, const char *label, const RankedMove *move, int most) {
    for (int i = 0; i < move->length && i < most; i++)
        reply_cell(session, i ? "," : label, move->line[i]);
}

void reply_ranking(Session *session, const Ranking *ranking) {
    // With hundreds of moves the lines are cut short, to keep the reply within its limit.
    enum { ROOM = MAX_LINE - 200, BYTES_PER_MOVE = 19, BYTES_PER_PLY = 4 };
    Output *output = &session->output;
    const RankedMove *moves = ranking->moves;
    int count = ranking->count;
    for (int i = 0; i < count; i++)
        reply_cell(session, i ? "," : " moves=", moves[i].cell);
    for (int i = 0; i < count; i++)
        reply_value(session, i ? "," : " values=", moves[i].value);
    for (int i = 0; i < count; i++)
        output_signed(output, i ? "," : " plies=", moves[i].plies);
    for (int i = 0; i < count; i++)
        output_signed(output, i ? "," : " scores=", moves[i].score);
    for (int i = 0; i < count; i++)
        reply_line(session, i ? "/" : " lines=", &moves[i],
                   (ROOM / count - BYTES_PER_MOVE) / BYTES_PER_PLY);
}
