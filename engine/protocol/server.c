#include "protocol/server.h"

#include "protocol/commands.h"

void server_open(Server *server, const Port *port) {
    server->dialect = DIALECT_UNDECIDED;
    session_init(&server->session, port);
    gomocup_init(&server->gomocup, &server->session);
}

Outcome server_step(Server *server) {
    Line line;
    if (server->session.leaving || !session_next_line(&server->session, &line))
        return NO_MORE_LINES;
    if (line.fault == LINE_OK) {
        line.text = text_trim(line.text);
        if (line.text.length == 0 || line.text.start[0] == '#')
            return LINE_SERVED;
    }
    if (server->dialect == DIALECT_UNDECIDED) {
        Text words = line.text;
        bool gomocup = line.fault == LINE_OK && gomocup_opens_with(text_take_word(&words));
        server->dialect = gomocup ? DIALECT_GOMOCUP : DIALECT_OWN;
    }
    bool succeeded = server->dialect == DIALECT_GOMOCUP ? gomocup_answer(&server->gomocup, line)
                                                        : commands_answer(&server->session, line);
    return succeeded ? LINE_SERVED : LINE_REFUSED;
}

bool server_close(Server *server) {
    output_flush(&server->session.output);
    session_release(&server->session);
    return !server->session.output.lost;
}
