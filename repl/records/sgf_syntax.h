// The syntax of SGF, whatever the game:
//
//     tree = "(" node+ tree* ")"      node = ";" property*      property = NAME ("[" text "]")+
//
// The main line takes the first tree at each fork, so it is all that comes before the first ")".
// Nothing here recurses or allocates, and so nesting needs no limit of its own.
#ifndef TTT_REPL_RECORDS_SGF_SYNTAX_H
#define TTT_REPL_RECORDS_SGF_SYNTAX_H

#include "records/record.h"

// One value of a property.
typedef struct {
    char name[4]; // cut short: all that matter have one letter or two
    Text value;   // without the white space at its ends
    Text written; // the name, if this is its first value, and the brackets too
} SgfProperty;

// Where the first game starts, after any other text such as the head of a letter; or NULL.
const char *sgf_find_game(Text text);

// Checks the syntax of the first game, notes what else the file holds, and finds the main line.
bool sgf_find_main_line(Text file, Text *main_line, Record *record);

// Takes the next value off a main line. False at its end.
bool sgf_take_property(Text *main_line, SgfProperty *property);

#endif
