// Best-first proof-number search, after Allis, van der Meulen and van den Herik. The attacker moves
// at OR nodes and the defender at AND nodes. The search selects a path to the most-proving node,
// expands that, and backs the proof numbers up:
//
//                  proof number                    child selected
//     OR node      the least of its children's     the one with the least proof number
//     AND node     the sum of its children's       the one with the greatest
//
// It differs from the textbook in four ways.
//
// - A new node's proof number is not 1 but an estimate, from the network's value and policy.
// - There are no disproof numbers, since only wins are sought. An AND node selects the defence that
//   looks hardest to refute, as that is where a bad attack fails soonest.
// - A node has children for its likeliest moves only, and takes on more as it needs them.
// - A proof is a lemma with a relevance zone (lemma.h). An AND node also tries a pass, whose lemma
//   refutes every defence outside its zone, and each further lemma refutes those outside its own.
//
// Proof numbers only steer. A node is proved when it has a lemma, and by nothing else.
#include "proof/threats/pn_search.h"

#include <string.h>

// One thread's search. `counts` holds the position of the node that a function is given.
typedef struct {
    Tree *tree;
    WindowCounts *counts;
    Heuristic *heuristic;
    Budget *budget;
    Side attacker, defender;
} PnSearch;

static PnEdge update_or_node(const PnSearch *search, PnNode *node);
static PnEdge update_and_node(const PnSearch *search, PnNode *node);
static PnNode *find_or_node(const PnSearch *search, PnNode *draft);
static void set_proved(const PnSearch *search, PnNode *node, Lemma *lemma);

// ---- Select, expand, back up

static bool is_solved(const PnNode *node) {
    return node->lemma || node->pn == PN_INFINITE;
}

static bool may_go_on(const PnSearch *search) {
    return budget_spend(search->budget, 0) && !arena_is_full(&search->tree->arena);
}

// Expands the node if it is a leaf, sets its proof number or its lemma from its children, and
// returns the edge to the most-proving child. If the node is solved, that edge has no child.
static PnEdge update(const PnSearch *search, PnNode *node, uint64_t work) {
    PnEdge selected = {0};
    spin_lock(&node->lock);
    atomic_store_explicit(&node->work, node->work + work, memory_order_relaxed);
    if (!is_solved(node))
        selected = node->is_or ? update_or_node(search, node) : update_and_node(search, node);
    spin_unlock(&node->lock);
    return selected;
}

// The most-proving node stays below this one for as long as its proof number does not rise, so
// until then there is no need to go back to the root.
static void search_node(const PnSearch *search, PnNode *node) {
    Side mover = node->is_or ? search->attacker : search->defender;
    bool is_new = node->pn == 0; // then its parent has only guessed, and should choose again
    node->visitors++;

    // 1. Expand the node if it is a leaf, and select a child.
    PnEdge edge = update(search, node, 0);
    ProofNumber threshold = is_new ? 0 : node->pn;
    while (edge.child && node->pn <= threshold && may_go_on(search)) {
        // 2. Descend.
        uint64_t nodes_before = search->budget->nodes;
        if (edge.cell != NO_CELL)
            counts_mark(search->counts, edge.cell, mover);
        search_node(search, edge.child);
        if (edge.cell != NO_CELL)
            counts_unmark(search->counts, edge.cell);

        // 3. Back the child's proof number up, and select again.
        edge = update(search, node, search->budget->nodes - nodes_before);
    }
    node->visitors--;
}

// ---- What both kinds of node use

enum { PN_UNIT = 16 }; // the least proof number, and the weight that changes nothing

static ProofNumber pn_capped(uint64_t pn) {
    return pn < PN_INFINITE ? pn : PN_INFINITE - 1;
}

// About `pn` times two to the power of steps / per_doubling.
static ProofNumber pn_scaled(ProofNumber pn, int steps, int per_doubling) {
    uint64_t between =
        pn * (uint64_t)(per_doubling + steps % per_doubling) / (uint64_t)per_doubling;
    int doublings = steps / per_doubling;
    return doublings < __builtin_clzll(between) ? pn_capped(between << doublings) : PN_INFINITE - 1;
}

static int cell_words(const PnSearch *search) {
    return words_for(shape_cells(search->counts->board.shape));
}

