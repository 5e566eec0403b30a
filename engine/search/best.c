// Each iteration of the heuristic search is about twice as long as the last, and the solver gets a
// turn in proportion after it. So a search that is stopped is as good as one given that long.
#include "search/best.h"

#include "proof/full/lines.h"
#include "search/iterate.h"
#include "search/root.h"

enum {
    // The solver's nodes for every 64 of the heuristic search.
    NARROW_PROOF_SHARE = 96,
    WIDE_PROOF_SHARE = 8,
    GOMOKU_PROOF_SHARE = 1,
    LEAST_TURN_NODES = 256,   // of the solver
    CELLS_PER_SHORT_NODE = 8, // what a search for a short win costs, by the size of the board
    FORCED_MOVE_NODES = 2000,
    FIRST_MOVE_NODES = 100000, // on an empty board only a proof could change the move
    SETTLED_NODES = 30000,     // for a line or the hardest defence, once a draw or a loss is proved
    SINGLE_THREAD_NODES = 200, // before other threads are worth starting
};

// One call of best_rank.
typedef struct {
    SearchContext *context;
    const Query *query;
    const Board *board;
    Budget *budget;
    Root *root;
    Solution position;     // what is proved of the whole position, excluded moves included
    bool is_pressing;      // a draw is proved, and the estimates are of the problems that moves set
    bool has_short_losses; // prove_short_losses has run
    uint64_t proof_share;
    uint64_t heuristic_nodes, proof_nodes;
} RootSearch;

// Keeps the value, and the shortest length that any proof has given.
static void record_move(RootMove *move, Solution solution) {
    RankedMove *ranked = &move->ranked;
    if (solution.value == VALUE_UNKNOWN)
        return;
    ranked->value = solution.value;
    move->is_final |= solution.is_final;
    if (solution.plies == 0 || (ranked->plies > 0 && ranked->plies <= solution.plies))
        return;
    ranked->plies = solution.plies;
    move->is_traced = false;
    if (ranked->length > ranked->plies)
        ranked->length = 1;
}

static void record_position(RootSearch *search, Solution solution) {
    Root *root = search->root;
    search->position = solution;
    if (solution.value == VALUE_UNKNOWN)
        return;
    if (solution.value < root->ceiling)
        root->ceiling = solution.value;
    for (int i = 0; i < root->count; i++) {
        RootMove *move = &root->moves[i];
        if (solution.value == VALUE_LOSS)
            record_move(move, (Solution){.value = VALUE_LOSS, .plies = solution.plies});
        else if (move->ranked.cell == solution.move)
            record_move(move, solution);
    }
}

// Renews the ranking. The heuristic search's line shows little of a proved result, so the proof's
// own replaces it.
static void publish(const RootSearch *search, Ranking *ranking) {
    root_rank(search->root, ranking);
    for (int i = 0; i < ranking->count && !search->query->is_for_play; i++) {
        RankedMove *shown = &ranking->moves[i];
        RootMove *move = shown->plies ? root_find(search->root, shown->cell) : NULL;
        if (!move || move->is_traced)
            continue;
        move->is_traced = true;
        Solution known = {shown->value, shown->cell, .plies = shown->plies};
        shown->length = solver_line(search->context->solver, known, shown->line, MAX_LINE_PLIES);
        move->ranked = *shown;
    }
}

// Under a threat, hundreds of moves lose at once. That is proved in one pass, since as PV moves
// they would each wait for a turn.
static void prove_short_losses(RootSearch *search) {
    Root *root = search->root;
    int last = root_pv_count(root) - 1;
    if (search->has_short_losses || search->query->is_for_play || last < 0 ||
        root->order[last]->estimate > -SURE_WIN)
        return;
    search->has_short_losses = true;
    uint64_t nodes = 1 + (uint64_t)shape_cells(search->board->shape) / CELLS_PER_SHORT_NODE;
    for (int i = 0; i < root->count && budget_spend(search->budget, nodes); i++) {
        RootMove *move = &root->moves[i];
        Board after = *search->board;
        board_make_move(&after, move->ranked.cell);
        if (move->is_final || board_is_drawn(&after))
            continue;
        Solution reply = solve_short_reply(search->context->solver, move->ranked.cell);
        record_move(move, (Solution){value_reversed(reply.value), .plies = reply.plies + 1,
                                     .is_final = true});
    }
}

