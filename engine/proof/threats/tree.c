#include "proof/threats/tree.h"

#include <string.h>

// A node that is kept stands for about this much memory, its children and their lemmas included.
enum { BYTES_PER_KEPT_NODE = 8192, TYPICAL_DEPTH = 8, COPIES_BETWEEN_CHECKS = 1024 };

void tree_init(Tree *tree, Table *table, size_t eighths) {
    size_t bytes;
    char *memory = table_lend(table, eighths, &bytes);
    uint64_t most = (UINT64_C(1) << TABLE_NUMBER_BITS) * ARENA_GRAIN; // that the table can point to
    size_t half = bytes / 2 < most ? bytes / 2 : (size_t)most;
    *tree = (Tree){.table = table, .arena = {memory, half, 0}, .other_half = memory + half};
}

// The table holds offsets into the arena, which are good for one generation.
static void *look_up(const Tree *tree, Signature signature) {
    uint32_t place;
    if (!table_find_bits(tree->table, signature_with(signature, KEY_GENERATION, tree->generation),
                         TABLE_NUMBER_BITS, &place))
        return NULL;
    return tree->arena.bytes + (size_t)place * ARENA_GRAIN;
}

// The generation is the priority too, so stale entries give way.
static void enter(const Tree *tree, Signature signature, const void *object) {
    size_t place = (size_t)((const char *)object - tree->arena.bytes) / ARENA_GRAIN;
    table_store_bits(tree->table, signature_with(signature, KEY_GENERATION, tree->generation),
                     TABLE_NUMBER_BITS, (uint32_t)place, tree->generation);
}

static Signature lemma_signature(uint64_t key) {
    return signature_with((Signature){0}, KEY_LEMMA, key);
}

PnNode *tree_find_root(const Tree *tree, Signature signature) {
    PnNode *root = tree->roots;
    while (root && memcmp(&root->signature, &signature, sizeof signature) != 0)
        root = root->next_root;
    return root;
}

PnNode *tree_find_node(const Tree *tree, Signature signature) {
    return look_up(tree, signature);
}

Lemma *tree_newest_lemma(const Tree *tree, uint64_t key) {
    return look_up(tree, lemma_signature(key));
}

void tree_add_root(Tree *tree, PnNode *node) {
    node->next_root = tree->roots;
    tree->roots = node;
}

void tree_add_node(const Tree *tree, PnNode *node) {
    enter(tree, node->signature, node);
}

void tree_add_lemma(const Tree *tree, Lemma *lemma) {
    if (lemma->move == NO_CELL) // only OR nodes reuse lemmas
        return;
    for (int i = 0; i < LEMMA_INDEXES; i++)
        lemma->older[i] = lemma->key[i] ? tree_newest_lemma(tree, lemma->key[i]) : NULL;
    for (int i = 0; i < LEMMA_INDEXES; i++)
        if (lemma->key[i])
            enter(tree, lemma_signature(lemma->key[i]), lemma);
}

// ---- Garbage collection

typedef struct {
    Tree *tree;
    Budget *budget;
    size_t open_bytes;
    uint64_t least_work; // of a node that keeps its edges
    uint64_t copies;
    Lemma *sealed; // the originals of those that it seals, linked by `older`
} Collector;

// NULL if the budget is spent or the new half is full.
static void *copy_bytes(Collector *collector, const void *object, size_t size) {
    Budget *budget = collector->budget;
    if (++collector->copies % COPIES_BETWEEN_CHECKS == 0)
        budget_check(budget);
    void *copy = budget->spent ? NULL : arena_take(&collector->tree->arena, size);
    return copy ? memcpy(copy, object, size) : NULL;
}

