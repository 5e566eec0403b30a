#include "client/game.h"

#include <limits.h>
#include <stdio.h>

const char *const SIDE_WORDS[] = {"x", "o", NULL};
const char *const RESULT_WORDS[] = {"x", "o", "draw", "none", NULL};
const char *const VALUE_WORDS[] = {"unknown", "win", "draw", "loss", NULL};
const char *const RULE_WORDS[] = {"freestyle", "exact", "renju", NULL};
const char *const OPPONENT_WORDS[] = {"human", "computer", NULL};
const char *const LEVEL_WORDS[] = {"random", "easy", "medium", "best", "hard", "1", "2", "3",
                                   "4",      "5",    "6",      "7",    "8",    "9", NULL};

bool parse_opponent(Text text, Opponent *opponent) {
    int index = text_find(text, OPPONENT_WORDS);
    if (index >= 0)
        *opponent = (Opponent)index;
    return index >= 0;
}

bool parse_level(Text text, ComputerLevel *level) {
    int index = text_find(text, LEVEL_WORDS);
    if (index >= 0)
        *level = (ComputerLevel)index;
    return index >= 0;
}

bool parse_seconds(Text text, int *ms) {
    Text whole;
    (void)text_take_until(&text, '.', &whole);
    int seconds = 0;
    if (whole.length > 0 && !text_to_int(whole, 0, MAX_SECONDS, &seconds))
        return false;
    int total = seconds * 1000;
    for (int worth = 100, digit; text.length > 0; text = text_after(text, 1), worth /= 10) {
        if (!text_to_int((Text){text.start, 1}, 0, 9, &digit))
            return false;
        total += digit * worth;
    }
    if (total == 0 || total > MAX_SECONDS * 1000)
        return false;
    *ms = total;
    return true;
}

bool parse_side(Text text, Side *side) {
    int index = text_find(text, SIDE_WORDS);
    if (index >= 0)
        *side = (Side)index;
    return index >= 0;
}

bool parse_size(Text text, Setup *setup) {
    Text width;
    bool square = !text_take_until(&text, 'x', &width);
    return text_to_int(width, 0, INT_MAX, &setup->width) &&
           text_to_int(square ? width : text, 0, INT_MAX, &setup->height);
}

bool parse_k(Text text, Setup *setup) {
    return text_to_int(text, 1, INT_MAX, &setup->k);
}

bool parse_rule(Text text, Setup *setup) {
    int index = text_find(text, RULE_WORDS);
    if (index >= 0)
        setup->rule = (GameRule)index;
    return index >= 0;
}

NewRequest setup_request(Setup setup) {
    char k[16] = "";
    if (setup.k > 0)
        (void)snprintf(k, sizeof k, " k=%d", setup.k);
    NewRequest request;
    (void)snprintf(request.text, sizeof request.text, "new size=%dx%d%s first=%s rule=%s%s",
                   setup.width, setup.height, k, SIDE_WORDS[setup.first],
                   RULE_WORDS[setup.rule == RULE_UNKNOWN ? RULE_FREESTYLE : setup.rule],
                   setup.is_swap2 ? " opening=swap2" : "");
    return request;
}
