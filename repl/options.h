// The command line.
#ifndef TTT_REPL_OPTIONS_H
#define TTT_REPL_OPTIONS_H

#include "client/game.h"

typedef struct {
    Setup setup;
    Players players;
    bool has_level, has_rule, has_seed, resumes;
    uint64_t seed;
    int base;
    int think_ms;              // 0 unless given
    const char *load, *engine; // NULL unless given
} Options;

// Exits after --help, --version or a mistake.
Options options_parse(int argc, char *argv[]);

#endif