// What one unforced move of the attacker adds to an attack key.
static uint64_t move_key(int cell) {
    return scramble((uint64_t)cell + 1);
}

// The fields of a child that follow from its parent.
static PnNode draft_child(const PnNode *parent) {
    int most_plies = parent->most_plies == ANY_PLIES ? ANY_PLIES : parent->most_plies - 1;
    return (PnNode){
        .attack_key = parent->attack_key,
        .most_plies = (int16_t)most_plies,
        .depth = (uint8_t)(parent->depth + 1),
        .may_be_symmetric = parent->is_symmetric,
    };
}

// NULL if the arena is full.
static PnNode *new_node(const PnSearch *search, const PnNode *draft) {
    PnNode *node = arena_take(&search->tree->arena, sizeof *node);
    return node ? memcpy(node, draft, sizeof *node) : NULL;
}

static bool is_symmetric(const PnSearch *search, const PnNode *node) {
    return node->may_be_symmetric && symmetries_of(&search->counts->board).count > 0;
}

// Lists the cells with their policy.
static void rate_moves(const PnSearch *search, Side mover, const CellSet *cells,
                       RatedMoves *moves) {
    enum { POLICY_NODES = 4 }; // what the budget is charged
    moves->count = bits_list(cells->word, cell_words(search), moves->cell);
    moves->policy[0] = 0;
    if (moves->count > 1) {
        budget_spend(search->budget, POLICY_NODES);
        heuristic_policy(search->heuristic, search->counts, mover, moves);
    }
}

// ---- OR nodes: the attacker moves

enum {
    FIRST_ATTACKS = 8,
    MOST_MISSING = 4, // a window that lacks more cells suggests no attack
    // The likeliest move starts at this many sixteenths of its parent's initial proof number.
    UNTRIED_WEIGHT = 32,
    // So much less policy doubles the proof number of a move that is not yet tried, or that is.
    UNTRIED_POLICY_PER_DOUBLING = 50,
    TRIED_POLICY_PER_DOUBLING = 300,
    WORK_PER_PN = 64,      // work adds to a proof number, so no fruitless line stays cheap
    HANDICAP_WORK = 50000, // after this much, a move begins to give way to others
};

// The block of a four, or else the cells of the attacker's promising windows and those where the
// defender could make a four. Leaving moves out can only hide a win.
static void list_attacks(const PnSearch *search, const PnNode *node, RatedMoves *moves) {
    const WindowCounts *counts = search->counts;
    int k = counts->board.shape.k;
    CellSet cells = {0};
    int threats[2];
    if (node->is_forced && counts_threats(counts, search->defender, threats)) {
        bits_add(cells.word, threats[0]);
    } else {
        counts_add_cells(counts, search->defender, 2, &cells);
        counts_add_cells(counts, search->attacker, k > MOST_MISSING ? MOST_MISSING : k - 1, &cells);
    }
    if (cell_set_is_empty(&cells))
        counts_add_cells(counts, search->attacker, k, &cells);
    CellSet free = counts_free_cells(counts, node->is_symmetric);
    for (int i = 0; i < CELL_WORDS; i++)
        cells.word[i] &= free.word[i];
    rate_moves(search, search->attacker, &cells, moves);
}

// `gap` is how much less policy the move has than the likeliest.
static PnEdge attack_edge(const PnNode *node, int16_t cell, int gap) {
    ProofNumber weight = pn_scaled(PN_UNIT, gap, TRIED_POLICY_PER_DOUBLING);
    ProofNumber pn = pn_scaled(node->or_node.initial_pn * UNTRIED_WEIGHT / PN_UNIT, gap,
                               UNTRIED_POLICY_PER_DOUBLING);
    return (PnEdge){NULL, pn, weight < UINT16_MAX ? (uint16_t)weight : UINT16_MAX, cell};
}

