#include "eval/evaluation.h"

#include <pthread.h>

#include "eval/weights.h"

static int16_t worth[CROSSINGS][ROLES];
static int16_t policy[CROSSINGS][ROLES];
static pthread_once_t once = PTHREAD_ONCE_INIT;

static int16_t sum_over_pairs(const PairWeights weights, const uint8_t descending[DIRECTIONS]) {
    int sum = 0;
    for (int i = 0; i < DIRECTIONS; i++)
        for (int j = i + 1; j < DIRECTIONS; j++)
            sum += weights[descending[i]][descending[j]];
    return (int16_t)sum;
}

static void make_sums(void) {
    for (int number = 0; number < CROSSINGS; number++) {
        for (Role role = MOVER; role < ROLES; role++) {
            worth[number][role] = sum_over_pairs(PAIR_WORTH[role], crossing_patterns(number));
            policy[number][role] = sum_over_pairs(PAIR_POLICY[role], crossing_patterns(number));
        }
    }
}

void accumulator_change(Accumulator *accumulator, Crossing before, Crossing after) {
    pthread_once(&once, make_sums);
    for (Role role = MOVER; role < ROLES; role++)
        accumulator->worth[role] +=
            worth[crossing_number(after)][role] - worth[crossing_number(before)][role];
}

int evaluation_points(const Accumulator *accumulator, const int16_t threats[THREATS], Role role) {
    int points = accumulator->worth[role] / WORTH_PER_POINT;
    for (Threat threat = THREAT_NONE + 1; threat < THREAT_FIVE; threat++) {
        int count = threats[threat];
        points += THREAT_POINTS[role][threat][count < MOST_COUNTED ? count : MOST_COUNTED];
    }
    return points;
}

int evaluation_policy(Crossing crossing, int distance, Role role) {
    pthread_once(&once, make_sums);
    return policy[crossing_number(crossing)][role] +
           DISTANCE_POLICY[role][distance < FARTHEST ? distance : FARTHEST];
}
