#include "terminal/input.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <readline/tilde.h>

#include "io/report.h"
#include "io/signals.h"
#include "terminal/editor.h"
#include "terminal/history.h"

void input_open(EntrySource *input, bool on_terminal) {
    *input = (EntrySource){.on_terminal = on_terminal};
    if (on_terminal) {
        editor_init();
        input->history = history_open();
    } else {
        lines_init(&input->reader, STDIN_FILENO);
    }
}

void input_close(EntrySource *input) {
    free(input->block);
    input->block = NULL;
}

static bool read_plain(EntrySource *input, const char *prompt, TextLine *line) {
    printf("%s", prompt);
    while (!lines_take(&input->reader, line)) {
        if (input->reader.ended)
            return false;
        flush_output();
        if (!lines_fill(&input->reader))
            fail(EXIT_FAILURE, "cannot read the input: %s", strerror(errno));
    }
    if (!input->started)
        (void)text_skip(&line->text, UTF8_BYTE_ORDER_MARK);
    input->started = true;
    puts(quote(line->text).text);
    return true;
}

static bool read_edited(EntrySource *input, const char *prompt, TextLine *line) {
    // Ctrl-C drops the rest of a paste, as the terminal drops what was typed ahead.
    bool from_paste = input->pasted.length > 0 && !signals_interrupted();
    if (!from_paste) {
        flush_output();
        free(input->block);
        input->block = editor_read(prompt);
        if (!input->block)
            return false;
        input->pasted = text_of(input->block);
    }
    Text text;
    (void)text_take_until(&input->pasted, '\n', &text);
    *line = line_of(text);
    if (from_paste)
        printf("%s%s\n", prompt, quote(line->text).text);
    history_record(&input->history, text_trim(text));
    return true;
}

// A stray CR at either end is white space too.
static Text trim_entry(Text text) {
    for (text = text_trim(text); text.length > 0; text = text_trim(text)) {
        if (text.start[text.length - 1] == '\r')
            text.length--;
        else if (!text_skip(&text, "\r"))
            break;
    }
    return text;
}

bool input_read(EntrySource *input, const char *prompt, TextLine *entry) {
    if (input->ended)
        return false;
    if (input->unread) {
        input->unread = false;
        *entry = input->last;
        return true;
    }
    input->ended = !(input->on_terminal ? read_edited : read_plain)(input, prompt, entry);
    if (input->ended) {
        putchar('\n');
        return false;
    }
    if (!entry->overlong)
        entry->text = trim_entry(entry->text);
    input->last = *entry;
    return true;
}

const char *typed_path(Text name, Path *path) {
    if (name.length >= 2 && (name.start[0] == '"' || name.start[0] == '\'') &&
        name.start[name.length - 1] == name.start[0])
        name = (Text){name.start + 1, name.length - 2};
    if (name.length == 0)
        return "The name is empty";
    if (name.length >= sizeof path->text)
        return strerror(ENAMETOOLONG);
    (void)snprintf(path->text, sizeof path->text, "%.*s", (int)name.length, name.start);
    char *expanded = tilde_expand_word(path->text);
    int length = snprintf(path->text, sizeof path->text, "%s", expanded);
    free(expanded);
    return length < (int)sizeof path->text ? NULL : strerror(ENAMETOOLONG);
}
