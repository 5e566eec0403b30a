#include "commands.h"

#include <limits.h>
#include <stdio.h>

#include "coach.h"
#include "exercise.h"
#include "files.h"
#include "help.h"
#include "stepping.h"

enum { GAMES_LISTED = 10, SWAP2_MIN_K = 4 };

static bool run_help(ReplSession *session, Text argument) {
    const ReplCommand *topic = command_find(argument);
    if (topic)
        help_describe(topic);
    else
        help_list(session);
    return true;
}

// An argument that is left out keeps the number as it is.
static bool parse_count(Text argument, int *number) {
    return argument.length == 0 || text_to_int(argument, 1, INT_MAX, number);
}

// ---- The moves

static bool run_undo(ReplSession *session, Text argument) {
    (void)argument;
    stepping_undo(session);
    return true;
}

static bool run_redo(ReplSession *session, Text argument) {
    (void)argument;
    stepping_redo(session);
    return true;
}

static bool run_moves(ReplSession *session, Text argument) {
    if (argument.length > 0)
        files_play_moves(session, argument);
    else
        stepping_list_moves(session);
    return true;
}

static bool run_goto(ReplSession *session, Text argument) {
    bool is_game = text_skip(&argument, "game");
    int number;
    if (!text_to_int(text_trim(argument), is_game, INT_MAX, &number))
        return false;
    (is_game ? stepping_goto_game : stepping_goto)(session, number);
    return true;
}

static bool run_variations(ReplSession *session, Text argument) {
    int number = 0;
    if (!parse_count(argument, &number))
        return false;
    stepping_variations(session, number);
    return true;
}

static bool run_promote(ReplSession *session, Text argument) {
    (void)argument;
    stepping_promote(session);
    return true;
}

static bool run_delete(ReplSession *session, Text argument) {
    if (text_is(argument, "comment"))
        stepping_delete_comment(session);
    else if (argument.length == 0)
        stepping_delete(session);
    else
        return false;
    return true;
}

static bool run_comment(ReplSession *session, Text argument) {
    stepping_comment(session, argument);
    return true;
}

static bool run_pass(ReplSession *session, Text argument) {
    (void)argument;
    Reply reply;
    if (session_change(session, &reply, "pass"))
        session_note_move(session);
    else
        printf("Cannot pass: %s.\n", reply.message);
    return true;
}

static bool run_resign(ReplSession *session, Text argument) {
    (void)argument;
    Side side =
        session->players.opponent == COMPUTER ? session_side(session) : session_game(session)->turn;
    Reply reply;
    if (session_change(session, &reply, "resign %s", SIDE_WORDS[side]))
        session_note_move(session);
    else
        printf("Cannot resign: %s.\n", reply.message);
    return true;
}

// ---- The coach

static bool run_hint(ReplSession *session, Text argument) {
    (void)argument;
    coach_hint(session);
    return true;
}

static bool run_review(ReplSession *session, Text argument) {
    if (argument.length > 0 && !text_is(argument, "all"))
        return false;
    coach_review(session, argument.length > 0);
    return true;
}

static bool run_practice(ReplSession *session, Text argument) {
    (void)argument;
    exercise_practice(session);
    return true;
}

static bool run_puzzle(ReplSession *session, Text argument) {
    int moves = 0;
    if (!parse_count(argument, &moves))
        return false;
    exercise_puzzle(session, moves);
    return true;
}

static bool run_analyze(ReplSession *session, Text argument) {
    int seconds = ANALYZE_SECONDS;
    if (argument.length > 0 && !text_to_int(argument, 1, MAX_SECONDS, &seconds))
        return false;
    coach_analyze(session, seconds);
    return true;
}

// ---- The players and the game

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

// Unlike `play computer`, this leaves the computer waiting where `goto` has put it.
static bool face_computer(ReplSession *session) {
    session->players.opponent = COMPUTER;
    session_show_players(session);
    return true;
}

static bool run_level(ReplSession *session, Text argument) {
    return parse_level(argument, &session->players.level) && face_computer(session);
}

static bool run_side(ReplSession *session, Text argument) {
    Side side;
    if (!parse_side(argument, &side))
        return false;
    session->players.side = game_side_of(session_game(session), side);
    return face_computer(session);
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
        setup =
            (Setup){GOMOKU_SIDE, GOMOKU_SIDE, GOMOKU_K, setup.first, RULE_RENJU, setup.is_swap2};
    session_restart(session, setup);
    return true;
}

static const char *const OPENING_WORDS[] = {"free", "swap2", NULL};

static bool run_opening(ReplSession *session, Text argument) {
    Setup setup = session_game(session)->setup;
    if (text_find(argument, OPENING_WORDS) < 0)
        return false;
    setup.is_swap2 = text_is(argument, "swap2");
    if (setup.is_swap2 && setup.k < SWAP2_MIN_K)
        setup = (Setup){GOMOKU_SIDE, GOMOKU_SIDE, GOMOKU_K, setup.first, setup.rule, true};
    session_restart(session, setup);
    return true;
}

// ---- Files

static bool run_save(ReplSession *session, Text argument) {
    Path path;
    const char *reason = typed_path(argument, &path);
    if (reason)
        printf("Cannot save %s: %s.\n", quote(argument).text, reason);
    else
        files_save(session, path.text);
    return true;
}

