#include "base/text.h"

#include <string.h>

static bool is_blank(char byte) {
    return byte == ' ' || byte == '\t';
}

Text text_of(const char *string) {
    return (Text){string, strlen(string)};
}

bool text_is(Text text, const char *word) {
    size_t i = 0;
    while (i < text.length && word[i] && ascii_lower(text.start[i]) == word[i])
        i++;
    return i == text.length && !word[i];
}

Text text_trim(Text text) {
    while (text.length && is_blank(text.start[0]))
        text = text_after(text, 1);
    while (text.length && is_blank(text.start[text.length - 1]))
        text.length--;
    return text;
}

Text text_take_word(Text *rest) {
    Text text = text_trim(*rest);
    size_t length = 0;
    while (length < text.length && !is_blank(text.start[length]))
        length++;
    *rest = text_after(text, length);
    return (Text){text.start, length};
}

bool text_take_until(Text *rest, char separator, Text *piece) {
    Text text = *rest;
    size_t length = 0;
    while (length < text.length && ascii_lower(text.start[length]) != separator)
        length++;
    bool found = length < text.length;
    *rest = text_after(text, length + found);
    *piece = (Text){text.start, length};
    return found;
}

NumberStatus text_to_number(Text text, uint64_t *number) {
    uint64_t value = 0;
    bool too_large = false;
    for (size_t i = 0; i < text.length; i++) {
        if (text.start[i] < '0' || text.start[i] > '9')
            return NUMBER_MALFORMED;
        unsigned digit = (unsigned)(text.start[i] - '0');
        too_large = too_large || value > (UINT64_MAX - digit) / 10;
        value = too_large ? UINT64_MAX : value * 10 + digit;
    }
    if (!text.length)
        return NUMBER_MALFORMED;
    *number = value;
    return too_large ? NUMBER_TOO_LARGE : NUMBER_OK;
}
