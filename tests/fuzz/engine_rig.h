// What the engine's two fuzz targets share: a server that is served one line at a time, beside an
// independent reading of where the lines end.
#ifndef TTT_TESTS_ENGINE_RIG_H
#define TTT_TESTS_ENGINE_RIG_H

#include <stdio.h>

#include "shell/server.h"
#include "support/memory_port.h"

#define REQUIRE(promise) ((promise) ? (void)0 : broken(#promise))

enum { CONSIDERED_SEARCHES = 4 };

typedef struct {
    Memory memory;
    Port port;
    Text unserved;
    int searches;
    Server server;
    // About the line that was served last:
    Text line;
    bool sound;   // neither too long nor holding a NUL
    bool request; // not a blank line or a comment
    bool refused;
    Text output;
} Rig;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline _Noreturn void broken(const char *promise) {
    fprintf(stderr, "broken promise: %s\n", promise);
    abort();
}

static inline bool begins_with(Text text, const char *prefix) {
    return text.length >= strlen(prefix) && memcmp(text.start, prefix, strlen(prefix)) == 0;
}

static inline bool same_board(const Board *a, const Board *b) {
    return a->shape.width == b->shape.width && a->shape.height == b->shape.height &&
           a->shape.k == b->shape.k && a->turn == b->turn && a->marks == b->marks &&
           memcmp(a->rays, b->rays, sizeof a->rays) == 0;
}

static inline void rig_open(Rig *rig, const uint8_t *data, size_t size, Dialect dialect) {
    Text script = {(const char *)data, size};
    rig->memory = (Memory){.unread = script, .largest_chunk = size % 2 ? 40 : 0, .random = {size}};
    rig->port = memory_port(&rig->memory);
    rig->unserved = text_after(script, begins_with(script, "\xEF\xBB\xBF") ? 3 : 0);
    rig->searches = 0;
    REQUIRE(server_open(&rig->server, &rig->port));
    rig->server.engine->dialect = dialect;
    rig->server.engine->session.settings.hash_mb = 1;
}

// The first request after a CR takes the place of a line that would get no reply.
static inline void rig_uncover_request(Rig *rig) {
    Text head = rig->line;
    const char *cr = memchr(head.start, '\r', head.length);
    if (!cr)
        return;
    head.length = (size_t)(cr - head.start);
    if (!begins_with(head, "#") && !text_is(text_take_word(&head), "info"))
        return;
    for (Text rest = rig->line; rest.length > 0; rest = text_after(rest, 1)) {
        Text next = text_trim(text_after(rest, 1));
        if (rest.start[0] == '\r' && next.length > 0 && !begins_with(next, "#") &&
            !begins_with(next, "\r")) {
            rig->line = rest;
            return;
        }
    }
}

static inline void rig_read_line(Rig *rig) {
    text_take_until(&rig->unserved, '\n', &rig->line);
    if (rig->line.length > 0 && rig->line.start[rig->line.length - 1] == '\r')
        rig->line.length--;
    rig->sound = rig->line.length <= 16384 && !memchr(rig->line.start, 0, rig->line.length);
    rig->line = text_trim(rig->line);
    rig_uncover_request(rig);
    rig->request = !rig->sound || (rig->line.length > 0 && rig->line.start[0] != '#');
}

// A search is cut short by a reader that seems to leave, and is then back for the reply.
static inline bool rig_serve_line(Rig *rig) {
    Session *session = &rig->server.engine->session;
    int patience = rig->searches < CONSIDERED_SEARCHES ? 3 : 1;
    rig->memory.patience = patience;
    rig->memory.written_length = 0;
    Outcome outcome = server_step(&rig->server);
    rig->searches += rig->memory.patience < patience;
    rig->server.output_lost = false;
    server_flush(&rig->server);
    rig->output =
        (Text){rig->memory.written_length ? rig->memory.written : "", rig->memory.written_length};
    if (outcome == NO_MORE_LINES) {
        REQUIRE(rig->output.length == 0 && (session->leaving || rig->unserved.length == 0));
        return false;
    }
    rig->refused = outcome == LINE_REFUSED;
    rig_read_line(rig);
    return true;
}

// Takes a whole line of printable ASCII off the output.
static inline Text rig_take_output(Rig *rig) {
    Text line;
    REQUIRE(text_take_until(&rig->output, '\n', &line));
    REQUIRE(line.length > 0 && line.start[line.length - 1] != ' ');
    for (size_t i = 0; i < line.length; i++)
        REQUIRE(line.start[i] >= ' ' && line.start[i] <= '~');
    return line;
}

static inline void rig_close(Rig *rig) {
    REQUIRE(server_close(&rig->server));
    free(rig->memory.written);
}

#endif
