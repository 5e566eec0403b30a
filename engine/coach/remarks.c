#include "coach/remarks.h"

#include <stdio.h>

#include "eval/network.h"

// The review keeps no lines, so each remark looks again for those that it shows.
enum { KEY_MOVE_NODES = 30000, OTHER_MOVE_NODES = 5000 };

typedef struct {
    Coach *coach;
    Board board; // before the move
    int move;
    const Judgement *judgement;
    uint64_t nodes;
    char lead[sizeof "Move -2147483648: "];
} Remark;

static void begin_on_move(Coach *coach, const char *lead, int wrong) {
    sentence_begin(coach);
    say(coach, "%s", lead);
    coach->sentence.wrong = wrong == PASS ? NO_CELL : wrong;
}

static void say_move(const Remark *remark) {
    Coach *coach = remark->coach;
    Side mover = remark->board.turn;
    say(coach, "%s ", mover == coach->learner ? "You" : name_side(coach, mover));
    if (remark->move == PASS)
        say(coach, "passed");
    else
        say(coach, "played %s", name_cell(coach, remark->move).text);
}

void tell_answer(Coach *coach, const char *lead, const Board *board, int move,
                 const RankedMove *answer) {
    Board after = *board;
    board_make_move(&after, move);
    begin_on_move(coach, lead, move);
    say(coach, "%s could then play %s, to ",
        after.turn == coach->learner ? "You" : name_side(coach, after.turn),
        name_cell(coach, answer->cell).text);
    say_aim(coach, &after, answer->cell);
    say(coach, ".");
    if (answer->plies != 1) {
        say(coach, " ");
        say_outlook(coach, &after, answer, AFTER_MOVE);
    }
    show_step(coach, move);
    show_step(coach, answer->cell);
    sentence_end(coach);
    if (has_long_win(answer)) {
        begin_on_move(coach, lead, move);
        show_step(coach, move);
        say_steps(coach, &after, answer);
        sentence_end(coach);
    }
}

// The review searched longer, so its score stands, unless the second look has a proof.
static RankedMove rate(const Remark *remark, const Board *board, int cell, int score) {
    RankedMove move = coach_rate(remark->coach, board, cell, remark->nodes);
    if (move.value == VALUE_UNKNOWN) {
        move.score = score;
        move.value = score == -CERTAINTY ? VALUE_LOSS : VALUE_UNKNOWN;
        move.value = score == CERTAINTY && cell != NO_CELL ? VALUE_WIN : move.value;
        if (move.value == VALUE_UNKNOWN && score == CERTAINTY)
            move.score--; // some move is proved to win, but perhaps not this one
    }
    return move;
}

static void tell_what_it_allowed(const Remark *remark) {
    Board after = remark->board;
    board_make_move(&after, remark->move);
    if (board_is_drawn(&after))
        return;
    RankedMove answer = rate(remark, &after, NO_CELL, -remark->judgement->score);
    tell_answer(remark->coach, remark->lead, &remark->board, remark->move, &answer);
}

static void tell_what_was_better(const Remark *remark, int cell, int score) {
    Coach *coach = remark->coach;
    RankedMove better = rate(remark, &remark->board, cell, score);
    begin_on_move(coach, remark->lead, NO_CELL);
    say(coach, "Better was %s, to ", name_cell(coach, cell).text);
    say_aim(coach, &remark->board, cell);
    say(coach, ". ");
    say_outlook(coach, &remark->board, &better, AFTER_MOVE);
    show_step(coach, cell);
    sentence_end(coach);
    if (has_long_win(&better)) {
        begin_on_move(coach, remark->lead, NO_CELL);
        say_steps(coach, &remark->board, &better);
        sentence_end(coach);
    }
}

// The one cell that the mover had to block, if it could and did not; or NO_CELL.
static int missed_block(const Remark *remark) {
    int cells[MAX_CELLS];
    int count = board_winning_cells(&remark->board, opponent(remark->board.turn), cells);
    return count == 1 && cells[0] != remark->move && board_is_legal(&remark->board, cells[0])
               ? cells[0]
               : NO_CELL;
}

// A cell in which a side could make an open four, or NO_CELL.
static int open_four_for(Board board, Side side) {
    board.turn = side;
    for (int cell = 0; cell < shape_cells(board.shape); cell++)
        if (board_is_legal(&board, cell) && explain_attack(&board, cell, side).is_open_four)
            return cell;
    return NO_CELL;
}

// Such a cell of the opponent's, if the mover could have blocked its open three there, but neither
// blocked it nor made a four.
static int ignored_three(const Remark *remark) {
    const Board *board = &remark->board;
    Side attacker = opponent(board->turn);
    int cells[MAX_CELLS];
    int cell = board->shape.k > MIN_K ? open_four_for(*board, attacker) : NO_CELL;
    if (cell == NO_CELL || board_winning_cells(board, attacker, cells) > 0 ||
        !board_is_legal(board, cell))
        return NO_CELL;
    Board blocked = *board;
    Board after = *board;
    board_make_move(&blocked, cell);
    board_make_move(&after, remark->move);
    return open_four_for(blocked, attacker) == NO_CELL &&
                   open_four_for(after, attacker) != NO_CELL &&
                   board_winning_cells(&after, board->turn, cells) == 0
               ? cell
               : NO_CELL;
}