static Lemma *copy_lemma(Collector *collector, Lemma *old) {
    if (!old || old->forward)
        return old ? old->forward : NULL;
    Lemma head = *old;
    if (collector->tree->pressure > 0 && !old->is_run && !old->is_sealed) {
        head.is_sealed = collector->tree->has_sealed = true;
        head.rest = NULL;
        head.count = 0;
        old->older[0] = collector->sealed;
        collector->sealed = old;
    }
    Lemma *lemma = old->forward = copy_bytes(collector, old, lemma_bytes(&head));
    if (!lemma)
        return NULL;
    *lemma = head;
    lemma->rest = copy_lemma(collector, lemma->rest);
    Refutation *refutations = lemma_refutations(lemma);
    for (int i = 0; i < lemma->count; i++)
        refutations[i].lemma = copy_lemma(collector, refutations[i].lemma);
    tree_add_lemma(collector->tree, lemma);
    return lemma;
}

static void copy_and_node(Collector *collector, PnNode *node) {
    node->and_node.open = copy_bytes(collector, node->and_node.open, collector->open_bytes);
    node->and_node.after_pass = copy_lemma(collector, node->and_node.after_pass);
    for (RefutationList **link = &node->and_node.refuted; *link; link = &(*link)->next) {
        if (!(*link = copy_bytes(collector, *link, sizeof(RefutationList))))
            return;
        (*link)->refutation.lemma = copy_lemma(collector, (*link)->refutation.lemma);
    }
}

static PnNode *copy_node(Collector *collector, PnNode *old) {
    if (!old || old->forward)
        return old ? old->forward : NULL;
    PnNode *node = old->forward = copy_bytes(collector, old, sizeof *old);
    if (!node)
        return NULL;
    if (node->is_or)
        tree_add_node(collector->tree, node);
    node->lemma = copy_lemma(collector, node->lemma);
    if (node->lemma || !node->edges || node->work < collector->least_work) {
        node->edges = NULL;
        node->count = 0;
        return node;
    }
    node->edges = copy_bytes(collector, node->edges, (size_t)node->capacity * sizeof(PnEdge));
    for (int i = 0; node->edges && i < node->count; i++)
        node->edges[i].child = copy_node(collector, node->edges[i].child);
    if (!node->is_or)
        copy_and_node(collector, node);
    return node;
}

// A run is not sealed, so its copy is written again if it is needed again.
static void write_sealed(const LemmaWriter *writer, Lemma *sealed) {
    for (Lemma *old = sealed; old; old = old->older[0])
        lemma_hold(writer, old);
    for (Lemma *old = sealed; old; old = old->older[0]) {
        old->forward->step = lemma_write(writer, old);
        old->forward->citations = 1;
    }
}

void tree_collect_garbage(Tree *tree, int cell_words, Budget *budget) {
    Arena *arena = &tree->arena;
    char *emptied = arena->bytes;
    arena->bytes = tree->other_half;
    arena->used = 0;
    tree->other_half = emptied;
    tree->generation++;

    uint64_t work = 0;
    for (const PnNode *root = tree->roots; root; root = root->next_root)
        work += root->lemma ? 0 : root->work;
    uint64_t least_work = work * TYPICAL_DEPTH / (arena->capacity / BYTES_PER_KEPT_NODE + 1);
    least_work <<= tree->pressure > 0 ? tree->pressure - 1 : 0;
    Collector collector = {tree,       budget, (size_t)cell_words * sizeof(uint64_t),
                           least_work, 0,      NULL};
    PnNode *old_roots = tree->roots;
    tree->roots = NULL;
    for (PnNode *old = old_roots; old; old = old->next_root) {
        PnNode *root = copy_node(&collector, old);
        if (root)
            tree_add_root(tree, root);
    }
    bool is_whole = !budget->spent && !arena_is_full(arena);
    if (is_whole && tree->writer)
        write_sealed(tree->writer, collector.sealed);
    // Sealing makes `prove` search twice, which costs more than frequent collections do.
    bool is_crowded = arena->used > arena->capacity / 8 * 7;
    tree->is_exhausted = !is_whole || (is_crowded && tree->pressure > 0 && least_work >= work);
    tree->pressure += is_crowded;
    if (!is_whole)
        tree->roots = NULL;
}
