// The commands that set puzzles and positions to practise, and judge the answers.
#include "protocol/commands.h"

#include <stdlib.h>

#include "coach/deck.h"
#include "coach/exercise.h"
#include "coach/puzzle.h"
#include "coach/review.h"
#include "protocol/replies.h"
#include "protocol/searching.h"

static const Limits NO_LIMITS = {NO_LIMIT, NO_LIMIT};

static bool start_and_show(Session *session, const Game *game) {
    return record_start(&session->record, game) ? command_show(session, NULL)
                                                : refuse_for_tree(session);
}

static bool refuse_for_memory(Session *session) {
    return refuse(&session->refusal, NO_MEMORY, "there is no room for the exercise");
}

// ---- Puzzles

static bool command_puzzle(Session *session, const Arguments *arguments) {
    Refusal *refusal = &session->refusal;
    uint64_t moves = argument_or(arguments, KEY_WIN_IN, 0);
    Game game;
    if (moves < 1 || moves > MAX_PUZZLE_MOVES)
        return refuse(refusal, BAD_ARGUMENT, "puzzle needs moves=, from 1 to %d", MAX_PUZZLE_MOVES);
    if (!build_game(session, arguments, &game) || !require_known_rule(&game, refusal))
        return false;
    Board board = game.board;
    Shape shape = board.shape;
    Reporter reporter;
    reporter_begin(&reporter, session, NO_LIMITS, DETAIL_NONE);
    PuzzleStatus status = puzzle_make(&board, (int)moves, session->search.seed, &reporter.budget);
    reporter_report(&reporter);
    if (status == PUZZLE_NO_MEMORY)
        return refuse_for_memory(session);
    if (status == PUZZLE_STOPPED)
        return refuse(refusal, STOPPED, "stop came before a puzzle was found");
    if (status != PUZZLE_MADE)
        return refuse(refusal, NO_PUZZLE, "%s win in %d with one first move on %dx%d with k=%d",
                      status == PUZZLE_IMPOSSIBLE ? "there is no" : "the search found no",
                      (int)moves, shape.width, shape.height, shape.k);
    game_set_up_freely(&game, &board, SIDE_X);
    Coach coach;
    coach_begin(&coach, session, arguments, &reporter.budget);
    coach.shape = shape;
    coach.ply = 0;
    tell_goal(&(Exercise){&coach, NULL, &board, .goal = (int)moves}, NO_CELL);
    return start_and_show(session, &game);
}

// ---- Answers and clues

// An exercise on the session's position, with all that it needs.
typedef struct {
    Reporter reporter;
    Coach coach;
    Exercise exercise;
} Sitting;

static bool read_goal(const Arguments *arguments, int *goal, Refusal *refusal) {
    Text text = argument_given(arguments, KEY_GOAL) ? arguments->text[KEY_GOAL] : text_of("best");
    *goal = text_is(text, "win") ? GOAL_ANY_WIN : GOAL_BEST_MOVE;
    return text_is(text, "win") || text_is(text, "best") ||
           text_to_int(text, 1, MAX_MATE_MOVES, goal) ||
           refuse(refusal, BAD_ARGUMENT, "goal must be best, win or 1 to %d, not %s",
                  MAX_MATE_MOVES, quote(text).string);
}

static void reply_goal(Session *session, const char *label, int goal) {
    if (goal == GOAL_ANY_WIN)
        output_word(&session->output, label, "win");
    else
        output_signed(&session->output, label, goal);
}

static bool sitting_begin(Sitting *sitting, Session *session, const Arguments *arguments) {
    const Game *game = &session->record.game;
    Exercise *exercise = &sitting->exercise;
    *exercise = (Exercise){&sitting->coach, NULL, &game->board, .is_first_move = !game->move_count};
    if (!read_goal(arguments, &exercise->goal, &session->refusal) ||
        !prepare_search(session, FOR_PLAY))
        return false;
    exercise->mates = mate_new();
    if (!exercise->mates)
        return refuse_for_memory(session);
    reporter_begin(&sitting->reporter, session, NO_LIMITS, DETAIL_NONE);
    search_begin_play(&session->search, &sitting->reporter.budget, DEFAULT_NODES);
    coach_begin(&sitting->coach, session, arguments, &sitting->reporter.budget);
    return true;
}

