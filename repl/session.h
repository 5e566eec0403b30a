// A sitting at the game: its state, and the steps that the prompts and the commands share.
#ifndef TTT_REPL_SESSION_H
#define TTT_REPL_SESSION_H

#include "client/client.h"
#include "records/records.h"
#include "render.h"
#include "terminal/input.h"

// Games between people and games against the computer are counted apart.
typedef struct {
    int games;
    int counts[2][3]; // by opponent; then X's or the person's wins, the other's wins, and draws
} Scoreboard;

typedef struct {
    Client client;
    EntrySource input;
    Style style;
    Players players;
    Scoreboard score;
    bool scored;       // whether the game on the board is in the score,
    Players scored_as; // and who played it to its end
    bool confirming;   // a yes or no is awaited in the middle of a command
    bool started, leaving;
} ReplSession;

typedef enum { ANSWER_YES, ANSWER_NO, NO_ANSWER } Answer;

Answer parse_answer(TextLine entry);

static inline const Snapshot *session_game(const ReplSession *session) {
    return &session->client.game;
}

// Replaces the game by that of a `new` request, and moves on to the next seed. If the engine
// refuses the request, nothing changes.
bool session_set_up(ReplSession *session, const char *request, Reply *reply);

bool session_load(ReplSession *session, const char *path, Remark *remark);

// Saves the game, or says why not.
void session_save(ReplSession *session, const char *path);

// Shows a game that was just set up.
void session_begin(ReplSession *session);

// Sets up an empty board and begins, or says why not.
void session_restart(ReplSession *session, Setup setup);

void session_show_players(const ReplSession *session);
void session_show_score(const ReplSession *session);
void session_show_board(const ReplSession *session);

// Shows the board after a move, and announces and scores the result if there is one.
void session_show_move(ReplSession *session);

// Takes back moves up to the last that a person made.
void session_undo(ReplSession *session);

// Asks a question. Anything but a yes is a no.
bool session_confirm(ReplSession *session, const char *question);

#endif
