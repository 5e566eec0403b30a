#include "protocol/search_commands.h"

#include "protocol/game_commands.h"
#include "protocol/replies.h"
#include "protocol/reporter.h"
#include "rules/perft.h"
#include "search/clock.h"

static Limits limits_of(const Session *session, const Arguments *arguments) {
    Limits limits = {
        .nodes = argument_or(arguments, KEY_NODES, NO_LIMIT),
        .movetime_ms = argument_or(arguments, KEY_MOVETIME, NO_LIMIT),
    };
    if (argument_given(arguments, KEY_CLOCK)) {
        uint64_t time = clock_less_margin(clock_share(arguments->number[KEY_CLOCK],
                                                      argument_or(arguments, KEY_INCREMENT, 0),
                                                      board_free_count(&session->game.board)));
        limits.movetime_ms = time < limits.movetime_ms ? time : limits.movetime_ms;
    }
    return limits;
}

static bool prepare(Session *session, Purpose purpose) {
    return require_unfinished(&session->game, &session->refusal) &&
           session_reserve(session, session->settings.hash_mb, purpose);
}

bool command_hint(Session *session, const Arguments *arguments) {
    if (argument_given(arguments, KEY_INCREMENT) && !argument_given(arguments, KEY_CLOCK))
        return refuse(&session->refusal, BAD_ARGUMENT, "increment needs clock, the time left");
    Level level = (Level)argument_or(arguments, KEY_LEVEL, LEVEL_BEST);
    if (level_searches(level) ? !prepare(session, FOR_PLAY)
                              : !require_unfinished(&session->game, &session->refusal))
        return false;
    Reporter reporter;
    reporter_begin(&reporter, session, limits_of(session, arguments),
                   level == LEVEL_BEST ? DETAIL_LINE : DETAIL_NONE);
    int move = engine_choose(&session->engine, &session->game.board, level, &reporter.budget);
    reporter_report(&reporter);
    reply_cell(session, "ok move=", move);
    return true;
}

bool command_ai(Session *session, const Arguments *arguments) {
    if (!command_hint(session, arguments))
        return false;
    game_play(&session->game, session->engine.ranking.moves[0].cell);
    reply_state(session);
    return true;
}

static bool solve(Session *session, const Arguments *arguments, ProofSink *sink) {
    if (!prepare(session, FOR_PROOF))
        return false;
    Reporter reporter;
    reporter_begin(&reporter, session, limits_of(session, arguments), DETAIL_NONE);
    Solution solution = engine_solve(&session->engine, &session->game.board, sink, &session->output,
                                     &reporter.budget);
    reporter_report(&reporter);
    reply_value(session, "ok value=", solution.value);
    if (solution.value != VALUE_UNKNOWN)
        reply_cell(session, " move=", solution.move);
    return true;
}

bool command_solve(Session *session, const Arguments *arguments) {
    return solve(session, arguments, NULL);
}

static void write_proof_line(void *output, const char *line, size_t length) {
    output_string(output, "info proof ");
    output_bytes(output, line, length);
    output_string(output, "\n");
}

bool command_prove(Session *session, const Arguments *arguments) {
    if (!board_is_monotone(&session->game.board))
        return refuse(&session->refusal, BAD_ARGUMENT,
                      "certificates cover only the rule freestyle; use solve");
    return solve(session, arguments, write_proof_line);
}

bool command_analyze(Session *session, const Arguments *arguments) {
    if (!prepare(session, FOR_PROOF))
        return false;
    Value values[MAX_CELLS] = {VALUE_UNKNOWN};
    Reporter reporter;
    reporter_begin(&reporter, session, limits_of(session, arguments), DETAIL_VALUES);
    reporter.values = values;
    engine_analyze(&session->engine, &session->game.board, &reporter.budget, values);
    reporter_report(&reporter);
    output_string(&session->output, "ok");
    reply_move_values(session, values);
    return true;
}

bool command_evaluate(Session *session, const Arguments *arguments) {
    uint64_t top = argument_or(arguments, KEY_TOP, 1);
    Query query = {.top = top < MAX_CELLS ? (int)top : MAX_CELLS};
    if (argument_given(arguments, KEY_MOVES) &&
        !read_move_choice(session, arguments->text[KEY_MOVES], query.excluded))
        return false;
    if (!prepare(session, FOR_PLAY))
        return false;
    Reporter reporter;
    reporter_begin(&reporter, session, limits_of(session, arguments), DETAIL_RANKING);
    engine_evaluate(&session->engine, &session->game.board, &query, &reporter.budget);
    reporter_report(&reporter);
    output_string(&session->output, "ok");
    reply_ranking(session, &session->engine.ranking);
    return true;
}

bool command_review(Session *session, const Arguments *arguments) {
    static const char *const grades[] = {
        [GRADE_GOOD] = "good", [GRADE_MISTAKE] = "mistake", [GRADE_BLUNDER] = "blunder"};
    if (!session_reserve(session, session->settings.hash_mb, FOR_PLAY))
        return false;
    const Game *game = &session->game;
    Judgement judgements[MAX_CELLS];
    Reporter reporter;
    reporter_begin(&reporter, session, limits_of(session, arguments), DETAIL_NONE);
    engine_review(&session->engine, game, &reporter.budget, judgements);
    reporter_report(&reporter);

    Output *output = &session->output;
    output_string(output, "ok");
    reply_moves(session);
    output_string(output, " grades=");
    for (int i = 0; i < game->move_count; i++)
        output_word(output, i ? "," : "", grades[judgements[i].grade]);
    output_string(output, " scores=");
    for (int i = 0; i < game->move_count; i++)
        output_signed(output, i ? "," : "", judgements[i].score);
    output_string(output, " better=");
    for (int i = 0; i < game->move_count; i++)
        reply_cell(session, i ? "," : "", judgements[i].better);
    return true;
}

bool command_perft(Session *session, const Arguments *arguments) {
    if (!argument_given(arguments, KEY_DEPTH))
        return refuse(&session->refusal, BAD_ARGUMENT, "perft needs a depth from 0 to 676");
    Reporter reporter;
    reporter_begin(&reporter, session, limits_of(session, arguments), DETAIL_NONE);
    PerftCounts counts = perft(&session->game, (int)arguments->number[KEY_DEPTH], &reporter.budget);
    reporter_report(&reporter);
    if (reporter.budget.stopped)
        return refuse(&session->refusal, STOPPED, "stop came before the count was complete");

    Output *output = &session->output;
    output_number(output, "ok nodes=", counts.sequences);
    output_number(output, " games=", counts.wins[SIDE_X] + counts.wins[SIDE_O] + counts.draws);
    output_number(output, " x=", counts.wins[SIDE_X]);
    output_number(output, " o=", counts.wins[SIDE_O]);
    output_number(output, " draws=", counts.draws);
    return true;
}