// Gives the node its first edges, or twice as many as it has (progressive widening). The hint comes
// first, and the rest in order of policy.
static void expand_or_node(const PnSearch *search, PnNode *node) {
    node->is_symmetric = is_symmetric(search, node);
    RatedMoves moves;
    list_attacks(search, node, &moves);
    int count = node->edges ? 2 * node->count : FIRST_ATTACKS;
    count = count < moves.count ? count : moves.count;
    PnEdge *edges = arena_take(&search->tree->arena, (size_t)count * sizeof *edges);
    if (!edges)
        return;
    int best = INT16_MIN;
    for (int i = 0; i < moves.count; i++) {
        best = moves.policy[i] > best ? moves.policy[i] : best;
        if (moves.cell[i] == node->or_node.hint)
            moves.policy[i] = INT16_MAX;
    }
    for (int i = 0; i < count; i++) {
        rated_moves_pick(&moves, i, search->counts->board.shape);
        int gap = moves.policy[i] < best ? best - moves.policy[i] : 0;
        edges[i] =
            node->edges && i < node->count ? node->edges[i] : attack_edge(node, moves.cell[i], gap);
    }
    node->or_node.has_more_moves = count < moves.count;
    node->edges = edges;
    node->count = node->capacity = (int16_t)count;
}

static ProofNumber weighted_pn(const PnEdge *edge) {
    ProofNumber pn = edge->child ? edge->child->pn : 0;
    if (pn == 0)
        return edge->initial_pn;
    return pn == PN_INFINITE ? pn : pn_capped(pn * edge->weight / PN_UNIT);
}

// In a long proof, proof numbers swing by more than moves differ, so a misjudged move can take
// nearly all the work. Moves therefore compete at about their proof number times the square root of
// their work so far.
static uint64_t handicapped(const PnEdge *edge, ProofNumber pn) {
    for (uint64_t work = edge->child ? edge->child->work : 0; work >= HANDICAP_WORK; work /= 4)
        pn *= 2;
    return pn;
}

// Takes the lemma of a proved child, or else the least proof number. Returns the index of the
// most-proving edge, or -1 if the node is solved.
static int back_up_or_node(PnNode *node) {
    int selected = -1;
    ProofNumber least = PN_INFINITE;
    uint64_t least_handicapped = UINT64_MAX;
    for (int i = 0; i < node->count; i++) {
        const PnEdge *edge = &node->edges[i];
        Lemma *lemma = edge->child ? edge->child->lemma : NULL;
        if (lemma) {
            node->lemma = lemma;
            return -1;
        }
        ProofNumber pn = weighted_pn(edge);
        uint64_t rank = pn == PN_INFINITE ? UINT64_MAX : handicapped(edge, pn);
        least = pn < least ? pn : least;
        if (rank < least_handicapped) {
            selected = i;
            least_handicapped = rank;
        }
    }
    node->pn = selected < 0 ? PN_INFINITE : pn_capped(least + node->work / WORK_PER_PN);
    return selected;
}

static PnEdge update_or_node(const PnSearch *search, PnNode *node) {
    if (!node->edges)
        expand_or_node(search, node);
    int selected = node->edges ? back_up_or_node(node) : -1;
    if (selected >= 0 && selected == node->count - 1 && node->or_node.has_more_moves)
        expand_or_node(search, node);
    if (selected < 0 || arena_is_full(&search->tree->arena))
        return (PnEdge){0};
    PnEdge *edge = &node->edges[selected];
    if (!edge->child) {
        PnNode draft = draft_child(node);
        draft.reply = node->reply;
        draft.move = edge->cell;
        draft.is_forced = node->is_forced;
        if (!counts_is_legal(search->counts, edge->cell, search->attacker))
            draft.pn = PN_INFINITE;
        edge->child = new_node(search, &draft);
    }
    return *edge;
}

// ---- AND nodes: the defender moves
//
// They have edges for the pass and for the likeliest few of the open defences. A refuted edge is
// dropped, which makes room for the next.

enum {
    ACTIVE_DEFENCES = 2,
    MOST_AND_EDGES = 6, // the pass, the active defences, and some for other threads
    // Open defences that have no edge add to the proof number. So many of them are taken to need as
    // much work as all the edges together,
    UNTRIED_PER_SUM = 3,
    // or twice that once this many are refuted, and so on, since the likelier ones go first.
    REFUTED_PER_STEP = 2,
    // So many are taken to be open until the pass is refuted. It is tuned, not counted: a high
    // number favours the attacks against which a pass is soon refuted.
    UNTRIED_BEFORE_PASS = 360,
};

