#include "client/request.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>

#include "io/report.h"
#include "io/signals.h"

enum { PATIENCE_MS = 5000, TICK_MS = 50 };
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

static bool await_reply(Link *link, Wait *wait, unsigned parts, Reply *reply) {
    TextLine line;
    while (await_line(link, wait, &line)) {
        if (line.overlong || !reply_parse(line.text, link->base, link->cells, reply) ||
            (reply->kind == REPLY_OK && (reply->parts & parts) != parts)) {
            (void)snprintf(link->fault, sizeof link->fault,
                           "does not speak the protocol: it said '%s'", quote(line.text).text);
            return false;
        }
        if (reply->kind != REPLY_INFO)
            return true;
        if (reply->nodes > wait->nodes)
            wait->nodes = reply->nodes;
    }
    return false;
}

bool request_send(Link *link, Request request, Reply *reply) {
    // If this fails, what the engine wrote before it died tells more than the failure does.
    (void)child_send(&link->child, request.text);
    Wait wait = {.request = request, .looked_at_ms = now_ms()};
    bool answered = await_reply(link, &wait, request.parts, reply);
    if (answered && wait.stop_sent) {
        Reply to_stop;
        answered = await_reply(link, &wait, 0, &to_stop);
    }
    if (link->shows_progress && request.search_ms > 0)
        erase_progress(&wait);
    return answered;
}
