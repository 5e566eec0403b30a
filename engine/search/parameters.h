// The numbers that steer the heuristic search. Scores and policy are in the units of network.h.
// A rule's Elo is its score against the search without it, in the SPRT of 20 against 0 that it
// passed, at so many nodes a move. A test that stops on passing flatters the gain somewhat.
// Razoring, pruning by policy and internal iterative reduction each fail alone at 10,000 nodes, but
// together they gain 50 Elo at 50,000.
#ifndef TTT_SEARCH_PARAMETERS_H
#define TTT_SEARCH_PARAMETERS_H

enum { PLY = 16 }; // depths are in sixteenths of a ply

enum {
    ASPIRATION_WINDOW = 40,

    // What a defence costs of the depth. Forced lines are narrow, so they are followed further.
    // Elo: 23 at 10,000 nodes.
    DEFENCE_DEPTH = 6,

    // Futility pruning and razoring: the most that a score is expected to fall, and to rise.
    // Elo of the first: 25 at 10,000 nodes.
    LEAST_FUTILITY = 35,
    FUTILITY_PER_PLY = 45,
    LEAST_RAZOR = 320,
    RAZOR_PER_PLY = 145,

    // How far down the order a node goes: in sixteenths of a move, and in policy below the best.
    // Elo of the first: 123 +- 32 at 4,000 nodes, in a match of fixed length.
    LEAST_TRIED = 48,
    TRIED_PER_PLY = 21,
    LEAST_SHORTFALL = 295,
    SHORTFALL_PER_PLY = 63,

    // Late move reduction, in 256ths of a unit of depth. Elo: 45 at 50,000 nodes, none at 10,000.
    REDUCTION_BY_LATENESS = 82,
    REDUCTION_BY_SHORTFALL = 15,
    REDUCTION_BY_DEFICIT = 6,
    MOST_DEFICIT = 300,
    PV_RELIEF = 23,

    // Internal iterative reduction.
    NO_MOVE_REDUCTION = 11,
    LEAST_REDUCED_DEPTH = 48,

    // Policy that a move earns by cutting off searches elsewhere, and last at this ply.
    // Elo of the two: 48 at 10,000 nodes.
    HISTORY_POLICY = 150,
    KILLER_POLICY = 80,

    // What the seed may add to a cell's history, and to a move's score while few marks are down.
    SEEDED_HISTORY = 512,
    OPENING_WHIM = 60,
    OPENING_MARKS = 4,
};

#endif
