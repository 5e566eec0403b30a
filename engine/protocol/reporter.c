#include "protocol/reporter.h"

#include "protocol/replies.h"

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

void reporter_report(Reporter *reporter) {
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
    output_string(&session->output, "\n");
}

static bool is_stop(Text line) {
    return text_is(line, "stop");
}

// A `stop` stays in the input until its own turn, so it ends every search before it and none after.
static bool watch(void *context) {
    Reporter *reporter = context;
    Session *session = reporter->session;
    if (budget_elapsed_ms(&reporter->budget) >= reporter->due_ms)
        reporter_report(reporter);
    session_exchange(session);
    return session->output.lost || input_find(&session->input, is_stop).length > 0;
}

void reporter_begin(Reporter *reporter, Session *session, Limits limits, Detail detail) {
    ranking_clear(&session->engine.ranking);
    *reporter = (Reporter){session, budget_start(limits, watch, reporter), detail,
                           .due_ms = FIRST_REPORT_MS};
}
