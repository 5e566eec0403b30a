#include "support/proving.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/positions.h"

int set_up_laboratory(void **state) {
    Laboratory *lab = *state = calloc(1, sizeof *lab);
    return lab && table_reserve(&lab->table, 64) && (lab->solver = solver_new()) ? 0 : -1;
}

int tear_down_laboratory(void **state) {
    Laboratory *lab = *state;
    table_release(&lab->table);
    solver_free(lab->solver);
    checker_reset(&lab->checker);
    free(lab->text);
    free(lab);
    return 0;
}

Solution lab_solve(Laboratory *lab, const Board *board, uint64_t nodes) {
    Budget budget = budget_of_nodes(nodes);
    solver_start(lab->solver, board, &lab->table);
    return solve_position(lab->solver, 0, &budget);
}

void lab_keep_line(void *context, const char *line, size_t length) {
    Laboratory *lab = context;
    size_t needed = lab->length + length + sizeof "info proof \n";
    if (needed > lab->capacity) {
        char *text = realloc(lab->text, lab->capacity = 2 * needed);
        if (!text)
            abort();
        lab->text = text;
    }
    lab->length += (size_t)sprintf(lab->text + lab->length, "info proof %.*s\n", (int)length, line);
}

Solution lab_prove(Laboratory *lab, const Board *board, uint64_t nodes) {
    Solution solution = lab_solve(lab, board, nodes);
    Budget budget = budget_of_nodes(NO_LIMIT);
    lab->length = 0;
    if (solution.value != VALUE_UNKNOWN &&
        !solver_certify(lab->solver, solution.value, lab_keep_line, lab, &budget))
        abort();
    return solution;
}

Finding lab_check_line(Laboratory *lab, const char **text) {
    static char line[2 * CERTIFICATE_LINE_BYTES];
    size_t length = strcspn(*text, "\n");
    snprintf(line, sizeof line, "%.*s", (int)length, *text);
    *text += length + ((*text)[length] == '\n');
    return checker_read(&lab->checker, line);
}

bool lab_verifies(Laboratory *lab, const char *text) {
    checker_reset(&lab->checker);
    Finding finding = LINE_ACCEPTED;
    while (*text && finding == LINE_ACCEPTED)
        finding = lab_check_line(lab, &text);
    return finding == CLAIM_VERIFIED;
}

// Without board_init, since a claim's k may be longer than both sides.
Board lab_empty_board(const Laboratory *lab, Side turn) {
    const Grid *grid = &lab->checker.grid;
    Board board = {{grid->width, grid->height, grid->k}, .restricted = NO_SIDE, .turn = turn};
    if (lab->checker.has_rule)
        board_set_rule(&board, grid->restricted ? RULE_RENJU : RULE_EXACT,
                       grid->restricted == 'o' ? SIDE_O : SIDE_X);
    return board;
}

Value lab_claim(const Laboratory *lab, Board *board) {
    const Checker *checker = &lab->checker;
    const Grid *grid = &checker->grid;
    *board = lab_empty_board(lab, checker->turn == 'x' ? SIDE_X : SIDE_O);
    for (int cell = 0; cell < grid->cells; cell++)
        if (checker->board[cell])
            board_put(board, cell, checker->board[cell] == 'x' ? SIDE_X : SIDE_O);
    return checker->value == 'w' ? VALUE_WIN : checker->value == 'd' ? VALUE_DRAW : VALUE_LOSS;
}
