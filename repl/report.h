// Messages about the program itself, which go to stderr.
#ifndef TTT_REPL_REPORT_H
#define TTT_REPL_REPORT_H

#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))

enum { EXIT_USAGE = 2 };

PRINTF_LIKE(1, 2) void report(const char *format, ...);
PRINTF_LIKE(2, 3) _Noreturn void fail(int status, const char *format, ...);

// Flushes stdout, and fails if any of the output so far could not be written.
void flush_output(void);

#endif
