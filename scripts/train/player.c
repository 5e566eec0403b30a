#include "player.h"

#include <stdlib.h>

#include "search/movepick.h"
#include "search/tactics.h"

enum { TABLE_BYTES = 1 << 20, OVERRUN = 2, EVEN_SCORE = SCORE_UNIT };

// Gomoku on its two usual boards, and a little of what else the engine has to play.
static const struct {
    Shape shape;
    Rule rule;
    int percent;
} BOARDS[] = {
    {{15, 15, 5}, RULE_FREESTYLE, 54}, {{20, 20, 5}, RULE_FREESTYLE, 9},
    {{15, 15, 5}, RULE_RENJU, 18},     {{15, 15, 5}, RULE_EXACT, 9},
    {{12, 12, 5}, RULE_FREESTYLE, 2},  {{11, 11, 5}, RULE_FREESTYLE, 2},
    {{9, 9, 5}, RULE_FREESTYLE, 1},    {{19, 19, 6}, RULE_FREESTYLE, 2},
    {{7, 7, 4}, RULE_FREESTYLE, 3},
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

// Half of all positions are as good as decided, and a long search of them teaches little.
static uint64_t nodes_worth(int score, uint64_t nodes) {
    enum { DECIDED_SCORE = 900, LEAST_NODES = 1000 };
    return abs(score) > DECIDED_SCORE && nodes > LEAST_NODES ? LEAST_NODES : nodes;
}

// The engine's iterative deepening, which starts no new depth after so many nodes.
static const RootMove *search(Worker *worker, Root *root, uint64_t nodes) {
    iterate_estimate(worker, root);
    do
        iterate_deepen(worker, root);
    while (worker->budget->nodes < nodes_worth(root->order[0]->estimate, nodes) &&
           iterate_has_work(worker, root));
    return root->order[0];
}

// Each move of the policy's order is three quarters as likely as the one before.
static int stray_move(MovePicker *moves, Random *random) {
    int index = picker_next(moves);
    while (moves->taken < moves->count && random_below(random, 4) > 0)
        index = picker_next(moves);
    return moves->spots[index];
}

static TrainingPly choose(TrainingPlayer *player, uint64_t nodes, bool strays, Random *random) {
    Position *position = &player->worker.position;
    int verdict = tactics_verdict(position);
    if (verdict != UNDECIDED)
        return (TrainingPly){NO_CELL, NO_CELL, verdict};
    int block = position_find(position, opponent(position->turn), THREAT_FIVE);
    if (block != NO_SPOT)
        return (TrainingPly){spot_cell(position->shape, block), NO_CELL, 0};
    MovePicker moves;
    picker_init(position, &moves);
    if (moves.count == 0)
        return (TrainingPly){NO_CELL, NO_CELL, moves.are_defences ? -SURE_WIN : 0};
    const RootMove *best = search(&player->worker, &player->root, nodes);
    TrainingPly ply = {best->ranked.cell, best->ranked.cell, best->estimate};
    if (strays && abs(ply.score) < SURE_WIN)
        ply.played = spot_cell(position->shape, stray_move(&moves, random));
    return ply;
}

// If the game is over, nothing is played and the score says how it ended.
static TrainingPly think(TrainingPlayer *player, const Board *board, uint64_t nodes, bool strays,
                         Random *random) {
    Budget budget = budget_start((Limits){OVERRUN * nodes, NO_LIMIT}, NULL, NULL);
    transpositions_keep(&player->table);
    Query query = {.top = 1, .is_for_play = true};
    iterate_init(&player->worker, &player->root, board, &query, random_next(random), &player->table,
                 &budget);
    player->worker.noise = 0; // the scores are training targets
    TrainingPly ply = choose(player, nodes, strays, random);
    player->worker.budget = NULL;
    return ply;
}

static void draw_board(TrainingGame *game, Random *random) {
    int index = 0;
    for (int roll = random_below(random, 100); roll >= BOARDS[index].percent; index++)
        roll -= BOARDS[index].percent;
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
