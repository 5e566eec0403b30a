// The positions that a player has yet to practise, and when each is due. Front ends keep the deck
// as a file of lines, which records/FORMATS.txt describes.
#ifndef TTT_COACH_DECK_H
#define TTT_COACH_DECK_H

#include "base/buffer.h"
#include "base/refusal.h"
#include "rules/game.h"
#include "rules/notation.h"

enum { MAX_CARDS = 500, MAX_GAMES_SEEN = 500, MAX_DAY = 1000000 };

typedef struct {
    int due; // a day
    int gap; // days until it comes back once it is solved; 0 if it was never missed
    char position[MAX_ROWS_LENGTH + 64]; // for `new`, with the move that went wrong
} Card;

// When it is full, the last card or the oldest game makes room.
typedef struct {
    int count, seen_count;
    Card cards[MAX_CARDS];
    uint64_t seen[MAX_GAMES_SEEN]; // the games that cards were taken from, newest first
} Deck;

// The deck starts all zero. An empty file is an empty deck.
bool deck_read(Deck *deck, Text file, Refusal *refusal);
void deck_write(const Deck *deck, Buffer *out);

// Notes a game. Returns whether it had been noted before.
bool deck_see(Deck *deck, const Game *game);

// Puts the position before this move first, and due now.
void deck_add(Deck *deck, const Game *game, int ply);

// Takes note of how the first card went. A missed one comes back after a few others, and then after
// 1, 3 and 9 days.
void deck_mark(Deck *deck, bool is_solved, int day);

// Puts the first card that is due first, and returns how many are.
int deck_draw(Deck *deck, int day);

#endif
