#include "help.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

enum { MAX_SPELLED_LENGTH = 15, USAGE_WIDTH = 22, MAX_CELLS_OFFERED = 49 };

static int print_usage(const ReplCommand *command) {
    return printf("%s%s%s", command->name, command->argument[0] ? " " : "", command->argument);
}

// Describes a command, or with `last` beyond it, several on one line.
static void print_help_line(const ReplCommand *first, const ReplCommand *last) {
    int width = 0;
    for (const ReplCommand *command = first; command <= last; command++) {
        width += printf("%s", command == first ? "  " : ", ");
        width += print_usage(command);
    }
    printf("%*s", USAGE_WIDTH + 3 - width, "");
    for (const ReplCommand *command = first; command <= last; command++)
        printf("%s%s", command->summary, command == last ? "\n" : "; ");
}

void help_describe(const ReplCommand *command) {
    print_help_line(command, command);
    if (command->detail)
        printf("%*s%s\n", USAGE_WIDTH + 3, "", command->detail);
}

void help_list(const ReplSession *session) {
    const Snapshot *game = session_game(session);
    printf("Be the first to get %d of your marks in a row%s.\n", game->setup.k,
           game->setup.rule == RULE_FREESTYLE ? ": across, down or diagonally"
                                              : "; 'rule' says what counts");
    puts(is_drawn_compactly(game)
             ? "To move, type a cell's column letter and row number: a1 is the bottom left."
             : "To move, type a cell's number, or its letter and row: a1 is the bottom left.");
    const ReplCommand *command = COMMANDS;
    for (; !command->is_minor; command += 1 + command->shares_line)
        print_help_line(command, command + command->shares_line);
    for (const char *joint = "  also: "; command->name; command++, joint = ", ")
        printf("%s%s", joint, command->name);
    putchar('\n');
    if (session->input.on_terminal)
        puts("(X) is the last move and [X] the winning line. Tab completes, Up recalls,\n"
             "Ctrl-C clears the line or ends a search, and Ctrl-D leaves.");
}

// ---- Slips

static int least(int a, int b) {
    return a < b ? a : b;
}

static bool same(char a, char b) {
    return ascii_lower(a) == ascii_lower(b);
}

// The fewest letters to add, drop, change or swap with a neighbour that turn one word into the
// other, whatever their case.
static int spelling_distance(Text typed, Text meant) {
    if (typed.length > MAX_SPELLED_LENGTH || meant.length > MAX_SPELLED_LENGTH)
        return INT_MAX;
    // edits[i][j] is the distance between the first i typed letters and the first j meant.
    int edits[MAX_SPELLED_LENGTH + 1][MAX_SPELLED_LENGTH + 1] = {{0}};
    for (int i = 0; i <= MAX_SPELLED_LENGTH; i++)
        edits[i][0] = edits[0][i] = i;
    for (size_t i = 1; i <= typed.length; i++) {
        for (size_t j = 1; j <= meant.length; j++) {
            int best = edits[i - 1][j - 1] + (same(typed.start[i - 1], meant.start[j - 1]) ? 0 : 1);
            best = least(best, least(edits[i - 1][j], edits[i][j - 1]) + 1);
            if (i > 1 && j > 1 && same(typed.start[i - 1], meant.start[j - 2]) &&
                same(typed.start[i - 2], meant.start[j - 1]))
                best = least(best, edits[i - 2][j - 2] + 1);
            edits[i][j] = best;
        }
    }
    return edits[typed.length][meant.length];
}

const char *help_nearest(Text word) {
    // One slip is forgiven in a short word and two in a longer one; two letters could be anything.
    int too_far = word.length < 3 ? 0 : word.length < 5 ? 2 : 3;
    const char *nearest = NULL;
    for (const ReplCommand *command = COMMANDS; command->name; command++) {
        int distance = spelling_distance(word, text_of(command->name));
        if (distance < too_far) {
            nearest = command->name;
            too_far = distance;
        }
    }
    return nearest;
}

// ---- Tab

static void offer_commands(bool game_over, Offers *offers) {
    for (const ReplCommand *command = COMMANDS; command->name; command++)
        if (!(game_over && command->needs_turn))
            offers_add(offers, command->name);
}

// On a large board the cells would bury the commands, so there they wait for a first character.
static void offer_first_words(const ReplSession *session, Text typed, Offers *offers) {
    const Snapshot *game = session_game(session);
    bool game_over = game->result != UNFINISHED;
    if (game_over || session->confirming) {
        offers_add(offers, "yes");
        offers_add(offers, "no");
    }
    if (session->confirming)
        return;
    if (session->exercising) {
        offers_add(offers, "skip");
        offers_add(offers, "done");
    }
    if (typed.length > 0 || game_cells(game) <= MAX_CELLS_OFFERED)
        for (int cell = 0; cell < game_cells(game); cell++)
            if (game_allows(game, cell))
                offers_add(offers, session_cell(session, cell).text);
    offer_commands(game_over, offers);
}

void help_offers(const void *context, Text before, Text typed, Offers *offers) {
    Text name = text_take_word(&before);
    const ReplCommand *command = command_find(name);
    offers->file_name = command && command->takes_file;
    if (name.length == 0)
        offer_first_words(context, typed, offers);
    if (!command || before.length > 0)
        return;
    if (strcmp(command->name, "help") == 0)
        offer_commands(false, offers);
    for (const char *const *choice = command->choices; choice && *choice; choice++)
        offers_add(offers, *choice);
}
