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
    Side them = opponent(mover);
    if (position_count(position, mover, THREAT_FIVE) > 0)
        return win_in(position, 1);
    int to_block = position_count(position, them, THREAT_FIVE);
    if (to_block > 0)
        return to_block > 1 || is_block_forbidden(position) ? -win_in(position, 2) : UNDECIDED;
    if (position_count(position, mover, THREAT_OPEN_FOUR) > 0)
        return win_in(position, 3);
    // One mark cannot stop two threes, and an opponent without fours cannot gain the time for more.
    if (has_winning_four_three(position) ||
        (position_count(position, mover, THREAT_THREE_THREE) > 0 && !can_make_four(position, them)))
        return win_in(position, 5);
    return UNDECIDED;
}

enum { MOST_LIKELY_FOURS = 12, MOST_FOURS_TRIED = 2000 };

// A four that also makes a three leaves another four to play, so the run can go on.
static const Threat LIKELY_FOUR = THREAT_FOUR_CLOSED_THREE;

static const VcfResult NO_VCF = {UNDECIDED, NO_SPOT};

typedef struct {
    Position *position;
    Budget *budget;
    TranspositionTable *table; // NULL in a search for likely runs
    int last_ply;
    int tries_left;
} VcfSearch;

static int continue_run(VcfSearch *search);

// Plays a four and its block, and goes on from there.
static int try_four(VcfSearch *search, int spot) {
    Position *position = search->position;
    if (position->ply + 2 > search->last_ply || search->tries_left == 0 ||
        !position_allows(position, spot) || !budget_spend(search->budget, 2))
        return UNDECIDED;
    search->tries_left--;
    if (position_threat(position, position->turn, spot) == THREAT_OPEN_FOUR)
        return win_in(position, 3);
    int block = tactics_block(position, position->turn, spot);
    position_play(position, spot);
    int score = win_in(position, 2);
    if (position_allows(position, block)) {
        position_play(position, block);
        score = tactics_verdict(position);
        if (score == UNDECIDED)
            score = continue_run(search);
        position_undo(position);
    }
    position_undo(position);
    return score > 0 ? score : UNDECIDED;
}

static VcfResult try_fours(VcfSearch *search, Threat least) {
    const Position *position = search->position;
    int16_t spots[MAX_CELLS];
    int count = spots_list(&position_tally(position, position->turn)->fours, spots);
    for (int i = 0; i < count; i++) {
        if (position_threat(position, position->turn, spots[i]) < least)
            continue;
        int score = try_four(search, spots[i]);
        if (score != UNDECIDED)
            return (VcfResult){score, spots[i]};
    }
    return NO_VCF;
}

// Dead ends go in the table, since the same fours come in many orders.
static VcfResult try_every_four(VcfSearch *search) {
    uint64_t key = ~position_now(search->position)->key; // not the key of the position's score
    Transposition dead_end = {0};
    if (transpositions_probe(search->table, key, &dead_end))
        return NO_VCF;
    VcfResult run = try_fours(search, THREAT_FOUR);
    if (run.score == UNDECIDED && !search->budget->spent)
        transpositions_store(search->table, key, dead_end);
    return run;
}

// Only fours that the last one helped to make are tried: the others could have come first.
static int try_new_fours(VcfSearch *search) {
    const Position *position = search->position;
    const Step *last = &position->steps[position->ply - 1];
    int score = UNDECIDED;
    for (int i = 0; i < last->change_count && score == UNDECIDED; i++) {
        CellChange change = last->changes[i];
        Threat threat = position_threat(position, position->turn, change.spot);
        if (threat >= LIKELY_FOUR &&
            threat > crossing_threat(crossing_of(change.before, position->turn)))
            score = try_four(search, change.spot);
    }
    return score;
}

static int continue_run(VcfSearch *search) {
    const Position *position = search->position;
    Side them = opponent(position->turn);
    if (position_count(position, them, THREAT_FIVE) > 0) {
        int spot = position_find(position, them, THREAT_FIVE);
        bool keeps_going = position_threat(position, position->turn, spot) >= THREAT_FOUR;
        return keeps_going ? try_four(search, spot) : UNDECIDED;
    }
    return search->table ? try_every_four(search).score : try_new_fours(search);
}

VcfResult vcf_likely(Position *position, Budget *budget) {
    int last_ply = position->ply + 2 * MOST_LIKELY_FOURS;
    VcfSearch search = {position, budget, NULL, last_ply < MAX_PLY ? last_ply : MAX_PLY,
                        MOST_FOURS_TRIED};
    // Against a restricted side any four may win, if its block is a foul.
    bool may_trap = opponent(position->turn) == position->rule.restricted;
    return try_fours(&search, may_trap ? THREAT_FOUR : LIKELY_FOUR);
}

// The likely runs come first, or a crowd of idle fours could use up the tries.
VcfResult vcf_full(Position *position, TranspositionTable *table, Budget *budget) {
    VcfResult run = vcf_likely(position, budget);
    if (run.score != UNDECIDED)
        return run;
    return try_every_four(&(VcfSearch){position, budget, table, MAX_PLY, MOST_FOURS_TRIED});
}
