// The least that serving four-player sessions can cost the kernel: the server's reads and writes,
// of the same sizes and at the same moments, in a bare epoll loop. A child process is the clients.
#include "bench/contestants/commands.h"
#include "bench/contestants/pace.h"
#include "game/match.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sched.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MAX_SESSIONS = 200, // So that the usual limit of 1,024 descriptors is enough.
    MAX_CONNECTIONS = MAX_SESSIONS * MATCH_SEATS,
    MAX_MESSAGE_BYTES = 2048,
    MOVE_BYTES = 49,
    CLIENT_STEPS_A_SECOND = 200, // As in `hardyards-client load`.
    TICKS_PER_FRAME = 2
};

// One end of every connection.
typedef struct Ends {
    int sockets[MAX_CONNECTIONS];
    int count;
    int epoll;
    int write_bytes;
    int64_t deadline_ns;
    int64_t steps;
} Ends;

static char message[MAX_MESSAGE_BYTES];

static void add_end(Ends *ends, int socket) {
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    epoll_ctl(ends->epoll, EPOLL_CTL_ADD, socket,
              &(struct epoll_event){.events = EPOLLIN, .data.fd = socket});
    ends->sockets[ends->count++] = socket;
}

// False once the other end has gone.
static bool read_for_a_step(Ends *ends, int steps_a_second) {
    ends->deadline_ns = pace_next(ends->deadline_ns, steps_a_second);
    ends->steps++;
    int64_t left_ns = ends->deadline_ns - clock_ns(CLOCK_MONOTONIC);
    do {
        struct epoll_event ready[MAX_CONNECTIONS];
        int wait_ms = left_ns > 0 ? (int)(left_ns / NS_PER_MS) + 1 : 0;
        for (int left = epoll_wait(ends->epoll, ready, MAX_CONNECTIONS, wait_ms); left > 0;) {
            if (recv(ready[--left].data.fd, message, sizeof message, 0) <= 0) {
                return false;
            }
        }
        left_ns = ends->deadline_ns - clock_ns(CLOCK_MONOTONIC);
    } while (left_ns > 0);
    return true;
}

static void write_to(const Ends *ends, int index) {
    send(ends->sockets[index], message, ends->write_bytes, MSG_DONTWAIT | MSG_NOSIGNAL);
}

static int be_clients(const struct sockaddr_in *address, int count, int core) {
    cpu_set_t cores = {0};
    CPU_SET(core, &cores);
    sched_setaffinity(0, sizeof cores, &cores);
    Ends ends = {.epoll = epoll_create1(0), .write_bytes = MOVE_BYTES};
    while (ends.count < count) {
        int client = socket(AF_INET, SOCK_STREAM, 0);
        if (connect(client, (const struct sockaddr *)address, sizeof *address) != 0) {
            return STATUS_FAILED;
        }
        add_end(&ends, client);
    }
    for (int64_t moves = 0; count > 0 && read_for_a_step(&ends, CLIENT_STEPS_A_SECOND);) {
        for (; moves < ends.steps * count * BENCH_MOVES_A_SECOND / CLIENT_STEPS_A_SECOND; moves++) {
            write_to(&ends, (int)(moves % count));
        }
    }
    return STATUS_OK;
}

static int tick_server(void *context) {
    Ends *ends = context;
    if (!read_for_a_step(ends, TICKS_PER_SECOND)) {
        return 0;
    }
    for (int i = (int)(ends->steps % TICKS_PER_FRAME); i < ends->count; i += TICKS_PER_FRAME) {
        write_to(ends, i);
    }
    return ends->count / MATCH_SEATS;
}

static bool serve(Ends *ends, int count, int client_core) {
    const struct timeval patience = {.tv_sec = 10};
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    if (setsockopt(listener, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) != 0 ||
        bind(listener, (struct sockaddr *)&address, sizeof address) != 0 ||
        listen(listener, count) != 0 ||
        getsockname(listener, (struct sockaddr *)&address, &(socklen_t){sizeof address}) != 0) {
        return false;
    }
    pid_t clients = fork();
    if (clients == 0) {
        close(listener);
        _exit(be_clients(&address, count, client_core));
    }
    while (ends->count < count) {
        int accepted = clients > 0 ? accept(listener, NULL, NULL) : -1;
        if (accepted < 0) {
            return false;
        }
        add_end(ends, accepted);
    }
    turns_take(tick_server, ends);
    for (int i = 0; i < ends->count; i++) {
        close(ends->sockets[i]);
    }
    return waitpid(clients, NULL, 0) == clients;
}

int sockets_command(int argc, char **argv) {
    Ends ends = {.epoll = epoll_create1(0), .write_bytes = 1};
    int sessions = 1;
    int client_core = 0;
    const Option options[] = {
        {"sessions", "N", "How many", .integer = &sessions, .min = 1, .max = MAX_SESSIONS},
        {"frame-bytes", "N", "The size of each write", .integer = &ends.write_bytes, .min = 1,
         .max = MAX_MESSAGE_BYTES},
        {"client-core", "N", "Where the clients run", .integer = &client_core, .min = 0,
         .max = CPU_SETSIZE - 1},
    };
    const Usage usage = {.command = "hardyards-bench sockets",
                         .about = "Reads moves and writes frames on loopback, in real time.",
                         .options = options,
                         .option_count = COUNT_OF(options)};
    int status = STATUS_OK;
    if (!options_parse(&usage, argc, argv, &status) ||
        serve(&ends, sessions * MATCH_SEATS, client_core)) {
        return status;
    }
    Error error;
    error_set(&error, "failed", "loopback: %s", strerror(errno));
    return command_fail(&error);
}