// Refuses what a stopped search has found.
static bool sitting_end(Sitting *sitting, Session *session) {
    mate_free(sitting->exercise.mates);
    reporter_report(&sitting->reporter);
    return !sitting->reporter.budget.stopped ||
           refuse(&session->refusal, STOPPED, "stop came before the answer was known");
}

static bool command_goal(Session *session, const Arguments *arguments) {
    Sitting sitting;
    if (!sitting_begin(&sitting, session, arguments))
        return false;
    int goal = sitting.exercise.goal = exercise_find_goal(&sitting.exercise);
    if (!sitting_end(&sitting, session))
        return false;
    if (goal == GOAL_BEST_MOVE)
        return refuse(&session->refusal, NO_PUZZLE, "no win was found for the side to move");
    tell_goal(&sitting.exercise, NO_CELL);
    reply_goal(session, "ok goal=", goal);
    return true;
}

static bool play_marked(Session *session, int cell, Marking marking) {
    Record *record = &session->record;
    if (marking.verdict < VERDICT_RIGHT)
        return true;
    if (!record_play(record, cell))
        return refuse_for_tree(session);
    if (marking.verdict == VERDICT_SOLVED)
        return true;
    if (require_unfinished(&record->game, &session->refusal) &&
        (record_play(record, marking.defence) || refuse_for_tree(session)))
        return true;
    record_undo(record, 1);
    return false;
}

static bool command_try(Session *session, const Arguments *arguments) {
    static const char *const verdicts[] = {[VERDICT_WRONG] = "wrong",
                                           [VERDICT_SLOW] = "slow",
                                           [VERDICT_RIGHT] = "right",
                                           [VERDICT_SOLVED] = "solved"};
    const Game *game = &session->record.game;
    Text text = arguments->text[KEY_CELL];
    int cell = read_advised_cell(session, arguments);
    Sitting sitting;
    if (cell == NO_CELL || read_move(session, game, text, TO_PLAY) == NO_CELL ||
        !sitting_begin(&sitting, session, arguments))
        return false;
    Marking marking = exercise_try(&sitting.exercise, cell);
    if (!sitting_end(&sitting, session) || !play_marked(session, cell, marking))
        return false;
    output_word(&session->output, "ok verdict=", verdicts[marking.verdict]);
    if (marking.verdict == VERDICT_RIGHT)
        reply_goal(session, " goal=", marking.goal);
    reply_game(session);
    return true;
}

static bool command_clue(Session *session, const Arguments *arguments) {
    uint64_t step = argument_or(arguments, KEY_CLUE, 1);
    Sitting sitting;
    if (!sitting_begin(&sitting, session, arguments))
        return false;
    int move = exercise_clue(&sitting.exercise, step < CLUE_STEPS ? (int)step : CLUE_STEPS);
    if (!sitting_end(&sitting, session))
        return false;
    output_string(&session->output, "ok");
    if (step >= CLUE_STEPS)
        reply_cell(session, " move=", move);
    return true;
}

// ---- The deck, which comes as data and goes back as data

typedef bool DeckHandler(Session *session, const Arguments *arguments, Deck *deck);

static bool with_deck(Session *session, const Arguments *arguments, DeckHandler *handler) {
    Deck *deck = calloc(1, sizeof *deck);
    bool is_done = deck ? deck_read(deck, buffer_text(&session->data), &session->refusal) &&
                              handler(session, arguments, deck)
                        : refuse_for_memory(session);
    free(deck);
    buffer_release(&session->data);
    return is_done;
}

static bool reply_deck(Session *session, const Deck *deck) {
    Buffer bytes = {0};
    deck_write(deck, &bytes);
    bool is_written = !bytes.failed;
    if (is_written)
        reply_data(session, buffer_text(&bytes));
    buffer_release(&bytes);
    return is_written || refuse_for_memory(session);
}

// The key move goes in last, and so comes out first.
static int add_faults(Deck *deck, const Game *game, const Judgement judgements[], Side learner) {
    int key = review_key_move(game, judgements, learner);
    int added = 0;
    for (int i = game->move_count - 1; i >= -1 && key >= 0; i--) {
        int ply = i < 0 ? key : i;
        bool is_foul = game->ending == ENDING_FOUL && ply == game->move_count - 1;
        if (i != key && is_fault(&judgements[ply]) && !is_foul &&
            learner != opponent(game_mover(game, ply))) {
            deck_add(deck, game, ply);
            added++;
        }
    }
    return added;
}

