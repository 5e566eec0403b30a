// Cuts the bytes that arrive into lines, in constant memory, and looks ahead among them.
#ifndef TTT_PROTOCOL_INPUT_H
#define TTT_PROTOCOL_INPUT_H

#include "protocol/port.h"
#include "protocol/refusal.h"

enum {
    MAX_LINE = 16384, // without its line end
    LOOK_AHEAD = 65536,
    // Served lines are moved out only when they fill half of this, so a byte is seldom moved. The
    // other half has room to finish a line that begins at the very end of the look-ahead.
    INPUT_CAPACITY = 2 * (LOOK_AHEAD + 2 * MAX_LINE),
};

typedef enum { LINE_OK, LINE_TOO_LONG, LINE_HAS_NUL } LineFault;

typedef struct {
    Text text; // valid until the next input_fill
    LineFault fault;
} Line;

typedef struct {
    size_t start, end; // of the bytes not yet taken
    size_t searched;   // none of the bytes from `start` to here is a line end
    size_t looked;     // input_find found nothing in the lines before this
    uint64_t lines_taken;
    bool dropping; // the line at `start` has already lost bytes for being too long
    bool ended;
    char bytes[INPUT_CAPACITY];
} Input;

// Refuses a line that has a fault.
bool require_sound_line(Line line, Refusal *refusal);

void input_init(Input *input);

static inline bool input_is_empty(const Input *input) {
    return input->start == input->end;
}

// Takes the next line if all of it has arrived.
bool input_take_line(Input *input, Line *line);

// Reads once, unless the input has ended or is full. Returns false if the port was abandoned.
bool input_fill(Input *input, const Port *port);

// The first of the lines that wait to be taken which, trimmed, passes the test; or else an empty
// text. The test must be the same in every call.
Text input_find(Input *input, bool (*test)(Text line));

#endif
