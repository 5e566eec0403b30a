#include "terminal/history.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <readline/history.h>

enum { MAX_ENTRIES = 1000, MAX_ENTRY_LENGTH = 1024 };

// The XDG base directory specification has a relative path ignored.
static bool find_file(Path *file) {
    const char *folder = getenv("XDG_STATE_HOME");
    const char *below = "";
    if (!folder || folder[0] != '/') {
        folder = getenv("HOME");
        below = "/.local/state";
    }
    return folder && folder[0] &&
           snprintf(file->text, sizeof file->text, "%s%s/ttt/history", folder, below) <
               (int)sizeof file->text;
}

// Readline appends only to a file that is there.
static bool create_file(Path file) {
    for (char *slash = strchr(file.text + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(file.text, 0700);
        *slash = '/';
    }
    int fd = open(file.text, O_RDONLY | O_CREAT, 0600);
    return fd >= 0 && close(fd) == 0;
}

Path history_open(void) {
    using_history();
    stifle_history(MAX_ENTRIES);
    Path file;
    if (!find_file(&file) || !create_file(file))
        return (Path){""};
    read_history(file.text);
    return file;
}

void history_record(const Path *file, Text entry) {
    char line[MAX_ENTRY_LENGTH + 1];
    if (entry.length == 0 || entry.length > MAX_ENTRY_LENGTH)
        return;
    (void)snprintf(line, sizeof line, "%.*s", (int)entry.length, entry.start);
    const HIST_ENTRY *last = history_get(history_base + history_length - 1);
    if (last && strcmp(last->line, line) == 0)
        return;
    add_history(line);
    // Written at once, so that neither a kill nor a second ttt loses it.
    if (file->text[0] && append_history(1, file->text) == 0)
        history_truncate_file(file->text, MAX_ENTRIES);
}
