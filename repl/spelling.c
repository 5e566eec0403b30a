#include "spelling.h"

#include <limits.h>

static int least(int a, int b) {
    return a < b ? a : b;
}

static bool same(char a, char b) {
    return ascii_lower(a) == ascii_lower(b);
}

int spelling_distance(Text typed, Text meant) {
    if (typed.length > MAX_SPELLED_LENGTH || meant.length > MAX_SPELLED_LENGTH)
        return INT_MAX;
    // edits[i][j] is the distance between the first i typed letters and the first j meant.
    int edits[MAX_SPELLED_LENGTH + 1][MAX_SPELLED_LENGTH + 1] = {{0}};
    for (int i = 0; i <= MAX_SPELLED_LENGTH; i++)
        edits[i][0] = edits[0][i] = i;
    for (size_t i = 1; i <= typed.length; i++) {
        for (size_t j = 1; j <= meant.length; j++) {
            int best = edits[i - 1][j - 1] + (same(typed.at[i - 1], meant.at[j - 1]) ? 0 : 1);
            best = least(best, least(edits[i - 1][j], edits[i][j - 1]) + 1);
            if (i > 1 && j > 1 && same(typed.at[i - 1], meant.at[j - 2]) &&
                same(typed.at[i - 2], meant.at[j - 1]))
                best = least(best, edits[i - 2][j - 2] + 1);
            edits[i][j] = best;
        }
    }
    return edits[typed.length][meant.length];
}
