#include "gomocup/yixin.h"

#include "gomocup/swap2.h"

// Unlike BOARD, it may show a position just after the engine's own move.
bool yixin_board(Match *match, Stones listed) {
    bool has_moved = stones_count(&listed, OWN) == stones_count(&listed, OPPONENT) + 1;
    listed.board.turn = has_moved ? OPPONENT : OWN;
    match->stones = listed;
    return true;
}

bool yixin_show_info(Match *match, Text words) {
    (void)words;
    match->terms.shows_detail = true;
    output_number(&match->session->output, "MESSAGE INFO MAX_THREAD_NUM ", MAX_THREADS);
    return match_say(match, "");
}

static void say_two_digits(Match *match, int number) {
    output_signed(&match->session->output, number < 10 ? "0" : "", number);
}

bool yixin_show_forbid(Match *match, Text words) {
    (void)words;
    Rule rule = RULE_FREESTYLE;
    if (!match_require_started(match) ||
        !terms_rule(&match->terms, &rule, &match->session->refusal))
        return false;
    Board position = stones_position(&match->stones, rule);
    output_string(&match->session->output, "FORBID ");
    for (int cell = 0; cell < shape_cells(position.shape); cell++) {
        if (board_at(&position, cell) == NO_SIDE && !board_is_legal(&position, cell)) {
            say_two_digits(match, cell % position.shape.width);
            say_two_digits(match, cell / position.shape.width);
        }
    }
    return match_say(match, ".");
}

bool yixin_nbest(Match *match, Text words) {
    uint64_t top = 0;
    if (!match_require_started(match))
        return false;
    if (text_to_number(words, &top) == NUMBER_MALFORMED || top == 0)
        return refuse(&match->session->refusal, BAD_ARGUMENT,
                      "expected a number of moves, 1 or more, not %s", quote(words).string);
    return think_and_play(match, match->stones,
                          &(Query){.top = top < MAX_CELLS ? (int)top : MAX_CELLS});
}

bool yixin_hash_clear(Match *match, Text words) {
    (void)words;
    engine_release(&match->session->engine);
    return true;
}

bool yixin_swap2_step1(Match *match, Text words) {
    (void)words;
    Opening opening;
    if (!match_require_started(match) || !swap2_propose(match, &opening))
        return false;
    for (int i = 0; i < SWAP2_STONES && !match->session->leaving; i++) {
        output_signed(&match->session->output, "MESSAGE SWAP2 MOVE", i + 1);
        match_say_point(match, " ", " ", opening.cells[i]);
        match_say(match, "");
    }
    return true;
}

// If the engine stays white, Yixin-Board asks for the move by itself.
static bool answer_swap(Match *match, const char *label) {
    int move = NO_CELL;
    if (!match_require_started(match) || !swap2_choose(match, &match->stones, &move))
        return false;
    if (!match->session->leaving)
        output_word(&match->session->output, label, move == NO_CELL ? " YES\n" : " NO\n");
    return true;
}

bool yixin_swap2_step2(Match *match, Text words) {
    (void)words;
    return answer_swap(match, "MESSAGE SWAP2 SWAP1");
}

bool yixin_swap2_step3(Match *match, Text words) {
    (void)words;
    return answer_swap(match, "MESSAGE SWAP2 SWAP2");
}
