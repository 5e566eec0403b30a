#include "samples.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "search/movepick.h"
#include "search/tactics.h"

// TD(lambda): a position's target is its own score, blended with this much of the next target.
static const float LAMBDA = 0.55F;

// A search knows no moves before its root, so one sample in so many forgets each side's last.
enum { FORGETFULNESS = 16 };

static float share_of(int score) {
    return 1 / (1 + expf(-fmaxf((float)score / SCORE_UNIT, -30)));
}

// What follows a stray move says nothing about the position before it.
static void find_targets(const TrainingGame *game, float targets[MAX_PLY + 1]) {
    targets[game->length] = share_of(game->last_score);
    for (int i = game->length - 1; i >= 0; i--) {
        TrainingPly ply = game->plies[i];
        float weight = ply.best == NO_CELL ? 1 : ply.best == ply.played ? LAMBDA : 0;
        targets[i] = weight * (1 - targets[i + 1]) + (1 - weight) * share_of(ply.score);
    }
}

// Returns how many different rows there now are.
static int count_row(RowCount *counts, int count, int row) {
    int i = 0;
    for (counts[count] = (RowCount){(uint16_t)row, 0}; counts[i].row != row;)
        i++;
    counts[i].times++;
    return count + (i == count);
}

static int count_rows(const Position *position, Side side, RowCount *counts) {
    int count = 0;
    for (int spot = 0; spot < position->shape.height * ROW_SPOTS; spot++) {
        int number = crossing_number(position_crossing(position, side, spot));
        if (number % CROSSINGS_PER_SET >= BACKGROUND_CROSSINGS)
            count = count_row(counts, count, number);
    }
    Links links;
    position_links(position, side, &links);
    for (int i = 0; i < links.count; i++)
        count = count_row(counts, count, CROSSINGS + (int)links.numbers[i]);
    return count;
}

static void forget_last_moves(Sample *sample, Random *random) {
    for (int role = ROLE_MOVER; role < ROLES; role++) {
        if (random_below(random, FORGETFULNESS) > 0)
            continue;
        for (int i = 0; i < sample->move_count; i++)
            sample->moves[i].rows[ROLES + role] =
                (uint16_t)(role * ROLE_FEATURES + CROSSINGS + NO_OFFSET);
    }
}

// Proofs ask for the policy of any cell, so it must also learn that those far from play are poor.
static void add_outsider(const Position *position, MovePicker *moves, Random *random) {
    int spot = spot_of_cell(position->shape, random_below(random, shape_cells(position->shape)));
    for (int i = 0; i < moves->count; i++)
        if (moves->spots[i] == spot)
            return;
    if (position->patterns[spot] && !moves->are_defences)
        moves->spots[moves->count++] = (int16_t)spot;
}

static Sample *sample_of(Position *position, TrainingPly ply, Random *random) {
    MovePicker moves;
    picker_init(position, &moves);
    add_outsider(position, &moves, random);
    int best = 0;
    while (best < moves.count && moves.spots[best] != spot_of_cell(position->shape, ply.best))
        best++;
    int move_count = best < moves.count && ply.score > -SURE_WIN ? moves.count : 0;
    RowCount rows[ROLES * (CROSSINGS + LINKS)];
    int movers = count_rows(position, position->turn, rows);
    int opponents = count_rows(position, opponent(position->turn), rows + movers);
    size_t row_bytes = (size_t)(movers + opponents) * sizeof *rows;

    Sample *sample =
        allocate(sizeof *sample + (size_t)move_count * sizeof(MoveFeatures) + row_bytes);
    RowCount *kept = memcpy(sample->moves + move_count, rows, row_bytes);
    *sample = (Sample){0,
                       {position->turn == position->rule.restricted,
                        opponent(position->turn) == position->rule.restricted},
                       best,
                       move_count,
                       {movers, opponents},
                       {kept, kept + movers}};
    position_move_features(position, moves.spots, move_count, sample->moves);
    return sample;
}

static void append(Samples *samples, Sample *sample) {
    if (samples->count == samples->capacity) {
        samples->capacity = 2 * samples->capacity + 1;
        samples->items = realloc(samples->items, samples->capacity * sizeof(Sample *));
        if (!samples->items)
            give_up("memory", "there is too little for the samples");
    }
    samples->items[samples->count++] = sample;
}

static void add_game(Samples *samples, const TrainingGame *game, Position *position,
                     Random *random) {
    float targets[MAX_PLY + 1];
    find_targets(game, targets);
    Board board;
    training_game_start(game, &board);
    position_init(position, &board);
    for (int i = 0; i < game->length; i++) {
        if (game->plies[i].best != NO_CELL) {
            Sample *sample = sample_of(position, game->plies[i], random);
            sample->target = targets[i];
            forget_last_moves(sample, random);
            append(samples, sample);
        }
        position_play(position, spot_of_cell(game->shape, game->plies[i].played));
    }
}

void samples_load(Samples *samples, const char *path, Random *random) {
    FILE *file = open_to_read(path);
    Position *position = allocate(sizeof *position);
    for (TrainingGame game; training_game_read(&game, file);)
        add_game(samples, &game, position, random);
    free(position);
    fclose(file);
}

void samples_release(Samples *samples) {
    for (size_t i = 0; i < samples->count; i++)
        free(samples->items[i]);
    free(samples->items);
}
