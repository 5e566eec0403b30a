#include "exchange.h"

#include <stdio.h>
#include <time.h>

#include "progress.h"
#include "quote.h"
#include "signals.h"

enum { PATIENCE_MS = 5000, TICK_MS = 50 };

typedef struct {
    Request request;
    int64_t looked_at_ms;
    int elapsed_ms;
    bool stop_sent;
    uint64_t nodes;
    Progress progress;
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

bool link_fault(Link *link, const char *fault) {
    (void)snprintf(link->fault, sizeof link->fault, "%s", fault);
    return false;
}

static bool await_line(Link *link, Wait *wait, Line *line) {
    bool searching = wait->request.search_ms > 0;
    while (!lines_take(&link->child.replies, line)) {
        if (link->child.replies.ended)
            return link_fault(link, "died");
        if (wait->elapsed_ms > wait->request.search_ms + PATIENCE_MS)
            return link_fault(link, "does not answer");
        if (searching && signals_interrupted() && !wait->stop_sent)
            wait->stop_sent = child_send(&link->child, "stop");
        if (searching && link->shows_progress)
            progress_update(&wait->progress, wait->elapsed_ms, wait->nodes);
        child_read(&link->child, TICK_MS);
        count_time(wait);
    }
    return true;
}

static bool await_reply(Link *link, Wait *wait, unsigned parts, Reply *reply) {
    Line line;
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

bool exchange(Link *link, Request request, Reply *reply) {
    // If this fails, what the engine wrote before it died tells more than the failure does.
    (void)child_send(&link->child, request.text);
    Wait wait = {.request = request, .looked_at_ms = now_ms()};
    bool answered = await_reply(link, &wait, request.parts, reply);
    if (answered && wait.stop_sent) {
        Reply to_stop;
        answered = await_reply(link, &wait, 0, &to_stop);
    }
    if (link->shows_progress && request.search_ms > 0)
        progress_erase(&wait.progress);
    return answered;
}