static bool run_load(ReplSession *session, Text argument) {
    Path path;
    const char *reason = typed_path(argument, &path);
    if (reason) {
        printf("Cannot load %s: %s.\n", quote(argument).text, reason);
        return true;
    }
    char done[sizeof(Escaped) + 16];
    (void)snprintf(done, sizeof done, "Loaded %s.\n", quote_path(path.text).text);
    Reply reply;
    if (files_load(session, path.text, "", done, &reply))
        session_begin(session);
    else
        printf("Cannot load %s: %s.\n", quote_path(path.text).text, reply.message);
    return true;
}

static bool run_games(ReplSession *session, Text argument) {
    int most = GAMES_LISTED;
    if (!parse_count(argument, &most))
        return false;
    files_list_stored(session, most);
    return true;
}

static bool run_resume(ReplSession *session, Text argument) {
    int number = 0;
    Reply reply;
    if (!parse_count(argument, &number))
        return false;
    if (files_resume(session, number, &reply))
        session_begin(session);
    else
        printf("Cannot resume: %s.\n", reply.message);
    return true;
}

static bool run_quit(ReplSession *session, Text argument) {
    (void)argument;
    session->leaving = true;
    return true;
}

static const char *const COMMON_SIZES[] = {"3x3", "4x4", "5x5", "9x9", "15x15", "19x19", NULL};
static const char *const COMMON_TIMES[] = {"0.5", "2", "10", "default", NULL};

const ReplCommand COMMANDS[] = {
    {"hint", "", "suggest a move, and say why", .run = run_hint, .needs_turn = true},
    {"undo", "", "take back your last move", .run = run_undo, .shares_line = true},
    {"redo", "", "replay what undo took back", .run = run_redo},
    {"review", "[all]", "go through the mistakes", .run = run_review, .shares_line = true},
    {"practice", "", "learn from them", .run = run_practice,
     .detail = "sets the positions in which you went wrong"},
    {"puzzle", "[N]", "find a win in N moves (1 to 7)", .run = run_puzzle,
     .detail = "without N, a set-up that you loaded is the puzzle"},
    {"analyze", "[SECONDS]", "show what each move leads to (1-3600 s, default 3)",
     .run = run_analyze, .needs_turn = true},
    {"moves", "[LIST]", "list the moves, or play these", .run = run_moves, .shares_line = true,
     .detail = "such as 5,1,9 or, after 'size 15', h8 i9 or h8i9j10"},
    {"goto", "N", "go to move N", .run = run_goto,
     .detail = "0 is the start; 'goto game N' is a file's Nth game"},
    {"board", "", "show the board again", .run = run_board, .shares_line = true},
    {"score", "", "show the running score", .run = run_score},
    {"play", "computer|human", "choose your opponent", .run = run_play, .choices = OPPONENT_WORDS},
    {"level", "LEVEL", "play at " LEVEL_CHOICES, .run = run_level, .choices = LEVEL_WORDS,
     .detail = "1 is the weakest, and hard is 7"},
    {"side", "x|o", "play the computer, with you as X or as O", .run = run_side,
     .choices = SIDE_WORDS},
    {"new", "", "start a new game", .run = run_new, .shares_line = true},
    {"first", "x|o", "start a game with X or O first", .run = run_first, .choices = SIDE_WORDS},
    {"size", "WxH [K]", "start a new game on 3x3 to 26x26, with K in a row", .run = run_size,
     .choices = COMMON_SIZES, .detail = "'size 15' is gomoku: five in a row on 15x15"},
    {"rule", "[RULE]", "start a new game of " RULE_CHOICES, .run = run_rule, .choices = RULE_WORDS,
     .detail = "'rule' alone explains the one that you are playing"},
    {"save", "FILE", "save the game", .run = run_save, .takes_file = true, .shares_line = true,
     .detail = "a name that ends in .sgf or .psq gives that format"},
    {"load", "FILE", "open a saved game or a record", .run = run_load, .takes_file = true,
     .detail = "such as .sgf, .psq, .lib or .sav"},
    {"games", "[N]", "list your last games", .run = run_games, .shares_line = true},
    {"resume", "[N]", "go on with one", .run = run_resume,
     .detail = "without N, the one that you left unfinished"},
    {"help", "[COMMAND]", "say more about a command", .run = run_help, .shares_line = true},
    {"quit", "", "leave", .run = run_quit},
    {"time", "[SECONDS]", "how long the computer thinks, such as 2 or 0.5", .run = run_time,
     .choices = COMMON_TIMES, .detail = SECONDS_CHOICES ", or 'default'", .is_minor = true},
    {"resign", "", "give the game up", .run = run_resign, .needs_turn = true},
    {"pass", "", "give the turn away", .run = run_pass, .needs_turn = true},
    {"opening", "swap2|free", "start a new game with that opening rule", .run = run_opening,
     .choices = OPENING_WORDS, .detail = "under swap2, 'side' chooses who opens"},
    {"comment", "[TEXT]", "add to the comment on this position, or show it", .run = run_comment},
    {"variations", "[N]", "list the other moves that were tried, or follow one",
     .run = run_variations},
    {"promote", "", "put this position in the main line", .run = run_promote},
    {"delete", "[comment]", "remove the last move and all that follows it", .run = run_delete,
     .detail = "'delete comment' removes only the comment"},
    {"exit", "", "the same as quit", .run = run_quit},
    {0},
};

const ReplCommand *command_find(Text name) {
    for (const ReplCommand *command = COMMANDS; command->name; command++)
        if (text_is(name, command->name))
            return command;
    return NULL;
}

bool command_starts(Text entry) {
    return text_is(entry, "q") || command_find(text_take_word(&entry));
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
        help_describe(command);
    }
    return true;
}
