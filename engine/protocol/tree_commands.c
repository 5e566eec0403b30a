// The commands that walk the tree of the game, describe it and edit it.
#include "protocol/commands.h"

#include "protocol/replies.h"

enum { DEFAULT_NODES_LISTED = 2000, MOST_HEADER_BYTES = 200 };

// Takes all the steps or none, and with `until_ply` stops as soon as the game has that many moves.
static bool step_forward(Session *session, uint64_t steps, int until_ply) {
    Record *record = &session->record;
    NodeId node = record->node;
    for (; steps > 0 && record->game.move_count < until_ply; steps--) {
        if (record_redo(record, &session->refusal))
            continue;
        if (record->node != node)
            record_goto(record, node, NULL, &(Refusal){0});
        return false;
    }
    return true;
}

static bool command_redo(Session *session, const Arguments *arguments) {
    if (!step_forward(session, argument_or(arguments, KEY_COUNT, 1), MAX_MOVES + 1))
        return false;
    output_string(&session->output, "ok");
    reply_state(session);
    return true;
}

static bool goto_ply(Session *session, uint64_t ply) {
    Record *record = &session->record;
    int moves[MAX_MOVES];
    int count = record_line(record, moves);
    if (ply > (uint64_t)count)
        return refuse(&session->refusal, OUT_OF_RANGE, "the line has only %d move%s", count,
                      count == 1 ? "" : "s");
    if ((int)ply <= record->game.move_count)
        record_rewind(record, (int)ply);
    return step_forward(session, MAX_MOVES, (int)ply);
}

NodeId find_game(Session *session, const Tree *tree, uint64_t number) {
    NodeId root = tree_game(tree, number);
    int count = root == NO_NODE ? tree_game_count(tree) : 0;
    if (root == NO_NODE)
        refuse(&session->refusal, OUT_OF_RANGE, "the record has only %d game%s", count,
               count == 1 ? "" : "s");
    return root;
}

static bool goto_game(Session *session, uint64_t number) {
    Record *record = &session->record;
    NodeId root = find_game(session, &record->tree, number);
    if (root == NO_NODE)
        return false;
    return record_renew_result(record) ? record_open_game(record, root, NULL, &session->refusal)
                                       : refuse_for_tree(session);
}

// The one that node= gives, or else the present one. Returns NO_NODE, and refuses, if it is none.
static NodeId find_node(Session *session, const Arguments *arguments) {
    uint64_t node = argument_or(arguments, KEY_NODE, (uint64_t)session->record.node);
    if (node <= INT32_MAX && tree_root(&session->record.tree, (NodeId)node) != NO_NODE)
        return (NodeId)node;
    refuse(&session->refusal, OUT_OF_RANGE, "there is no such node; tree lists them");
    return NO_NODE;
}

static bool go(Session *session, const Arguments *arguments) {
    Record *record = &session->record;
    if (arguments->given == KEY_BIT(KEY_GAME))
        return goto_game(session, arguments->number[KEY_GAME]);
    if (arguments->given == KEY_BIT(KEY_NODE)) {
        NodeId node = find_node(session, arguments);
        return node != NO_NODE && record_goto(record, node, NULL, &session->refusal);
    }
    if (arguments->given != KEY_BIT(KEY_PLY))
        return refuse(&session->refusal, BAD_ARGUMENT,
                      "goto takes just one of N, end, node= and game=");
    if (text_is(arguments->text[KEY_PLY], "end"))
        return record_goto(record, record_line_end(record), NULL, &session->refusal);
    return goto_ply(session, arguments->number[KEY_PLY]);
}

static bool command_goto(Session *session, const Arguments *arguments) {
    return go(session, arguments) && command_show(session, arguments);
}

static const char *kind_of(const Tree *tree, NodeId node, NodeMove move) {
    if (move.side != NO_SIDE)
        return "bad";
    if (node_choice(tree, node) != CHOICE_NONE)
        return "choice";
    if (node_result(tree, node, &(Result){0}, &(Ending){0}))
        return "end";
    return node_changes_stones(tree, node) ? "setup" : "none";
}

static void reply_node_move(Session *session, const char *label, NodeId node) {
    const Tree *tree = &session->record.tree;
    NodeMove move = node_move(tree, node, session->record.game.board.shape);
    if (move.move == NO_CELL)
        output_word(&session->output, label, kind_of(tree, node, move));
    else
        reply_cell(session, label, move.move);
}

