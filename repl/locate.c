#include "locate.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define ENGINE_NAME "ttt-engine"

static bool holds_program(Text folder, const char *name, Path *path) {
    struct stat status;
    int length =
        snprintf(path->text, sizeof path->text, "%.*s/%s", (int)folder.length, folder.at, name);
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
        more = text_cut(&folders, ':', &folder);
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
