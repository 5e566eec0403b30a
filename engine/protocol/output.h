// Builds the lines of a reply, and hands each to whoever made the request.
#ifndef TTT_PROTOCOL_OUTPUT_H
#define TTT_PROTOCOL_OUTPUT_H

#include <assert.h>
#include <stdint.h>
#include <string.h>

#include "ttt.h"

enum { MAX_OUTPUT_LINE = 32767 }; // twice the longest that is written

typedef struct {
    TttOnLine *on_line; // may be NULL
    void *context;
    size_t length;
    char line[MAX_OUTPUT_LINE + 1];
} Output;

static inline void output_bytes(Output *output, const char *bytes, size_t length) {
    assert(length <= MAX_OUTPUT_LINE - output->length);
    if (length > MAX_OUTPUT_LINE - output->length)
        return;
    memcpy(output->line + output->length, bytes, length);
    output->length += length;
}

static inline void output_string(Output *output, const char *string) {
    output_bytes(output, string, strlen(string));
}

// These three put a label, such as " move=", before the value.

static inline void output_word(Output *output, const char *label, const char *word) {
    output_string(output, label);
    output_string(output, word);
}

// Not snprintf, which would take most of the time of a simple request.
static inline void output_number(Output *output, const char *label, uint64_t number) {
    char digits[sizeof "18446744073709551615"];
    size_t first = sizeof digits;
    do {
        digits[--first] = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    output_string(output, label);
    output_bytes(output, digits + first, sizeof digits - first);
}

static inline void output_signed(Output *output, const char *label, int number) {
    output_string(output, label);
    output_number(output, number < 0 ? "-" : "", (uint64_t)(number < 0 ? -number : number));
}

static inline void output_end_line(Output *output) {
    output->line[output->length] = '\0';
    output->length = 0;
    if (output->on_line)
        output->on_line(output->context, output->line);
}

#endif
