#include "io/report.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

const char *program_name = "ttt";

PRINTF_LIKE(1, 0) static void report_list(const char *format, va_list arguments) {
    (void)fflush(stdout);
    (void)fprintf(stderr, "%s: ", program_name);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
}

void report(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_list(format, arguments);
    va_end(arguments);
}

void fail(int status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_list(format, arguments);
    va_end(arguments);
    exit(status);
}

void flush_output(void) {
    if (fflush(stdout) != 0 || ferror(stdout))
        fail(EXIT_FAILURE, "cannot write the output: %s", strerror(errno));
}

void print_and_exit(const char *text) {
    printf("%s", text);
    flush_output();
    exit(EXIT_SUCCESS);
}

void require_option(bool well_formed, const char *rule, Text value) {
    if (!well_formed)
        fail(EXIT_USAGE, "%s, not '%s'", rule, quote(value).text);
}

// The bytes in the first character, or 0 if the locale cannot print it.
static size_t printable_length(Text text) {
    mbstate_t state = {0};
    wchar_t character;
    size_t length = mbrtowc(&character, text.start, text.length, &state);
    return length <= text.length && iswprint((wint_t)character) ? length : 0;
}

static Escaped quote_within(Text text, size_t limit) {
    Escaped quoted = {{0}};
    size_t used = 0;
    while (text.length > 0) {
        char escape[sizeof "\\xff"];
        Text piece = {text.start, printable_length(text)};
        size_t taken = piece.length;
        if (taken == 0) {
            (void)snprintf(escape, sizeof escape, "\\x%02x", (unsigned char)text.start[0]);
            piece = text_of(escape);
            taken = 1;
        }
        if (used + piece.length > limit) {
            memcpy(quoted.text + used, "...", sizeof "...");
            break;
        }
        memcpy(quoted.text + used, piece.start, piece.length);
        used += piece.length;
        text = (Text){text.start + taken, text.length - taken};
    }
    return quoted;
}

Escaped quote(Text text) {
    return quote_within(text, QUOTED_ENTRY_LIMIT);
}

Escaped quote_path(const char *path) {
    return quote_within(text_of(path), QUOTED_PATH_LIMIT);
}

void print_quoted(Text text) {
    while (text.length > 0) {
        size_t length = text.start[0] == '\n' || text.start[0] == '\t' ? 1 : printable_length(text);
        if (length > 0)
            (void)fwrite(text.start, 1, length, stdout);
        else
            printf("\\x%02x", (unsigned char)text.start[0]);
        text = text_after(text, length > 0 ? length : 1);
    }
    putchar('\n');
}
