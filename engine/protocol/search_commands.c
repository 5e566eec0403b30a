// The commands that search, and so report progress and heed `stop`.
#include "protocol/commands.h"

#include "protocol/replies.h"
#include "rules/perft.h"
#include "search/clock.h"

// What an info line has after the keys that all of them share.
typedef enum { DETAIL_NONE, DETAIL_LINE, DETAIL_RANKING, DETAIL_VALUES } Detail;

typedef struct {
    Session *session;
    Budget budget;
    Detail detail;
    const Value *values; // for DETAIL_VALUES
    uint64_t due_ms;     // when the next report is
} Reporter;

// Reports come early, for front ends, and then less and less often.
enum { FIRST_REPORT_MS = 20, MOST_MS_BETWEEN_REPORTS = 250 };

static void report_ranking(Session *session, Detail detail) {
    const Ranking *ranking = &session->engine.ranking;
    const RankedMove *best = &ranking->moves[0];
    if (ranking->depth > 0)
        output_signed(&session->output, " depth=", ranking->depth);
    if (ranking->count == 0)
        return;
    reply_cell(session, " move=", best->cell);
    if (best->value != VALUE_UNKNOWN && best->value == ranking->ceiling)
        reply_value(session, " value=", best->value);
    if (detail == DETAIL_RANKING)
        reply_ranking(session, ranking);
    if (detail == DETAIL_LINE) {
        output_signed(&session->output, " score=", best->score);
        reply_line(session, " line=", best, MAX_LINE_PLIES);
    }
}

// Writes an info line, if they are wanted. Every search ends with this.
static void reporter_report(Reporter *reporter) {
    Session *session = reporter->session;
    if (!session->settings.info)
        return;
    uint64_t now = budget_elapsed_ms(&reporter->budget);
    reporter->due_ms = now + (now < MOST_MS_BETWEEN_REPORTS ? now : MOST_MS_BETWEEN_REPORTS);
    output_number(&session->output, "info nodes=", reporter->budget.nodes);
    output_number(&session->output, " time=", now);
    report_ranking(session, reporter->detail);
    if (reporter->detail == DETAIL_VALUES)
        reply_move_values(session, reporter->values);
    output_end_line(&session->output);
}

static bool is_stop(Text line) {
    return text_is(line, "stop");
}

static bool watch(void *context) {
    Reporter *reporter = context;
    Session *session = reporter->session;
    if (budget_elapsed_ms(&reporter->budget) >= reporter->due_ms)
        reporter_report(reporter);
    Waiting waiting = session_poll(session, is_stop);
    return waiting.must_stop || waiting.interruption.length > 0;
}

// Starts the budget's clock.
static void reporter_begin(Reporter *reporter, Session *session, Limits limits, Detail detail) {
    ranking_clear(&session->engine.ranking);
    *reporter = (Reporter){session, budget_start(limits, watch, reporter), detail,
                           .due_ms = FIRST_REPORT_MS};
}

static Limits limits_of(const Session *session, const Arguments *arguments) {
    Limits limits = {
        .nodes = argument_or(arguments, KEY_NODES, NO_LIMIT),
        .movetime_ms = argument_or(arguments, KEY_MOVETIME, NO_LIMIT),
    };
    if (argument_given(arguments, KEY_CLOCK)) {
        uint64_t time = clock_less_margin(
            clock_share(arguments->number[KEY_CLOCK], argument_or(arguments, KEY_INCREMENT, 0),
                        board_free_count(&session->record.game.board)));
        limits.movetime_ms = time < limits.movetime_ms ? time : limits.movetime_ms;
    }
    return limits;
}

static bool prepare(Session *session, Purpose purpose) {
    return require_open_position(&session->record.game, &session->refusal) &&
           session_reserve(session, session->settings.hash_mb, purpose);
}

static bool require_clock(Session *session, const Arguments *arguments) {
    return !argument_given(arguments, KEY_INCREMENT) || argument_given(arguments, KEY_CLOCK) ||
           refuse(&session->refusal, BAD_ARGUMENT, "increment needs clock, the time left");
}

static bool choose_move(Session *session, const Arguments *arguments, int *move) {
    Level level = (Level)argument_or(arguments, KEY_LEVEL, LEVEL_BEST);
    if (level_searches(level) ? !prepare(session, FOR_PLAY)
                              : !require_open_position(&session->record.game, &session->refusal))
        return false;
    Reporter reporter;
    reporter_begin(&reporter, session, limits_of(session, arguments),
                   level == LEVEL_BEST ? DETAIL_LINE : DETAIL_NONE);
    *move = engine_choose(&session->engine, &session->record.game.board, level, &reporter.budget);
    reporter_report(&reporter);
    return true;
}

bool command_hint(Session *session, const Arguments *arguments) {
    int move = NO_CELL;
    if (!require_clock(session, arguments) || !choose_move(session, arguments, &move))
        return false;
    reply_cell(session, "ok move=", move);
    return true;
}

bool command_ai(Session *session, const Arguments *arguments) {
    int move = NO_CELL;
    return require_clock(session, arguments) &&
           require_unfinished(&session->record.game, &session->refusal) &&
           choose_move(session, arguments, &move) && play_and_reply(session, move);
}

static bool solve(Session *session, const Arguments *arguments, ProofSink *sink) {
    if (!prepare(session, FOR_PROOF))
        return false;
    Reporter reporter;
    reporter_begin(&reporter, session, limits_of(session, arguments), DETAIL_NONE);
    Solution solution = engine_solve(&session->engine, &session->record.game.board, sink,
                                     &session->output, &reporter.budget);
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
    output_end_line(output);
}

bool command_prove(Session *session, const Arguments *arguments) {
    if (!require_known_rule(&session->record.game, &session->refusal))
        return false;
    if (!board_is_monotone(&session->record.game.board))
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
    engine_analyze(&session->engine, &session->record.game.board, &reporter.budget, values);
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
    engine_evaluate(&session->engine, &session->record.game.board, &query, &reporter.budget);
    reporter_report(&reporter);
    output_string(&session->output, "ok");
    reply_ranking(session, &session->engine.ranking);
    return true;
}

// The game as the board has it, without an end such as a resignation.
static Game position_game(const Session *session) {
    Game game = session->record.game;
    game_undo(&game, 0);
    return game;
}

bool command_review(Session *session, const Arguments *arguments) {
    static const char *const grades[] = {
        [GRADE_GOOD] = "good", [GRADE_MISTAKE] = "mistake", [GRADE_BLUNDER] = "blunder"};
    Game game = position_game(session);
    if (!require_known_rule(&game, &session->refusal) ||
        !session_reserve(session, session->settings.hash_mb, FOR_PLAY))
        return false;
    Judgement judgements[MAX_MOVES];
    Reporter reporter;
    reporter_begin(&reporter, session, limits_of(session, arguments), DETAIL_NONE);
    engine_review(&session->engine, &game, &reporter.budget, judgements);
    reporter_report(&reporter);

    Output *output = &session->output;
    output_string(output, "ok");
    reply_moves(session);
    output_string(output, " grades=");
    for (int i = 0; i < game.move_count; i++)
        output_word(output, i ? "," : "", grades[judgements[i].grade]);
    output_string(output, " scores=");
    for (int i = 0; i < game.move_count; i++)
        output_signed(output, i ? "," : "", judgements[i].score);
    output_string(output, " better=");
    for (int i = 0; i < game.move_count; i++)
        reply_cell(session, i ? "," : "", judgements[i].better);
    return true;
}

bool command_perft(Session *session, const Arguments *arguments) {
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
