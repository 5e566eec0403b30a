#include "protocol/session.h"

bool session_init(Session *session) {
    session->look_ahead = NULL;
    atomic_init(&session->is_told_to_stop, false);
    session->leaving = false;
    session->settings = (Settings){.hash_mb = DEFAULT_HASH_MB, .base = 1};
    search_init(&session->search);
    session->output.length = 0;
    session->data = (Buffer){0};
    session->record.tree = (Tree){0};
    Game game;
    game_init(&game, (Shape){MIN_SIDE, MIN_SIDE, MIN_K}, SIDE_X);
    return record_start(&session->record, &game);
}

void session_release(Session *session) {
    search_release(&session->search);
    buffer_release(&session->data);
    record_release(&session->record);
}

bool session_reserve(Session *session, size_t megabytes, Purpose purpose) {
    return search_reserve(&session->search, megabytes, purpose) ||
           refuse(&session->refusal, NO_MEMORY,
                  "there is no room for a table of %zu MB; set a smaller hash", megabytes);
}

void session_begin_request(Session *session, TttOnLine *on_line, void *context) {
    atomic_store_explicit(&session->is_told_to_stop, false, memory_order_relaxed);
    session->leaving = false;
    session->output.on_line = on_line;
    session->output.context = context;
}

Waiting session_poll(Session *session, LineTest *interrupts) {
    Waiting waiting = {.interruption = text_of("")};
    if (session->look_ahead)
        waiting = session->look_ahead(session->output.context, interrupts);
    waiting.must_stop |= atomic_load(&session->is_told_to_stop);
    return waiting;
}
