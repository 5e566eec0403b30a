#include "coach/words.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "eval/network.h"
#include "proof/quickest.h"
#include "rules/renju.h"

enum { SLIGHT_LEAD = 100, CLEAR_LEAD = 400, GREAT_LEAD = 750 }; // as scores
enum { FORK_PLIES = 3, MOST_PLIES_LISTED = 10 };

// As many as a terminal can show with their numbers in them.
enum { MOST_NUMBERED_CELLS = 99, MOST_NUMBERED_COLUMNS = 13, MOST_NUMBERED_ROWS = 11 };

CellName name_cell(const Coach *coach, int cell) {
    Shape shape = coach->shape;
    CellName name = {"pass"};
    if (cell == PASS)
        return name;
    if (!coach->has_stones && shape_cells(shape) <= MOST_NUMBERED_CELLS &&
        shape.width <= MOST_NUMBERED_COLUMNS && shape.height <= MOST_NUMBERED_ROWS)
        (void)snprintf(name.text, sizeof name.text, "%d", (uint8_t)(cell + coach->base));
    else
        (void)snprintf(name.text, sizeof name.text, "%c%d", 'a' + cell % shape.width,
                       (uint8_t)(shape.height - cell / shape.width));
    return name;
}

const char *name_side(const Coach *coach, Side side) {
    static const char *const names[2][2] = {{"X", "O"}, {"Black", "White"}};
    return names[coach->has_stones][side];
}

int chances_for_x(Side mover, int score) {
    int lead = mover == SIDE_X ? score : -score;
    if (abs(lead) == CERTAINTY)
        return lead > 0 ? 100 : 0;
    return 50 + lead * 50 / CERTAINTY;
}

RankedMove coach_rate(Coach *coach, const Board *board, int cell, uint64_t nodes) {
    Query query = {.top = 1, .prefers_lowest = true};
    for (int other = 0; cell != NO_CELL && other < MAX_CELLS; other++)
        query.excluded[other] = other != cell;
    SearchContext *search = coach->search;
    Budget *budget = coach->budget;
    bool is_exact = board_free_count(board) <= QUICKEST_MAX_FREE;
    budget_set_limits(budget, (Limits){is_exact ? NO_LIMIT : budget->nodes + nodes, NO_LIMIT});
    uint64_t seed = search->seed;
    search->seed = 0;
    Ranking ranking;
    best_rank(search, board, &query, budget, &ranking);
    search->seed = seed;
    return ranking.moves[0];
}

// ---- Making a sentence

void sentence_begin(Coach *coach) {
    coach->sentence = (Sentence){.ply = coach->ply, .wrong = NO_CELL};
}

void sentence_end(Coach *coach) {
    if (coach->listener)
        coach->listener(coach->context, &coach->sentence);
}

void say(Coach *coach, const char *format, ...) {
    char *text = coach->sentence.text;
    size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text + used, MAX_SENTENCE - used, format, arguments);
    va_end(arguments);
}

void show_step(Coach *coach, int move) {
    Sentence *sentence = &coach->sentence;
    if (sentence->step_count <= MAX_LINE_PLIES)
        sentence->steps[sentence->step_count++] = move;
}

void show_cell(Coach *coach, int cell) {
    Sentence *sentence = &coach->sentence;
    for (int i = 0; i < sentence->cell_count; i++)
        if (sentence->cells[i] == cell)
            return;
    if (sentence->cell_count < MAX_SENTENCE_CELLS)
        sentence->cells[sentence->cell_count++] = cell;
}

// As in "1, 2 and 3".
static void say_cells(Coach *coach, const int cells[], int count, const char *last_joint) {
    for (int i = 0; i < count; i++) {
        const char *joint = i == count - 1 ? last_joint : ", ";
        say(coach, "%s%s", i == 0 ? "" : joint, name_cell(coach, cells[i]).text);
        show_cell(coach, cells[i]);
    }
}

// As in "1-2-3", or for a long one "h8 to l8".
void say_line(Coach *coach, const Row *line) {
    bool is_short = line->count <= 4;
    for (int i = 0; i < line->count; i++) {
        if (is_short || i == 0 || i == line->count - 1)
            say(coach, "%s%s",
                i == 0     ? ""
                : is_short ? "-"
                           : " to ",
                name_cell(coach, line->cells[i]).text);
        show_cell(coach, line->cells[i]);
    }
}

// ---- What a move is for

