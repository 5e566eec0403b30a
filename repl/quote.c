#include "quote.h"

#include <stdio.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

// The bytes in the first character, or 0 if the locale cannot print it.
static size_t printable_length(Text text) {
    mbstate_t state = {0};
    wchar_t character;
    size_t length = mbrtowc(&character, text.at, text.length, &state);
    return length <= text.length && iswprint((wint_t)character) ? length : 0;
}

static Quoted quote_within(Text text, size_t limit) {
    Quoted quoted = {{0}};
    size_t used = 0;
    while (text.length > 0) {
        char escape[sizeof "\\xff"];
        Text piece = {text.at, printable_length(text)};
        size_t taken = piece.length;
        if (taken == 0) {
            (void)snprintf(escape, sizeof escape, "\\x%02x", (unsigned char)text.at[0]);
            piece = text_of(escape);
            taken = 1;
        }
        if (used + piece.length > limit) {
            memcpy(quoted.text + used, "...", sizeof "...");
            break;
        }
        memcpy(quoted.text + used, piece.at, piece.length);
        used += piece.length;
        text = (Text){text.at + taken, text.length - taken};
    }
    return quoted;
}

Quoted quote(Text text) {
    return quote_within(text, QUOTED_ENTRY_LIMIT);
}

Quoted quote_path(const char *path) {
    return quote_within(text_of(path), QUOTED_PATH_LIMIT);
}
