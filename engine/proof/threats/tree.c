#include "proof/threats/tree.h"

#include <string.h>

// A node that is kept stands for about this much memory, its children and their lemmas included.
enum { BYTES_PER_KEPT_NODE = 8192, TYPICAL_DEPTH = 8, COPIES_BETWEEN_CHECKS = 1024 };

void tree_init(Tree *tree, Table *table, size_t eighths) {
    size_t bytes;
    char *memory = table_lend(table, eighths, &bytes);
    uint64_t most = (UINT64_C(1) << MEMO_NUMBER_BITS) * ARENA_GRAIN; // that the table can point to
    size_t half = bytes / 2 < most ? bytes / 2 : (size_t)most;
    *tree = (Tree){.table = table, .arena = {memory, half, 0}, .other_half = memory + half};
}

static void *look_up(const Tree *tree, Signature signature) {
    uint32_t place;
    if (!memo_find_bits(tree->table, signature_with(signature, FACT_TREE_AGE, tree->age),
                        MEMO_NUMBER_BITS, &place))
        return NULL;
    return tree->arena.bytes + (size_t)place * ARENA_GRAIN;
}

// Newer entries are worth more, so those of earlier ages give way.
static void enter(const Tree *tree, Signature signature, const void *object) {
    size_t place = (size_t)((const char *)object - tree->arena.bytes) / ARENA_GRAIN;
    memo_store_bits(tree->table, signature_with(signature, FACT_TREE_AGE, tree->age),
                    MEMO_NUMBER_BITS, (uint32_t)place, tree->age);
}

static Signature signature_of_kin(uint64_t kin) {
    return signature_with((Signature){0}, FACT_KIN, kin);
}

ProofNode *tree_find_root(const Tree *tree, Signature signature) {
    ProofNode *root = tree->roots;
    while (root && memcmp(&root->signature, &signature, sizeof signature) != 0)
        root = root->next_root;
    return root;
}

ProofNode *tree_find_node(const Tree *tree, Signature signature) {
    return look_up(tree, signature);
}

Lemma *tree_newest_lemma(const Tree *tree, uint64_t kin) {
    return look_up(tree, signature_of_kin(kin));
}

void tree_add_root(Tree *tree, ProofNode *node) {
    node->next_root = tree->roots;
    tree->roots = node;
}

void tree_add_node(const Tree *tree, ProofNode *node) {
    enter(tree, node->signature, node);
}

void tree_add_lemma(const Tree *tree, Lemma *lemma) {
    if (lemma->move == NO_CELL) // only the attacker's nodes look for kin
        return;
    for (int i = 0; i < KINSHIPS; i++)
        lemma->older[i] = lemma->kin[i] ? tree_newest_lemma(tree, lemma->kin[i]) : NULL;
    for (int i = 0; i < KINSHIPS; i++)
        if (lemma->kin[i])
            enter(tree, signature_of_kin(lemma->kin[i]), lemma);
}

typedef struct {
    Tree *tree;
    Budget *budget;
    size_t open_bytes;
    uint64_t least_work; // of a node that keeps its edges
    uint64_t copies;
} Collection;

// NULL if it has to give up.
static void *copy_of(Collection *collection, const void *object, size_t size) {
    Budget *budget = collection->budget;
    if (++collection->copies % COPIES_BETWEEN_CHECKS == 0)
        budget_check(budget);
    void *copy = budget->spent ? NULL : arena_take(&collection->tree->arena, size);
    return copy ? memcpy(copy, object, size) : NULL;
}

static Lemma *move_lemma(Collection *collection, Lemma *old) {
    if (!old || old->moved)
        return old ? old->moved : NULL;
    Lemma *lemma = old->moved = copy_of(collection, old, lemma_bytes(old));
    if (!lemma)
        return NULL;
    lemma->rest = move_lemma(collection, lemma->rest);
    Refutation *refutations = lemma_refutations(lemma);
    for (int i = 0; i < lemma->count; i++)
        refutations[i].lemma = move_lemma(collection, refutations[i].lemma);
    tree_add_lemma(collection->tree, lemma);
    return lemma;
}

static void move_defences(Collection *collection, ProofNode *node) {
    node->defence.open = copy_of(collection, node->defence.open, collection->open_bytes);
    node->defence.after_pass = move_lemma(collection, node->defence.after_pass);
    for (Refuted **link = &node->defence.refuted; *link; link = &(*link)->next) {
        if (!(*link = copy_of(collection, *link, sizeof(Refuted))))
            return;
        (*link)->refutation.lemma = move_lemma(collection, (*link)->refutation.lemma);
    }
}

static ProofNode *move_node(Collection *collection, ProofNode *old) {
    if (!old || old->moved)
        return old ? old->moved : NULL;
    ProofNode *node = old->moved = copy_of(collection, old, sizeof *old);
    if (!node)
        return NULL;
    if (node->is_attack)
        tree_add_node(collection->tree, node);
    node->lemma = move_lemma(collection, node->lemma);
    if (node->lemma || !node->edges || node->work < collection->least_work) {
        node->edges = NULL;
        node->count = 0;
        return node;
    }
    node->edges = copy_of(collection, node->edges, (size_t)node->capacity * sizeof(ProofEdge));
    for (int i = 0; node->edges && i < node->count; i++)
        node->edges[i].node = move_node(collection, node->edges[i].node);
    if (!node->is_attack)
        move_defences(collection, node);
    return node;
}

void tree_collect(Tree *tree, int cell_words, Budget *budget) {
    Arena *arena = &tree->arena;
    char *emptied = arena->bytes;
    arena->bytes = tree->other_half;
    arena->used = 0;
    tree->other_half = emptied;
    tree->age++;

    uint64_t work = 0;
    for (const ProofNode *root = tree->roots; root; root = root->next_root)
        work += root->lemma ? 0 : root->work;
    uint64_t least_work = work * TYPICAL_DEPTH / (arena->capacity / BYTES_PER_KEPT_NODE + 1);
    Collection collection = {tree, budget, (size_t)cell_words * sizeof(uint64_t), least_work, 0};
    ProofNode *old_roots = tree->roots;
    tree->roots = NULL;
    for (ProofNode *old = old_roots; old; old = old->next_root) {
        ProofNode *root = move_node(&collection, old);
        if (root)
            tree_add_root(tree, root);
    }
    tree->is_exhausted = budget->spent || arena->used > arena->capacity / 8 * 7;
    if (budget->spent || arena_is_full(arena))
        tree->roots = NULL;
}
