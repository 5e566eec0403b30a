// The commands that set puzzles and exercises, and judge the answers.
#include "protocol/commands.h"

const Command PRACTICE_COMMANDS[] = {
    {0},
};
