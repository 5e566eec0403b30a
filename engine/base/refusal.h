// Why a request failed: a code for programs and a message for people.
#ifndef TTT_BASE_REFUSAL_H
#define TTT_BASE_REFUSAL_H

#include "base/text.h"

typedef enum {
    UNKNOWN_COMMAND,
    BAD_ARGUMENT,
    BAD_CELL,
    OUT_OF_RANGE,
    OCCUPIED,
    FORBIDDEN,
    GAME_OVER,
    NOTHING_TO_UNDO,
    BAD_POSITION,
    BAD_LINE,
    NO_MEMORY,
    STOPPED,
    NOTHING_TO_REDO,
    BAD_RECORD,
    UNKNOWN_RULE,
    OUT_OF_TURN,
    NO_PUZZLE,
} ErrorCode;

enum { MAX_QUOTED_BYTES = 24, MAX_MESSAGE = 320 };

typedef struct {
    ErrorCode code;
    char message[MAX_MESSAGE];
} Refusal;

typedef struct {
    char string[MAX_QUOTED_BYTES * (sizeof "\\xff" - 1) + sizeof "'...'"];
} Quoted;

// Fills the refusal in and returns false, for the caller to return in its turn. A user's text goes
// in only through quote().
bool refuse(Refusal *refusal, ErrorCode code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// Adds to the message if `line` holds bytes that people cannot see and that are the likely cause.
void refusal_explain_bytes(Refusal *refusal, Text line);

// The text in quotation marks, cut short, with all but printable ASCII escaped.
Quoted quote(Text text);

const char *error_code_name(ErrorCode code);

#endif
