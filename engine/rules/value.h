// What a position is worth to the side to move, with best play by both.
#ifndef TTT_RULES_VALUE_H
#define TTT_RULES_VALUE_H

typedef enum { VALUE_UNKNOWN, VALUE_LOSS, VALUE_DRAW, VALUE_WIN } Value;

// 1 for a win, -1 for a loss, and otherwise 0.
static inline int value_sign(Value value) {
    return (value == VALUE_WIN) - (value == VALUE_LOSS);
}

static inline Value value_of_sign(int sign) {
    return sign > 0 ? VALUE_WIN : sign < 0 ? VALUE_LOSS : VALUE_DRAW;
}

// The value for the other side.
static inline Value value_reversed(Value value) {
    return value == VALUE_UNKNOWN ? value : value_of_sign(-value_sign(value));
}

// Any proved value counts as better than none.
static inline Value value_better(Value a, Value b) {
    return a > b ? a : b;
}

#endif
