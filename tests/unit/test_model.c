// Long random mixes of good and bad requests, on random boards, against the naive model.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include <ctype.h>
#include <inttypes.h>

#include "support/conversation.h"
#include "support/model.h"

// A string that is built with fprintf.
typedef struct {
    FILE *out;
    char *text;
    size_t length;
} Page;

typedef struct {
    Random random;
    Model model;
    int base;
    Conversation *engine;
    Page request, expected;  // of the current step
    Page script, transcript; // of all steps
} Trial;

static void page_open(Page *page) {
    page->out = open_memstream(&page->text, &page->length);
    assert_non_null(page->out);
}

static void page_close(Page *page) {
    fclose(page->out);
    free(page->text);
}

static int below(Trial *trial, int bound) {
    return random_below(&trial->random, bound);
}

static int cells_of(const Model *model) {
    return model->width * model->height;
}

static int free_cell(Trial *trial, const Model *model) {
    int cell = below(trial, cells_of(model));
    for (int tried = 0; tried < cells_of(model) && model->cells[cell] != '.'; tried++)
        cell = (cell + 1) % cells_of(model);
    return cell;
}

// Sends the request, in a random mix of letter cases and blanks, and returns the reply.
static const char *send(Trial *trial) {
    fflush(trial->request.out);
    for (char *byte = trial->request.text; *byte; byte++)
        if (below(trial, 4) == 0)
            *byte = (char)(*byte == ' ' ? '\t' : toupper(*byte));
    const char *reply = conversation_ask(trial->engine, trial->request.text);
    fprintf(trial->script.out, "%s%s", trial->request.text, below(trial, 2) ? "\n" : " \r\n\n");
    fprintf(trial->transcript.out, "%s\n", reply);
    return reply;
}

// The wording after an error's code is not the model's business.
static void compare(Trial *trial, const char *reply) {
    fflush(trial->expected.out);
    const Page *expected = &trial->expected;
    size_t length = expected->length + (expected->text[0] == 'o');
    if (strncmp(reply, expected->text, length) != 0)
        fail_msg("%s\ngave %s\nand not %s", trial->request.text, reply, expected->text);
}

static void expect_error(Trial *trial, const char *code) {
    fprintf(trial->expected.out, "error %s ", code);
    compare(trial, send(trial));
}

static void expect_move(Trial *trial, int cell) {
    fprintf(trial->expected.out, "ok move=%d ", cell + trial->base);
    model_print_state(&trial->model, trial->base, trial->expected.out);
}

static void expect_game(Trial *trial) {
    fputs("ok ", trial->expected.out);
    model_print_game(&trial->model, trial->base, trial->expected.out);
    compare(trial, send(trial));
}

// Names a cell in the request and plays it. Returns the error's code if it cannot be played.
static const char *name_and_play(Trial *trial, Model *model, int cell) {
    int row = model->height - cell / model->width;
    if (cell >= 0 && below(trial, 2))
        fprintf(trial->request.out, "%c%d", 'a' + cell % model->width, row);
    else
        fprintf(trial->request.out, "%0*d", below(trial, 4), cell + trial->base);
    if (model_result(model))
        return "game-over";
    if (cell < 0 || cell >= cells_of(model))
        return "out-of-range";
    if (model->cells[cell] != '.')
        return "occupied";
    if (!model_is_legal(model, cell))
        return "forbidden";
    model_play(model, cell);
    return NULL;
}

static const char *name_and_play_some_cell(Trial *trial, Model *model, int odds_of_any) {
    int any = below(trial, cells_of(model) + 2) - 1;
    return name_and_play(trial, model, below(trial, odds_of_any) ? free_cell(trial, model) : any);
}

static void try_move(Trial *trial) {
    Model *model = &trial->model;
    fputs("move ", trial->request.out);
    const char *error = name_and_play_some_cell(trial, model, 4);
    if (error) {
        expect_error(trial, error);
        return;
    }
    expect_move(trial, model->moves[model->move_count - 1]);
    compare(trial, send(trial));
}

