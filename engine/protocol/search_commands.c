#include "protocol/search_commands.h"

#include "protocol/game_commands.h"
#include "protocol/replies.h"
#include "search/perft.h"
#include "search/player.h"
#include "search/proof/solve.h"

enum { MILLISECONDS_BETWEEN_REPORTS = 250 };

typedef struct {
    Session *session;
    Budget budget;
    uint64_t reported_ms;
} Search;

static void report(Search *search, const Progress *progress) {
    Session *session = search->session;
    search->reported_ms = budget_elapsed_ms(&search->budget);
    output_number(&session->output, "info nodes=", progress->nodes);
    output_number(&session->output, " time=", search->reported_ms);
    if (progress->depth > 0)
        output_number(&session->output, " depth=", (uint64_t)progress->depth);
    if (progress->move != NO_CELL)
        reply_cell(session, " move=", progress->move);
    if (progress->value != VALUE_UNKNOWN)
        reply_value(session, " value=", progress->value);
    output_string(&session->output, "\n");
}

// A `stop` stays in the input until its own turn, so it ends every search before it and none after.
static bool watch(void *context, const Progress *progress) {
    Search *search = context;
    Session *session = search->session;
    if (session->settings.info &&
        budget_elapsed_ms(&search->budget) - search->reported_ms >= MILLISECONDS_BETWEEN_REPORTS)
        report(search, progress);
    session_exchange(session);
    return session->output.lost || input_holds(&session->input, "stop");
}

static void begin(Search *search, Session *session, const Arguments *arguments) {
    Limits limits = {
        .nodes = argument_or(arguments, KEY_NODES, NO_LIMIT),
        .movetime_ms = argument_or(arguments, KEY_MOVETIME, NO_LIMIT),
    };
    *search = (Search){.session = session, .budget = budget_start(limits, watch, search)};
}

static void finish(Search *search, int move) {
    search->budget.progress.move = move;
    if (search->session->settings.info)
        report(search, &search->budget.progress);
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
    Search search;
    begin(&search, session, arguments);
    int move = player_choose(&session->game.board, level, session->settings.seed, &session->table,
                             &search.budget);
    finish(&search, move);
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
    Search search;
    begin(&search, session, arguments);
    Solution solution = solve_position(&session->game.board, session->settings.seed,
                                       &session->table, &search.budget);
    finish(&search, solution.move);
    reply_value(session, "ok value=", solution.value);
    if (solution.value != VALUE_UNKNOWN)
        reply_cell(session, " move=", solution.move);
    return true;
}

bool command_analyze(Session *session, const Arguments *arguments) {
    if (!prepare(session, true))
        return false;
    Search search;
    begin(&search, session, arguments);
    Value values[MAX_CELLS];
    solve_moves(&session->game.board, &session->table, &search.budget, values);
    finish(&search, NO_CELL);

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
    Search search;
    begin(&search, session, arguments);
    PerftCounts counts = perft(&session->game, (int)arguments->number[KEY_DEPTH], &search.budget);
    finish(&search, NO_CELL);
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
