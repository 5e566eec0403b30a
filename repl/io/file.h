// Reading and replacing files. Each function returns NULL, or the reason why it failed.
#ifndef TTT_REPL_IO_FILE_H
#define TTT_REPL_IO_FILE_H

#include "base/buffer.h"
#include "io/report.h"

// Reads a regular file, or stdin if there is no path. The content starts empty, and is for the
// caller to release even after a failure.
const char *file_read(const char *path, Buffer *content);

// Writes a new file and renames it over the old one, so that the path holds one of the two, whole,
// whatever happens. Symbolic links are followed, also to a file that is not there yet. The
// permissions are kept, and the owner and the group as far as the user may give them.
const char *file_replace(const char *path, Text content);

// Finds the path of a name in the folder where ttt keeps its state.
const char *file_in_state(const char *name, Path *path);

// Makes the folders that a path lies in, for the user alone. Writing there tells if that failed.
void file_create_folders(Path path);

#endif
