// The heuristic search's patterns, and its incremental state against one made from scratch.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include <string.h>

#include "base/random.h"
#include "eval/position.h"
#include "rules/renju.h"

static Position position;
static Position fresh;
static int fouls_seen;

// The pattern of `side`, whose marks are the x's, at the star. The text is a whole ray.
static Pattern pattern_in(const char *text, LineRule rule, Side side) {
    Ray ray = UINT64_MAX;
    for (int place = 0; text[place]; place++) {
        ray ^= text[place] == 'x' ? 0 : ray_mark(side, place);
        ray ^= text[place] == 'o' ? 0 : ray_mark(opponent(side), place);
    }
    uint8_t patterns[MAX_SIDE];
    ray_patterns(ray, rule, patterns);
    return patterns[strchr(text, '*') - text] >> PATTERN_BITS * side & PATTERN_MASK;
}

static void patterns_have_their_names(void **state) {
    (void)state;
    static const struct {
        const char *ray;
        int k;
        Pattern pattern;
    } cases[] = {
        {"xx*xx", 5, PATTERN_FIVE},
        {"xxx*xx.", 5, PATTERN_FIVE},
        {".xxx*.", 5, PATTERN_OPEN_FOUR},
        {"x.x*x.x", 5, PATTERN_OPEN_FOUR},
        {"oxxx*..", 5, PATTERN_FOUR},
        {"..xxx*", 5, PATTERN_FOUR},
        {".xx.*xx.", 5, PATTERN_FOUR},
        {"..xx*..", 5, PATTERN_WIDE_THREE},
        {"o.xx*..", 5, PATTERN_OPEN_THREE},
        {".x.x*.", 5, PATTERN_OPEN_THREE},
        {"o.xx*.o", 5, PATTERN_THREE},
        {".x.x.*.", 5, PATTERN_THREE},
        {"...x*...", 5, PATTERN_WIDEST_TWO},
        {"..x.*..", 5, PATTERN_WIDE_TWO},
        {".x..*.", 5, PATTERN_OPEN_TWO},
        {"x...*...", 5, PATTERN_TWO},
        {"....*....", 5, PATTERN_WIDE_ONE},
        {".*....", 5, PATTERN_OPEN_ONE},
        {"*......", 5, PATTERN_ONE},
        {"oxx*xo", 5, PATTERN_DEAD},
        {".x*.", 3, PATTERN_OPEN_FOUR},
        {"..*..", 3, PATTERN_WIDE_THREE},
        {"......*......", 7, PATTERN_ONE},
        {"xxxxxxxxxxxxxxxxxxxxxxxxx*", 26, PATTERN_FIVE},
        {".xxxxxxxxxxxxxxxxxxxxxxx*.", 25, PATTERN_OPEN_FOUR},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        for (Side side = SIDE_X; side <= SIDE_O; side++)
            if (pattern_in(cases[i].ray, (LineRule){cases[i].k, {false, false}, NO_SIDE}, side) !=
                cases[i].pattern)
                fail_msg("wrong pattern for %s", cases[i].ray);
}

static void patterns_follow_the_rule(void **state) {
    (void)state;
    static const struct {
        const char *ray;
        Pattern exact, restricted;
    } cases[] = {
        {".xx*xx.", PATTERN_FIVE, PATTERN_FIVE},
        {"xxx*xx", PATTERN_DEAD, PATTERN_FOUL},
        {".xxx*.", PATTERN_OPEN_FOUR, PATTERN_OPEN_FOUR},
        {".xxx*.x", PATTERN_FOUR, PATTERN_FOUR},
        {"x.x*x.x", PATTERN_OPEN_FOUR, PATTERN_FOUL},
        {"xx.*x.xx", PATTERN_OPEN_FOUR, PATTERN_FOUL},
        {"x..xx*..x", PATTERN_THREE, PATTERN_THREE},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        for (Side side = SIDE_X; side <= SIDE_O; side++) {
            LineRule rule = {5, {true, true}, NO_SIDE};
            assert_int_equal(pattern_in(cases[i].ray, rule, side), cases[i].exact);
            rule.restricted = side;
            assert_int_equal(pattern_in(cases[i].ray, rule, side), cases[i].restricted);
        }
    }
}

static void assert_same_as_fresh(const Board *board) {
    position_init(&fresh, board);
    assert_int_equal(position.turn, fresh.turn);
    assert_int_equal(position_now(&position)->key, position_now(&fresh)->key);
    assert_int_equal(position.free_count, fresh.free_count);
    assert_memory_equal(position.rays, fresh.rays, sizeof fresh.rays);
    assert_memory_equal(position.patterns, fresh.patterns, sizeof fresh.patterns);
    assert_memory_equal(position.crossings, fresh.crossings, sizeof fresh.crossings);
    if (position.ply % 3 == 0) { // so that the accumulators have to catch up
        assert_int_equal(position_evaluate(&position), position_evaluate(&fresh));
        assert_memory_equal(&position_now(&position)->accumulators,
                            &position_now(&fresh)->accumulators, sizeof(Accumulators));
        assert_memory_equal(position.link_ends, fresh.link_ends, sizeof fresh.link_ends);
    }
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        const Tally *kept = position_tally(&position, side);
        const Tally *made = position_tally(&fresh, side);
        assert_memory_equal(kept->threats, made->threats, sizeof made->threats);
        assert_memory_equal(&kept->threes, &made->threes, sizeof made->threes);
        assert_memory_equal(&kept->fours, &made->fours, sizeof made->fours);
    }
}

