#include "terminal/history.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include <readline/history.h>

#include "io/file.h"

enum { MAX_ENTRIES = 1000, MAX_ENTRY_LENGTH = 1024 };
enum { LOCK_TRIES = 200, LOCK_PAUSE_NS = 5 * 1000 * 1000 };

// Opens a regular file, new if need be, or returns -1. Anything else could block readline for ever.
static int open_regular(const char *path, int access) {
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return -1;
    return open(path, access | O_CREAT | O_NONBLOCK, 0600);
}

static bool is_usable(const Path *file) {
    int fd = open_regular(file->text, O_RDONLY);
    return fd >= 0 && close(fd) == 0;
}

// The wait is bounded, since the holder may have been suspended. A file system without locks is
// not waited for at all.
static bool take_lock(int fd) {
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    for (int tries = 0; tries < LOCK_TRIES; tries++) {
        if (fcntl(fd, F_SETLK, &whole) == 0 || (errno != EAGAIN && errno != EACCES))
            return true;
        nanosleep(&(struct timespec){.tv_nsec = LOCK_PAUSE_NS}, NULL);
    }
    return false;
}

// Trimming replaces the file, which would drop what another ttt appends meanwhile. So they take
// turns, by a lock on a second file that is never replaced.
static void append_last_entry(const Path *file) {
    char lock_path[sizeof *file + sizeof ".lock"];
    (void)snprintf(lock_path, sizeof lock_path, "%s.lock", file->text);
    int lock = open_regular(lock_path, O_WRONLY);
    bool locked = lock >= 0 && take_lock(lock);
    if (append_history(1, file->text) == 0 && locked)
        history_truncate_file(file->text, MAX_ENTRIES);
    if (lock >= 0)
        close(lock);
}

Path history_open(void) {
    using_history();
    stifle_history(MAX_ENTRIES);
    Path file;
    if (file_in_state("history", &file))
        return (Path){""};
    file_create_folders(file);
    if (is_usable(&file))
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
    // Written at once, so that a kill does not lose it.
    if (is_usable(file))
        append_last_entry(file);
}
