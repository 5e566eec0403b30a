#include "proof/threats/zone.h"

#include <string.h>

#include "rules/renju.h"

static void cap_slack(Zone *zone, int most) {
    if (most < zone->most_slack)
        zone->most_slack = most;
}

void zone_init(Zone *zone, const WindowCounts *counts) {
    zone->cell_words = words_for(shape_cells(counts->board.shape));
    zone->window_words = words_for(counts->window_count);
    zone->used = zone->barred = (CellSet){0};
    zone->most_slack = MOST_SLACK;
    for (int slack = 0; slack < MOST_SLACK; slack++)
        memset(zone->tight[slack], 0, (size_t)zone->window_words * sizeof(uint64_t));
}

void zone_keep_short(Zone *zone, const WindowCounts *counts, Side defender, int margin) {
    cap_slack(zone, counts->board.shape.k - margin);
    for (int slack = 0; slack < zone->most_slack; slack++) {
        const WindowList *list = &counts->lacking[defender][slack + margin];
        for (int i = 0; i < list->count; i++)
            if (counts_lacks(counts, list->window[i], defender, slack + margin))
                bits_add(zone->tight[slack], list->window[i]);
    }
}

bool zone_spend(Zone *zone, const WindowCounts *counts, Side defender, const int16_t cells[],
                int count) {
    uint64_t spent[WINDOW_WORDS];
    memset(spent, 0, (size_t)zone->window_words * sizeof *spent);
    for (const int16_t *cell = cells; cell < cells + count; cell++)
        for (int i = counts->through_start[*cell]; i < counts->through_start[*cell + 1]; i++)
            if (counts->marks[counts->through[i]][opponent(defender)] == 0)
                bits_add(spent, counts->through[i]);
    for (int i = 0; i < zone->window_words; i++) {
        if (spent[i] && (zone->most_slack == 0 || spent[i] & zone->tight[0][i]))
            return false;
        for (int slack = 1; slack <= zone->most_slack; slack++)
            zone->tight[slack - 1][i] |=
                slack < zone->most_slack ? spent[i] & zone->tight[slack][i] : spent[i];
    }
    return true;
}

void zone_spend_anywhere(Zone *zone) {
    for (int slack = 1; slack < zone->most_slack; slack++)
        for (int i = 0; i < zone->window_words; i++)
            zone->tight[slack - 1][i] |= zone->tight[slack][i];
    zone->most_slack -= zone->most_slack > 0;
}

CellSet zone_tight_cells(const Zone *zone, const WindowCounts *counts, Side defender) {
    CellSet cells;
    memset(&cells, zone->most_slack == 0 ? 0xFF : 0, sizeof cells);
    int16_t windows[MAX_WINDOWS];
    int count = zone->most_slack == 0 ? 0 : bits_list(zone->tight[0], zone->window_words, windows);
    for (int i = 0; i < count; i++)
        if (counts->marks[windows[i]][opponent(defender)] == 0)
            for (int j = 0; j < counts->board.shape.k; j++)
                bits_add(cells.word, window_cell(counts->windows[windows[i]], j));
    return cells;
}

void zone_merge(Zone *zone, const Zone *other) {
    cap_slack(zone, other->most_slack);
    for (int i = 0; i < zone->cell_words; i++) {
        zone->used.word[i] |= other->used.word[i];
        zone->barred.word[i] |= other->barred.word[i];
    }
    for (int slack = 0; slack < zone->most_slack; slack++)
        for (int i = 0; i < zone->window_words; i++)
            zone->tight[slack][i] |= other->tight[slack][i];
}

// ---- Where a mark can hurt

// Adds the cells just beyond the window's two ends, or only those that `owner` has.
static void add_ends(CellSet *cells, const WindowCounts *counts, int index, Side owner) {
    Shape shape = counts->board.shape;
    Window window = counts->windows[index];
    int across = window_cell(window, 1) % shape.width - window.first % shape.width;
    for (int i = -1; i <= shape.k; i += shape.k + 1) {
        int column = window.first % shape.width + i * across;
        int cell = window_cell(window, i);
        if (column >= 0 && column < shape.width && cell >= 0 && cell < shape_cells(shape) &&
            (owner == NO_SIDE || counts->owner[cell] == owner))
            bits_add(cells->word, cell);
    }
}

void zone_keep_legal(Zone *zone, const WindowCounts *counts, Side attacker, int cell) {
    if (counts->is_monotone)
        return;
    bits_add(zone->barred.word, cell);
    if (attacker != counts->board.restricted)
        return;
    CellSet scope = {0};
    bool has_two_threes = renju_scope(&counts->board, cell, scope.word);
    const CellSet *kept = has_two_threes ? &scope : &counts->owned[opponent(attacker)];
    for (int i = 0; i < zone->cell_words; i++) {
        zone->barred.word[i] |= scope.word[i];
        zone->used.word[i] |= scope.word[i] & kept->word[i];
    }
}

void zone_keep_finish(Zone *zone, const WindowCounts *counts, Side attacker, int cell) {
    if (counts->is_monotone)
        return;
    bits_add(zone->barred.word, cell);
    if (board_wants_exact(&counts->board, attacker))
        for (int i = counts->through_start[cell]; i < counts->through_start[cell + 1]; i++)
            if (counts_lacks(counts, counts->through[i], attacker, 1))
                add_ends(&zone->barred, counts, counts->through[i], NO_SIDE);
}

void zone_keep_foul(Zone *zone, const WindowCounts *counts, int cell) {
    CellSet scope = {0};
    renju_scope(&counts->board, cell, scope.word);
    for (int i = 0; i < zone->cell_words; i++) {
        zone->barred.word[i] |= scope.word[i];
        zone->used.word[i] |= scope.word[i];
    }
}

void zone_keep_overlines(Zone *zone, const WindowCounts *counts, Side defender) {
    if (counts->is_monotone || !board_wants_exact(&counts->board, defender))
        return;
    for (int missing = 0; missing <= 1; missing++) {
        const WindowList *list = &counts->lacking[defender][missing];
        for (int i = 0; i < list->count; i++)
            if (counts_lacks(counts, list->window[i], defender, missing))
                add_ends(&zone->used, counts, list->window[i], defender);
    }
}
