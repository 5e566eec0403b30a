// A sitting at the game: its state, and the steps that the prompts and the commands share.
#ifndef TTT_REPL_SESSION_H
#define TTT_REPL_SESSION_H

#include "client.h"
#include "input.h"
#include "render.h"
#include "score.h"

typedef struct {
    Client client;
    Input input;
    Style style;
    Players players;
    Score score;
    bool scored;       // whether the game on the board is in the score,
    Players scored_as; // and who played it to its end
    bool confirming;   // a yes or no is awaited in the middle of a command
    bool started, leaving;
} Session;

typedef enum { ANSWER_YES, ANSWER_NO, NO_ANSWER } Answer;

Answer parse_answer(Line entry);

static inline const Game *session_game(const Session *session) {
    return &session->client.game;
}

// Replaces the game by that of a `new` request, and moves on to the next seed. If the engine
// refuses the request, nothing changes.
bool session_set_up(Session *session, const char *request, Reply *reply);

// Shows a game that was just set up.
void session_begin(Session *session);

// Sets up an empty board and begins, or says why not.
void session_restart(Session *session, Setup setup);

void session_show_players(const Session *session);
void session_show_board(const Session *session);

// Shows the board after a move, and announces and scores the result if there is one.
void session_show_move(Session *session);

// Takes back moves up to the last that a person made.
void session_undo(Session *session);

// Asks a question. Anything but a yes is a no.
bool session_confirm(Session *session, const char *question);

#endif
