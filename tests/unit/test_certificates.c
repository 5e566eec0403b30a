// The checker accepts all that the solver proves, and nothing that a naive solver denies.
// TTT_POSITIONS sets how many random positions are certified.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check/foul.h"
#include "rules/renju.h"
#include "support/naive_solver.h"
#include "support/positions.h"
#include "support/proving.h"

static int position_count(int usual) {
    const char *asked = getenv("TTT_POSITIONS");
    return asked ? (int)strtol(asked, NULL, 10) : usual;
}

static void assert_verifies(Laboratory *lab) {
    if (!lab_verifies(lab, lab->text))
        fail_msg("%s: %s", lab->checker.claim, lab->checker.cause);
}

static void assert_other_values_fail(Laboratory *lab, Value value) {
    static const char *const words[] = {"", "loss", "draw", "win"};
    char *changed = malloc(lab->length + 2);
    int start = (int)(strstr(lab->text, "value=") - lab->text);
    for (Value other = VALUE_LOSS; other <= VALUE_WIN; other++) {
        sprintf(changed, "%.*svalue=%s%s", start, lab->text, words[other], strchr(lab->text, '\n'));
        assert_int_equal(lab_verifies(lab, changed), other == value);
    }
    free(changed);
}

// Moves a mark of the claim, or changes its turn. Returns whether that changes the value.
static bool assert_moved_mark_is_noticed(Laboratory *lab, Random *random, Board board,
                                         Value value) {
    int cells[MAX_CELLS];
    int to = cells[random_below(random, board_free_cells(&board, cells))];
    int from = random_below(random, shape_cells(board.shape));
    char *rows = strstr(lab->text, "board=") + strlen("board=");
    Side owner = board_at(&board, from);
    Side turn = board.turn;
    if (owner == NO_SIDE) {
        turn = opponent(turn);
        strstr(lab->text, "turn=")[strlen("turn=")] = "xo"[turn];
    } else {
        board_take_back(&board, from);
        board_put(&board, to, owner);
        rows[from + from / board.shape.width] = '.';
        rows[to + to / board.shape.width] = "xo"[owner];
    }
    board.turn = turn;
    bool changes =
        (owner != NO_SIDE && board_makes_line(&board, to, owner)) || naive_value(&board) != value;
    assert_false(changes && lab_verifies(lab, lab->text));
    return changes;
}

// By turns under each rule, and crowded with overlines and fouls.
static Board random_position_with_rule(Random *random, int index, int free_count) {
    return index % 4 == 3
               ? random_position_of_fouls(random)
               : random_position_under(random, index % 4 ? RULE_RENJU : RULE_EXACT, free_count);
}

static void true_claims_pass_and_changed_or_cut_ones_do_not(void **state) {
    Laboratory *lab = *state;
    int seen[RULES][VALUE_WIN + 1] = {0};
    int noticed = 0;
    int count = position_count(2000);
    Random random = {1};
    for (int i = 0; i < count; i++) {
        Board board = i % 2 ? random_crowded_position(&random, random_shape(&random), 1 + i % 11)
                            : random_position_with_rule(&random, i / 2, 1 + i % 7);
        Value value = lab_prove(lab, &board, NO_LIMIT).value;
        assert_verifies(lab);
        seen[board.rule][value]++;
        assert_other_values_fail(lab, value);
        char *end = lab->text + random_below(&random, (int)lab->length - 1);
        char cut = *end;
        *end = '\0';
        assert_false(lab_verifies(lab, lab->text));
        *end = cut;
        noticed += assert_moved_mark_is_noticed(lab, &random, board, value);
    }
    for (Rule rule = RULE_FREESTYLE; rule < RULES; rule++)
        for (Value value = VALUE_LOSS; value <= VALUE_WIN; value++)
            assert_true(seen[rule][value] > count / 400);
    assert_true(noticed > count / 20);
}

