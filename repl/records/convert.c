// ttt-convert: reads a game in any format and writes it in another. The engine judges the game.
#include <getopt.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/signals.h"
#include "records/file.h"
#include "records/records.h"

static const char USAGE[] =
    "Usage: ttt-convert --to FORMAT [OPTION]... [FILE]\n"
    "Read a game in any format, by default from standard input, and print it in another.\n"
    "\n"
    "  --to FORMAT    ttt (a saved game), sgf, psq, or moves (such as h8i9j10)\n"
    "  --output FILE  replace FILE instead of printing; without --to, its name decides\n"
    "  --size WxH     the board that moves are read or written for (default 15x15)\n"
    "  -k K           their marks in a row (default the shorter side, at most 5)\n"
    "  --rule RULE    their rule: " RULE_CHOICES " (default freestyle)\n"
    "  --engine PATH  the engine to run (default ttt-engine beside this, or in PATH)\n"
    "  --help         show this help\n"
    "  --version      show the version\n";

typedef struct {
    int format; // -1 until it is known
    MoveContext moves;
    const char *input, *output, *engine;
} Conversion;

static Client client; // static for the sake of atexit

static void close_client(void) {
    client_close(&client);
}

static void apply_option(Conversion *conversion, int option, Text value) {
    switch (option) {
    case 't':
        conversion->format = text_find(value, FORMAT_WORDS);
        require_option(conversion->format >= 0, "--to takes ttt, sgf, psq or moves", value);
        break;
    case 'o':
        conversion->output = value.start;
        break;
    case 's':
        require_option(parse_size(value, &conversion->moves.setup), "--size takes WxH", value);
        conversion->moves.base = 1;
        break;
    case 'k':
        require_option(parse_k(value, &conversion->moves.setup), "-k takes a number", value);
        break;
    case 'r':
        require_option(parse_rule(value, &conversion->moves.setup), "--rule takes " RULE_CHOICES,
                       value);
        break;
    case 'e':
        conversion->engine = value.start;
        break;
    case 'h':
        print_and_exit(USAGE);
    case 'v':
        print_and_exit("ttt-convert " TTT_VERSION "\n");
    default: // getopt_long has named the mistake
        fail(EXIT_USAGE, "try 'ttt-convert --help'");
    }
}

static Conversion parse_arguments(int argc, char *argv[]) {
    static const struct option options[] = {
        {"to", required_argument, NULL, 't'},     {"output", required_argument, NULL, 'o'},
        {"size", required_argument, NULL, 's'},   {"rule", required_argument, NULL, 'r'},
        {"engine", required_argument, NULL, 'e'}, {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'v'},      {0},
    };
    Conversion conversion = {.format = -1, .moves = GOMOKU_MOVES};
    conversion.moves.setup.k = 0;
    for (int option; (option = getopt_long(argc, argv, "k:", options, NULL)) != -1;)
        apply_option(&conversion, option, text_of(optarg ? optarg : ""));
    if (optind + 1 < argc)
        fail(EXIT_USAGE, "unexpected '%s'; give one file", quote_path(argv[optind + 1]).text);
    if (optind < argc && strcmp(argv[optind], "-") != 0)
        conversion.input = argv[optind];
    if (conversion.format < 0 && !conversion.output)
        fail(EXIT_USAGE, "give --to ttt, sgf, psq or moves; try 'ttt-convert --help'");
    if (conversion.format < 0)
        conversion.format = (int)format_of_name(conversion.output);
    return conversion;
}

// The engine judges --size, -k and --rule, and supplies the default k.
static Setup complete_setup(Setup setup) {
    Reply reply;
    if (!client_change(&client, (Request){.text = setup_request(setup).text}, &reply))
        fail(EXIT_USAGE, "there is no such game: %s", reply.message);
    return client.game.setup;
}

static void write_game(const Conversion *conversion, Players players) {
    RecordText out;
    Remark refusal;
    if (!format_write((Format)conversion->format, &client.game, players, conversion->moves.setup,
                      &out, &refusal))
        fail(EXIT_FAILURE, "%s", refusal.text);
    if (!conversion->output) {
        (void)fputs(out.text, stdout);
        flush_output();
        return;
    }
    const char *reason = file_replace(conversion->output, text_of(out.text));
    if (reason)
        fail(EXIT_FAILURE, "%s: %s", quote_path(conversion->output).text, reason);
}

int main(int argc, char *argv[]) {
    (void)setlocale(LC_CTYPE, "");
    program_name = "ttt-convert";
    signals_init();
    Conversion conversion = parse_arguments(argc, argv);
    Path beside = locate_engine(argv[0]);
    (void)atexit(close_client);
    client_open(&client, conversion.engine ? conversion.engine : beside.text, NULL, 1, false);
    conversion.moves.setup = complete_setup(conversion.moves.setup);

    Players players = {HUMAN, LEVEL_MEDIUM, SIDE_X};
    Remark remark;
    if (!records_load_with(&client, conversion.input, conversion.moves, &players, &remark))
        fail(EXIT_FAILURE, "%s", remark.text);
    write_game(&conversion, players);
    for (Text notes = text_of(remark.text); notes.length > 0;) {
        Text note = take_line(&notes);
        report("%.*s", (int)note.length, note.start);
    }
    return EXIT_SUCCESS;
}
