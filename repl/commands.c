#include "commands.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "coach.h"
#include "io/report.h"
#include "records/records.h"

enum { MAX_SPELLED_LENGTH = 15 };

static void describe(const ReplCommand *command) {
    printf("  %s %-*s%s\n", command->name, 22 - (int)strlen(command->name), command->argument,
           command->summary);
}

static bool run_help(ReplSession *session, Text argument) {
    const ReplCommand *topic = command_find(argument);
    if (topic) {
        describe(topic);
        return true;
    }
    puts("To move, type a cell's number, or its column letter and row number: a1 is the\n"
         "bottom left. The commands are:");
    for (const ReplCommand *command = COMMANDS; command->name; command++)
        describe(command);
    if (session->input.on_terminal)
        puts("(X) is the last move and [X] the winning line. Tab completes, Up recalls,\n"
             "Ctrl-C clears the line or ends a search, and Ctrl-D leaves.");
    return true;
}

static bool run_undo(ReplSession *session, Text argument) {
    (void)argument;
    session_undo(session);
    return true;
}

static bool run_hint(ReplSession *session, Text argument) {
    (void)argument;
    advise_move(session);
    return true;
}

static bool run_analyze(ReplSession *session, Text argument) {
    int seconds = ANALYZE_SECONDS;
    if (argument.length > 0 && !text_to_int(argument, 1, MAX_ANALYZE_SECONDS, &seconds))
        return false;
    advise_all_moves(session, seconds);
    return true;
}

static bool run_board(ReplSession *session, Text argument) {
    (void)argument;
    session_show_players(session);
    session_show_board(session);
    return true;
}

static bool run_score(ReplSession *session, Text argument) {
    (void)argument;
    session_show_score(session);
    return true;
}

static bool run_play(ReplSession *session, Text argument) {
    if (!parse_opponent(argument, &session->players.opponent))
        return false;
    session_show_players(session);
    return true;
}

static bool run_level(ReplSession *session, Text argument) {
    return parse_level(argument, &session->players.level) && run_play(session, text_of("computer"));
}

static bool run_side(ReplSession *session, Text argument) {
    return parse_side(argument, &session->players.side) && run_play(session, text_of("computer"));
}

static bool run_new(ReplSession *session, Text argument) {
    (void)argument;
    session_restart(session, session_game(session)->setup);
    return true;
}

static bool run_first(ReplSession *session, Text argument) {
    Setup setup = session_game(session)->setup;
    if (!parse_side(argument, &setup.first))
        return false;
    session_restart(session, setup);
    return true;
}

static bool run_size(ReplSession *session, Text argument) {
    Setup setup = {.first = session_game(session)->setup.first};
    if (!parse_size(text_take_word(&argument), &setup) ||
        (argument.length > 0 && !parse_k(argument, &setup)))
        return false;
    session_restart(session, setup);
    return true;
}

static bool run_save(ReplSession *session, Text argument) {
    Path path;
    const char *reason = typed_path(argument, &path);
    if (reason)
        printf("Cannot save %s: %s.\n", quote(argument).text, reason);
    else
        session_save(session, path.text);
    return true;
}

static bool run_load(ReplSession *session, Text argument) {
    Path path;
    Remark remark;
    const char *reason = typed_path(argument, &path);
    if (reason) {
        printf("Cannot load %s: %s.\n", quote(argument).text, reason);
    } else if (!session_load(session, path.text, &remark)) {
        printf("Cannot load %s.\n", remark.text);
    } else {
        printf("Loaded %s.\n%s", quote_path(path.text).text, remark.text);
        session_begin(session);
    }
    return true;
}

static bool run_quit(ReplSession *session, Text argument) {
    (void)argument;
    session->leaving = true;
    return true;
}

static const char *const COMMON_SIZES[] = {"3x3", "4x4", "5x5", "9x9", "15x15", "19x19", NULL};

