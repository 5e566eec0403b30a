#include "support/conversation.h"

static void *allocate(size_t size) {
    void *block = malloc(size);
    if (!block)
        abort();
    return block;
}

Conversation *conversation_open(void) {
    Conversation *conversation = allocate(sizeof *conversation);
    conversation->memory = (Memory){0};
    conversation->port = memory_port(&conversation->memory);
    if (!server_open(&conversation->server, &conversation->port))
        abort();
    return conversation;
}

const char *conversation_ask(Conversation *conversation, const char *request) {
    size_t length = strlen(request);
    char *line = allocate(length + 1);
    memcpy(line, request, length + 1);
    line[length] = '\n';

    Memory *memory = &conversation->memory;
    memory->unread = (Text){line, length + 1};
    memory->written_length = 0;
    server_step(&conversation->server);
    server_flush(&conversation->server);
    free(line);
    if (memory->written_length == 0)
        return "";
    memory->written[memory->written_length - 1] = '\0';
    return memory->written;
}

void conversation_close(Conversation *conversation) {
    server_close(&conversation->server);
    free(conversation->memory.written);
    free(conversation);
}

void serve_script(Memory *memory) {
    Port port = memory_port(memory);
    Server *server = allocate(sizeof *server);
    if (!server_open(server, &port))
        abort();
    while (server_step(server) != NO_MORE_LINES)
        continue;
    server_close(server);
    free(server);
    if (!memory->written)
        memory_write(memory, "", 0);
}
