#include "exercise.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "client/records.h"
#include "coach.h"
#include "commands.h"
#include "io/signals.h"

enum { SHORT_WIN = 2, LAST_CLUE = 3, MOST_GAMES_PRACTISED = 50, SECONDS_PER_DAY = 86400 };

static const char DECK_FILE[] = "practice";

typedef enum { GOING_ON, SOLVED, MISSED, LEFT } Outcome;

// ---- One position

typedef struct {
    char goal[16]; // as `try` takes it
    int clues;
    bool has_missed;
} Attempt;

static void take_goal(Attempt *attempt, const Reply *reply) {
    Text goal = value_of(reply->words, "goal");
    (void)snprintf(attempt->goal, sizeof attempt->goal, "%.*s", (int)goal.length, goal.start);
    attempt->clues = 0;
}

static void give_clue(ReplSession *session, Attempt *attempt, int step) {
    char request[64];
    (void)snprintf(request, sizeof request, "clue step=%d goal=%s words=on", step, attempt->goal);
    Reply reply;
    if (!client_ask(&session->client, (Request){request, .search_ms = LONG_TASK_MS}, &reply)) {
        printf("No hint: %s.\n", reply.message);
        return;
    }
    session_tell(session);
    attempt->clues = step;
    attempt->has_missed |= step >= LAST_CLUE;
}

static Outcome try_answer(ReplSession *session, Attempt *attempt, Text entry) {
    char request[sizeof(Escaped) + 64];
    (void)snprintf(request, sizeof request, "try %s goal=%s words=on", quote(entry).text,
                   attempt->goal);
    Reply reply;
    if (text_holds(entry, '=') ||
        !client_start(&session->client, (Request){request, .search_ms = LONG_TASK_MS}, &reply)) {
        if (!text_holds(entry, '=') && strcmp(reply.code, "forbidden") == 0)
            session_tell(session);
        else
            puts("Type a free cell, or 'hint', 'skip' or 'done'.");
        return GOING_ON;
    }
    Text verdict = value_of(reply.words, "verdict");
    bool is_played = text_is(verdict, "right") || text_is(verdict, "solved");
    if (is_played)
        session_show_board(session);
    else
        (void)coach_draw_refutation(session, client_lines(&session->client),
                                    session_game(session)->move_count);
    session_tell(session);
    attempt->has_missed |= text_is(verdict, "wrong");
    if (text_is(verdict, "right"))
        take_goal(attempt, &reply);
    if (!text_is(verdict, "solved"))
        return GOING_ON;
    return attempt->has_missed ? MISSED : SOLVED;
}

// Any other command ends the exercise, and is left for the game's prompt.
static Outcome take_entry(ReplSession *session, Attempt *attempt) {
    TextLine entry;
    if (!input_read(&session->input, "Your answer? ", &entry) || text_is(entry.text, "done"))
        return LEFT;
    if (text_is(entry.text, "skip")) {
        give_clue(session, attempt, LAST_CLUE);
        return MISSED;
    }
    if (text_is(entry.text, "hint")) {
        give_clue(session, attempt, attempt->clues + 1);
    } else if (text_is(entry.text, "board")) {
        session_show_board(session);
    } else if (text_is(entry.text, "help") || text_is(entry.text, "?")) {
        puts("Type a cell. 'hint' helps in steps, 'skip' gives the answer, and 'done' stops.");
    } else if (command_starts(entry.text)) {
        session->input.unread = true;
        return LEFT;
    } else {
        return try_answer(session, attempt, entry.text);
    }
    return GOING_ON;
}

// The position is on the board, and the last reply has stated its goal.
static Outcome solve(ReplSession *session, Attempt attempt) {
    session_show_board(session);
    session_tell(session);
    if (!session->knows_exercises)
        puts("Type a cell, or 'hint', 'skip' or 'done'.");
    session->knows_exercises = session->exercising = true;
    Outcome outcome = GOING_ON;
    while (outcome == GOING_ON)
        outcome = take_entry(session, &attempt);
    session->exercising = false;
    return outcome;
}

static void come_back(ReplSession *session, Buffer *aside, bool has_shown_another) {
    client_come_back(&session->client, aside);
    if (!has_shown_another || session->input.unread || session->input.ended)
        return;
    puts("Back to your game:");
    session_show_board(session);
}

// ---- Puzzles

static bool make_puzzle(ReplSession *session, int moves, Reply *reply) {
    Client *client = &session->client;
    Setup setup = session_game(session)->setup;
    char request[128];
    (void)snprintf(request, sizeof request, "puzzle moves=%d size=%dx%d k=%d rule=%s words=on",
                   moves, setup.width, setup.height, setup.k,
                   RULE_WORDS[setup.rule == RULE_UNKNOWN ? RULE_FREESTYLE : setup.rule]);
    return client_start(client, (Request){request, .search_ms = LONG_TASK_MS}, reply);
}

static bool find_goal(ReplSession *session, Attempt *attempt, Reply *reply) {
    Client *client = &session->client;
    if (!session_change(session, reply, "goto 0") ||
        !client_ask(client, (Request){"goal words=on", .search_ms = LONG_TASK_MS}, reply))
        return false;
    take_goal(attempt, reply);
    return true;
}