// The rules say how many cells would finish a line after a mark here, which decides the threat.
static void assert_threats_follow_rules(const Board *board, Side side) {
    int cells[MAX_CELLS];
    int finishers[MAX_CELLS];
    int fives = board_winning_cells(board, side, finishers);
    assert_int_equal(position_count(&position, side, THREAT_FIVE), fives);
    for (int i = fives ? 0 : board_free_cells(board, cells); i-- > 0;) {
        int spot = spot_of_cell(board->shape, cells[i]);
        bool is_foul = renju_foul(board, cells[i], side) != FOUL_NONE;
        if (side == board->restricted)
            assert_int_equal(position_is_foul(&position, spot), is_foul);
        fouls_seen += is_foul;
        if (is_foul)
            continue;
        Board after = *board;
        board_put(&after, cells[i], side);
        int count = board_winning_cells(&after, side, finishers);
        Threat threat = position_threat(&position, side, spot);
        assert_int_equal(threat >= THREAT_FOUR, count >= 1);
        if (side != board->restricted || threat != THREAT_FOUR) // which may hide a false foul
            assert_int_equal(threat == THREAT_OPEN_FOUR, count >= 2);
    }
}

// A random free cell that does not end the game, or NO_CELL.
static int quiet_cell(const Board *board, Random *random) {
    int cells[MAX_CELLS];
    int count = board_free_cells(board, cells);
    int cell = count ? cells[random_below(random, count)] : NO_CELL;
    return cell == NO_CELL || board_makes_line(board, cell, board->turn) ? NO_CELL : cell;
}

static void wander(Shape shape, Rule rule, Random *random) {
    enum { STEPS = 30 };
    Board boards[STEPS + 1];
    board_init(&boards[0], shape, SIDE_X);
    board_set_rule(&boards[0], rule, (Side)random_below(random, 2));
    for (int marks = random_below(random, shape_cells(shape) / 2); marks > 0; marks--) {
        int cell = quiet_cell(&boards[0], random);
        if (cell != NO_CELL)
            board_play(&boards[0], cell);
    }
    position_init(&position, &boards[0]);
    for (int step = 0; step < STEPS; step++) {
        if (position.ply > 0 && random_below(random, 3) == 0) {
            position_undo(&position);
        } else {
            Board *board = &boards[position.ply + 1];
            *board = boards[position.ply];
            int cell = random_below(random, 8) ? quiet_cell(board, random) : NO_CELL;
            if (cell != NO_CELL)
                board_put(board, cell, board->turn);
            board->turn = opponent(board->turn);
            position_play(&position, cell == NO_CELL ? NO_SPOT : spot_of_cell(shape, cell));
        }
        assert_same_as_fresh(&boards[position.ply]);
    }
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        assert_threats_follow_rules(&boards[position.ply], side);
}

static void moves_passes_and_undos_keep_the_state_right(void **state) {
    (void)state;
    static const Shape shapes[] = {{3, 3, 3},   {7, 7, 4},    {9, 9, 5},   {15, 15, 5},
                                   {26, 3, 4},  {3, 26, 5},   {19, 19, 6}, {26, 26, 3},
                                   {26, 26, 5}, {26, 26, 13}, {26, 26, 26}};
    Random random = {1};
    for (size_t i = 0; i < 3 * sizeof shapes / sizeof *shapes; i++)
        wander(shapes[i / 3], i % 3 ? RULE_FREESTYLE : RULE_EXACT, &random);
    for (int i = 0; i < 300; i++)
        wander((Shape){11, 10, 5}, i < 260 ? RULE_RENJU : RULE_EXACT, &random);
    assert_true(fouls_seen >= 20);
}

static uint64_t key_after(int first, int second, int third) {
    Board board;
    board_init(&board, (Shape){9, 9, 5}, SIDE_X);
    position_init(&position, &board);
    position_play(&position, first);
    position_play(&position, second);
    if (third != NO_CELL)
        position_play(&position, third);
    return position_now(&position)->key;
}

static void keys_tell_marks_and_turn_but_not_order(void **state) {
    (void)state;
    assert_true(key_after(0, 1, 2) == key_after(2, 1, 0));
    assert_true(key_after(0, 1, NO_CELL) != key_after(1, 0, NO_CELL));
    assert_true(key_after(0, 1, NO_CELL) != key_after(0, 1, NO_SPOT));
}

static void keys_tell_the_shape_and_the_rule(void **state) {
    (void)state;
    static const struct {
        Shape shape;
        Rule rule;
        Side first;
    } games[] = {
        {{9, 9, 5}, RULE_FREESTYLE, SIDE_X}, {{9, 9, 4}, RULE_FREESTYLE, SIDE_X},
        {{9, 8, 5}, RULE_FREESTYLE, SIDE_X}, {{8, 9, 5}, RULE_FREESTYLE, SIDE_X},
        {{9, 9, 5}, RULE_EXACT, SIDE_X},     {{9, 9, 5}, RULE_RENJU, SIDE_X},
        {{9, 9, 5}, RULE_RENJU, SIDE_O},
    };
    uint64_t keys[sizeof games / sizeof *games];
    for (size_t i = 0; i < sizeof games / sizeof *games; i++) {
        Board board;
        board_init(&board, games[i].shape, SIDE_X);
        board_set_rule(&board, games[i].rule, games[i].first);
        position_init(&position, &board);
        keys[i] = position_now(&position)->key;
        for (size_t j = 0; j < i; j++)
            assert_true(keys[i] != keys[j]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patterns_have_their_names),
        cmocka_unit_test(patterns_follow_the_rule),
        cmocka_unit_test(moves_passes_and_undos_keep_the_state_right),
        cmocka_unit_test(keys_tell_marks_and_turn_but_not_order),
        cmocka_unit_test(keys_tell_the_shape_and_the_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
