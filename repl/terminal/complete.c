#include "terminal/complete.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include <readline/readline.h>

#include "terminal/input.h"

// Readline's callbacks take no context.
static struct {
    OfferMaker *maker;
    const void *context;
    Offers offers;
    int next;
    size_t file_name_start, word_start; // in the line
} tab;

void offers_add(Offers *offers, const char *word) {
    if (offers->count < MAX_OFFERS)
        (void)snprintf(offers->words[offers->count++], sizeof *offers->words, "%s", word);
}

static char *next_offer(const char *typed, int state) {
    if (state == 0)
        tab.next = 0;
    while (tab.next < tab.offers.count) {
        const char *word = tab.offers.words[tab.next++];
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
    char *start = rl_copy_text((int)tab.file_name_start, rl_point);
    char *name = rl_filename_completion_function(start, state);
    free(start);
    rl_filename_completion_desired = 0;
    if (!name)
        return NULL;
    char word[sizeof(Path)];
    size_t before_word = strnlen(name, tab.word_start - tab.file_name_start);
    (void)snprintf(word, sizeof word, "%s%s", name + before_word, is_folder(name) ? "/" : "");
    free(name);
    return strdup(word);
}

static char **complete(const char *typed, int start, int end) {
    (void)end;
    rl_attempted_completion_over = 1;
    Text before = {rl_line_buffer, (size_t)start};
    tab.offers.count = 0;
    tab.offers.file_name = false;
    tab.maker(tab.context, before, text_of(typed), &tab.offers);
    rl_sort_completion_matches = tab.offers.file_name;
    if (!tab.offers.file_name)
        return rl_completion_matches(typed, next_offer);
    (void)text_take_word(&before);
    tab.word_start = (size_t)start;
    tab.file_name_start =
        before.length > 0 ? (size_t)(before.start - rl_line_buffer) : tab.word_start;
    rl_completion_suppress_append = 1;
    return rl_completion_matches(typed, next_file);
}

void complete_from(OfferMaker *maker, const void *context) {
    tab.maker = maker;
    tab.context = context;
    rl_completer_word_break_characters = " \t";
    rl_attempted_completion_function = complete;
}
