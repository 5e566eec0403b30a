// A sitting at the game: its state, and the steps that the prompts and the commands share.
#ifndef TTT_REPL_SESSION_H
#define TTT_REPL_SESSION_H

#include "client/client.h"
#include "render.h"
#include "store.h"
#include "terminal/input.h"

// Games between people and games against the computer are counted apart.
typedef struct {
    int games;
    int counts[2][3]; // by opponent; then X's or the person's wins, the other's wins, and draws
    int streak;       // of wins against the computer, or below zero of losses,
    ComputerLevel streak_level; // at this level
} Scoreboard;

// Whether the end of the game is in the score. A game that was loaded finished never is.
typedef enum { NOT_SCORED, SCORED, TAKEN_BACK } Scoring;

typedef struct {
    Client client;
    EntrySource input;
    Style style;
    Players players;
    int think_ms;  // the computer's time for a move, or 0 for the engine's own limit
    bool browsing; // `goto` has put an earlier position on the board
    Scoreboard score;
    Scoring scoring;
    int *scored_count; // the one that the end of the game went to,
    int scored_node;   // and where that end is
    Store store;
    bool is_kept;          // the game has something of the person's in it, and so is stored
    bool is_open;          // its last move did not end it
    unsigned kept_changes; // the client's count when it was last stored,
    Players kept_players;  // and who played it
    uint64_t puzzle_seed;
    bool confirming; // a yes or no is awaited in the middle of a command
    bool exercising; // an answer to a puzzle is awaited
    bool knows_exercises;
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
    return game->result == UNFINISHED && is_computer(session->players, game->seat);
}

// The person's side, against the computer.
static inline Side session_side(const ReplSession *session) {
    return game_side_of(session_game(session), session->players.side);
}

// These make a request that is no search, and take its text as printf does.
PRINTF_LIKE(3, 4) bool session_ask(ReplSession *session, Reply *reply, const char *format, ...);
PRINTF_LIKE(3, 4) bool session_change(ReplSession *session, Reply *reply, const char *format, ...);

// The moves from the start of the game, and those that `redo` can bring back.
typedef struct {
    int node; // the present one
    int moves[MAX_MOVES], count;
} GameLine;

GameLine session_line(ReplSession *session);

// Replaces the game by an empty board. If the engine refuses that, nothing changes.
bool session_set_up(ReplSession *session, Setup setup, Reply *reply);

// Takes note that another game is on the board, which is played from the next seed.
void session_note_new_game(ReplSession *session);

// On a terminal, stores the game if it has changed.
void session_keep(ReplSession *session);

// Shows a game that was just set up.
void session_begin(ReplSession *session);

// Sets up an empty board and begins, or says why not. A board that is not for renju or swap2
// ends that rule.
void session_restart(ReplSession *session, Setup setup);

void session_show_players(const ReplSession *session);
void session_show_rule(ReplSession *session);
void session_show_score(const ReplSession *session);
void session_show_board(const ReplSession *session);

// On a terminal, names the players and the event, as far as the record does.
void session_show_header(ReplSession *session);

// Prints the sentences that came with the last reply.
void session_tell(const ReplSession *session);

// Prints the comment on the position. False if there is none.
bool session_show_comment(ReplSession *session);

// Shows the board, the result if there is one, and on a terminal any comment.
void session_show_position(ReplSession *session);

// Takes note of a new move and shows it. If it ends the game, that is scored.
void session_note_move(ReplSession *session);

// Puts the end of the game in the score, or takes it back.
void session_score(ReplSession *session, Scoring scoring);

// Asks a question, to which only a yes is a yes.
bool session_confirm(ReplSession *session, const char *question);

// Asks a question. What is neither a yes nor a no counts as a no, and is left for the next prompt.
bool session_offer(ReplSession *session, const char *question);

#endif