static void try_ai(Trial *trial) {
    static const char *const levels[] = {"random", "easy", "medium", "best", "best",
                                         "1",      "4",    "hard",   "9"};
    fprintf(trial->request.out, "ai level=%s nodes=%d",
            levels[below(trial, sizeof levels / sizeof *levels)], 1 + below(trial, 300));
    if (model_result(&trial->model)) {
        expect_error(trial, "game-over");
        return;
    }
    const char *reply = send(trial);
    int cell = (int)strtol(reply + strlen("ok move="), NULL, 10) - trial->base;
    assert_true(cell >= 0 && cell < cells_of(&trial->model) && model_is_legal(&trial->model, cell));
    model_play(&trial->model, cell);
    expect_move(trial, cell);
    compare(trial, reply);
}

static void try_explain(Trial *trial) {
    enum { MOST_CELLS = 64 }; // the model is slow
    if (cells_of(&trial->model) > MOST_CELLS)
        return;
    Model after = trial->model;
    fputs("explain ", trial->request.out);
    const char *error = name_and_play_some_cell(trial, &after, 8);
    if (error) {
        expect_error(trial, error);
        return;
    }
    fputs("ok ", trial->expected.out);
    model_print_explanation(&trial->model, after.moves[after.move_count - 1], trial->base,
                            trial->expected.out);
    compare(trial, send(trial));
}

// Reads the next number of a list, and steps past the comma or slash after it.
static int take_number(const char **text) {
    char *end = NULL;
    long number = strtol(*text, &end, 10);
    assert_true(end > *text);
    *text = end + (*end == ',' || *end == '/');
    return (int)number;
}

static const char *list_of(const char *reply, const char *key) {
    const char *found = strstr(reply, key);
    assert_non_null(found);
    return found + strlen(key);
}

// Each line must start with its move and be legal, and the scores must fall.
static void check_ranking(Trial *trial, const char *reply, int count) {
    const char *moves = list_of(reply, "ok moves=");
    const char *scores = list_of(reply, " scores=");
    const char *lines = list_of(reply, " lines=");
    for (int last_score = 1000; count > 0; count--) {
        int score = take_number(&scores);
        assert_true(score >= -1000 && score <= last_score);
        last_score = score;
        Model model = trial->model;
        do {
            int cell = take_number(&lines) - trial->base;
            assert_true(!model_result(&model) && model_is_legal(&model, cell));
            model_play(&model, cell);
        } while (lines[-1] == ',');
        assert_int_equal(model.moves[trial->model.move_count], take_number(&moves) - trial->base);
    }
    assert_true(*moves == ' ' && *scores == ' ' && *lines == '\0');
}

static void try_evaluate(Trial *trial) {
    int top = 1 + below(trial, 4);
    fprintf(trial->request.out, "evaluate top=%d nodes=%d", top, 1 + below(trial, 300));
    const char *error = model_result(&trial->model) ? "game-over" : NULL;
    int choices = 0;
    for (int cell = 0; cell < cells_of(&trial->model); cell++)
        choices += model_is_legal(&trial->model, cell);
    if (below(trial, 3) == 0) {
        Model after = trial->model;
        fputs(" moves=", trial->request.out);
        error = name_and_play_some_cell(trial, &after, 4);
        choices = 1;
    }
    if (error)
        expect_error(trial, error);
    else
        check_ranking(trial, send(trial), top < choices ? top : choices);
}

static void try_review(Trial *trial) {
    fprintf(trial->request.out, "review nodes=%d", 1 + below(trial, 300));
    const char *reply = send(trial);
    const char *moves = list_of(reply, "ok moves=");
    const char *grades = list_of(reply, " grades=");
    const char *better = list_of(reply, " better=");
    Model model = trial->model;
    while (model.move_count > 0)
        model_undo(&model);
    for (int i = 0; i < trial->model.move_count; i++) {
        int played = trial->model.moves[i];
        int cell = take_number(&better) - trial->base;
        assert_int_equal(take_number(&moves) - trial->base, played);
        assert_true(model_is_legal(&model, cell) &&
                    (cell == played) == (*grades == 'g' || *grades == 'u'));
        grades += strcspn(grades, ", ") + 1;
        model_play(&model, played);
    }
    assert_true(*moves == ' ' && *better == '\0');
}

