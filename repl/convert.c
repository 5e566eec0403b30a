// ttt-convert: reads a game in any format and writes it in another. The engine does the work.
#include <getopt.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "client/records.h"
#include "io/file.h"
#include "io/signals.h"

static const char USAGE[] =
    "Usage: ttt-convert --to FORMAT [OPTION]... [FILE]\n"
    "Read a game in any format, by default from standard input, and print it in another.\n"
    "\n"
    "  --to FORMAT    ttt (a saved game), sgf, psq, or moves (such as h8i9j10)\n"
    "  --output FILE  replace FILE instead of printing; without --to, its name decides\n"
    "  --game N       take only the Nth game of a file that has several\n"
    "  --size WxH     the board that moves are read or written for (default 15x15)\n"
    "  -k K           their marks in a row (default the shorter side, at most 5)\n"
    "  --rule RULE    their rule, and that of a record that names none:\n"
    "                 " RULE_CHOICES " (default freestyle)\n"
    "  --engine PATH  the engine to run (default ttt-engine beside this, or in PATH)\n"
    "  --help         show this help\n"
    "  --version      show the version\n";

typedef struct {
    const char *format; // NULL until it is known
    int game;           // 0 for all
    Setup setup;
    bool has_size, has_rule;
    const char *input, *output, *engine;
} Conversion;

static Client client; // static for the sake of atexit

static void close_client(void) {
    client_close(&client);
}

static void apply_option(Conversion *conversion, int option, Text value) {
    switch (option) {
    case 't':
        require_option(text_find(value, FORMAT_WORDS) >= 0, "--to takes ttt, sgf, psq or moves",
                       value);
        conversion->format = value.start;
        break;
    case 'g':
        require_option(text_to_int(value, 1, INT_MAX, &conversion->game),
                       "--game takes a number from 1", value);
        break;
    case 'o':
        conversion->output = value.start;
        break;
    case 's':
        require_option(parse_size(value, &conversion->setup), "--size takes WxH", value);
        conversion->has_size = true;
        break;
    case 'k':
        require_option(parse_k(value, &conversion->setup), "-k takes a number", value);
        break;
    case 'r':
        require_option(parse_rule(value, &conversion->setup), "--rule takes " RULE_CHOICES, value);
        conversion->has_rule = true;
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
        {"to", required_argument, NULL, 't'},
        {"output", required_argument, NULL, 'o'},
        {"size", required_argument, NULL, 's'},
        {"rule", required_argument, NULL, 'r'},
        {"engine", required_argument, NULL, 'e'},
        {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'v'},
        {"game", required_argument, NULL, 'g'},
        {0},
    };
    Conversion conversion = {.setup = {.width = GOMOKU_SIDE, .height = GOMOKU_SIDE}};
    for (int option; (option = getopt_long(argc, argv, "k:", options, NULL)) != -1;)
        apply_option(&conversion, option, text_of(optarg ? optarg : ""));
    if (optind + 1 < argc)
        fail(EXIT_USAGE, "unexpected '%s'; give one file", quote_path(argv[optind + 1]).text);
    if (optind < argc && strcmp(argv[optind], "-") != 0)
        conversion.input = argv[optind];
    if (!conversion.format && !conversion.output)
        fail(EXIT_USAGE, "give --to ttt, sgf, psq or moves; try 'ttt-convert --help'");
    if (!conversion.format)
        conversion.format = format_of_name(conversion.output);
    return conversion;
}

typedef struct {
    char text[128];
} Keys;

// The engine judges --size, -k and --rule, and supplies the default k.
static Keys assumed_keys(const Conversion *conversion) {
    Reply reply;
    if (!client_start(&client, (Request){.text = setup_request(conversion->setup).text}, &reply))
        fail(EXIT_USAGE, "there is no such game: %s", reply.message);
    Setup setup = client.game.setup;
    char size[32] = "";
    if (conversion->has_size)
        (void)snprintf(size, sizeof size, " size=%dx%d", setup.width, setup.height);
    Keys keys;
    (void)snprintf(keys.text, sizeof keys.text, "k=%d%s%s%s", setup.k, size,
                   conversion->has_rule ? " rule=" : "",
                   conversion->has_rule ? RULE_WORDS[setup.rule] : "");
    return keys;
}

static void report_notes(void) {
    Text lines = client_lines(&client);
    for (Told note; take_told(&lines, client.link.numbering, &note);)
        report("%.*s", (int)note.text.length, note.text.start);
}

static Players read_record(const Conversion *conversion, Keys assumed) {
    char keys[sizeof assumed + 32];
    if (conversion->game > 0)
        (void)snprintf(keys, sizeof keys, "%s game=%d", assumed.text, conversion->game);
    Players players = {HUMAN, LEVEL_MEDIUM, SIDE_X};
    Reply reply;
    if (!records_load(&client, conversion->input, conversion->game > 0 ? keys : assumed.text,
                      &players, &reply))
        fail(EXIT_FAILURE, "%s: %s",
             quote_path(conversion->input ? conversion->input : "standard input").text,
             reply.message);
    report_notes();
    return players;
}

static bool replaces_input(const Conversion *conversion) {
    struct stat in;
    struct stat out;
    return conversion->output && stat(conversion->output, &out) == 0 &&
           (conversion->input ? stat(conversion->input, &in) : fstat(STDIN_FILENO, &in)) == 0 &&
           in.st_dev == out.st_dev && in.st_ino == out.st_ino;
}

static void write_record(const Conversion *conversion, Keys assumed, Players players) {
    char keys[sizeof assumed + 32];
    (void)snprintf(keys, sizeof keys, "%s format=%s games=%s", assumed.text, conversion->format,
                   conversion->game > 0 ? "one" : "all");
    Reply reply;
    bool has_others = conversion->game > 0 &&
                      client_ask(&client, (Request){.text = "header"}, &reply) &&
                      number_of(reply.words, "games") > 1;
    if (!records_write(&client, keys, players, &reply))
        fail(EXIT_FAILURE, "%s", reply.message);
    report_notes();
    if ((has_others || value_of(reply.words, "lost").length > 0) && replaces_input(conversion))
        fail(EXIT_FAILURE,
             "%s is the input, and holds more than would be written; name another file",
             quote_path(conversion->output).text);
    Text bytes = client_data(&client);
    if (!conversion->output) {
        (void)fwrite(bytes.start, 1, bytes.length, stdout);
        flush_output();
        return;
    }
    const char *reason = file_replace(conversion->output, bytes);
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
    Keys assumed = assumed_keys(&conversion);
    write_record(&conversion, assumed, read_record(&conversion, assumed));
    return EXIT_SUCCESS;
}
