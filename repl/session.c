#include "session.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "client/records.h"

enum { MAX_REQUEST = 512, STREAK = 3 };

// ---- Questions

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

bool session_confirm(ReplSession *session, const char *question) {
    return ask(session, question) == ANSWER_YES;
}

bool session_offer(ReplSession *session, const char *question) {
    Answer answer = ask(session, question);
    session->input.unread = answer == NO_ANSWER;
    return answer == ANSWER_YES;
}

// ---- Requests

bool session_ask(ReplSession *session, Reply *reply, const char *format, ...) {
    char text[MAX_REQUEST];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return client_ask(&session->client, (Request){.text = text}, reply);
}

bool session_change(ReplSession *session, Reply *reply, const char *format, ...) {
    char text[MAX_REQUEST];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return client_change(&session->client, (Request){.text = text}, reply);
}

GameLine session_line(ReplSession *session) {
    Reply reply;
    if (!client_ask(&session->client, (Request){"line", .form = HAS_MOVES}, &reply))
        fail(EXIT_FAILURE, "the engine cannot list the moves: %s", reply.message);
    GameLine line = {number_of(reply.words, "node"), .count = reply.move_count};
    for (int i = 0; i < line.count; i++)
        line.moves[i] = reply.moves[i];
    return line;
}

// ---- Showing

void session_tell(const ReplSession *session) {
    Text lines = client_lines(&session->client);
    for (Told told; take_told(&lines, session->client.link.numbering, &told);)
        render_sentence("", told.text);
}

void session_show_rule(ReplSession *session) {
    Reply reply;
    (void)session_ask(session, &reply, "rules");
    session_tell(session);
}

void session_show_players(const ReplSession *session) {
    const Snapshot *game = session_game(session);
    Players players = session->players;
    Side side = session_side(session);
    if (players.opponent == HUMAN)
        puts("Two people are playing.");
    else if (game->task != TASK_PLAY)
        printf("You are the %s player. The computer is at level %s.\n",
               players.side == game->setup.first ? "first" : "second", LEVEL_WORDS[players.level]);
    else
        printf("You are %c. The computer is %c, at level %s.\n", side_mark(side),
               side_mark(other_side(side)), LEVEL_WORDS[players.level]);
}

void session_show_header(ReplSession *session) {
    static const char *const keys[][2] = {
        {"x", "X"}, {"o", "O"}, {"event", "Event"}, {"date", "Date"}, {"name", "Game"}};
    Reply reply;
    if (!session->input.on_terminal || !session_ask(session, &reply, "header"))
        return;
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        char bytes[LINE_LIMIT];
        Text encoded = value_of(reply.words, keys[i][0]);
        Text value = {bytes, text_percent_decode(&encoded, bytes)};
        if (value.length > 0)
            printf("%s: %s\n", keys[i][1], quote(value).text);
    }
    if (number_of(reply.words, "games") > 1)
        puts("'goto game N' opens another game of the file.");
}

void session_show_board(const ReplSession *session) {
    render_board(session_game(session), session->style, (Overlay){0});
}

bool session_show_comment(ReplSession *session) {
    Reply reply;
    if (!session_ask(session, &reply, "comment") || client_data(&session->client).length == 0)
        return false;
    printf("Comment: ");
    print_quoted(client_data(&session->client));
    return true;
}

static Side winner_of(const Snapshot *game) {
    return game->result == X_WON ? SIDE_X : SIDE_O;
}

static void announce_result(const ReplSession *session) {
    static const char *const causes[BY_DECLARATION + 1] = {[BY_RESIGNATION] = "has resigned",
                                                           [BY_TIME] = "has run out of time",
                                                           [BY_FORFEIT] = "has forfeited",
                                                           [BY_FOUL] = "has played a foul"};
    const Snapshot *game = session_game(session);
    Side winner = winner_of(game);
    if (causes[game->ending])
        printf("%c %s.\n", side_mark(other_side(winner)), causes[game->ending]);
    bool against_computer = session->players.opponent == COMPUTER;
    if (game->result == DRAWN)
        puts(against_computer ? "A tie!" : "It's a draw!");
    else if (against_computer)
        puts(winner == session_side(session) ? "You won!" : "AI won!");
    else
        printf("Player %c wins!\n", side_mark(winner));
}

void session_show_position(ReplSession *session) {
    session_show_board(session);
    if (session->input.on_terminal)
        (void)session_show_comment(session);
    if (session_game(session)->result != UNFINISHED)
        announce_result(session);
}

// ---- The score