const ReplCommand COMMANDS[] = {
    {"help", "[COMMAND]", "list the commands, or describe one", .run = run_help},
    {"undo", "", "take back your last move", .run = run_undo},
    {"hint", "", "suggest a move", .run = run_hint, .needs_turn = true},
    {"analyze", "[SECONDS]", "show what each move leads to (1-3600 s, default 3)",
     .run = run_analyze, .needs_turn = true},
    {"board", "", "show the players and the board again", .run = run_board},
    {"score", "", "show the running score", .run = run_score},
    {"play", "computer|human", "choose your opponent", .run = run_play, .choices = OPPONENT_WORDS},
    {"level", "LEVEL", "play at " LEVEL_CHOICES, .run = run_level, .choices = LEVEL_WORDS},
    {"side", "x|o", "play the computer, with you as X or as O", .run = run_side,
     .choices = SIDE_WORDS},
    {"new", "", "start a new game", .run = run_new},
    {"first", "x|o", "start a new game in which X or O moves first", .run = run_first,
     .choices = SIDE_WORDS},
    {"size", "WxH [K]", "start a new game on 3x3 to 26x26, with K in a row", .run = run_size,
     .choices = COMMON_SIZES},
    {"save", "FILE", "save the game", .run = run_save, .takes_file = true},
    {"load", "FILE", "go on with a saved game", .run = run_load, .takes_file = true},
    {"quit", "", "leave", .run = run_quit},
    {"exit", "", "the same as quit", .run = run_quit},
    {0},
};

const ReplCommand *command_find(Text name) {
    for (const ReplCommand *command = COMMANDS; command->name; command++)
        if (text_is(name, command->name))
            return command;
    return NULL;
}

static int least(int a, int b) {
    return a < b ? a : b;
}

static bool same(char a, char b) {
    return ascii_lower(a) == ascii_lower(b);
}

// The fewest letters to add, drop, change or swap with a neighbour that turn one word into the
// other, whatever their case.
static int spelling_distance(Text typed, Text meant) {
    if (typed.length > MAX_SPELLED_LENGTH || meant.length > MAX_SPELLED_LENGTH)
        return INT_MAX;
    // edits[i][j] is the distance between the first i typed letters and the first j meant.
    int edits[MAX_SPELLED_LENGTH + 1][MAX_SPELLED_LENGTH + 1] = {{0}};
    for (int i = 0; i <= MAX_SPELLED_LENGTH; i++)
        edits[i][0] = edits[0][i] = i;
    for (size_t i = 1; i <= typed.length; i++) {
        for (size_t j = 1; j <= meant.length; j++) {
            int best = edits[i - 1][j - 1] + (same(typed.start[i - 1], meant.start[j - 1]) ? 0 : 1);
            best = least(best, least(edits[i - 1][j], edits[i][j - 1]) + 1);
            if (i > 1 && j > 1 && same(typed.start[i - 1], meant.start[j - 2]) &&
                same(typed.start[i - 2], meant.start[j - 1]))
                best = least(best, edits[i - 2][j - 2] + 1);
            edits[i][j] = best;
        }
    }
    return edits[typed.length][meant.length];
}

const ReplCommand *command_nearest(Text word) {
    // One slip is forgiven in a short word and two in a longer one; two letters could be anything.
    int too_far = word.length < 3 ? 0 : word.length < 5 ? 2 : 3;
    const ReplCommand *nearest = NULL;
    for (const ReplCommand *command = COMMANDS; command->name; command++) {
        int distance = spelling_distance(word, text_of(command->name));
        if (distance < too_far) {
            nearest = command;
            too_far = distance;
        }
    }
    return nearest;
}

bool command_run(ReplSession *session, TextLine entry) {
    if (entry.overlong || text_holds(entry.text, '\0') || text_holds(entry.text, '\r'))
        return false;
    Text argument = entry.text;
    const ReplCommand *command = command_find(text_take_word(&argument));
    if (!command)
        return false;
    bool well_formed = argument.length > 0 ? command->argument[0] != '\0' : !command->takes_file;
    if (command->needs_turn && session_game(session)->result != UNFINISHED) {
        puts("The game is over; 'undo' goes back into it.");
    } else if (!well_formed || !command->run(session, argument)) {
        puts("Usage:");
        describe(command);
    }
    return true;
}
