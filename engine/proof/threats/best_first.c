// A proof-number search in which the numbers start from the trained value and policy. The attacker
// follows the move whose proof looks cheapest, and the defender the reply that looks dearest, since
// that is where a bad attack fails soonest. The defender also passes: the lemma for that answers
// every defence outside its zone, and each further lemma answers those outside its own.
#include "proof/threats/best_first.h"

#include <string.h>

#include "proof/symmetry.h"

enum {
    EVEN_SCORE = 900,
    SCORE_PER_DOUBLING = 150,
    POLICY_PER_DOUBLING = 60,
    LASTING_POLICY_PER_DOUBLING = 300,
    LIVE_DEFENCES = 2,
    UNSEEN_DEFENCES = 80,
    DEFENCES_PER_DOUBLING = 3,
    LOYALTY = 20,
    HINT_COST = 32,
    KIN_SEARCHED = 24,
    WORK_COST = 4,
    FIRST_COST = 48,
    HARDEST = 1,
    PLY_COST = 0,
};
enum {
    UNIT = 16, // the least cost, and a weight that changes nothing
    FIRST_ATTACKS = 8,
    DEFENCE_EDGES = 5,
    MOST_MISSING = 4, // windows that lack more suggest no attack
    NODE_NODES = 3,   // what the budget is charged for a new node,
    RATING_NODES = 4, // and for a policy
};

typedef struct {
    Tree *tree;
    WindowCounts *counts;
    Guide *guide;
    Budget *budget;
    Side attacker, defender;
} Hunt;

static Cost capped(uint64_t cost) {
    return cost < HOPELESS ? (Cost)cost : HOPELESS - 1;
}

// About `cost` times two to the power of steps / per_doubling.
static Cost doubled(Cost cost, int steps, int per_doubling) {
    enum { MOST_DOUBLINGS = 24 };
    int doublings = steps / per_doubling;
    uint64_t between = (uint64_t)cost * (uint64_t)(per_doubling + steps % per_doubling);
    return capped(between / (uint64_t)per_doubling
                  << (doublings < MOST_DOUBLINGS ? doublings : MOST_DOUBLINGS));
}

static Cost cost_of_score(int score) {
    return doubled(UNIT, score < EVEN_SCORE ? EVEN_SCORE - score : 0, SCORE_PER_DOUBLING);
}

static int16_t room_after(const ProofNode *node) {
    return (int16_t)(node->room == ANY_PLIES ? ANY_PLIES : node->room - 1);
}

// Lemmas are kin if the attacker chose the same moves, and close kin if the last reply is the same
// too. So the play that won before a defender's four and its block is found again after them.
static uint64_t close_kin(const ProofNode *node) {
    return scramble(node->kin + (uint64_t)(node->reply + 2));
}

static void adopt(const Hunt *hunt, ProofNode *node, Lemma *lemma) {
    if (!lemma)
        return;
    lemma->kin[0] = close_kin(node);
    lemma->kin[1] = lemma->is_run || node->is_forced ? 0 : node->kin;
    if (lemma->move != NO_CELL)
        tree_add_lemma(hunt->tree, lemma);
    node->lemma = lemma;
}

static int marks_beyond(const Hunt *hunt, const Lemma *lemma) {
    int count = 0;
    for (int i = 0; i < lemma->cell_words; i++) {
        uint64_t left = hunt->counts->owned[hunt->defender].word[i] & ~lemma_marks(lemma, true)[i];
        for (; left; left &= left - 1)
            count++;
    }
    return count;
}