static bool collect(Session *session, const Arguments *arguments, Deck *deck) {
    Game game = position_game(session);
    if (!require_known_rule(&game, &session->refusal) ||
        !session_reserve(session, session->settings.hash_mb, FOR_PLAY))
        return false;
    int added = 0;
    if (!deck_see(deck, &game) || argument_or(arguments, KEY_AGAIN, false)) {
        Judgement judgements[MAX_MOVES];
        Reporter reporter;
        reporter_begin(&reporter, session, NO_LIMITS, DETAIL_NONE);
        review_game(&session->search, &game, &reporter.budget, judgements);
        reporter_report(&reporter);
        if (reporter.budget.stopped)
            return refuse(&session->refusal, STOPPED, "stop came before the review was complete");
        added = add_faults(deck, &game, judgements, learner_of(&game, arguments));
    }
    if (!reply_deck(session, deck))
        return false;
    output_signed(&session->output, "ok added=", added);
    return true;
}

static bool read_card(Session *session, const Card *card, Game *game) {
    uint64_t keys = KEY_BIT(KEY_K) | KEY_BIT(KEY_RULE) | KEY_BIT(KEY_FIRST) | KEY_BIT(KEY_TURN) |
                    KEY_BIT(KEY_BOARD) | KEY_BIT(KEY_MOVES);
    Arguments position = {0};
    if (!arguments_read(&position, text_of(card->position), keys, "card", &session->refusal) ||
        !build_game(session, &position, game) || game->move_count != 1)
        return refuse(&session->refusal, BAD_RECORD, "the deck's card %s is damaged",
                      quote(text_of(card->position)).string);
    return require_known_rule(game, &session->refusal);
}

static bool practise(Session *session, const Arguments *arguments, Deck *deck) {
    int day = (int)argument_or(arguments, KEY_DAY, 0);
    if (argument_given(arguments, KEY_LAST))
        deck_mark(deck, arguments->number[KEY_LAST], day);
    int due = deck_draw(deck, day);
    Game game = {0};
    if ((due > 0 && !read_card(session, &deck->cards[0], &game)) || !reply_deck(session, deck))
        return false;
    if (due == 0) {
        output_string(&session->output, "ok due=0");
        return true;
    }
    int played = game.moves[0];
    game_undo(&game, 1);
    Coach coach;
    coach_begin(&coach, session, arguments, NULL);
    coach.shape = game.board.shape;
    coach.ply = 0;
    tell_goal(&(Exercise){&coach, NULL, &game.board, .goal = GOAL_BEST_MOVE}, played);
    if (!start_and_show(session, &game))
        return false;
    output_signed(&session->output, " due=", due);
    return true;
}

static bool command_collect(Session *session, const Arguments *arguments) {
    return with_deck(session, arguments, collect);
}

static bool command_practice(Session *session, const Arguments *arguments) {
    return with_deck(session, arguments, practise);
}

#define PUZZLE_KEYS (KEY_BIT(KEY_WIN_IN) | KEY_BIT(KEY_SIZE) | KEY_BIT(KEY_K) | KEY_BIT(KEY_RULE))

const Command PRACTICE_COMMANDS[] = {
    {"puzzle", command_puzzle, PUZZLE_KEYS | WORD_KEYS,
     "puzzle moves=N [size=WxH] [k=K] [rule=R] [words=on]", "start a game that is a win in N"},
    {"goal", command_goal, WORD_KEYS, "goal [words=on]", "find the win that the position holds"},
    {"try", command_try, KEY_BIT(KEY_CELL) | KEY_BIT(KEY_GOAL) | WORD_KEYS,
     "try CELL [goal=N|win|best] [words=on]", "judge an answer, and play it if it is right"},
    {"clue", command_clue, KEY_BIT(KEY_CLUE) | KEY_BIT(KEY_GOAL) | WORD_KEYS,
     "clue [step=N] [goal=N|win|best] [words=on]", "hint at the answer, in three steps"},
    {"collect", command_collect, KEY_BIT(KEY_PLAYER) | KEY_BIT(KEY_AGAIN),
     "collect [side=x|o] [again=on]", "add the game's mistakes to the deck that data has brought"},
    {"practice", command_practice, KEY_BIT(KEY_DAY) | KEY_BIT(KEY_LAST) | WORD_KEYS,
     "practice [day=N] [last=solved|missed] [words=on]", "set up that deck's next position"},
    {0},
};
