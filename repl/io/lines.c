#include "io/lines.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

TextLine line_of(Text text) {
    if (text.length > 0 && text.start[text.length - 1] == '\r')
        text.length--;
    return (TextLine){text, text.length > LINE_LIMIT};
}

void lines_init(LineReader *reader, int fd) {
    reader->fd = fd;
    reader->ended = false;
    reader->taken = reader->filled = reader->length = 0;
}

bool lines_take(LineReader *reader, TextLine *line) {
    Text piece = {reader->block + reader->taken, reader->filled - reader->taken};
    const char *end = memchr(piece.start, '\n', piece.length);
    bool complete = end != NULL;
    if (complete)
        piece.length = (size_t)(end - piece.start);
    reader->taken += piece.length + complete;

    size_t room = sizeof reader->line - reader->length;
    size_t kept = piece.length < room ? piece.length : room;
    memcpy(reader->line + reader->length, piece.start, kept);
    reader->length += kept;
    if (!complete && !(reader->ended && reader->length > 0))
        return false;
    *line = line_of((Text){reader->line, reader->length});
    reader->length = 0;
    return true;
}

bool lines_fill(LineReader *reader) {
    ssize_t count = read(reader->fd, reader->block, sizeof reader->block);
    if (count < 0)
        return errno == EINTR;
    reader->taken = 0;
    reader->filled = (size_t)count;
    reader->ended = count == 0;
    return true;
}
