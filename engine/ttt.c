// Takes a line, and hands it to the dialect that the engine speaks.
#include "library.h"

#include <stdlib.h>

#include "protocol/commands.h"

TttEngine *ttt_open(void) {
    TttEngine *engine = malloc(sizeof *engine);
    if (!engine)
        return NULL;
    engine->has_had_line = false;
    engine->dialect = DIALECT_UNDECIDED;
    gomocup_init(&engine->gomocup, &engine->session);
    if (session_init(&engine->session))
        return engine;
    ttt_close(engine);
    return NULL;
}

void ttt_close(TttEngine *engine) {
    if (engine)
        session_release(&engine->session);
    free(engine);
}

void ttt_stop(TttEngine *engine) {
    atomic_store(&engine->session.is_told_to_stop, true);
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
    if (!text_holds(line, '\r') || !text_take_until(&rest, '\r', &piece) ||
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

static const char *fault_of(Text line) {
    if (line.length > MAX_LINE)
        return "the line is longer than 16384 bytes";
    if (text_holds(line, '\0'))
        return "the line holds a NUL byte, as UTF-16 text does; send ASCII or UTF-8";
    return text_holds(line, '\n') ? "the request holds a line end; send one line at a time" : NULL;
}

bool library_request(TttEngine *engine, Text line, TttOnLine *on_line, void *context) {
    session_begin_request(&engine->session, on_line, context);
    if (!engine->has_had_line)
        text_skip(&line, UTF8_BYTE_ORDER_MARK);
    engine->has_had_line = true;
    line = text_without_line_end(line);

    Line request = {line, fault_of(line)};
    if (!request.fault) {
        request.text = uncover_request(text_trim(line));
        if (is_blank_or_comment(request.text))
            return true;
    }
    if (engine->dialect == DIALECT_UNDECIDED) {
        bool is_gomocup = !request.fault && gomocup_opens_with(text_take_word(&line));
        engine->dialect = is_gomocup ? DIALECT_GOMOCUP : DIALECT_OWN;
    }
    return engine->dialect == DIALECT_GOMOCUP ? gomocup_answer(&engine->gomocup, request)
                                              : commands_answer(&engine->session, request);
}

bool ttt_request(TttEngine *engine, const char *request, TttOnLine *on_line, void *context) {
    return library_request(engine, text_of(request), on_line, context);
}
