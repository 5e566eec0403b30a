#include "commands.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "coach.h"
#include "io/report.h"
#include "review.h"
#include "timeline.h"

enum { MAX_SPELLED_LENGTH = 15, USAGE_WIDTH = 22, MAX_CELLS_OFFERED = 49 };

typedef struct {
    const char *name;
    const char *argument; // as `help` shows it; empty if it takes none
    const char *summary;
    bool (*run)(ReplSession *session, Text argument); // false if the argument has the wrong form
    const char *detail;                               // a second line for `help COMMAND`, or NULL
    const char *const *choices; // what Tab offers for the argument, up to NULL
    bool takes_file;
    bool needs_turn;  // makes no sense once the game has ended
    bool shares_line; // with the next, so that `help` fits a screen
} ReplCommand;

static bool run_help(ReplSession *session, Text argument);

static bool run_undo(ReplSession *session, Text argument) {
    (void)argument;
    timeline_undo(session);
    return true;
}

static bool run_redo(ReplSession *session, Text argument) {
    (void)argument;
    timeline_redo(session);
    return true;
}

static bool run_moves(ReplSession *session, Text argument) {
    if (argument.length > 0)
        session_replay(session, argument);
    else
        timeline_list(session);
    return true;
}

static bool run_goto(ReplSession *session, Text argument) {
    int count;
    if (!text_to_int(argument, 0, INT_MAX, &count))
        return false;
    timeline_goto(session, count);
    return true;
}

static bool run_hint(ReplSession *session, Text argument) {
    (void)argument;
    coach_hint(session);
    return true;
}

static bool run_review(ReplSession *session, Text argument) {
    (void)argument;
    review_game(session);
    return true;
}

static bool run_analyze(ReplSession *session, Text argument) {
    int seconds = ANALYZE_SECONDS;
    if (argument.length > 0 && !text_to_int(argument, 1, MAX_SECONDS, &seconds))
        return false;
    coach_analyze(session, seconds);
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
    if (session_computers_turn(session))
        session->browsing = false;
    session_show_players(session);
    return true;
}

static bool run_level(ReplSession *session, Text argument) {
    return parse_level(argument, &session->players.level) && run_play(session, text_of("computer"));
}

static bool run_side(ReplSession *session, Text argument) {
    return parse_side(argument, &session->players.side) && run_play(session, text_of("computer"));
}

static bool run_time(ReplSession *session, Text argument) {
    if (text_is(argument, "default"))
        session->think_ms = 0;
    else if (argument.length > 0 && !parse_seconds(argument, &session->think_ms))
        return false;
    if (session->think_ms == 0)
        puts("The computer thinks for a moment.");
    else
        printf("The computer thinks for up to %.7g s.\n", session->think_ms / 1000.0);
    return true;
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
    Setup setup = session_game(session)->setup;
    setup.k = 0;
    if (!parse_size(text_take_word(&argument), &setup) ||
        (argument.length > 0 && !parse_k(argument, &setup)))
        return false;
    session_restart(session, setup);
    return true;
}

