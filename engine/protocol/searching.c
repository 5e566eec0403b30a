#include "protocol/searching.h"

#include "coach/levels.h"
#include "protocol/commands.h"
#include "protocol/replies.h"
#include "search/clock.h"

// Reports come early, for front ends, and then less and less often.
enum { FIRST_REPORT_MS = 20, MOST_MS_BETWEEN_REPORTS = 250 };

static void report_ranking(Session *session, Detail detail) {
    const Ranking *ranking = &session->search.ranking;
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
    output_end_line(&session->output);
}

static bool is_stop(Text line) {
    return text_is(line, "stop");
}

static bool watch(void *context) {
    Reporter *reporter = context;
    Session *session = reporter->session;
    bool has_news = reporter->detail != DETAIL_RANKING || session->search.ranking.count > 0;
    if (has_news && budget_elapsed_ms(&reporter->budget) >= reporter->due_ms)
        reporter_report(reporter);
    Waiting waiting = session_poll(session, is_stop);
    return waiting.must_stop || waiting.interruption.length > 0;
}

void reporter_begin(Reporter *reporter, Session *session, Limits limits, Detail detail) {
    ranking_clear(&session->search.ranking);
    *reporter = (Reporter){session, budget_start(limits, watch, reporter), detail,
                           .due_ms = FIRST_REPORT_MS};
}

Limits limits_of(const Session *session, const Arguments *arguments) {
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

bool prepare_search(Session *session, Purpose purpose) {
    return require_open_position(&session->record.game, &session->refusal) &&
           session_reserve(session, session->settings.hash_mb, purpose);
}

bool require_clock(Session *session, const Arguments *arguments) {
    return !argument_given(arguments, KEY_INCREMENT) || argument_given(arguments, KEY_CLOCK) ||
           refuse(&session->refusal, BAD_ARGUMENT, "increment needs clock, the time left");
}

bool choose_move(Session *session, const Arguments *arguments, Reporter *reporter, int *move) {
    Level level = (Level)argument_or(arguments, KEY_LEVEL, LEVEL_BEST);
    if (level_searches(level) ? !prepare_search(session, FOR_PLAY)
                              : !require_open_position(&session->record.game, &session->refusal))
        return false;
    reporter_begin(reporter, session, limits_of(session, arguments),
                   level == LEVEL_BEST ? DETAIL_LINE : DETAIL_NONE);
    *move = level_choose(&session->search, &session->record.game.board, level, &reporter->budget);
    reporter_report(reporter);
    return true;
}

Game position_game(const Session *session) {
    Game game = session->record.game;
    game_undo(&game, 0);
    return game;
}
