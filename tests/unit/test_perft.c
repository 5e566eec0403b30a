// Counting: perft against the naive model, and the census of 3x3.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "rules/perft.h"
#include "support/conversation.h"
#include "support/model.h"
#include "support/positions.h"

static PerftCounts count(const Game *game, int depth) {
    Budget budget = budget_of_nodes(NO_LIMIT);
    return perft(game, depth, &budget);
}

static void the_plain_game_has_its_known_counts(void **state) {
    (void)state;
    static const uint64_t sequences[] = {1, 9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872};
    Game game;
    game_init(&game, (Shape){3, 3, 3}, SIDE_O);
    for (int depth = 0; depth <= 9; depth++)
        assert_int_equal(count(&game, depth).sequences, sequences[depth]);
    PerftCounts all = count(&game, 10);
    assert_int_equal(all.sequences, 0);
    assert_int_equal(all.wins[SIDE_O], 131184);
    assert_int_equal(all.wins[SIDE_X], 77904);
    assert_int_equal(all.draws, 46080);
}

static void counts_match_the_model_from_random_positions(void **state) {
    (void)state;
    Random random = {1};
    for (int round = 0; round < 600; round++) {
        Shape shape = {3 + random_below(&random, 3), 3 + random_below(&random, 3), 3};
        shape.k += random_below(&random, shape.width - 2);
        Game game;
        game_init(&game, shape, SIDE_X);
        Model model = model_empty(shape.width, shape.height, shape.k, 'x');
        model.rule = round % 3 ? 0 : 'e';
        board_set_rule(&game.board, model.rule ? RULE_EXACT : RULE_FREESTYLE, SIDE_X);
        int cells[MAX_CELLS];
        for (int left = random_below(&random, 9);
             board_free_count(&game.board) > left && game.result == RESULT_NONE;) {
            int cell = cells[random_below(&random, board_free_cells(&game.board, cells))];
            game_play(&game, cell);
            model_play(&model, cell);
        }
        if (round % 4 != 0 && game.move_count > 0) {
            game_undo(&game, 1);
            model_undo(&model);
        }
        int depth = random_below(&random, board_free_count(&game.board) > 7 ? 4 : 9);
        ModelCounts expected = {0};
        model_perft(&model, depth, &expected);
        PerftCounts counts = count(&game, depth);
        assert_int_equal(counts.sequences, expected.nodes);
        assert_int_equal(counts.wins[SIDE_X], expected.x);
        assert_int_equal(counts.wins[SIDE_O], expected.o);
        assert_int_equal(counts.draws, expected.draws);
    }
}

static void the_largest_board_counts_for_every_k(void **state) {
    (void)state;
    for (int k = MIN_K; k <= MAX_SIDE; k++) {
        Game game;
        game_init(&game, (Shape){MAX_SIDE, MAX_SIDE, k}, SIDE_X);
        for (int i = 0; i < k - 1; i++) { // x down the diagonal, o along the bottom
            game_play(&game, i * (MAX_SIDE + 1));
            game_play(&game, MAX_CELLS - MAX_SIDE + i);
        }
        PerftCounts counts = count(&game, 1);
        assert_int_equal(counts.sequences, MAX_CELLS - 2 * (k - 1));
        assert_int_equal(counts.wins[SIDE_X], 1);
    }
}

static void of_all_fillings_of_3x3_5478_are_positions(void **state) {
    (void)state;
    Conversation *engine = conversation_open();
    int accepted = 0;
    int x = 0;
    int o = 0;
    int drawn = 0;
    for (int filling = 0; filling < 19683; filling++) {
        char request[] = "new first=x board=.../.../...";
        char *rows = strchr(request, '.');
        for (int cell = 0, digits = filling; cell < 9; cell++, digits /= 3)
            rows[cell + cell / 3] = ".xo"[digits % 3];
        const char *reply = conversation_ask(engine, request);
        assert_true(strstr(reply, "ok ") == reply || strstr(reply, "error bad-position ") == reply);
        accepted += reply[0] == 'o';
        x += strstr(reply, "result=x") != NULL;
        o += strstr(reply, "result=o") != NULL;
        drawn += strstr(reply, "result=draw") != NULL;
    }
    conversation_close(engine);
    assert_int_equal(accepted, 5478);
    assert_int_equal(x, 626);
    assert_int_equal(o, 316);
    assert_int_equal(drawn, 16);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_plain_game_has_its_known_counts),
        cmocka_unit_test(counts_match_the_model_from_random_positions),
        cmocka_unit_test(the_largest_board_counts_for_every_k),
        cmocka_unit_test(of_all_fillings_of_3x3_5478_are_positions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
