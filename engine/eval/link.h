// How a side's threats bear on the cells round them. A crossing tells what one mark would make, but
// a win is a chain of threats, each in line with the next and none giving the defender one back.
#ifndef TTT_EVAL_LINK_H
#define TTT_EVAL_LINK_H

#include "eval/crossing.h"
#include "eval/padded_cell.h"

// Each cell where a side has THREAT_THREE or better gives it these links:
//
//  - for each ray, one to its own heat and one to its rival's. They tell the threat, the kind of
//    pattern in that ray, and how many cells within LINK_REACH are hot and how many warm;
//  - one to the rival's threat in the same cell.
enum { LINK_REACH = 3, LINKS_PER_CELL = 2 * DIRECTIONS + 1 };

// Links to heat come in a group for each threat and kind of ray. A link's place in its group is
// just the sum of the heat. The rival's count back from the end, where they fill the gaps.
enum { MOST_HEATED = 2 * LINK_REACH, GROUP_LINKS = HOT * HOT, LAST_IN_GROUP = GROUP_LINKS - 1 };
enum { LINKED_THREATS = THREATS - THREAT_THREE, RAY_KINDS = 7 };
enum { HEAT_LINKS = LINKED_THREATS * RAY_KINDS * GROUP_LINKS };
enum { LINKS = HEAT_LINKS + LINKED_THREATS * THREATS };

typedef struct {
    int count;
    uint32_t numbers[LINKS_PER_CELL * MAX_CELLS];
} Links;

// So many empty crossings must lie before the first spot and after the last.
enum { LINK_MARGIN = LINK_REACH * (ROW_SPOTS + 1) };

// Lists the links of `side` from the spots of `threes`. The arrays are a Position's.
void links_list(const uint32_t *patterns, const CrossingPair *crossings, const SpotSet *threes,
                Side side, Links *links);

#endif
