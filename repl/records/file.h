// Reading and replacing small files. Each function returns NULL, or the reason why it failed.
#ifndef TTT_REPL_RECORDS_FILE_H
#define TTT_REPL_RECORDS_FILE_H

#include "io/report.h"

// Reads a regular file, or its first `size` bytes.
const char *file_read(const char *path, char *buffer, size_t size, Text *content);

// Writes a new file and renames it over the old one, so that the path holds one of the two, whole,
// whatever happens. A symbolic link is followed, and the permissions are kept.
const char *file_replace(const char *path, Text content);

#endif
