#include "search/random.h"

Random random_for_position(const Board *board, uint64_t seed) {
    uint64_t state = scramble(seed) + board->turn;
    for (int cell = 0; cell < shape_cells(board->shape); cell++)
        state = scramble(state + 1 + board_at(board, cell));
    return (Random){state};
}