// Takes a lemma that fits, or else a hint from the nearest. Returns how many of the defender's
// marks that one lacks, or 0 if there is none.
static int consult_kin(const Hunt *hunt, ProofNode *node, int kinship) {
    Lemma *lemma = tree_newest_lemma(hunt->tree, kinship ? node->kin : close_kin(node));
    int nearest = 0;
    for (int i = 0; lemma && i < KIN_SEARCHED; i++, lemma = lemma->older[kinship]) {
        if (lemma->plies > node->room || hunt->counts->owner[lemma->move] != NO_SIDE)
            continue;
        if (lemma_fits(lemma, hunt->counts, hunt->attacker)) {
            node->lemma = lemma;
            return 0;
        }
        int distance = marks_beyond(hunt, lemma);
        if (!lemma->is_run && (nearest == 0 || distance < nearest)) {
            nearest = distance;
            node->attack.hint = lemma->move;
        }
    }
    return nearest;
}

static Cost guess_cost(const Hunt *hunt, int block) {
    if (block == NO_CELL)
        return cost_of_score(guide_value(hunt->guide, hunt->counts, hunt->attacker));
    counts_mark(hunt->counts, block, hunt->attacker);
    int score = -guide_value(hunt->guide, hunt->counts, hunt->defender);
    counts_unmark(hunt->counts, block);
    return cost_of_score(score);
}

// Proves a new node with the attacker to move if that is easy, and else guesses its cost.
static void appraise(const Hunt *hunt, ProofNode *node) {
    int threats[2] = {NO_CELL};
    int threat_count = counts_threats(hunt->counts, hunt->defender, threats);
    node->is_forced = threat_count > 0;
    node->attack.hint = NO_CELL;
    node->cost = HOPELESS;
    int distance = consult_kin(hunt, node, 0);
    if (node->lemma)
        return;
    FourRun run;
    if (fours_glance(hunt->counts, hunt->attacker, node->room, hunt->budget, &run)) {
        adopt(hunt, node, lemma_of_run(&hunt->tree->arena, hunt->counts, hunt->attacker, &run));
        return;
    }
    if (threat_count > 1 || node->room < 5 || node->depth >= GUIDE_MOST_PLIES)
        return;
    int16_t hint = node->attack.hint;
    consult_kin(hunt, node, 1);
    if (node->lemma)
        return;
    if (hint != NO_CELL)
        node->attack.hint = hint;
    node->cost = node->attack.guess = guess_cost(hunt, threats[0]);
    if (distance > 0 && (Cost)(HINT_COST * distance) < node->cost)
        node->cost = (Cost)(HINT_COST * distance);
}

static ProofNode *new_node(const Hunt *hunt, const ProofNode *head) {
    ProofNode *node = arena_take(&hunt->tree->arena, sizeof *node);
    return node ? memcpy(node, head, sizeof *node) : NULL;
}

static Signature signature_of(const WindowCounts *counts, Quarry quarry) {
    unsigned sides = 2U * quarry.attacker + quarry.mover;
    return signature_with(counts_signature(counts), FACT_TREE_NODE,
                          4U * (unsigned)quarry.most_plies + sides);
}

// The node for the position, with the attacker to move. NULL if the arena is full.
static ProofNode *attack_node(const Hunt *hunt, ProofNode *head) {
    head->is_attack = true;
    head->signature =
        signature_of(hunt->counts, (Quarry){hunt->attacker, hunt->attacker, head->room});
    ProofNode *node = tree_find_node(hunt->tree, head->signature);
    budget_spend(hunt->budget, node ? 1 : NODE_NODES);
    if (node || !(node = new_node(hunt, head)))
        return node;
    appraise(hunt, node);
    if (arena_is_full(&hunt->tree->arena))
        return NULL;
    tree_add_node(hunt->tree, node);
    return node;
}

static void add_gaps(const WindowCounts *counts, Side side, int most_missing, CellSet *cells) {
    for (int missing = 1; missing <= most_missing; missing++) {
        const WindowList *list = &counts->lacking[side][missing];
        for (int i = 0; i < list->count; i++)
            if (counts_lacks(counts, list->window[i], side, missing))
                for (int j = 0; j < counts->board.shape.k; j++)
                    bits_add(cells->word, window_cell(counts->windows[list->window[i]], j));
    }
}