void exercise_puzzle(ReplSession *session, int moves) {
    Client *client = &session->client;
    Buffer aside = client_set_aside(client);
    // Puzzles have seeds of their own, so that they do not change the computer's games.
    uint64_t seed = client->seed;
    client_set_seed(client, session->puzzle_seed++);
    bool is_own = moves == 0 && session_game(session)->has_start;
    Attempt attempt = {0};
    moves = moves > 0 ? moves : SHORT_WIN;
    (void)snprintf(attempt.goal, sizeof attempt.goal, "%d", moves);
    Reply reply;
    bool is_set =
        is_own ? find_goal(session, &attempt, &reply) : make_puzzle(session, moves, &reply);
    if (!is_set)
        printf("No puzzle: %s.\n", reply.message);
    else if (solve(session, attempt) != LEFT && !is_own)
        printf("'puzzle %d' sets another.\n", moves);
    client_set_seed(client, seed);
    come_back(session, &aside, is_set);
}

// ---- Practice

typedef struct {
    Buffer deck;
    StoredName *games; // to take more positions from,
    int count, next;   // and how far that has got
} Practice;

static bool ask_with_deck(ReplSession *session, Practice *practice, const char *text,
                          Reply *reply) {
    Client *client = &session->client;
    if (!client_start(client, (Request){text, PLAIN, LONG_TASK_MS, buffer_text(&practice->deck)},
                      reply))
        return false;
    practice->deck.length = 0;
    buffer_add(&practice->deck, client_data(client));
    if (session->input.on_terminal)
        (void)store_write(&session->store, DECK_FILE, client_data(client));
    return true;
}

// Adds the mistakes of the game on the board: the person's, or between people both sides'.
static bool collect(ReplSession *session, Practice *practice, Players players, bool again,
                    Reply *reply) {
    char request[64];
    bool has_side = players.opponent == COMPUTER;
    (void)snprintf(request, sizeof request, "collect%s%s%s", again ? " again=on" : "",
                   has_side ? " side=" : "", has_side ? SIDE_WORDS[players.side] : "");
    return session_change(session, reply, "goto %d", session_line(session).count) &&
           ask_with_deck(session, practice, request, reply);
}

// Goes through the stored games until one adds something.
static bool collect_stored(ReplSession *session, Practice *practice) {
    while (practice->next < practice->count && practice->next < MOST_GAMES_PRACTISED &&
           !signals_interrupted()) {
        Players players = session->players;
        Reply reply;
        if (records_load(&session->client, store_path(practice->games[practice->next++]).text, "",
                         &players, &reply) &&
            collect(session, practice, players, false, &reply) &&
            number_of(reply.words, "added") > 0)
            return true;
    }
    return false;
}

// By the local clock, so that tomorrow comes at midnight.
static int today(void) {
    time_t now = time(NULL);
    struct tm parts;
    tzset();
    if (localtime_r(&now, &parts))
        now += SECONDS_PER_DAY / 2 - ((parts.tm_hour * 60 + parts.tm_min) * 60 + parts.tm_sec);
    return (int)(now / SECONDS_PER_DAY);
}

static bool draw(ReplSession *session, Practice *practice, Outcome last, Reply *reply) {
    static const char *const marks[] = {
        [GOING_ON] = "", [SOLVED] = " last=solved", [MISSED] = " last=missed"};
    char request[64];
    (void)snprintf(request, sizeof request, "practice day=%d words=on%s", today(), marks[last]);
    return ask_with_deck(session, practice, request, reply);
}

// Returns false, with the cause in the reply, if the engine refuses.
static bool practise(ReplSession *session, Practice *practice, int *shown, Reply *reply) {
    for (Outcome last = GOING_ON; last != LEFT;) {
        if (!draw(session, practice, last, reply))
            return false;
        int due = number_of(reply->words, "due");
        if (due > (last == MISSED)) { // a position that was just missed does not come at once
            last = solve(session, (Attempt){.goal = "best"});
            ++*shown;
        } else if (collect_stored(session, practice)) {
            last = GOING_ON;
        } else {
            if (*shown == 0)
                puts("There is nothing to practise: no mistakes were found. Try 'puzzle'.");
            else
                printf("That is all for now%s.\n", due > 0 ? "; that position will come back" : "");
            break;
        }
    }
    return true;
}

static bool open_deck(Practice *practice) {
    Path path;
    if (file_in_state(DECK_FILE, &path) || access(path.text, F_OK) != 0)
        return true;
    const char *reason = file_read(path.text, &practice->deck);
    if (reason)
        printf("No practice: %s: %s.\n", quote_path(path.text).text, reason);
    return !reason;
}

void exercise_practice(ReplSession *session) {
    Practice practice = {0};
    if (!session->input.on_terminal || open_deck(&practice)) {
        if (session->input.on_terminal)
            practice.games = store_list(&practice.count);
        Buffer aside = client_set_aside(&session->client);
        bool is_judged = session_game(session)->setup.rule != RULE_UNKNOWN;
        int shown = 0;
        Reply reply;
        if ((is_judged && !collect(session, &practice, session->players, true, &reply)) ||
            !practise(session, &practice, &shown, &reply))
            printf("No practice: %s.\n", reply.message);
        come_back(session, &aside, shown > 0);
    }
    buffer_release(&practice.deck);
    free(practice.games);
}
