#include "review.h"

#include <stdio.h>

#include "coach.h"
#include "io/signals.h"
#include "timeline.h"

enum { MS_PER_MOVE = 1000 }; // the most that the engine may need on a busy machine

// More than `review` gives a move, so that what it proved is proved again.
static const char SECOND_LOOK[] = "nodes=100000";

static const char *name_of(const ReplSession *session, Side side) {
    if (session->players.opponent == HUMAN)
        return side == SIDE_X ? "X" : "O";
    return side == session->players.side ? "You" : "The computer";
}

static const char *harm_of(GradedMove move) {
    if (move.grade == MOVE_MISTAKE)
        return "was a mistake";
    return move.score == -MAX_SCORE ? "threw the game away" : "let the win slip";
}

// A win that takes more than a fork is hard to believe without seeing it.
static void show_long_win(const ReplSession *session, RatedMove win) {
    if (win.value != VALUE_WIN || win.plies <= FORK_PLIES || win.length != win.plies)
        return;
    Side side = session_game(session)->turn;
    printf("  For example:");
    for (int i = 0; i < win.length; i++, side = other_side(side))
        printf(" %c %s%s", side_mark(side), session_cell(session, win.line[i]).text,
               i + 1 < win.length ? "," : ".\n");
}

static void say_what_it_allowed(ReplSession *session, int index) {
    timeline_visit(session, index + 1);
    const Snapshot *game = session_game(session);
    RatedMove answer;
    if (game->result != UNFINISHED || !coach_rate(session, NO_CELL, SECOND_LOOK, &answer))
        return;
    printf("  %s could then play %s", name_of(session, game->turn),
           session_cell(session, answer.line[0]).text);
    coach_say_aim(session, " and ", answer);
    puts(".");
    show_long_win(session, answer);
}

static void say_what_was_better(ReplSession *session, int index, int cell) {
    timeline_visit(session, index);
    RatedMove better = {.line = {cell}};
    (void)coach_rate(session, cell, SECOND_LOOK, &better);
    printf("  Better was %s", session_cell(session, cell).text);
    coach_say_aim(session, ", to ", better);
    puts(".");
}

static void describe(ReplSession *session, int index, GradedMove move) {
    const Snapshot *whole = &session->whole;
    printf("Move %d: %s played %s, which %s.\n", index + 1,
           name_of(session, game_mover(whole, index)),
           session_cell(session, whole->moves[index]).text, harm_of(move));
    if (!signals_interrupted())
        say_what_it_allowed(session, index);
    say_what_was_better(session, index, move.better);
}

// Whether this side has something to gain from a second try: the person, or else whoever did not
// win.
static bool is_learner(const ReplSession *session, Side side) {
    if (session->players.opponent == COMPUTER)
        return side == session->players.side;
    return session->whole.result != (side == SIDE_X ? X_WON : O_WON);
}

// A learner's last blunder, since the earlier ones were not punished; or else the last mistake.
static int turning_point(const ReplSession *session, const Reply *review) {
    int found = -1;
    MoveGrade worst = MOVE_MISTAKE;
    for (int i = 0; i < review->graded_count; i++) {
        if (review->graded[i].grade >= worst &&
            is_learner(session, game_mover(&session->whole, i))) {
            found = i;
            worst = review->graded[i].grade;
        }
    }
    return found;
}

static int describe_mistakes(ReplSession *session, const Reply *review) {
    int mistakes = 0;
    for (int i = 0; i < review->graded_count; i++) {
        if (review->graded[i].grade != MOVE_GOOD) {
            describe(session, i, review->graded[i]);
            mistakes++;
        }
    }
    return mistakes;
}

// A question would swallow the next line of a script.
static void offer_second_try(ReplSession *session, int index) {
    char question[64];
    (void)snprintf(question, sizeof question, "Try move %d again (yes/no)? ", index + 1);
    if (!session->input.on_terminal)
        printf("Type 'goto %d' to try move %d again.\n", index, index + 1);
    else if (session_offer(session, question))
        timeline_goto(session, index);
}

// Leaves any position of the game on the board. Returns the index of the move to try again, or -1.
static int tell_review(ReplSession *session) {
    int moves = session->whole.move_count;
    timeline_visit(session, moves);
    Reply review;
    if (!client_ask(&session->client,
                    (Request){"review", HAS_GRADES, CHOICE_MS + moves * MS_PER_MOVE}, &review)) {
        printf("No review: %s.\n", review.message);
        return -1;
    }
    bool cut_short = signals_interrupted();
    int turn = turning_point(session, &review);
    if (turn >= 0) {
        timeline_visit(session, turn + 1);
        printf("The board after move %d:\n", turn + 1);
        session_show_board(session);
    }
    int mistakes = describe_mistakes(session, &review);
    if (cut_short)
        puts("The review was stopped, so it may have missed mistakes.");
    else if (mistakes == 0)
        puts("No mistakes found.");
    return turn;
}

void review_game(ReplSession *session) {
    if (session->whole.move_count == 0) {
        puts("There are no moves to review yet.");
        return;
    }
    int shown = session_game(session)->move_count;
    int turn = tell_review(session);
    timeline_visit(session, shown);
    if (turn >= 0)
        offer_second_try(session, turn);
}
