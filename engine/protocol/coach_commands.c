// The commands that advise: on the next move, and on those that were played.
#include "protocol/commands.h"

#include "coach/remarks.h"
#include "protocol/replies.h"
#include "protocol/searching.h"
#include "rules/notation.h"

// For a hint's words: a search for play proves little of a move that it need not think about.
enum { FULL_RATING_NODES = DEFAULT_NODES, QUICK_RATING_NODES = 10000 };

static void reply_sentence(void *context, const Sentence *sentence) {
    Session *session = context;
    Output *output = &session->output;
    output_word(output, "info text ", sentence->text);
    output_end_line(output);
    output_signed(output, "info draw ply=", sentence->ply);
    if (sentence->wrong != NO_CELL)
        reply_cell(session, " wrong=", sentence->wrong);
    if (sentence->step_count > 0)
        reply_cells(session, " steps=", sentence->steps, sentence->step_count);
    if (sentence->cell_count > 0)
        reply_cells(session, " cells=", sentence->cells, sentence->cell_count);
    output_end_line(output);
}

Side learner_of(const Game *game, const Arguments *arguments) {
    Side seat = (Side)argument_or(arguments, KEY_PLAYER, NO_SIDE);
    return seat != NO_SIDE && opening_is_swapped(game) ? opponent(seat) : seat;
}

void coach_begin(Coach *coach, Session *session, const Arguments *arguments, Budget *budget) {
    const Game *game = &session->record.game;
    *coach = (Coach){
        .listener = argument_or(arguments, KEY_WORDS, WORDS_OFF) ? reply_sentence : NULL,
        .context = session,
        .base = session->settings.base,
        .has_stones = argument_or(arguments, KEY_NAMES, false),
        .learner = learner_of(game, arguments),
        .shape = game->board.shape,
        .ply = game->move_count,
        .search = &session->search,
        .budget = budget,
    };
}

// ---- The next move

static bool hint_at_opening(Session *session, const Arguments *arguments) {
    int move = NO_CELL;
    Choice choice = CHOICE_NONE;
    if (!decide_opening(session, arguments, &move, &choice))
        return false;
    Coach coach;
    coach_begin(&coach, session, arguments, NULL);
    tell_opening_hint(&coach, move, choice);
    if (choice == CHOICE_NONE)
        reply_cell(session, "ok move=", move);
    else
        reply_choice(session, "ok choice=", choice);
    return true;
}

static void tell_chosen_move(Session *session, const Arguments *arguments, Budget *budget) {
    const Board *board = &session->record.game.board;
    RankedMove move = session->search.ranking.moves[0];
    Value ceiling = session->search.ranking.ceiling;
    Coach coach;
    coach_begin(&coach, session, arguments, budget);
    if (move.value == VALUE_UNKNOWN || (move.plies == 0 && move.value != VALUE_DRAW)) {
        bool is_limited = arguments->given & (LIMIT_KEYS | KEY_BIT(KEY_CLOCK));
        search_begin_play(&session->search, budget, DEFAULT_NODES);
        RankedMove rated = coach_rate(&coach, board, move.cell,
                                      is_limited ? QUICK_RATING_NODES : FULL_RATING_NODES);
        move = rated.value != VALUE_UNKNOWN || move.value == VALUE_UNKNOWN ? rated : move;
    }
    if (arguments->number[KEY_WORDS] == WORDS_BRIEF)
        tell_brief_hint(&coach, &move, ceiling);
    else
        tell_hint(&coach, board, &move);
}

static bool command_hint(Session *session, const Arguments *arguments) {
    const Game *game = &session->record.game;
    bool has_words = argument_or(arguments, KEY_WORDS, WORDS_OFF);
    if (!require_clock(session, arguments))
        return false;
    if (opening_task(game) != TASK_PLAY)
        return hint_at_opening(session, arguments);
    Reporter reporter;
    int move = NO_CELL;
    if ((has_words && !prepare_search(session, FOR_PLAY)) ||
        !choose_move(session, arguments, &reporter, &move))
        return false;
    if (has_words)
        tell_chosen_move(session, arguments, &reporter.budget);
    reply_cell(session, "ok move=", move);
    return true;
}

static bool command_evaluate(Session *session, const Arguments *arguments) {
    const Board *board = &session->record.game.board;
    const Ranking *ranking = &session->search.ranking;
    uint64_t top = argument_or(arguments, KEY_TOP, 1);
    Query query = {.top = top < MAX_CELLS ? (int)top : MAX_CELLS};
    if (argument_given(arguments, KEY_MOVES) &&
        !read_move_choice(session, arguments->text[KEY_MOVES], query.excluded))
        return false;
    if (!prepare_search(session, FOR_PLAY))
        return false;
    Reporter reporter;
    reporter_begin(&reporter, session, limits_of(session, arguments), DETAIL_RANKING);
    search_evaluate(&session->search, board, &query, &reporter.budget);
    reporter_report(&reporter);
    bool has_words = argument_or(arguments, KEY_WORDS, WORDS_OFF);
    if (has_words) {
        Coach coach;
        coach_begin(&coach, session, arguments, &reporter.budget);
        tell_ranking(&coach, board, ranking, !argument_given(arguments, KEY_MOVES));
    }
    output_string(&session->output, "ok");
    reply_ranking(session, ranking);
    if (has_words)
        output_signed(&session->output,
                      " chances=", chances_for_x(board->turn, ranking->moves[0].score));
    return true;
}