void session_score(ReplSession *session, Scoring scoring) {
    int change = scoring == SCORED ? 1 : -1;
    *session->scored_count += change;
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

// Named levels lead to named ones, and numbers to numbers. A level at an end leads to itself.
static ComputerLevel next_level(ComputerLevel level, bool is_harder) {
    static const ComputerLevel named[][2] = {
        [LEVEL_RANDOM] = {LEVEL_RANDOM, LEVEL_EASY}, [LEVEL_EASY] = {LEVEL_1, LEVEL_MEDIUM},
        [LEVEL_MEDIUM] = {LEVEL_EASY, LEVEL_HARD},   [LEVEL_HARD] = {LEVEL_MEDIUM, LEVEL_BEST},
        [LEVEL_BEST] = {LEVEL_HARD, LEVEL_BEST},
    };
    if (level < LEVEL_1)
        return named[level][is_harder];
    if (is_harder)
        return level == LEVEL_9 ? LEVEL_BEST : level + 1;
    return level == LEVEL_1 ? LEVEL_RANDOM : level - 1;
}

static void suggest_level(Scoreboard *score, ComputerLevel level, bool has_won) {
    if (level != score->streak_level || has_won != (score->streak > 0))
        score->streak = 0;
    score->streak_level = level;
    score->streak += has_won ? 1 : -1;
    ComputerLevel next = next_level(level, has_won);
    if (abs(score->streak) == STREAK && next != level)
        printf("For %s game, type 'level %s'.\n", has_won ? "a harder" : "an easier",
               LEVEL_WORDS[next]);
}

static void score_game(ReplSession *session) {
    const Snapshot *game = session_game(session);
    Players players = session->players;
    bool has_winner = players.opponent == COMPUTER && game->result != DRAWN;
    bool has_won = winner_of(game) == session_side(session);
    Result column = has_won ? X_WON : O_WON;
    session->scored_count =
        &session->score.counts[players.opponent][has_winner ? column : game->result];
    session->scored_node = session_line(session).node;
    session_score(session, SCORED);
    show_score_after(session, 2);
    if (!session->input.on_terminal || !has_winner)
        return;
    if (!has_won)
        puts("Type 'review' to see what went wrong and try again from there.");
    suggest_level(&session->score, players.level, has_won);
}

// ---- Games

void session_keep(ReplSession *session) {
    Players now = session->players;
    Players then = session->kept_players;
    bool is_same = session->kept_changes == session->client.changes &&
                   now.opponent == then.opponent && now.level == then.level &&
                   now.side == then.side;
    Reply reply;
    if (!session->input.on_terminal || !session->is_kept || is_same)
        return;
    session->kept_changes = session->client.changes;
    session->kept_players = now;
    if (records_write(&session->client, session->browsing ? "games=one at=end" : "games=one", now,
                      &reply))
        store_keep(&session->store, client_data(&session->client), session->is_open);
    else
        printf("The game cannot be stored: %s.\n", reply.message);
}

void session_note_move(ReplSession *session) {
    session->browsing = false;
    session->scoring = NOT_SCORED;
    session->is_kept = true;
    session->is_open = session_game(session)->result == UNFINISHED;
    session_keep(session); // before it is shown, so that what was seen is never lost
    session_show_position(session);
    if (session_game(session)->result != UNFINISHED)
        score_game(session);
}

void session_note_new_game(ReplSession *session) {
    if (session->started)
        client_set_seed(&session->client, session->client.seed + 1);
    session->started = true;
    session->browsing = session->is_kept = false;
    session->scoring = NOT_SCORED;
    session->is_open = session_game(session)->result == UNFINISHED;
    store_leave(&session->store);
}

bool session_set_up(ReplSession *session, Setup setup, Reply *reply) {
    if (!client_start(&session->client, (Request){.text = setup_request(setup).text}, reply))
        return false;
    session_note_new_game(session);
    return true;
}

void session_begin(ReplSession *session) {
    const Snapshot *game = session_game(session);
    show_score_after(session, 1);
    if (session->players.opponent == COMPUTER)
        session_show_players(session);
    if (game->setup.width != 3 || game->setup.height != 3)
        printf("The board is %dx%d, and it takes %d in a row.\n", game->setup.width,
               game->setup.height, game->setup.k);
    if (game->setup.rule != RULE_FREESTYLE || game->setup.is_swap2)
        session_show_rule(session);
    session_show_position(session);
}

void session_restart(ReplSession *session, Setup setup) {
    Reply reply;
    Setup plain = setup;
    bool started = session_set_up(session, plain, &reply);
    if (!started && plain.rule == RULE_RENJU) {
        plain.rule = RULE_FREESTYLE;
        started = session_set_up(session, plain, &reply);
    }
    if (!started && plain.is_swap2) {
        plain.is_swap2 = false;
        started = session_set_up(session, plain, &reply);
    }
    if (!started) {
        printf("Cannot play on that board: %s.\n", reply.message);
        return;
    }
    if (plain.rule != setup.rule)
        puts("Renju needs five in a row, so the rule is now freestyle.");
    if (plain.is_swap2 != setup.is_swap2)
        puts("Swap2 needs at least four in a row, so the opening is now free.");
    session_begin(session);
}