static bool is_awaiting_pass(const PnNode *node) {
    return !node->and_node.is_against_four && !node->and_node.after_pass;
}

static int count_open_defences(const PnSearch *search, const PnNode *node) {
    int count = 0;
    for (int i = 0; i < cell_words(search); i++)
        count += cell_count(node->and_node.open[i]);
    return count;
}

// Closes the refuted defence, and all others that lie outside the relevance zone of its lemma.
// Returns false if the arena is full.
static bool add_refutation(const PnSearch *search, AndNode *node, Refutation refutation) {
    if (refutation.cell == NO_CELL) {
        node->after_pass = refutation.lemma;
    } else {
        RefutationList *refuted = arena_take(&search->tree->arena, sizeof *refuted);
        if (!refuted)
            return false;
        *refuted = (RefutationList){refutation, node->refuted};
        node->refuted = refuted;
        node->refuted_count++;
        bits_remove(node->open, refutation.cell);
    }
    if (refutation.lemma)
        lemma_remove_answered(refutation.lemma, search->counts, search->attacker, node->open);
    return true;
}

// Drops the edges whose child is proved, or whose defence another child's lemma answers.
static void drop_refuted_edges(const PnSearch *search, PnNode *node) {
    for (int i = 0; i < node->count; i++) {
        PnEdge *edge = &node->edges[i];
        Lemma *lemma = edge->child->lemma;
        bool is_open = edge->cell == NO_CELL || bits_have(node->and_node.open, edge->cell);
        if (!is_open ||
            (lemma && add_refutation(search, &node->and_node, (Refutation){lemma, edge->cell}))) {
            *edge = node->edges[--node->count];
            i = -1; // the lemma may answer an edge that was already looked at
        }
    }
}

// `cell` is NO_CELL for the pass. Returns false if the arena is full.
static bool add_defence(const PnSearch *search, PnNode *node, int cell) {
    if (cell != NO_CELL && !counts_is_legal(search->counts, cell, search->defender))
        return add_refutation(search, &node->and_node, (Refutation){NULL, (int16_t)cell});
    PnNode draft = draft_child(node);
    draft.reply = (int16_t)cell;
    if (node->move != NO_CELL && !node->is_forced)
        draft.attack_key += move_key(node->move);
    if (cell == NO_CELL)
        draft.may_be_symmetric = false; // a lemma that rests on symmetry answers no other defence
    else
        counts_mark(search->counts, cell, search->defender);
    PnNode *child = find_or_node(search, &draft);
    if (cell != NO_CELL)
        counts_unmark(search->counts, cell);
    if (!child)
        return false;
    node->edges[node->count++] = (PnEdge){child, .cell = (int16_t)cell};
    drop_refuted_edges(search, node);
    return true;
}

// Gives the node its first edge: the block of a four, or else the pass. Returns false if the arena
// is full, or if the node is disproved by a full board or by the defender's own run of fours.
static bool expand_and_node(const PnSearch *search, PnNode *node) {
    WindowCounts *counts = search->counts;
    Arena *arena = &search->tree->arena;
    int threats[2] = {NO_CELL};
    bool has_four = counts_threats(counts, search->attacker, threats) > 0;
    FourRun run;
    budget_spend(search->budget, 1);
    if (board_free_count(&counts->board) == 0 ||
        (!has_four &&
         fours_quick_search(counts, search->defender, ANY_PLIES, search->budget, &run))) {
        node->pn = PN_INFINITE;
        return false;
    }
    node->is_symmetric = !has_four && is_symmetric(search, node);
    CellSet open = has_four ? (CellSet){0} : counts_free_cells(counts, node->is_symmetric);
    if (has_four)
        bits_add(open.word, threats[0]);
    size_t open_bytes = (size_t)cell_words(search) * sizeof(uint64_t);
    node->and_node = (AndNode){arena_take(arena, open_bytes), .is_against_four = has_four};
    node->capacity = has_four ? 1 : MOST_AND_EDGES;
    node->edges = arena_take(arena, (size_t)node->capacity * sizeof(PnEdge));
    if (node->and_node.open && node->edges) {
        memcpy(node->and_node.open, &open, open_bytes);
        if (add_defence(search, node, threats[0]))
            return true;
    }
    node->edges = NULL;
    return false;
}

