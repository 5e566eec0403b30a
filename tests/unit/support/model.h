// The rules written the slow and obvious way, sharing no code with the engine's.
#ifndef TTT_TESTS_MODEL_H
#define TTT_TESTS_MODEL_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { MODEL_CELLS = 26 * 26, MODEL_PASS = -1, MODEL_WIN = 1000 };

// Marks and sides are the characters 'x' and 'o'; a free cell is '.'.
typedef struct {
    int width, height, k;
    char first;
    char rule; // 0 for free style, 'e' for exact and 'r' for renju
    char cells[MODEL_CELLS];
    int moves[MODEL_CELLS];
    int move_count;
    int passes; // only within model_score
} Model;

typedef struct {
    uint64_t nodes, x, o, draws;
} ModelCounts;

Model model_empty(int width, int height, int k, char first);
int model_count(const Model *model, char mark);
char model_turn(const Model *model);

// 'x', 'o', 'd' for a draw, or 0 while the game goes on.
char model_result(const Model *model);

// Whether a game that `first` began can reach the cells.
bool model_is_reachable(Model model);

bool model_is_legal(const Model *model, int cell);

// The score of a legal move or a pass by plain minimax: 0 for a draw, and for a win MODEL_WIN less
// its plies, negated for a loss.
int model_score(Model *model, int move);

void model_play(Model *model, int cell);
void model_undo(Model *model);
void model_perft(Model *model, int depth, ModelCounts *counts);

// These print what the protocol would.
void model_print_rows(const Model *model, FILE *out);
void model_print_state(const Model *model, int base, FILE *out);
void model_print_game(const Model *model, int base, FILE *out);
void model_print_explanation(const Model *model, int cell, int base, FILE *out);

#endif
