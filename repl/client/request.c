#include "client/request.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "io/report.h"
#include "io/signals.h"

enum { PATIENCE_MS = 5000, TICK_MS = 50 };
enum { DATA_LINE_BYTES = 4096 }; // encoded, they fit a line and an empty pipe
enum { QUIET_MS = 500, REDRAW_MS = 100, ECHO_WIDTH = 8 };

typedef struct {
    Request request;
    int64_t looked_at_ms;
    int elapsed_ms;
    bool stop_sent;
    uint64_t nodes;
    int progress_width, progress_at_ms; // of the progress line that is on the screen
} Wait;

static int64_t now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

// A long gap means that the REPL was suspended, which is not held against the engine.
static void count_time(Wait *wait) {
    int64_t gap = now_ms() - wait->looked_at_ms;
    wait->looked_at_ms += gap;
    wait->elapsed_ms += gap < 10L * TICK_MS ? (int)gap : TICK_MS;
}

// Draws the line over its old self, which it covers, since both numbers only grow.
static void draw_progress(Wait *wait) {
    int elapsed_ms = wait->elapsed_ms;
    if (elapsed_ms < QUIET_MS || elapsed_ms < wait->progress_at_ms + REDRAW_MS)
        return;
    wait->progress_width = printf("\rThinking: %d.%d s, %" PRIu64 " positions (Ctrl-C to stop)",
                                  elapsed_ms / 1000, elapsed_ms / 100 % 10, wait->nodes);
    wait->progress_at_ms = elapsed_ms;
    (void)fflush(stdout);
}

// Also blanks the ^C that the terminal may have echoed.
static void erase_progress(const Wait *wait) {
    if (wait->progress_width > 0 || signals_interrupted())
        printf("\r%*s\r", wait->progress_width + ECHO_WIDTH, "");
}

bool link_fault(Link *link, const char *fault) {
    (void)snprintf(link->fault, sizeof link->fault, "%s", fault);
    return false;
}

static bool await_line(Link *link, Wait *wait, TextLine *line) {
    bool searching = wait->request.search_ms > 0;
    while (!lines_take(&link->child.replies, line)) {
        if (link->child.replies.ended)
            return link_fault(link, "died");
        if (wait->elapsed_ms > wait->request.search_ms + PATIENCE_MS)
            return link_fault(link, "does not answer");
        if (searching && signals_interrupted() && !wait->stop_sent)
            wait->stop_sent = child_send(&link->child, "stop");
        if (searching && link->shows_progress)
            draw_progress(wait);
        child_read(&link->child, TICK_MS);
        count_time(wait);
    }
    return true;
}

static void require_room(const Buffer *buffer) {
    if (buffer->failed)
        fail(EXIT_FAILURE, "out of memory");
}

static void take_info(Link *link, Wait *wait, Text words) {
    uint64_t nodes = 0;
    Text rest = words;
    Text kind = text_take_word(&rest);
    if (text_is(kind, "data")) {
        char bytes[LINE_LIMIT];
        buffer_add(&link->received.data, (Text){bytes, text_percent_decode(&rest, bytes)});
    } else if (!text_holds(kind, '=')) {
        buffer_add(&link->received.lines, words);
        buffer_add_byte(&link->received.lines, '\n');
    } else if (text_to_number(value_of(words, "nodes"), &nodes) == NUMBER_OK &&
               nodes > wait->nodes) {
        wait->nodes = nodes;
    }
    require_room(&link->received.data);
    require_room(&link->received.lines);
}

static bool await_reply(Link *link, Wait *wait, ReplyForm form, Reply *reply) {
    TextLine line;
    while (await_line(link, wait, &line)) {
        if (line.overlong || !reply_parse(line.text, form, link->numbering, reply)) {
            (void)snprintf(link->fault, sizeof link->fault,
                           "does not speak the protocol: it said '%s'", quote(line.text).text);
            return false;
        }
        if (reply->kind != REPLY_INFO)
            return true;
        take_info(link, wait, reply->words);
    }
    return false;
}

static bool exchange(Link *link, Request request, Reply *reply) {
    // If this fails, what the engine wrote before it died tells more than the failure does.
    (void)child_send(&link->child, request.text);
    Wait wait = {.request = request, .looked_at_ms = now_ms()};
    received_release(&link->received);
    bool answered = await_reply(link, &wait, request.form, reply);
    if (answered) {
        buffer_add(&link->received.words, reply->words);
        require_room(&link->received.words);
        reply->words = buffer_text(&link->received.words);
    }
    if (answered && wait.stop_sent) {
        Reply to_stop;
        answered = await_reply(link, &wait, PLAIN, &to_stop);
    }
    if (link->shows_progress && request.search_ms > 0)
        erase_progress(&wait);
    return answered;
}

typedef struct {
    char text[sizeof "data " + 3L * DATA_LINE_BYTES];
} DataLine;

static void take_data_line(Text *data, DataLine *line) {
    Text piece = {data->start, data->length < DATA_LINE_BYTES ? data->length : DATA_LINE_BYTES};
    char *at = line->text + snprintf(line->text, sizeof *line, "data ");
    at[text_percent_encode(piece, at)] = '\0';
    *data = text_after(*data, piece.length);
}

bool request_send(Link *link, Request request, Reply *reply) {
    for (Text data = request.data; data.length > 0;) {
        DataLine line;
        take_data_line(&data, &line);
        if (!exchange(link, (Request){.text = line.text}, reply))
            return false;
        if (reply->kind == REPLY_ERROR) { // what was taken must not reach the next request
            Reply dropped;
            return exchange(link, (Request){.text = "data"}, &dropped);
        }
    }
    return exchange(link, request, reply);
}

void request_write(Request request, Buffer *lines) {
    for (Text data = request.data; data.length > 0;) {
        DataLine line;
        take_data_line(&data, &line);
        buffer_add(lines, text_of(line.text));
        buffer_add_byte(lines, '\n');
    }
    buffer_add(lines, text_of(request.text));
    buffer_add_byte(lines, '\n');
    require_room(lines);
}

void received_release(Received *received) {
    buffer_release(&received->data);
    buffer_release(&received->lines);
    buffer_release(&received->words);
}
