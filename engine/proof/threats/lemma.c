#include "proof/threats/lemma.h"

#include <assert.h>
#include <string.h>

#include "proof/cells.h"

// ---- The layout of a lemma's words

// The last is left out where a mark never hurts.
enum { ATTACKER_SET, DEFENDER_SET, USED_SET, BARRED_SET, CELL_SETS };

static size_t cell_set_at(const Lemma *lemma, int set) {
    return (size_t)set * lemma->cell_words;
}

static size_t tight_set_at(const Lemma *lemma, int slack) {
    return cell_set_at(lemma, lemma->cell_sets) + (size_t)slack * lemma->window_words;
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
    const uint64_t *barred = lemma->words + cell_set_at(lemma, BARRED_SET);
    CellSet extra;
    for (int i = 0; i < lemma->cell_words; i++) {
        zone->used.word[i] = used[i];
        zone->barred.word[i] = lemma->cell_sets > BARRED_SET ? barred[i] : 0;
        uint64_t attacks = attacker_marks(lemma)[i] ^ counts->owned[attacker].word[i];
        uint64_t defences = lemma_defender_marks(lemma)[i] ^ counts->owned[defender].word[i];
        if (attacks & (attacker_marks(lemma)[i] | zone->barred.word[i]) || defences & used[i])
            return false;
        extra.word[i] = defences & counts->owned[defender].word[i];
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
    zone_keep_overlines(zone, counts, opponent(attacker));
    head.cell_sets = counts->is_monotone ? BARRED_SET : CELL_SETS;
    head.cell_words = (uint8_t)zone->cell_words;
    head.window_words = (uint8_t)zone->window_words;
    head.most_slack = (uint8_t)zone->most_slack;
    Lemma *lemma = arena_take(arena, lemma_bytes(&head));
    if (!lemma)
        return NULL;
    *lemma = head;
    const CellSet *sets[] = {&counts->owned[attacker], &counts->owned[opponent(attacker)],
                             &zone->used, &zone->barred};
    for (int set = 0; set < head.cell_sets; set++)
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
        if (ply % 2 == 1) {
            counts_mark(counts, run->cell[ply], opponent(attacker));
            zone_keep_overlines(&zone, counts, opponent(attacker));
            continue;
        }
        zone_keep_legal(&zone, counts, attacker, run->cell[ply]);
        counts_mark(counts, run->cell[ply], attacker);
        zone_keep_short(&zone, counts, opponent(attacker), 2);
        zone_keep_finish(&zone, counts, attacker, run->cell[ply + 1]);
    }
    int last = run->cell[run->plies - 1];
    zone_keep_finish(&zone, counts, attacker, last);
    if (run->plies > 1 && run->cell[run->plies - 2] == last)
        zone_keep_foul(&zone, counts, last);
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
    WindowCounts *counts;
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
    builder->plies = 1;
    bits_add(builder->zone.used.word, block);
    zone_keep_finish(&builder->zone, builder->counts, builder->attacker, block);
    zone_keep_short(&builder->zone, builder->counts, opponent(builder->attacker), 2);
}

// The lemma for the pass answers every defence outside its zone. Where a mark can hurt it is always
// needed, since in another position the defender may have nothing but fouls.
static void build_pass(LemmaBuilder *builder, Lemma *lemma) {
    Zone zone;
    if (!fit(lemma, builder->counts, builder->attacker, &zone))
        return;
    CellSet answered =
        take_answered(lemma, builder->counts, builder->attacker, builder->open.word, &zone);
    if (cell_set_is_empty(&answered) && builder->counts->is_monotone)
        return;
    zone_spend_anywhere(&zone);
    depend_on(builder, lemma, &zone);
    builder->rest = lemma;
}