static bool is_gomoku(const Coach *coach) {
    return coach->shape.k == RENJU_K;
}

const char *name_attack(const Coach *coach, const Attack *attack) {
    int threats = attack->threat_count;
    if (!is_gomoku(coach)) {
        static const char *const names[] = {NULL, "a threat", "two threats at once"};
        return attack->line.count > 0 ? "a whole line"
               : threats > 2          ? "several threats at once"
                                      : names[threats];
    }
    if (attack->line.count > 0)
        return "five";
    if (threats > 1)
        return attack->is_open_four ? "an open four" : "a double four";
    if (threats == 1)
        return attack->three_count > 0 ? "a four-three" : "a four";
    return attack->three_count > 1 ? "a double three"
           : attack->three_count   ? "an open three"
                                   : NULL;
}

const char *name_foul(const Board *board, int cell) {
    static const char *const names[] = {
        [FOUL_OVERLINE] = "six or more in a row (an overline)",
        [FOUL_DOUBLE_FOUR] = "two fours at once (a double four)",
        [FOUL_DOUBLE_THREE] = "two open threes at once (a double three)",
    };
    return names[renju_foul(board, cell, board->turn)];
}

static void say_attack(Coach *coach, const Board *board, int cell, const Attack *attack) {
    int threats = attack->threat_count;
    if (is_gomoku(coach))
        say(coach, "make %s%s", name_attack(coach, attack), threats ? ", threatening " : ", ");
    else if (threats == 1)
        say(coach, "threaten to win at ");
    else
        say(coach, "make %s, at ", name_attack(coach, attack));
    say_cells(coach, attack->threats, threats, " and ");
    Board after = *board;
    board_make_move(&after, cell);
    if (threats == 1 && !board_is_legal(&after, attack->threats[0])) {
        say(coach, ", where a block by %s would be a foul", name_side(coach, after.turn));
        return;
    }
    for (int i = 0; is_gomoku(coach) && threats < 2 && i < attack->three_count; i++) {
        say(coach, "%s", i > 0 ? " and " : threats ? ", with the three " : "");
        say_line(coach, &attack->threes[i]);
    }
}

// Returns false if the move stops no line and no double threat.
static bool say_defence(Coach *coach, const Board *board, int cell) {
    Side other = opponent(board->turn);
    Attack stopped = explain_attack(board, cell, other);
    if (stopped.line.count > 0) {
        say(coach, "block %s's %s ", name_side(coach, other), is_gomoku(coach) ? "four," : "line");
        say_line(coach, &stopped.line);
        return true;
    }
    Explanation explanation;
    explain_move(board, cell, &explanation);
    if (explanation.reason != REASON_PARRY)
        return false;
    Attack fork = explain_attack(board, explanation.cells[0], other);
    if (is_gomoku(coach) && fork.is_open_four) {
        Row three = explain_neighbours(board, explanation.cells[0], other, &(int){0});
        say(coach, "block %s's open three ", name_side(coach, other));
        say_line(coach, &three);
    } else {
        say(coach, "stop %s from making two threats at once with ", name_side(coach, other));
        say_cells(coach, explanation.cells, explanation.count < 4 ? explanation.count : 4, " or ");
    }
    return true;
}

// For a move that forces nothing: the fullest line of either side that it lies in.
static void say_quiet_aim(Coach *coach, const Board *board, int cell) {
    Side other = opponent(board->turn);
    int own_lines = 0;
    int other_lines = 0;
    Row own = explain_neighbours(board, cell, board->turn, &own_lines);
    Row others = explain_neighbours(board, cell, other, &other_lines);
    Attack stopped = explain_attack(board, cell, other);
    if (stopped.threat_count + (is_gomoku(coach) ? stopped.three_count : 0) > 1) {
        say(coach, "take the cell where %s would make %s", name_side(coach, other),
            name_attack(coach, &stopped));
    } else if (others.count > own.count) {
        say(coach, "get in the way of %s's ", name_side(coach, other));
        say_cells(coach, others.cells, others.count, " and ");
    } else if (own.count > 0) {
        say(coach, "build a line with ");
        say_cells(coach, own.cells, own.count, " and ");
    } else if (own_lines + other_lines > 0) {
        int lines = own_lines > other_lines ? own_lines : other_lines;
        say(coach, "take a cell that is in %d possible line%s", lines, lines == 1 ? "" : "s");
    } else {
        say(coach, "fill a cell that no line needs");
    }
}