static bool run_rule(ReplSession *session, Text argument) {
    Setup setup = session_game(session)->setup;
    if (argument.length == 0) {
        session_show_rule(session);
        return true;
    }
    if (!parse_rule(argument, &setup))
        return false;
    if (setup.rule == RULE_RENJU && setup.k != GOMOKU_K)
        setup = (Setup){GOMOKU_SIDE, GOMOKU_SIDE, GOMOKU_K, setup.first, RULE_RENJU};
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
static const char *const COMMON_TIMES[] = {"0.5", "2", "10", "default", NULL};

static const ReplCommand COMMANDS[] = {
    {"hint", "", "suggest a move, and say why", .run = run_hint, .needs_turn = true},
    {"undo", "", "take back your last move", .run = run_undo, .shares_line = true},
    {"redo", "", "replay what undo took back", .run = run_redo},
    {"review", "", "go through the mistakes, and try again from one", .run = run_review},
    {"analyze", "[SECONDS]", "show what each move leads to (1-3600 s, default 3)",
     .run = run_analyze, .needs_turn = true},
    {"moves", "[LIST]", "list the moves, or start a game with these", .run = run_moves,
     .detail = "such as 5,1,9 or, after 'size 15', h8 i9 or h8i9j10"},
    {"goto", "N", "show the game after N moves", .run = run_goto,
     .detail = "0 is the start; playing on from there drops the rest"},
    {"board", "", "show the board again", .run = run_board, .shares_line = true},
    {"score", "", "show the running score", .run = run_score},
    {"play", "computer|human", "choose your opponent", .run = run_play, .choices = OPPONENT_WORDS},
    {"level", "LEVEL", "play at " LEVEL_CHOICES, .run = run_level, .choices = LEVEL_WORDS,
     .detail = "1 is the weakest, and hard is 7"},
    {"side", "x|o", "play the computer, with you as X or as O", .run = run_side,
     .choices = SIDE_WORDS},
    {"time", "[SECONDS]", "how long the computer thinks, such as 2 or 0.5", .run = run_time,
     .choices = COMMON_TIMES, .detail = SECONDS_CHOICES ", or 'default'"},
    {"new", "", "start a new game", .run = run_new, .shares_line = true},
    {"first", "x|o", "start a game with X or O first", .run = run_first, .choices = SIDE_WORDS},
    {"size", "WxH [K]", "start a new game on 3x3 to 26x26, with K in a row", .run = run_size,
     .choices = COMMON_SIZES, .detail = "'size 15' is gomoku: five in a row on 15x15"},
    {"rule", "[RULE]", "start a new game of " RULE_CHOICES, .run = run_rule, .choices = RULE_WORDS,
     .detail = "'rule' alone explains the one that you are playing"},
    {"save", "FILE", "save the game", .run = run_save, .takes_file = true, .shares_line = true,
     .detail = "a name that ends in .sgf or .psq gives that format"},
    {"load", "FILE", "open a saved game, .sgf or .psq", .run = run_load, .takes_file = true},
    {"help", "[COMMAND]", "list the commands, or say more about one", .run = run_help},
    {"quit", "", "leave", .run = run_quit, .shares_line = true},
    {"exit", "", "the same as quit", .run = run_quit},
    {0},
};

static const ReplCommand *command_find(Text name) {
    for (const ReplCommand *command = COMMANDS; command->name; command++)
        if (text_is(name, command->name))
            return command;
    return NULL;
}

static int print_usage(const ReplCommand *command) {
    return printf("%s%s%s", command->name, command->argument[0] ? " " : "", command->argument);
}

// Describes a command, or with `last` beyond it, several on one line.
static void print_help_line(const ReplCommand *first, const ReplCommand *last) {
    int width = 0;
    for (const ReplCommand *command = first; command <= last; command++) {
        width += printf("%s", command == first ? "  " : ", ");
        width += print_usage(command);
    }
    printf("%*s", USAGE_WIDTH + 3 - width, "");
    for (const ReplCommand *command = first; command <= last; command++)
        printf("%s%s", command->summary, command == last ? "\n" : "; ");
}

static void describe(const ReplCommand *command) {
    print_help_line(command, command);
    if (command->detail)
        printf("%*s%s\n", USAGE_WIDTH + 3, "", command->detail);
}

static bool run_help(ReplSession *session, Text argument) {
    const ReplCommand *topic = command_find(argument);
    if (topic) {
        describe(topic);
        return true;
    }
    const Snapshot *game = session_game(session);
    printf("Be the first to get %d of your marks in a row%s.\n", game->setup.k,
           game->setup.rule == RULE_FREESTYLE ? ": across, down or diagonally"
                                              : "; 'rule' says what counts");
    puts(is_drawn_compactly(game)
             ? "To move, type a cell's column letter and row number: a1 is the bottom left."
             : "To move, type a cell's number, or its letter and row: a1 is the bottom left.");
    for (const ReplCommand *command = COMMANDS; command->name; command += 1 + command->shares_line)
        print_help_line(command, command + command->shares_line);
    if (session->input.on_terminal)
        puts("(X) is the last move and [X] the winning line. Tab completes, Up recalls,\n"
             "Ctrl-C clears the line or ends a search, and Ctrl-D leaves.");
    return true;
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

const char *command_nearest(Text word) {
    // One slip is forgiven in a short word and two in a longer one; two letters could be anything.
    int too_far = word.length < 3 ? 0 : word.length < 5 ? 2 : 3;
    const char *nearest = NULL;
    for (const ReplCommand *command = COMMANDS; command->name; command++) {
        int distance = spelling_distance(word, text_of(command->name));
        if (distance < too_far) {
            nearest = command->name;
            too_far = distance;
        }
    }
    return nearest;
}

static void offer_commands(bool game_over, Offers *offers) {
    for (const ReplCommand *command = COMMANDS; command->name; command++)
        if (!(game_over && command->needs_turn))
            offers_add(offers, command->name);
}

// On a large board the cells would bury the commands, so there they wait for a first character.
static void offer_first_words(const ReplSession *session, Text typed, Offers *offers) {
    const Snapshot *game = session_game(session);
    bool game_over = game->result != UNFINISHED;
    if (game_over || session->confirming) {
        offers_add(offers, "yes");
        offers_add(offers, "no");
    }
    if (session->confirming)
        return;
    if (typed.length > 0 || game_cells(game) <= MAX_CELLS_OFFERED)
        for (int cell = 0; cell < game_cells(game); cell++)
            if (game_allows(game, cell))
                offers_add(offers, session_cell(session, cell).text);
    offer_commands(game_over, offers);
}

void command_offers(const void *context, Text before, Text typed, Offers *offers) {
    Text name = text_take_word(&before);
    const ReplCommand *command = command_find(name);
    offers->file_name = command && command->takes_file;
    if (name.length == 0)
        offer_first_words(context, typed, offers);
    if (!command || before.length > 0)
        return;
    if (command->run == run_help)
        offer_commands(false, offers);
    for (const char *const *choice = command->choices; choice && *choice; choice++)
        offers_add(offers, *choice);
}

// Where there is a column q, a bare q may be a move that lost its row.
static bool run_q(ReplSession *session) {
    const Snapshot *game = session_game(session);
    bool may_be_move = game->result == UNFINISHED && game->setup.width > 'q' - 'a';
    session->leaving =
        !may_be_move || (session->input.on_terminal && session_offer(session, "Leave (yes/no)? "));
    return session->leaving || session->input.on_terminal;
}

// What people type who have not read the help. A bare digit is a cell, never a level.
static bool run_short_form(ReplSession *session, Text word) {
    if (text_is(word, "?"))
        return run_help(session, text_of(""));
    if (text_is(word, "q"))
        return run_q(session);
    return word.length > 1 &&
           (run_level(session, word) || run_play(session, word) || run_rule(session, word));
}

bool command_run(ReplSession *session, TextLine entry) {
    if (entry.overlong || text_holds(entry.text, '\0') || text_holds(entry.text, '\r'))
        return false;
    Text argument = entry.text;
    const ReplCommand *command = command_find(text_take_word(&argument));
    if (!command)
        return run_short_form(session, entry.text);
    bool well_formed = argument.length > 0 ? command->argument[0] != '\0' : !command->takes_file;
    if (command->needs_turn && session_game(session)->result != UNFINISHED) {
        puts("The game is over; 'review' goes through it, and 'undo' goes back into it.");
    } else if (!well_formed || !command->run(session, argument)) {
        puts("Usage:");
        describe(command);
    }
    return true;
}
