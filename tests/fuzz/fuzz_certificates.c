// Any text, and true certificates with any changes: whatever the checker verifies on a board with
// few free cells, the naive solver confirms.
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "support/naive_solver.h"
#include "support/positions.h"
#include "support/proving.h"

enum { SEED_BYTES = 2, EDIT_BYTES = 3 };

static void judge(Laboratory *lab, const char *text) {
    if (!lab_verifies(lab, text))
        return;
    Board board;
    Value value = lab_claim(lab, &board);
    assert(board_free_count(&board) > naive_most_free(&board) || value == naive_value(&board));
}

// Most edits keep a character's kind, so that the line still parses and the logic is reached.
static void edit(char *at, uint8_t choice) {
    static const char *const kinds[] = {"xo.", "0123456789", ":!"};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds && choice >= 128; i++)
        if (strchr(kinds[i], *at)) {
            *at = kinds[i][choice % strlen(kinds[i])];
            return;
        }
    *at = (char)(choice % 128 ? choice % 128 : ' ');
}

static void judge_changed_proof(Laboratory *lab, const uint8_t *data, size_t size) {
    static const Shape shapes[] = {{4, 3, 3}, {4, 4, 3}, {4, 4, 4},
                                   {5, 4, 4}, {5, 5, 4}, {6, 6, 5}};
    Random random = {(uint64_t)data[0] << 8 | data[1]};
    Rule rule = (Rule)(data[0] / 6 % RULES);
    Board board = rule == RULE_FREESTYLE
                      ? random_crowded_position(&random, shapes[data[0] % 6], 3 + data[1] % 8)
                      : random_position_under(&random, rule, 3 + data[1] % 5);
    lab_prove(lab, &board, NO_LIMIT);
    assert(lab_verifies(lab, lab->text));
    for (size_t i = SEED_BYTES; i + EDIT_BYTES <= size && i < 8 * (size_t)EDIT_BYTES;
         i += EDIT_BYTES) {
        edit(&lab->text[((size_t)data[i] << 8 | data[i + 1]) % lab->length], data[i + 2]);
        judge(lab, lab->text);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static void *lab;
    char *text = calloc(size + 1, 1);
    if (!text || (!lab && set_up_laboratory(&lab) != 0))
        abort();
    judge(lab, memcpy(text, data, size));
    free(text);
    if (size >= SEED_BYTES)
        judge_changed_proof(lab, data, size);
    return 0;
}
