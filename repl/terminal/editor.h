// Line editing on a terminal, by GNU readline.
#ifndef TTT_REPL_TERMINAL_EDITOR_H
#define TTT_REPL_TERMINAL_EDITOR_H

void editor_init(void);

// Returns what was entered, for the caller to free, or NULL at the end of input. It has several
// lines if they were pasted. Ctrl-C drops what was typed and prompts again.
char *editor_read(const char *prompt);

#endif
