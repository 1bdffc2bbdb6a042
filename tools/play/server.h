// Serves one session to a browser on this machine. It answers only addresses that start with its token, and
// reads no file. It has no thread of its own, and never waits for a client.
#pragma once

#include "tools/play/session.h"

typedef struct Server Server;

// On the loopback address; a port of 0 takes any that is free. It ends with the scope.
Server *server_create(Scope *scope, Session *session, int port);
// Such as "http://127.0.0.1:4711/3f9c.../".
const char *server_address(const Server *server);
// Keeps the session's time, and answers what has come, for some hundredths of a second.
void server_turn(Server *server);