// The open defences that have no edge. Fours wait until no other is open: mostly they only put off
// the same defences, whose lemmas then show the way.
static void list_defences(const PnSearch *search, const PnNode *node, RatedMoves *moves) {
    CellSet fours = {0};
    CellSet cells = {0};
    counts_add_cells(search->counts, search->defender, 2, &fours);
    for (int i = 0; i < cell_words(search); i++)
        cells.word[i] = node->and_node.open[i] & ~fours.word[i];
    if (cell_set_is_empty(&cells))
        memcpy(&cells, node->and_node.open, (size_t)cell_words(search) * sizeof(uint64_t));
    for (int i = 0; i < node->count; i++)
        if (node->edges[i].cell != NO_CELL)
            bits_remove(cells.word, node->edges[i].cell);
    rate_moves(search, search->defender, &cells, moves);
}

// Until the pass is refuted, no defences follow the first few, since its lemma may answer them.
// After that, the node takes one more than usual if other threads are on all the rest.
static bool wants_defence(const PnNode *node) {
    bool all_visited = true;
    for (int i = 0; i < node->count; i++) {
        if (node->edges[i].child->pn == PN_INFINITE)
            return false;
        all_visited &= node->edges[i].child->visitors > 0;
    }
    if (node->count == node->capacity)
        return false;
    if (is_awaiting_pass(node))
        return !node->and_node.refuted && node->count <= ACTIVE_DEFENCES;
    return node->count < ACTIVE_DEFENCES || all_visited;
}

static void widen_and_node(const PnSearch *search, PnNode *node) {
    RatedMoves moves;
    do {
        if (!wants_defence(node))
            return;
        list_defences(search, node, &moves);
        for (int i = 0; i < moves.count && wants_defence(node); i++) {
            rated_moves_pick(&moves, i, search->counts->board.shape);
            if (bits_have(node->and_node.open, moves.cell[i]) &&
                (!add_defence(search, node, moves.cell[i]) || search->budget->spent))
                return;
        }
    } while (moves.count > 0 && node->count == 0);
}

// Sums the proof numbers. Returns the edge with the greatest, among those that no other thread is
// on if there are any.
static PnEdge back_up_and_node(const PnSearch *search, PnNode *node) {
    PnEdge selected = {0};
    uint64_t highest_rank = 0;
    uint64_t sum = 0;
    for (int i = 0; i < node->count; i++) {
        const PnNode *child = node->edges[i].child;
        ProofNumber pn = child->pn;
        if (pn == PN_INFINITE && !child->lemma) {
            node->pn = PN_INFINITE;
            return (PnEdge){0};
        }
        sum += pn;
        uint64_t rank = child->visitors > 0 ? pn : pn + PN_INFINITE;
        if (rank > highest_rank) {
            selected = node->edges[i];
            highest_rank = rank;
        }
    }
    int untried = is_awaiting_pass(node) ? UNTRIED_BEFORE_PASS
                                         : count_open_defences(search, node) - node->count;
    int divisor = UNTRIED_PER_SUM * (REFUTED_PER_STEP + node->and_node.refuted_count);
    node->pn = pn_capped(sum + sum * (uint64_t)(untried * REFUTED_PER_STEP) / (uint64_t)divisor);
    return selected;
}

static PnEdge update_and_node(const PnSearch *search, PnNode *node) {
    if (!node->edges && !expand_and_node(search, node))
        return (PnEdge){0};
    drop_refuted_edges(search, node);
    widen_and_node(search, node);
    if (node->count > 0)
        return back_up_and_node(search, node);
    if (count_open_defences(search, node) == 0) {
        RefutedDefences defences = {node->move, node->and_node.after_pass, node->and_node.refuted,
                                    node->is_symmetric};
        set_proved(
            search, node,
            lemma_of_defences(&search->tree->arena, search->counts, search->attacker, &defences));
    }
    return (PnEdge){0};
}

// ---- Evaluating a new OR node

// Lemmas are filed under the attacker's unforced moves, with and without the defender's last reply.
// So the play that won before a defender's four and its block is found again after them.
static uint64_t lemma_key(const PnNode *node, LemmaIndex index) {
    return index == BY_ATTACKS ? node->attack_key
                               : scramble(node->attack_key + (uint64_t)(node->reply + 2));
}

