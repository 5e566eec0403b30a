#include "check/foul.h"

// A line through a cell, which is at MIDDLE, as far as it can matter. From the other side's first
// mark or the edge on, it is SHUT.
enum { MIDDLE = 5, SPAN = 2 * MIDDLE + 1 };
typedef enum { SHUT, EMPTY, OWN } Place;

static void read_line(const Grid *grid, const signed char holders[], int cell, int direction,
                      Place line[SPAN], Scope *scope) {
    for (int sign = -1; sign <= 1; sign += 2) {
        Place place = OWN;
        for (int i = 0; i <= MIDDLE; i++) {
            int next = place == SHUT ? NOWHERE : grid_along(grid, cell, direction, sign * i);
            place = SHUT;
            if (next != NOWHERE) {
                scope->has[next] = true;
                if (holders[next] == FREE || holders[next] == holders[cell])
                    place = holders[next] == FREE ? EMPTY : OWN;
            }
            line[MIDDLE + sign * i] = place;
        }
    }
}

// The length of the run through the middle, and where it starts.
static int run(const Place line[SPAN], int *start) {
    int end = *start = MIDDLE;
    while (*start > 0 && line[*start - 1] == OWN)
        --*start;
    while (end < SPAN && line[end] == OWN)
        end++;
    return end - *start;
}

static bool is_five(const Place line[SPAN]) {
    int start;
    return run(line, &start) == 5;
}

static bool is_straight_four(const Place line[SPAN]) {
    int start;
    return run(line, &start) == 4 && line[start - 1] == EMPTY && line[start - 2] != OWN &&
           line[start + 4] == EMPTY && line[start + 5] != OWN;
}

// Lists the places where one more mark would make it so. Returns their number.
static int ways_to(bool (*is_so)(const Place[SPAN]), Place line[SPAN], int places[SPAN]) {
    int count = 0;
    for (int place = 0; place < SPAN && !is_so(line); place++) {
        if (line[place] != EMPTY)
            continue;
        line[place] = OWN;
        if (is_so(line))
            places[count++] = place;
        line[place] = EMPTY;
    }
    return count;
}

typedef struct {
    bool is_five, is_foul;
} Verdict;

static Verdict judge(const Grid *grid, signed char holders[], Holder holder, int cell,
                     Scope *scope) {
    holders[cell] = (signed char)holder;
    Verdict verdict = {0};
    int fours = 0;
    int threes = 0;
    int opener_count[4];
    int openers[4][SPAN];
    for (int direction = 0; direction < 4; direction++) {
        Place line[SPAN];
        int unused[SPAN];
        read_line(grid, holders, cell, direction, line, scope);
        verdict.is_five |= is_five(line);
        verdict.is_foul |= run(line, unused) > 5;
        fours += is_straight_four(line) ? 1 : ways_to(is_five, line, unused);
        threes +=
            (opener_count[direction] = ways_to(is_straight_four, line, openers[direction])) > 0;
    }
    int real_threes = 0;
    scope->has_two_threes |= threes > 1;
    for (int direction = 0; threes > 1 && direction < 4; direction++) {
        bool is_real = false;
        for (int i = 0; i < opener_count[direction]; i++) {
            int opener = grid_along(grid, cell, direction, openers[direction][i] - MIDDLE);
            Verdict next = judge(grid, holders, holder, opener, scope);
            is_real |= !next.is_five && !next.is_foul;
        }
        real_threes += is_real;
    }
    holders[cell] = FREE;
    verdict.is_foul = !verdict.is_five && (verdict.is_foul || fours > 1 || real_threes > 1);
    return verdict;
}

bool is_foul(const Grid *grid, signed char holders[], Holder holder, int cell, Scope *scope) {
    return judge(grid, holders, holder, cell, scope).is_foul;
}
