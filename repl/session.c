#include "session.h"

#include <stdio.h>

Answer parse_answer(Line entry) {
    if (text_is(entry.text, "yes") || text_is(entry.text, "y"))
        return ANSWER_YES;
    return text_is(entry.text, "no") || text_is(entry.text, "n") ? ANSWER_NO : NO_ANSWER;
}

static void announce_result(const Session *session) {
    Result result = session_game(session)->result;
    Side winner = result == X_WON ? SIDE_X : SIDE_O;
    bool against_computer = session->players.opponent == COMPUTER;
    if (result == DRAWN)
        puts(against_computer ? "A tie!" : "It's a draw!");
    else if (against_computer)
        puts(winner == session->players.side ? "You won!" : "AI won!");
    else
        printf("Player %c wins!\n", side_mark(winner));
}

// Off a terminal the output keeps to the plain game's, and the score comes only when asked for.
static void show_score_after(const Session *session, int games) {
    if (session->input.on_terminal && session->score.games >= games)
        score_print(&session->score, session->players.opponent);
}

bool session_set_up(Session *session, const char *request, Reply *reply) {
    if (!client_change(&session->client, (Request){.text = request}, reply))
        return false;
    if (session->started)
        client_set_seed(&session->client, session->client.seed + 1);
    session->started = true;
    session->scored = false;
    return true;
}

void session_begin(Session *session) {
    const Game *game = session_game(session);
    show_score_after(session, 1);
    if (session->players.opponent == COMPUTER)
        session_show_players(session);
    if (game->setup.width != 3 || game->setup.height != 3)
        printf("The board is %dx%d, and it takes %d in a row.\n", game->setup.width,
               game->setup.height, game->setup.k);
    session_show_board(session);
    if (game->result != UNFINISHED)
        announce_result(session);
}

void session_restart(Session *session, Setup setup) {
    Reply reply;
    if (session_set_up(session, setup_request(setup).text, &reply))
        session_begin(session);
    else
        printf("Cannot play on that board: %s.\n", reply.message);
}

void session_show_players(const Session *session) {
    Players players = session->players;
    if (players.opponent == COMPUTER)
        printf("You are %c. The computer is %c, at level %s.\n", side_mark(players.side),
               side_mark(other_side(players.side)), LEVEL_WORDS[players.level]);
    else
        puts("Two people are playing.");
}

void session_show_board(const Session *session) {
    render_board(session_game(session), session->style, NULL);
}

void session_show_move(Session *session) {
    Result result = session_game(session)->result;
    session_show_board(session);
    if (result == UNFINISHED)
        return;
    announce_result(session);
    score_count(&session->score, session->players, result, 1);
    session->scored = true;
    session->scored_as = session->players;
    show_score_after(session, 2);
}

// How many moves ago a person last moved, or 0 if none has.
static int moves_since_person(const Game *game, Players players) {
    for (int count = 1; count <= game->move_count; count++) {
        Side mover = game->board[game->moves[game->move_count - count]];
        if (players.opponent == HUMAN || mover == players.side)
            return count;
    }
    return 0;
}

void session_undo(Session *session) {
    Result result = session_game(session)->result;
    int count = moves_since_person(session_game(session), session->players);
    char request[32];
    (void)snprintf(request, sizeof request, "undo %d", count);
    Reply reply;
    if (count == 0 || !client_change(&session->client, (Request){.text = request}, &reply)) {
        puts("There is no move to take back.");
        return;
    }
    if (session->scored)
        score_count(&session->score, session->scored_as, result, -1);
    session->scored = false;
    session_show_board(session);
}

bool session_confirm(Session *session, const char *question) {
    Line entry;
    session->confirming = true;
    bool answered = input_read(&session->input, question, &entry);
    session->confirming = false;
    return answered && parse_answer(entry) == ANSWER_YES;
}
