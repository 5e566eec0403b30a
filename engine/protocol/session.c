#include "protocol/session.h"

void session_init(Session *session, const Port *port) {
    session->port = port;
    session->leaving = false;
    session->settings = (Settings){.hash_mb = DEFAULT_HASH_MB, .base = 1};
    game_init(&session->game, (Shape){MIN_SIDE, MIN_SIDE, MIN_K}, SIDE_X);
    engine_init(&session->engine);
    input_init(&session->input);
    output_init(&session->output, port);
}

void session_release(Session *session) {
    engine_release(&session->engine);
}

bool session_reserve(Session *session, size_t megabytes, Purpose purpose) {
    return engine_reserve(&session->engine, megabytes, purpose) ||
           refuse(&session->refusal, NO_MEMORY,
                  "there is no room for a table of %zu MB; set a smaller hash", megabytes);
}

static void take_in(Session *session) {
    if (!session->output.lost && !input_fill(&session->input, session->port))
        session->output.lost = true;
}

bool session_next_line(Session *session, Line *line) {
    while (!session->output.lost) {
        if (input_take_line(&session->input, line))
            return true;
        if (session->input.ended)
            break;
        output_flush(&session->output);
        take_in(session);
    }
    return false;
}

void session_exchange(Session *session) {
    output_flush(&session->output);
    PortStatus status = session->port->status(session->port->context);
    if (status == PORT_READER_GONE)
        session->output.lost = true;
    else if (status == PORT_READABLE)
        take_in(session);
}
