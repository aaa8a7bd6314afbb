/* The token is the first part of every path, so the page's relative addresses carry it and no cookie is needed. Only
 * the page's own few files are served; all else goes through the services. */
#include "http.h"

#include <arpa/inet.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#include "base/file.h"
#include "base/text.h"

enum { MOST_REQUEST_BYTES = 16 << 20, MOST_ASSET_BYTES = 16 << 20, MOST_CONNECTIONS = 64, IDLE_SECONDS = 300 };

typedef struct Upload {
    Arena arena;
    Text body;
} Upload;

static const struct {
    const char *path, *file, *type;
} ASSETS[] = {
    {"", "index.html", "text/html; charset=utf-8"},
    {"main.js", "main.js", "text/javascript; charset=utf-8"},
    {"style.css", "style.css", "text/css; charset=utf-8"},
};

static enum MHD_Result respond(struct MHD_Connection *connection, unsigned status, const char *type, const char *text) {
    struct MHD_Response *response = MHD_create_response_from_buffer(strlen(text), (void *)text, MHD_RESPMEM_MUST_COPY);
    if (!response) return MHD_NO;
    MHD_add_response_header(response, "Content-Type", type);
    MHD_add_response_header(response, "Cache-Control", "no-store");
    MHD_add_response_header(response, "Referrer-Policy", "no-referrer");
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(response, "Content-Security-Policy",
                            "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
                            "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'");
    enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result refuse(struct MHD_Connection *connection, unsigned status, const char *why) {
    return respond(connection, status, "text/plain; charset=utf-8", why);
}

static const char *header(struct MHD_Connection *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static bool names_us(const Server *server, const char *scheme, const char *given) {
    static const char *const hosts[] = {"127.0.0.1", "localhost"};
    char ours[64];
    for (size_t i = 0; given && i < COUNT_OF(hosts); i++) {
        snprintf(ours, sizeof ours, "%s%s:%u", scheme, hosts[i], server->port);
        if (strcmp(given, ours) == 0) return true;
    }
    return false;
}

/* Takes as long for a near miss as for a far one. */
static bool has_token(const Server *server, const char *path) {
    size_t length = strlen(server->prefix);
    if (strlen(path) < length) return false;
    unsigned difference = 0;
    for (size_t i = 0; i < length; i++) difference |= (unsigned char)(path[i] ^ server->prefix[i]);
    return !difference;
}

/* NULL, or why not. */
static const char *admit(const Server *server, struct MHD_Connection *connection, const char *path) {
    const char *origin = header(connection, "Origin");
    if (!names_us(server, "", header(connection, "Host"))) return "The workbench answers only to its own address.\n";
    if (origin && !names_us(server, "http://", origin)) return "The workbench answers only to its own page.\n";
    return has_token(server, path) ? NULL : "Open the whole address that `pdac studio` printed.\n";
}

static enum MHD_Result serve_asset(const Server *server, struct MHD_Connection *connection, Arena *arena,
                                   const char *path) {
    FileBytes content;
    for (size_t i = 0; i < COUNT_OF(ASSETS); i++)
        if (strcmp(path, ASSETS[i].path) == 0 &&
            !file_read(arena, path_join(arena, server->setup->page, ASSETS[i].file), MOST_ASSET_BYTES, &content))
            return respond(connection, MHD_HTTP_OK, ASSETS[i].type, content.bytes);
    return refuse(connection, MHD_HTTP_NOT_FOUND, "There is no such page.\n");
}

static enum MHD_Result serve_request(Server *server, struct MHD_Connection *connection, const Text *body,
                                     const char *name) {
    const Service *service = service_find(name);
    if (!service) return refuse(connection, MHD_HTTP_NOT_FOUND, "There is no such service.\n");
    char *answer = worker_ask(&server->workers[service->desk], server->setup, service, text_string(body), body->length);
    enum MHD_Result result = answer ? respond(connection, MHD_HTTP_OK, "application/json", answer) : MHD_NO;
    free(answer);
    return result;
}

static enum MHD_Result begin(const Server *server, struct MHD_Connection *connection, const char *path, void **state) {
    const char *why = admit(server, connection, path), *length = header(connection, "Content-Length");
    if (why) return refuse(connection, MHD_HTTP_FORBIDDEN, why);
    if (length && strtoull(length, NULL, 10) > MOST_REQUEST_BYTES)
        return refuse(connection, MHD_HTTP_CONTENT_TOO_LARGE, "A request holds at most 16 MiB.\n");
    Upload *upload = *state = calloc(1, sizeof(Upload));
    if (upload) upload->body.arena = &upload->arena;
    return upload ? MHD_YES : MHD_NO;
}

/* Called once with the headers, once for each piece of the body, and once at the end. */
static enum MHD_Result handle(void *user, struct MHD_Connection *connection, const char *path, const char *method,
                              const char *version, const char *piece, size_t *size, void **state) {
    (void)version;
    Server *server = user;
    Upload *upload = *state;
    if (!upload) return begin(server, connection, path, state);
    if (upload->body.length + *size > MOST_REQUEST_BYTES) return MHD_NO;
    if (*size) {
        text_bytes(&upload->body, piece, *size);
        *size = 0;
        return MHD_YES;
    }
    path += strlen(server->prefix);
    if (strcmp(method, "GET") == 0) return serve_asset(server, connection, &upload->arena, path);
    if (strcmp(method, "POST") == 0) return serve_request(server, connection, &upload->body, path);
    return refuse(connection, MHD_HTTP_METHOD_NOT_ALLOWED, "Only GET and POST are served.\n");
}

static void finish(void *user, struct MHD_Connection *connection, void **state, enum MHD_RequestTerminationCode how) {
    (void)user, (void)connection, (void)how;
    Upload *upload = *state;
    if (upload) arena_free(&upload->arena);
    free(upload);
    *state = NULL;
}

static bool choose_token(Server *server) {
    unsigned char token[TOKEN_BYTES];
    if (getentropy(token, sizeof token)) return false;
    char *at = server->prefix;
    *at++ = '/';
    for (size_t i = 0; i < sizeof token; i++) at += snprintf(at, 3, "%02x", token[i]);
    *at = '/';
    return true;
}

bool server_open(Server *server, const Setup *setup, uint16_t port) {
    *server = (Server){.setup = setup, .port = port};
    for (int i = 0; i < DESK_COUNT; i++) pthread_mutex_init(&server->workers[i].lock, NULL);
    if (!choose_token(server)) return false;
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    server->daemon = MHD_start_daemon(MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD, port, NULL, NULL,
                                      handle, server, MHD_OPTION_SOCK_ADDR, &address, MHD_OPTION_NOTIFY_COMPLETED,
                                      finish, NULL, MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS,
                                      MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    if (server->daemon) server->port = MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
    return server->daemon;
}