static bool is_in_main_line(const Tree *tree, NodeId node) {
    for (NodeId parent; (parent = tree->nodes[node].parent) != COLLECTION; node = parent)
        if (tree->nodes[parent].child != node)
            return false;
    return true;
}

static bool command_line(Session *session, const Arguments *arguments) {
    (void)arguments;
    const Record *record = &session->record;
    const TreeNode *nodes = record->tree.nodes;
    Output *output = &session->output;
    int moves[MAX_MOVES];
    output_signed(output, "ok node=", record->node);
    output_signed(output, " ply=", record->game.move_count);
    reply_cells(session, " moves=", moves, record_line(record, moves));
    output_word(output, " main=", is_in_main_line(&record->tree, record->node) ? "yes" : "no");
    output_string(output, " next=");
    NodeId child = nodes[record->node].child;
    for (int i = 0; child != NO_NODE && i < MAX_CELLS; child = nodes[child].sibling, i++) {
        output_signed(output, i ? "," : "", child);
        reply_node_move(session, ":", child);
    }
    return true;
}

static void list_node(Session *session, NodeId node, bool is_in_line, bool has_more) {
    const Tree *tree = &session->record.tree;
    Output *output = &session->output;
    Side side = node_move(tree, node, session->record.game.board.shape).side;
    Text comment;
    output_signed(output, "info node id=", node);
    output_signed(output, " parent=", tree->nodes[node].parent);
    reply_node_move(session, " move=", node);
    if (side != NO_SIDE)
        reply_side(session, " side=", side);
    output_string(output, is_in_line ? " line=yes" : "");
    output_string(output, tree_get(tree, node, "C", &comment) ? " comment=yes" : "");
    output_string(output, has_more ? " more=yes" : "");
    output_end_line(output);
}

// A library has millions of nodes, so the variations are followed only while `most` lasts. The line
// and the first node of each variation from it are always listed.
static bool command_tree(Session *session, const Arguments *arguments) {
    const Tree *tree = &session->record.tree;
    uint64_t left = argument_or(arguments, KEY_MOST, DEFAULT_NODES_LISTED);
    NodeId root = tree_root(tree, session->record.node);
    NodeId next_in_line = root;
    for (NodeId node = root; node != NO_NODE;) {
        bool is_in_line = node == next_in_line;
        if (is_in_line)
            next_in_line = tree_next(tree, node);
        bool has_child = tree->nodes[node].child != NO_NODE;
        bool is_followed = has_child && (is_in_line || left > 0);
        left -= !is_in_line && left > 0;
        list_node(session, node, is_in_line, has_child && !is_followed);
        node = is_followed ? tree->nodes[node].child : tree_skip(tree, node, root);
    }
    output_signed(&session->output, "ok node=", session->record.node);
    return true;
}

// Puts the plain text of a property in `plain`, which it empties first.
static bool get_text(const Tree *tree, NodeId node, const char *name, Buffer *plain) {
    Text value;
    plain->length = 0;
    if (!tree_get(tree, node, name, &value))
        return false;
    property_unescape(value, plain);
    return true;
}

static bool set_comment(Session *session, NodeId node, Text text) {
    if (text_holds(text, '\0') || !text_is_utf8(text))
        return refuse(&session->refusal, BAD_ARGUMENT, "a comment must be UTF-8 without NUL bytes");
    if (!tree_set_text(&session->record.tree, node, "C", text))
        return refuse_for_tree(session);
    session->record.is_changed = true;
    return true;
}

// Leaves the comment in `text`.
static bool get_or_set_comment(Session *session, const Arguments *arguments, Buffer *text) {
    if (argument_given(arguments, KEY_FROM)) {
        *text = session->data;
        session->data = (Buffer){0};
        if (argument_given(arguments, KEY_TEXT))
            return refuse(&session->refusal, BAD_ARGUMENT,
                          "comment takes text= or from=, not both");
    }
    NodeId node = find_node(session, arguments);
    if (node == NO_NODE || (argument_given(arguments, KEY_TEXT) &&
                            !argument_decode(arguments->text[KEY_TEXT], text, &session->refusal)))
        return false;
    if (arguments->given & ~KEY_BIT(KEY_NODE))
        return set_comment(session, node, buffer_text(text));
    get_text(&session->record.tree, node, "C", text);
    if (text->failed)
        return refuse_for_tree(session);
    reply_data(session, buffer_text(text));
    return true;
}

