// ttt: tic-tac-toe at a prompt. The rules are in the engine, which runs as a child process.
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "commands.h"
#include "io/report.h"
#include "io/signals.h"
#include "options.h"
#include "play.h"
#include "records/records.h"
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

static void set_up_saved_game(const Options *options) {
    Path path;
    Remark remark;
    const char *reason = typed_path(text_of(options->load), &path);
    if (reason)
        fail(EXIT_FAILURE, "cannot load %s: %s", quote_path(options->load).text, reason);
    if (!session_load(&session, path.text, &remark))
        fail(EXIT_FAILURE, "cannot load %s", remark.text);
    printf("%s", remark.text);
    if (options->players.opponent == COMPUTER)
        session.players.opponent = COMPUTER;
    if (options->has_level)
        session.players.level = options->players.level;
}

static void set_up_new_game(const Options *options) {
    Reply reply;
    if (!session_set_up(&session, setup_request(options->setup).text, &reply))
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
    if (options.load)
        set_up_saved_game(&options);
    else
        set_up_new_game(&options);

    input_open(&session.input, on_terminal);
    complete_from(command_offers, &session);
    play(&session);
    flush_output();
    return EXIT_SUCCESS;
}