static int cell_words(const Hunt *hunt) {
    return words_for(shape_cells(hunt->counts->board.shape));
}

static bool is_mirrored(const Hunt *hunt, const ProofNode *node) {
    return node->may_mirror && symmetries_of(&hunt->counts->board).count > 0;
}

static void list_attacks(const Hunt *hunt, const ProofNode *node, RatedMoves *moves) {
    const WindowCounts *counts = hunt->counts;
    int k = counts->board.shape.k;
    CellSet cells = {0};
    add_gaps(counts, hunt->defender, node->is_forced ? 1 : 2, &cells);
    if (!node->is_forced)
        add_gaps(counts, hunt->attacker, k > MOST_MISSING ? MOST_MISSING : k - 1, &cells);
    if (memcmp(&cells, &(CellSet){0}, sizeof cells) == 0)
        add_gaps(counts, hunt->attacker, k, &cells);
    CellSet open = open_defences(counts, node->is_mirrored);
    for (int i = 0; i < CELL_WORDS; i++)
        cells.word[i] &= open.word[i];
    moves->count = bits_list(cells.word, CELL_WORDS, moves->cell);
    moves->policy[0] = 0;
    if (moves->count > 1) {
        budget_spend(hunt->budget, RATING_NODES);
        guide_rate(hunt->guide, counts, hunt->attacker, moves);
    }
}

// Gives the node its first edges, or twice as many as it has.
static void widen(const Hunt *hunt, ProofNode *node) {
    node->is_mirrored = is_mirrored(hunt, node);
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
    Cost guess = capped((uint64_t)node->attack.guess * (uint64_t)FIRST_COST / UNIT);
    for (int i = 0; i < count; i++) {
        guide_select(hunt->counts->board.shape, &moves, i);
        int gap = moves.policy[i] < best ? best - moves.policy[i] : 0;
        Cost weight = doubled(UNIT, gap, LASTING_POLICY_PER_DOUBLING);
        edges[i] = (ProofEdge){.first_cost = doubled(guess, gap, POLICY_PER_DOUBLING),
                               .weight = weight < UINT16_MAX ? (uint16_t)weight : UINT16_MAX,
                               .cell = moves.cell[i]};
    }
    if (node->edges)
        memcpy(edges, node->edges, (size_t)node->count * sizeof *edges);
    else if (count > 0 && node->cost < edges[0].first_cost)
        edges[0].first_cost = node->cost;
    node->attack.favourite = 0;
    node->attack.has_more = count < moves.count;
    node->edges = edges;
    node->count = node->capacity = (int16_t)count;
}

static Cost edge_cost(const ProofEdge *edge) {
    Cost cost = edge->node ? edge->node->cost : 0;
    if (cost == 0 || cost == HOPELESS)
        return cost ? cost : edge->first_cost;
    return capped((uint64_t)cost * edge->weight / UNIT + (uint64_t)PLY_COST);
}

// Stays with the favourite until it is clearly dearer than another, and leaves a move to the thread
// that is on it if another is nearly as cheap.
static ProofEdge *cheapest_attack(ProofNode *node) {
    ProofEdge *choice = NULL;
    uint64_t choice_cost = UINT64_MAX;
    Cost least = HOPELESS;
    for (int i = 0; i < node->count; i++) {
        ProofEdge *edge = &node->edges[i];
        Lemma *lemma = edge->node ? edge->node->lemma : NULL;
        if (lemma) {
            node->lemma = lemma;
            return NULL;
        }
        Cost cost = edge_cost(edge);
        least = cost < least ? cost : least;
        uint64_t felt = (uint64_t)cost * (i == node->attack.favourite ? UNIT : (uint64_t)LOYALTY);
        if (cost < HOPELESS && felt < choice_cost) {
            choice = edge;
            choice_cost = felt;
        }
    }
    node->cost = choice ? capped(least + node->work * (uint64_t)WORK_COST / 256) : HOPELESS;
    return choice;
}

