// The commands that prove and count.
#include "protocol/commands.h"

#include "protocol/replies.h"
#include "protocol/searching.h"
#include "rules/perft.h"

static bool solve(Session *session, const Arguments *arguments, ProofSink *sink) {
    if (!prepare_search(session, FOR_PROOF))
        return false;
    Reporter reporter;
    reporter_begin(&reporter, session, limits_of(session, arguments), DETAIL_NONE);
    Solution solution = search_solve(&session->search, &session->record.game.board, sink,
                                     &session->output, &reporter.budget);
    reporter_report(&reporter);
    reply_value(session, "ok value=", solution.value);
    if (solution.value != VALUE_UNKNOWN)
        reply_cell(session, " move=", solution.move);
    return true;
}

static bool command_solve(Session *session, const Arguments *arguments) {
    return solve(session, arguments, NULL);
}

static void write_proof_line(void *output, const char *line, size_t length) {
    output_string(output, "info proof ");
    output_bytes(output, line, length);
    output_end_line(output);
}

static bool command_prove(Session *session, const Arguments *arguments) {
    if (!require_known_rule(&session->record.game, &session->refusal))
        return false;
    return solve(session, arguments, write_proof_line);
}

static bool command_analyze(Session *session, const Arguments *arguments) {
    if (!prepare_search(session, FOR_PROOF))
        return false;
    Value values[PASS + 1] = {VALUE_UNKNOWN};
    Reporter reporter;
    reporter_begin(&reporter, session, limits_of(session, arguments), DETAIL_VALUES);
    reporter.values = values;
    search_analyze(&session->search, &session->record.game.board, &reporter.budget, values);
    reporter_report(&reporter);
    output_string(&session->output, "ok");
    reply_move_values(session, values);
    return true;
}

static bool command_perft(Session *session, const Arguments *arguments) {
    if (!argument_given(arguments, KEY_DEPTH))
        return refuse(&session->refusal, BAD_ARGUMENT, "perft needs a depth from 0 to 676");
    Game game = position_game(session);
    if (!require_known_rule(&game, &session->refusal))
        return false;
    game.move_count = 0; // which leaves room for any depth
    Reporter reporter;
    reporter_begin(&reporter, session, limits_of(session, arguments), DETAIL_NONE);
    PerftCounts counts = perft(&game, (int)arguments->number[KEY_DEPTH], &reporter.budget);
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

const Command SEARCH_COMMANDS[] = {
    {"solve", command_solve, LIMIT_KEYS, "solve [movetime=MS] [nodes=N]",
     "prove the value of the position"},
    {"prove", command_prove, LIMIT_KEYS, "prove [movetime=MS] [nodes=N]",
     "solve, and write a certificate for ttt-check"},
    {"analyze", command_analyze, LIMIT_KEYS, "analyze [movetime=MS] [nodes=N]",
     "prove the value of each move"},
    {"perft", command_perft, KEY_BIT(KEY_DEPTH), "perft DEPTH", "count move sequences and games"},
    {0},
};