// The line that a mark in this cell would have finished, or else made an open four.
static void say_unblocked(const Remark *remark, int cell) {
    Coach *coach = remark->coach;
    Side attacker = opponent(remark->board.turn);
    Row line = explain_attack(&remark->board, cell, attacker).line;
    say(coach, ", and left %s's %s ", name_side(coach, attacker),
        line.count ? "line" : "open three");
    if (line.count == 0)
        line = explain_neighbours(&remark->board, cell, attacker, &(int){0});
    say_line(coach, &line);
    say(coach, " unblocked.");
}

static const char *harm_of(const Judgement *judgement) {
    if (judgement->score == -CERTAINTY && (is_fault(judgement) || judgement->is_last_chance))
        return "threw the game away";
    if (judgement->grade == GRADE_BLUNDER)
        return "let the win slip";
    return is_fault(judgement)         ? "was a mistake"
           : judgement->is_last_chance ? "gave up the last real chance"
                                       : NULL;
}

static void tell_missed_win(const Remark *remark, int cell) {
    Coach *coach = remark->coach;
    begin_on_move(coach, remark->lead, remark->move);
    say_move(remark);
    say(coach, ", and missed %s, to ", name_cell(coach, cell).text);
    say_aim(coach, &remark->board, cell);
    say(coach, ".");
    if (harm_of(remark->judgement))
        say(coach, " That %s.", harm_of(remark->judgement));
    show_step(coach, cell);
    sentence_end(coach);
    if (is_fault(remark->judgement))
        tell_what_it_allowed(remark);
}

// Returns false if there is nothing to find fault with.
static bool tell_fault(const Remark *remark) {
    Coach *coach = remark->coach;
    const Board *board = &remark->board;
    const Judgement *judgement = remark->judgement;
    bool is_foul = remark->move != PASS && !board_is_legal(board, remark->move);
    int wins[MAX_CELLS];
    if (!is_foul && board_winning_cells(board, board->turn, wins) > 0) {
        tell_missed_win(remark, wins[0]);
        return true;
    }
    int block = missed_block(remark);
    int left = block != NO_CELL || is_foul ? block : ignored_three(remark);
    const char *harm = harm_of(judgement);
    if (!harm && !is_foul && left == NO_CELL)
        return false;
    begin_on_move(coach, remark->lead, remark->move);
    say_move(remark);
    if (is_foul) {
        say(coach, ", which is a foul and loses: it makes %s.", name_foul(board, remark->move));
    } else if (left != NO_CELL) {
        say_unblocked(remark, left);
        if (harm)
            say(coach, " That %s.", harm);
    } else {
        say(coach, ", which %s.", harm);
    }
    sentence_end(coach);
    if (!is_foul)
        tell_what_it_allowed(remark);
    if (harm)
        tell_what_was_better(remark, judgement->rival, judgement->rival_score);
    else if (block != NO_CELL)
        tell_what_was_better(remark, block, judgement->rival_score);
    return true;
}

// Blocking a line is worth a word only to those who play three in a row.
static void tell_praise(const Remark *remark) {
    Coach *coach = remark->coach;
    const Board *board = &remark->board;
    if (!remark->judgement->is_only_move || remark->move == PASS ||
        coach->learner == opponent(board->turn) ||
        (board->shape.k > MIN_K && board_makes_line(board, remark->move, opponent(board->turn))))
        return;
    begin_on_move(coach, remark->lead, NO_CELL);
    say(coach, "Well done! ");
    say_move(remark);
    say(coach, ", to ");
    say_aim(coach, board, remark->move);
    say(coach, ". Every other move %s.",
        remark->judgement->rival_score == -CERTAINTY ? "loses" : "lets the win slip");
    show_step(coach, remark->move);
    sentence_end(coach);
}

// Returns whether it found fault.
static bool tell_move(Coach *coach, const Game *game, const Judgement judgements[], int ply,
                      uint64_t nodes) {
    Remark remark = {coach, game_board_at(game, ply), game->moves[ply], &judgements[ply], nodes,
                     ""};
    (void)snprintf(remark.lead, sizeof remark.lead, "Move %d: ", ply + 1);
    coach->ply = ply;
    if (board_move_wins(&remark.board, remark.move))
        return false;
    if (tell_fault(&remark))
        return true;
    tell_praise(&remark);
    return false;
}

void tell_review(Coach *coach, const Game *game, const Judgement judgements[], int key) {
    bool has_fault = key >= 0 && tell_move(coach, game, judgements, key, KEY_MOVE_NODES);
    int unknown = 0;
    for (int ply = game_opening_moves(game); ply < game->move_count; ply++) {
        unknown += judgements[ply].grade == GRADE_UNKNOWN;
        if (ply != key && judgements[ply].grade != GRADE_UNKNOWN)
            has_fault |= tell_move(coach, game, judgements, ply, OTHER_MOVE_NODES);
    }
    coach->ply = game->move_count;
    sentence_begin(coach);
    if (game->move_count == 0)
        say(coach, "There are no moves to review yet.");
    else if (coach->budget->stopped)
        say(coach, "The review was stopped, so it may have missed mistakes.");
    else if (unknown > 0)
        say(coach, "There was no time to look at %d of the moves.", unknown);
    else if (!has_fault)
        say(coach, "No mistakes found.");
    else
        return;
    sentence_end(coach);
}
