#include "shell/server.h"

// So much of a line is too long even with a byte-order mark and a CR, and the rest can be dropped.
enum { OVERLONG = MAX_LINE + sizeof UTF8_BYTE_ORDER_MARK "\r" };

_Static_assert((int)MAX_OUTPUT_LINE < (int)OUTPUT_CAPACITY, "a line and its end fit the buffer");

void server_flush(Server *server) {
    const Port *port = server->port;
    if (server->output_length > 0 && !server->output_lost)
        server->output_lost = !port->write(port->context, server->output, server->output_length);
    server->output_length = 0;
}

static void put_line(void *context, const char *line) {
    Server *server = context;
    size_t length = strlen(line);
    if (length >= OUTPUT_CAPACITY - server->output_length)
        server_flush(server);
    memcpy(server->output + server->output_length, line, length);
    server->output_length += length;
    server->output[server->output_length++] = '\n';
}

// Reads once, unless the input has ended or there is no room.
static void read_input(Server *server) {
    if (server->output_lost || server->input_ended || server->end == INPUT_CAPACITY)
        return;
    ptrdiff_t count = server->port->read(server->port->context, server->input + server->end,
                                         INPUT_CAPACITY - server->end);
    if (count == PORT_ABANDONED) {
        server->output_lost = true;
        return;
    }
    server->end += (size_t)count;
    server->input_ended = count == PORT_END_OF_INPUT;
}

// Finds where the line that goes on at `from` ends, line end included. False if it has not ended.
static bool find_line_end(const Server *server, size_t from, size_t *end) {
    const char *feed = memchr(server->input + from, '\n', server->end - from);
    *end = feed ? (size_t)(feed - server->input) + 1 : server->end;
    return feed || server->input_ended;
}

// The first waiting line that passes the test, trimmed; or else an empty text.
static Text find_waiting_line(Server *server, LineTest *test) {
    if (server->looked < server->start)
        server->looked = server->start;
    size_t end = 0;
    while (server->looked < server->end && find_line_end(server, server->looked, &end)) {
        Text line =
            text_without_line_end((Text){server->input + server->looked, end - server->looked});
        if (line.length <= MAX_LINE && test(text_trim(line)))
            return text_trim(line);
        server->looked = end;
    }
    return text_of("");
}

// A line stays in the input until its own turn, so a `stop` ends every search before it and none
// after.
static Waiting look_ahead(void *context, LineTest *interrupts) {
    Server *server = context;
    server_flush(server);
    PortStatus status = server->port->status(server->port->context);
    if (status == PORT_READER_GONE)
        server->output_lost = true;
    else if (status == PORT_READABLE)
        read_input(server);
    return (Waiting){
        .must_stop = server->output_lost,
        .has_input = server->start < server->end,
        .interruption = find_waiting_line(server, interrupts),
    };
}

// Only between requests, so that a line stays in place while it is served.
static void make_room(Server *server) {
    size_t start = server->start;
    if (start < server->end && start < INPUT_CAPACITY / 2)
        return;
    memmove(server->input, server->input + start, server->end - start);
    server->looked = server->looked > start ? server->looked - start : 0;
    server->searched -= start;
    server->end -= start;
    server->start = 0;
}

// Waits for the next line, first sending what is owed. False once input or output has ended.
static bool take_line(Server *server, Text *line) {
    make_room(server);
    while (!server->output_lost && !find_line_end(server, server->searched, &server->searched)) {
        if (server->end - server->start > OVERLONG)
            server->start = server->end - OVERLONG;
        make_room(server);
        server_flush(server);
        read_input(server);
    }
    if (server->output_lost || server->searched == server->start)
        return false;
    *line = (Text){server->input + server->start, server->searched - server->start};
    server->start = server->searched;
    server->lines_taken++;
    return true;
}

bool server_open(Server *server, const Port *port) {
    memset(server, 0, offsetof(Server, input)); // the buffers' pages stay untouched until needed
    server->port = port;
    server->engine = ttt_open();
    if (!server->engine)
        return false;
    server->engine->session.look_ahead = look_ahead;
    return true;
}

Outcome server_step(Server *server) {
    Text line;
    if (server->engine->session.leaving || !take_line(server, &line))
        return NO_MORE_LINES;
    return library_request(server->engine, line, put_line, server) ? LINE_SERVED : LINE_REFUSED;
}

bool server_close(Server *server) {
    server_flush(server);
    ttt_close(server->engine);
    return !server->output_lost;
}
