// The commands that advise: on the next move, and on those that were played.
#include "protocol/commands.h"

#include "coach/explain.h"
#include "coach/review.h"
#include "protocol/replies.h"
#include "protocol/searching.h"

static bool command_hint(Session *session, const Arguments *arguments) {
    int move = NO_CELL;
    if (!require_clock(session, arguments) || !choose_move(session, arguments, &move))
        return false;
    reply_cell(session, "ok move=", move);
    return true;
}

static bool command_evaluate(Session *session, const Arguments *arguments) {
    uint64_t top = argument_or(arguments, KEY_TOP, 1);
    Query query = {.top = top < MAX_CELLS ? (int)top : MAX_CELLS};
    if (argument_given(arguments, KEY_MOVES) &&
        !read_move_choice(session, arguments->text[KEY_MOVES], query.excluded))
        return false;
    if (!prepare_search(session, FOR_PLAY))
        return false;
    Reporter reporter;
    reporter_begin(&reporter, session, limits_of(session, arguments), DETAIL_RANKING);
    search_evaluate(&session->search, &session->record.game.board, &query, &reporter.budget);
    reporter_report(&reporter);
    output_string(&session->output, "ok");
    reply_ranking(session, &session->search.ranking);
    return true;
}

static bool command_explain(Session *session, const Arguments *arguments) {
    static const char *const names[] = {
        [REASON_WIN] = "win",       [REASON_BLOCK] = "block", [REASON_FORK] = "fork",
        [REASON_THREAT] = "threat", [REASON_PARRY] = "parry", [REASON_NONE] = "none",
    };
    int cell = read_move(session, &session->record.game, arguments->text[KEY_CELL], TO_LOOK_AT);
    if (cell == NO_CELL)
        return false;
    Explanation explanation;
    explain_move(&session->record.game.board, cell, &explanation);
    output_word(&session->output, "ok reason=", names[explanation.reason]);
    reply_cells(session, " cells=", explanation.cells, explanation.count);
    return true;
}

static bool command_review(Session *session, const Arguments *arguments) {
    static const char *const grades[] = {
        [GRADE_GOOD] = "good", [GRADE_MISTAKE] = "mistake", [GRADE_BLUNDER] = "blunder"};
    Game game = position_game(session);
    if (!require_known_rule(&game, &session->refusal) ||
        !session_reserve(session, session->settings.hash_mb, FOR_PLAY))
        return false;
    Judgement judgements[MAX_MOVES];
    Reporter reporter;
    reporter_begin(&reporter, session, limits_of(session, arguments), DETAIL_NONE);
    review_game(&session->search, &game, &reporter.budget, judgements);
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

#define RANKING_KEYS (KEY_BIT(KEY_TOP) | KEY_BIT(KEY_MOVES) | LIMIT_KEYS)

const Command COACH_COMMANDS[] = {
    {"hint", command_hint, PLAYER_KEYS,
     "hint [level=L] [movetime=MS] [nodes=N] [clock=MS [increment=MS]]",
     "name the move that ai would play"},
    {"evaluate", command_evaluate, RANKING_KEYS,
     "evaluate [top=N] [moves=LIST] [movetime=MS] [nodes=N]",
     "rank the best moves, with scores and lines"},
    {"explain", command_explain, KEY_BIT(KEY_CELL), "explain CELL", "say what a move would do"},
    {"review", command_review, LIMIT_KEYS, "review [movetime=MS] [nodes=N]",
     "judge the moves that were played"},
    {0},
};
