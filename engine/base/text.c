#include "base/text.h"

#include <string.h>

static bool is_blank(char byte) {
    return byte == ' ' || byte == '\t';
}

Text text_of(const char *string) {
    return (Text){string, strlen(string)};
}

bool text_skip(Text *text, const char *prefix) {
    size_t count = 0;
    for (; prefix[count]; count++)
        if (count == text->length || ascii_lower(text->start[count]) != prefix[count])
            return false;
    *text = text_after(*text, count);
    return true;
}

bool text_is(Text text, const char *word) {
    return text_skip(&text, word) && text.length == 0;
}

int text_find(Text text, const char *const words[]) {
    for (int i = 0; words[i]; i++)
        if (text_is(text, words[i]))
            return i;
    return -1;
}

bool text_holds(Text text, char byte) {
    return memchr(text.start, byte, text.length) != NULL;
}

bool text_equals(Text a, Text b) {
    return a.length == b.length && memcmp(a.start, b.start, a.length) == 0;
}

bool text_is_ascii(Text text) {
    unsigned char all = 0;
    for (size_t i = 0; i < text.length; i++)
        all |= (unsigned char)text.start[i];
    return all < 0x80;
}

bool text_is_utf8(Text text) {
    int due = 0; // continuation bytes
    for (size_t i = 0; i < text.length; i++) {
        unsigned char byte = (unsigned char)text.start[i];
        if ((byte >> 6 == 2) != (due > 0) || byte > 0xF4)
            return false;
        due = due > 0 ? due - 1 : (byte >= 0xC0) + (byte >= 0xE0) + (byte >= 0xF0);
    }
    return due == 0;
}

bool text_is_printable_ascii(Text text) {
    for (size_t i = 0; i < text.length; i++)
        if ((text.start[i] < ' ' || text.start[i] > '~') && text.start[i] != '\t')
            return false;
    return true;
}

Text text_trim(Text text) {
    while (text.length && is_blank(text.start[0]))
        text = text_after(text, 1);
    while (text.length && is_blank(text.start[text.length - 1]))
        text.length--;
    return text;
}

Text text_without_line_end(Text text) {
    text.length -= text.length > 0 && text.start[text.length - 1] == '\n';
    text.length -= text.length > 0 && text.start[text.length - 1] == '\r';
    return text;
}

Text text_take_word(Text *rest) {
    Text text = text_trim(*rest);
    size_t length = 0;
    while (length < text.length && !is_blank(text.start[length]))
        length++;
    *rest = text_trim(text_after(text, length));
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

bool text_to_int(Text text, int least, int most, int *number) {
    uint64_t value = 0;
    if (text_to_number(text, &value) != NUMBER_OK || value < (uint64_t)least ||
        value > (uint64_t)most)
        return false;
    *number = (int)value;
    return true;
}

size_t text_percent_encode(Text bytes, char *out) {
    static const char digits[] = "0123456789ABCDEF";
    size_t length = 0;
    for (size_t i = 0; i < bytes.length; i++) {
        unsigned char byte = (unsigned char)bytes.start[i];
        bool is_plain = byte > ' ' && byte <= '~' && byte != '%';
        out[length++] = (char)(is_plain ? byte : '%');
        if (!is_plain) {
            out[length++] = digits[byte >> 4];
            out[length++] = digits[byte & 15];
        }
    }
    return length;
}

static int hex_value(char digit) {
    int lower = ascii_lower(digit);
    if (lower >= 'a' && lower <= 'f')
        return lower - 'a' + 10;
    return digit >= '0' && digit <= '9' ? digit - '0' : -1;
}

size_t text_percent_decode(Text *rest, char *out) {
    size_t length = 0;
    while (rest->length > 0 && (unsigned char)rest->start[0] >= ' ') {
        const char *at = rest->start;
        if (*at == '%' && (rest->length < 3 || hex_value(at[1]) < 0 || hex_value(at[2]) < 0))
            break;
        out[length++] = (char)(*at == '%' ? 16 * hex_value(at[1]) + hex_value(at[2]) : *at);
        *rest = text_after(*rest, *at == '%' ? 3 : 1);
    }
    return length;
}
