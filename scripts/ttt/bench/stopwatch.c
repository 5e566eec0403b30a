/* Times a program from C, because Python's own cost would hide the differences that matter.
 *
 *   stopwatch run SECONDS OUTPUT PROGRAM     one whole run, on our stdin, killed after SECONDS
 *   stopwatch ping COUNT REQUEST PROGRAM     one line out and one back, on average
 *
 * Prints nanoseconds, peak resident kilobytes and the program's wait status.
 */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static void require(int succeeded, const char *what) {
    if (!succeeded) {
        perror(what);
        exit(1);
    }
}

static long long now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

static void start(char **command, int input, int output, unsigned seconds) {
    pid_t child = fork();
    require(child >= 0, "fork");
    if (child == 0) {
        dup2(input, STDIN_FILENO);
        dup2(output, STDOUT_FILENO);
        alarm(seconds);
        execvp(command[0], command);
        require(0, command[0]);
    }
}

static long long run(unsigned seconds, const char *path, char **command, int *status) {
    int output = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    require(output >= 0, path);
    long long started = now_ns();
    start(command, STDIN_FILENO, output, seconds);
    wait(status);
    return now_ns() - started;
}

static void exchange(int to, int from, const char *request) {
    require(write(to, request, strlen(request)) > 0, "write");
    char reply[4096];
    ssize_t length;
    do {
        length = read(from, reply, sizeof reply);
        require(length > 0, "read");
    } while (reply[length - 1] != '\n');
}

static long long ping(unsigned count, const char *request, char **command, int *status) {
    int to[2];
    int from[2];
    require(pipe(to) == 0 && pipe(from) == 0, "pipe");
    fcntl(to[1], F_SETFD, FD_CLOEXEC);
    start(command, to[0], from[1], 0);
    close(from[1]);
    exchange(to[1], from[0], request); /* start-up is not what this measures */
    long long started = now_ns();
    for (unsigned i = 0; i < count; i++)
        exchange(to[1], from[0], request);
    long long elapsed = now_ns() - started;
    close(to[1]);
    wait(status);
    return elapsed / count;
}

int main(int argc, char **argv) {
    unsigned number = argc > 4 ? (unsigned)strtoul(argv[2], NULL, 10) : 0;
    if (number == 0) {
        fputs("usage: stopwatch run SECONDS OUTPUT PROGRAM | ping COUNT REQUEST PROGRAM\n", stderr);
        return 2;
    }
    int status = 0;
    long long ns = (strcmp(argv[1], "ping") == 0 ? ping : run)(number, argv[3], argv + 4, &status);
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    printf("%lld %ld %d\n", ns, usage.ru_maxrss, status);
    return 0;
}
