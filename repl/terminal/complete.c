#include "terminal/complete.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include <readline/readline.h>

#include "commands.h"

enum { MAX_OFFERS = MAX_CELLS + 32 };

// Readline's callbacks take no context.
static const ReplSession *current;
static struct {
    CellName words[MAX_OFFERS];
    int count, next;
} offers;
static size_t file_name_start, word_start; // in the line

static void offer(const char *word) {
    if (offers.count < MAX_OFFERS)
        (void)snprintf(offers.words[offers.count++].text, sizeof(CellName), "%s", word);
}

static void offer_commands(bool game_over) {
    for (const ReplCommand *command = COMMANDS; command->name; command++)
        if (!(game_over && command->needs_turn))
            offer(command->name);
}

static void offer_first_words(void) {
    const Snapshot *game = session_game(current);
    bool game_over = game->result != UNFINISHED;
    if (game_over || current->confirming) {
        offer("yes");
        offer("no");
    }
    if (current->confirming)
        return;
    for (int cell = 0; !game_over && cell < game_cells(game); cell++)
        if (game->board[cell] == NO_SIDE)
            offer(cell_name(game, current->style, cell).text);
    offer_commands(game_over);
}

static char *next_offer(const char *typed, int state) {
    if (state == 0)
        offers.next = 0;
    while (offers.next < offers.count) {
        const char *word = offers.words[offers.next++].text;
        if (strncasecmp(word, typed, strlen(typed)) == 0)
            return strdup(word);
    }
    return NULL;
}

static bool is_folder(const char *name) {
    Path path;
    struct stat status;
    return !typed_path(text_of(name), &path) && stat(path.text, &status) == 0 &&
           S_ISDIR(status.st_mode);
}

// A file name may hold spaces, so it may have begun before the word that readline will replace.
static char *next_file(const char *typed, int state) {
    (void)typed;
    char *start = rl_copy_text((int)file_name_start, rl_point);
    char *name = rl_filename_completion_function(start, state);
    free(start);
    rl_filename_completion_desired = 0;
    if (!name)
        return NULL;
    char word[sizeof(Path)];
    size_t before_word = strnlen(name, word_start - file_name_start);
    (void)snprintf(word, sizeof word, "%s%s", name + before_word, is_folder(name) ? "/" : "");
    free(name);
    return strdup(word);
}

static char **complete(const char *typed, int start, int end) {
    (void)end;
    rl_attempted_completion_over = 1;
    Text argument = {rl_line_buffer, (size_t)start};
    Text first_word = text_take_word(&argument);
    const ReplCommand *command = command_find(first_word);
    rl_sort_completion_matches = command && command->takes_file;
    if (command && command->takes_file) {
        word_start = (size_t)start;
        file_name_start =
            argument.length > 0 ? (size_t)(argument.start - rl_line_buffer) : word_start;
        rl_completion_suppress_append = 1;
        return rl_completion_matches(typed, next_file);
    }
    offers.count = 0;
    if (first_word.length == 0) {
        offer_first_words();
    } else if (command && argument.length == 0) {
        if (text_is(first_word, "help"))
            offer_commands(false);
        for (const char *const *choice = command->choices; choice && *choice; choice++)
            offer(*choice);
    }
    return rl_completion_matches(typed, next_offer);
}

void complete_from(const ReplSession *session) {
    current = session;
    rl_completer_word_break_characters = " \t";
    rl_attempted_completion_function = complete;
}
