#include "gomocup/match.h"

bool match_require_started(Match *match) {
    return match->started ||
           refuse(&match->session->refusal, BAD_POSITION, "there is no board; send START first");
}

bool match_say(Match *match, const char *words) {
    output_string(&match->session->output, words);
    output_end_line(&match->session->output);
    return true;
}

void match_say_point(Match *match, const char *label, const char *separator, int cell) {
    int width = match->stones.board.shape.width;
    output_signed(&match->session->output, label, cell % width);
    output_signed(&match->session->output, separator, cell / width);
}

bool match_play(Match *match, Stones stones, int cell) {
    stones_play(&stones, cell, stones.board.turn);
    match->stones = stones;
    match->is_as_shown = false;
    match_say_point(match, "", ",", cell);
    return match_say(match, "");
}

// A person reads this, so under Yixin-Board the points have the names that its board shows. The
// dialect has no word for a pass, so the line ends before one.
static void say_line(Match *match, const char *label, const RankedMove *move) {
    Output *output = &match->session->output;
    int rows = match->stones.board.shape.width;
    output_string(output, label);
    for (int i = 0; i < move->length && move->line[i] != PASS; i++) {
        int cell = move->line[i];
        if (match->rows_first)
            output_signed(output, (char[]){' ', (char)('A' + cell / rows), 0}, rows - cell % rows);
        else
            match_say_point(match, " ", ",", cell);
    }
    match_say(match, "");
}

void match_say_ranking(Match *match, const Ranking *ranking) {
    Output *output = &match->session->output;
    for (int i = 0; i < ranking->count; i++) {
        const RankedMove *move = &ranking->moves[i];
        output_string(output, "MESSAGE");
        if (ranking->count > 1)
            output_signed(output, " rank ", i + 1);
        output_signed(output, " depth ", ranking->depth);
        output_signed(output, " score ", move->score);
        if (move->plies > 0)
            output_signed(output, " plies ", move->plies);
        say_line(match, " line", move);
    }
    if (match->rows_first && ranking->count > 0) {
        match_say_point(match, "MESSAGE REALTIME BEST ", ",", ranking->moves[0].cell);
        output_end_line(output);
        output_signed(output, "MESSAGE REALTIME VAL ", ranking->moves[0].score);
        output_end_line(output);
        say_line(match, "MESSAGE REALTIME PV", &ranking->moves[0]);
    }
}

// A manager waits for the move, so its END or "move now" acts at once. Lines that are there as a
// search begins are the rest of a script, whose moves should still be made, and considered ones.
// Under a time limit that could also be a manager that leaves in haste, and Piskvork waits only
// 700 ms for an exit. Without one, a script's moves must not depend on the machine.
enum { SCRIPTED_WITHIN_MS = 20, SCRIPTED_THINKING_MS = 500 };

static bool ends_thinking(Text line) {
    return text_is(line, "end") || text_is(line, "yxstop") ||
           (text_is(text_take_word(&line), "info") && terms_mean_move_now(line));
}

static bool heeds_order(Thinking *thinking, Text order, uint64_t elapsed) {
    if (thinking->is_scripted && !text_is(order, "yxstop"))
        return thinking->is_timed && elapsed >= SCRIPTED_THINKING_MS;
    thinking->match->session->leaving = text_is(order, "end");
    return true;
}

static bool watch(void *context) {
    Thinking *thinking = context;
    Session *session = thinking->match->session;
    const Ranking *ranking = &session->search.ranking;
    if (thinking->shows_detail && ranking->depth > thinking->shown_depth) {
        thinking->shown_depth = ranking->depth;
        match_say_ranking(thinking->match, ranking);
    }
    uint64_t elapsed = budget_elapsed_ms(&thinking->budget);
    if (thinking->first_look_ms == NO_LIMIT)
        thinking->first_look_ms = elapsed;
    Waiting waiting = session_poll(session, ends_thinking);
    if (elapsed - thinking->first_look_ms < SCRIPTED_WITHIN_MS)
        thinking->is_scripted = waiting.has_input;
    Text order = waiting.interruption;
    return waiting.must_stop || (order.length > 0 && heeds_order(thinking, order, elapsed));
}

static bool require_playable(Board position, Refusal *refusal) {
    int cells[MAX_CELLS];
    if (board_line_cells(&position, OWN, cells) + board_line_cells(&position, OPPONENT, cells) > 0)
        return refuse(refusal, GAME_OVER, "the game is over: there are five in a row");
    if (board_is_drawn(&position))
        return refuse(refusal, GAME_OVER, "the game is over: the board is full");
    return board_can_move(&position) ||
           refuse(refusal, FORBIDDEN,
                  "every free point is forbidden, and this dialect has no pass");
}

bool thinking_begin(Thinking *thinking, Match *match, const Stones *stones) {
    Session *session = match->session;
    Terms *terms = &match->terms;
    Limits limits = {
        .nodes = terms->nodes,
        .movetime_ms = match_clock_allowance(&terms->clock, board_free_count(&stones->board)),
    };
    *thinking = (Thinking){
        .match = match,
        .budget = budget_start(limits, watch, thinking),
        .shows_detail = terms->shows_detail,
        .first_look_ms = NO_LIMIT,
        .is_timed = limits.movetime_ms != NO_LIMIT,
    };
    if (!terms_check(terms, &session->refusal) ||
        !terms_rule(terms, &thinking->rule, &session->refusal) ||
        !require_playable(stones_position(stones, thinking->rule), &session->refusal))
        return false;
    (void)search_set_threads(&session->search, terms_threads(terms)); // fewer play too
    return session_reserve(session, terms_table_mb(terms, session->settings.hash_mb), FOR_PLAY);
}

// Returns the best move, which lasts until the next search.
static const RankedMove *thinking_search(Thinking *thinking, const Stones *stones,
                                         const Query *query) {
    Session *session = thinking->match->session;
    Board position = stones_position(stones, thinking->rule);
    search_evaluate(&session->search, &position, query, &thinking->budget);
    if (thinking->shows_detail && !session->leaving)
        match_say_ranking(thinking->match, &session->search.ranking);
    return &session->search.ranking.moves[0];
}

bool thinking_end(Thinking *thinking) {
    match_clock_charge(&thinking->match->terms.clock, budget_elapsed_ms(&thinking->budget));
    return !thinking->match->session->leaving;
}

bool think_and_play(Match *match, Stones stones, const Query *query) {
    Thinking thinking;
    if (!thinking_begin(&thinking, match, &stones))
        return false;
    thinking.shows_detail |= !query->is_for_play;
    Query limited = *query;
    limited.most_depth = (int)match->terms.depth;
    if (limited.most_depth > 0 && budget_is_unlimited(&thinking.budget)) // in place of the default
        budget_set_limits(&thinking.budget, (Limits){NO_LIMIT - 1, NO_LIMIT});
    int move = thinking_search(&thinking, &stones, &limited)->cell;
    return !thinking_end(&thinking) || match_play(match, stones, move);
}
