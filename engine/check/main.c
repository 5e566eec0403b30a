// ttt-check: verifies the certificates that `prove` writes. It shares no code with the engine.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check/checker.h"

enum { LINE_BYTES = 1 << 16, EXIT_USAGE = 2 };

static const char USAGE[] = "usage: ttt-check [FILE]\n"
                            "Verifies the certificates in an engine's output, from FILE or from\n"
                            "standard input, as in:  echo prove | ttt-engine | ttt-check\n";

static bool complain(unsigned long long line, const char *cause) {
    fflush(stdout);
    fprintf(stderr, "ttt-check: line %llu: %s\n", line, cause);
    return false;
}

static bool check_all(FILE *input, Checker *checker) {
    static char line[LINE_BYTES + 2];
    unsigned long long number = 0;
    bool all_hold = true;
    bool any = false;
    while (fgets(line, sizeof line, input)) {
        number++;
        if (!strchr(line, '\n') && !feof(input))
            return complain(number, "the line is too long, or is not text");
        Finding finding = checker_read(checker, line);
        any |= finding != LINE_ACCEPTED;
        if (finding == LINE_REFUSED)
            all_hold = complain(number, checker->cause);
        if (finding == CLAIM_VERIFIED &&
            (printf("verified %s\n", checker->claim) < 0 || fflush(stdout)))
            return complain(number, "cannot write to standard output");
    }
    if (ferror(input))
        return complain(number + 1, strerror(errno));
    if (checker_is_midway(checker))
        return complain(number, "the certificate has no end");
    return any ? all_hold : complain(number, "the input has no certificate");
}

int main(int count, char **words) {
    const char *name = count > 1 ? words[1] : "-";
    if (count == 2 && (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0))
        return fputs(USAGE, stdout) < 0;
    if (count == 2 && strcmp(name, "--version") == 0)
        return puts("ttt-check " TTT_VERSION) < 0;
    if (count > 2 || (name[0] == '-' && name[1])) {
        fputs(USAGE, stderr);
        return EXIT_USAGE;
    }
    FILE *input = strcmp(name, "-") == 0 ? stdin : fopen(name, "r");
    if (!input) {
        fprintf(stderr, "ttt-check: cannot open the file: %s\n", strerror(errno));
        return EXIT_FAILURE;
    }
    static Checker checker;
    bool holds = check_all(input, &checker);
    checker_reset(&checker);
    fclose(input);
    return holds ? EXIT_SUCCESS : EXIT_FAILURE;
}
