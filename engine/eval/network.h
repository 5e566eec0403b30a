// The network that gives a position its value and each move its policy, in integers.
//
//     each side's crossings -> accumulators -+-> inputs -+-> first layer -> second layer -> value
//     each side's links ---------------------+           +-> gate
//     a move's features -> the sum of their rows, times the gate -> policy
//
// An accumulator is the sum of a row for each free cell, so a move changes it by a few rows. Links
// are few, and their rows are added afresh for each position. The gate lets the whole position say
// what kind of move is wanted: an attack, say, or a defence.
#ifndef TTT_EVAL_NETWORK_H
#define TTT_EVAL_NETWORK_H

#include "eval/pattern.h"
#include "eval/spot.h"

// A crossing tells what one mark would make, but a win is a chain of threats, each in line with the
// next and none giving the defender one back. So each cell where a side has THREAT_THREE or better
// gives that side these *links*:
//
//  - for each ray, one for its own support and one for the other side's. They tell the threat, the
//    kind of pattern in that ray, and how many cells within LINK_REACH give each kind of support;
//  - one for the other side's threat in the same cell.
enum { LINK_REACH = 3, LINKS_PER_CELL = 2 * DIRECTIONS + 1 };

// Support links come in a group for each threat and kind of ray. A link's place in its group is
// just the sum of the support. The other side's count back from the end, where they fill the gaps.
enum {
    MOST_SUPPORTERS = 2 * LINK_REACH,
    GROUP_LINKS = SUPPORT_THREE * SUPPORT_THREE,
    LAST_IN_GROUP = GROUP_LINKS - 1
};
enum { LINKED_THREATS = THREATS - THREAT_THREE, RAY_KINDS = 7 };
enum { SUPPORT_LINKS = LINKED_THREATS * RAY_KINDS * GROUP_LINKS };
enum { LINKS = SUPPORT_LINKS + LINKED_THREATS * THREATS };

typedef struct {
    int count;
    uint32_t numbers[LINKS_PER_CELL * MAX_CELLS];
} Links;

// A score higher by SCORE_UNIT, or a policy by POLICY_UNIT, multiplies the odds by e.
enum { SCORE_UNIT = 200, POLICY_UNIT = 100, MAX_EVALUATION = 6000, MAX_POLICY = 6000 };

// Whether the patterns are those of the side to move or of the other.
typedef enum { ROLE_MOVER, ROLE_OPPONENT, ROLES } Role;

enum { CHANNELS = 32, INPUTS = ROLES * CHANNELS, FIRST_WIDTH = 32, SECOND_WIDTH = 16, GATES = 16 };

// Numbers are in fixed point. Weights stay within CEILING of zero and a layer's inputs are clipped
// to between zero and CEILING, so that no sum of products passes 2^31.
enum { FRACTION_BITS = 9, UNITY = 1 << FRACTION_BITS, CEILING = 8 * UNITY };

// A move's features are, for each role, its crossing and its offset from that side's last mark:
// rows and columns up to FARTHEST, or else that there is no such mark.
enum { FARTHEST = 5, NO_OFFSET = (FARTHEST + 1) * (FARTHEST + 1), OFFSETS = NO_OFFSET + 1 };
enum { ROLE_FEATURES = CROSSINGS + OFFSETS, FEATURES_PER_MOVE = 2 * ROLES };

typedef struct {
    uint16_t rows[FEATURES_PER_MOVE];
} MoveFeatures;

// Every field is a whole number of 16-weight vectors.
typedef struct {
    int16_t crossing_rows[CROSSINGS][CHANNELS];
    int16_t link_rows[LINKS][CHANNELS];
    int16_t move_rows[ROLES * ROLE_FEATURES][GATES];
    int16_t channel_biases[2][CHANNELS]; // the second are for a restricted side
    int16_t first[FIRST_WIDTH][INPUTS], first_biases[FIRST_WIDTH];
    int16_t second[SECOND_WIDTH][FIRST_WIDTH], second_biases[SECOND_WIDTH];
    int16_t gate[GATES][INPUTS], gate_biases[GATES];
    int16_t output[SECOND_WIDTH];
} NetworkLayers;

enum { NETWORK_WEIGHTS = sizeof(NetworkLayers) / sizeof(int16_t) };

typedef union {
    _Alignas(64) int16_t weights[NETWORK_WEIGHTS];
    NetworkLayers layers;
} Network;

// A network file is 16-bit little-endian words: this header, then the weights in order. Raise the
// version when the weights change their meaning but not their number.
enum { NETWORK_MAGIC = 'T' | 'T' << 8, NETWORK_MAGIC_END = 'T' | 'N' << 8, NETWORK_VERSION = 1 };
// clang-format off
#define NETWORK_HEADER(WORD) \
    WORD(0, NETWORK_MAGIC) WORD(1, NETWORK_MAGIC_END) WORD(2, NETWORK_VERSION) \
    WORD(3, CROSSINGS) WORD(4, LINKS) WORD(5, OFFSETS) WORD(6, CHANNELS) \
    WORD(7, FIRST_WIDTH) WORD(8, SECOND_WIDTH) WORD(9, GATES) WORD(10, FRACTION_BITS)
// clang-format on

// The file network.bin, which scripts/train/train writes and scripts/embed-network compiles in.
extern const Network TRAINED_NETWORK;

// The mover's, then the opponent's. The sums wrap round, so a change can always be taken back.
typedef struct {
    int16_t channels[INPUTS];
} Accumulators;

static inline int clamp(int value, int least, int most) {
    return value < least ? least : value > most ? most : value;
}

// For a board with no crossings. `restricted` is the role that has fouls, or else ROLES.
void network_start(const Network *network, Role restricted, Accumulators *accumulators);

// Applies the changes of a move or a pass, after which it is the turn of `mover`.
void network_advance(const Network *network, const Accumulators *from, const CellChange *changes,
                     int count, Side mover, Accumulators *to);

void network_add_links(const Network *network, const Accumulators *from, const Links links[ROLES],
                       Accumulators *to);

// The mover's score, within MAX_EVALUATION of zero.
int network_value(const Network *network, const Accumulators *accumulators);

// Each policy is within MAX_POLICY of zero.
void network_policy(const Network *network, const Accumulators *accumulators,
                    const MoveFeatures *moves, int count, int16_t *policy);

enum { CERTAINTY = 1000 };

// A thousand times the chance of winning less that of losing, for a side whose search gives this
// score. It rises with the score, and stays short of CERTAINTY either way.
int expectation(int score);

#endif
