#include "proof/threats/lemma_steps.h"

#include <string.h>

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

// Writes the fours from this ply on, the last first.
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
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        memcpy(&owned[side], lemma_marks(lemma, side != writer->attacker),
               lemma->cell_words * sizeof(uint64_t));
    if (lemma->is_run)
        return write_run(writer, lemma_run(lemma), lemma->plies, owned);
    StepHead head = {writer->attacker, owned, lemma->move};
    const Refutation *refutations = lemma_refutations(lemma);
    if (lemma->is_four)
        return certificate_threat(writer->certificate, head, refutations[0].cell,
                                  cite(refutations[0].lemma), NO_CELL);
    Rebuttal rebuttals[MAX_CELLS + 1];
    int count = 0;
    for (; count < lemma->count; count++)
        rebuttals[count] =
            (Rebuttal){refutations[count].cell, .step = cite(refutations[count].lemma)};
    if (lemma->rest)
        rebuttals[count++] = (Rebuttal){NO_CELL, .step = cite(lemma->rest)};
    return certificate_step(writer->certificate, head, rebuttals, count);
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
