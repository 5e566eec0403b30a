// Pieces of text that came from outside. They carry a length, because they may hold NUL bytes.
#ifndef TTT_REPL_TEXT_H
#define TTT_REPL_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *at;
    size_t length;
} Text;

Text text_of(const char *string);

// Drops the white space at both ends.
Text text_trim(Text text);

// Takes the first word off `rest`, and the white space around it. Empty if there is none.
Text text_word(Text *rest);

// Moves what stands before the first separator from `rest` to `head`, and drops the separator.
// Without a separator it moves everything and returns false.
bool text_cut(Text *rest, char separator, Text *head);

// Takes `prefix`, given in lower case, off the text if it starts so in any letter case.
bool text_skip(Text *text, const char *prefix);

// Whether the text is `word`, given in lower case, in any letter case.
bool text_is(Text text, const char *word);

// Where the text stands in a list of words that ends with NULL, or -1.
int text_find(Text text, const char *const words[]);

bool text_holds(Text text, char byte);
bool text_is_printable_ascii(Text text);

// These accept decimal digits and nothing else.
bool text_to_u64(Text text, uint64_t *number);
bool text_to_int(Text text, int least, int most, int *number);

// Unlike tolower, this does not depend on the locale.
static inline int ascii_lower(char byte) {
    return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : (unsigned char)byte;
}

#define UTF8_BYTE_ORDER_MARK "\xef\xbb\xbf"

#endif
