// Quick games are played until one passes through a puzzle. The players follow the network's policy
// with no search, so their games look real, and they walk into forced wins as people do.
#include "coach/puzzle.h"

#include <stdlib.h>

#include "proof/mate.h"
#include "search/movepick.h"
#include "search/root.h"

enum {
    MOST_GAMES = 4000,
    MOST_NODES = 20000000,
    CHOOSY_NODES = 3000000, // until then, and for a quarter of the games, dull puzzles are left
    GLANCE_NODES = 3000,    // to find a win in a position
    PROOF_NODES = 600000,   // to show that no other first move wins
    MOVE_NODES = 200,       // what choosing a move is charged
    OPENING_MARKS = 3,
    MOST_LISTED_CELLS = 12, // on a board so small, every position can be tried
};

typedef struct {
    MateSearch *search;
    Position *position;
    Budget *budget;
    Random random;
    int moves;
    int games;
} Generator;

// ---- Playing

static int any_legal_cell(const Board *board, Random *random) {
    int cells[MAX_CELLS];
    return cells[random_below(random, board_legal_cells(board, cells))];
}

// Within two cells of the middle.
static int opening_move(const Board *board, Random *random) {
    Shape shape = board->shape;
    int column = clamp(shape.width / 2 - 2 + random_below(random, 5), 0, shape.width - 1);
    int row = clamp(shape.height / 2 - 2 + random_below(random, 5), 0, shape.height - 1);
    int cell = row * shape.width + column;
    return board_is_legal(board, cell) ? cell : any_legal_cell(board, random);
}

// Builds the mover's own lines, and does not look at the other side's.
static int careless_move(const Board *board, Random *random) {
    uint64_t potential[MAX_CELLS] = {0};
    add_line_potential(board, board->turn, potential);
    int cells[MAX_CELLS];
    int count = board_legal_cells(board, cells);
    int move = cells[random_below(random, count)];
    for (int looks = 0; looks < count / 2; looks++) {
        int cell = cells[random_below(random, count)];
        move = potential[cell] > potential[move] ? cell : move;
    }
    return move;
}

// The policy's first choice two times in three, and otherwise likewise among the rest.
static int careful_move(Generator *generator, const Board *board) {
    position_init(generator->position, board);
    MovePicker picker;
    picker_init_at_root(generator->position, &picker);
    int move = NO_CELL;
    while (picker.taken < picker.count) {
        int cell = spot_cell(board->shape, picker.spots[picker_next(&picker)]);
        if (!board_is_legal(board, cell))
            continue;
        move = cell;
        if (random_below(&generator->random, 3) > 0)
            break;
    }
    return move != NO_CELL ? move : any_legal_cell(board, &generator->random);
}

// Careful players leave no win in one, and on many boards they draw. So as the games go by, more
// and more of the moves may be careless.
static int choose_move(Generator *generator, const Board *board, int careless_percent) {
    Random *random = &generator->random;
    budget_spend(generator->budget, MOVE_NODES);
    if (board->marks < OPENING_MARKS)
        return opening_move(board, random);
    return random_below(random, 100) < careless_percent ? careless_move(board, random)
                                                        : careful_move(generator, board);
}

// ---- Judging

static Budget *allow(Generator *generator, uint64_t nodes) {
    budget_allow(generator->budget, (Limits){NO_LIMIT, NO_LIMIT}, nodes);
    return generator->budget;
}

// Whether some move of the solution is a block that needs no thought. A defender's last-ditch
// threats would otherwise pass a short idea off as a long one.
static bool is_dull(Generator *generator, Board board, Mate win) {
    for (bool is_first = true; win.moves > 1; is_first = false) {
        int cells[MAX_CELLS];
        Side attacker = board.turn;
        bool is_block = board_winning_cells(&board, opponent(attacker), cells) > 0;
        board_make_move(&board, win.cell);
        if (is_block && (is_first || board_winning_cells(&board, attacker, cells) == 0))
            return true;
        Mate defence = mate_defend(generator->search, &board, win.moves - 1, generator->budget);
        if (defence.moves == 0)
            return true; // the budget is spent
        board_make_move(&board, defence.cell);
        win = mate_find(generator->search, &board, defence.moves, generator->budget);
    }
    return false;
}

