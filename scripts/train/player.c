#include "player.h"

#include <stdlib.h>

#include "search/candidates.h"
#include "search/vcf.h"

enum { TABLE_BYTES = 1 << 20, MOST_DEPTH = 30, OVERRUN = 2, EVEN_SCORE = SCORE_UNIT };

// Gomoku on its two usual boards, and a little of what else the engine has to play.
static const struct {
    Shape shape;
    Rule rule;
    int percent;
} BOARDS[] = {
    {{15, 15, 5}, RULE_FREESTYLE, 65}, {{20, 20, 5}, RULE_FREESTYLE, 10},
    {{15, 15, 5}, RULE_RENJU, 14},     {{15, 15, 5}, RULE_EXACT, 3},
    {{11, 11, 5}, RULE_FREESTYLE, 1},  {{9, 9, 5}, RULE_FREESTYLE, 2},
    {{19, 19, 6}, RULE_FREESTYLE, 2},  {{7, 7, 4}, RULE_FREESTYLE, 3},
};

TrainingPlayer *player_create(const Network *network, uint64_t nodes) {
    TrainingPlayer *player = allocate(sizeof *player);
    player->worker.position.network = network;
    player->nodes = nodes;
    if (!transpositions_reserve(&player->table, TABLE_BYTES))
        give_up("memory", "there is too little for a table");
    transpositions_clear(&player->table, UINT64_MAX);
    return player;
}

void player_destroy(TrainingPlayer *player) {
    transpositions_release(&player->table);
    free(player);
}

// Iterative deepening. A lost position keeps the move of the last depth that saw no loss.
static Run deepen(Worker *worker, const Candidates *moves, uint64_t nodes) {
    SpotSet all = {0};
    for (int i = 0; i < moves->count; i++)
        spots_add(&all, moves->spots[i]);
    Run best = {position_evaluate(&worker->position), moves->spots[0]};
    for (int depth = 1; depth <= MOST_DEPTH && abs(best.score) < SURE_WIN; depth++) {
        int score = alphabeta(worker, best.first, &all, depth, -WIN_SCORE, WIN_SCORE);
        if (worker->pv[0].length > 0 && score > -SURE_WIN)
            best = (Run){score, worker->pv[0].spots[0]};
        else if (!worker->budget->spent)
            best.score = score;
        if (worker->budget->nodes >= nodes)
            break;
    }
    return best;
}

// Each move of the policy's order is three quarters as likely as the one before.
static int stray_move(Candidates *moves, Random *random) {
    int index = 0;
    while (moves->taken < moves->count && random_below(random, 4) > 0)
        index = candidates_take(moves);
    return moves->spots[index];
}

static TrainingPly choose(Worker *worker, uint64_t nodes, bool strays, Random *random) {
    Position *position = &worker->position;
    int verdict = tactics_verdict(position);
    if (verdict != UNDECIDED)
        return (TrainingPly){NO_CELL, NO_CELL, verdict};
    int block = position_find(position, opponent(position->turn), THREAT_FIVE);
    if (block != NO_SPOT)
        return (TrainingPly){spot_cell(position->shape, block), NO_CELL, 0};
    Candidates moves;
    candidates_list(position, &moves);
    if (moves.count == 0)
        return (TrainingPly){NO_CELL, NO_CELL, moves.are_defences ? -SURE_WIN : 0};
    candidates_take(&moves);
    Run best = vcf_full(position, worker->table, worker->budget);
    if (best.score == UNDECIDED)
        best = deepen(worker, &moves, nodes);
    int played = strays && abs(best.score) < SURE_WIN ? stray_move(&moves, random) : best.first;
    return (TrainingPly){spot_cell(position->shape, played), spot_cell(position->shape, best.first),
                         best.score};
}

// If the game is over, nothing is played and the score says how it ended.
static TrainingPly think(TrainingPlayer *player, const Board *board, uint64_t nodes, bool strays,
                         Random *random) {
    Budget budget = budget_start((Limits){OVERRUN * nodes, NO_LIMIT}, NULL, NULL);
    transpositions_keep(&player->table);
    alphabeta_init(&player->worker, board, random_next(random), &player->table, &budget);
    TrainingPly ply = choose(&player->worker, nodes, strays, random);
    player->worker.budget = NULL;
    return ply;
}

static void draw_board(TrainingGame *game, Random *random) {
    int index = 0;
    for (int lot = random_below(random, 100); lot >= BOARDS[index].percent; index++)
        lot -= BOARDS[index].percent;
    game->shape = BOARDS[index].shape;
    game->rule = BOARDS[index].rule;
}

// A few marks in a square of random size, which may overhang an edge of the board.
static void scatter(TrainingGame *game, Board *board, Random *random) {
    Shape shape = game->shape;
    int marks = 2 + random_below(random, 2 * shape.k - 4);
    int side = 4 + random_below(random, 8);
    int left = 2 + random_below(random, shape.width - 4) - side / 2;
    int top = 2 + random_below(random, shape.height - 4) - side / 2;
    training_game_start(game, board);
    for (game->length = 0; game->length < marks;) {
        int column = left + random_below(random, side);
        int row = top + random_below(random, side);
        int cell = row * shape.width + column;
        if (column < 0 || column >= shape.width || row < 0 || row >= shape.height ||
            !board_is_legal(board, cell))
            continue;
        board_play(board, cell);
        game->plies[game->length++] = (TrainingPly){cell, NO_CELL, 0};
    }
}

// The bar drops with each try, since on some boards, or to some networks, nothing looks even.
void player_open(TrainingPlayer *judge, Random *random, TrainingGame *game) {
    draw_board(game, random);
    for (int tries = 0;; tries++) {
        Board board;
        scatter(game, &board, random);
        TrainingPly ply = think(judge, &board, judge->nodes / 4, false, random);
        if (abs(ply.score) < EVEN_SCORE + tries * tries)
            return;
    }
}

void player_finish(TrainingPlayer *const players[2], int strays, Random *random,
                   TrainingGame *game) {
    Board board;
    training_game_start(game, &board);
    for (int i = 0; i < game->length; i++)
        board_play(&board, game->plies[i].played);
    for (;;) {
        TrainingPlayer *player = players[board.turn];
        bool is_stray = strays > 0 && random_below(random, strays) == 0;
        TrainingPly ply = think(player, &board, player->nodes, is_stray, random);
        game->last_score = ply.score;
        if (ply.played == NO_CELL || game->length == MAX_PLY)
            return;
        game->plies[game->length++] = ply;
        board_play(&board, ply.played);
    }
}
