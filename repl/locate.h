// Finds the engine that was built or installed with this program.
#ifndef TTT_REPL_LOCATE_H
#define TTT_REPL_LOCATE_H

#include "file.h"

// The ttt-engine beside the file that `program`, which is argv[0], really is. If there is none,
// the bare name, which is then looked for in PATH.
Path locate_engine(const char *program);

#endif