static void the_checkers_fouls_and_their_scopes_are_the_engines(void **state) {
    Laboratory *lab = *state;
    Grid *grid = &lab->checker.grid;
    grid_init(grid, 11, 10, 5);
    int nested = 0;
    Random random = {4};
    for (int i = 0; i < position_count(2000) / 8; i++) {
        Board board;
        board_init(&board, (Shape){11, 10, 5}, SIDE_X);
        board_set_rule(&board, RULE_RENJU, SIDE_X);
        signed char holder[GRID_CELLS] = {FREE};
        for (int cell = 0; cell < grid->cells; cell++) {
            int roll = random_below(&random, 20);
            holder[cell] = (signed char)(roll < 4 + i % 5 ? HERO : roll == 19 ? RIVAL : FREE);
            if (holder[cell] != FREE)
                board_put(&board, cell, holder[cell] == HERO ? SIDE_X : SIDE_O);
        }
        for (int cell = 0; cell < grid->cells; cell++) {
            if (holder[cell] != FREE)
                continue;
            Scope scope = {0};
            CellSet engines = {0};
            assert_int_equal(is_foul(grid, holder, HERO, cell, &scope),
                             !board_is_legal(&board, cell));
            assert_int_equal(renju_scope(&board, cell, engines.word), scope.has_two_threes);
            for (int other = 0; other < grid->cells; other++)
                assert_int_equal(bits_have(engines.word, other), scope.has[other]);
            nested += scope.has_two_threes;
        }
    }
    assert_true(nested > position_count(2000) / 8);
}

// Marks near the middle, so that both sides have threats to make.
static Board random_fight(Random *random, Shape shape, int marks) {
    Shape middle = {shape.width < 8 ? shape.width : 8, shape.height < 8 ? shape.height : 8,
                    shape.k < 8 ? shape.k : 8};
    Board small = random_opening(random, middle, marks);
    Board board;
    board_init(&board, shape, small.turn);
    int corner =
        (shape.height - middle.height) / 2 * shape.width + (shape.width - middle.width) / 2;
    for (int cell = 0; cell < shape_cells(middle); cell++)
        if (board_at(&small, cell) != NO_SIDE)
            board_put(&board, corner + cell / middle.width * shape.width + cell % middle.width,
                      board_at(&small, cell));
    return board;
}

static void proofs_on_open_boards_pass(void **state) {
    static const struct {
        Shape shape;
        int marks;
    } games[] = {{{5, 5, 4}, 0},    {{7, 4, 4}, 4},    {{9, 9, 4}, 0},    {{7, 7, 5}, 0},
                 {{9, 9, 5}, 12},   {{15, 15, 5}, 10}, {{26, 26, 5}, 14}, {{12, 3, 3}, 0},
                 {{13, 13, 6}, 26}, {{11, 11, 8}, 0},  {{10, 9, 7}, 3},   {{17, 17, 9}, 0}};
    enum { GAMES = sizeof games / sizeof *games };
    int proved[GAMES] = {0};
    Random random = {2};
    for (int i = 0; i < position_count(2000) / 8; i++) {
        int marks = games[i % GAMES].marks + random_below(&random, 6);
        Board board = random_fight(&random, games[i % GAMES].shape, marks);
        if (lab_prove(*state, &board, 6000).value != VALUE_UNKNOWN) {
            assert_verifies(*state);
            proved[i % GAMES]++;
        }
    }
    for (int i = 0; i < GAMES; i++)
        assert_true(proved[i] > 0);
}

static void proofs_by_threats_pass_under_every_rule(void **state) {
    static const Shape shapes[] = {{9, 9, 5}, {15, 15, 5}, {8, 8, 5}, {7, 7, 4}};
    int proved[RULES][2] = {0}; // by whether the side that began wins
    Random random = {5};
    for (int i = 0; i < position_count(2000) / 8; i++) {
        Board board = random_fight(&random, shapes[i % 4], i % 4 == 3 ? i % 7 : 12 + i % 23);
        Side first = random_below(&random, 2) ? SIDE_X : SIDE_O;
        board_set_rule(&board, i % 4 < 3 && i % 5 ? RULE_RENJU : RULE_EXACT, first);
        Value value = lab_prove(*state, &board, 6000).value;
        if (value != VALUE_UNKNOWN) {
            assert_verifies(*state);
            proved[board.rule][(value == VALUE_WIN) == (board.turn == first)]++;
        }
    }
    for (Rule rule = RULE_EXACT; rule < RULES; rule++)
        assert_true(proved[rule][false] > 5 && proved[rule][true] > 5);
}