int read_advised_cell(Session *session, const Arguments *arguments) {
    const Game *game = &session->record.game;
    Text text = arguments->text[KEY_CELL];
    int cell = read_move(session, game, text, TO_LOOK_AT);
    int foul = NO_CELL;
    if (cell == NO_CELL && session->refusal.code == FORBIDDEN &&
        notation_read_cell(text, game->board.shape, session->settings.base, &foul) == CELL_OK) {
        Coach coach;
        coach_begin(&coach, session, arguments, NULL);
        tell_explanation(&coach, &game->board, foul);
    }
    return cell;
}

static bool command_explain(Session *session, const Arguments *arguments) {
    static const char *const names[] = {
        [REASON_WIN] = "win",       [REASON_BLOCK] = "block", [REASON_FORK] = "fork",
        [REASON_THREAT] = "threat", [REASON_PARRY] = "parry", [REASON_NONE] = "none",
    };
    const Board *board = &session->record.game.board;
    int cell = read_advised_cell(session, arguments);
    if (cell == NO_CELL)
        return false;
    if (argument_or(arguments, KEY_WORDS, WORDS_OFF)) {
        Coach coach;
        coach_begin(&coach, session, arguments, NULL);
        tell_explanation(&coach, board, cell);
    }
    Explanation explanation;
    explain_move(board, cell, &explanation);
    output_word(&session->output, "ok reason=", names[explanation.reason]);
    reply_cells(session, " cells=", explanation.cells, explanation.count);
    return true;
}

static bool command_rules(Session *session, const Arguments *arguments) {
    Coach coach;
    coach_begin(&coach, session, arguments, NULL);
    coach.listener = reply_sentence;
    tell_rule(&coach, &session->record.game);
    output_string(&session->output, "ok");
    return true;
}

// ---- The moves that were played

static void reply_judgements(Session *session, const Game *game, const Judgement judgements[]) {
    static const char *const grades[] = {[GRADE_UNKNOWN] = "unknown",
                                         [GRADE_GOOD] = "good",
                                         [GRADE_MISTAKE] = "mistake",
                                         [GRADE_BLUNDER] = "blunder"};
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
        reply_cell(session, i ? "," : "",
                   is_fault(&judgements[i]) ? judgements[i].rival : game->moves[i]);
}

static bool command_review(Session *session, const Arguments *arguments) {
    Game game = position_game(session);
    if (!require_known_rule(&game, &session->refusal) ||
        !session_reserve(session, session->settings.hash_mb, FOR_PLAY))
        return false;
    Judgement judgements[MAX_MOVES];
    Reporter reporter;
    reporter_begin(&reporter, session, limits_of(session, arguments), DETAIL_NONE);
    review_game(&session->search, &game, &reporter.budget, judgements);
    Coach coach;
    coach_begin(&coach, session, arguments, &reporter.budget);
    int key = review_key_move(&game, judgements, coach.learner);
    if (coach.listener)
        tell_review(&coach, &game, judgements, key);
    reporter_report(&reporter);

    reply_judgements(session, &game, judgements);
    if (!coach.listener)
        return true;
    output_signed(&session->output, " key=", key + 1);
    output_string(&session->output, " chances=");
    for (int i = 0; i < game.move_count; i++)
        output_signed(&session->output, i ? "," : "",
                      chances_for_x(game_mover(&game, i), judgements[i].score));
    return true;
}

#define RANKING_KEYS (KEY_BIT(KEY_TOP) | KEY_BIT(KEY_MOVES) | LIMIT_KEYS)

const Command COACH_COMMANDS[] = {
    {"hint", command_hint, PLAYER_KEYS | WORD_KEYS,
     "hint [level=L] [movetime=MS] [nodes=N] [clock=MS [increment=MS]] [words=on|brief]",
     "name the move that ai would play"},
    {"evaluate", command_evaluate, RANKING_KEYS | WORD_KEYS,
     "evaluate [top=N] [moves=LIST] [movetime=MS] [nodes=N] [words=on]",
     "rank the best moves, with scores and lines"},
    {"explain", command_explain, KEY_BIT(KEY_CELL) | WORD_KEYS, "explain CELL [words=on]",
     "say what a move would do"},
    {"review", command_review, LIMIT_KEYS | WORD_KEYS | KEY_BIT(KEY_PLAYER),
     "review [movetime=MS] [nodes=N] [words=on [side=x|o]]", "judge the moves that were played"},
    {"rules", command_rules, KEY_BIT(KEY_NAMES), "rules", "say how the game is won"},
    {0},
};
