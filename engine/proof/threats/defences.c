// Nodes with the defender to move. They have edges for the pass and for the likeliest few of the
// open defences, and take on more as those are refuted.
#include <string.h>

#include "proof/threats/hunt.h"

// The defences that have no edge multiply the cost of those that have. Each counts for less the
// more have been refuted, since those were the likelier ones.
enum {
    UNSEEN_PER_SEEN = 3,       // so many are guessed to cost as much as those with edges
    REFUTED_PER_DOUBLING = 2,  // of that number
    UNSEEN_BEFORE_A_PASS = 80, // how many are guessed to lie in the zone of its lemma
    LIVE_DEFENCES = 2,
};

enum { MOST_EDGES = 6 }; // the pass, the live ones, and some for other threads

static bool is_awaiting_pass(const ProofNode *node) {
    return !node->defence.is_against_four && !node->defence.after_pass;
}

// Returns false if the arena is full.
static bool record(const Hunt *hunt, ProofNode *node, Refutation refutation) {
    if (refutation.cell == NO_CELL) {
        node->defence.after_pass = refutation.lemma;
    } else {
        Refuted *refuted = arena_take(&hunt->tree->arena, sizeof *refuted);
        if (!refuted)
            return false;
        *refuted = (Refuted){refutation, node->defence.refuted};
        node->defence.refuted = refuted;
        node->defence.refuted_count++;
        bits_remove(node->defence.open, refutation.cell);
    }
    lemma_answer(refutation.lemma, hunt->counts, hunt->attacker, node->defence.open);
    return true;
}

// Drops the edges that are refuted, or that another's lemma has answered.
static void absorb(const Hunt *hunt, ProofNode *node) {
    for (int i = 0; i < node->count; i++) {
        ProofEdge *edge = &node->edges[i];
        Lemma *lemma = edge->node->lemma;
        bool is_open = edge->cell == NO_CELL || bits_have(node->defence.open, edge->cell);
        if (!is_open || (lemma && record(hunt, node, (Refutation){lemma, edge->cell}))) {
            *edge = node->edges[--node->count];
            i = -1;
        }
    }
}

// Returns false if the arena is full.
static bool add_defence(const Hunt *hunt, ProofNode *node, int cell) {
    ProofNode head = child_head(node);
    head.reply = (int16_t)cell;
    if (node->move != NO_CELL && !node->is_forced)
        head.kin += kin_of_move(node->move);
    if (cell == NO_CELL)
        head.may_mirror = false; // a lemma that rests on symmetry answers no other defence
    else
        counts_mark(hunt->counts, cell, hunt->defender);
    ProofNode *child = attack_node(hunt, &head);
    if (cell != NO_CELL)
        counts_unmark(hunt->counts, cell);
    if (!child)
        return false;
    node->edges[node->count++] = (ProofEdge){child, .cell = (int16_t)cell};
    absorb(hunt, node);
    return true;
}

// Returns false if the attack is hopeless, or the arena is full.
static bool expand(const Hunt *hunt, ProofNode *node) {
    int threats[2] = {NO_CELL};
    bool has_four = counts_threats(hunt->counts, hunt->attacker, threats) > 0;
    FourRun run;
    budget_spend(hunt->budget, 1);
    if (board_free_count(&hunt->counts->board) == 0 ||
        (!has_four && fours_glance(hunt->counts, hunt->defender, ANY_PLIES, hunt->budget, &run))) {
        node->cost = HOPELESS;
        return false;
    }
    node->is_mirrored = !has_four && node_is_symmetric(hunt, node);
    CellSet open = has_four ? (CellSet){0} : open_cells(hunt->counts, node->is_mirrored);
    if (has_four)
        bits_add(open.word, threats[0]);
    size_t open_bytes = (size_t)hunt_cell_words(hunt) * sizeof(uint64_t);
    node->defence =
        (DefenceState){arena_take(&hunt->tree->arena, open_bytes), .is_against_four = has_four};
    node->capacity = has_four ? 1 : MOST_EDGES;
    node->edges = arena_take(&hunt->tree->arena, (size_t)node->capacity * sizeof(ProofEdge));
    if (node->defence.open && node->edges) {
        memcpy(node->defence.open, &open, open_bytes);
        if (add_defence(hunt, node, threats[0]))
            return true;
    }
    node->edges = NULL;
    return false;
}