// Work on the whole position finds the best move by itself. A PV move needs its own proof if it
// is not the only one asked for, if it has to be safe, or if the heuristic search sees it win.
static bool wants_proof(const RootSearch *search, const RootMove *move) {
    const Root *root = search->root;
    if (move->is_final || (search->query->is_for_play && move->ranked.value == VALUE_LOSS))
        return false;
    return root->top > 1 || search->position.value != VALUE_UNKNOWN || move->estimate >= SURE_WIN ||
           move->ranked.value != VALUE_UNKNOWN;
}

static bool wants_position_proof(const RootSearch *search) {
    const Solution *position = &search->position;
    return position->value == VALUE_UNKNOWN ||
           (position->value == VALUE_WIN && !position->is_final &&
            root_find(search->root, position->move));
}

// Lists the ranked moves and the PV moves that the solver can still add to.
static int list_unproved(const RootSearch *search, const Ranking *ranking, RootMove *moves[]) {
    Root *root = search->root;
    bool listed[PASS + 1] = {false};
    for (int i = 0; i < ranking->count; i++)
        listed[ranking->moves[i].cell] = true;
    if (ranking->moves[ranking->count - 1].value != VALUE_WIN)
        for (int i = 0; i < root_pv_count(root); i++)
            listed[root->order[i]->ranked.cell] = true;
    int count = 0;
    for (int i = 0; i < root->count; i++) {
        RootMove *move = root->order[i];
        bool is_covered =
            search->position.value == VALUE_WIN && search->position.move == move->ranked.cell;
        if (listed[move->ranked.cell] && !is_covered && wants_proof(search, move))
            moves[count++] = move;
    }
    return count;
}

// Shares so many nodes between the position and the moves. Returns false if nothing wants them.
static bool prove(RootSearch *search, uint64_t nodes, Ranking *ranking) {
    Solver *solver = search->context->solver;
    Budget *budget = search->budget;
    RootMove *moves[MAX_CELLS];
    prove_short_losses(search);
    int count = list_unproved(search, ranking, moves);
    bool with_position = wants_position_proof(search);
    Limits limits = budget->limits;
    uint64_t before = budget->nodes;
    if (with_position) {
        nodes /= count > 0 ? 2 : 1;
        budget_allow(budget, limits, nodes);
        do
            record_position(search, solver_advance(solver, budget));
        while (wants_position_proof(search) && budget_check(budget));
    }
    for (int i = 0; i < count; i++) {
        budget_allow(budget, limits, nodes / (uint64_t)count);
        while (!moves[i]->is_final && budget_check(budget))
            record_move(moves[i], solver_advance_move(solver, moves[i]->ranked.cell, budget));
    }
    budget_set_limits(budget, limits);
    search->proof_nodes += budget->nodes - before;
    root_sort(search->root);
    iterate_estimate(search->context->worker, search->root);
    publish(search, ranking);
    return with_position || count > 0;
}

static bool is_first_move(const RootSearch *search) {
    return search->query->is_for_play && search->board->marks == 0;
}

// Some moves are not worth the whole budget.
static uint64_t most_useful_nodes(const RootSearch *search) {
    int most_depth = search->query->most_depth;
    if (most_depth > 0 && search->root->depth >= most_depth)
        return 0;
    if (search->query->is_for_play && search->root->is_forced)
        return FORCED_MOVE_NODES;
    if (most_depth > 0 && !iterate_has_work(search->context->worker, search->root))
        return DEFAULT_NODES; // the depth will never come, and the solver alone may not end
    return is_first_move(search) ? FIRST_MOVE_NODES : NO_LIMIT;
}

