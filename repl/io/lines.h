// Reads lines from a file descriptor in constant memory, however long they are. Unlike stdio it
// reads only when told to, so its caller can wait with poll.
#ifndef TTT_REPL_IO_LINES_H
#define TTT_REPL_IO_LINES_H

#include "base/text.h"

enum { LINE_LIMIT = 16384 }; // bytes, without the line end

typedef struct {
    Text text;     // without its LF or CR LF; good until the next line is taken
    bool overlong; // if so, the text is only the beginning
} TextLine;

typedef struct {
    int fd;
    bool ended;
    char block[1 << 16];
    size_t taken, filled;      // the part of the block in between is still to be split
    char line[LINE_LIMIT + 2]; // room for a CR, and for one byte that shows the limit was passed
    size_t length;
} LineReader;

// Drops a CR from the end of the text and applies the limit.
TextLine line_of(Text text);

void lines_init(LineReader *reader, int fd);

// Takes the next line out of what has been read, if it is complete. The last needs no line end.
bool lines_take(LineReader *reader, TextLine *line);

// Reads once, which may block; for when lines_take finds nothing. Sets errno if it fails.
bool lines_fill(LineReader *reader);

#endif
