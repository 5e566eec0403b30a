// What the properties of a node mean for the game. Black is x, and a point is two letters: its
// column and its row, from the top left.
//
//     in a root   GM, SZ and RU; and three of our own: KROW is k unless that is 5, FIRST the side
//                 that went first, where neither the stones nor renju's custom tell, and OPENING
//                 is swap2 under that rule
//     anywhere    AB, AW, AE and PL set a position up; then B or W is a move, or if empty a pass
//     below it    CHOOSE, our own too, is a choice of swap2: B, W or ADD
//     in a leaf   RE is the result of the line that ends there, if the leaf has no move or set-up
#ifndef TTT_RULES_NODE_H
#define TTT_RULES_NODE_H

#include "base/refusal.h"
#include "rules/opening.h"
#include "rules/tree.h"

// A position in which every cell is marked takes this much, and any other node less.
enum {
    MAX_ROOT_BYTES = 4 * MAX_CELLS + 80,
    MAX_MOVE_BYTES = 5,
    MAX_CHOICE_BYTES = 11,
    MAX_RESULT_BYTES = 8
};

typedef struct {
    Side side; // NO_SIDE if the node has no move
    int move;  // a cell or PASS; NO_CELL if it is no point of the board
} NodeMove;

NodeMove node_move(const Tree *tree, NodeId node, Shape shape);

bool node_changes_stones(const Tree *tree, NodeId node);

// CHOICE_NONE if the node has none, and CHOICES if its value is no choice.
Choice node_choice(const Tree *tree, NodeId node);

// The rule that words such as "Free Renju", "Standard2" or Gomocup's "4" name; RULE_UNKNOWN for one
// that is not played here; or RULES if they name none, as "gomoku" does.
Rule rule_named(Text name);

// Starts the game that a root describes, with the root itself applied.
bool node_start_game(const Tree *tree, NodeId root, Game *game, Refusal *refusal);

// Does what a node below the root says. A set-up starts the list of moves afresh, a move out of
// turn comes after a pass, and a foul loses. After a refusal the game is of no further use.
bool node_apply(const Tree *tree, NodeId node, Game *game, Refusal *refusal);

// Whether the node ends its line off the board. That is a step of its own, so playing on from the
// last move makes a variation. A root's RE may be a puzzle's answer, and does not count.
bool node_result(const Tree *tree, NodeId node, Result *result, Ending *ending);

// Whether the node has an RE that gives a result, wherever it stands.
bool node_stated_result(const Tree *tree, NodeId node, Result *result, Ending *ending);

// The rule that a root's RU names, as rule_named gives it.
Rule node_rule(const Tree *tree, NodeId root);

// The value of RU for a rule.
const char *node_rule_value(Rule rule);

// Each writes properties, and returns them.
Text node_write_root(const Game *game, char text[MAX_ROOT_BYTES]);
Text node_write_move(Shape shape, Side side, int move, char text[MAX_MOVE_BYTES]);
Text node_write_choice(Choice choice);
Text node_write_result(Result result, Ending ending, char text[MAX_RESULT_BYTES]);

// The value of RE for a game that has ended.
const char *node_result_value(Result result, Ending ending);

#endif
