#include "tools/play/server.h"

#include <arpa/inet.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

enum {
    TOKEN_BYTES = 16,
    LARGEST_BODY = 2048,
    CONNECTION_MEMORY = 32768,
    MOST_CONNECTIONS = 32,
    IDLE_SECONDS = 5
};
// Each request spends its endpoint's cost from an allowance, which fills at this rate a second up to the
// second.
static const double REFILL = 300, ALLOWANCE = 300;
static const char *const HEADERS[][2] = {
    {"Cache-Control", "no-store"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "same-origin"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; "
     "connect-src 'self'; frame-ancestors 'none'"}};

struct Server {
    Scope *scope;
    Session *session;
    struct MHD_Daemon *daemon;
    const char *prefix; // "/TOKEN/"
    const char *hosts[2];
    double allowance, filled_at;
};

typedef struct {
    char body[LARGEST_BODY + 1];
    size_t size;
} Upload;

// Each writes the answer, or returns why it refuses.
typedef const char *Handler(Server *server, Scope *scope, Bytes body, FILE *out);

static const char *get_page(Server *server, Scope *scope, Bytes body, FILE *out) {
    (void)body;
    session_write_page(server->session, scope, out);
    return NULL;
}

static const char *get_frame(Server *server, Scope *scope, Bytes body, FILE *out) {
    (void)body;
    session_write_frame(server->session, scope, out);
    return NULL;
}

static const char *get_scenario(Server *server, Scope *scope, Bytes body, FILE *out) {
    (void)body;
    fputs(session_scenario(server->session, scope), out);
    return NULL;
}

static const char *post_action(Server *server, Scope *scope, Bytes body, FILE *out) {
    (void)out;
    return session_act(server->session, scope, body);
}

static const char *post_pause(Server *server, Scope *scope, Bytes body, FILE *out) {
    (void)out;
    server->session->paused = yml_flag(yml_parse(scope, "the request", body));
    return NULL;
}

// The old session stays if the new one cannot start.
static const char *post_start(Server *server, Scope *scope, Bytes body, FILE *out) {
    (void)out;
    const Session *old = server->session;
    const Yml *settings = yml_parse(scope, "the request", body);
    const char *refusal = NULL;
    yml_allow(settings, WORDS("delay"));
    double delay = yml_number_or(settings, "delay", 0, LONGEST_DELAY, old->played.delay);
    if (!isnan(delay) && old->scenario->scripts->settings.open_loop)
        return "this body has no nervous system, and so no delay";
    Session *session = session_start(server->scope, old->path, old->played.root, delay, &refusal);
    if (session) {
        scope_destroy(old->holder);
        server->session = session;
    }
    return refusal;
}

typedef struct {
    const char *method, *name, *type;
    double cost;
    Handler *handler;
} Endpoint;

static const Endpoint ENDPOINTS[] = {{"GET", "", "text/html", 100, get_page},
                                     {"GET", "frame", "text/plain", 1, get_frame},
                                     {"GET", "scenario.yaml", "text/plain", 20, get_scenario},
                                     {"POST", "act", "text/plain", 2, post_action},
                                     {"POST", "pause", "text/plain", 1, post_pause},
                                     {"POST", "start", "text/plain", 150, post_start}};

static enum MHD_Result respond(struct MHD_Connection *connection, unsigned status, const char *type,
                               const char *text, size_t size) {
    struct MHD_Response *response =
        MHD_create_response_from_buffer(size, (void *)text, MHD_RESPMEM_MUST_COPY);
    char content[64];
    if (!response)
        return MHD_NO;
    snprintf(content, sizeof content, "%s; charset=utf-8", type);
    MHD_add_response_header(response, "Content-Type", content);
    for (int i = 0; i < COUNT(HEADERS); i++)
        MHD_add_response_header(response, HEADERS[i][0], HEADERS[i][1]);
    enum MHD_Result queued = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return queued;
}

static enum MHD_Result refuse(struct MHD_Connection *connection, unsigned status, const char *why) {
    return respond(connection, status, "text/plain", why, strlen(why));
}

// Its time does not tell how much of a guess was right.
static bool has_token(const Server *server, const char *url) {
    size_t length = strlen(server->prefix);
    unsigned differs = strlen(url) < length;
    for (size_t i = 0, end = differs ? 0 : length; i < end; i++)
        differs |= (unsigned char)(url[i] ^ server->prefix[i]);
    return !differs;
}

// Another site's page may send requests here, or have its own name resolve to this machine.
static bool is_from_own_page(const Server *server, struct MHD_Connection *connection) {
    const char *host = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Host"),
               *origin = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Origin"),
               scheme[] = "http://";
    return host && (!strcmp(host, server->hosts[0]) || !strcmp(host, server->hosts[1])) &&
           (!origin || (!strncmp(origin, scheme, strlen(scheme)) && !strcmp(origin + strlen(scheme), host)));
}

static const Endpoint *find_endpoint(const Server *server, const char *method, const char *url) {
    for (int i = 0; i < COUNT(ENDPOINTS) && has_token(server, url); i++)
        if (!strcmp(url + strlen(server->prefix), ENDPOINTS[i].name) && !strcmp(method, ENDPOINTS[i].method))
            return &ENDPOINTS[i];
    return NULL;
}

