// ttt-engine: the flags, then the request loop.
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "shell/server.h"

enum { EXIT_USAGE = 2 };

static const char HELP[] =
    "Usage: ttt-engine [--strict]\n"
    "Plays and solves tic-tac-toe on boards up to 26x26. Reads one request a line from\n"
    "standard input and answers each on standard output:\n"
    "\n"
    "  printf 'new\\nmove 5\\nai\\nshow\\n' | ttt-engine\n"
    "\n"
    "  --strict   exit with 1 after the first error reply, naming its line\n"
    "  --help     show this and exit\n"
    "  --version  show the version and exit\n"
    "\n"
    "The request 'help' lists the commands, and PROTOCOL.txt is the reference.\n"
    "A Gomocup manager needs no flags. To play at a terminal, run ttt.\n";

static int print(const Port *port, const char *text) {
    return port->write(port->context, text, strlen(text)) ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int usage_error(void) {
    fputs("Try 'ttt-engine --help'.\n", stderr);
    return EXIT_USAGE;
}

static int serve(const Port *port, bool strict) {
    static Server server; // its buffers would take stack that the searches need
    if (!server_open(&server, port)) {
        fputs("ttt-engine: there is not enough memory to start\n", stderr);
        return EXIT_FAILURE;
    }
    Outcome outcome;
    do
        outcome = server_step(&server);
    while (outcome == LINE_SERVED || (outcome == LINE_REFUSED && !strict));
    server_flush(&server);
    if (outcome == LINE_REFUSED)
        fprintf(stderr, "ttt-engine: line %" PRIu64 ": %s\n", server.lines_taken,
                server.engine->session.refusal.message);
    return server_close(&server) && outcome != LINE_REFUSED ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char *argv[]) {
    static const struct option flags[] = {
        {"strict", no_argument, NULL, 's'},
        {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'v'},
        {0},
    };
    Port port = port_open_stdio();
    bool strict = false;
    for (int flag; (flag = getopt_long(argc, argv, "", flags, NULL)) != -1;) {
        if (flag == 'h')
            return print(&port, HELP);
        if (flag == 'v')
            return print(&port, "ttt-engine " TTT_VERSION "\n");
        if (flag != 's')
            return usage_error();
        strict = true;
    }
    if (optind < argc) {
        fprintf(stderr, "ttt-engine: unexpected argument %s; requests come on standard input\n",
                quote(text_of(argv[optind])).string);
        return usage_error();
    }
    return serve(&port, strict);
}
