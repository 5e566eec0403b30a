#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool buffer_reserve(Buffer *buffer, size_t more) {
    if (buffer->bytes && more <= buffer->capacity - buffer->length)
        return true;
    if (more > SIZE_MAX / 4 || buffer->length > SIZE_MAX / 4)
        return false;
    size_t capacity = buffer->length + buffer->length / 2 + more + 256;
    char *bytes = realloc(buffer->bytes, capacity);
    if (!bytes)
        return false;
    buffer->bytes = bytes;
    buffer->capacity = capacity;
    return true;
}

void buffer_add(Buffer *buffer, Text text) {
    if (!buffer_reserve(buffer, text.length)) {
        buffer->failed = true;
        return;
    }
    memcpy(buffer->bytes + buffer->length, text.start, text.length);
    buffer->length += text.length;
}

void buffer_add_byte(Buffer *buffer, char byte) {
    buffer_add(buffer, (Text){&byte, 1});
}

void buffer_format(Buffer *buffer, const char *format, ...) {
    char text[256];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    buffer_add(buffer, text_of(text));
}

void buffer_release(Buffer *buffer) {
    free(buffer->bytes);
    *buffer = (Buffer){0};
}
