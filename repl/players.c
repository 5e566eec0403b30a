#include "players.h"

const char *const OPPONENT_WORDS[] = {"human", "computer", NULL};
const char *const LEVEL_WORDS[] = {"random", "easy", "medium", "best", NULL};

bool parse_opponent(Text text, Opponent *opponent) {
    int index = text_find(text, OPPONENT_WORDS);
    if (index >= 0)
        *opponent = (Opponent)index;
    return index >= 0;
}

bool parse_level(Text text, Level *level) {
    int index = text_find(text, LEVEL_WORDS);
    if (index >= 0)
        *level = (Level)index;
    return index >= 0;
}