static Model random_empty_board(Trial *trial) {
    int spread = below(trial, 4) ? 4 : 24;
    int width = 3 + below(trial, spread);
    int height = 3 + below(trial, spread);
    int longer = width > height ? width : height;
    int k = 3 + below(trial, below(trial, 2) || longer < 5 ? longer - 2 : 3);
    Model model = model_empty(width, height, k, "xo"[below(trial, 2)]);
    model.rule = "\0\0er"[below(trial, longer < 5 ? 3 : 4)];
    model.k = model.rule == 'r' ? 5 : k;
    return model;
}

// Scatters marks without minding the lines, and now and then one out of turn.
static void scatter(Trial *trial, Model *model) {
    for (int count = below(trial, cells_of(model) + 1); count > 0; count--)
        model->cells[free_cell(trial, model)] = model_turn(model);
    if (below(trial, 4) == 0)
        model->cells[below(trial, cells_of(model))] = "xo."[below(trial, 3)];
}

static void try_new(Trial *trial) {
    FILE *request = trial->request.out;
    Model model = random_empty_board(trial);
    const char *error = NULL;
    fprintf(request, "new k=%d first=%c ", model.k, model.first);
    fputs(model.rule == 'e' ? "rule=exact " : model.rule ? "rule=renju " : "", request);
    if (below(trial, 2)) {
        fprintf(request, "size=%dx%d", model.width, model.height);
    } else {
        scatter(trial, &model);
        fputs("board=", request);
        model_print_rows(&model, request);
        error = model_is_reachable(model) ? NULL : "bad-position";
    }
    fputs(" moves=", request);
    int count = below(trial, 1 + cells_of(&model) / 2);
    for (int i = 0; i < count && !error && (!model_result(&model) || below(trial, 4) == 0); i++) {
        fputs(i ? "," : "", request);
        error = name_and_play_some_cell(trial, &model, 4 * count);
    }
    if (error) {
        expect_error(trial, error);
        return;
    }
    trial->model = model;
    expect_game(trial);
}

static void try_undo(Trial *trial) {
    int count = 1 + below(trial, 3);
    fprintf(trial->request.out, "undo %d", count);
    if (count > trial->model.move_count) {
        expect_error(trial, "nothing-to-undo");
        return;
    }
    while (count-- > 0)
        model_undo(&trial->model);
    fputs("ok ", trial->expected.out);
    model_print_state(&trial->model, trial->base, trial->expected.out);
    compare(trial, send(trial));
}

static void try_show(Trial *trial) {
    fputs("show", trial->request.out);
    expect_game(trial);
}

static void try_legal(Trial *trial) {
    fputs("legal", trial->request.out);
    fputs("ok moves=", trial->expected.out);
    int cells = model_result(&trial->model) ? 0 : cells_of(&trial->model);
    for (int cell = 0, listed = 0; cell < cells; cell++)
        if (model_is_legal(&trial->model, cell))
            fprintf(trial->expected.out, "%s%d", listed++ ? "," : "", cell + trial->base);
    compare(trial, send(trial));
}

static void try_set(Trial *trial) {
    uint64_t seed = random_next(&trial->random);
    trial->base = below(trial, 2);
    fprintf(trial->request.out, "set base=%d seed=%" PRIu64, trial->base, seed);
    fprintf(trial->expected.out, "ok seed=%" PRIu64 " hash=64 base=%d info=off", seed, trial->base);
    compare(trial, send(trial));
}

