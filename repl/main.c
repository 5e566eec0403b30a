// ttt: tic-tac-toe at a prompt. The rules are in the engine, which runs as a child process.
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "files.h"
#include "help.h"
#include "io/report.h"
#include "io/signals.h"
#include "options.h"
#include "play.h"
#include "terminal/complete.h"

static ReplSession session; // static for the sake of atexit

static void close_session(void) {
    input_close(&session.input);
    client_close(&session.client);
}

static bool colour_is_wanted(void) {
    const char *no_color = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return !(no_color && no_color[0]) && terminal && terminal[0] && strcmp(terminal, "dumb") != 0;
}

static void load(const Options *options) {
    Path path;
    const char *reason = typed_path(text_of(options->load), &path);
    if (reason)
        fail(EXIT_FAILURE, "cannot load %s: %s", quote_path(options->load).text, reason);
    char keys[32] = "";
    if (options->has_rule)
        (void)snprintf(keys, sizeof keys, "rule=%s", RULE_WORDS[options->setup.rule]);
    Reply reply;
    if (!files_load(&session, path.text, keys, "", &reply))
        fail(EXIT_FAILURE, "cannot load %s: %s", quote_path(path.text).text, reply.message);
}

static void set_up_saved_game(const Options *options) {
    Reply reply;
    session.players = options->players;
    if (options->load)
        load(options);
    else if (!files_resume(&session, 0, &reply))
        fail(EXIT_FAILURE, "cannot resume: %s", reply.message);
    if (options->players.opponent == COMPUTER)
        session.players.opponent = COMPUTER;
    if (options->has_level)
        session.players.level = options->players.level;
}

static void set_up_new_game(const Options *options) {
    Reply reply;
    if (!session_set_up(&session, options->setup, &reply))
        fail(EXIT_USAGE, "cannot play on that board: %s", reply.message);
    session.players = options->players;
}

int main(int argc, char *argv[]) {
    (void)setlocale(LC_CTYPE, "");
    signals_init();
    Options options = options_parse(argc, argv);
    bool on_terminal = isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
    session.style = (Style){options.base, on_terminal, on_terminal && colour_is_wanted()};
    session.think_ms = options.think_ms;

    Path beside = locate_engine(argv[0]);
    (void)atexit(close_session);
    client_open(&session.client, options.engine ? options.engine : beside.text,
                options.has_seed ? &options.seed : NULL, options.base, on_terminal);
    session.puzzle_seed = session.client.seed;
    input_open(&session.input, on_terminal);
    if (options.load || options.resumes)
        set_up_saved_game(&options);
    else
        set_up_new_game(&options);

    complete_from(help_offers, &session);
    play(&session, !options.load && !options.resumes);
    flush_output();
    return EXIT_SUCCESS;
}
