#include "rules/tree.h"

#include <stdlib.h>
#include <string.h>

// Both keep a tree within what its 32-bit fields, and a 32-bit machine, can count.
enum { MOST_NODES = 1 << 27, MOST_BYTES = 1 << 30 };

static bool reserve(Tree *tree, int nodes, size_t bytes) {
    if (nodes > MOST_NODES - tree->count || bytes > MOST_BYTES - tree->text.length)
        return false;
    if (nodes > tree->capacity - tree->count) {
        NodeId wanted = tree->count + tree->count / 2 + nodes + 16;
        NodeId capacity = wanted < MOST_NODES ? wanted : MOST_NODES;
        TreeNode *grown = realloc(tree->nodes, (size_t)capacity * sizeof *grown);
        if (!grown)
            return false;
        tree->nodes = grown;
        tree->capacity = capacity;
    }
    return buffer_reserve(&tree->text, bytes);
}

bool tree_reset(Tree *tree, int nodes, size_t bytes) {
    NodeId count = tree->count;
    size_t length = tree->text.length;
    tree->count = 0;
    tree->text.length = 0;
    if (!reserve(tree, nodes + 1, bytes)) {
        tree->count = count;
        tree->text.length = length;
        return false;
    }
    tree->nodes[tree->count++] = (TreeNode){NO_NODE, NO_NODE, NO_NODE, NO_NODE, 0, 0};
    return true;
}

void tree_release(Tree *tree) {
    free(tree->nodes);
    buffer_release(&tree->text);
    *tree = (Tree){0};
}

// The link that leads to a child, or with NO_NODE the one after the last child.
static NodeId *link_to(Tree *tree, NodeId *link, NodeId child) {
    while (*link != child)
        link = &tree->nodes[*link].sibling;
    return link;
}

NodeId tree_add(Tree *tree, NodeId parent, Text properties) {
    if (!reserve(tree, 1, properties.length))
        return NO_NODE;
    NodeId node = tree->count++;
    tree->nodes[node] = (TreeNode){parent,
                                   NO_NODE,
                                   NO_NODE,
                                   NO_NODE,
                                   (uint32_t)tree->text.length,
                                   (uint32_t)properties.length};
    buffer_add(&tree->text, properties);
    // A reader has just selected the last child, so a million siblings take no longer than one
    // each.
    TreeNode *above = &tree->nodes[parent];
    NodeId *from = above->selected == NO_NODE ? &above->child : &above->selected;
    *link_to(tree, from, NO_NODE) = node;
    above->selected = node;
    return node;
}

bool tree_set(Tree *tree, NodeId node, const char *name, Text value) {
    if (!reserve(tree, 0, tree->nodes[node].length + strlen(name) + 2 * value.length + 2))
        return false;
    Buffer *text = &tree->text;
    size_t start = text->length;
    Property property;
    for (Text rest = tree_properties(tree, node); property_take(&rest, &property);)
        if (!property_is(property, name))
            buffer_add(text,
                       (Text){property.name.start, property.name.length + property.values.length});
    if (value.length > 0) {
        buffer_add(text, text_of(name));
        buffer_add_byte(text, '[');
        property_escape(value, text);
        buffer_add_byte(text, ']');
    }
    tree->nodes[node].start = (uint32_t)start;
    tree->nodes[node].length = (uint32_t)(text->length - start);
    return true;
}

// All games of a file have one encoding, so any other that names one must follow.
static bool declare_utf8(Tree *tree, NodeId own_root) {
    Text name;
    if (tree_get(tree, own_root, "CA", &name) && text_is(name, "utf-8"))
        return true;
    for (NodeId root = tree->nodes[COLLECTION].child; root != NO_NODE;
         root = tree->nodes[root].sibling)
        if ((root == own_root || tree_get(tree, root, "CA", &name)) &&
            !tree_set(tree, root, "CA", text_of("UTF-8")))
            return false;
    return true;
}

bool tree_set_text(Tree *tree, NodeId node, const char *name, Text value) {
    bool needs_utf8 = !text_is_ascii(value) && text_is_utf8(value);
    return (!needs_utf8 || declare_utf8(tree, tree_root(tree, node))) &&
           tree_set(tree, node, name, value);
}

