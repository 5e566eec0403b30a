// Messages: about the program itself, which go to stderr, and about text from outside.
#ifndef TTT_REPL_IO_REPORT_H
#define TTT_REPL_IO_REPORT_H

#include <limits.h>

#include "base/text.h"

#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))

enum { EXIT_USAGE = 2 };

extern const char *program_name; // which starts each message

PRINTF_LIKE(1, 2) void report(const char *format, ...);
PRINTF_LIKE(2, 3) _Noreturn void fail(int status, const char *format, ...);

// Flushes stdout, and fails if any of the output so far could not be written.
void flush_output(void);

// For --help and --version.
_Noreturn void print_and_exit(const char *text);

// Fails, with the rule and the value that broke it, unless an option is well formed.
void require_option(bool well_formed, const char *rule, Text value);

enum { QUOTED_ENTRY_LIMIT = 56, QUOTED_PATH_LIMIT = 240 };

typedef struct {
    char text[PATH_MAX];
} Path;

typedef struct {
    char text[QUOTED_PATH_LIMIT + sizeof "..."];
} Escaped;

// Makes text from outside safe to repeat: what cannot be printed becomes \xNN, and a long text is
// cut short with "...".
Escaped quote(Text text);

// Allows more, since the end of a path is the part that tells.
Escaped quote_path(const char *path);

// Prints all of a text from outside in that way, but with its line ends, and ends the line.
void print_quoted(Text text);

#endif
