#include "search/history.h"

#include <string.h>

enum { SEEDED_HISTORY = 512, LEAST_RATE = 2, MOST_RATE = 64 };

static size_t patterns_slot(const Position *position, int spot) {
    uint32_t hash = (position->patterns[spot] + position->turn * 0x68E31DA5U) * 0x9E3779B1U >> 18;
    return (hash + (uint32_t)spot) % PATTERNS_SLOTS;
}

void history_init(History *history, Random *random) {
    memset(history, 0, sizeof *history);
    for (int ply = 0; ply <= MAX_PLY; ply++)
        history->killers[ply] = NO_SPOT;
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        for (int spot = 0; spot < MAX_SPOTS; spot++)
            history->by_spot[side][spot] = (int16_t)(random_next(random) % SEEDED_HISTORY);
}

void history_add_to_policy(const History *history, HistoryWeights weights, const Position *position,
                           MovePicker *picker) {
    int killer = history->killers[position->ply];
    for (int i = 0; i < picker->count; i++) {
        int spot = picker->spots[i];
        int sum = history->by_spot[position->turn][spot] * weights.by_spot +
                  history->by_patterns[patterns_slot(position, spot)] * weights.by_patterns;
        picker->policy[i] =
            (int16_t)(picker->policy[i] + sum / MAX_HISTORY + (spot == killer) * weights.killer);
    }
}

// The entry goes so many 256ths of the way to its limit, so that old results fade.
static void approach(int16_t *entry, int limit, int rate) {
    *entry = (int16_t)(*entry + rate * limit / 256 - *entry * rate / 256);
}

// An entry by patterns is met less often, so it learns twice as fast.
void history_reward(History *history, const Position *position, const MovePicker *picker,
                    int depth) {
    int rate = clamp(LEAST_RATE + depth / 4, LEAST_RATE, MOST_RATE);
    int cutoff = picker->taken - 1;
    for (int i = 0; i <= cutoff; i++) {
        int spot = picker->spots[i];
        int limit = i == cutoff ? MAX_HISTORY : -MAX_HISTORY;
        approach(&history->by_spot[position->turn][spot], limit, rate);
        approach(&history->by_patterns[patterns_slot(position, spot)], limit, 2 * rate);
    }
    history->killers[position->ply] = picker->spots[cutoff];
}
