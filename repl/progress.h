// The line on a terminal that shows how a long search is getting on.
#ifndef TTT_REPL_PROGRESS_H
#define TTT_REPL_PROGRESS_H

#include <stdint.h>

typedef struct {
    int width; // of what is on the screen
    int drawn_at_ms;
} Progress;

// Draws the line over its old self, once the search has taken half a second.
void progress_update(Progress *progress, int elapsed_ms, uint64_t nodes);

// Blanks the line, and the ^C that the terminal may have echoed on it.
void progress_erase(const Progress *progress);

#endif
