#include "server.h"

#include "protocol/commands.h"

void server_open(Server *server, const Port *port) {
    server->dialect = DIALECT_UNDECIDED;
    session_init(&server->session, port);
    gomocup_init(&server->gomocup, &server->session);
}

static bool is_blank_or_comment(Text text) {
    text = text_trim(text);
    return text.length == 0 || text.start[0] == '#';
}

// A comment or Gomocup's INFO gets no reply, so where CR alone ends the lines it would swallow a
// whole script in silence. If a request follows a CR in such a line, this gives that part with its
// CR, which either dialect refuses by name. Otherwise it gives the line.
static Text uncover_request(Text line) {
    Text piece;
    Text rest = line;
    if (!text_take_until(&rest, '\r', &piece) ||
        !(is_blank_or_comment(piece) || text_is(text_take_word(&piece), "info")))
        return line;
    while (rest.length > 0) {
        Text from_cr = {rest.start - 1, rest.length + 1};
        text_take_until(&rest, '\r', &piece);
        if (!is_blank_or_comment(piece))
            return from_cr;
    }
    return line;
}

static Dialect dialect_opened_by(Line line) {
    bool gomocup = line.fault == LINE_OK && gomocup_opens_with(text_take_word(&line.text));
    return gomocup ? DIALECT_GOMOCUP : DIALECT_OWN;
}

Outcome server_step(Server *server) {
    Line line;
    if (server->session.leaving || !session_next_line(&server->session, &line))
        return NO_MORE_LINES;
    Line whole = line;
    if (line.fault == LINE_OK) {
        line.text = uncover_request(text_trim(line.text));
        if (is_blank_or_comment(line.text))
            return LINE_SERVED;
    }
    if (server->dialect == DIALECT_UNDECIDED)
        server->dialect = dialect_opened_by(whole);
    bool succeeded = server->dialect == DIALECT_GOMOCUP ? gomocup_answer(&server->gomocup, line)
                                                        : commands_answer(&server->session, line);
    return succeeded ? LINE_SERVED : LINE_REFUSED;
}

bool server_close(Server *server) {
    output_flush(&server->session.output);
    session_release(&server->session);
    return !server->session.output.lost;
}
