#include "commands.h"

#include <stdio.h>
#include <string.h>

#include "advice.h"
#include "quote.h"
#include "saving.h"
#include "spelling.h"

static void describe(const Command *command) {
    printf("  %s %-*s%s\n", command->name, 22 - (int)strlen(command->name), command->argument,
           command->summary);
}

static bool run_help(Session *session, Text argument) {
    const Command *topic = command_find(argument);
    if (topic) {
        describe(topic);
        return true;
    }
    puts("To move, type a cell's number, or its column letter and row number: a1 is the\n"
         "bottom left. The commands are:");
    for (const Command *command = COMMANDS; command->name; command++)
        describe(command);
    if (session->input.on_terminal)
        puts("(X) is the last move and [X] the winning line. Tab completes, Up recalls,\n"
             "Ctrl-C clears the line or ends a search, and Ctrl-D leaves.");
    return true;
}

static bool run_undo(Session *session, Text argument) {
    (void)argument;
    session_undo(session);
    return true;
}

static bool run_hint(Session *session, Text argument) {
    (void)argument;
    advise_move(session);
    return true;
}

static bool run_analyze(Session *session, Text argument) {
    int seconds = ANALYZE_SECONDS;
    if (argument.length > 0 && !text_to_int(argument, 1, MAX_ANALYZE_SECONDS, &seconds))
        return false;
    advise_all_moves(session, seconds);
    return true;
}

static bool run_board(Session *session, Text argument) {
    (void)argument;
    session_show_players(session);
    session_show_board(session);
    return true;
}

static bool run_score(Session *session, Text argument) {
    (void)argument;
    score_print(&session->score, session->players.opponent);
    return true;
}

static bool run_play(Session *session, Text argument) {
    if (!parse_opponent(argument, &session->players.opponent))
        return false;
    session_show_players(session);
    return true;
}

static bool run_level(Session *session, Text argument) {
    return parse_level(argument, &session->players.level) && run_play(session, text_of("computer"));
}

static bool run_side(Session *session, Text argument) {
    return parse_side(argument, &session->players.side) && run_play(session, text_of("computer"));
}

static bool run_new(Session *session, Text argument) {
    (void)argument;
    session_restart(session, session_game(session)->setup);
    return true;
}

static bool run_first(Session *session, Text argument) {
    Setup setup = session_game(session)->setup;
    if (!parse_side(argument, &setup.first))
        return false;
    session_restart(session, setup);
    return true;
}

static bool run_size(Session *session, Text argument) {
    Setup setup = {.first = session_game(session)->setup.first};
    if (!parse_size(text_word(&argument), &setup) ||
        (argument.length > 0 && !parse_k(argument, &setup)))
        return false;
    session_restart(session, setup);
    return true;
}

static bool run_save(Session *session, Text argument) {
    Path path;
    const char *reason = file_path(argument, &path);
    if (reason)
        printf("Cannot save %s: %s.\n", quote(argument).text, reason);
    else
        save_game(session, path.text);
    return true;
}

static bool run_load(Session *session, Text argument) {
    Path path;
    LoadFailure failure;
    const char *reason = file_path(argument, &path);
    if (reason) {
        printf("Cannot load %s: %s.\n", quote(argument).text, reason);
    } else if (!load_game(session, path.text, &failure)) {
        printf("Cannot load %s.\n", failure.text);
    } else {
        printf("Loaded %s.\n", quote_path(path.text).text);
        session_begin(session);
    }
    return true;
}

static bool run_quit(Session *session, Text argument) {
    (void)argument;
    session->leaving = true;
    return true;
}

static const char *const COMMON_SIZES[] = {"3x3", "4x4", "5x5", "9x9", "15x15", "19x19", NULL};

const Command COMMANDS[] = {
    {"help", "[COMMAND]", "list the commands, or describe one", .run = run_help},
    {"undo", "", "take back your last move", .run = run_undo},
    {"hint", "", "suggest a move", .run = run_hint, .needs_turn = true},
    {"analyze", "[SECONDS]", "show what each move leads to (1-3600 s, default 3)",
     .run = run_analyze, .needs_turn = true},
    {"board", "", "show the players and the board again", .run = run_board},
    {"score", "", "show the running score", .run = run_score},
    {"play", "computer|human", "choose your opponent", .run = run_play, .choices = OPPONENT_WORDS},
    {"level", "LEVEL", "play the computer at " LEVEL_CHOICES, .run = run_level,
     .choices = LEVEL_WORDS},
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

const Command *command_find(Text name) {
    for (const Command *command = COMMANDS; command->name; command++)
        if (text_is(name, command->name))
            return command;
    return NULL;
}

const Command *command_nearest(Text word) {
    // One slip is forgiven in a short word and two in a longer one; two letters could be anything.
    int too_far = word.length < 3 ? 0 : word.length < 5 ? 2 : 3;
    const Command *nearest = NULL;
    for (const Command *command = COMMANDS; command->name; command++) {
        int distance = spelling_distance(word, text_of(command->name));
        if (distance < too_far) {
            nearest = command;
            too_far = distance;
        }
    }
    return nearest;
}

bool command_run(Session *session, Line entry) {
    if (entry.overlong || text_holds(entry.text, '\0') || text_holds(entry.text, '\r'))
        return false;
    Text argument = entry.text;
    const Command *command = command_find(text_word(&argument));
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