// Proves the node by a new lemma, and files that. It may be NULL, if the arena was full.
static void set_proved(const PnSearch *search, PnNode *node, Lemma *lemma) {
    if (!lemma)
        return;
    lemma->key[BY_ATTACKS_AND_REPLY] = lemma_key(node, BY_ATTACKS_AND_REPLY);
    lemma->key[BY_ATTACKS] = lemma->is_run || node->is_forced ? 0 : lemma_key(node, BY_ATTACKS);
    tree_add_lemma(search->tree, lemma);
    node->lemma = lemma;
}

static int count_extra_marks(const PnSearch *search, const Lemma *lemma) {
    const uint64_t *marks = search->counts->owned[search->defender].word;
    int count = 0;
    for (int i = 0; i < lemma->cell_words; i++)
        count += cell_count(marks[i] & ~lemma_defender_marks(lemma)[i]);
    return count;
}

// Returns whether a lemma from another branch fits, and so proves the node. If none does, a node
// with no hint takes the move of the one that comes nearest.
static bool reuse_lemma(const PnSearch *search, PnNode *node, LemmaIndex index) {
    enum { MOST_TRIES = 64 };
    Lemma *lemma = tree_newest_lemma(search->tree, lemma_key(node, index));
    int nearest = node->or_node.hint == NO_CELL ? MAX_CELLS : 0;
    for (int i = 0; lemma && i < MOST_TRIES; i++, lemma = lemma->older[index]) {
        if (lemma->plies > node->most_plies || search->counts->owner[lemma->move] != NO_SIDE)
            continue;
        if (lemma_fits(lemma, search->counts, search->attacker)) {
            node->lemma = lemma;
            return true;
        }
        int distance = lemma->is_run ? MAX_CELLS : count_extra_marks(search, lemma);
        if (distance < nearest) {
            nearest = distance;
            node->or_node.hint = lemma->move;
        }
    }
    return false;
}

// The defender's four is blocked first, since the evaluation knows only positions without one.
static ProofNumber initial_pn(const PnSearch *search, int block) {
    enum { SURE_SCORE = 900, SCORE_PER_DOUBLING = 150 };
    int score;
    if (block == NO_CELL) {
        score = heuristic_value(search->heuristic, search->counts, search->attacker);
    } else {
        counts_mark(search->counts, block, search->attacker);
        score = -heuristic_value(search->heuristic, search->counts, search->defender);
        counts_unmark(search->counts, block);
    }
    return pn_scaled(PN_UNIT, score < SURE_SCORE ? SURE_SCORE - score : 0, SCORE_PER_DOUBLING);
}

// Proves the node, disproves it, or gives it its initial proof number.
static void evaluate(const PnSearch *search, PnNode *node) {
    enum { LEAST_QUIET_WIN_PLIES = 5 }; // a quicker win is a run of fours
    WindowCounts *counts = search->counts;
    int threats[2] = {NO_CELL};
    int threat_count = counts_threats(counts, search->defender, threats);
    node->is_forced = threat_count > 0;
    node->or_node.hint = NO_CELL;
    node->pn = PN_INFINITE;

    if (reuse_lemma(search, node, BY_ATTACKS_AND_REPLY))
        return;
    FourRun run;
    if (fours_quick_search(counts, search->attacker, node->most_plies, search->budget, &run)) {
        set_proved(search, node,
                   lemma_of_run(&search->tree->arena, counts, search->attacker, &run));
        return;
    }
    if (threat_count > 1 || node->most_plies < LEAST_QUIET_WIN_PLIES ||
        node->depth >= HEURISTIC_MOST_PLIES)
        return;
    if (!reuse_lemma(search, node, BY_ATTACKS))
        node->pn = node->or_node.initial_pn = initial_pn(search, threats[0]);
}

static Signature goal_signature(PnGoal goal, const WindowCounts *counts) {
    unsigned sides = 2U * goal.attacker + goal.mover;
    return signature_with(counts_signature(counts), KEY_PN_NODE,
                          4U * (unsigned)goal.most_plies + sides);
}