static void try_malformed(Trial *trial) {
    static const char *const cases[][2] = {
        {"mov 1", "unknown-command"},
        {"move 1 2", "bad-cell"},
        {"new size=4 moves=1,x", "bad-cell"},
        {"new size=4 k=5", "bad-argument"},
        {"new board=x../...", "bad-position"},
        {"undo 1 more", "bad-argument"},
        {"set base=0 hash=0", "bad-argument"},
        {"set base=1 info=on base=1", "bad-argument"},
        {"ai nodes=1 level=top", "bad-argument"},
        {"ai level=10", "bad-argument"},
        {"ai increment=5", "bad-argument"},
        {"new size=7 k=4 rule=renju", "bad-argument"},
        {"new rule=caro", "bad-argument"},
        {"set base=0 threads=0", "bad-argument"},
        {"evaluate top=0", "bad-argument"},
        {"evaluate moves=", "bad-argument"},
        {"evaluate moves=1,,2", "bad-cell"},
        {"evaluate nodes=infinite", "bad-argument"},
        {"explain", "bad-cell"},
        {"review top=1", "bad-argument"},
        {"stop it", "bad-argument"},
        {"quit it", "bad-argument"},
    };
    int choice = below(trial, sizeof cases / sizeof *cases);
    fputs(cases[choice][0], trial->request.out);
    expect_error(trial, cases[choice][1]);
}

static void step(Trial *trial, void try_request(Trial *)) {
    page_open(&trial->request);
    page_open(&trial->expected);
    try_request(trial);
    page_close(&trial->request);
    page_close(&trial->expected);
}

static void trial_open(Trial *trial, uint64_t seed) {
    *trial = (Trial){{seed}, model_empty(3, 3, 3, 'x'), .base = 1, .engine = conversation_open()};
    page_open(&trial->script);
    page_open(&trial->transcript);
}

static void trial_close(Trial *trial) {
    page_close(&trial->script);
    page_close(&trial->transcript);
    conversation_close(trial->engine);
}

static void step_at_random(Trial *trial, int steps) {
    static void (*const kinds[])(Trial *) = {
        try_move, try_move,      try_move,    try_move,     try_move,   try_move,
        try_ai,   try_new,       try_new,     try_undo,     try_show,   try_legal,
        try_set,  try_malformed, try_explain, try_evaluate, try_review,
    };
    while (steps-- > 0)
        step(trial, kinds[below(trial, sizeof kinds / sizeof *kinds)]);
}

static void random_games_end_as_the_model_says(void **state) {
    (void)state;
    Trial trial;
    trial_open(&trial, 1);
    for (int game = 0; game < 400; game++) {
        step(&trial, try_new);
        while (!model_result(&trial.model))
            step(&trial, try_move);
        step(&trial, try_show);
    }
    trial_close(&trial);
}

static void random_requests_get_the_replies_of_the_model(void **state) {
    (void)state;
    Trial trial;
    trial_open(&trial, 2);
    step_at_random(&trial, 20000);
    trial_close(&trial);
}

static void the_same_bytes_in_any_chunks_get_the_same_replies(void **state) {
    (void)state;
    Trial trial;
    trial_open(&trial, 3);
    step_at_random(&trial, 2000);
    for (int i = 0; i < 3000; i++) // takes the script round the input buffer
        step(&trial, try_new);
    fflush(trial.script.out);
    fflush(trial.transcript.out);
    assert_true(trial.script.length > INPUT_CAPACITY);
    for (int largest = 0; largest < INPUT_CAPACITY; largest = 17 * largest + 1) {
        Memory memory = {{trial.script.text, trial.script.length}, largest, .random = {4}};
        serve_script(&memory);
        assert_int_equal(memory.written_length, trial.transcript.length);
        assert_memory_equal(memory.written, trial.transcript.text, memory.written_length);
        free(memory.written);
    }
    trial_close(&trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_games_end_as_the_model_says),
        cmocka_unit_test(random_requests_get_the_replies_of_the_model),
        cmocka_unit_test(the_same_bytes_in_any_chunks_get_the_same_replies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
