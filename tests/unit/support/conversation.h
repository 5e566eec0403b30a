// Runs the engine's request loop inside a test.
#ifndef TTT_TESTS_CONVERSATION_H
#define TTT_TESTS_CONVERSATION_H

#include "shell/server.h"
#include "support/memory_port.h"

typedef struct {
    Memory memory;
    Port port;
    Server server;
} Conversation;

Conversation *conversation_open(void);

// Sends one line, without its line end, and returns all that it was answered with, without the last
// line end. The answer lasts until the next call.
const char *conversation_ask(Conversation *conversation, const char *request);

void conversation_close(Conversation *conversation);

// Serves all of memory->unread on a new engine. Afterwards memory->written is not NULL.
void serve_script(Memory *memory);

#endif
