#include "search/movepick.h"

#include "search/tactics.h"

static void add_places(SpotSet *set, int spot, Direction direction, uint32_t places) {
    for (; places; places &= places - 1)
        spots_add(set, spot_along(spot, direction, __builtin_ctz(places)));
}

// In each ray where `side` has at least this pattern at the spot, adds the cells that bear on it.
static void add_rays(SpotSet *set, const Position *position, Side side, int spot, Pattern least) {
    for (Direction direction = ACROSS; direction < DIRECTIONS; direction++) {
        if (position_pattern(position, side, spot, direction) < least)
            continue;
        for (uint32_t left = position_reach(position, spot, direction); left; left &= left - 1) {
            int other = spot_along(spot, direction, __builtin_ctz(left));
            if (position_pattern(position, side, other, direction) >= PATTERN_THREE)
                spots_add(set, other);
        }
    }
}

// An open four is stopped only in its own cell or in one that would finish it.
static SpotSet stops_of_open_four(const Position *position, int spot) {
    Side them = opponent(position->turn);
    SpotSet stops = {0};
    spots_add(&stops, spot);
    for (Direction direction = ACROSS; direction < DIRECTIONS; direction++) {
        if (position_pattern(position, them, spot, direction) < PATTERN_FOUR)
            continue;
        add_places(&stops, spot, direction, position_finishers(position, them, spot, direction));
    }
    return stops;
}

// A four-three is stopped in one of its rays, or by arranging that its block makes a four.
static SpotSet stops_of_four_three(const Position *position, int spot, int block) {
    SpotSet stops = {0};
    spots_add(&stops, block);
    add_rays(&stops, position, opponent(position->turn), spot, PATTERN_OPEN_THREE);
    add_rays(&stops, position, position->turn, block, PATTERN_THREE);
    return stops;
}

// Returns false if the opponent would not win by a mark at this spot.
static bool find_stops(const Position *position, int spot, SpotSet *stops) {
    Side them = opponent(position->turn);
    Threat threat = position_threat(position, them, spot);
    if (threat == THREAT_OPEN_FOUR) {
        *stops = stops_of_open_four(position, spot);
        return true;
    }
    if (threat != THREAT_FOUR_THREE || them == position->rule.restricted)
        return false;
    int block = tactics_block(position, them, spot);
    if (position_threat(position, position->turn, block) >= THREAT_FOUR)
        return false;
    *stops = stops_of_four_three(position, spot, block);
    return true;
}

// A defence stops all of the opponent's wins at once, or gains time with a four. Returns false if
// there is nothing to defend against.
static bool find_defences(const Position *position, SpotSet *defences) {
    if (!is_under_threat(position))
        return false;
    int16_t spots[MAX_CELLS];
    int count = spots_list(&position_tally(position, opponent(position->turn))->fours, spots);
    bool found = false;
    for (int i = 0; i < count; i++) {
        SpotSet stops;
        if (!find_stops(position, spots[i], &stops))
            continue;
        if (found)
            spots_keep_only(&stops, defences);
        *defences = stops;
        found = true;
    }
    return found;
}

// The cells within two king's moves of a mark, and those where the opponent would make a four.
static SpotSet near_marks(const Position *position) {
    enum { RADIUS = 2 };
    uint32_t near[MAX_SIDE + 2 * RADIUS] = {0};
    for (int row = 0; row < position->shape.height; row++) {
        Ray ray = position->rays[ACROSS][row];
        uint32_t marks = (uint32_t)(ray ^ ray >> 32);
        marks |= marks << 1 | marks >> 1;
        marks |= marks << 1 | marks >> 1;
        for (int i = 0; i <= 2 * RADIUS; i++)
            near[row + i] |= marks;
    }
    SpotSet set = position_tally(position, opponent(position->turn))->fours;
    for (int row = 0; row < position->shape.height; row++)
        spots_add_row(&set, row, near[row + RADIUS] & ray_free_places(position->rays[ACROSS][row]));
    return set;
}

bool is_under_threat(const Position *position) {
    Side them = opponent(position->turn);
    return position_count(position, them, THREAT_OPEN_FOUR) > 0 ||
           position_count(position, them, THREAT_FOUR_THREE) > 0;
}

void picker_list(const Position *position, MovePicker *picker) {
    Side mover = position->turn;
    SpotSet set;
    picker->are_defences = find_defences(position, &set);
    if (!picker->are_defences)
        set = near_marks(position);
    spots_add_all(&set, &position_tally(position, mover)->fours);
    int listed = spots_list(&set, picker->spots);
    int count = 0;
    for (int i = 0; i < listed; i++) {
        int spot = picker->spots[i];
        picker->spots[count] = (int16_t)spot;
        count += position->patterns[spot] != 0 && position_allows(position, spot);
    }
    picker->count = count;
    picker->taken = 0;
}

void picker_init(Position *position, MovePicker *picker) {
    picker_list(position, picker);
    position_policy(position, picker->spots, picker->count, picker->policy);
}

// Puts the moves that make or stop something first, and returns how many they are. They are a third
// of the cells near the marks, and give 97% of the cutoffs.
static int active_moves_first(const Position *position, MovePicker *picker) {
    Side mover = position->turn;
    int count = 0;
    for (int i = 0; i < picker->count; i++) {
        int16_t spot = picker->spots[i];
        picker->spots[i] = picker->spots[count];
        picker->spots[count] = spot;
        int makes = crossing_reaches(position_crossing(position, mover, spot), PATTERN_WIDEST_TWO);
        int stops = crossing_reaches(position_crossing(position, opponent(mover), spot),
                                     PATTERN_OPEN_THREE);
        count += makes | stops;
    }
    return count;
}

void picker_init_shallow(Position *position, MovePicker *picker) {
    enum { LEAST_RATED = 8 };
    picker_list(position, picker);
    int rated = picker->are_defences ? picker->count : active_moves_first(position, picker);
    if (rated < LEAST_RATED)
        rated = picker->count;
    position_policy(position, picker->spots, rated, picker->policy);
    for (int i = rated; i < picker->count; i++)
        picker->policy[i] = -MAX_POLICY;
}

void picker_init_at_root(Position *position, MovePicker *picker) {
    int block = position_find(position, opponent(position->turn), THREAT_FIVE);
    if (block == NO_SPOT) {
        picker_init(position, picker);
        return;
    }
    *picker = (MovePicker){
        .are_defences = true, .count = position_allows(position, block), .spots = {(int16_t)block}};
}

int waiting_move(const Position *position) {
    for (int row = 0; row < position->shape.height; row++) {
        for (uint32_t left = ray_free_places(position->rays[ACROSS][row]); left; left &= left - 1) {
            int spot = row * ROW_SPOTS + __builtin_ctz(left);
            if (position_allows(position, spot))
                return spot;
        }
    }
    return NO_SPOT;
}

static void swap(int16_t *values, int i, int j) {
    int16_t value = values[i];
    values[i] = values[j];
    values[j] = value;
}

int picker_next(MovePicker *picker) {
    enum { INDEX_BITS = 10, INDEX_MASK = (1 << INDEX_BITS) - 1 };
    int next = picker->taken++;
    int best = 0; // a policy above its index, so that one comparison finds both
    for (int i = next; i < picker->count; i++) {
        int entry = (picker->policy[i] - INT16_MIN) << INDEX_BITS | i;
        best = entry > best ? entry : best;
    }
    swap(picker->spots, next, best & INDEX_MASK);
    swap(picker->policy, next, best & INDEX_MASK);
    return next;
}
