// The coach's sentences, and the phrases that they are made of. Each sentence comes with the cells
// that it speaks of, for a front end to draw. With five in a row it uses gomoku's words, and
// otherwise those of a child.
#ifndef TTT_COACH_WORDS_H
#define TTT_COACH_WORDS_H

#include "coach/explain.h"
#include "rules/game.h"
#include "search/best.h"

enum { MAX_SENTENCE = 2048, MAX_SENTENCE_CELLS = 4 * MAX_SIDE };

typedef struct {
    char text[MAX_SENTENCE];
    int ply;   // after so many moves stands the position that it speaks of
    int wrong; // a move there that it finds fault with, or NO_CELL
    int step_count;
    int steps[MAX_LINE_PLIES + 1]; // moves from there on
    int cell_count;
    int cells[MAX_SENTENCE_CELLS]; // lines and threats
} Sentence;

typedef void Listener(void *context, const Sentence *sentence);

typedef struct {
    Listener *listener; // may be NULL
    void *context;
    int base;        // the number of the first cell
    bool has_stones; // the sides are Black and White, not X and O, and cells have coordinates
    Side learner;    // who is "you", or NO_SIDE
    Shape shape;
    int ply;
    SearchContext *search; // made ready FOR_PLAY, if anything is to be rated
    Budget *budget;
    Sentence sentence; // that is being made
} Coach;

typedef struct {
    char text[8];
} CellName;

// A number on a small board and a coordinate on a large one, as people see them.
CellName name_cell(const Coach *coach, int cell);
const char *name_side(const Coach *coach, Side side);

// The one scale for who is ahead: x's share of the points, in percent. Only a proof gives 0 or 100.
int chances_for_x(Side mover, int score);

// The best move, or the one in `cell` unless that is NO_CELL, after up to so many more nodes. With
// few cells left it is exact. It does not depend on the seed.
RankedMove coach_rate(Coach *coach, const Board *board, int cell, uint64_t nodes);

// ---- Making a sentence

void sentence_begin(Coach *coach);
void sentence_end(Coach *coach);

// These add to it.
void say(Coach *coach, const char *format, ...) __attribute__((format(printf, 2, 3)));
void say_line(Coach *coach, const Row *line);
void show_step(Coach *coach, int move);
void show_cell(Coach *coach, int cell);

// What a legal move is played to do, such as "block O's line 1-2-3". There is always something.
void say_aim(Coach *coach, const Board *board, int move);

// The name of what an attack makes, such as "a four-three", or NULL.
const char *name_attack(const Coach *coach, const Attack *attack);

// A whole sentence on who is ahead: in the position, if this is its best move, or after the move.
typedef enum { BEFORE_MOVE, AFTER_MOVE } Moment;
void say_outlook(Coach *coach, const Board *board, const RankedMove *move, Moment moment);

// Whether a move's line is a whole win that takes more than two threats at once.
bool has_long_win(const RankedMove *move);

// A whole sentence that goes through such a win.
void say_steps(Coach *coach, const Board *board, const RankedMove *move);

// What a foul makes, such as "two fours at once (a double four)".
const char *name_foul(const Board *board, int cell);

// ---- Whole sentences

// Names a move, says what it is for, and who is ahead after it. The brief form says only what is
// proved; `ceiling` is the most that any move may be worth.
void tell_hint(Coach *coach, const Board *board, const RankedMove *move);
void tell_brief_hint(Coach *coach, const RankedMove *move, Value ceiling);

// What a free cell would do for the mover, or why it is a foul.
void tell_explanation(Coach *coach, const Board *board, int cell);

// Under swap2: the choice to make, or for CHOICE_NONE the mark to place.
void tell_opening_hint(Coach *coach, int move, Choice choice);

// Who is ahead, if the ranking is of all the moves; and then each that it lists.
void tell_ranking(Coach *coach, const Board *board, const Ranking *ranking, bool is_of_all);

// How the game is won, and any opening rule.
void tell_rule(Coach *coach, const Game *game);

#endif
