// The board as a manager describes it: points X,Y, and stones that are the engine's or not.
#ifndef TTT_GOMOCUP_STONES_H
#define TTT_GOMOCUP_STONES_H

#include "base/refusal.h"
#include "rules/board.h"

#define OWN SIDE_X
#define OPPONENT SIDE_O

// Stones may come in any order and number, so this holds a Board and not a Game. The rule may come
// after them, so the board has none until stones_position.
typedef struct {
    Board board;
    Side opener; // the owner of the stone that was put down first
} Stones;

// Reads exactly `count` numbers with commas between; `form` names them in a refusal. Those too
// large for any board read as one that is just too large.
bool read_numbers(Text words, const char *form, int count, int numbers[], Refusal *refusal);

// Leaves an empty board, with the engine to move.
void stones_clear(Stones *stones, Shape shape);

// Marks a free cell and gives the turn to the other side.
void stones_play(Stones *stones, int cell, Side side);

// Likewise for a point X,Y, which may be refused.
bool stones_put(Stones *stones, const int point[], Side side, Refusal *refusal);

bool stones_take_back(Stones *stones, const int point[], Refusal *refusal);

int stones_count(const Stones *stones, Side side);

// Gives each side the other's stones and turn.
void stones_swap(Stones *stones);

// The board under a rule. No command says who went first, so the stones decide.
Board stones_position(const Stones *stones, Rule rule);

#endif
