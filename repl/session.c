#include "session.h"

#include <stdio.h>

Answer parse_answer(TextLine entry) {
    if (text_is(entry.text, "yes") || text_is(entry.text, "y"))
        return ANSWER_YES;
    return text_is(entry.text, "no") || text_is(entry.text, "n") ? ANSWER_NO : NO_ANSWER;
}

static void announce_result(const ReplSession *session) {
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

// Counts a finished game, with `change` 1, or takes it back, with -1.
static void score_count(Scoreboard *score, Players players, Result result, int change) {
    if (players.opponent == COMPUTER && players.side == SIDE_O && result != DRAWN)
        result = result == X_WON ? O_WON : X_WON;
    score->counts[players.opponent][result] += change;
    score->games += change;
}

void session_show_score(const ReplSession *session) {
    Opponent opponent = session->players.opponent;
    const int *counts = session->score.counts[opponent];
    if (opponent == COMPUTER)
        printf("Score: you %d, AI %d, ties %d\n", counts[X_WON], counts[O_WON], counts[DRAWN]);
    else
        printf("Score: X %d, O %d, draws %d\n", counts[X_WON], counts[O_WON], counts[DRAWN]);
}

// Off a terminal the output keeps to the plain game's, and the score comes only when asked for.
static void show_score_after(const ReplSession *session, int games) {
    if (session->input.on_terminal && session->score.games >= games)
        session_show_score(session);
}

// Each game is played from a seed of its own.
static void note_new_game(ReplSession *session) {
    if (session->started)
        client_set_seed(&session->client, session->client.seed + 1);
    session->started = true;
    session->scored = false;
}

bool session_set_up(ReplSession *session, const char *request, Reply *reply) {
    if (!client_change(&session->client, (Request){.text = request}, reply))
        return false;
    note_new_game(session);
    return true;
}

bool session_load(ReplSession *session, const char *path, Remark *remark) {
    if (!records_load(&session->client, path, &session->players, remark))
        return false;
    note_new_game(session);
    return true;
}

void session_save(ReplSession *session, const char *path) {
    const char *warning = records_would_destroy(path, session_game(session));
    if (warning) {
        printf("%s %s.\n", quote_path(path).text, warning);
        if (!session_confirm(session, "Replace it (yes/no)? ")) {
            puts("Not saved.");
            return;
        }
    }
    Remark failure;
    if (!records_save(path, session_game(session), session->players, &failure))
        printf("Cannot save %s.\n", failure.text);
    else
        printf("Saved %s.\n", quote_path(path).text);
}

void session_begin(ReplSession *session) {
    const Snapshot *game = session_game(session);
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

void session_restart(ReplSession *session, Setup setup) {
    Reply reply;
    if (session_set_up(session, setup_request(setup).text, &reply))
        session_begin(session);
    else
        printf("Cannot play on that board: %s.\n", reply.message);
}

void session_show_players(const ReplSession *session) {
    Players players = session->players;
    if (players.opponent == COMPUTER)
        printf("You are %c. The computer is %c, at level %s.\n", side_mark(players.side),
               side_mark(other_side(players.side)), LEVEL_WORDS[players.level]);
    else
        puts("Two people are playing.");
}

void session_show_board(const ReplSession *session) {
    render_board(session_game(session), session->style, NULL);
}

void session_show_move(ReplSession *session) {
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
static int moves_since_person(const Snapshot *game, Players players) {
    for (int count = 1; count <= game->move_count; count++) {
        Side mover = game->board[game->moves[game->move_count - count]];
        if (players.opponent == HUMAN || mover == players.side)
            return count;
    }
    return 0;
}

void session_undo(ReplSession *session) {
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

bool session_confirm(ReplSession *session, const char *question) {
    TextLine entry;
    session->confirming = true;
    bool answered = input_read(&session->input, question, &entry);
    session->confirming = false;
    return answered && parse_answer(entry) == ANSWER_YES;
}
