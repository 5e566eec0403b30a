// Nodes with the attacker to move, which cost as much as their cheapest move. Leaving moves out can
// only hide a win.
#include <string.h>

#include "proof/threats/hunt.h"

enum {
    UNTRIED_WEIGHT = 48,              // of the node's own guess, for the likeliest move
    UNTRIED_POLICY_PER_DOUBLING = 60, // of the cost of a move that has no node yet,
    TRIED_POLICY_PER_DOUBLING = 300,  // and of one that has
    WORK_PER_COST = 64,               // so that no fruitless line stays cheap for ever
    PATIENCE = 50000,                 // the work after which a move begins to give way to others
};

enum { FIRST_ATTACKS = 8, MOST_MISSING = 4 }; // windows that lack more suggest no attack

static void list_attacks(const Hunt *hunt, const ProofNode *node, RatedMoves *moves) {
    const WindowCounts *counts = hunt->counts;
    int k = counts->board.shape.k;
    CellSet cells = {0};
    counts_add_cells(counts, hunt->defender, node->is_forced ? 1 : 2, &cells);
    if (!node->is_forced)
        counts_add_cells(counts, hunt->attacker, k > MOST_MISSING ? MOST_MISSING : k - 1, &cells);
    if (cell_set_is_empty(&cells))
        counts_add_cells(counts, hunt->attacker, k, &cells);
    CellSet open = open_cells(counts, node->is_mirrored);
    for (int i = 0; i < CELL_WORDS; i++)
        cells.word[i] &= open.word[i];
    hunt_rate(hunt, hunt->attacker, &cells, moves);
}

// `gap` is how much less policy the move has than the likeliest.
static ProofEdge new_edge(const ProofNode *node, int16_t cell, int gap) {
    Cost weight = cost_doubled(UNIT_COST, gap, TRIED_POLICY_PER_DOUBLING);
    Cost first_cost = cost_doubled(node->attack.guess * UNTRIED_WEIGHT / UNIT_COST, gap,
                                   UNTRIED_POLICY_PER_DOUBLING);
    return (ProofEdge){NULL, first_cost, weight < UINT16_MAX ? (uint16_t)weight : UINT16_MAX, cell};
}

// Gives the node its first edges, or twice as many as it has. The hint comes first.
static void widen(const Hunt *hunt, ProofNode *node) {
    node->is_mirrored = node_is_symmetric(hunt, node);
    RatedMoves moves;
    list_attacks(hunt, node, &moves);
    int count = node->edges ? 2 * node->count : FIRST_ATTACKS;
    count = count < moves.count ? count : moves.count;
    ProofEdge *edges = arena_take(&hunt->tree->arena, (size_t)count * sizeof *edges);
    if (!edges)
        return;
    int best = INT16_MIN;
    for (int i = 0; i < moves.count; i++) {
        best = moves.policy[i] > best ? moves.policy[i] : best;
        if (moves.cell[i] == node->attack.hint)
            moves.policy[i] = INT16_MAX;
    }
    for (int i = 0; i < count; i++) {
        guide_select(hunt->counts->board.shape, &moves, i);
        int gap = moves.policy[i] < best ? best - moves.policy[i] : 0;
        edges[i] =
            node->edges && i < node->count ? node->edges[i] : new_edge(node, moves.cell[i], gap);
    }
    node->attack.has_more = count < moves.count;
    node->edges = edges;
    node->count = node->capacity = (int16_t)count;
}

static Cost edge_cost(const ProofEdge *edge) {
    Cost cost = edge->node ? edge->node->cost : 0;
    if (cost == 0 || cost == HOPELESS)
        return cost ? cost : edge->first_cost;
    return cost_capped(cost * edge->weight / UNIT_COST);
}

// In a long proof, costs swing by more than moves differ, so a misjudged move can take nearly all
// the work. Moves therefore compete at about their cost times the square root of their work so far.
static Cost handicapped(const ProofEdge *edge, Cost cost) {
    for (uint64_t work = edge->node ? edge->node->work : 0; work >= PATIENCE; work /= 4)
        cost *= 2;
    return cost;
}

// Sets the node's lemma or cost. Returns the index of the edge to follow, or -1.
static int choose_attack(ProofNode *node) {
    int choice = -1;
    Cost least = HOPELESS;
    Cost best_bid = UINT64_MAX;
    for (int i = 0; i < node->count; i++) {
        const ProofEdge *edge = &node->edges[i];
        Lemma *lemma = edge->node ? edge->node->lemma : NULL;
        if (lemma) {
            node->lemma = lemma;
            return -1;
        }
        Cost cost = edge_cost(edge);
        Cost bid = cost == HOPELESS ? UINT64_MAX : handicapped(edge, cost);
        least = cost < least ? cost : least;
        if (bid < best_bid) {
            choice = i;
            best_bid = bid;
        }
    }
    node->cost = choice < 0 ? HOPELESS : cost_capped(least + node->work / WORK_PER_COST);
    return choice;
}

ProofEdge revise_attack(const Hunt *hunt, ProofNode *node) {
    if (!node->edges)
        widen(hunt, node);
    int choice = node->edges ? choose_attack(node) : -1;
    if (choice >= 0 && choice == node->count - 1 && node->attack.has_more)
        widen(hunt, node);
    if (choice < 0 || arena_is_full(&hunt->tree->arena))
        return (ProofEdge){0};
    ProofEdge *edge = &node->edges[choice];
    if (!edge->node) {
        ProofNode head = child_head(node);
        head.reply = node->reply;
        head.move = edge->cell;
        head.is_forced = node->is_forced;
        edge->node = defence_node(hunt, &head);
    }
    return *edge;
}
