#include "search/tactics.h"

static bool can_make_four(const Position *position, Side side) {
    int count = 0;
    for (Threat threat = THREAT_FOUR; threat < THREAT_FIVE; threat++)
        count += position_count(position, side, threat);
    return count > 0;
}

int tactics_block(const Position *position, Side side, int spot) {
    Direction direction = ACROSS;
    while (position_pattern(position, side, spot, direction) < PATTERN_FOUR)
        direction++;
    uint32_t places = position_finishers(position, side, spot, direction);
    return spot_along(spot, direction, __builtin_ctz(places));
}

// The block of the four is in another ray than the three, so only a four of its own can help.
// A restricted side cannot count on its three, whose next move may be a foul.
static bool has_winning_four_three(const Position *position) {
    Side mover = position->turn;
    if (position_count(position, mover, THREAT_FOUR_THREE) == 0 ||
        mover == position->rule.restricted)
        return false;
    int block = tactics_block(position, mover, position_find(position, mover, THREAT_FOUR_THREE));
    return position_threat(position, opponent(mover), block) < THREAT_FOUR;
}

static bool is_block_forbidden(const Position *position) {
    return position->turn == position->rule.restricted &&
           position_is_foul(position,
                            position_find(position, opponent(position->turn), THREAT_FIVE));
}

int tactics_verdict(const Position *position) {
    Side mover = position->turn;
    Side waiter = opponent(mover);
    if (position_count(position, mover, THREAT_FIVE) > 0)
        return win_in(position, 1);
    int to_block = position_count(position, waiter, THREAT_FIVE);
    if (to_block > 0)
        return to_block > 1 || is_block_forbidden(position) ? -win_in(position, 2) : UNDECIDED;
    if (position_count(position, mover, THREAT_OPEN_FOUR) > 0)
        return win_in(position, 3);
    // One mark cannot stop two threes, and a waiter without fours cannot gain the time for more.
    if (has_winning_four_three(position) ||
        (position_count(position, mover, THREAT_THREE_THREE) > 0 &&
         !can_make_four(position, waiter)))
        return win_in(position, 5);
    return UNDECIDED;
}
