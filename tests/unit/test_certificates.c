// The checker accepts all that the solver proves, and nothing that a naive solver denies.
// TTT_POSITIONS sets how many random positions are certified.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/naive_solver.h"
#include "support/positions.h"
#include "support/proving.h"

static int position_count(int usual) {
    const char *asked = getenv("TTT_POSITIONS");
    return asked ? (int)strtol(asked, NULL, 10) : usual;
}

static Value naive_value(const Board *board) {
    int scores[MAX_CELLS];
    return value_of_score(naive_scores(board, false, scores));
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

static void true_claims_pass_and_changed_or_cut_ones_do_not(void **state) {
    Laboratory *lab = *state;
    int seen[VALUE_WIN + 1] = {0};
    int noticed = 0;
    int count = position_count(2000);
    Random random = {1};
    for (int i = 0; i < count; i++) {
        Board board = random_crowded_position(&random, random_shape(&random), 1 + i % 11);
        Value value = lab_prove(lab, &board, NO_LIMIT).value;
        assert_verifies(lab);
        seen[value]++;
        assert_other_values_fail(lab, value);
        char *end = lab->text + random_below(&random, (int)lab->length - 1);
        char cut = *end;
        *end = '\0';
        assert_false(lab_verifies(lab, lab->text));
        *end = cut;
        noticed += assert_moved_mark_is_noticed(lab, &random, board, value);
    }
    for (Value value = VALUE_LOSS; value <= VALUE_WIN; value++)
        assert_true(seen[value] > count / 100);
    assert_true(noticed > count / 20);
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

// Changes a few cells of the theorem's position. Returns whether that fits it and can be judged.
static bool test_theorem_nearby(const Checker *checker, const Theorem *theorem, Random *random) {
    const Grid *grid = &checker->grid;
    signed char holder[GRID_CELLS];
    memcpy(holder, theorem->holder, (size_t)grid->cells);
    for (int i = random_below(random, 4); i >= 0; i--)
        holder[random_below(random, grid->cells)] = random_below(random, 2) ? RIVAL : FREE;
    GridPosition position;
    signed char slack[GRID_WINDOWS];
    grid_position_init(&position, grid, holder);
    Board board;
    board_init(&board, (Shape){grid->width, grid->height, grid->k},
               theorem->passes ? SIDE_O : SIDE_X);
    for (int cell = 0; cell < grid->cells; cell++)
        if (holder[cell] != FREE)
            board_put(&board, cell, holder[cell] == HERO ? SIDE_X : SIDE_O);
    if (!theorem_fits(theorem, grid, &position, slack) || board_free_count(&board) > 11)
        return false;
    int cells[MAX_CELLS];
    assert_int_equal(board_line_cells(&board, SIDE_O, cells), 0);
    Value value = board_free_count(&board) > 0 ? naive_value(&board) : VALUE_DRAW;
    assert_true((theorem->passes ? value_reversed(value) : value) >=
                (theorem->wins ? VALUE_WIN : VALUE_DRAW));
    return true;
}

static void a_step_holds_in_every_position_that_fits_it(void **state) {
    static const Shape shapes[] = {{4, 4, 3}, {5, 4, 4}, {5, 5, 4},
                                   {6, 3, 3}, {4, 4, 4}, {6, 4, 4}};
    Laboratory *lab = *state;
    int judged = 0;
    Random random = {3};
    for (int i = 0; i < position_count(2000) / 4; i++) {
        Board board = random_crowded_position(&random, shapes[i % 6], 8 + i % 5);
        lab_prove(lab, &board, NO_LIMIT);
        assert_verifies(lab);
        for (size_t j = 0; j < 8 * lab->checker.count; j++)
            judged += test_theorem_nearby(&lab->checker, &lab->checker.theorems[j / 8], &random);
    }
    assert_true(judged > position_count(2000));
}

#define CLAIM "claim size=3x3 k=3 board=.o./.x./... turn=x value=win|version 1|"
#define FORK "step 1 x .ox/.x./o.. 6 4!9 *!4|"

static void each_fault_is_named(void **state) {
    static const char *const cases[][2] = {
        {CLAIM FORK "step 2 x .o./.x. 3 7:1 *!7|end 2 \r", ""},
        {"step 1 x . 1", "no claim"},
        {"claim size=2x3 k=3", "needs a size"},
        {"claim size=3x3 k=3 board=..../../... turn=x", "needs a board"},
        {"claim size=3x3 k=3 board=.../.../... turn=x value=unknown", "must end with a value"},
        {"claim size=3x3 k=3 board=xxx/oo./... turn=o value=loss", "game is over"},
        {"claim size=3x3 k=3 board=.../.../... turn=x value=draw|version 2", "only version 1"},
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
        cmocka_unit_test(a_step_holds_in_every_position_that_fits_it),
        cmocka_unit_test(each_fault_is_named),
    };
    return cmocka_run_group_tests(tests, set_up_laboratory, tear_down_laboratory);
}
