// How far a mistyped word is from the one that was meant.
#ifndef TTT_REPL_SPELLING_H
#define TTT_REPL_SPELLING_H

#include "text.h"

enum { MAX_SPELLED_LENGTH = 15 };

// The fewest letters to add, drop, change or swap with a neighbour that turn one word into the
// other, whatever their case. INT_MAX if either is longer than MAX_SPELLED_LENGTH.
int spelling_distance(Text typed, Text meant);

#endif