// The open defences that have no edge. Fours wait until no other is open: mostly they only put off
// the same defences, whose lemmas then show the way.
static void list_defences(const Hunt *hunt, const ProofNode *node, RatedMoves *moves) {
    CellSet fours = {0};
    CellSet cells = {0};
    counts_add_cells(hunt->counts, hunt->defender, 2, &fours);
    for (int i = 0; i < hunt_cell_words(hunt); i++)
        cells.word[i] = node->defence.open[i] & ~fours.word[i];
    if (cell_set_is_empty(&cells))
        memcpy(&cells, node->defence.open, (size_t)hunt_cell_words(hunt) * sizeof(uint64_t));
    for (int i = 0; i < node->count; i++)
        if (node->edges[i].cell != NO_CELL)
            bits_remove(cells.word, node->edges[i].cell);
    hunt_rate(hunt, hunt->defender, &cells, moves);
}

// It takes one more than usual if other threads are on all the rest. Until the pass is refuted, no
// others follow the first few, since its lemma may answer them.
static bool wants_defence(const ProofNode *node) {
    bool all_visited = true;
    for (int i = 0; i < node->count; i++) {
        if (node->edges[i].node->cost == HOPELESS)
            return false;
        all_visited &= node->edges[i].node->visitors > 0;
    }
    if (node->count == node->capacity)
        return false;
    if (is_awaiting_pass(node))
        return !node->defence.refuted && node->count <= LIVE_DEFENCES;
    return node->count < LIVE_DEFENCES || all_visited;
}

static void add_defences(const Hunt *hunt, ProofNode *node) {
    RatedMoves moves;
    do {
        if (!wants_defence(node))
            return;
        list_defences(hunt, node, &moves);
        for (int i = 0; i < moves.count && wants_defence(node); i++) {
            guide_select(hunt->counts->board.shape, &moves, i);
            if (bits_have(node->defence.open, moves.cell[i]) &&
                (!add_defence(hunt, node, moves.cell[i]) || hunt->budget->spent))
                return;
        }
    } while (moves.count > 0 && node->count == 0);
}

static int open_count(const Hunt *hunt, const ProofNode *node) {
    int count = 0;
    for (int i = 0; i < hunt_cell_words(hunt); i++)
        count += cell_count(node->defence.open[i]);
    return count;
}

// Sets the node's cost. It prefers a defence that no other thread is on.
static ProofEdge dearest_defence(const Hunt *hunt, ProofNode *node) {
    ProofEdge choice = {0};
    uint64_t most = 0;
    uint64_t sum = 0;
    for (int i = 0; i < node->count; i++) {
        const ProofNode *child = node->edges[i].node;
        Cost cost = child->cost;
        if (cost == HOPELESS && !child->lemma) {
            node->cost = HOPELESS;
            return (ProofEdge){0};
        }
        sum += cost;
        uint64_t appeal = child->visitors > 0 ? cost : cost + HOPELESS;
        if (appeal > most) {
            choice = node->edges[i];
            most = appeal;
        }
    }
    int unseen =
        is_awaiting_pass(node) ? UNSEEN_BEFORE_A_PASS : open_count(hunt, node) - node->count;
    int per_seen = UNSEEN_PER_SEEN * (REFUTED_PER_DOUBLING + node->defence.refuted_count);
    node->cost =
        cost_capped(sum + sum * (uint64_t)(unseen * REFUTED_PER_DOUBLING) / (uint64_t)per_seen);
    return choice;
}

ProofEdge revise_defence(const Hunt *hunt, ProofNode *node) {
    if (!node->edges && !expand(hunt, node))
        return (ProofEdge){0};
    absorb(hunt, node);
    add_defences(hunt, node);
    if (node->count > 0)
        return dearest_defence(hunt, node);
    if (open_count(hunt, node) == 0) {
        Cover cover = {node->move, node->defence.after_pass, node->defence.refuted,
                       node->is_mirrored};
        node_adopt(hunt, node,
                   lemma_of_cover(&hunt->tree->arena, hunt->counts, hunt->attacker, &cover));
    }
    return (ProofEdge){0};
}
