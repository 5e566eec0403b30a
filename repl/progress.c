#include "progress.h"

#include <inttypes.h>
#include <stdio.h>

#include "signals.h"

enum { QUIET_MS = 500, REDRAW_MS = 100, ECHO_WIDTH = 8 };

void progress_update(Progress *progress, int elapsed_ms, uint64_t nodes) {
    if (elapsed_ms < QUIET_MS || elapsed_ms < progress->drawn_at_ms + REDRAW_MS)
        return;
    // Both numbers only grow, so the new line covers the old one.
    progress->width = printf("\rThinking: %d.%d s, %" PRIu64 " positions (Ctrl-C to stop)",
                             elapsed_ms / 1000, elapsed_ms / 100 % 10, nodes);
    progress->drawn_at_ms = elapsed_ms;
    (void)fflush(stdout);
}

void progress_erase(const Progress *progress) {
    if (progress->width > 0 || signals_interrupted())
        printf("\r%*s\r", progress->width + ECHO_WIDTH, "");
}
