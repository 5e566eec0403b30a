// Gathers replies, so that a batch of them costs one write.
#ifndef TTT_PROTOCOL_OUTPUT_H
#define TTT_PROTOCOL_OUTPUT_H

#include <stdint.h>
#include <string.h>

#include "protocol/port.h"

enum { OUTPUT_CAPACITY = 65536 };

typedef struct {
    const Port *port;
    size_t length;
    bool lost; // nobody will see any more of it
    char bytes[OUTPUT_CAPACITY];
} Output;

void output_init(Output *output, const Port *port);

void output_flush(Output *output);

// Takes at most OUTPUT_CAPACITY bytes at a time.
static inline void output_bytes(Output *output, const char *bytes, size_t length) {
    if (length > OUTPUT_CAPACITY - output->length)
        output_flush(output);
    memcpy(output->bytes + output->length, bytes, length);
    output->length += length;
}

static inline void output_string(Output *output, const char *string) {
    output_bytes(output, string, strlen(string));
}

void output_digits(Output *output, uint64_t number);

// These two put a label, such as " move=", before the value.

static inline void output_word(Output *output, const char *label, const char *word) {
    output_string(output, label);
    output_string(output, word);
}

static inline void output_number(Output *output, const char *label, uint64_t number) {
    output_string(output, label);
    output_digits(output, number);
}

static inline void output_signed(Output *output, const char *label, int number) {
    output_word(output, label, number < 0 ? "-" : "");
    output_digits(output, (uint64_t)(number < 0 ? -number : number));
}

#endif
