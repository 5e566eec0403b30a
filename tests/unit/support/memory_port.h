// A port that feeds a session from memory and keeps what it writes.
#ifndef TTT_TESTS_MEMORY_PORT_H
#define TTT_TESTS_MEMORY_PORT_H

#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "base/text.h"
#include "shell/port.h"

typedef struct {
    Text unread;
    int largest_chunk; // each read gives from 1 to this many bytes; 0 gives all that fits
    Random random;
    int patience; // if not 0, the reader leaves when asked for the status this many times
    int reads, writes;
    char *written; // terminated; NULL before the first write, and the owner's to free
    size_t written_length;
} Memory;

static inline ptrdiff_t memory_read(void *context, char *bytes, size_t capacity) {
    Memory *memory = context;
    size_t count = capacity < memory->unread.length ? capacity : memory->unread.length;
    if (memory->largest_chunk > 0) {
        size_t chunk = 1 + (size_t)random_below(&memory->random, memory->largest_chunk);
        count = chunk < count ? chunk : count;
    }
    memcpy(bytes, memory->unread.start, count);
    memory->unread = text_after(memory->unread, count);
    memory->reads++;
    return (ptrdiff_t)count;
}

static inline bool memory_write(void *context, const char *bytes, size_t length) {
    Memory *memory = context;
    char *grown = realloc(memory->written, memory->written_length + length + 1);
    if (!grown)
        abort();
    memcpy(grown + memory->written_length, bytes, length);
    memory->written = grown;
    memory->written_length += length;
    memory->written[memory->written_length] = '\0';
    memory->writes++;
    return true;
}

static inline PortStatus memory_status(void *context) {
    Memory *memory = context;
    if (memory->patience > 0 && --memory->patience == 0)
        return PORT_READER_GONE;
    return memory->unread.length > 0 ? PORT_READABLE : PORT_QUIET;
}

static inline Port memory_port(Memory *memory) {
    return (Port){memory_read, memory_write, memory_status, memory};
}

#endif
