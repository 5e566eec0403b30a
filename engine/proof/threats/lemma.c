#include "proof/threats/lemma.h"

#include <assert.h>
#include <string.h>

#include "proof/cells.h"

// ---- Relevance zones

static void cap_slack(Zone *zone, int most) {
    if (most < zone->most_slack)
        zone->most_slack = most;
}

void zone_init(Zone *zone, const WindowCounts *counts) {
    zone->cell_words = words_for(shape_cells(counts->board.shape));
    zone->window_words = words_for(counts->window_count);
    zone->used = (CellSet){0};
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
    for (int i = 0; i < zone->cell_words; i++)
        zone->used.word[i] |= other->used.word[i];
    for (int slack = 0; slack < zone->most_slack; slack++)
        for (int i = 0; i < zone->window_words; i++)
            zone->tight[slack][i] |= other->tight[slack][i];
}

// ---- The layout of a lemma's words

enum { ATTACKER_SET, DEFENDER_SET, USED_SET, CELL_SETS };

static size_t cell_set_at(const Lemma *lemma, int set) {
    return (size_t)set * lemma->cell_words;
}

static size_t tight_set_at(const Lemma *lemma, int slack) {
    return cell_set_at(lemma, CELL_SETS) + (size_t)slack * lemma->window_words;
}

size_t lemma_bytes(const Lemma *lemma) {
    size_t tail = !lemma->is_run ? (size_t)lemma->count * sizeof(Refutation)
                                 : (size_t)lemma->plies * sizeof(int16_t);
    return sizeof(Lemma) + tight_set_at(lemma, lemma->most_slack) * sizeof(uint64_t) + tail;
}

static const uint64_t *attacker_marks(const Lemma *lemma) {
    return lemma->words + cell_set_at(lemma, ATTACKER_SET);
}

const uint64_t *lemma_defender_marks(const Lemma *lemma) {
    return lemma->words + cell_set_at(lemma, DEFENDER_SET);
}

Refutation *lemma_refutations(Lemma *lemma) {
    return (Refutation *)(lemma->words + tight_set_at(lemma, lemma->most_slack));
}

static int16_t *lemma_run(Lemma *lemma) {
    return (int16_t *)(lemma->words + tight_set_at(lemma, lemma->most_slack));
}

// ---- Where a lemma holds

// If the lemma fits, sets `zone` to the slack that the defender's extra marks leave.
static bool fit(const Lemma *lemma, const WindowCounts *counts, Side attacker, Zone *zone) {
    Side defender = opponent(attacker);
    const uint64_t *used = lemma->words + cell_set_at(lemma, USED_SET);
    CellSet extra;
    for (int i = 0; i < lemma->cell_words; i++) {
        if (attacker_marks(lemma)[i] & ~counts->owned[attacker].word[i] ||
            used[i] & counts->owned[defender].word[i])
            return false;
        extra.word[i] = counts->owned[defender].word[i] & ~lemma_defender_marks(lemma)[i];
        zone->used.word[i] = used[i];
    }
    zone->cell_words = lemma->cell_words;
    zone->window_words = lemma->window_words;
    zone->most_slack = lemma->most_slack;
    for (int slack = 0; slack < lemma->most_slack; slack++)
        memcpy(zone->tight[slack], lemma->words + tight_set_at(lemma, slack),
               lemma->window_words * sizeof(uint64_t));
    int16_t cells[MAX_CELLS];
    for (int i = bits_list(extra.word, lemma->cell_words, cells) - 1; i >= 0; i--)
        if (!zone_spend(zone, counts, defender, &cells[i], 1))
            return false;
    return true;
}

bool lemma_fits(const Lemma *lemma, const WindowCounts *counts, Side attacker) {
    Zone zone;
    return fit(lemma, counts, attacker, &zone);
}

// Takes out of `open` the defences that the lemma answers, and returns them. `zone` is from `fit`.
// A mark that the lemma's own position has is not an extra one.
static CellSet take_answered(const Lemma *lemma, const WindowCounts *counts, Side attacker,
                             uint64_t open[], const Zone *zone) {
    CellSet answered = {0};
    CellSet tight = zone_tight_cells(zone, counts, opponent(attacker));
    for (int i = 0; i < lemma->cell_words; i++) {
        answered.word[i] =
            open[i] & ~zone->used.word[i] & (~tight.word[i] | lemma_defender_marks(lemma)[i]);
        open[i] ^= answered.word[i];
    }
    return answered;
}

void lemma_remove_answered(const Lemma *lemma, const WindowCounts *counts, Side attacker,
                           uint64_t open[]) {
    Zone zone;
    if (fit(lemma, counts, attacker, &zone))
        take_answered(lemma, counts, attacker, open, &zone);
}

// ---- Making lemmas