static ProofEdge revise_attack(const Hunt *hunt, ProofNode *node) {
    if (!node->edges)
        widen(hunt, node);
    if (!node->edges)
        return (ProofEdge){0};
    ProofEdge *edge = cheapest_attack(node);
    if (!edge)
        return (ProofEdge){0};
    int index = (int)(edge - node->edges);
    if (index == node->count - 1 && node->attack.has_more) {
        widen(hunt, node);
        if (index == node->count - 1)
            return (ProofEdge){0};
        edge = &node->edges[index];
    }
    node->attack.favourite = (int16_t)index;
    if (!edge->node)
        edge->node = new_node(hunt, &(ProofNode){.kin = node->kin,
                                                 .reply = node->reply,
                                                 .move = edge->cell,
                                                 .room = room_after(node),
                                                 .depth = (uint8_t)(node->depth + 1),
                                                 .is_forced = node->is_forced,
                                                 .may_mirror = node->is_mirrored});
    return *edge;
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

static bool add_defence(const Hunt *hunt, ProofNode *node, int cell) {
    bool is_free_choice = node->move != NO_CELL && !node->is_forced;
    ProofNode head = {.kin = node->kin + (is_free_choice ? scramble((uint64_t)node->move + 1) : 0),
                      .reply = (int16_t)cell,
                      .room = room_after(node),
                      .depth = (uint8_t)(node->depth + 1),
                      .may_mirror = node->is_mirrored && cell != NO_CELL};
    if (cell != NO_CELL)
        counts_mark(hunt->counts, cell, hunt->defender);
    ProofNode *child = attack_node(hunt, &head);
    if (cell != NO_CELL)
        counts_unmark(hunt->counts, cell);
    if (child) {
        node->edges[node->count++] = (ProofEdge){child, .cell = (int16_t)cell};
        absorb(hunt, node);
    }
    return child;
}

// Returns false if the attack is hopeless, or the arena is full.
static bool expand_defence(const Hunt *hunt, ProofNode *node) {
    int threats[2];
    bool has_four = counts_threats(hunt->counts, hunt->attacker, threats) > 0;
    FourRun run;
    budget_spend(hunt->budget, 1);
    if (board_free_count(&hunt->counts->board) == 0 ||
        (!has_four && fours_glance(hunt->counts, hunt->defender, ANY_PLIES, hunt->budget, &run))) {
        node->cost = HOPELESS;
        return false;
    }
    size_t open_bytes = (size_t)cell_words(hunt) * sizeof(uint64_t);
    uint64_t *open = arena_take(&hunt->tree->arena, open_bytes);
    node->capacity = has_four ? 1 : DEFENCE_EDGES;
    node->edges = arena_take(&hunt->tree->arena, (size_t)node->capacity * sizeof(ProofEdge));
    if (open && node->edges) {
        node->is_mirrored = !has_four && is_mirrored(hunt, node);
        CellSet cells = has_four ? (CellSet){0} : open_defences(hunt->counts, node->is_mirrored);
        if (has_four)
            bits_add(cells.word, threats[0]);
        node->defence.open = memcpy(open, &cells, open_bytes);
        node->defence.after_pass = NULL;
        node->defence.refuted = NULL;
        if (add_defence(hunt, node, has_four ? threats[0] : NO_CELL))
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
    add_gaps(hunt->counts, hunt->defender, 2, &fours);
    uint64_t any_quiet = 0;
    for (int i = 0; i < cell_words(hunt); i++)
        any_quiet |= cells.word[i] = node->defence.open[i] & ~fours.word[i];
    if (!any_quiet)
        memcpy(&cells, node->defence.open, (size_t)cell_words(hunt) * sizeof(uint64_t));
    for (int i = 0; i < node->count; i++)
        if (node->edges[i].cell != NO_CELL)
            bits_remove(cells.word, node->edges[i].cell);
    moves->count = bits_list(cells.word, cell_words(hunt), moves->cell);
    moves->policy[0] = 0;
    if (moves->count > 1) {
        budget_spend(hunt->budget, RATING_NODES);
        guide_rate(hunt->guide, hunt->counts, hunt->defender, moves);
    }
}

// A few defences are searched at a time, and one more if other threads are on all of those. While
// the pass is not refuted no others follow the first few, since its lemma may answer them.
static bool wants_defence(const ProofNode *node) {
    bool all_visited = true;
    for (int i = 0; i < node->count; i++) {
        if (node->edges[i].node->cost == HOPELESS)
            return false;
        all_visited &= node->edges[i].node->visitors > 0;
    }
    if (node->count == node->capacity)
        return false;
    if (!node->defence.after_pass)
        return node->capacity > 1 && !node->defence.refuted && node->count <= LIVE_DEFENCES;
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
                !add_defence(hunt, node, moves.cell[i]))
                return;
        }
    } while (moves.count > 0 && node->count == 0);
}

