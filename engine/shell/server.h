// Serves a stream of requests: cuts it into lines in constant memory, lets a search see the lines
// that wait, and gathers replies so that a batch of them costs one write.
#ifndef TTT_SHELL_SERVER_H
#define TTT_SHELL_SERVER_H

#include "library.h"
#include "shell/port.h"

enum {
    LOOK_AHEAD_BYTES = 65536,
    // Served lines are moved out only when they fill half of this, so a byte is seldom moved. The
    // other half has room to finish a line that begins at the very end of the look-ahead.
    INPUT_CAPACITY = 2 * (LOOK_AHEAD_BYTES + 2 * MAX_LINE),
    OUTPUT_CAPACITY = 65536,
};

typedef enum { LINE_SERVED, LINE_REFUSED, NO_MORE_LINES } Outcome;

typedef struct {
    const Port *port;
    TttEngine *engine;
    uint64_t lines_taken;
    size_t start, end; // of the input that is not yet taken
    size_t searched;   // there is no line end from `start` to here
    size_t looked;     // no line before this interrupts a search
    bool input_ended;
    size_t output_length;
    bool output_lost; // nobody will see any more of it
    char input[INPUT_CAPACITY];
    char output[OUTPUT_CAPACITY];
} Server;

// The port must outlive the server. Returns false without memory.
bool server_open(Server *server, const Port *port);

// Waits for one line and serves it.
Outcome server_step(Server *server);

// Writes the replies that are owed.
void server_flush(Server *server);

// Writes the last replies and frees the engine. Returns whether all output was delivered.
bool server_close(Server *server);

#endif
