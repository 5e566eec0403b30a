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

// Whether the end of the game is in the score. A game that was loaded finished never is.
typedef enum { NOT_SCORED, SCORED, TAKEN_BACK } Scoring;

typedef struct {
    Client client;
    EntrySource input;
    Style style;
    Players players;
    int think_ms;   // the computer's time for a move, or 0 for the engine's own limit
    Snapshot whole; // the game with the moves that `redo` can bring back
    bool browsing;  // `goto` has put an earlier position on the board
    Scoreboard score;
    Scoring scoring;
    Players scored_as; // who played the game to its end
    bool confirming;   // a yes or no is awaited in the middle of a command
    bool started, leaving;
} ReplSession;

typedef enum { ANSWER_YES, ANSWER_NO, NO_ANSWER } Answer;

Answer parse_answer(TextLine entry);

static inline const Snapshot *session_game(const ReplSession *session) {
    return &session->client.game;
}

static inline CellName session_cell(const ReplSession *session, int cell) {
    return cell_name(session_game(session), session->style, cell);
}

static inline bool session_computers_turn(const ReplSession *session) {
    const Snapshot *game = session_game(session);
    return game->result == UNFINISHED && is_computer(session->players, game->turn);
}

// Replaces the game by that of a `new` request, and moves on to the next seed. If the engine
// refuses the request, nothing changes.
bool session_set_up(ReplSession *session, const char *request, Reply *reply);

bool session_load(ReplSession *session, const char *path, Remark *remark);

// Saves the game, or says why not.
void session_save(ReplSession *session, const char *path);

// Shows a game that was just set up.
void session_begin(ReplSession *session);

// Starts a game with these moves and begins, or says why not.
void session_replay(ReplSession *session, Text moves);

// Sets up an empty board and begins, or says why not. A board that is not for renju ends that rule.
void session_restart(ReplSession *session, Setup setup);

void session_show_players(const ReplSession *session);
void session_show_rule(const ReplSession *session);
void session_show_score(const ReplSession *session);
void session_show_board(const ReplSession *session);

// Shows the board, and the result if there is one.
void session_show_position(const ReplSession *session);

// Takes note of a new move and shows it. If it ends the game, that is scored.
void session_note_move(ReplSession *session);

// Puts the end of the game in the score, or takes it back.
void session_score(ReplSession *session, Scoring scoring);

// Asks a question. What is neither a yes nor a no counts as a no, and is left for the next prompt.
bool session_offer(ReplSession *session, const char *question);

#endif
