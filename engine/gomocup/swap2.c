#include "gomocup/swap2.h"

#include <stdlib.h>

// Random openings compete in rounds of equal time, and the more even half goes on from each.
enum { ROUNDS = 5, OPENINGS = 1 << ROUNDS, SPREAD = 7 };

static const Query BEST_MOVE = {.top = 1, .is_for_play = true};

// Three stones within a square that may be anywhere, since the edge is what tames black's lead.
static Opening draw_opening(Shape shape, Random *random) {
    int width = shape.width < SPREAD ? shape.width : SPREAD;
    int height = shape.height < SPREAD ? shape.height : SPREAD;
    int corner = random_below(random, shape.height - height + 1) * shape.width;
    corner += random_below(random, shape.width - width + 1);
    Opening opening = {.imbalance = 0};
    int *cells = opening.cells;
    do {
        for (int i = 0; i < SWAP2_STONES; i++) {
            int place = random_below(random, width * height);
            cells[i] = corner + place / width * shape.width + place % width;
        }
    } while (cells[0] == cells[1] || cells[0] == cells[2] || cells[1] == cells[2]);
    return opening;
}

static Stones stones_of(const Opening *opening, Shape shape) {
    Stones stones;
    stones_clear(&stones, shape);
    for (int i = 0; i < SWAP2_STONES; i++)
        stones_play(&stones, opening->cells[i], stones.board.turn);
    return stones;
}

// Sorts the openings that there is time for, the most even first.
static void hold_round(Thinking *thinking, Opening openings[], int count) {
    Budget *budget = &thinking->budget;
    for (int i = 0; i < count && budget_check(budget); i++) {
        Opening opening = openings[i];
        Stones stones = stones_of(&opening, thinking->match->stones.board.shape);
        Limits limits = budget_narrow(budget, (uint64_t)(count - i));
        opening.imbalance = abs(thinking_search(thinking, &stones, &BEST_MOVE)->score);
        budget_set_limits(budget, limits);
        int place = i;
        for (; place > 0 && openings[place - 1].imbalance > opening.imbalance; place--)
            openings[place] = openings[place - 1];
        openings[place] = opening;
    }
}

bool swap2_propose(Match *match, Opening *opening) {
    Shape shape = match->stones.board.shape;
    Stones empty;
    stones_clear(&empty, shape);
    Thinking thinking;
    if (!thinking_begin(&thinking, match, &empty))
        return false;
    thinking.shows_detail = false;
    if (budget_is_unlimited(&thinking.budget))
        budget_set_limits(&thinking.budget, (Limits){DEFAULT_NODES, NO_LIMIT});

    Opening openings[OPENINGS];
    for (int i = 0; i < OPENINGS; i++)
        openings[i] = draw_opening(shape, &match->random);
    for (int left = ROUNDS; left > 0; left--) {
        Limits limits = budget_narrow(&thinking.budget, (uint64_t)left);
        hold_round(&thinking, openings, 1 << left);
        budget_set_limits(&thinking.budget, limits);
    }
    *opening = openings[0];
    if (thinking_end(&thinking))
        match->stones = stones_of(opening, shape);
    return true;
}

bool swap2_choose(Match *match, const Stones *stones, int *move) {
    int count = stones->board.marks;
    if (count != SWAP2_STONES && count != SWAP2_MOST_STONES)
        return refuse(&match->session->refusal, BAD_POSITION,
                      "Swap2 has a choice at 3 or 5 stones, not at %d", count);
    Thinking thinking;
    if (!thinking_begin(&thinking, match, stones))
        return false;
    const RankedMove *best = thinking_search(&thinking, stones, &BEST_MOVE);
    *move = best->score >= 0 ? best->cell : NO_CELL;
    thinking_end(&thinking);
    return true;
}

static bool answer_with_opening(Match *match) {
    Opening opening;
    if (!swap2_propose(match, &opening))
        return false;
    if (match->session->leaving)
        return true;
    for (int i = 0; i < SWAP2_STONES; i++)
        match_say_point(match, i ? " " : "", ",", opening.cells[i]);
    return match_say(match, "");
}

bool swap2_answer(Match *match, Stones listed) {
    if (listed.board.marks == 0)
        return answer_with_opening(match);
    int move = NO_CELL;
    if (!swap2_choose(match, &listed, &move))
        return false;
    if (match->session->leaving)
        return true;
    if (move != NO_CELL)
        return match_play(match, listed, move);
    stones_swap(&listed);
    match->stones = listed;
    return match_say(match, "SWAP");
}
