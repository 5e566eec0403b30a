#include "records/file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *check_regular(const struct stat *status) {
    if (S_ISDIR(status->st_mode))
        return strerror(EISDIR);
    return S_ISREG(status->st_mode) ? NULL : "Not a regular file";
}

static const char *copy_path(Text text, Path *path) {
    if (text.length >= sizeof path->text)
        return strerror(ENAMETOOLONG);
    memcpy(path->text, text.start, text.length);
    path->text[text.length] = '\0';
    return NULL;
}

const char *file_read(const char *path, char *buffer, size_t size, Text *content) {
    struct stat status;
    // Looked at first, because opening a pipe or a device may block.
    const char *failure = stat(path, &status) == 0 ? check_regular(&status) : strerror(errno);
    if (failure)
        return failure;
    FILE *file = fopen(path, "rb");
    if (!file)
        return strerror(errno);
    *content = (Text){buffer, fread(buffer, 1, size, file)};
    failure = ferror(file) ? strerror(errno) : NULL;
    (void)fclose(file);
    return failure;
}

// Finds the file that a path leads to, and the permissions that its replacement should have.
static const char *find_target(const char *path, Path *target, mode_t *mode) {
    struct stat status;
    if (stat(path, &status) == 0) {
        *mode = status.st_mode & 0777;
        if (!realpath(path, target->text) || access(path, W_OK) != 0)
            return strerror(errno);
        return check_regular(&status);
    }
    if (errno != ENOENT)
        return strerror(errno);
    mode_t mask = umask(0);
    umask(mask);
    *mode = 0666 & ~mask;
    return copy_path(text_of(path), target);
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

static const char *write_and_rename(const char *target, mode_t mode, Text content) {
    char temporary[PATH_MAX + sizeof ".ttt-XXXXXX"];
    const char *slash = strrchr(target, '/');
    (void)snprintf(temporary, sizeof temporary, "%.*s.ttt-XXXXXX",
                   slash ? (int)(slash + 1 - target) : 0, target);
    int fd = mkstemp(temporary);
    if (fd < 0)
        return strerror(errno);
    (void)fchmod(fd, mode); // some file systems have no permissions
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
    mode_t mode = 0;
    const char *failure = find_target(path, &target, &mode);
    if (failure)
        return failure;
    // Signals wait, so that none leaves the temporary file behind.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    failure = write_and_rename(target.text, mode, content);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return failure;
}
