#include "coach/exercise.h"

#include "coach/remarks.h"

enum { RATING_NODES = 150000, MATE_NODES = 5000000 };

// Half of what makes a mistake in a review, so that noise does not let that very move through.
enum { GOOD_ENOUGH = 150 };

static Budget *allow_mate_search(const Exercise *exercise) {
    Budget *budget = exercise->coach->budget;
    budget_allow(budget, (Limits){NO_LIMIT, NO_LIMIT}, MATE_NODES);
    return budget;
}

static bool counts_moves(int goal) {
    return goal != GOAL_BEST_MOVE && goal != GOAL_ANY_WIN;
}

int exercise_find_goal(const Exercise *exercise) {
    RankedMove best = coach_rate(exercise->coach, exercise->board, NO_CELL, DEFAULT_NODES);
    int moves = best.value == VALUE_WIN ? (best.plies + 1) / 2 : 0;
    Budget *budget = allow_mate_search(exercise);
    Mate mate = mate_find(exercise->mates, exercise->board,
                          moves > 0 && moves < MAX_MATE_MOVES ? moves : MAX_MATE_MOVES, budget);
    if (mate.moves > 0 && !budget->spent)
        return mate.moves;
    return mate.moves > 0 || best.value == VALUE_WIN ? GOAL_ANY_WIN : GOAL_BEST_MOVE;
}

void tell_goal(const Exercise *exercise, int played) {
    Coach *coach = exercise->coach;
    const char *mover = name_side(coach, exercise->board->turn);
    int goal = exercise->goal;
    sentence_begin(coach);
    if (counts_moves(goal))
        say(coach, "%s to play, and win in %d move%s.", mover, goal, goal == 1 ? "" : "s");
    else if (goal == GOAL_ANY_WIN)
        say(coach, "%s to play, and win.", mover);
    else
        say(coach, "%s played %s here. Find a better move.", mover, name_cell(coach, played).text);
    coach->sentence.wrong = played == PASS ? NO_CELL : played;
    sentence_end(coach);
}

// ---- Judging

static void begin_praise(const Exercise *exercise, int cell, const char *praise) {
    Coach *coach = exercise->coach;
    sentence_begin(coach);
    say(coach, "%s %s, to ", praise, name_cell(coach, cell).text);
    say_aim(coach, exercise->board, cell);
    say(coach, ".");
    show_step(coach, cell);
}

// `defence` is NO_CELL to leave the answer to the search.
static Marking refute(const Exercise *exercise, int cell, int defence) {
    Coach *coach = exercise->coach;
    sentence_begin(coach);
    say(coach, "Not %s: ", name_cell(coach, cell).text);
    if (counts_moves(exercise->goal))
        say(coach, "it does not win in %d.", exercise->goal);
    else
        say(coach, exercise->goal == GOAL_ANY_WIN ? "no win was found after it."
                                                  : "there is a better move.");
    coach->sentence.wrong = cell;
    sentence_end(coach);
    Board after = *exercise->board;
    board_make_move(&after, cell);
    if (!board_is_drawn(&after)) {
        RankedMove answer = coach_rate(coach, &after, NO_CELL, RATING_NODES);
        if (answer.value == VALUE_UNKNOWN && defence != NO_CELL && defence != answer.cell)
            answer = coach_rate(coach, &after, defence, RATING_NODES);
        tell_answer(coach, "", exercise->board, cell, &answer);
    }
    return (Marking){.verdict = VERDICT_WRONG};
}

static Marking try_for_best(const Exercise *exercise, int cell) {
    Coach *coach = exercise->coach;
    RankedMove best = coach_rate(coach, exercise->board, NO_CELL, RATING_NODES);
    RankedMove tried =
        best.cell == cell ? best : coach_rate(coach, exercise->board, cell, RATING_NODES);
    bool is_lost = tried.value == VALUE_LOSS && best.value != VALUE_LOSS;
    if (is_lost || best.score - tried.score >= GOOD_ENOUGH)
        return refute(exercise, cell, NO_CELL);
    begin_praise(exercise, cell, "Right:");
    say(coach, " ");
    say_outlook(coach, exercise->board, &tried, AFTER_MOVE);
    sentence_end(coach);
    return (Marking){.verdict = VERDICT_SOLVED};
}

