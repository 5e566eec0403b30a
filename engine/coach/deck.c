#include "coach/deck.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "records/reading.h"

enum { CARDS_BEFORE_A_MISSED_ONE = 3, GAP_GROWTH = 3, LONGEST_GAP = 9 };

static const char HEADER[] = "# ttt-practice version=1";

static bool read_line(Deck *deck, Text line) {
    Text kind = text_take_word(&line);
    if (text_is(kind, "game") && deck->seen_count < MAX_GAMES_SEEN)
        return text_to_number(line, &deck->seen[deck->seen_count++]) == NUMBER_OK;
    if (!text_is(kind, "card") || deck->count == MAX_CARDS)
        return false;
    Card *card = &deck->cards[deck->count++];
    if (!text_to_int(text_take_word(&line), 0, MAX_DAY + LONGEST_GAP, &card->due) ||
        !text_to_int(text_take_word(&line), 0, GAP_GROWTH * LONGEST_GAP, &card->gap) ||
        line.length >= sizeof card->position || !text_is_printable_ascii(line))
        return false;
    memcpy(card->position, line.start, line.length);
    return true;
}

bool deck_read(Deck *deck, Text file, Refusal *refusal) {
    text_skip(&file, UTF8_BYTE_ORDER_MARK);
    Text line = take_filled_line(&file);
    if (line.length > 0 && !text_is(line, HEADER))
        return refuse(refusal, BAD_RECORD, "a deck starts with '%s', not %s", HEADER,
                      quote(line).string);
    while ((line = take_filled_line(&file)).length > 0)
        if (!read_line(deck, line))
            return refuse(refusal, BAD_RECORD, "the deck's line %s is damaged, or one too many",
                          quote(line).string);
    return true;
}

void deck_write(const Deck *deck, Buffer *out) {
    buffer_format(out, "%s\n", HEADER);
    for (const Card *card = deck->cards; card < deck->cards + deck->count; card++) {
        buffer_format(out, "card %d %d ", card->due, card->gap);
        buffer_add(out, text_of(card->position));
        buffer_add_byte(out, '\n');
    }
    for (int i = 0; i < deck->seen_count; i++)
        buffer_format(out, "game %" PRIu64 "\n", deck->seen[i]);
}

bool deck_see(Deck *deck, const Game *game) {
    uint64_t key = board_random(&game->board, game->board.rule).state;
    for (int i = 0; i < game->move_count; i++)
        key = scramble(key + (uint64_t)game->moves[i]);
    for (int i = 0; i < deck->seen_count; i++)
        if (deck->seen[i] == key)
            return true;
    deck->seen_count += deck->seen_count < MAX_GAMES_SEEN;
    memmove(deck->seen + 1, deck->seen, (size_t)(deck->seen_count - 1) * sizeof *deck->seen);
    deck->seen[0] = key;
    return false;
}

static void move_card(Deck *deck, int from, int to) {
    Card card = deck->cards[from];
    for (int step = from < to ? 1 : -1; from != to; from += step)
        deck->cards[from] = deck->cards[from + step];
    deck->cards[to] = card;
}

void deck_add(Deck *deck, const Game *game, int ply) {
    Board board = game_board_at(game, ply);
    Shape shape = board.shape;
    int move = game->moves[ply];
    char rows[MAX_ROWS_LENGTH];
    char played[sizeof "pass"] = "pass";
    if (move != PASS) // a coordinate, which does not depend on the base
        (void)snprintf(played, sizeof played, "%c%d", 'a' + move % shape.width,
                       (uint8_t)(shape.height - move / shape.width));
    Card card = {0};
    int length = (int)notation_write_rows(&board, rows);
    (void)snprintf(card.position, sizeof card.position,
                   "k=%d rule=%s first=%c turn=%c board=%.*s moves=%s", (uint8_t)shape.k,
                   (const char *[])RULE_NAMES[board.rule], "xo"[game->first], "xo"[board.turn],
                   length, rows, played);
    int place = 0;
    while (place < deck->count && strcmp(deck->cards[place].position, card.position) != 0)
        place++;
    if (place < deck->count)
        card.gap = deck->cards[place].gap;
    else if (deck->count < MAX_CARDS)
        deck->count++;
    else
        place--;
    deck->cards[place] = card;
    move_card(deck, place, 0);
}

void deck_mark(Deck *deck, bool is_solved, int day) {
    if (deck->count == 0)
        return;
    Card *card = &deck->cards[0];
    int place = deck->count - 1;
    bool is_learnt = is_solved && (card->gap == 0 || card->gap > LONGEST_GAP);
    card->due = is_solved ? day + card->gap : day;
    card->gap = is_solved ? card->gap * GAP_GROWTH : 1;
    for (int i = 1, due = 0; !is_solved && i < place; i++)
        if (deck->cards[i].due <= day && ++due == CARDS_BEFORE_A_MISSED_ONE)
            place = i;
    move_card(deck, 0, place);
    deck->count -= is_learnt;
}

int deck_draw(Deck *deck, int day) {
    int due = 0;
    for (int i = 0; i < deck->count; i++)
        if (deck->cards[i].due <= day && due++ == 0)
            move_card(deck, i, 0);
    return due;
}
