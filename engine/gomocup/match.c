#include "gomocup/match.h"

bool match_require_started(Match *match) {
    return match->started ||
           refuse(&match->session->refusal, BAD_POSITION, "there is no board; send START first");
}

bool match_say(Match *match, const char *words) {
    output_word(&match->session->output, words, "\n");
    return true;
}

void match_say_point(Match *match, const char *label, const char *separator, int cell) {
    int width = match->stones.board.shape.width;
    output_signed(&match->session->output, label, cell % width);
    output_signed(&match->session->output, separator, cell / width);
}

bool match_play(Match *match, Stones stones, int cell) {
    stones_play(&stones, cell, stones.board.turn);
    match->stones = stones;
    match_say_point(match, "", ",", cell);
    return match_say(match, "");
}

// A person reads this, so under Yixin-Board the points have the names that its board shows.
static void say_line(Match *match, const char *label, const RankedMove *move) {
    Output *output = &match->session->output;
    int rows = match->stones.board.shape.width;
    output_string(output, label);
    for (int i = 0; i < move->length; i++) {
        int cell = move->line[i];
        if (match->rows_first)
            output_signed(output, (char[]){' ', (char)('A' + cell / rows), 0}, rows - cell % rows);
        else
            match_say_point(match, " ", ",", cell);
    }
    match_say(match, "");
}

void match_say_ranking(Match *match, const Ranking *ranking) {
    Output *output = &match->session->output;
    for (int i = 0; i < ranking->count; i++) {
        const RankedMove *move = &ranking->moves[i];
        output_string(output, "MESSAGE");
        if (ranking->count > 1)
            output_signed(output, " rank ", i + 1);
        output_signed(output, " depth ", ranking->depth);
        output_signed(output, " score ", move->score);
        if (move->plies > 0)
            output_signed(output, " plies ", move->plies);
        say_line(match, " line", move);
    }
    if (match->rows_first && ranking->count > 0) {
        match_say_point(match, "MESSAGE REALTIME BEST ", ",", ranking->moves[0].cell);
        output_signed(output, "\nMESSAGE REALTIME VAL ", ranking->moves[0].score);
        say_line(match, "\nMESSAGE REALTIME PV", &ranking->moves[0]);
    }
}