static bool command_comment(Session *session, const Arguments *arguments) {
    Buffer text = {0};
    bool is_done = get_or_set_comment(session, arguments, &text);
    if (is_done)
        output_number(&session->output, "ok bytes=", text.length);
    buffer_release(&text);
    return is_done;
}

static bool command_promote(Session *session, const Arguments *arguments) {
    NodeId node = find_node(session, arguments);
    if (node == NO_NODE)
        return false;
    tree_promote(&session->record.tree, node);
    session->record.is_changed = true;
    output_string(&session->output, "ok");
    return true;
}

static bool command_delete(Session *session, const Arguments *arguments) {
    Record *record = &session->record;
    NodeId node = find_node(session, arguments);
    if (node == NO_NODE)
        return false;
    NodeId parent = record->tree.nodes[node].parent;
    if (parent == COLLECTION)
        return refuse(&session->refusal, BAD_ARGUMENT, "the start of a game cannot be deleted");
    NodeId above = record->node;
    while (above != node && above != COLLECTION)
        above = record->tree.nodes[above].parent;
    if (above == node && !record_goto(record, parent, NULL, &session->refusal))
        return false;
    tree_delete(&record->tree, node);
    record->is_changed = true;
    return command_show(session, arguments);
}

// Cuts at the start of a UTF-8 character.
static Text shortened(Text text) {
    size_t length = text.length < MOST_HEADER_BYTES ? text.length : MOST_HEADER_BYTES;
    while (length > 0 && length < text.length && (text.start[length] & 0xC0) == 0x80)
        length--;
    return (Text){text.start, length};
}

static bool command_header(Session *session, const Arguments *arguments) {
    static const char *const keys[][2] = {
        {"PB", " x="},    {"PW", " o="},    {"EV", " event="},
        {"DT", " date="}, {"GN", " name="}, {"RU", " rule="},
    };
    const Tree *tree = &session->record.tree;
    NodeId root = argument_given(arguments, KEY_GAME)
                      ? find_game(session, tree, arguments->number[KEY_GAME])
                      : tree_root(tree, session->record.node);
    Buffer text = {0};
    if (root == NO_NODE)
        return false;
    if (!buffer_reserve(&text, tree->nodes[root].length))
        return refuse(&session->refusal, NO_MEMORY, "there is no room for the header");
    int games = 0;
    for (NodeId at = tree->nodes[COLLECTION].child; at != NO_NODE; at = tree->nodes[at].sibling) {
        games++;
        if (at == root)
            output_signed(&session->output, "ok game=", games);
    }
    output_signed(&session->output, " games=", games);
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        if (get_text(tree, root, keys[i][0], &text))
            reply_encoded(session, keys[i][1], shortened(buffer_text(&text)));
    buffer_release(&text);
    return true;
}

const Command TREE_COMMANDS[] = {
    {"redo", command_redo, KEY_BIT(KEY_COUNT), "redo [N]", "play again what was taken back"},
    {"goto", command_goto, KEY_BIT(KEY_PLY) | KEY_BIT(KEY_NODE) | KEY_BIT(KEY_GAME),
     "goto N|end|node=ID|game=N", "go to another place in the tree"},
    {"line", command_line, 0, "line", "give the whole line, and the moves that branch here"},
    {"tree", command_tree, KEY_BIT(KEY_MOST), "tree [most=N]", "list the nodes of the game"},
    {"comment", command_comment, KEY_BIT(KEY_NODE) | KEY_BIT(KEY_TEXT) | KEY_BIT(KEY_FROM),
     "comment [node=ID] [text=TEXT|from=data]", "give or change a comment"},
    {"promote", command_promote, KEY_BIT(KEY_NODE), "promote [node=ID]",
     "make a variation the main line"},
    {"delete", command_delete, KEY_BIT(KEY_NODE), "delete [node=ID]",
     "remove a node and all that follows it"},
    {"header", command_header, KEY_BIT(KEY_GAME), "header [game=N]",
     "give the players' names and the like"},
    {0},
};
