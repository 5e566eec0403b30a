#include "gomocup/standard.h"

#include "gomocup/thinking.h"

enum { FIVE = 5 };

bool standard_board(Match *match, Stones listed) {
    listed.board.turn = OWN;
    return think_and_play(match, listed, &(Query){.top = 1, .is_for_play = true});
}

static bool start_game(Match *match, int width, int height, bool rows_first) {
    Shape shape = {width, height, FIVE};
    if (!shape_is_valid(shape))
        return refuse(&match->session->refusal, BAD_ARGUMENT,
                      "unsupported size: sides are 3 to 26, and the longer is at least 5");
    stones_clear(&match->stones, shape);
    match_clock_new_game(&match->terms.clock);
    match->started = true;
    match->rows_first = rows_first;
    match->terms.is_yixin |= rows_first;
    return match_say(match, "OK");
}

// Yixin-Board gives the columns and then the rows, though its points have the row first.
bool standard_start(Match *match, Text words) {
    Refusal *refusal = &match->session->refusal;
    int columns = 0;
    int rows = 0;
    if (!read_numbers(text_take_word(&words), "a size", 1, &columns, refusal))
        return false;
    if (words.length == 0)
        return start_game(match, columns, columns, false);
    return read_numbers(words, "a size", 1, &rows, refusal) &&
           start_game(match, rows, columns, true);
}

bool standard_rectstart(Match *match, Text words) {
    int sides[2] = {0};
    return read_numbers(words, "WIDTH,HEIGHT", 2, sides, &match->session->refusal) &&
           start_game(match, sides[0], sides[1], false);
}

bool standard_restart(Match *match, Text words) {
    (void)words;
    Shape shape = match->stones.board.shape;
    return match_require_started(match) &&
           start_game(match, shape.width, shape.height, match->rows_first);
}

bool standard_begin(Match *match, Text words) {
    (void)words;
    if (!match_require_started(match))
        return false;
    if (match->stones.board.marks > 0)
        return refuse(&match->session->refusal, BAD_POSITION,
                      "BEGIN needs an empty board; send RESTART first");
    return standard_board(match, match->stones);
}

bool standard_turn(Match *match, Text words) {
    Refusal *refusal = &match->session->refusal;
    int point[2] = {0};
    Stones stones = match->stones;
    return match_require_started(match) && read_numbers(words, "X,Y", 2, point, refusal) &&
           stones_put(&stones, point, OPPONENT, refusal) && standard_board(match, stones);
}

bool standard_takeback(Match *match, Text words) {
    Refusal *refusal = &match->session->refusal;
    int point[2] = {0};
    return match_require_started(match) && read_numbers(words, "X,Y", 2, point, refusal) &&
           stones_take_back(&match->stones, point, refusal) && match_say(match, "OK");
}

bool standard_info(Match *match, Text words) {
    terms_read(&match->terms, words);
    return true;
}

bool standard_about(Match *match, Text words) {
    (void)words;
    return match_say(match, "name=\"ttt-engine\", version=\"" TTT_VERSION "\"");
}

bool standard_end(Match *match, Text words) {
    (void)words;
    match->session->leaving = true;
    return true;
}
