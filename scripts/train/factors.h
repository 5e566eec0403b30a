// Most crossings and links are too rare to be learned one by one. So a row is fitted as a sum of
// parameters that it shares with its likes, such as all crossings that have the same two patterns.
// The engine sees only the sums.
#ifndef TTT_TRAIN_FACTORS_H
#define TTT_TRAIN_FACTORS_H

#include "model.h"

enum { VECTOR = 16, NETWORK_VECTORS = NETWORK_WEIGHTS / VECTOR };
enum { MOST_PARAMETERS = NETWORK_VECTORS, MOST_TERMS = 15 };

typedef struct {
    uint16_t count;
    uint16_t parameters[MOST_TERMS];
} ParameterSum;

typedef struct {
    float base[NETWORK_WEIGHTS]; // what the parameters are added to
    float values[MOST_PARAMETERS][VECTOR];
    float rates[MOST_PARAMETERS]; // each one's share of the learning rate
    int count;
    ParameterSum terms[NETWORK_VECTORS];
} Factors;

// Lays out the parameters of an untrained network. The factors must be all zero.
void factors_init(Factors *factors, Random *random);

// Makes these weights the base, and the parameters changes to them.
void factors_go_on_from(Factors *factors, const Network *network);

void factors_to_weights(const Factors *factors, float weights[NETWORK_WEIGHTS]);

// Adds the weights' gradient to that of their parameters, and clears it.
void factors_pass_back(const Factors *factors, float gradient[NETWORK_WEIGHTS],
                       float (*slopes)[VECTOR]);

#endif
