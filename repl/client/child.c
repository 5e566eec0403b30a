#include "client/child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "io/signals.h"

enum { READ_END, WRITE_END };
enum { GRACE_MS = 1000 };

extern char **environ;

#define ENGINE_NAME "ttt-engine"

static bool holds_program(Text folder, const char *name, Path *path) {
    struct stat status;
    int length =
        snprintf(path->text, sizeof path->text, "%.*s/%s", (int)folder.length, folder.start, name);
    return length < (int)sizeof path->text && stat(path->text, &status) == 0 &&
           S_ISREG(status.st_mode) && access(path->text, X_OK) == 0;
}

// Repeats the search by which the shell found the program.
static bool find_self(const char *program, Path *self) {
    if (strchr(program, '/'))
        return realpath(program, self->text) != NULL;
    const char *variable = getenv("PATH");
    Text folders = text_of(variable ? variable : "");
    for (bool more = variable != NULL; more;) {
        Text folder;
        Path found;
        more = text_take_until(&folders, ':', &folder);
        if (holds_program(folder.length > 0 ? folder : text_of("."), program, &found))
            return realpath(found.text, self->text) != NULL;
    }
    return false;
}

Path locate_engine(const char *program) {
    Path self;
    Path engine;
    if (find_self(program, &self)) {
        Text folder = {self.text, (size_t)(strrchr(self.text, '/') - self.text)};
        if (holds_program(folder, ENGINE_NAME, &engine))
            return engine;
    }
    return (Path){ENGINE_NAME};
}

static void close_fd(int *fd) {
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

// The ends are moved above 2, or they would stand in for a standard stream that is closed.
static bool open_pipe(int ends[2]) {
    int low[2];
    if (pipe(low) != 0)
        return false;
    for (int i = 0; i < 2; i++) {
        ends[i] = fcntl(low[i], F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
        close(low[i]);
    }
    return ends[READ_END] >= 0 && ends[WRITE_END] >= 0;
}

// The child gets a process group of its own, out of the reach of Ctrl-C and Ctrl-Z.
static int spawn(const char *program, int input, int output, pid_t *pid) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);

    sigset_t ignored_here;
    sigemptyset(&ignored_here);
    sigaddset(&ignored_here, SIGPIPE);
    sigaddset(&ignored_here, SIGXFSZ);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &ignored_here);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

    char *arguments[] = {(char *)program, NULL};
    int error = posix_spawnp(pid, program, &actions, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

int child_start(Child *child, const char *program) {
    int requests[2] = {-1, -1};
    int replies[2] = {-1, -1};
    pid_t pid = 0;
    int error = open_pipe(requests) && open_pipe(replies)
                    ? spawn(program, requests[READ_END], replies[WRITE_END], &pid)
                    : errno;
    close_fd(&requests[READ_END]);
    close_fd(&replies[WRITE_END]);
    if (error) {
        close_fd(&requests[WRITE_END]);
        close_fd(&replies[READ_END]);
        return error;
    }
    signals_set_engine(pid);
    child->pid = pid;
    child->requests = requests[WRITE_END];
    fcntl(child->requests, F_SETFL, O_NONBLOCK);
    lines_init(&child->replies, replies[READ_END]);
    return 0;
}

bool child_send(Child *child, const char *request) {
    char line_end = '\n';
    struct iovec parts[] = {{(void *)request, strlen(request)}, {&line_end, 1}};
    return writev(child->requests, parts, 2) == (ssize_t)parts[0].iov_len + 1;
}

void child_read(Child *child, int timeout_ms) {
    struct pollfd output = {.fd = child->replies.fd, .events = POLLIN};
    if (poll(&output, 1, timeout_ms) > 0 && !lines_fill(&child->replies))
        child->replies.ended = true;
}

void child_dismiss(Child *child) {
    close_fd(&child->requests);
    child_read(child, GRACE_MS);
    child_kill(child);
}

void child_kill(Child *child) {
    if (child->pid == 0)
        return;
    kill(-child->pid, SIGKILL);
    signals_set_engine(0); // before the wait frees the number for another process
    waitpid(child->pid, NULL, 0);
    close_fd(&child->requests);
    close_fd(&child->replies.fd);
    child->pid = 0;
}
