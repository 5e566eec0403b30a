#include "proof/threats/pn_search.h"

#include <string.h>

#include "proof/cells.h"
#include "proof/threats/heuristic.h"
#include "proof/threats/tree.h"

// What the parts of the best-first search share. best_first.c has the method.

// One thread's search. Its counts hold the position of the node that a function is given.
typedef struct {
    Tree *tree;
    WindowCounts *counts;
    Guide *guide;
    Budget *budget;
    Side attacker, defender;
} Hunt;

enum { UNIT_COST = 16 }; // the least, and as a weight the one that changes nothing

static inline Cost cost_capped(uint64_t cost) {
    return cost < HOPELESS ? cost : HOPELESS - 1;
}

// About `cost` times two to the power of steps / per_doubling.
static inline Cost cost_doubled(Cost cost, int steps, int per_doubling) {
    Cost between = cost * (uint64_t)(per_doubling + steps % per_doubling) / (uint64_t)per_doubling;
    int doublings = steps / per_doubling;
    return doublings < __builtin_clzll(between) ? cost_capped(between << doublings) : HOPELESS - 1;
}

static inline int hunt_cell_words(const Hunt *hunt) {
    return words_for(shape_cells(hunt->counts->board.shape));
}

// New nodes of the tree, and what is known of them before any search.

enum {
    SURE_SCORE = 900, // at which a proof is guessed to cost the least
    SCORE_PER_DOUBLING = 150,
    KIN_CONSULTED = 64,
};

// What the budget is charged.
enum { NEW_NODE_NODES = 3, RATING_NODES = 4 };

static Signature quarry_signature(Quarry quarry, const WindowCounts *counts) {
    unsigned sides = 2U * quarry.attacker + quarry.mover;
    return signature_with(counts_signature(counts), FACT_TREE_NODE,
                          4U * (unsigned)quarry.most_plies + sides);
}

static uint64_t kin_of_move(int cell) {
    return scramble((uint64_t)cell + 1);
}

// Lemmas are kin if the attacker chose the same moves, and close kin if the last reply is the same
// too. So the play that won before a defender's four and its block is found again after them.
static uint64_t close_kin(const ProofNode *node) {
    return scramble(node->kin + (uint64_t)(node->reply + 2));
}

static void node_adopt(const Hunt *hunt, ProofNode *node, Lemma *lemma) {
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

static ProofNode child_head(const ProofNode *parent) {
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

static ProofNode *defence_node(const Hunt *hunt, const ProofNode *head) {
    return copy_of(hunt, head);
}

static ProofNode *attack_node(const Hunt *hunt, ProofNode *head) {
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

static bool node_is_symmetric(const Hunt *hunt, const ProofNode *node) {
    return node->may_mirror && symmetries_of(&hunt->counts->board).count > 0;
}

static void hunt_rate(const Hunt *hunt, Side mover, const CellSet *cells, RatedMoves *moves) {
    moves->count = bits_list(cells->word, hunt_cell_words(hunt), moves->cell);
    moves->policy[0] = 0;
    if (moves->count > 1) {
        budget_spend(hunt->budget, RATING_NODES);
        guide_rate(hunt->guide, hunt->counts, mover, moves);
    }
}

// Nodes with the attacker to move, which cost as much as their cheapest move. Leaving moves out can
// only hide a win.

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

static ProofEdge revise_attack(const Hunt *hunt, ProofNode *node) {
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

// Nodes with the defender to move. They have edges for the pass and for the likeliest few of the
// open defences, and take on more as those are refuted.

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

static ProofEdge revise_defence(const Hunt *hunt, ProofNode *node) {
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

// A proof-number search in which the numbers start from the trained value and policy. The attacker
// follows the move whose proof looks cheapest, and the defender the reply that looks dearest, since
// that is where a bad attack fails soonest. The defender also passes: the lemma for that answers
// every defence outside its zone, and each further lemma answers those outside its own.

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
