#include "io/file.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };                              // as many as Linux follows
enum { MOST_BYTES = 64 << 20, BLOCK_BYTES = 1 << 16 }; // the engine takes no more

static const char *check_regular(const struct stat *status) {
    if (S_ISDIR(status->st_mode))
        return strerror(EISDIR);
    return S_ISREG(status->st_mode) ? NULL : "Not a regular file";
}

static const char *read_all(FILE *file, Buffer *content) {
    while (!feof(file)) {
        if (!buffer_reserve(content, BLOCK_BYTES))
            return strerror(ENOMEM);
        content->length += fread(content->bytes + content->length, 1, BLOCK_BYTES, file);
        if (ferror(file))
            return strerror(errno);
        if (content->length > MOST_BYTES)
            return "The file is larger than 64 MB";
    }
    return NULL;
}

const char *file_read(const char *path, Buffer *content) {
    // Looked at first, because opening a pipe or a device may block.
    struct stat status;
    if (path && stat(path, &status) == 0 && check_regular(&status))
        return check_regular(&status);
    FILE *file = path ? fopen(path, "rb") : stdin;
    if (!file)
        return strerror(errno);
    const char *failure = read_all(file, content);
    if (path)
        (void)fclose(file);
    return failure;
}

// Of the part up to the last slash, and with it.
static int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

// Finds where a chain of links ends, which realpath does only if there is a file at its end.
static const char *follow_links(const char *path, Path *target) {
    Path link;
    Text next = text_of(path);
    size_t kept = 0; // of the path so far
    for (int links = 0; links <= MOST_LINKS; links++) {
        if (kept + next.length >= sizeof target->text)
            return strerror(ENAMETOOLONG);
        memcpy(target->text + kept, next.start, next.length);
        target->text[kept + next.length] = '\0';
        ssize_t length = readlink(target->text, link.text, sizeof link.text);
        if (length <= 0)
            return NULL;
        next = (Text){link.text, (size_t)length};
        kept = link.text[0] == '/' ? 0 : (size_t)folder_length(target->text);
    }
    return strerror(ELOOP);
}

// Finds the file that a path leads to, and the owner and permissions for its replacement.
static const char *find_target(const char *path, Path *target, struct stat *status) {
    if (stat(path, status) == 0) {
        if (check_regular(status))
            return check_regular(status);
        return realpath(path, target->text) && access(path, W_OK) == 0 ? NULL : strerror(errno);
    }
    if (errno != ENOENT)
        return strerror(errno);
    mode_t mask = umask(0);
    umask(mask);
    *status = (struct stat){.st_mode = 0666 & ~mask, .st_uid = (uid_t)-1, .st_gid = (gid_t)-1};
    return follow_links(path, target);
}

// Failing is no reason not to save: only root may give a file away, and some file systems have
// no owners or permissions.
static void copy_access(int fd, const struct stat *model) {
    if (fchown(fd, model->st_uid, model->st_gid) != 0)
        (void)!fchown(fd, (uid_t)-1, model->st_gid);
    (void)fchmod(fd, model->st_mode & 0777);
}

static bool write_all(int fd, Text content) {
    while (content.length > 0) {
        ssize_t count = write(fd, content.start, content.length);
        if (count < 0)
            return false;
        content = (Text){content.start + count, content.length - (size_t)count};
    }
    return true;
}

static const char *write_and_rename(const char *target, const struct stat *model, Text content) {
    char temporary[PATH_MAX + sizeof ".ttt-XXXXXX"];
    (void)snprintf(temporary, sizeof temporary, "%.*s.ttt-XXXXXX", folder_length(target), target);
    int fd = mkstemp(temporary);
    if (fd < 0)
        return strerror(errno);
    copy_access(fd, model);
    int error = write_all(fd, content) && fsync(fd) == 0 ? 0 : errno;
    if (close(fd) != 0 && !error)
        error = errno;
    if (!error && rename(temporary, target) != 0)
        error = errno;
    if (error)
        unlink(temporary);
    return error ? strerror(error) : NULL;
}

const char *file_replace(const char *path, Text content) {
    Path target;
    struct stat model;
    const char *failure = find_target(path, &target, &model);
    if (failure)
        return failure;
    // Signals wait, so that none leaves the temporary file behind.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    failure = write_and_rename(target.text, &model, content);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return failure;
}

// The XDG base directory specification has a relative path ignored.
const char *file_in_state(const char *name, Path *path) {
    const char *folder = getenv("XDG_STATE_HOME");
    const char *below = "";
    if (!folder || folder[0] != '/') {
        folder = getenv("HOME");
        below = "/.local/state";
    }
    path->text[0] = '\0';
    if (!folder || !folder[0])
        return "Neither XDG_STATE_HOME nor HOME is set";
    int length = snprintf(path->text, sizeof path->text, "%s%s/ttt/%s", folder, below, name);
    return length < (int)sizeof path->text ? NULL : strerror(ENAMETOOLONG);
}

void file_create_folders(Path path) {
    for (char *slash = strchr(path.text + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path.text, 0700);
        *slash = '/';
    }
}