// With the position as it is before the lemma's move.
static Lemma *new_lemma(Arena *arena, const WindowCounts *counts, Side attacker, Lemma head,
                        Zone *zone) {
    zone_keep_short(zone, counts, opponent(attacker), 1);
    head.cell_words = (uint8_t)zone->cell_words;
    head.window_words = (uint8_t)zone->window_words;
    head.most_slack = (uint8_t)zone->most_slack;
    Lemma *lemma = arena_take(arena, lemma_bytes(&head));
    if (!lemma)
        return NULL;
    *lemma = head;
    const CellSet *sets[] = {&counts->owned[attacker], &counts->owned[opponent(attacker)],
                             &zone->used};
    for (int set = 0; set < CELL_SETS; set++)
        memcpy(lemma->words + cell_set_at(lemma, set), sets[set],
               lemma->cell_words * sizeof(uint64_t));
    for (int slack = 0; slack < zone->most_slack; slack++)
        memcpy(lemma->words + tight_set_at(lemma, slack), zone->tight[slack],
               lemma->window_words * sizeof(uint64_t));
    return lemma;
}

// After a four, the defender may play anywhere, and that must not finish a line.
Lemma *lemma_of_run(Arena *arena, WindowCounts *counts, Side attacker, const FourRun *run) {
    Zone zone;
    zone_init(&zone, counts);
    for (int ply = 0; ply < run->plies; ply++)
        bits_add(zone.used.word, run->cell[ply]);
    for (int ply = 0; ply < run->plies - 2; ply++) {
        counts_mark(counts, run->cell[ply], ply % 2 ? opponent(attacker) : attacker);
        if (ply % 2 == 0)
            zone_keep_short(&zone, counts, opponent(attacker), 2);
    }
    for (int ply = run->plies - 3; ply >= 0; ply--)
        counts_unmark(counts, run->cell[ply]);
    Lemma head = {.move = run->cell[0], .plies = (int16_t)run->plies, .is_run = true};
    Lemma *lemma = new_lemma(arena, counts, attacker, head, &zone);
    if (lemma)
        memcpy(lemma_run(lemma), run->cell, (size_t)run->plies * sizeof *run->cell);
    return lemma;
}

// The lemma for an AND node, in the making. Its zone is the union of those of its refutations, each
// less the slack that the defences which it answers take up.
typedef struct {
    const WindowCounts *counts;
    Side attacker;
    CellSet open;
    Zone zone;
    int plies; // of the longest lemma in it
    Lemma *rest;
    int count;
    Refutation refutations[MAX_CELLS];
} LemmaBuilder;

static void depend_on(LemmaBuilder *builder, const Lemma *lemma, const Zone *zone) {
    zone_merge(&builder->zone, zone);
    if (lemma->plies > builder->plies)
        builder->plies = lemma->plies;
}

// Any other reply loses to the four, provided that it finishes no line.
static void build_block(LemmaBuilder *builder, int block) {
    builder->open = (CellSet){0};
    bits_add(builder->open.word, block);
    bits_add(builder->zone.used.word, block);
    zone_keep_short(&builder->zone, builder->counts, opponent(builder->attacker), 2);
}

// The lemma for the pass answers every defence outside its zone.
static void build_pass(LemmaBuilder *builder, Lemma *lemma) {
    Zone zone;
    if (!fit(lemma, builder->counts, builder->attacker, &zone))
        return;
    CellSet answered =
        take_answered(lemma, builder->counts, builder->attacker, builder->open.word, &zone);
    if (cell_set_is_empty(&answered))
        return;
    zone_spend_anywhere(&zone);
    depend_on(builder, lemma, &zone);
    builder->rest = lemma;
}

// A lemma answers its own defence, and every other that is open and outside its zone.
static void build_refutation(LemmaBuilder *builder, Refutation refutation) {
    Lemma *lemma = refutation.lemma;
    Zone zone;
    if (!fit(lemma, builder->counts, builder->attacker, &zone))
        return;
    CellSet answered =
        take_answered(lemma, builder->counts, builder->attacker, builder->open.word, &zone);
    // If its own defence is still open, that is in no open window, and so needs no slack.
    if (bits_have(builder->open.word, refutation.cell)) {
        bits_remove(builder->open.word, refutation.cell);
        bits_add(answered.word, refutation.cell);
    }
    int16_t cells[MAX_CELLS];
    int count = bits_list(answered.word, lemma->cell_words, cells);
    int extra_count = 0;
    for (int i = 0; i < count; i++) {
        builder->refutations[builder->count++] = (Refutation){lemma, cells[i]};
        if (!bits_have(lemma_defender_marks(lemma), cells[i]))
            cells[extra_count++] = cells[i];
    }
    bool fits = zone_spend(&zone, builder->counts, opponent(builder->attacker), cells, extra_count);
    assert(fits);
    if (fits && count > 0)
        depend_on(builder, lemma, &zone);
}

