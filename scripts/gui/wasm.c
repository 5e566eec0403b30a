// The library as a WebAssembly module. The worker writes a request into the module's memory and
// asks for it to be answered, and gets each line through a function that it supplies.
#include <string.h>

#include "ttt.h"

// A longer line is cut here, and is then still one that the engine refuses.
enum { REQUEST_ROOM = 1 << 15 };

__attribute__((import_module("page"), import_name("line"))) void page_line(const char *line,
                                                                           size_t length);
__attribute__((export_name("room"))) char *request_room(void);
__attribute__((export_name("answer"))) bool answer_request(void);

static char request[REQUEST_ROOM];

char *request_room(void) {
    return request;
}

static void send_line(void *context, const char *line) {
    (void)context;
    page_line(line, strlen(line));
}

// Returns false if there is no memory for an engine.
bool answer_request(void) {
    static TttEngine *engine;
    engine = engine ? engine : ttt_open();
    if (engine)
        ttt_request(engine, request, send_line, NULL);
    return engine != NULL;
}
