#include "text.h"

#include <string.h>

static bool is_space(char byte) {
    return byte == ' ' || byte == '\t' || byte == '\r';
}

static Text after(Text text, size_t count) {
    return (Text){text.at + count, text.length - count};
}

Text text_of(const char *string) {
    return (Text){string, strlen(string)};
}

Text text_trim(Text text) {
    while (text.length > 0 && is_space(text.at[0]))
        text = after(text, 1);
    while (text.length > 0 && is_space(text.at[text.length - 1]))
        text.length--;
    return text;
}

Text text_word(Text *rest) {
    Text all = text_trim(*rest);
    Text word = {all.at, 0};
    while (word.length < all.length && !is_space(all.at[word.length]))
        word.length++;
    *rest = text_trim(after(all, word.length));
    return word;
}

bool text_cut(Text *rest, char separator, Text *head) {
    const char *found = memchr(rest->at, separator, rest->length);
    *head = (Text){rest->at, found ? (size_t)(found - rest->at) : rest->length};
    *rest = after(*rest, head->length + (found ? 1 : 0));
    return found != NULL;
}

bool text_skip(Text *text, const char *prefix) {
    size_t count = 0;
    for (; prefix[count]; count++)
        if (count == text->length || ascii_lower(text->at[count]) != (unsigned char)prefix[count])
            return false;
    *text = after(*text, count);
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
    return memchr(text.at, byte, text.length) != NULL;
}

bool text_is_printable_ascii(Text text) {
    for (size_t i = 0; i < text.length; i++)
        if ((text.at[i] < ' ' || text.at[i] > '~') && text.at[i] != '\t')
            return false;
    return true;
}

bool text_to_u64(Text text, uint64_t *number) {
    uint64_t value = 0;
    for (size_t i = 0; i < text.length; i++) {
        uint64_t digit = (uint64_t)(text.at[i] - '0');
        if (digit > 9 || value > (UINT64_MAX - digit) / 10)
            return false;
        value = value * 10 + digit;
    }
    *number = value;
    return text.length > 0;
}

bool text_to_int(Text text, int least, int most, int *number) {
    uint64_t value;
    if (!text_to_u64(text, &value) || value < (uint64_t)least || value > (uint64_t)most)
        return false;
    *number = (int)value;
    return true;
}