static Side hero_of(const Theorem *theorem) {
    return theorem->hero == 'x' ? SIDE_X : SIDE_O;
}

static bool board_fits(const Laboratory *lab, const Board *board, const Theorem *theorem) {
    signed char holder[GRID_CELLS] = {FREE};
    for (int cell = 0; cell < shape_cells(board->shape); cell++)
        if (board_at(board, cell) != NO_SIDE)
            holder[cell] = board_at(board, cell) == hero_of(theorem) ? HERO : RIVAL;
    GridPosition position;
    signed char slack[GRID_WINDOWS];
    grid_position_init(&position, &lab->checker.grid, holder);
    return theorem_fits(theorem, &lab->checker.grid, &position, slack);
}

// The theorem's position with a few cells changed, and the hero to move.
static Board board_near(const Laboratory *lab, const Theorem *theorem, Random *random) {
    const Grid *grid = &lab->checker.grid;
    signed char holder[GRID_CELLS];
    memcpy(holder, theorem->holder, (size_t)grid->cells);
    for (int i = random_below(random, 4); i >= 0; i--)
        holder[random_below(random, grid->cells)] = (signed char)random_below(random, RIVAL + 1);
    Board board = lab_empty_board(lab, hero_of(theorem));
    for (int cell = 0; cell < grid->cells; cell++)
        if (holder[cell] != FREE)
            board_put(&board, cell, holder[cell] == HERO ? board.turn : opponent(board.turn));
    return board;
}

// Returns whether a position near the theorem's fits it and can be judged.
static bool test_theorem_nearby(const Laboratory *lab, const Theorem *theorem, Random *random) {
    Side hero = hero_of(theorem);
    Board board = board_near(lab, theorem, random);
    bool waits = theorem->only_waits || (theorem->passes && random_below(random, 2));
    board.turn = waits ? opponent(hero) : hero;
    if (!board_fits(lab, &board, theorem) || board_free_count(&board) > naive_most_free(&board))
        return false;
    int cells[MAX_CELLS];
    assert_int_equal(board_line_cells(&board, opponent(hero), cells), 0);
    if (board_line_cells(&board, hero, cells) > 0)
        return false;
    Value value = board_free_count(&board) > 0 ? naive_value(&board) : VALUE_DRAW;
    assert_true((waits ? value_reversed(value) : value) >=
                (theorem->wins ? VALUE_WIN : VALUE_DRAW));
    return true;
}

static void a_step_holds_in_every_position_that_fits_it(void **state) {
    static const Shape shapes[] = {{4, 4, 3}, {5, 4, 4}, {5, 5, 4},
                                   {6, 3, 3}, {4, 4, 4}, {6, 4, 4}};
    Laboratory *lab = *state;
    int judged[RULES] = {0};
    Random random = {3};
    for (int i = 0; i < position_count(2000) / 4; i++) {
        Board board = i % 2 ? random_crowded_position(&random, shapes[i / 2 % 6], 8 + i % 5)
                            : random_position_with_rule(&random, i / 2, 5 + i % 3);
        lab_prove(lab, &board, NO_LIMIT);
        assert_verifies(lab);
        for (size_t j = 0; j < 8 * lab->checker.count; j++)
            judged[board.rule] += test_theorem_nearby(lab, &lab->checker.theorems[j / 8], &random);
    }
    for (Rule rule = RULE_FREESTYLE; rule < RULES; rule++)
        assert_true(judged[rule] > position_count(2000) / 20);
}

