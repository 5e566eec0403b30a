#include "samples.h"

#include <math.h>
#include <stdlib.h>

#include "search/movepick.h"
#include "search/tactics.h"

// TD(lambda): a position's target is its own score, blended with this much of the next target.
static const float LAMBDA = 0.8F;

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

static int count_rows(const Position *position, Side side, RowCount *counts) {
    uint16_t places[CROSSINGS] = {0}; // in `counts`, plus one
    int count = 0;
    for (int row = 0; row < position->shape.height; row++) {
        for (int column = 0; column < position->shape.width; column++) {
            Crossing crossing = position_crossing(position, side, row * ROW_SPOTS + column);
            if (!crossing_reaches(crossing, PATTERN_TWO))
                continue;
            uint16_t number = crossing_number(crossing);
            if (places[number] == 0) {
                counts[count++] = (RowCount){number, 0};
                places[number] = (uint16_t)count;
            }
            counts[places[number] - 1].times++;
        }
    }
    return count;
}

// Returns the end of the list.
static uint16_t *list_features(const Scene *scene, int spot, uint16_t *list) {
    *list++ = (uint16_t)tier_feature(scene, spot);
    uint32_t pairs = pattern_pairs(scene, spot);
    for (Direction direction = ACROSS; direction < DIRECTIONS; direction++) {
        RayFeatures ray = ray_features(scene, spot, pairs, direction);
        *list++ = (uint16_t)ray.pattern_pair;
        for (int steps = 1; steps <= LINK_REACH; steps++) {
            *list++ = (uint16_t)(ray.first_link + scaled_link(ray, steps) / END_SCALE);
            *list++ = (uint16_t)(ray.first_link + scaled_link(ray, -steps) / END_SCALE);
        }
    }
    return list;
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

static void add_sample(Dealer *dealer, TrainingPly ply, float target) {
    Position *position = &dealer->position;
    Scene scene = position_scene(position);
    Sample *sample = (Sample *)(dealer->memory + dealer->used_bytes);
    *sample = (Sample){.target = target, .restricted = scene.restricted};
    RowCount *rows = (RowCount *)(sample + 1);
    for (Role role = ROLE_MOVER; role < ROLES; role++) {
        sample->rows[role] = rows;
        rows += sample->row_counts[role] = count_rows(position, scene_side(&scene, role), rows);
        if (random_below(&dealer->random, FORGETFULNESS) == 0)
            scene.last_moves[role] = NO_SPOT;
    }

    uint16_t *list = (uint16_t *)rows;
    int16_t threats[MAX_CELLS];
    sample->threat_count = position_list_threats(position, threats);
    sample->threats = (void *)list;
    for (int i = 0; i < sample->threat_count; i++)
        list = list_features(&scene, threats[i], list);

    MovePicker moves;
    picker_list(position, &moves);
    add_outsider(position, &moves, &dealer->random);
    int best = spot_of_cell(position->shape, ply.best);
    while (sample->best < moves.count && moves.spots[sample->best] != best)
        sample->best++;
    sample->move_count = sample->best < moves.count && ply.score > -SURE_WIN ? moves.count : 0;
    OffsetParts parts;
    offset_parts_find(&scene, &parts);
    sample->moves = (void *)list;
    for (int i = 0; i < sample->move_count; i++) {
        list = list_features(&scene, moves.spots[i], list);
        for (Role role = ROLE_MOVER; role < ROLES; role++)
            *list++ = (uint16_t)offset_feature(&parts, moves.spots[i], role);
    }
    dealer->used_bytes = (size_t)((char *)list - dealer->memory);
    dealer->used_bytes += -dealer->used_bytes % _Alignof(Sample);

    // It goes to a random place, which shuffles them as they come.
    size_t place = random_next(&dealer->random) % (dealer->sample_count + 1);
    dealer->samples[dealer->sample_count++] = dealer->samples[place];
    dealer->samples[place] = sample;
}

static void add_game(Dealer *dealer, const TrainingGame *game) {
    float targets[MAX_PLY + 1];
    find_targets(game, targets);
    Board board;
    training_game_start(game, &board);
    position_init(&dealer->position, &board);
    for (int i = 0; i < game->length; i++) {
        if (game->plies[i].best != NO_CELL)
            add_sample(dealer, game->plies[i], targets[i]);
        position_play(&dealer->position, spot_of_cell(game->shape, game->plies[i].played));
    }
}

size_t samples_in(const TrainingGame *game) {
    size_t count = 0;
    for (int i = 0; i < game->length; i++)
        count += game->plies[i].best != NO_CELL;
    return count;
}

void dealer_init(Dealer *dealer) {
    dealer->memory = malloc(DEAL_BYTES);
    if (!dealer->memory)
        give_up("memory", "there is too little for the samples");
}

void dealer_release(Dealer *dealer) {
    free(dealer->memory);
}

static void deal(Dealer *dealer) {
    enum { MOST_GAME_BYTES = MAX_PLY * MAX_CELLS * 6 * FEATURES_PER_MOVE };
    dealer->used_bytes = 0;
    for (; dealer->game_count > 0 && dealer->used_bytes + MOST_GAME_BYTES <= DEAL_BYTES &&
           dealer->sample_count + MAX_PLY <= DEAL_SAMPLES;
         dealer->game_count--)
        add_game(dealer, *dealer->games++);
}

const Sample *dealer_next(Dealer *dealer) {
    enum { FIRST_BYTES = 1280 }; // the processor fetches the rest by itself
    if (dealer->sample_count == 0)
        deal(dealer);
    if (dealer->sample_count == 0)
        return NULL;
    const Sample *sample = dealer->samples[--dealer->sample_count];
    for (size_t at = 0; dealer->sample_count > 0 && at < FIRST_BYTES; at += CACHE_LINE)
        __builtin_prefetch((const char *)dealer->samples[dealer->sample_count - 1] + at);
    return sample;
}
