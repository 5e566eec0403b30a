#include "options.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

#include "io/report.h"

static const char USAGE[] =
    "Usage: ttt [OPTION]...\n"
    "Play tic-tac-toe: two people on a 3x3 board, unless told otherwise.\n"
    "\n"
    "  --vs-ai        play the computer, which is O and moves first\n"
    "  --level LEVEL  " LEVEL_CHOICES " (default medium);\n"
    "                 implies --vs-ai\n"
    "  --time SECONDS how long the computer thinks about a move, such as 2 or 0.5\n"
    "  --first x|o    who starts (default X between people, O against the computer)\n"
    "  --zero-based   count the cells from 0\n"
    "  --size WxH     another board, 3x3 to 26x26; --size 5 is 5x5\n"
    "  -k K           marks in a row to win (default the shorter side, at most 5)\n"
    "  --rule RULE    freestyle (the default), exact (a longer line does not win)\n"
    "                 or renju (15x15, with fouls for the side that starts)\n"
    "  --seed N       make the computer's games repeatable\n"
    "  --load FILE    open a saved game, or a record such as an SGF or .psq file\n"
    "  --resume       go on with the game that you left unfinished\n"
    "  --engine PATH  the engine to run (default ttt-engine beside ttt, or in PATH)\n"
    "  --help         show this help\n"
    "  --version      show the version\n"
    "\n"
    "In a game, type 'help' for the commands.\n";

enum {
    VS_AI = 256,
    LEVEL,
    TIME,
    FIRST,
    ZERO_BASED,
    SIZE,
    RULE,
    SEED,
    LOAD,
    RESUME,
    ENGINE,
    HELP,
    VERSION
};

static const struct option LONG_OPTIONS[] = {
    {"vs-ai", no_argument, NULL, VS_AI},           {"level", required_argument, NULL, LEVEL},
    {"time", required_argument, NULL, TIME},       {"first", required_argument, NULL, FIRST},
    {"zero-based", no_argument, NULL, ZERO_BASED}, {"size", required_argument, NULL, SIZE},
    {"rule", required_argument, NULL, RULE},       {"seed", required_argument, NULL, SEED},
    {"load", required_argument, NULL, LOAD},       {"resume", no_argument, NULL, RESUME},
    {"engine", required_argument, NULL, ENGINE},   {"help", no_argument, NULL, HELP},
    {"version", no_argument, NULL, VERSION},       {0},
};

static void apply(Options *options, int option, Text value) {
    switch (option) {
    case VS_AI:
        options->players.opponent = COMPUTER;
        break;
    case LEVEL:
        require_option(parse_level(value, &options->players.level), "--level takes " LEVEL_CHOICES,
                       value);
        options->players.opponent = COMPUTER;
        options->has_level = true;
        break;
    case TIME:
        require_option(parse_seconds(value, &options->think_ms), "--time takes " SECONDS_CHOICES,
                       value);
        break;
    case FIRST:
        require_option(parse_side(value, &options->setup.first), "--first takes x or o", value);
        break;
    case ZERO_BASED:
        options->base = 0;
        break;
    case SIZE:
        require_option(parse_size(value, &options->setup), "--size takes WxH, from 3x3 to 26x26",
                       value);
        break;
    case 'k':
        require_option(parse_k(value, &options->setup), "-k takes 3 up to the longer side", value);
        break;
    case RULE:
        require_option(parse_rule(value, &options->setup), "--rule takes " RULE_CHOICES, value);
        options->has_rule = true;
        break;
    case SEED:
        require_option(text_to_number(value, &options->seed) == NUMBER_OK,
                       "--seed takes 0 to 18446744073709551615", value);
        options->has_seed = true;
        break;
    case LOAD:
        options->load = value.start;
        break;
    case RESUME:
        options->resumes = true;
        break;
    case ENGINE:
        options->engine = value.start;
        break;
    case HELP:
        print_and_exit(USAGE);
    case VERSION:
        print_and_exit("ttt " TTT_VERSION "\n");
    default: // getopt_long has named the mistake
        fail(EXIT_USAGE, "try 'ttt --help'");
    }
}

Options options_parse(int argc, char *argv[]) {
    Options options = {
        .setup = {.width = 3, .height = 3, .first = NO_SIDE},
        .players = {HUMAN, LEVEL_MEDIUM, SIDE_X},
        .base = 1,
    };
    bool has_size = false;
    bool has_setup = false;
    for (int option; (option = getopt_long(argc, argv, "k:", LONG_OPTIONS, NULL)) != -1;) {
        apply(&options, option, text_of(optarg ? optarg : ""));
        has_size |= option == SIZE;
        has_setup |= option == SIZE || option == 'k' || option == FIRST;
    }
    if (optind < argc)
        fail(EXIT_USAGE, "unexpected '%s'; try 'ttt --help'", quote_path(argv[optind]).text);
    if (options.load && options.resumes)
        fail(EXIT_USAGE, "give --load or --resume, not both");
    if (options.load && has_setup)
        fail(EXIT_USAGE, "a saved game has its own --size, -k and --first");
    if (options.resumes && (has_setup || options.has_rule))
        fail(EXIT_USAGE, "a stored game has its own --size, -k, --rule and --first");
    if (options.setup.rule == RULE_RENJU && !has_size)
        options.setup.width = options.setup.height = GOMOKU_SIDE;
    if (options.setup.first == NO_SIDE)
        options.setup.first = options.players.opponent == COMPUTER ? SIDE_O : SIDE_X;
    return options;
}