// The lemma for one defence answers every other that is open and outside its zone.
static void build_others(LemmaBuilder *builder, Lemma *lemma) {
    Zone zone;
    if (!fit(lemma, builder->counts, builder->attacker, &zone))
        return;
    CellSet answered =
        take_answered(lemma, builder->counts, builder->attacker, builder->open.word, &zone);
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

// A defence that its own lemma has left open is in no open window, or is a mark that the lemma
// uses.
static void build_own(LemmaBuilder *builder, Refutation refutation) {
    bits_remove(builder->open.word, refutation.cell);
    builder->refutations[builder->count++] = refutation;
    if (!refutation.lemma) {
        zone_keep_foul(&builder->zone, builder->counts, refutation.cell);
        return;
    }
    Zone zone;
    counts_mark(builder->counts, refutation.cell, opponent(builder->attacker));
    bool fits = fit(refutation.lemma, builder->counts, builder->attacker, &zone);
    counts_unmark(builder->counts, refutation.cell);
    assert(fits);
    if (fits)
        depend_on(builder, refutation.lemma, &zone);
}

static CellSet all_cells(const WindowCounts *counts) {
    CellSet cells = counts_free_cells(counts, false);
    for (int i = 0; i < CELL_WORDS; i++)
        cells.word[i] |= counts->owned[SIDE_X].word[i] | counts->owned[SIDE_O].word[i];
    return cells;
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
    for (const RefutationList *refuted = defences->refuted; refuted; refuted = refuted->next) {
        if (refuted->refutation.lemma)
            build_others(&builder, refuted->refutation.lemma);
        if (bits_have(builder.open.word, refuted->refutation.cell))
            build_own(&builder, refuted->refutation);
    }
    assert(cell_set_is_empty(&builder.open));
    if (defences->is_symmetric) { // any extra mark would spoil the symmetry
        builder.zone.used = counts_free_cells(counts, false);
        builder.zone.most_slack = 0;
        if (!counts->is_monotone)
            builder.zone.barred = builder.zone.used = all_cells(counts);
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
        zone_keep_legal(&builder.zone, counts, attacker, defences->move);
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

void lemma_hold(const LemmaWriter *writer, Lemma *lemma) {
    if (!lemma || lemma->citations++ > 0 || !budget_spend(writer->budget, 1))
        return;
    lemma_hold(writer, lemma->rest);
    for (int i = 0; i < lemma->count; i++)
        lemma_hold(writer, lemma_refutations(lemma)[i].lemma);
}

static Citation cite(Lemma *lemma) {
    return lemma ? (Citation){lemma->step, --lemma->citations == 0} : (Citation){0};
}

// Writes the fours of a run, the last first.
static StepNumber write_run(const LemmaWriter *writer, const int16_t *run, int plies,
                            CellSet owned[2]) {
    StepHead head = {writer->attacker, owned, run[0], NULL};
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
    StepHead head = {writer->attacker, owned, lemma->move, NULL};
    const Refutation *refutations = lemma_refutations(lemma);
    if (lemma->is_four)
        return certificate_threat(writer->certificate, head, refutations[0].cell,
                                  cite(refutations[0].lemma), refutations[0].cell);
    Answer answers[MAX_CELLS + 1];
    int count = 0;
    for (int i = 0; i < lemma->count; i++)
        if (refutations[i].lemma) // the checker sees fouls itself
            answers[count++] = (Answer){refutations[i].cell, .step = cite(refutations[i].lemma)};
    if (lemma->rest)
        answers[count++] = (Answer){NO_CELL, .step = cite(lemma->rest)};
    return certificate_step(writer->certificate, head, answers, count);
}

StepNumber lemma_write(const LemmaWriter *writer, Lemma *lemma) {
    if (!lemma || lemma->step || !budget_spend(writer->budget, 1))
        return lemma ? lemma->step : 0;
    assert(!lemma->is_sealed);
    lemma_write(writer, lemma->rest);
    for (int i = 0; i < lemma->count; i++)
        lemma_write(writer, lemma_refutations(lemma)[i].lemma);
    if (!writer->budget->spent)
        lemma->step = write_own_step(writer, lemma);
    return lemma->step;
}