// With the hero to move. The draft holds the theorem that the latest step replaced, if any.
static bool is_known_win(const Laboratory *lab, const Board *board, const Theorem *latest) {
    const Checker *checker = &lab->checker;
    int cells[MAX_CELLS];
    if (board_winning_cells(board, board->turn, cells) > 0)
        return true;
    for (size_t i = checker->count + 1; i-- > 0;) {
        const Theorem *theorem = i < checker->count ? &checker->theorems[i] : &checker->draft;
        if (theorem != latest && theorem->holder && board_fits(lab, board, theorem))
            return true;
    }
    return false;
}

// One step of the induction, by the engine's rules. Returns whether the position fitted.
static bool test_step_nearby(const Laboratory *lab, const Theorem *theorem, int move,
                             Random *random) {
    Board board = board_near(lab, theorem, random);
    int replies[MAX_CELLS];
    if (!board_fits(lab, &board, theorem) || board_line_cells(&board, board.turn, replies) > 0)
        return false;
    assert_int_equal(board_line_cells(&board, opponent(board.turn), replies), 0);
    assert_true(board_is_legal(&board, move));
    if (board_move_wins(&board, move))
        return true;
    board_play(&board, move);
    int count = board_legal_moves(&board, replies);
    assert_true(count > 0);
    for (int i = 0; i < count; i++) {
        assert_false(board_move_wins(&board, replies[i]));
        board_make_move(&board, replies[i]);
        assert_true(is_known_win(lab, &board, theorem));
        board_unmake_move(&board, replies[i]);
    }
    return true;
}

// These boards are too open for the naive solver.
static void under_fouls_and_overlines_a_step_leads_to_earlier_ones_wherever_it_fits(void **state) {
    enum { MOST_STEPS = 30, TRIES = 20 };
    Laboratory *lab = *state;
    int judged = 0;
    Random random = {6};
    for (int i = 0; i < position_count(2000) / 20; i++) {
        Board board = random_fight(&random, (Shape){9, 9, 5}, 16 + i % 23);
        board_set_rule(&board, i % 4 ? RULE_RENJU : RULE_EXACT,
                       i % 3 ? board.turn : opponent(board.turn));
        if (lab_prove(lab, &board, 6000).value != VALUE_WIN)
            continue;
        checker_reset(&lab->checker);
        const char *text = lab->text;
        for (int steps = 0; *text && steps < MOST_STEPS; steps++) {
            char number[12];
            char move[12];
            bool is_step = sscanf(text, "info proof step %11s %*s %*s %11s", number, move) == 2;
            assert_int_not_equal(lab_check_line(lab, &text), LINE_REFUSED);
            for (int j = 0; is_step && j < TRIES; j++)
                judged +=
                    test_step_nearby(lab, &lab->checker.theorems[strtol(number, NULL, 10) - 1],
                                     (int)strtol(move, NULL, 10) - 1, &random);
        }
    }
    assert_true(judged > position_count(2000) / 2);
}

#define CLAIM "claim size=3x3 k=3 board=.o./.x./... turn=x value=win|version 1|"
#define EXACT "claim size=4x3 k=3 rule=exact board=xx.x/..../.... turn=x value=win|version 2|"
#define RENJU                                                                                      \
    "claim size=7x3 k=5 rule=renju first=x board=......./......./....... turn=x "                  \
    "value=win|version 2|"
#define FORK "step 1 x .ox/.x./o.. 6 4!9 *!4|"

