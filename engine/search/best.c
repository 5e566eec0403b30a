// Each iteration of the heuristic search is about twice as long as the last, and the solver gets a
// turn in proportion after it. So a search that is stopped is as good as one given that long.
#include "search/best.h"

#include "proof/full/lines.h"
#include "search/endgame.h"
#include "search/iterate.h"
#include "search/pressure.h"

enum {
    // The solver's nodes for every 16 of the heuristic search: more where it is likely to finish.
    NARROW_PROOF_SHARE = 24,
    WIDE_PROOF_SHARE = 2,
    LEAST_TURN_NODES = 256,
    CELLS_PER_SIFTING_NODE = 8,
    FORCED_MOVE_NODES = 2000,
    FIRST_MOVE_NODES = 100000, // on an empty board only a proof could change the move
    SETTLED_NODES = 30000,     // for a line or the hardest defence, once a draw or a loss is proved
    LONE_NODES = 2000,         // before other threads are worth starting
};

typedef struct {
    SearchContext *search;
    const Query *query;
    const Board *board;
    Budget *budget;
    Root *root;
    Solution position; // what is proved of the whole position, excluded moves included
    bool is_pressing;  // a draw is proved, and the estimates are of the problems that moves set
    bool has_sifted;
    uint64_t proof_share;
    uint64_t play_nodes, proof_nodes;
} Contest;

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

