// What a position is worth to the side to move, with best play by both.
#ifndef TTT_RULES_VALUE_H
#define TTT_RULES_VALUE_H

typedef enum { VALUE_UNKNOWN, VALUE_LOSS, VALUE_DRAW, VALUE_WIN } Value;

#endif