// The position's OR node: that of a transposition, or else a new one. NULL if the arena is full.
static PnNode *find_or_node(const PnSearch *search, PnNode *draft) {
    enum { EVALUATION_NODES = 3 }; // what the budget is charged
    PnGoal goal = {search->attacker, search->attacker, draft->most_plies};
    draft->is_or = true;
    draft->signature = goal_signature(goal, search->counts);
    PnNode *node = tree_find_node(search->tree, draft->signature);
    budget_spend(search->budget, node ? 1 : EVALUATION_NODES);
    if (node || !(node = new_node(search, draft)))
        return node;
    evaluate(search, node);
    if (arena_is_full(&search->tree->arena))
        return NULL;
    tree_add_node(search->tree, node);
    return node;
}

// ---- The root

static PnSearch new_search(Tree *tree, ProofWorker *worker, Budget *budget, Side attacker) {
    return (PnSearch){tree,   &worker->counts, &worker->heuristic,
                      budget, attacker,        opponent(attacker)};
}

// That of an earlier search for the same goal, or else a new one. NULL if the arena is full.
static PnNode *find_root(const PnSearch *search, PnGoal goal) {
    const WindowCounts *counts = search->counts;
    PnNode draft = {.signature = goal_signature(goal, counts),
                    .attack_key = move_key(MAX_CELLS + (int)goal.attacker),
                    .reply = NO_CELL,
                    .move = NO_CELL,
                    .most_plies = (int16_t)goal.most_plies,
                    .depth = (uint8_t)counts->depth,
                    .may_be_symmetric = true};
    PnNode *root = tree_find_root(search->tree, draft.signature);
    if (root)
        return root;
    for (int i = 0; i < counts->depth; i++)
        if (counts->owner[counts->played[i]] == goal.attacker)
            draft.attack_key += move_key(counts->played[i]);
    root = goal.mover == goal.attacker ? find_or_node(search, &draft) : new_node(search, &draft);
    if (root)
        tree_add_root(search->tree, root);
    return root;
}

// The tree finds a long run of fours only slowly, since the evaluation sees no progress in it. So a
// search for one gets an eighth of the nodes.
static void try_long_run(const PnSearch *search, PnNode *root) {
    Budget *budget = search->budget;
    Limits limits = budget->limits;
    budget_allow(budget, limits, (limits.nodes - budget->nodes) / 8);
    FourRun run;
    if (fours_search(search->counts, search->attacker, root->most_plies, search->tree->table,
                     budget, &run))
        set_proved(search, root,
                   lemma_of_run(&search->tree->arena, search->counts, search->attacker, &run));
    budget_set_limits(budget, limits);
}

typedef struct {
    Tree *tree;
    PnNode *root;
    Side attacker;
    bool ran_out; // of the first thread's share of the budget
} RootJob;

static void search_root(void *context, ProofWorker *worker, Budget *budget, bool is_first) {
    RootJob *job = context;
    PnSearch search = new_search(job->tree, worker, budget, job->attacker);
    while (!is_solved(job->root) && budget_spend(budget, 1) && may_go_on(&search))
        search_node(&search, job->root);
    if (is_first)
        job->ran_out = budget->spent;
}

Lemma *pn_search(Prover *prover, PnGoal goal, Budget *budget, ProofNumber *pn) {
    Tree *tree = &prover->tree;
    PnSearch search = new_search(tree, &prover->worker, budget, goal.attacker);
    RootJob job = {.tree = tree, .attacker = goal.attacker};
    while (!tree->is_exhausted && !job.ran_out && !budget->spent) {
        if (arena_is_full(&tree->arena)) {
            tree_collect_garbage(tree, cell_words(&search), budget);
        } else if ((job.root = find_root(&search, goal))) {
            if (job.root->is_or && !job.root->lemma)
                try_long_run(&search, job.root);
            if (!is_solved(job.root))
                prover_run(prover, search_root, &job, budget);
            *pn = job.root->pn;
            if (is_solved(job.root))
                return job.root->lemma;
        }
    }
    if (tree->is_exhausted)
        *pn = PN_INFINITE;
    return NULL;
}

Lemma *pn_find_lemma(const Prover *prover, PnGoal goal) {
    const PnNode *root =
        tree_find_root(&prover->tree, goal_signature(goal, &prover->worker.counts));
    return root ? root->lemma : NULL;
}
