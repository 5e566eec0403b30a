#include "gomocup/swap2.h"

#include "coach/swap2.h"

bool match_propose_opening(Match *match, int cells[SWAP2_MARKS]) {
    Stones stones;
    stones_clear(&stones, match->stones.board.shape);
    Thinking thinking;
    if (!thinking_begin(&thinking, match, &stones))
        return false;
    thinking.shows_detail = false;
    Board empty = stones_position(&stones, thinking.rule);
    swap2_place(&match->session->search, &empty, SWAP2_MARKS, &match->random, &thinking.budget,
                cells);
    for (int i = 0; i < SWAP2_MARKS; i++)
        stones_play(&stones, cells[i], stones.board.turn);
    if (thinking_end(&thinking))
        match->stones = stones;
    return true;
}

bool match_choose_colour(Match *match, const Stones *stones, int *move) {
    Session *session = match->session;
    int count = stones->board.marks;
    if (count != SWAP2_MARKS && count != SWAP2_MOST_MARKS)
        return refuse(&session->refusal, BAD_POSITION,
                      "Swap2 has a choice at 3 or 5 stones, not at %d", count);
    Thinking thinking;
    if (!thinking_begin(&thinking, match, stones))
        return false;
    Board position = stones_position(stones, thinking.rule);
    Choice choice = swap2_choose(&session->search, &position, false, &thinking.budget);
    bool stays = (choice == CHOICE_X) == (position.turn == SIDE_X);
    *move = stays ? session->search.ranking.moves[0].cell : NO_CELL;
    if (thinking.shows_detail && !session->leaving)
        match_say_ranking(match, &session->search.ranking);
    thinking_end(&thinking);
    return true;
}

static bool answer_with_opening(Match *match) {
    int cells[SWAP2_MARKS];
    if (!match_propose_opening(match, cells))
        return false;
    if (match->session->leaving)
        return true;
    for (int i = 0; i < SWAP2_MARKS; i++)
        match_say_point(match, i ? " " : "", ",", cells[i]);
    return match_say(match, "");
}

bool swap2_answer(Match *match, Stones listed) {
    if (listed.board.marks == 0)
        return answer_with_opening(match);
    int move = NO_CELL;
    if (!match_choose_colour(match, &listed, &move))
        return false;
    if (match->session->leaving)
        return true;
    if (move != NO_CELL)
        return match_play(match, listed, move);
    stones_swap(&listed);
    match->stones = listed;
    return match_say(match, "SWAP");
}
