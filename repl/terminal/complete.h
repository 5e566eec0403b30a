// Tab: completes a word from a list, or a file's name.
#ifndef TTT_REPL_TERMINAL_COMPLETE_H
#define TTT_REPL_TERMINAL_COMPLETE_H

#include "base/text.h"

enum { MAX_OFFERS = 768 };

typedef struct {
    char words[MAX_OFFERS][16];
    int count;
    bool file_name; // the rest of the line after its first word is one, and the words do not count
} Offers;

// Fills in what may stand in the place of the word that is being `typed`, after `before`.
typedef void OfferMaker(const void *context, Text before, Text typed, Offers *offers);

void offers_add(Offers *offers, const char *word);

// The context must outlive every prompt.
void complete_from(OfferMaker *maker, const void *context);

#endif