static Marking go_on(const Exercise *exercise, int cell, int defence, int goal) {
    Coach *coach = exercise->coach;
    bool is_slower = counts_moves(exercise->goal) && goal == GOAL_ANY_WIN;
    begin_praise(exercise, cell, is_slower ? "That wins too:" : "Right:");
    say(coach, " %s answers %s.", name_side(coach, opponent(exercise->board->turn)),
        name_cell(coach, defence).text);
    if (counts_moves(goal))
        say(coach, " Now win in %d.", goal);
    show_step(coach, defence);
    sentence_end(coach);
    return (Marking){VERDICT_RIGHT, defence, goal};
}

static Marking try_for_win(const Exercise *exercise, int cell) {
    Coach *coach = exercise->coach;
    Board after = *exercise->board;
    board_make_move(&after, cell);
    if (board_is_drawn(&after))
        return refute(exercise, cell, NO_CELL);
    Mate defence = {0, NO_CELL};
    bool is_too_slow = exercise->goal == 1;
    if (counts_moves(exercise->goal) && exercise->goal > 1) {
        Budget *budget = allow_mate_search(exercise);
        defence = mate_defend(exercise->mates, &after, exercise->goal - 1, budget);
        if (defence.moves > 0 && !budget->spent)
            return go_on(exercise, cell, defence.cell, defence.moves);
        is_too_slow = !budget->spent;
    }
    RankedMove tried = coach_rate(coach, exercise->board, cell, DEFAULT_NODES);
    if (tried.value != VALUE_WIN)
        return refute(exercise, cell, defence.cell);
    if (is_too_slow && exercise->is_first_move) {
        sentence_begin(coach);
        say(coach, "%s wins too, but not in %d. Look for the quicker way.",
            name_cell(coach, cell).text, exercise->goal);
        sentence_end(coach);
        return (Marking){.verdict = VERDICT_SLOW};
    }
    int answer = tried.length > 1 ? tried.line[1] : coach_rate(coach, &after, NO_CELL, 1).cell;
    return go_on(exercise, cell, answer, GOAL_ANY_WIN);
}

Marking exercise_try(const Exercise *exercise, int cell) {
    if (board_move_wins(exercise->board, cell)) {
        begin_praise(exercise, cell, "Solved:");
        sentence_end(exercise->coach);
        return (Marking){.verdict = VERDICT_SOLVED};
    }
    return (exercise->goal == GOAL_BEST_MOVE ? try_for_best : try_for_win)(exercise, cell);
}

// ---- Clues

static void say_what_to_look_for(Coach *coach, const Board *board, int move) {
    Explanation explanation;
    explain_move(board, move, &explanation);
    Attack attack = explain_attack(board, move, board->turn);
    const char *other = name_side(coach, opponent(board->turn));
    if (explanation.reason == REASON_BLOCK)
        say(coach, "%s is about to finish a line.", other);
    else if (name_attack(coach, &attack))
        say(coach, "Look for a move that makes %s.", name_attack(coach, &attack));
    else if (explanation.reason == REASON_PARRY)
        say(coach, "%s is about to make two threats at once.", other);
    else
        say(coach, "The move makes no threat yet. Look for a cell that both sides would like.");
}

static void say_where_to_look(Coach *coach, int move) {
    int width = coach->shape.width;
    int first = move - move % width;
    say(coach, "Look in the row from %s to %s.", name_cell(coach, first).text,
        name_cell(coach, first + width - 1).text);
    for (int cell = first; cell < first + width; cell++)
        show_cell(coach, cell);
}

int exercise_clue(const Exercise *exercise, int step) {
    Coach *coach = exercise->coach;
    const Board *board = exercise->board;
    int move = NO_CELL;
    if (counts_moves(exercise->goal))
        move = mate_find(exercise->mates, board, exercise->goal, allow_mate_search(exercise)).cell;
    if (move == NO_CELL)
        move = coach_rate(coach, board, NO_CELL,
                          exercise->goal == GOAL_BEST_MOVE ? RATING_NODES : DEFAULT_NODES)
                   .cell;
    if (step >= CLUE_STEPS || move == PASS) {
        begin_praise(exercise, move, "Play");
    } else {
        sentence_begin(coach);
        if (step == 1)
            say_what_to_look_for(coach, board, move);
        else
            say_where_to_look(coach, move);
    }
    sentence_end(coach);
    return move;
}