// Takes the quickest win that the board has.
static bool is_puzzle(Generator *generator, const Board *board, Mate win, bool is_choosy) {
    Budget *budget = generator->budget;
    return win.moves == generator->moves && win.cell != PASS &&
           !(is_choosy && is_dull(generator, *board, win)) &&
           !mate_has_other(generator->search, board, win.cell, win.moves, budget) && !budget->spent;
}

// ---- Searching

// Plays on from an empty board, and returns whether it stopped at a puzzle.
static bool play_game(Generator *generator, Board *board) {
    int careless_percent = random_below(&generator->random, clamp(generator->games / 2, 1, 100));
    bool is_choosy = generator->games < MOST_GAMES / 4 && generator->budget->nodes < CHOOSY_NODES;
    while (board_can_move(board) && !generator->budget->stopped) {
        Mate win =
            mate_find(generator->search, board, generator->moves, allow(generator, GLANCE_NODES));
        allow(generator, PROOF_NODES);
        if (is_puzzle(generator, board, win, is_choosy))
            return true;
        // A real game would not go on past a win that is as easy as the puzzle.
        if (win.moves > 0)
            return false;
        board_play(board, choose_move(generator, board, careless_percent));
    }
    return false;
}

// Fills the board from the digits of a number in base three. Returns whether that gives an
// unfinished game that x began.
static bool fill(Board *board, int number) {
    for (int cell = 0; number > 0; cell++, number /= 3)
        if (number % 3 > 0)
            board_put(board, cell, number % 3 == 1 ? SIDE_X : SIDE_O);
    int lead = board_count(board, SIDE_X) - board_count(board, SIDE_O);
    int cells[MAX_CELLS];
    board->turn = lead == 0 ? SIDE_X : SIDE_O;
    return (lead == 0 || lead == 1) && board_can_move(board) &&
           board_line_cells(board, SIDE_X, cells) + board_line_cells(board, SIDE_O, cells) == 0;
}

static bool try_every_position(Generator *generator, const Board *empty, Board *board) {
    Budget *budget = generator->budget;
    budget_set_limits(budget, (Limits){NO_LIMIT, NO_LIMIT});
    int fillings = 1;
    for (int cell = 0; cell < shape_cells(empty->shape); cell++)
        fillings *= 3;
    int first = random_below(&generator->random, fillings);
    for (int i = 0; i < fillings && budget_spend(budget, 1); i++) {
        *board = *empty;
        if (fill(board, (first + i) % fillings) &&
            is_puzzle(generator, board,
                      mate_find(generator->search, board, generator->moves, budget), false))
            return true;
    }
    return false;
}

static PuzzleStatus generate(Generator *generator, Board *board) {
    const Board empty = *board;
    const Budget *budget = generator->budget;
    for (; generator->games < MOST_GAMES && budget->nodes < MOST_NODES && !budget->stopped;
         generator->games++) {
        *board = empty;
        if (play_game(generator, board))
            return PUZZLE_MADE;
    }
    bool is_small = shape_cells(empty.shape) <= MOST_LISTED_CELLS;
    if (is_small && try_every_position(generator, &empty, board))
        return PUZZLE_MADE;
    return budget->stopped ? PUZZLE_STOPPED : is_small ? PUZZLE_IMPOSSIBLE : PUZZLE_NOT_FOUND;
}

PuzzleStatus puzzle_make(Board *board, int moves, uint64_t seed, Budget *budget) {
    if (2 * moves - 1 > shape_cells(board->shape))
        return PUZZLE_IMPOSSIBLE;
    Generator generator = {
        .search = mate_new(),
        .position = calloc(1, sizeof(Position)),
        .budget = budget,
        .random = board_random(board, scramble(seed) + (uint64_t)moves),
        .moves = moves,
    };
    PuzzleStatus status =
        generator.search && generator.position ? generate(&generator, board) : PUZZLE_NO_MEMORY;
    mate_free(generator.search);
    free(generator.position);
    return status;
}