void say_aim(Coach *coach, const Board *board, int move) {
    if (move == PASS) {
        say(coach, "give the turn away, as every free cell is a foul");
        return;
    }
    Attack attack = explain_attack(board, move, board->turn);
    if (attack.line.count > 0) {
        say(coach, is_gomoku(coach) ? "win with five, " : "win with the line ");
        say_line(coach, &attack.line);
        return;
    }
    bool defends = say_defence(coach, board, move);
    if (name_attack(coach, &attack)) {
        say(coach, "%s", defends ? ", and " : "");
        say_attack(coach, board, move, &attack);
    } else if (!defends) {
        say_quiet_aim(coach, board, move);
    }
}

// ---- What a move leads to

bool has_long_win(const RankedMove *move) {
    return move->value == VALUE_WIN && move->plies > FORK_PLIES && move->length == move->plies;
}

static bool is_win_by_fours(const Coach *coach, Board board, const RankedMove *move) {
    if (!is_gomoku(coach) || !has_long_win(move))
        return false;
    for (int i = 0; i < move->length - 1; i++) {
        int cell = move->line[i];
        if (i % 2 == 0 && (cell == PASS || !explain_attack(&board, cell, board.turn).threat_count))
            return false;
        board_make_move(&board, cell);
    }
    return true;
}

// The protocol counts both sides' moves; people count the winner's.
static void say_how_soon(Coach *coach, const Board *board, const RankedMove *move) {
    int moves = (move->plies + 1) / 2;
    if (moves == 0)
        say(coach, "by force");
    else
        say(coach, "%sin %d move%s", is_win_by_fours(coach, *board, move) ? "by fours " : "", moves,
            moves == 1 ? "" : "s");
}

void say_outlook(Coach *coach, const Board *board, const RankedMove *move, Moment moment) {
    Side leader = move->score > 0 ? board->turn : opponent(board->turn);
    const char *then = moment == AFTER_MOVE ? "then " : "";
    int lead = abs(move->score);
    if (move->value == VALUE_DRAW) {
        say(coach, "With best play, the game is %sa draw.", then);
    } else if (move->value != VALUE_UNKNOWN) {
        if (moment == AFTER_MOVE && move->value == VALUE_WIN)
            say(coach, "That wins ");
        else
            say(coach, "%s can %swin ", name_side(coach, leader), *then ? "still " : "");
        say_how_soon(coach, board, move);
        say(coach, ", whatever %s does.", name_side(coach, opponent(leader)));
    } else {
        if (lead < SLIGHT_LEAD)
            say(coach, "The game is %sabout even", then);
        else
            say(coach, "%s is %s%sahead", name_side(coach, leader), then,
                lead < CLEAR_LEAD   ? "a little "
                : lead < GREAT_LEAD ? ""
                                    : "far ");
        say(coach, " (%d%% for %s).", chances_for_x(board->turn, move->score),
            name_side(coach, SIDE_X));
    }
}

void say_steps(Coach *coach, const Board *board, const RankedMove *move) {
    Board after = *board;
    say(coach, "For example:");
    for (int i = 0; i < move->length; i++) {
        int cell = move->line[i];
        say(coach, " %s %s", name_side(coach, after.turn), name_cell(coach, cell).text);
        Attack attack = cell == PASS ? (Attack){0} : explain_attack(&after, cell, after.turn);
        if (name_attack(coach, &attack))
            say(coach, " (%s)", name_attack(coach, &attack));
        for (int j = 0; j < attack.line.count; j++)
            show_cell(coach, attack.line.cells[j]);
        say(coach, i + 1 < move->length ? "," : ".");
        show_step(coach, cell);
        board_make_move(&after, cell);
    }
}

// ---- Whole sentences

void tell_hint(Coach *coach, const Board *board, const RankedMove *move) {
    sentence_begin(coach);
    say(coach, "Hint: %s, to ", name_cell(coach, move->cell).text);
    say_aim(coach, board, move->cell);
    say(coach, ".");
    show_step(coach, move->cell);
    sentence_end(coach);
    // A search that was cut short has a move, but its score means little.
    if (move->value == VALUE_UNKNOWN ? coach->budget->stopped : move->plies == 1)
        return;
    sentence_begin(coach);
    say_outlook(coach, board, move, AFTER_MOVE);
    show_step(coach, move->cell);
    sentence_end(coach);
}

