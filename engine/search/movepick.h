// The move picker: which moves the heuristic search considers, and in what order.
#ifndef TTT_SEARCH_MOVEPICK_H
#define TTT_SEARCH_MOVEPICK_H

#include "eval/position.h"

typedef struct {
    bool are_defences; // every move that is not listed loses by force
    int count;
    int taken; // so many come first in the lists, in the order in which they were picked
    int16_t spots[MAX_CELLS];
    int16_t policy[MAX_CELLS];
} MovePicker;

// Whether the opponent is about to make an open four or a four-three.
bool is_under_threat(const Position *position);

// Against a threat that would win, lists every move that may meet it; otherwise the cells near a
// mark that some line can still use. Neither side may have a four to finish.
void picker_init(Position *position, MovePicker *picker);

// The same moves, sooner: those that make little and stop little get the lowest policy, without
// asking the network.
void picker_init_shallow(Position *position, MovePicker *picker);

// As picker_init, for any position: against a four, the block is the only defence.
void picker_init_at_root(Position *position, MovePicker *picker);

// As picker_init, but without the policy, so the moves cannot be picked.
void picker_list(const Position *position, MovePicker *picker);

// For when the picker lists nothing: any legal spot, or else NO_SPOT for the pass.
int waiting_move(const Position *position);

// Takes the move with the highest policy of those left, and returns its index in the lists.
int picker_next(MovePicker *picker);

#endif
