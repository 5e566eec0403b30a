#include "proof/main_line.h"

#include "proof/short_win.h"

// A lemma may be of a position with fewer marks, so its moves may be taken already. And it lists
// no defence that loses like a pass.
static int winning_move(WindowCounts *counts, ProvedWin *win) {
    int cell;
    if (win->lemma && !win->lemma->is_run && counts->owner[win->lemma->move] == NO_SIDE)
        return win->lemma->move;
    Lemma *lemma = win->lemma;
    win->lemma = NULL;
    int plies = short_win(counts, win->winner, &cell);
    if (plies)
        return plies <= win->plies ? cell : NO_CELL;
    Budget budget = budget_start((Limits){NO_LIMIT, NO_LIMIT}, NULL, NULL);
    FourRun run;
    if (fours_glance(counts, win->winner, win->plies, &budget, &run))
        return run.cell[0];
    return lemma && counts->owner[lemma->move] == NO_SIDE ? lemma->move : NO_CELL;
}

static int longest_defence(const WindowCounts *counts, ProvedWin *win) {
    Refutation longest = {0};
    for (int i = 0; win->lemma && i < win->lemma->count; i++) {
        Refutation next = lemma_refutations(win->lemma)[i];
        if (counts->owner[next.cell] == NO_SIDE &&
            (!longest.lemma || next.lemma->plies > longest.lemma->plies))
            longest = next;
    }
    win->lemma = longest.lemma;
    return longest.lemma ? longest.cell : counts_likeliest_cell(counts, opponent(win->winner));
}

int main_line(WindowCounts *counts, ProvedWin win, int16_t line[], int capacity) {
    int length = 0;
    for (; length < capacity && win.plies > 0; win.plies--, win.mover = opponent(win.mover)) {
        int cell =
            win.mover == win.winner ? winning_move(counts, &win) : longest_defence(counts, &win);
        if (cell == NO_CELL)
            break;
        if (board_makes_line(&counts->board, cell, win.mover))
            win.plies = 0;
        counts_mark(counts, cell, win.mover);
        line[length++] = (int16_t)cell;
    }
    for (int i = length - 1; i >= 0; i--)
        counts_unmark(counts, line[i]);
    return length;
}
