// SGF's tree. A node keeps its properties as SGF writes them, such as B[hh]C[a \] b], so it holds
// those that the engine does not know as well as those that it does. node.h has their meaning.
// Nothing here recurses, so a tree may be of any depth.
#ifndef TTT_RULES_TREE_H
#define TTT_RULES_TREE_H

#include "base/buffer.h"

// Nodes are numbered as they are added, and a number is never used again. The children of
// COLLECTION are the roots of the games.
typedef int32_t NodeId;
enum { NO_NODE = -1, COLLECTION = 0 };

typedef struct {
    NodeId parent;          // NO_NODE once it is deleted
    NodeId child, sibling;  // the first, which is the main line, and the next
    NodeId selected;        // the child that was last visited, or NO_NODE for the first
    uint32_t start, length; // of its properties in the tree's text
} TreeNode;

// All zero is a tree without memory, which needs tree_reset.
typedef struct {
    TreeNode *nodes;
    NodeId count, capacity;
    Buffer text;
} Tree;

// Names are capitals. Each value stands in brackets, with its escapes, and nothing is between them.
typedef struct {
    Text name, values;
} Property;

// Leaves only COLLECTION, with room for so many more nodes and bytes. A failure changes nothing.
bool tree_reset(Tree *tree, int nodes, size_t bytes);

void tree_release(Tree *tree);

// Adds a last child and selects it. Returns NO_NODE, and changes nothing, without memory.
NodeId tree_add(Tree *tree, NodeId parent, Text properties);

// Replaces a property by one with this single value, which is plain text; or removes it if the
// value is empty. Returns false, and changes nothing, without memory.
bool tree_set(Tree *tree, NodeId node, const char *name, Text value);

// Likewise for people's words. Where those need it, the game's CA says that its text is UTF-8.
bool tree_set_text(Tree *tree, NodeId node, const char *name, Text value);

// Makes the node and each of its ancestors in the game a first child.
void tree_promote(Tree *tree, NodeId node);

// Takes out the node, and with it all that follows.
void tree_delete(Tree *tree, NodeId node);

// Makes each of the node's ancestors select the way to it.
void tree_select(Tree *tree, NodeId node);

// The root of the node's game, or NO_NODE if the number is not that of a node in one.
NodeId tree_root(const Tree *tree, NodeId node);

// The selected child, or NO_NODE if there is none.
static inline NodeId tree_next(const Tree *tree, NodeId node) {
    const TreeNode *at = &tree->nodes[node];
    return at->selected != NO_NODE ? at->selected : at->child;
}

// The last node of the main line from this one on.
NodeId tree_main_end(const Tree *tree, NodeId node);

// The root of the game with this number, from 1, or NO_NODE.
NodeId tree_game(const Tree *tree, uint64_t number);
int tree_game_count(const Tree *tree);

// The node after this one and all that follows it, in the order of a file; NO_NODE outside `top`.
NodeId tree_skip(const Tree *tree, NodeId node, NodeId top);

// Likewise the next node, which is its first child if it has one.
static inline NodeId tree_walk(const Tree *tree, NodeId node, NodeId top) {
    NodeId child = tree->nodes[node].child;
    return child != NO_NODE ? child : tree_skip(tree, node, top);
}

// Valid until the tree changes.
static inline Text tree_properties(const Tree *tree, NodeId node) {
    return (Text){tree->text.bytes + tree->nodes[node].start, tree->nodes[node].length};
}

// These two take the next off their text, and return false at its end.
bool property_take(Text *properties, Property *property);
bool property_take_value(Text *values, Text *value);

static inline bool property_is(Property property, const char *name) {
    size_t i = 0;
    while (i < property.name.length && property.name.start[i] == name[i])
        i++;
    return i == property.name.length && !name[i];
}

// Finds the first value of a property, with its escapes.
bool tree_get(const Tree *tree, NodeId node, const char *name, Text *value);

// Adds plain text as a value, which takes up to twice its length.
void property_escape(Text plain, Buffer *value);

// Adds a value as plain text: without escapes and soft line breaks, and with LF line ends.
void property_unescape(Text value, Buffer *plain);

#endif