void tell_brief_hint(Coach *coach, const RankedMove *move, Value ceiling) {
    sentence_begin(coach);
    say(coach, "Hint: %s (%s)", name_cell(coach, move->cell).text,
        move->value == VALUE_WIN    ? "proved to win"
        : move->value == VALUE_DRAW ? "proved to hold the draw"
        : ceiling == VALUE_LOSS     ? "but every move is proved to lose against best play"
                                    : "a best guess");
    show_step(coach, move->cell);
    sentence_end(coach);
}

void tell_opening_hint(Coach *coach, int move, Choice choice) {
    sentence_begin(coach);
    if (choice == CHOICE_NONE) {
        say(coach, "Hint: %s, to leave neither side ahead.", name_cell(coach, move).text);
        show_step(coach, move);
    } else if (choice == CHOICE_ADD) {
        say(coach, "Hint: add two moves, since neither side is ahead.");
    } else {
        say(coach, "Hint: take %s, which stands better.",
            name_side(coach, choice == CHOICE_X ? SIDE_X : SIDE_O));
    }
    sentence_end(coach);
}

void tell_explanation(Coach *coach, const Board *board, int cell) {
    sentence_begin(coach);
    if (board_is_legal(board, cell)) {
        say(coach, "Playing %s would ", name_cell(coach, cell).text);
        say_aim(coach, board, cell);
        say(coach, ".");
        show_step(coach, cell);
    } else {
        say(coach, "In renju, %s may not make %s.", name_side(coach, board->turn),
            name_foul(board, cell));
        coach->sentence.wrong = cell;
    }
    sentence_end(coach);
}

static void tell_ranked_move(Coach *coach, const Board *board, const RankedMove *move, int rank) {
    sentence_begin(coach);
    say(coach, "%d. %s: ", rank, name_cell(coach, move->cell).text);
    if (move->value == VALUE_UNKNOWN) {
        say(coach, "%d%% for %s", chances_for_x(board->turn, move->score),
            name_side(coach, SIDE_X));
    } else if (move->value == VALUE_DRAW) {
        say(coach, "a draw");
    } else {
        say(coach, "%s wins ",
            name_side(coach, move->value == VALUE_WIN ? board->turn : opponent(board->turn)));
        say_how_soon(coach, board, move);
    }
    for (int i = 0; i < move->length && i < MOST_PLIES_LISTED; i++) {
        if (i > 0)
            say(coach, "%s %s", i == 1 ? "; then" : "", name_cell(coach, move->line[i]).text);
        show_step(coach, move->line[i]);
    }
    say(coach, ".");
    sentence_end(coach);
}

static void tell_who_is_ahead(Coach *coach, const Board *board, const Ranking *ranking) {
    RankedMove best = ranking->moves[0];
    if (best.value == VALUE_LOSS)
        best.plies = 0; // a move that was not ranked may hold out longer
    sentence_begin(coach);
    if (best.value == VALUE_DRAW && ranking->ceiling != VALUE_DRAW)
        say(coach, "%s can get at least a draw.", name_side(coach, board->turn));
    else
        say_outlook(coach, board, &best, BEFORE_MOVE);
    sentence_end(coach);
}

void tell_ranking(Coach *coach, const Board *board, const Ranking *ranking, bool is_of_all) {
    if (is_of_all)
        tell_who_is_ahead(coach, board, ranking);
    for (int i = 0; i < ranking->count; i++)
        tell_ranked_move(coach, board, &ranking->moves[i], i + 1);
}

void tell_rule(Coach *coach, const Game *game) {
    const Board *board = &game->board;
    sentence_begin(coach);
    if (board->rule == RULE_FREESTYLE)
        say(coach, "The rule is freestyle: a line of %d or more wins.", board->shape.k);
    else if (board->rule == RULE_EXACT)
        say(coach, "The rule is exact: a line of exactly %d wins, and a longer one does not.",
            board->shape.k);
    else if (board->rule == RULE_RENJU)
        say(coach,
            "The rule is renju: %s goes first, and so may not make two open threes at once, two "
            "fours at once, or six in a row. %s may play anywhere.",
            name_side(coach, board->restricted), name_side(coach, opponent(board->restricted)));
    else
        say(coach, "The rule is not one that ttt plays, so no move is judged.");
    sentence_end(coach);
    if (!game->is_swap2)
        return;
    sentence_begin(coach);
    say(coach, "The opening is swap2: one player makes the first three moves, for both sides. The "
               "other picks a side, or makes two more and lets the first player pick.");
    sentence_end(coach);
}
