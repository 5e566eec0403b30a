// The request loop: takes lines one at a time and hands each to the run's dialect.
#ifndef TTT_PROTOCOL_SERVER_H
#define TTT_PROTOCOL_SERVER_H

#include "gomocup/gomocup.h"
#include "protocol/session.h"

typedef enum { DIALECT_UNDECIDED, DIALECT_OWN, DIALECT_GOMOCUP } Dialect;

typedef enum { LINE_SERVED, LINE_REFUSED, NO_MORE_LINES } Outcome;

typedef struct {
    Dialect dialect;
    Gomocup gomocup;
    Session session;
} Server;

// The port must outlive the server.
void server_open(Server *server, const Port *port);

// Waits for one line and serves it.
Outcome server_step(Server *server);

// Sends the last replies and frees the table. Returns whether all output was delivered.
bool server_close(Server *server);

#endif
