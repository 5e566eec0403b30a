#include "search/heuristic/tactics.h"

enum { LONGEST_RUN = 12 };

// A four that also makes a three leaves another four to play, so the run can go on.
static const Threat USEFUL_FOUR = THREAT_FOUR_CLOSED_THREE;

static int win_in(const Position *position, int plies) {
    return WIN_SCORE - position->ply - plies;
}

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
    Lane lane = position->lanes[direction][spot_lane(spot, direction)];
    uint32_t places = lane_finishers(lane, position->shape.k, side, spot_place(spot, direction));
    return spot_along(spot, direction, __builtin_ctz(places));
}

// The block of the four is in another lane than the three, so only a four of its own can help.
static bool has_winning_four_three(const Position *position) {
    Side mover = position->turn;
    if (position_count(position, mover, THREAT_FOUR_THREE) == 0)
        return false;
    int block = tactics_block(position, mover, position_find(position, mover, THREAT_FOUR_THREE));
    return position_threat(position, opponent(mover), block) < THREAT_FOUR;
}

int tactics_verdict(const Position *position) {
    Side mover = position->turn;
    Side waiter = opponent(mover);
    if (position_count(position, mover, THREAT_FIVE) > 0)
        return win_in(position, 1);
    int to_block = position_count(position, waiter, THREAT_FIVE);
    if (to_block > 0)
        return to_block > 1 ? -win_in(position, 2) : UNDECIDED;
    if (position_count(position, mover, THREAT_OPEN_FOUR) > 0)
        return win_in(position, 3);
    // One mark cannot stop two threes, and a waiter without fours cannot gain the time for more.
    if (has_winning_four_three(position) ||
        (position_count(position, mover, THREAT_THREE_THREE) > 0 &&
         !can_make_four(position, waiter)))
        return win_in(position, 5);
    return UNDECIDED;
}

static int continue_run(Position *position, Budget *budget, int fours_left);

// Plays a four and its block, and goes on from there.
static int try_four(Position *position, Budget *budget, int spot, int fours_left) {
    if (fours_left == 0 || position->ply + 2 > MAX_PLY || !budget_spend(budget, 2))
        return UNDECIDED;
    if (position_threat(position, position->turn, spot) == THREAT_OPEN_FOUR)
        return win_in(position, 3);
    int block = tactics_block(position, position->turn, spot);
    position_play(position, spot);
    position_play(position, block);
    int score = tactics_verdict(position);
    if (score == UNDECIDED)
        score = continue_run(position, budget, fours_left - 1);
    position_undo(position);
    position_undo(position);
    return score > 0 ? score : UNDECIDED;
}

// Only fours that the last one helped to make are tried: the others could have come first.
static int continue_run(Position *position, Budget *budget, int fours_left) {
    Side mover = position->turn;
    if (position_count(position, opponent(mover), THREAT_FIVE) > 0) {
        int spot = position_find(position, opponent(mover), THREAT_FIVE);
        bool keeps_going = position_threat(position, mover, spot) >= THREAT_FOUR;
        return keeps_going ? try_four(position, budget, spot, fours_left) : UNDECIDED;
    }
    const Step *last = &position->steps[position->ply - 1];
    int score = UNDECIDED;
    for (int i = 0; i < last->change_count && score == UNDECIDED; i++) {
        Change change = last->changes[i];
        Threat threat = position_threat(position, mover, change.spot);
        if (threat >= USEFUL_FOUR && threat > crossing_for(position, mover, change.before)->threat)
            score = try_four(position, budget, change.spot, fours_left);
    }
    return score;
}

int tactics_run_of_fours(Position *position, Budget *budget) {
    int16_t spots[MAX_CELLS];
    int count = spots_list(&position_tally(position, position->turn)->fours, spots);
    int score = UNDECIDED;
    for (int i = 0; i < count && score == UNDECIDED; i++)
        if (position_threat(position, position->turn, spots[i]) >= USEFUL_FOUR)
            score = try_four(position, budget, spots[i], LONGEST_RUN);
    return score;
}
