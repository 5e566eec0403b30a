#include "rules/record.h"

#include <string.h>

// No move, choice, set-up or end: it has only a comment, say.
static bool is_remark(const Record *record, NodeId node) {
    const Tree *tree = &record->tree;
    return node_move(tree, node, record->game.board.shape).side == NO_SIDE &&
           !node_changes_stones(tree, node) && node_choice(tree, node) == CHOICE_NONE &&
           !node_result(tree, node, &(Result){0}, &(Ending){0});
}

static NodeId add_move(Record *record, NodeId parent, Side side, int move) {
    char text[MAX_MOVE_BYTES];
    return tree_add(&record->tree, parent,
                    node_write_move(record->game.board.shape, side, move, text));
}

static bool is_result(const Tree *tree, NodeId node, Result result, Ending ending) {
    Result its_result = RESULT_NONE;
    Ending its_ending = ENDING_NONE;
    return node_result(tree, node, &its_result, &its_ending) && its_result == result &&
           its_ending == ending;
}

static bool add_result(Record *record, Result result, Ending ending) {
    Tree *tree = &record->tree;
    NodeId node = tree->nodes[record->node].child;
    while (node != NO_NODE && !is_result(tree, node, result, ending))
        node = tree->nodes[node].sibling;
    char text[MAX_RESULT_BYTES];
    if (node == NO_NODE)
        node = tree_add(tree, record->node, node_write_result(result, ending, text));
    if (node != NO_NODE)
        record->node = node;
    return node != NO_NODE;
}

bool record_start(Record *record, const Game *game) {
    size_t bytes = MAX_ROOT_BYTES + (size_t)(game->move_count + 1) * MAX_MOVE_BYTES +
                   (size_t)2 * (MAX_CHOICE_BYTES + MAX_RESULT_BYTES);
    if (!tree_reset(&record->tree, game->move_count + 4, bytes))
        return false;
    game_copy(&record->game, game);
    record->follows_play = record->is_changed = true;
    char text[MAX_ROOT_BYTES];
    record->node = tree_add(&record->tree, COLLECTION, node_write_root(game, text));
    record->nodes[0] = record->node;
    Side side = game->move_count % 2 ? opponent(game->board.turn) : game->board.turn;
    for (int i = 0; i < game->move_count; i++, side = opponent(side)) {
        record->nodes[i + 1] = record->node = add_move(record, record->node, side, game->moves[i]);
        Choice choice = opening_choice_at(game, i + 1);
        if (choice != CHOICE_NONE)
            record->node = tree_add(&record->tree, record->node, node_write_choice(choice));
    }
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

bool record_choose(Record *record, Choice choice) {
    Tree *tree = &record->tree;
    NodeId node = tree->nodes[record->node].child;
    while (node != NO_NODE && node_choice(tree, node) != choice)
        node = tree->nodes[node].sibling;
    if (node == NO_NODE)
        node = tree_add(tree, record->node, node_write_choice(choice));
    if (node == NO_NODE)
        return false;
    opening_choose(&record->game, choice);
    record->node = node;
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

void record_rewind(Record *record, int move_count) {
    Game *game = &record->game;
    while (record->nodes[move_count] == NO_NODE) // a pass that only a move out of turn implies
        move_count--;
    game_undo(game, game->move_count - move_count);
    opening_undo_choice(game);
    record->node = record->nodes[move_count];
}

void record_undo(Record *record, int steps) {
    Game *game = &record->game;
    NodeId last = record->node;
    steps -= game_ended_off_board(game);
    game_undo(game, 0);
    for (; steps > 0; steps--)
        if (!opening_undo_choice(game))
            game_undo(game, 1);
    if (opening_choice_at(game, game->move_count) == CHOICE_NONE) {
        record_rewind(record, game->move_count);
        return;
    }
    // The place is that choice, which is the highest on the way back to the move before it.
    for (; last != record->nodes[game->move_count]; last = record->tree.nodes[last].parent)
        if (node_choice(&record->tree, last) != CHOICE_NONE)
            record->node = last;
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
    Result result = RESULT_NONE;
    Ending ending = ENDING_NONE;
    // What the board shows goes before what the record says.
    if (game->result == RESULT_NONE && node_result(tree, node, &result, &ending))
        game_end(game, result, ending);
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

bool record_goto(Record *record, NodeId node, NodeId *fault, Refusal *refusal) {
    NodeId old_node = record->node;
    NodeId old_end = old_node == COLLECTION ? COLLECTION : record_line_end(record);
    NodeId refused = replay(record, node, refusal);
    if (refused != NO_NODE) {
        tree_select(&record->tree, old_end);
        replay(record, record->node = old_node, &(Refusal){0});
    }
    if (fault)
        *fault = refused;
    return refused == NO_NODE;
}

bool record_open_game(Record *record, NodeId root, NodeId *fault, Refusal *refusal) {
    Tree *tree = &record->tree;
    Result result = RESULT_NONE;
    Ending ending = ENDING_NONE;
    Text value;
    if (!record_goto(record, tree_main_end(tree, root), fault, refusal))
        return false;
    // With no move, the result is a puzzle's answer.
    if (record->game.result != RESULT_NONE || record->node == root ||
        !node_stated_result(tree, root, &result, &ending) || !tree_get(tree, root, "RE", &value))
        return true;
    Buffer end = {0};
    buffer_add(&end, (Text){value.start - strlen("RE["), value.length + strlen("RE[]")});
    NodeId node = end.failed ? NO_NODE : tree_add(tree, record->node, buffer_text(&end));
    buffer_release(&end);
    return node == NO_NODE ? refuse(refusal, NO_MEMORY, "there is no room for the game's result")
                           : enter(record, node, refusal);
}

bool record_renew_result(Record *record) {
    Tree *tree = &record->tree;
    NodeId root = tree_root(tree, record->node);
    if (!record->is_changed || tree->nodes[root].child == NO_NODE)
        return true;
    Game game;
    NodeId last = root;
    bool is_sound = node_start_game(tree, root, &game, &(Refusal){0});
    while (is_sound && tree->nodes[last].child != NO_NODE)
        is_sound = node_apply(tree, last = tree->nodes[last].child, &game, &(Refusal){0});
    if (!is_sound)
        return true;
    if (game.result == RESULT_NONE && !node_result(tree, last, &game.result, &game.ending))
        game.result = RESULT_NONE;
    Result stated = RESULT_NONE;
    Ending ending = ENDING_NONE;
    if (!node_stated_result(tree, root, &stated, &ending))
        stated = RESULT_NONE;
    bool is_right =
        stated == game.result && (!game_ended_off_board(&game) || ending == game.ending);
    const char *value =
        game.result == RESULT_NONE ? "" : node_result_value(game.result, game.ending);
    record->is_changed = !is_right && !tree_set(tree, root, "RE", text_of(value));
    return !record->is_changed;
}

bool record_redo(Record *record, Refusal *refusal) {
    NodeId node = tree_next(&record->tree, record->node);
    while (node != NO_NODE && is_remark(record, node))
        node = tree_next(&record->tree, node);
    if (node == NO_NODE)
        return refuse(refusal, NOTHING_TO_REDO, "the line ends here");
    return record_goto(record, node, NULL, refusal);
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
