#include "rules/record.h"

// Neither a move nor a set-up: it has only a comment, say.
static bool is_remark(const Record *record, NodeId node) {
    return node_move(&record->tree, node, record->game.board.shape).side == NO_SIDE &&
           !node_changes_stones(&record->tree, node);
}

static NodeId add_move(Record *record, NodeId parent, Side side, int move) {
    char text[MAX_MOVE_BYTES];
    return tree_add(&record->tree, parent,
                    node_write_move(record->game.board.shape, side, move, text));
}

// A result belongs to a leaf, and never to a root.
static bool add_result(Record *record, Result result, Ending ending) {
    Tree *tree = &record->tree;
    NodeId node = record->node;
    bool needs_leaf = tree->nodes[node].child != NO_NODE || tree->nodes[node].parent == COLLECTION;
    if (needs_leaf && (node = tree_add(tree, node, text_of(""))) == NO_NODE)
        return false;
    if (!tree_set(tree, node, "RE", text_of(node_result_value(result, ending)))) {
        if (needs_leaf)
            tree_delete(tree, node);
        return false;
    }
    record->node = node;
    return true;
}

bool record_start(Record *record, const Game *game) {
    size_t bytes = MAX_ROOT_BYTES + (size_t)(game->move_count + 1) * MAX_MOVE_BYTES +
                   (size_t)2 * MAX_RESULT_BYTES;
    if (!tree_reset(&record->tree, game->move_count + 2, bytes))
        return false;
    game_copy(&record->game, game);
    record->follows_play = record->is_changed = true;
    Board start = game_start(game);
    char text[MAX_ROOT_BYTES];
    record->node = tree_add(&record->tree, COLLECTION, node_write_root(&start, game->first, text));
    record->nodes[0] = record->node;
    Side side = start.turn;
    for (int i = 0; i < game->move_count; i++, side = opponent(side))
        record->nodes[i + 1] = record->node = add_move(record, record->node, side, game->moves[i]);
    return !game_ended_off_board(game) || add_result(record, game->result, game->ending);
}

void record_release(Record *record) {
    tree_release(&record->tree);
}

// The child that has this move, here or after the remarks that follow in the line; or NO_NODE.
static NodeId find_move(const Record *record, int move) {
    const Tree *tree = &record->tree;
    const Board *board = &record->game.board;
    NodeId parent = record->node;
    do {
        for (NodeId child = tree->nodes[parent].child; child != NO_NODE;
             child = tree->nodes[child].sibling) {
            NodeMove found = node_move(tree, child, board->shape);
            if (found.move == move && found.side == board->turn &&
                !node_changes_stones(tree, child))
                return child;
        }
        parent = tree_next(tree, parent);
    } while (parent != NO_NODE && is_remark(record, parent));
    return NO_NODE;
}

static void note_play(Record *record) {
    tree_select(&record->tree, record->node);
    if (record->follows_play)
        tree_promote(&record->tree, record->node);
    record->is_changed = true;
}

bool record_play(Record *record, int move) {
    Game *game = &record->game;
    NodeId node = find_move(record, move);
    if (node == NO_NODE)
        node = add_move(record, record->node, game->board.turn, move);
    if (node == NO_NODE)
        return false;
    game_play(game, move);
    record->nodes[game->move_count] = record->node = node;
    note_play(record);
    return true;
}

bool record_end(Record *record, Result result, Ending ending) {
    if (!add_result(record, result, ending))
        return false;
    game_end(&record->game, result, ending);
    note_play(record);
    return true;
}

void record_undo(Record *record, int steps) {
    Game *game = &record->game;
    int count = game->move_count - (steps - game_ended_off_board(game));
    while (record->nodes[count] == NO_NODE) // a pass that only a move out of turn implies
        count--;
    game_undo(game, game->move_count - count);
    record->node = record->nodes[count];
}

static bool enter(Record *record, NodeId node, Refusal *refusal) {
    const Tree *tree = &record->tree;
    Game *game = &record->game;
    bool is_root = tree->nodes[node].parent == COLLECTION;
    int before = is_root || node_changes_stones(tree, node) ? -1 : game->move_count;
    Side turn = game->board.turn;
    if (!(is_root ? node_start_game : node_apply)(tree, node, game, refusal))
        return false;
    if (before < 0 || (game->move_count == 0 && game->board.turn != turn))
        record->nodes[before = 0] = node;
    for (int count = before + 1; count <= game->move_count; count++)
        record->nodes[count] = count == game->move_count ? node : NO_NODE;
    record->node = node;
    return true;
}

// Replays the line from its root. Returns NO_NODE, or the node that was refused.
static NodeId replay(Record *record, NodeId last, Refusal *refusal) {
    tree_select(&record->tree, last);
    for (NodeId node = COLLECTION; node != last;) {
        node = tree_next(&record->tree, node);
        if (!enter(record, node, refusal))
            return node;
    }
    return NO_NODE;
}

// What the board shows goes before what the record says.
static bool take_result(Record *record) {
    Result result = RESULT_NONE;
    Ending ending = ENDING_NONE;
    if (record->game.result != RESULT_NONE ||
        !node_result(&record->tree, record->node, &result, &ending))
        return false;
    game_end(&record->game, result, ending);
    return true;
}

bool record_goto(Record *record, NodeId node, NodeId *fault, Refusal *refusal) {
    NodeId old_node = record->node;
    NodeId old_end = old_node == COLLECTION ? COLLECTION : record_line_end(record);
    bool had_ended = game_ended_off_board(&record->game);
    NodeId refused = replay(record, node, refusal);
    if (refused != NO_NODE) {
        tree_select(&record->tree, old_end);
        replay(record, record->node = old_node, &(Refusal){0});
    }
    if (refused == NO_NODE || had_ended)
        take_result(record);
    if (fault)
        *fault = refused;
    return refused == NO_NODE;
}

// The next node of the line that is a move or a set-up, or else its last.
static NodeId next_step(const Record *record, NodeId node) {
    for (NodeId next; (next = tree_next(&record->tree, node)) != NO_NODE;)
        if (!is_remark(record, node = next))
            break;
    return node;
}

bool record_redo(Record *record, Refusal *refusal) {
    NodeId node = next_step(record, record->node);
    bool is_step = node != record->node && !is_remark(record, node);
    NodeId after = is_step ? next_step(record, node) : node;
    Result result = RESULT_NONE;
    Ending ending = ENDING_NONE;
    bool ends = (after == node || is_remark(record, after)) &&
                node_result(&record->tree, after, &result, &ending);
    if (!is_step && (!ends || record->game.result != RESULT_NONE))
        return refuse(refusal, NOTHING_TO_REDO, "the line ends here");
    return record_goto(record, ends ? after : node, NULL, refusal);
}

NodeId record_line_end(const Record *record) {
    NodeId node = record->node;
    for (NodeId next; (next = tree_next(&record->tree, node)) != NO_NODE;)
        node = next;
    return node;
}

int record_line(const Record *record, int moves[MAX_MOVES]) {
    const Tree *tree = &record->tree;
    Game game;
    game_copy(&game, &record->game);
    if (game_ended_off_board(&game))
        game_undo(&game, 0);
    int count = game.move_count;
    for (NodeId node = tree_next(tree, record->node);
         node != NO_NODE && !node_changes_stones(tree, node) &&
         node_apply(tree, node, &game, &(Refusal){0});
         node = tree_next(tree, node))
        count = game.move_count;
    for (int i = 0; i < count; i++)
        moves[i] = game.moves[i];
    return count;
}
