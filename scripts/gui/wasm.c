// The library as a WebAssembly module. The worker writes a request into the module's memory and
// asks for it to be answered, and gets each line through a function that it supplies.
#include <locale.h>
#include <string.h>

#include "ttt.h"

// A longer line is cut here, and is then still one that the engine refuses.
enum { REQUEST_ROOM = 1 << 15 };

// The Makefile has the linker import the first and export the others.
void page_line(const char *line, size_t length);
char *request_room(void);
bool answer_request(void);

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
    // Under any other locale, wasi-libc's iconv drops all but ASCII from the UTF-8 that it writes.
    if (!engine && setlocale(LC_CTYPE, "C.UTF-8"))
        engine = ttt_open();
    if (engine)
        ttt_request(engine, request, send_line, NULL);
    return engine != NULL;
}
