// Pieces of a line, read without copying them.
#ifndef TTT_BASE_TEXT_H
#define TTT_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define UTF8_BYTE_ORDER_MARK "\xef\xbb\xbf"

// Not terminated, so it may hold NUL bytes, and owned by whoever owns the line.
typedef struct {
    const char *start;
    size_t length;
} Text;

typedef enum { NUMBER_OK, NUMBER_TOO_LARGE, NUMBER_MALFORMED } NumberStatus;

static inline int ascii_lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static inline Text text_after(Text text, size_t skipped) {
    return (Text){text.start + skipped, text.length - skipped};
}

Text text_of(const char *string);

// Whether the text spells `word`, which is in lower case, in any letter case.
bool text_is(Text text, const char *word);

// Takes `prefix`, which is in lower case, off the text if it starts so in any letter case.
bool text_skip(Text *text, const char *prefix);

// Where the text stands in a list of words that ends with NULL, or -1.
int text_find(Text text, const char *const words[]);

bool text_holds(Text text, char byte);

// Byte for byte.
bool text_equals(Text a, Text b);

bool text_is_ascii(Text text);

// Whether each byte above 127 is part of a sequence of the right length.
bool text_is_utf8(Text text);

// Tabs count as printable.
bool text_is_printable_ascii(Text text);

// Without spaces and tabs at either end.
Text text_trim(Text text);

// Without a last LF, CR LF or CR.
Text text_without_line_end(Text text);

// Takes the first word off `rest`, and trims what is left. It is empty if there was none.
Text text_take_word(Text *rest);

// Takes what comes before the first separator, in either letter case, and that separator off
// `rest`. Returns false if there was none, in which case `piece` is all that was left.
bool text_take_until(Text *rest, char separator, Text *piece);

// Reads decimal digits and nothing else. A number that is too large reads as UINT64_MAX.
NumberStatus text_to_number(Text text, uint64_t *number);

// Reads a number from `least`, which is not negative, to `most`. Otherwise `number` is left alone.
bool text_to_int(Text text, int least, int most, int *number);

// Writes "%", spaces and all but printable ASCII as %XX. Returns the length, at most three times
// that of the bytes.
size_t text_percent_encode(Text bytes, char *out);

// Takes text off `rest` up to any control character or stray "%", and writes the bytes that it
// stands for. Returns their number.
size_t text_percent_decode(Text *rest, char *out);

#endif
