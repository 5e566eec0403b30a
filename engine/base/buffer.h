// Bytes that grow as they are added. All zero is an empty buffer.
#ifndef TTT_BASE_BUFFER_H
#define TTT_BASE_BUFFER_H

#include "base/text.h"

typedef struct {
    char *bytes;
    size_t length, capacity;
    bool failed; // an addition found no memory, so a writer need only look once, at its end
} Buffer;

// Makes room for this many more bytes. A failure here changes nothing.
bool buffer_reserve(Buffer *buffer, size_t more);

// The text must not lie in the buffer itself, unless room for it was reserved.
void buffer_add(Buffer *buffer, Text text);

void buffer_add_byte(Buffer *buffer, char byte);

// For a short text: no more than 255 bytes are added.
void buffer_format(Buffer *buffer, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Valid until the next addition.
static inline Text buffer_text(const Buffer *buffer) {
    return (Text){buffer->bytes ? buffer->bytes : "", buffer->length};
}

void buffer_release(Buffer *buffer);

#endif
