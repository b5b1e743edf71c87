#include "net/internal/listener.h"

#include "base/memory.h"
#include "os/log.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_ACCEPTS_PER_TURN = 32,
    ACCEPT_RETRY_MS = 100
};

struct Listener {
    uv_poll_t poll;
    uv_timer_t retry;
    int open_handles;
    int fd;
    bool failing;
    NetCounters *counters;
    ListenerHandler *handler;
    void *user;
    char address[ADDRESS_TEXT_BYTES + sizeof "[]:65535"];
};

// Copies out the host and returns the port, or NULL if `text` is not of the right form.
static const char *split_host_and_port(const char *text, char host[NI_MAXHOST]) {
    const char *colon = strrchr(text, ':');
    if (!colon || colon == text || colon - text >= NI_MAXHOST) {
        return NULL;
    }
    const char *port = colon + 1;
    if (*port == 0 || port[strspn(port, "0123456789")] != 0 ||
        strtol(port, NULL, 10) > UINT16_MAX) {
        return NULL;
    }
    int size = (int)(colon - text);
    if (text[0] == '[' && colon[-1] == ']') {
        snprintf(host, NI_MAXHOST, "%.*s", size - 2, text + 1);
        return port;
    }
    snprintf(host, NI_MAXHOST, "%.*s", size, text);
    return strchr(host, ':') ? NULL : port;
}

// Returns the descriptor, or -1 with errno set.
static int listen_on(const struct addrinfo *choice) {
    int fd = socket(choice->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0) {
        return -1;
    }
    int on = 1;
    int off = 0;
    setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on); // Accepted sockets inherit it.
    if (choice->ai_family == AF_INET6) {
        setsockopt(fd, IPPROTO_IPV6, IPV6_V6ONLY, &off, sizeof off);
    }
    if (bind(fd, choice->ai_addr, choice->ai_addrlen) != 0 || listen(fd, SOMAXCONN) != 0) {
        int cause = errno;
        close(fd);
        errno = cause;
        return -1;
    }
    return fd;
}

static int open_socket(const char *text, Error *error) {
    char host[NI_MAXHOST];
    const char *port = split_host_and_port(text, host);
    if (!port) {
        error_set(error, "bad_address",
                  "\"%s\" is not HOST:PORT, such as 127.0.0.1:8080 or [::1]:8080", text);
        return -1;
    }
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *choices = NULL;
    int status = getaddrinfo(host, port, &hints, &choices);
    if (status != 0) {
        error_set(error, "bad_address", "cannot listen on %s: %s", text, gai_strerror(status));
        return -1;
    }
    int fd = -1;
    for (const struct addrinfo *choice = choices; choice; choice = choice->ai_next) {
        fd = listen_on(choice);
        // A port in use must not send a second server to the name's other address.
        if (fd >= 0 || errno == EADDRINUSE) {
            break;
        }
    }
    if (fd < 0) {
        error_set(error, "cannot_listen", "cannot listen on %s: %s", text, strerror(errno));
    }
    freeaddrinfo(choices);
    return fd;
}

static void describe_bound_address(Listener *listener) {
    union {
        struct sockaddr_storage any;
        struct sockaddr_in ipv4;
        struct sockaddr_in6 ipv6;
    } bound = {0};
    socklen_t size = sizeof bound;
    getsockname(listener->fd, (struct sockaddr *)&bound, &size);
    Address address = address_from_socket(&bound.any);
    char host[ADDRESS_TEXT_BYTES];
    address_format(address, host);
    snprintf(listener->address, sizeof listener->address,
             address_is_ipv4(address) ? "%s:%d" : "[%s]:%d", host,
             ntohs(bound.any.ss_family == AF_INET6 ? bound.ipv6.sin6_port : bound.ipv4.sin_port));
}

static void on_readable(uv_poll_t *poll, int status, int events);

static void on_retry(uv_timer_t *timer) {
    Listener *listener = timer->data;
    uv_poll_start(&listener->poll, UV_READABLE, on_readable);
}

// With no descriptor to accept into, the socket stays readable, and watching it would spin. The
// newcomers wait in the kernel's queue meanwhile.
static void back_off(Listener *listener, const char *cause) {
    listener->counters->accept_failures++;
    if (!listener->failing) {
        listener->failing = true;
        log_write(LOG_WARNING, "accept_failed", "cause", cause, NULL);
    }
    uv_poll_stop(&listener->poll);
    uv_timer_start(&listener->retry, on_retry, ACCEPT_RETRY_MS, 0);
}

static void on_readable(uv_poll_t *poll, int status, int events) {
    (void)events;
    Listener *listener = poll->data;
    if (status < 0) {
        back_off(listener, uv_strerror(status));
        return;
    }
    for (int i = 0; i < MAX_ACCEPTS_PER_TURN; i++) {
        struct sockaddr_storage peer = {0};
        socklen_t size = sizeof peer;
        int fd =
            accept4(listener->fd, (struct sockaddr *)&peer, &size, SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (fd >= 0) {
            listener->handler(listener->user, fd, address_from_socket(&peer));
        } else if (errno == EAGAIN) {
            listener->failing = false;
            return;
        } else if (errno != ECONNABORTED && errno != EINTR) {
            back_off(listener, strerror(errno));
            return;
        }
    }
}

Listener *listener_start(uv_loop_t *loop, const char *host_and_port, NetCounters *counters,
                         ListenerHandler *handler, void *user, Error *error) {
    int fd = open_socket(host_and_port, error);
    if (fd < 0) {
        return NULL;
    }
    Listener *listener = memory_alloc(1, sizeof *listener);
    *listener = (Listener){.fd = fd, .counters = counters, .handler = handler, .user = user};
    int status = uv_poll_init(loop, &listener->poll, fd);
    if (status != 0) {
        error_set(error, "cannot_listen", "cannot listen on %s: %s", host_and_port,
                  uv_strerror(status));
        close(fd);
        free(listener);
        return NULL;
    }
    uv_timer_init(loop, &listener->retry);
    listener->poll.data = listener;
    listener->retry.data = listener;
    listener->open_handles = 2;
    describe_bound_address(listener);
    uv_poll_start(&listener->poll, UV_READABLE, on_readable);
    return listener;
}

const char *listener_address(const Listener *listener) {
    return listener->address;
}

static void on_handle_closed(uv_handle_t *handle) {
    Listener *listener = handle->data;
    if (--listener->open_handles == 0) {
        free(listener);
    }
}

void listener_close(Listener *listener) {
    uv_close((uv_handle_t *)&listener->poll, on_handle_closed);
    uv_close((uv_handle_t *)&listener->retry, on_handle_closed);
    close(listener->fd);
}