Lemma *lemma_of_defences(Arena *arena, WindowCounts *counts, Side attacker,
                         const RefutedDefences *defences) {
    LemmaBuilder builder;
    builder.counts = counts;
    builder.attacker = attacker;
    builder.open = counts_free_cells(counts, defences->is_symmetric);
    builder.plies = builder.count = 0;
    builder.rest = NULL;
    zone_init(&builder.zone, counts);
    if (defences->after_pass)
        build_pass(&builder, defences->after_pass);
    else
        build_block(&builder, defences->refuted->refutation.cell);
    for (const RefutationList *refuted = defences->refuted; refuted; refuted = refuted->next)
        build_refutation(&builder, refuted->refutation);
    assert(cell_set_is_empty(&builder.open));
    if (defences->is_symmetric) { // any extra mark would spoil the symmetry
        builder.zone.used = counts_free_cells(counts, false);
        builder.zone.most_slack = 0;
    }

    bool moves = defences->move != NO_CELL;
    Lemma head = {.rest = builder.rest,
                  .move = (int16_t)defences->move,
                  .plies = (int16_t)(builder.plies + 1 + moves),
                  .count = (int16_t)builder.count,
                  .is_four = !defences->after_pass};
    if (moves) {
        bits_add(builder.zone.used.word, defences->move);
        counts_unmark(counts, defences->move);
    }
    Lemma *lemma = new_lemma(arena, counts, attacker, head, &builder.zone);
    if (moves)
        counts_mark(counts, defences->move, attacker);
    if (lemma)
        memcpy(lemma_refutations(lemma), builder.refutations,
               (size_t)builder.count * sizeof(Refutation));
    return lemma;
}

// ---- Writing lemmas as the steps of a certificate

typedef struct {
    Side attacker;
    Certificate *certificate;
    Budget *budget;
} LemmaWriter;

static void count_citations(Lemma *lemma, Budget *budget) {
    if (!lemma || lemma->citations++ > 0 || !budget_spend(budget, 1))
        return;
    count_citations(lemma->rest, budget);
    for (int i = 0; i < lemma->count; i++)
        count_citations(lemma_refutations(lemma)[i].lemma, budget);
}

static Citation cite(Lemma *lemma) {
    return (Citation){lemma->step, --lemma->citations == 0};
}

// Writes the fours of a run, the last first.
static StepNumber write_run(const LemmaWriter *writer, const int16_t *run, int plies,
                            CellSet owned[2]) {
    StepHead head = {writer->attacker, owned, run[0]};
    if (plies == 1)
        return certificate_step(writer->certificate, head, NULL, 0);
    Citation then = {0};
    if (plies > 3) {
        bits_add(owned[writer->attacker].word, run[0]);
        bits_add(owned[opponent(writer->attacker)].word, run[1]);
        then = (Citation){write_run(writer, run + 2, plies - 2, owned), true};
        bits_remove(owned[writer->attacker].word, run[0]);
        bits_remove(owned[opponent(writer->attacker)].word, run[1]);
    }
    return certificate_threat(writer->certificate, head, run[1], then, run[2]);
}

static StepNumber write_own_step(const LemmaWriter *writer, Lemma *lemma) {
    CellSet owned[2] = {0};
    size_t bytes = lemma->cell_words * sizeof(uint64_t);
    memcpy(&owned[writer->attacker], attacker_marks(lemma), bytes);
    memcpy(&owned[opponent(writer->attacker)], lemma_defender_marks(lemma), bytes);
    if (lemma->is_run)
        return write_run(writer, lemma_run(lemma), lemma->plies, owned);
    StepHead head = {writer->attacker, owned, lemma->move};
    const Refutation *refutations = lemma_refutations(lemma);
    if (lemma->is_four)
        return certificate_threat(writer->certificate, head, refutations[0].cell,
                                  cite(refutations[0].lemma), NO_CELL);
    Answer answers[MAX_CELLS + 1];
    int count = 0;
    for (; count < lemma->count; count++)
        answers[count] = (Answer){refutations[count].cell, .step = cite(refutations[count].lemma)};
    if (lemma->rest)
        answers[count++] = (Answer){NO_CELL, .step = cite(lemma->rest)};
    return certificate_step(writer->certificate, head, answers, count);
}

static void write_with_premises(const LemmaWriter *writer, Lemma *lemma) {
    if (!lemma || lemma->step || !budget_spend(writer->budget, 1))
        return;
    write_with_premises(writer, lemma->rest);
    for (int i = 0; i < lemma->count; i++)
        write_with_premises(writer, lemma_refutations(lemma)[i].lemma);
    if (!writer->budget->spent)
        lemma->step = write_own_step(writer, lemma);
}

StepNumber lemma_write(Lemma *lemma, Side attacker, Certificate *certificate, Budget *budget) {
    count_citations(lemma, budget);
    write_with_premises(&(LemmaWriter){attacker, certificate, budget}, lemma);
    return lemma->step;
}
