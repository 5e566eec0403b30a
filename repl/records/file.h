// Reading and replacing small files. Each function returns NULL, or the reason why it failed.
#ifndef TTT_REPL_RECORDS_FILE_H
#define TTT_REPL_RECORDS_FILE_H

#include "io/report.h"

typedef struct {
    char *bytes; // for the caller to free, even after a failure
    size_t length;
} FileContent;

// Reads a regular file, or stdin if there is no path; or the first `most` bytes of either.
const char *file_read(const char *path, size_t most, FileContent *content);

// Writes a new file and renames it over the old one, so that the path holds one of the two, whole,
// whatever happens. Symbolic links are followed, also to a file that is not there yet. The
// permissions are kept, and the owner and the group as far as the user may give them.
const char *file_replace(const char *path, Text content);

#endif
