// What the REPL does on each signal. While a line is being edited, readline sees a signal first,
// restores the terminal and then passes it on to these handlers.
#ifndef TTT_REPL_IO_SIGNALS_H
#define TTT_REPL_IO_SIGNALS_H

#include <stdbool.h>
#include <sys/types.h>

// Makes failed writes return errors, and makes the signals that end the REPL end its engine too.
void signals_init(void);

// Names the process group of the engine, or 0 for none.
void signals_set_engine(pid_t group);

// From now on Ctrl-C does not end the REPL, but is noted until it is cleared.
void signals_catch_interrupts(void);
bool signals_interrupted(void);
void signals_clear_interrupt(void);

// Whether the REPL was suspended and resumed since the last call.
bool signals_take_resumed(void);

#endif
