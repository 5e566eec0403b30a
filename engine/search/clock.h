// How long to think with a clock. Times are in milliseconds.
#ifndef TTT_SEARCH_CLOCK_H
#define TTT_SEARCH_CLOCK_H

#include <stdint.h>

// This move's share of the time left, and of the increment that comes after each move.
uint64_t clock_share(uint64_t left, uint64_t increment, int free_cells);

// What may be spent so that the reply arrives within `time`; at least 1.
uint64_t clock_less_margin(uint64_t time);

#endif