static int open_count(const Hunt *hunt, const ProofNode *node) {
    int count = 0;
    for (int i = 0; i < cell_words(hunt); i++)
        count += __builtin_popcountll(node->defence.open[i]);
    return count;
}

static ProofEdge dearest_defence(const Hunt *hunt, ProofNode *node) {
    ProofEdge choice = {0};
    uint64_t choice_cost = 0;
    uint64_t sum = 0;
    for (int i = 0; i < node->count; i++) {
        const ProofNode *child = node->edges[i].node;
        Cost cost = child->cost;
        if (cost == HOPELESS && !child->lemma) {
            node->cost = HOPELESS;
            return (ProofEdge){0};
        }
        sum += cost;
        uint64_t felt =
            (HARDEST ? cost : HOPELESS - cost) + (child->visitors > 0 ? 0 : (uint64_t)HOPELESS);
        if (felt > choice_cost) {
            choice = node->edges[i];
            choice_cost = felt;
        }
    }
    bool is_passing = node->capacity > 1 && !node->defence.after_pass;
    int unseen = is_passing ? UNSEEN_DEFENCES : open_count(hunt, node) - node->count;
    node->cost =
        capped(sum * (uint64_t)(DEFENCES_PER_DOUBLING + unseen) / (uint64_t)DEFENCES_PER_DOUBLING);
    return choice;
}

static ProofEdge revise_defence(const Hunt *hunt, ProofNode *node) {
    if (!node->edges && !expand_defence(hunt, node))
        return (ProofEdge){0};
    absorb(hunt, node);
    add_defences(hunt, node);
    if (node->count > 0)
        return dearest_defence(hunt, node);
    if (open_count(hunt, node) == 0) {
        Cover cover = {node->move, node->defence.after_pass, node->defence.refuted,
                       node->is_mirrored};
        adopt(hunt, node, lemma_of_cover(&hunt->tree->arena, hunt->counts, hunt->attacker, &cover));
    }
    return (ProofEdge){0};
}

// Brings the node up to date with its children, and returns the edge to follow, if any.
static ProofEdge revise(const Hunt *hunt, ProofNode *node, uint64_t work) {
    ProofEdge edge = {0};
    latch_close(&node->latch);
    node->work += work;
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
    ProofNode head = {.signature = signature_of(counts, quarry),
                      .kin = scramble(MAX_CELLS + 1 + quarry.attacker),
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
            head.kin += scramble((uint64_t)counts->played[i] + 1);
    root = quarry.mover == quarry.attacker ? attack_node(&hunt, &head) : new_node(&hunt, &head);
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
        adopt(&hunt, root, lemma_of_run(&hunt.tree->arena, hunt.counts, attacker, &run));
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
        tree_find_root(&prover->tree, signature_of(&prover->desk.counts, quarry));
    return root ? root->lemma : NULL;
}