static void record_position(Contest *contest, Solution solution) {
    Root *root = contest->root;
    contest->position = solution;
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

// The heuristic search's line shows little of a proved result, so the proof's own replaces it.
static void publish(const Contest *contest, Ranking *ranking) {
    root_rank(contest->root, ranking);
    for (int i = 0; i < ranking->count && !contest->query->is_for_play; i++) {
        RankedMove *shown = &ranking->moves[i];
        RootMove *move = shown->plies ? root_find(contest->root, shown->cell) : NULL;
        if (!move || move->is_traced)
            continue;
        move->is_traced = true;
        Solution known = {shown->value, shown->cell, .plies = shown->plies};
        shown->length = solver_line(contest->search->solver, known, shown->line, MAX_LINE_PLIES);
        move->ranked = *shown;
    }
}

// Under a threat, hundreds of moves lose at once. They are proved to in one pass, since as
// favourites they would each wait for a turn.
static void sift_short_losses(Contest *contest) {
    Root *root = contest->root;
    int last = root_favourites(root) - 1;
    if (contest->has_sifted || contest->query->is_for_play || last < 0 ||
        root->order[last]->estimate > -SURE_WIN)
        return;
    contest->has_sifted = true;
    uint64_t nodes = 1 + (uint64_t)shape_cells(contest->board->shape) / CELLS_PER_SIFTING_NODE;
    for (int i = 0; i < root->count && budget_spend(contest->budget, nodes); i++) {
        RootMove *move = &root->moves[i];
        Board after = *contest->board;
        board_play(&after, move->ranked.cell);
        if (move->is_final || !board_can_move(&after))
            continue;
        Solution reply = solve_short_reply(contest->search->solver, move->ranked.cell);
        record_move(move, (Solution){value_reversed(reply.value), .plies = reply.plies + 1,
                                     .is_final = true});
    }
}

// Work on the whole position finds the best move by itself. A favourite needs its own proof if it
// is not the only one asked for, if it has to be safe, or if the heuristic search sees its fate.
static bool wants_proof(const Contest *contest, const RootMove *move) {
    const Root *root = contest->root;
    if (move->is_final || (contest->query->is_for_play && move->ranked.value == VALUE_LOSS))
        return false;
    return root->top > 1 || contest->position.value != VALUE_UNKNOWN ||
           move->estimate >= SURE_WIN || move->ranked.value != VALUE_UNKNOWN;
}

static bool wants_position_proof(const Contest *contest) {
    const Solution *position = &contest->position;
    return position->value == VALUE_UNKNOWN ||
           (position->value == VALUE_WIN && !position->is_final &&
            root_find(contest->root, position->move));
}

// Lists the ranked moves and the favourites that the solver can still add to.
static int list_unproved(const Contest *contest, const Ranking *ranking, RootMove *moves[]) {
    Root *root = contest->root;
    bool listed[MAX_CELLS] = {false};
    for (int i = 0; i < ranking->count; i++)
        listed[ranking->moves[i].cell] = true;
    if (ranking->moves[ranking->count - 1].value != VALUE_WIN)
        for (int i = 0; i < root_favourites(root); i++)
            listed[root->order[i]->ranked.cell] = true;
    int count = 0;
    for (int i = 0; i < root->count; i++) {
        RootMove *move = root->order[i];
        bool is_covered =
            contest->position.value == VALUE_WIN && contest->position.move == move->ranked.cell;
        if (listed[move->ranked.cell] && !is_covered && wants_proof(contest, move))
            moves[count++] = move;
    }
    return count;
}

// Shares so many nodes between the position and the moves. Returns false if nothing wants them.
static bool prove(Contest *contest, uint64_t nodes, Ranking *ranking) {
    Solver *solver = contest->search->solver;
    Budget *budget = contest->budget;
    RootMove *moves[MAX_CELLS];
    sift_short_losses(contest);
    int count = list_unproved(contest, ranking, moves);
    bool with_position = wants_position_proof(contest);
    Limits limits = budget->limits;
    uint64_t before = budget->nodes;
    if (with_position) {
        nodes /= count > 0 ? 2 : 1;
        budget_allow(budget, limits, nodes);
        do
            record_position(contest, solver_advance(solver, budget));
        while (wants_position_proof(contest) && budget_check(budget));
    }
    for (int i = 0; i < count; i++) {
        budget_allow(budget, limits, nodes / (uint64_t)count);
        while (!moves[i]->is_final && budget_check(budget))
            record_move(moves[i], solver_advance_move(solver, moves[i]->ranked.cell, budget));
    }
    budget_set_limits(budget, limits);
    contest->proof_nodes += budget->nodes - before;
    root_sort(contest->root);
    iterate_glance(contest->search->worker, contest->root);
    publish(contest, ranking);
    return with_position || count > 0;
}

static bool is_first_move(const Contest *contest) {
    return contest->query->is_for_play && contest->board->marks == 0;
}

// Some moves are not worth the whole budget.
static uint64_t most_useful_nodes(const Contest *contest) {
    if (contest->query->is_for_play && contest->root->is_forced)
        return FORCED_MOVE_NODES;
    return is_first_move(contest) ? FIRST_MOVE_NODES : NO_LIMIT;
}

static bool wants_play(const Contest *contest, const Ranking *ranking) {
    const RankedMove *last = &ranking->moves[ranking->count - 1];
    if (last->value == VALUE_WIN || contest->is_pressing || is_first_move(contest))
        return false;
    if (last->value != VALUE_UNKNOWN && ranking->ceiling != VALUE_WIN &&
        contest->play_nodes >= SETTLED_NODES)
        return false;
    return iterate_has_work(contest->search->worker, contest->root);
}

static void play(Contest *contest, Ranking *ranking) {
    SearchContext *search = contest->search;
    if (contest->play_nodes >= LONE_NODES && search->helpers.running == 0)
        helpers_start(&search->helpers, contest->board, contest->query, &search->transpositions);
    uint64_t before = contest->budget->nodes;
    iterate_deepen(search->worker, contest->root, contest->query->is_for_play);
    contest->play_nodes += contest->budget->nodes - before;
    publish(contest, ranking);
}

static void take_turns(Contest *contest, Ranking *ranking) {
    Budget *budget = contest->budget;
    uint64_t first_node = budget->nodes;
    while (budget_check(budget) && budget->nodes - first_node < most_useful_nodes(contest)) {
        if (contest->query->is_for_play && !contest->is_pressing &&
            ranking->ceiling == VALUE_DRAW && ranking->moves[0].value == VALUE_DRAW) {
            contest->is_pressing = true;
            pressure_estimate(contest->board, contest->root);
        }
        if (wants_play(contest, ranking)) {
            play(contest, ranking);
            uint64_t due = contest->play_nodes * contest->proof_share / 16;
            if (due >= contest->proof_nodes + LEAST_TURN_NODES)
                prove(contest, due - contest->proof_nodes, ranking);
        } else if (!prove(contest, LEAST_TURN_NODES + contest->proof_nodes, ranking)) {
            break;
        }
    }
    budget->nodes += helpers_stop(&contest->search->helpers);
}

static void rank_by_search(SearchContext *search, const Board *board, const Query *query,
                           Budget *budget, Ranking *ranking) {
    Root *root = search->root;
    LiveCells live;
    Contest contest = {
        search,
        query,
        board,
        budget,
        root,
        .proof_share = live_cells_init(&live, board) ? NARROW_PROOF_SHARE : WIDE_PROOF_SHARE,
    };
    alphabeta_init(search->worker, board, search->seed, &search->transpositions, budget);
    root_init(root, board, &search->worker->position, query, search->seed);
    solver_start(search->solver, board, &search->proofs);
    Solution short_win = solve_short(search->solver);
    if (short_win.value == VALUE_WIN)
        record_position(&contest, short_win);
    root_sort(root);
    iterate_glance(search->worker, root);
    publish(&contest, ranking);
    take_turns(&contest, ranking);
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
