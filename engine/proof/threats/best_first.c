// A proof-number search in which the numbers start from the trained value and policy. The attacker
// follows the move whose proof looks cheapest, and the defender the reply that looks dearest, since
// that is where a bad attack fails soonest. The defender also passes: the lemma for that answers
// every defence outside its zone, and each further lemma answers those outside its own.
#include "proof/threats/best_first.h"

static ProofEdge revise(const Hunt *hunt, ProofNode *node, uint64_t work) {
    ProofEdge edge = {0};
    latch_close(&node->latch);
    atomic_store_explicit(&node->work, node->work + work, memory_order_relaxed);
    if (!node->lemma && node->cost != HOPELESS)
        edge = node->is_attack ? revise_attack(hunt, node) : revise_defence(hunt, node);
    latch_open(&node->latch);
    return edge;
}

static bool may_go_on(const Hunt *hunt) {
    return budget_spend(hunt->budget, 0) && !arena_is_full(&hunt->tree->arena);
}

// Works below the node for as long as that does not make it look dearer.
static void advance(const Hunt *hunt, ProofNode *node) {
    bool is_new = node->cost == 0;
    node->visitors++;
    ProofEdge edge = revise(hunt, node, 0);
    Cost bound = is_new ? 0 : node->cost;
    while (edge.node && node->cost <= bound && may_go_on(hunt)) {
        uint64_t nodes_before = hunt->budget->nodes;
        if (edge.cell != NO_CELL)
            counts_mark(hunt->counts, edge.cell, node->is_attack ? hunt->attacker : hunt->defender);
        advance(hunt, edge.node);
        if (edge.cell != NO_CELL)
            counts_unmark(hunt->counts, edge.cell);
        edge = revise(hunt, node, hunt->budget->nodes - nodes_before);
    }
    node->visitors--;
}

static Hunt hunt_at(Tree *tree, Desk *desk, Budget *budget, Side attacker) {
    return (Hunt){tree, &desk->counts, &desk->guide, budget, attacker, opponent(attacker)};
}

typedef struct {
    Tree *tree;
    ProofNode *root;
    Side attacker;
    bool ran_out;
} HuntOrder;

static void hunt_from_root(void *context, Desk *desk, Budget *budget, bool is_first) {
    HuntOrder *order = context;
    Hunt hunt = hunt_at(order->tree, desk, budget, order->attacker);
    while (!order->root->lemma && order->root->cost != HOPELESS && budget_spend(budget, 1) &&
           may_go_on(&hunt))
        advance(&hunt, order->root);
    if (is_first)
        order->ran_out = budget->spent;
}

// NULL if the arena is full.
static ProofNode *root_for(Prover *prover, Quarry quarry, Budget *budget) {
    Hunt hunt = hunt_at(&prover->tree, &prover->desk, budget, quarry.attacker);
    const WindowCounts *counts = hunt.counts;
    ProofNode head = {.signature = quarry_signature(quarry, counts),
                      .kin = kin_of_move(MAX_CELLS + (int)quarry.attacker),
                      .reply = NO_CELL,
                      .move = NO_CELL,
                      .room = (int16_t)quarry.most_plies,
                      .depth = (uint8_t)counts->depth,
                      .may_mirror = true};
    ProofNode *root = tree_find_root(hunt.tree, head.signature);
    if (root)
        return root;
    for (int i = 0; i < counts->depth; i++)
        if (counts->owner[counts->played[i]] == quarry.attacker)
            head.kin += kin_of_move(counts->played[i]);
    root = quarry.mover == quarry.attacker ? attack_node(&hunt, &head) : defence_node(&hunt, &head);
    if (root)
        tree_add_root(hunt.tree, root);
    return root;
}

// The tree finds a long run of fours only slowly, since the evaluation sees no progress in it.
static void try_long_run(Prover *prover, ProofNode *root, Side attacker, Budget *budget) {
    enum { PARTS = 8 };
    Hunt hunt = hunt_at(&prover->tree, &prover->desk, budget, attacker);
    Limits limits = budget->limits;
    budget_allow(budget, limits, (limits.nodes - budget->nodes) / PARTS);
    FourRun run;
    if (fours_search(hunt.counts, attacker, root->room, prover->table, budget, &run))
        node_adopt(&hunt, root, lemma_of_run(&hunt.tree->arena, hunt.counts, attacker, &run));
    budget_set_limits(budget, limits);
}

Lemma *best_first_search(Prover *prover, Quarry quarry, Budget *budget, Cost *outlook) {
    Tree *tree = &prover->tree;
    HuntOrder order = {.tree = tree, .attacker = quarry.attacker};
    while (!tree->is_exhausted && !order.ran_out && !budget->spent) {
        if (arena_is_full(&tree->arena)) {
            tree_collect(tree, words_for(shape_cells(prover->start.shape)), budget);
        } else if ((order.root = root_for(prover, quarry, budget))) {
            if (order.root->is_attack && !order.root->lemma)
                try_long_run(prover, order.root, quarry.attacker, budget);
            if (!order.root->lemma && order.root->cost != HOPELESS)
                prover_run(prover, hunt_from_root, &order, budget);
            *outlook = order.root->cost;
            if (order.root->lemma || *outlook == HOPELESS)
                return order.root->lemma;
        }
    }
    if (tree->is_exhausted)
        *outlook = HOPELESS;
    return NULL;
}

Lemma *best_first_lemma(const Prover *prover, Quarry quarry) {
    const ProofNode *root =
        tree_find_root(&prover->tree, quarry_signature(quarry, &prover->desk.counts));
    return root ? root->lemma : NULL;
}