static void unlink_node(Tree *tree, NodeId node) {
    TreeNode *at = &tree->nodes[node];
    *link_to(tree, &tree->nodes[at->parent].child, node) = at->sibling;
}

void tree_promote(Tree *tree, NodeId node) {
    for (NodeId parent; (parent = tree->nodes[node].parent) != COLLECTION; node = parent) {
        unlink_node(tree, node);
        tree->nodes[node].sibling = tree->nodes[parent].child;
        tree->nodes[parent].child = node;
    }
}

void tree_delete(Tree *tree, NodeId node) {
    TreeNode *parent = &tree->nodes[tree->nodes[node].parent];
    unlink_node(tree, node);
    if (parent->selected == node)
        parent->selected = NO_NODE;
    tree->nodes[node].parent = NO_NODE;
}

void tree_select(Tree *tree, NodeId node) {
    for (; node != COLLECTION; node = tree->nodes[node].parent)
        tree->nodes[tree->nodes[node].parent].selected = node;
}

NodeId tree_root(const Tree *tree, NodeId node) {
    if (node <= COLLECTION || node >= tree->count)
        return NO_NODE;
    while (node != NO_NODE && tree->nodes[node].parent != COLLECTION)
        node = tree->nodes[node].parent;
    return node;
}

NodeId tree_main_end(const Tree *tree, NodeId node) {
    while (tree->nodes[node].child != NO_NODE)
        node = tree->nodes[node].child;
    return node;
}

NodeId tree_game(const Tree *tree, uint64_t number) {
    NodeId root = tree->nodes[COLLECTION].child;
    for (; number > 1 && root != NO_NODE; number--)
        root = tree->nodes[root].sibling;
    return root;
}

int tree_game_count(const Tree *tree) {
    int count = 0;
    for (NodeId at = tree->nodes[COLLECTION].child; at != NO_NODE; at = tree->nodes[at].sibling)
        count++;
    return count;
}

NodeId tree_skip(const Tree *tree, NodeId node, NodeId top) {
    while (node != top && tree->nodes[node].sibling == NO_NODE)
        node = tree->nodes[node].parent;
    return node == top ? NO_NODE : tree->nodes[node].sibling;
}

bool property_take_value(Text *values, Text *value) {
    if (values->length == 0 || values->start[0] != '[')
        return false;
    size_t end = 1;
    while (values->start[end] != ']')
        end += values->start[end] == '\\' ? 2 : 1;
    *value = (Text){values->start + 1, end - 1};
    *values = text_after(*values, end + 1);
    return true;
}

bool property_take(Text *properties, Property *property) {
    if (properties->length == 0)
        return false;
    property->name = (Text){properties->start, 0};
    while (properties->start[property->name.length] != '[')
        property->name.length++;
    property->values = *properties = text_after(*properties, property->name.length);
    for (Text value; property_take_value(properties, &value);)
        continue;
    property->values.length -= properties->length;
    return true;
}

bool tree_get(const Tree *tree, NodeId node, const char *name, Text *value) {
    Property property;
    for (Text rest = tree_properties(tree, node); property_take(&rest, &property);)
        if (property_is(property, name))
            return property_take_value(&property.values, value);
    return false;
}

// SGF's line ends are LF, CR, CR LF and LF CR.
static bool take_line_end(Text *text) {
    return text_skip(text, "\r\n") || text_skip(text, "\n\r") || text_skip(text, "\n") ||
           text_skip(text, "\r");
}

// A "[" after a "]" is escaped too, so that no reader takes it for the next value.
void property_escape(Text plain, Buffer *value) {
    bool has_bracket = false;
    for (size_t i = 0; i < plain.length; i++) {
        char byte = plain.start[i];
        has_bracket |= byte == ']';
        if (byte == ']' || byte == '\\' || (byte == '[' && has_bracket))
            buffer_add_byte(value, '\\');
        buffer_add_byte(value, byte);
    }
}

void property_unescape(Text value, Buffer *plain) {
    while (value.length > 0) {
        bool is_escaped = text_skip(&value, "\\");
        if (take_line_end(&value)) {
            if (!is_escaped)
                buffer_add_byte(plain, '\n');
        } else if (value.length > 0) {
            buffer_add_byte(plain, value.start[0]);
            value = text_after(value, 1);
        }
    }
}