static bool can_afford(Server *server, double cost) {
    double now = wall_clock();
    server->allowance = fmin(ALLOWANCE, server->allowance + REFILL * (now - server->filled_at));
    server->filled_at = now;
    if (server->allowance < cost)
        return false;
    server->allowance -= cost;
    return true;
}

static const char *try_endpoint(Server *server, const Endpoint *endpoint, Scope *scope, const Bytes *body,
                                FILE *out) {
    if (CATCH(scope))
        return scope_error(scope);
    return endpoint->handler(server, scope, *body, out);
}

// A request's failures stay in a scope of its own.
static enum MHD_Result answer(Server *server, struct MHD_Connection *connection, const Endpoint *endpoint,
                              Upload *upload) {
    char *text = NULL;
    size_t size = 0;
    Scope *scope = scope_create();
    FILE *out = open_memstream(&text, &size);
    Bytes body = {upload->body, upload->size};
    const char *refusal = scope && out ? try_endpoint(server, endpoint, scope, &body, out) : "out of memory";
    if (out && fclose(out))
        refusal = "out of memory";
    enum MHD_Result result = refusal ? refuse(connection, MHD_HTTP_BAD_REQUEST, refusal)
                                     : respond(connection, MHD_HTTP_OK, endpoint->type, text, size);
    free(text);
    scope_destroy(scope);
    return result;
}

// It is called for the headers, then for each piece of the body, and once more at the end.
static enum MHD_Result handle(void *context, struct MHD_Connection *connection, const char *url,
                              const char *method, const char *version, const char *data, size_t *size,
                              void **state) {
    (void)version;
    Server *server = context;
    Upload *upload = *state;
    const Endpoint *endpoint = find_endpoint(server, method, url);
    if (!upload) {
        const char *length = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Content-Length");
        if (!is_from_own_page(server, connection))
            return refuse(connection, MHD_HTTP_FORBIDDEN, "only Sinew's own page may ask this");
        if (!endpoint)
            return refuse(connection, MHD_HTTP_NOT_FOUND,
                          "there is nothing here; open the address that sinew play printed");
        if (length && strtoull(length, NULL, 10) > LARGEST_BODY)
            return refuse(connection, MHD_HTTP_CONTENT_TOO_LARGE, "a request holds at most 2048 bytes");
        if (!can_afford(server, endpoint->cost))
            return refuse(connection, MHD_HTTP_TOO_MANY_REQUESTS,
                          "there are too many requests; wait a moment");
        return (*state = calloc(1, sizeof(Upload))) ? MHD_YES : MHD_NO;
    }
    if (!*size)
        return answer(server, connection, endpoint, upload);
    if (*size > LARGEST_BODY - upload->size)
        return MHD_NO;
    memcpy(upload->body + upload->size, data, *size);
    upload->size += *size;
    *size = 0;
    return MHD_YES;
}

static void release_upload(void *context, struct MHD_Connection *connection, void **state,
                           enum MHD_RequestTerminationCode code) {
    (void)context, (void)connection, (void)code;
    free(*state);
    *state = NULL;
}

static void release_daemon(void *daemon) {
    MHD_stop_daemon(daemon);
}

static const char *draw_token(Scope *scope) {
    unsigned char bytes[TOKEN_BYTES];
    const char *token = "";
    if (getrandom(bytes, sizeof bytes, 0) != sizeof bytes)
        fail_run(scope, NOWHERE, "the system gives no random numbers, which the address needs");
    for (int i = 0; i < TOKEN_BYTES; i++)
        token = scope_format(scope, "%s%02x", token, bytes[i]);
    return token;
}

Server *server_create(Scope *scope, Session *session, int port) {
    Server *server = NEW(scope, Server, 1);
    *server = (Server){scope, session, .prefix = scope_format(scope, "/%s/", draw_token(scope)),
                       .allowance = ALLOWANCE, .filled_at = wall_clock()};
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons((uint16_t)port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    server->daemon = MHD_start_daemon(
        MHD_USE_EPOLL, (uint16_t)port, NULL, NULL, handle, server, MHD_OPTION_SOCK_ADDR, &address,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS, MHD_OPTION_CONNECTION_TIMEOUT,
        (unsigned)IDLE_SECONDS, MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_MEMORY,
        MHD_OPTION_NOTIFY_COMPLETED, release_upload, NULL, MHD_OPTION_END);
    if (!server->daemon)
        fail_run(scope, NOWHERE,
                 "port %d of this machine cannot be used; choose another with --port, or leave that out",
                 port);
    scope_defer(scope, release_daemon, server->daemon);
    for (int i = 0; i < 2; i++)
        server->hosts[i] = scope_format(scope, "%s:%d", i ? "localhost" : "127.0.0.1",
                                        MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_BIND_PORT)->port);
    return server;
}

const char *server_address(const Server *server) {
    return scope_format(server->scope, "http://%s%s", server->hosts[0], server->prefix);
}

void server_turn(Server *server) {
    MHD_run_wait(server->daemon,
                 (int32_t)ceil(1e3 * clamp(session_keep_time(server->session), 0, CONTROL_PERIOD)));
}
