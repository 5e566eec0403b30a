// The ttt engine as a library. It takes the requests of PROTOCOL.txt and gives their replies.
// Engines share nothing, so several can work at once, each on one request at a time.
#ifndef TTT_H
#define TTT_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct TttEngine TttEngine;

// Gets each info line and then the reply, with no line end, on the thread that made the request.
// The line lasts until it returns. Of the functions below, it may call only ttt_stop on this
// engine.
typedef void TttOnLine(void *context, const char *line);

// Returns NULL without memory.
TttEngine *ttt_open(void);

// Answers one line, which may have its line end. Returns false if the reply was an error.
// `on_line` may be NULL. A search may take up to 8 MB of the caller's stack.
bool ttt_request(TttEngine *engine, const char *request, TttOnLine *on_line, void *context);

// Ends the running search, if there is one, with its normal reply. Any thread may call it.
void ttt_stop(TttEngine *engine);

// No request may be running. NULL is allowed.
void ttt_close(TttEngine *engine);

#ifdef __cplusplus
}
#endif

#endif
