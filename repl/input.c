#include "input.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "editor.h"
#include "quote.h"
#include "recall.h"
#include "report.h"
#include "signals.h"

void input_open(Input *input, bool on_terminal) {
    *input = (Input){.on_terminal = on_terminal};
    if (on_terminal) {
        editor_init();
        input->history = recall_open();
    } else {
        lines_init(&input->reader, STDIN_FILENO);
    }
}

void input_close(Input *input) {
    free(input->block);
    input->block = NULL;
}

static bool read_plain(Input *input, const char *prompt, Line *line) {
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

static bool read_edited(Input *input, const char *prompt, Line *line) {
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
    (void)text_cut(&input->pasted, '\n', &text);
    *line = line_of(text);
    if (from_paste)
        printf("%s%s\n", prompt, quote(line->text).text);
    recall_add(&input->history, text_trim(text));
    return true;
}

bool input_read(Input *input, const char *prompt, Line *entry) {
    if (input->ended)
        return false;
    input->ended = !(input->on_terminal ? read_edited : read_plain)(input, prompt, entry);
    if (input->ended)
        putchar('\n');
    else if (!entry->overlong)
        entry->text = text_trim(entry->text);
    return !input->ended;
}
