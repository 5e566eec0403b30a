#include "protocol/search_commands.h"

#include "protocol/game_commands.h"
#include "protocol/replies.h"
#include "rules/perft.h"

enum { MILLISECONDS_BETWEEN_REPORTS = 250 };

typedef struct {
    Session *session;
    Budget budget;
    uint64_t reported_ms;
} Reporter;

static void report(Reporter *search) {
    Session *session = search->session;
    search->reported_ms = budget_elapsed_ms(&search->budget);
    output_number(&session->output, "info nodes=", search->budget.nodes);
    output_number(&session->output, " time=", search->reported_ms);
    const Ranking *ranking = &session->engine.ranking;
    if (ranking->depth > 0)
        output_number(&session->output, " depth=", (uint64_t)ranking->depth);
    if (ranking->count > 0)
        reply_cell(session, " move=", ranking->moves[0].cell);
    if (ranking->count > 0 && ranking->moves[0].value != VALUE_UNKNOWN)
        reply_value(session, " value=", ranking->moves[0].value);
    output_string(&session->output, "\n");
}

// A `stop` stays in the input until its own turn, so it ends every search before it and none after.
static bool watch(void *context) {
    Reporter *search = context;
    Session *session = search->session;
    if (session->settings.info &&
        budget_elapsed_ms(&search->budget) - search->reported_ms >= MILLISECONDS_BETWEEN_REPORTS)
        report(search);
    session_exchange(session);
    return session->output.lost || input_holds(&session->input, "stop");
}

static void begin(Reporter *search, Session *session, const Arguments *arguments) {
    Limits limits = {
        .nodes = argument_or(arguments, KEY_NODES, NO_LIMIT),
        .movetime_ms = argument_or(arguments, KEY_MOVETIME, NO_LIMIT),
    };
    session->engine.ranking.count = session->engine.ranking.depth = 0;
    *search = (Reporter){.session = session, .budget = budget_start(limits, watch, search)};
}

static void finish(Reporter *search) {
    if (search->session->settings.info)
        report(search);
}

static bool prepare(Session *session, bool needs_table) {
    return require_unfinished(&session->game, &session->refusal) &&
           (!needs_table || session_reserve_table(session, session->settings.hash_mb));
}

// Replies with the move, and returns it or else NO_CELL.
static int choose(Session *session, const Arguments *arguments) {
    Level level = (Level)argument_or(arguments, KEY_LEVEL, LEVEL_BEST);
    if (!prepare(session, level == LEVEL_BEST))
        return NO_CELL;
    Reporter search;
    begin(&search, session, arguments);
    int move = engine_choose(&session->engine, &session->game.board, level, &search.budget);
    finish(&search);
    reply_cell(session, "ok move=", move);
    return move;
}

bool command_ai(Session *session, const Arguments *arguments) {
    int move = choose(session, arguments);
    if (move == NO_CELL)
        return false;
    game_play(&session->game, move);
    reply_state(session);
    return true;
}

bool command_hint(Session *session, const Arguments *arguments) {
    return choose(session, arguments) != NO_CELL;
}

bool command_solve(Session *session, const Arguments *arguments) {
    if (!prepare(session, true))
        return false;
    Reporter search;
    begin(&search, session, arguments);
    Solution solution = engine_solve(&session->engine, &session->game.board, &search.budget);
    if (solution.value != VALUE_UNKNOWN)
        ranking_choose(&session->engine.ranking, solution.move, solution.value);
    finish(&search);
    reply_value(session, "ok value=", solution.value);
    if (solution.value != VALUE_UNKNOWN)
        reply_cell(session, " move=", solution.move);
    return true;
}

bool command_analyze(Session *session, const Arguments *arguments) {
    if (!prepare(session, true))
        return false;
    Reporter search;
    begin(&search, session, arguments);
    Value values[MAX_CELLS];
    engine_analyze(&session->engine, &session->game.board, &search.budget, values);
    finish(&search);

    int cells[MAX_CELLS];
    int count = board_free_cells(&session->game.board, cells);
    for (int i = 0; i < count; i++) {
        reply_cell(session, i ? "," : "ok values=", cells[i]);
        reply_value(session, ":", values[cells[i]]);
    }
    return true;
}

bool command_perft(Session *session, const Arguments *arguments) {
    if (!argument_given(arguments, KEY_DEPTH))
        return refuse(&session->refusal, BAD_ARGUMENT, "perft needs a depth from 0 to 676");
    Reporter search;
    begin(&search, session, arguments);
    PerftCounts counts = perft(&session->game, (int)arguments->number[KEY_DEPTH], &search.budget);
    finish(&search);
    if (search.budget.stopped)
        return refuse(&session->refusal, STOPPED, "stop came before the count was complete");

    Output *output = &session->output;
    output_number(output, "ok nodes=", counts.sequences);
    output_number(output, " games=", counts.wins[SIDE_X] + counts.wins[SIDE_O] + counts.draws);
    output_number(output, " x=", counts.wins[SIDE_X]);
    output_number(output, " o=", counts.wins[SIDE_O]);
    output_number(output, " draws=", counts.draws);
    return true;
}
