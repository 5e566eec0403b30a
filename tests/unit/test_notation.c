// Numbers, words, cells and rows as text.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "rules/notation.h"

static void numbers_are_digits_and_never_wrap(void **state) {
    (void)state;
    static const struct {
        const char *text;
        NumberStatus status;
        uint64_t number;
    } cases[] = {
        {"0", NUMBER_OK, 0},
        {"0000000000000000000000000090", NUMBER_OK, 90},
        {"18446744073709551615", NUMBER_OK, UINT64_MAX},
        {"18446744073709551616", NUMBER_TOO_LARGE, UINT64_MAX},
        {"184467440737095516160", NUMBER_TOO_LARGE, UINT64_MAX},
        {"99999999999999999999x", NUMBER_MALFORMED, 0},
        {"", NUMBER_MALFORMED, 0},
        {"+1", NUMBER_MALFORMED, 0},
        {"1 ", NUMBER_MALFORMED, 0},
        {"0x1", NUMBER_MALFORMED, 0},
        {"/", NUMBER_MALFORMED, 0},
        {":", NUMBER_MALFORMED, 0},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        uint64_t number = 0;
        assert_int_equal(text_to_number(text_of(cases[i].text), &number), cases[i].status);
        assert_true(number == cases[i].number);
    }
}

static void words_match_whole_and_in_any_case(void **state) {
    (void)state;
    Text rest = text_of(" \tAnalyZe  a\t");
    Text word = text_take_word(&rest);
    assert_true(text_is(word, "analyze"));
    assert_false(text_is(word, "analyz"));
    assert_false(text_is(word, "analyzed"));
    assert_true(text_is(text_take_word(&rest), "a"));
    assert_int_equal(text_take_word(&rest).length, 0);
    assert_false(text_is((Text){"a\0", 2}, "a"));
}

static void cells_are_numbers_or_coordinates(void **state) {
    (void)state;
    static const struct {
        const char *text;
        int base;
        CellStatus status;
        int cell;
    } cases[] = {
        {"1", 1, CELL_OK, 0},
        {"012", 1, CELL_OK, 11},
        {"0", 0, CELL_OK, 0},
        {"a1", 0, CELL_OK, 8},
        {"D3", 1, CELL_OK, 3},
        {"b02", 1, CELL_OK, 5},
        {"0", 1, CELL_OFF_BOARD, NO_CELL},
        {"13", 1, CELL_OFF_BOARD, NO_CELL},
        {"12", 0, CELL_OFF_BOARD, NO_CELL},
        {"-1", 0, CELL_OFF_BOARD, NO_CELL},
        {"4294967297", 1, CELL_OFF_BOARD, NO_CELL},
        {"e1", 1, CELL_OFF_BOARD, NO_CELL},
        {"a0", 0, CELL_OFF_BOARD, NO_CELL},
        {"a4", 1, CELL_OFF_BOARD, NO_CELL},
        {"", 1, CELL_MALFORMED, NO_CELL},
        {"-", 1, CELL_MALFORMED, NO_CELL},
        {"a", 1, CELL_MALFORMED, NO_CELL},
        {"a-1", 1, CELL_MALFORMED, NO_CELL},
        {"1a", 1, CELL_MALFORMED, NO_CELL},
        {"`1", 1, CELL_MALFORMED, NO_CELL},
        {"{1", 1, CELL_MALFORMED, NO_CELL},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        int cell = NO_CELL;
        CellStatus status =
            notation_read_cell(text_of(cases[i].text), (Shape){4, 3, 3}, cases[i].base, &cell);
        assert_int_equal(status, cases[i].status);
        assert_int_equal(cell, cases[i].cell);
    }
}

static void the_largest_board_has_its_corners(void **state) {
    (void)state;
    Shape shape = {26, 26, 5};
    int cell = NO_CELL;
    assert_int_equal(notation_read_cell(text_of("Z26"), shape, 1, &cell), CELL_OK);
    assert_int_equal(cell, 25);
    assert_int_equal(notation_read_cell(text_of("676"), shape, 1, &cell), CELL_OK);
    assert_int_equal(cell, 675);
    assert_int_equal(notation_read_cell(text_of("676"), shape, 0, &cell), CELL_OFF_BOARD);
}

static void rows_are_read_and_written_from_the_top(void **state) {
    (void)state;
    Board board;
    assert_null(notation_read_rows(text_of("X..o/..../.O.x"), &board));
    assert_int_equal(board.shape.width, 4);
    assert_int_equal(board.shape.height, 3);
    assert_int_equal(board_at(&board, 3), SIDE_O);
    assert_int_equal(board_at(&board, 11), SIDE_X);
    char text[MAX_ROWS_LENGTH];
    assert_int_equal(notation_write_rows(&board, text), 14);
    assert_memory_equal(text, "x..o/..../.o.x", 14);
}

static void misshapen_rows_are_refused(void **state) {
    (void)state;
    static const char *const cases[] = {
        "",           "//",         ".../.../.../", "/.../.../...",
        "../.../...", ".../.../..", ".../.../....", "0../.../...",
    };
    Board board;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_non_null(notation_read_rows(text_of(cases[i]), &board));
}

static void rows_have_3_to_26_cells_each_way(void **state) {
    (void)state;
    for (size_t width = 1; width <= 27; width++) {
        char text[27 * 28];
        for (size_t i = 0; i < sizeof text; i++)
            text[i] = i % (width + 1) == width ? '/' : '.';
        for (size_t height = 1; height <= 27; height++) {
            Board board;
            bool accepted = !notation_read_rows((Text){text, (width + 1) * height - 1}, &board);
            assert_int_equal(accepted, width >= 3 && width <= 26 && height >= 3 && height <= 26);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_digits_and_never_wrap),
        cmocka_unit_test(words_match_whole_and_in_any_case),
        cmocka_unit_test(cells_are_numbers_or_coordinates),
        cmocka_unit_test(the_largest_board_has_its_corners),
        cmocka_unit_test(rows_are_read_and_written_from_the_top),
        cmocka_unit_test(misshapen_rows_are_refused),
        cmocka_unit_test(rows_have_3_to_26_cells_each_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