static bool wants_deepening(const RootSearch *search, const Ranking *ranking) {
    const RankedMove *last = &ranking->moves[ranking->count - 1];
    if (last->value == VALUE_WIN || search->is_pressing || is_first_move(search))
        return false;
    if (last->value != VALUE_UNKNOWN && ranking->ceiling != VALUE_WIN &&
        search->heuristic_nodes >= SETTLED_NODES)
        return false;
    return iterate_has_work(search->context->worker, search->root);
}

static void deepen(RootSearch *search, Ranking *ranking) {
    SearchContext *context = search->context;
    if (search->heuristic_nodes >= SINGLE_THREAD_NODES && context->smp.running == 0)
        smp_start(&context->smp, search->board, search->query, &context->transpositions);
    uint64_t before = search->budget->nodes;
    iterate_deepen(context->worker, search->root);
    search->heuristic_nodes += search->budget->nodes - before;
    publish(search, ranking);
}

// Alternates the heuristic search and the solver, until the budget is spent or neither has work.
static void take_turns(RootSearch *search, Ranking *ranking) {
    Budget *budget = search->budget;
    uint64_t first_node = budget->nodes;
    while (budget_check(budget) && budget->nodes - first_node < most_useful_nodes(search)) {
        if (search->query->is_for_play && !search->is_pressing && ranking->ceiling == VALUE_DRAW &&
            ranking->moves[0].value == VALUE_DRAW) {
            search->is_pressing = true;
            root_estimate_pressure(search->board, search->root);
        }
        if (wants_deepening(search, ranking)) {
            deepen(search, ranking);
            uint64_t due = search->heuristic_nodes * search->proof_share / 64;
            if (due >= search->proof_nodes + LEAST_TURN_NODES)
                prove(search, due - search->proof_nodes, ranking);
        } else if (!prove(search, LEAST_TURN_NODES + search->proof_nodes, ranking)) {
            break;
        }
    }
    if (search->context->smp.running > 0) {
        budget->nodes += smp_stop(&search->context->smp, search->root);
        publish(search, ranking);
    }
}

// The solver gets most where it is likely to finish. In gomoku the heuristic search sees a result
// first, and if one move is wanted, that ends its work and leaves the solver every node.
static uint64_t proof_share_of(const Board *board, const Query *query) {
    LiveCells live;
    if (live_cells_init(&live, board))
        return NARROW_PROOF_SHARE;
    return board->shape.k == 5 && query->top == 1 ? GOMOKU_PROOF_SHARE : WIDE_PROOF_SHARE;
}

static void rank_by_search(SearchContext *search, const Board *board, const Query *query,
                           Budget *budget, Ranking *ranking) {
    Root *root = search->root;
    RootSearch root_search = {
        search, query, board, budget, root, .proof_share = proof_share_of(board, query),
    };
    iterate_init(search->worker, root, board, query, search->seed, &search->transpositions, budget);
    solver_start(search->solver, board, &search->proofs);
    Solution short_win = solve_short(search->solver);
    if (short_win.value == VALUE_WIN)
        record_position(&root_search, short_win);
    root_sort(root);
    iterate_estimate(search->worker, root);
    publish(&root_search, ranking);
    take_turns(&root_search, ranking);
}

void best_rank(SearchContext *search, const Board *board, const Query *query, Budget *budget,
               Ranking *ranking) {
    ranking_clear(ranking);
    if (endgame_rank(board, query, search->seed, &search->proofs, budget, ranking))
        return;
    if (budget_is_unlimited(budget))
        budget_set_limits(budget, (Limits){DEFAULT_NODES, NO_LIMIT});
    rank_by_search(search, board, query, budget, ranking);
}
