#include "session.h"

#include <stdio.h>

Answer parse_answer(TextLine entry) {
    if (text_is(entry.text, "yes") || text_is(entry.text, "y"))
        return ANSWER_YES;
    return text_is(entry.text, "no") || text_is(entry.text, "n") ? ANSWER_NO : NO_ANSWER;
}

static Answer ask(ReplSession *session, const char *question) {
    TextLine entry;
    session->confirming = true;
    bool answered = input_read(&session->input, question, &entry);
    session->confirming = false;
    return answered && entry.text.length > 0 ? parse_answer(entry) : ANSWER_NO;
}

static bool is_full(const Snapshot *game) {
    for (int cell = 0; cell < game_cells(game); cell++)
        if (game->board[cell] == NO_SIDE)
            return false;
    return true;
}

static void announce_result(const ReplSession *session) {
    const Snapshot *game = session_game(session);
    Result result = game->result;
    if (result == DRAWN && !is_full(game))
        printf("Every cell that is left is forbidden to %c.\n", side_mark(game->setup.first));
    Side winner = result == X_WON ? SIDE_X : SIDE_O;
    bool against_computer = session->players.opponent == COMPUTER;
    if (result == DRAWN)
        puts(against_computer ? "A tie!" : "It's a draw!");
    else if (against_computer)
        puts(winner == session->players.side ? "You won!" : "AI won!");
    else
        printf("Player %c wins!\n", side_mark(winner));
}

void session_score(ReplSession *session, Scoring scoring) {
    Players players = session->scored_as;
    Result result = session->whole.result;
    if (players.opponent == COMPUTER && players.side == SIDE_O && result != DRAWN)
        result = result == X_WON ? O_WON : X_WON;
    int change = scoring == SCORED ? 1 : -1;
    session->score.counts[players.opponent][result] += change;
    session->score.games += change;
    session->scoring = scoring;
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

// The game on the board replaces the one that could be stepped through, whose score stands.
static void note_whole_game(ReplSession *session) {
    session->whole = *session_game(session);
    session->browsing = false;
    session->scoring = NOT_SCORED;
}

// Each game is played from a seed of its own.
static void note_new_game(ReplSession *session) {
    if (session->started)
        client_set_seed(&session->client, session->client.seed + 1);
    session->started = true;
    note_whole_game(session);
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
    const Snapshot *game = session->browsing ? &session->whole : session_game(session);
    const char *warning = records_would_destroy(path, game);
    if (warning) {
        printf("%s %s.\n", quote_path(path).text, warning);
        if (ask(session, "Replace it (yes/no)? ") != ANSWER_YES) {
            puts("Not saved.");
            return;
        }
    }
    Remark failure;
    if (!records_save(path, game, session->players, &failure))
        printf("Cannot save %s.\n", failure.text);
    else
        printf("Saved %s%s.\n", quote_path(path).text,
               session->browsing ? ", with the later moves too" : "");
}

void session_begin(ReplSession *session) {
    const Snapshot *game = session_game(session);
    show_score_after(session, 1);
    if (session->players.opponent == COMPUTER)
        session_show_players(session);
    if (game->setup.width != 3 || game->setup.height != 3)
        printf("The board is %dx%d, and it takes %d in a row.\n", game->setup.width,
               game->setup.height, game->setup.k);
    if (game->setup.rule != RULE_FREESTYLE)
        session_show_rule(session);
    session_show_position(session);
}

void session_replay(ReplSession *session, Text moves) {
    Remark remark;
    if (!records_play_moves(&session->client, moves, &remark)) {
        printf("Cannot play those moves: %s.\n", remark.text);
        return;
    }
    note_new_game(session);
    printf("%s", remark.text);
    session_begin(session);
}

void session_restart(ReplSession *session, Setup setup) {
    Reply reply;
    bool started = session_set_up(session, setup_request(setup).text, &reply);
    if (!started && setup.rule == RULE_RENJU) {
        setup.rule = RULE_FREESTYLE;
        started = session_set_up(session, setup_request(setup).text, &reply);
        if (started)
            puts("Renju needs five in a row, so the rule is now freestyle.");
    }
    if (started)
        session_begin(session);
    else
        printf("Cannot play on that board: %s.\n", reply.message);
}

void session_show_rule(const ReplSession *session) {
    Setup setup = session_game(session)->setup;
    printf("The rule is %s: ", RULE_WORDS[setup.rule]);
    if (setup.rule == RULE_FREESTYLE)
        printf("a line of %d or more wins.\n", setup.k);
    else if (setup.rule == RULE_EXACT)
        printf("a line of exactly %d wins, and a longer one does not.\n", setup.k);
    else
        printf("%c goes first, and so may not make two open threes at once,\n"
               "two fours at once, or six in a row. %c may play anywhere.\n",
               side_mark(setup.first), side_mark(other_side(setup.first)));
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
    render_board(session_game(session), session->style, (Overlay){0});
}

void session_show_position(const ReplSession *session) {
    session_show_board(session);
    if (session_game(session)->result != UNFINISHED)
        announce_result(session);
}

void session_note_move(ReplSession *session) {
    note_whole_game(session);
    session_show_position(session);
    Result result = session->whole.result;
    if (result == UNFINISHED)
        return;
    session->scored_as = session->players;
    session_score(session, SCORED);
    show_score_after(session, 2);
    if (session->input.on_terminal && result != DRAWN &&
        is_computer(session->players, result == X_WON ? SIDE_X : SIDE_O))
        puts("Type 'review' to see what went wrong and try again from there.");
}

bool session_offer(ReplSession *session, const char *question) {
    Answer answer = ask(session, question);
    session->input.unread = answer == NO_ANSWER;
    return answer == ANSWER_YES;
}