static void each_fault_is_named(void **state) {
    static const char *const cases[][2] = {
        {CLAIM FORK "step 2 x .o./.x. 3 7:1 *!7|end 2 \r", ""},
        {"step 1 x . 1", "no claim"},
        {"claim size=2x3 k=3", "needs a size"},
        {"claim size=3x3 k=3 board=..../../... turn=x", "needs a board"},
        {"claim size=3x3 k=3 board=.../.../... turn=x value=unknown", "must end with a value"},
        {"claim size=3x3 k=3 board=xxx/oo./... turn=o value=loss", "game is over"},
        {"claim size=3x3 k=3 board=.../.../... turn=x value=draw|version 3",
         "only versions 1 and 2"},
        {"claim size=4x3 k=3 rule=caro", "rule must be"},
        {"claim size=4x4 k=4 rule=renju first=x", "rule must be"},
        {"claim size=4x3 k=3 rule=exact board=..../..../.... turn=x value=win|version 1",
         "no rule"},
        {EXACT "step 1 x xx.x 3|end 1", "nothing answers the reply 5"},
        {EXACT "step 1 x xx 3|end 1", "do not show the claim"},
        {EXACT "step 1 x x./x. pass|end 1", "nothing answers"},
        {EXACT "step 1 x x.x./x.x. pass 2!6 *!2|step 2 x x.x./x... 7 *:1", "passes, though"},
        {RENJU "step 1 x xxx.xx 4", "is a foul"},
        {RENJU "pairs 1 x . pass 1-2", "cannot keep to pairs"},
        {RENJU "step 1 o xxx.xxo/ooxxoox/xxooxxo pass", "nothing answers the pass"},
        {CLAIM CLAIM, "has no end"},
        {CLAIM "guess 1", "no such kind"},
        {CLAIM "step 2 x . 1", "the next number"},
        {CLAIM "step 1 x 9x 1", "malformed"},
        {CLAIM "step 1 x . 1 10:1", "malformed"},
        {CLAIM "step 1 x ooo 4", "has a line already"},
        {CLAIM "step 1 x o 1", "cell is taken"},
        {CLAIM "step 1 x . 1 *:1", "cites no step"},
        {CLAIM "step 1 x . 1 *!2", "makes no line"},
        {CLAIM "step 1 x x 2 3!3", "does not fit its reply"},
        {CLAIM "step 1 x x 2 *!3", "nothing answers the reply 3"},
        {CLAIM "step 1 x ..x/oo./..x 5", "cell is taken"},
        {CLAIM "step 1 x x.x/oo./... 9 2!2 *!2", "does not fit its reply"},
        {CLAIM "step 1 x x../oo./..x 3 2!6 6!2", "does not fit its reply"},
        {CLAIM FORK "step 2 x . 3 7:1", "does not fit the position"},
        {CLAIM FORK "step 2 o .xo/.o./x.. pass *:1", "does not fit the position"},
        {CLAIM "step 1 x 1ox1x1o 6 4!9 *!4 9!9", "does not fit its reply"},
        {CLAIM "step 1 x xx1x3oo 3 *!7", "has no reply"},
        {CLAIM FORK "end 1", "do not show the claim"},
        {CLAIM "pairs 1 x . 5 1-2 2-3", "paired twice"},
        {CLAIM "pairs 1 x . 5 1-5", "paired cell is taken"},
        {CLAIM "pairs 1 x . 5 1-2 3-6 9-8", "holds no pair"},
        {CLAIM "pairs 1 x .o./.x./... 1 3-6 8-9|end 1", "do not show the claim"},
    };
    Laboratory *lab = *state;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[1000];
        char *end = text + sprintf(text, "ok\ninfo proof ");
        for (const char *c = cases[i][0]; *c; c++)
            end += *c == '|' ? sprintf(end, "\ninfo proof ") : sprintf(end, "%c", *c);
        lab->checker.cause[0] = '\0';
        if (lab_verifies(lab, text) != !*cases[i][1] || !strstr(lab->checker.cause, cases[i][1]))
            fail_msg("%s gave: %s", cases[i][0], lab->checker.cause);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(true_claims_pass_and_changed_or_cut_ones_do_not),
        cmocka_unit_test(proofs_on_open_boards_pass),
        cmocka_unit_test(the_checkers_fouls_and_their_scopes_are_the_engines),
        cmocka_unit_test(proofs_by_threats_pass_under_every_rule),
        cmocka_unit_test(a_step_holds_in_every_position_that_fits_it),
        cmocka_unit_test(under_fouls_and_overlines_a_step_leads_to_earlier_ones_wherever_it_fits),
        cmocka_unit_test(each_fault_is_named),
    };
    return cmocka_run_group_tests(tests, set_up_laboratory, tear_down_laboratory);
}
