#include "base/refusal.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool refuse(Refusal *refusal, ErrorCode code, const char *format, ...) {
    refusal->code = code;
    va_list values;
    va_start(values, format);
    vsnprintf(refusal->message, sizeof refusal->message, format, values);
    va_end(values);
    return false;
}

void refusal_explain_bytes(Refusal *refusal, Text line) {
    const char *note = NULL;
    for (size_t i = 0; i < line.length && !note; i++) {
        if (line.start[i] == '\r')
            note = "the line holds a CR, and only LF or CR LF ends a line";
        else if ((unsigned char)line.start[i] > 0x7F)
            note = "the line holds a character that is not ASCII";
    }
    size_t used = strlen(refusal->message);
    if (note)
        snprintf(refusal->message + used, sizeof refusal->message - used, " (%s)", note);
}

Quoted quote(Text text) {
    Quoted quoted = {"'"};
    size_t used = 1;
    for (size_t i = 0; i < text.length && i < MAX_QUOTED_BYTES; i++) {
        unsigned char byte = (unsigned char)text.start[i];
        if (byte >= ' ' && byte <= '~' && byte != '\\' && byte != '\'')
            quoted.string[used++] = (char)byte;
        else
            used += (size_t)snprintf(quoted.string + used, sizeof "\\xff", "\\x%02x", byte);
    }
    snprintf(quoted.string + used, sizeof quoted.string - used, "%s'",
             text.length > MAX_QUOTED_BYTES ? "..." : "");
    return quoted;
}

const char *error_code_name(ErrorCode code) {
    static const char *const names[] = {
        [UNKNOWN_COMMAND] = "unknown-command",
        [BAD_ARGUMENT] = "bad-argument",
        [BAD_CELL] = "bad-cell",
        [OUT_OF_RANGE] = "out-of-range",
        [OCCUPIED] = "occupied",
        [FORBIDDEN] = "forbidden",
        [GAME_OVER] = "game-over",
        [NOTHING_TO_UNDO] = "nothing-to-undo",
        [BAD_POSITION] = "bad-position",
        [BAD_LINE] = "bad-line",
        [NO_MEMORY] = "no-memory",
        [STOPPED] = "stopped",
        [NOTHING_TO_REDO] = "nothing-to-redo",
        [BAD_RECORD] = "bad-record",
        [UNKNOWN_RULE] = "unknown-rule",
        [OUT_OF_TURN] = "out-of-turn",
        [NO_PUZZLE] = "no-puzzle",
    };
    return names[code];
}
