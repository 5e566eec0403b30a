// New nodes of the tree, and what is known of them before any search.
#include <string.h>

#include "proof/symmetry.h"
#include "proof/threats/hunt.h"

enum {
    SURE_SCORE = 900, // at which a proof is guessed to cost the least
    SCORE_PER_DOUBLING = 150,
    KIN_CONSULTED = 64,
};

// What the budget is charged.
enum { NEW_NODE_NODES = 3, RATING_NODES = 4 };

Signature quarry_signature(Quarry quarry, const WindowCounts *counts) {
    unsigned sides = 2U * quarry.attacker + quarry.mover;
    return signature_with(counts_signature(counts), FACT_TREE_NODE,
                          4U * (unsigned)quarry.most_plies + sides);
}

uint64_t kin_of_move(int cell) {
    return scramble((uint64_t)cell + 1);
}

// Lemmas are kin if the attacker chose the same moves, and close kin if the last reply is the same
// too. So the play that won before a defender's four and its block is found again after them.
static uint64_t close_kin(const ProofNode *node) {
    return scramble(node->kin + (uint64_t)(node->reply + 2));
}

void node_adopt(const Hunt *hunt, ProofNode *node, Lemma *lemma) {
    if (!lemma)
        return;
    lemma->kin[CLOSE_KIN] = close_kin(node);
    lemma->kin[ANY_KIN] = lemma->is_run || node->is_forced ? 0 : node->kin;
    tree_add_lemma(hunt->tree, lemma);
    node->lemma = lemma;
}

static int marks_beyond(const Hunt *hunt, const Lemma *lemma) {
    int count = 0;
    for (int i = 0; i < lemma->cell_words; i++)
        count +=
            cell_count(hunt->counts->owned[hunt->defender].word[i] & ~lemma_marks(lemma, true)[i]);
    return count;
}

// Returns whether it found a lemma that fits. If not, a node with no hint takes the nearest's move.
static bool consult_kin(const Hunt *hunt, ProofNode *node, Kinship kinship) {
    Lemma *lemma =
        tree_newest_lemma(hunt->tree, kinship == CLOSE_KIN ? close_kin(node) : node->kin);
    int nearest = node->attack.hint == NO_CELL ? MAX_CELLS : 0;
    for (int i = 0; lemma && i < KIN_CONSULTED; i++, lemma = lemma->older[kinship]) {
        if (lemma->plies > node->room || hunt->counts->owner[lemma->move] != NO_SIDE)
            continue;
        if (lemma_fits(lemma, hunt->counts, hunt->attacker)) {
            node->lemma = lemma;
            return true;
        }
        int distance = lemma->is_run ? MAX_CELLS : marks_beyond(hunt, lemma);
        if (distance < nearest) {
            nearest = distance;
            node->attack.hint = lemma->move;
        }
    }
    return false;
}

// A four is blocked first, since the evaluation knows only positions without one.
static Cost guess_cost(const Hunt *hunt, int block) {
    int score;
    if (block == NO_CELL) {
        score = guide_value(hunt->guide, hunt->counts, hunt->attacker);
    } else {
        counts_mark(hunt->counts, block, hunt->attacker);
        score = -guide_value(hunt->guide, hunt->counts, hunt->defender);
        counts_unmark(hunt->counts, block);
    }
    return cost_doubled(UNIT_COST, score < SURE_SCORE ? SURE_SCORE - score : 0, SCORE_PER_DOUBLING);
}

static void appraise(const Hunt *hunt, ProofNode *node) {
    enum { LEAST_PLIES_BEYOND_A_FORK = 5 };
    int threats[2] = {NO_CELL};
    int threat_count = counts_threats(hunt->counts, hunt->defender, threats);
    node->is_forced = threat_count > 0;
    node->attack.hint = NO_CELL;
    node->cost = HOPELESS;
    if (consult_kin(hunt, node, CLOSE_KIN))
        return;
    FourRun run;
    if (fours_glance(hunt->counts, hunt->attacker, node->room, hunt->budget, &run))
        node_adopt(hunt, node,
                   lemma_of_run(&hunt->tree->arena, hunt->counts, hunt->attacker, &run));
    else if (threat_count < 2 && node->room >= LEAST_PLIES_BEYOND_A_FORK &&
             node->depth < GUIDE_MOST_PLIES && !consult_kin(hunt, node, ANY_KIN))
        node->cost = node->attack.guess = guess_cost(hunt, threats[0]);
}

ProofNode child_head(const ProofNode *parent) {
    return (ProofNode){
        .kin = parent->kin,
        .room = (int16_t)(parent->room == ANY_PLIES ? ANY_PLIES : parent->room - 1),
        .depth = (uint8_t)(parent->depth + 1),
        .may_mirror = parent->is_mirrored,
    };
}

static ProofNode *copy_of(const Hunt *hunt, const ProofNode *head) {
    ProofNode *node = arena_take(&hunt->tree->arena, sizeof *node);
    return node ? memcpy(node, head, sizeof *node) : NULL;
}

ProofNode *defence_node(const Hunt *hunt, const ProofNode *head) {
    return copy_of(hunt, head);
}

ProofNode *attack_node(const Hunt *hunt, ProofNode *head) {
    head->is_attack = true;
    head->signature =
        quarry_signature((Quarry){hunt->attacker, hunt->attacker, head->room}, hunt->counts);
    ProofNode *node = tree_find_node(hunt->tree, head->signature);
    budget_spend(hunt->budget, node ? 1 : NEW_NODE_NODES);
    if (node || !(node = copy_of(hunt, head)))
        return node;
    appraise(hunt, node);
    if (arena_is_full(&hunt->tree->arena))
        return NULL;
    tree_add_node(hunt->tree, node);
    return node;
}

bool node_is_symmetric(const Hunt *hunt, const ProofNode *node) {
    return node->may_mirror && symmetries_of(&hunt->counts->board).count > 0;
}

void hunt_rate(const Hunt *hunt, Side mover, const CellSet *cells, RatedMoves *moves) {
    moves->count = bits_list(cells->word, hunt_cell_words(hunt), moves->cell);
    moves->policy[0] = 0;
    if (moves->count > 1) {
        budget_spend(hunt->budget, RATING_NODES);
        guide_rate(hunt->guide, hunt->counts, mover, moves);
    }
}
