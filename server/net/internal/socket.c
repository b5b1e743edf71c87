#include "net/internal/socket.h"

#include <errno.h>
#include <limits.h>
#include <netinet/tcp.h>
#include <unistd.h>

size_t socket_backlog_bytes(const Socket *socket) {
    return socket->unsent.size - socket->unsent_offset;
}

// Returns how much the kernel took, or -1 if the connection has broken.
static ssize_t write_spans(Socket *socket, const uv_buf_t *spans, int count) {
    // libuv promises that a uv_buf_t has the layout of an iovec.
    struct msghdr message = {.msg_iov = (struct iovec *)spans,
                             .msg_iovlen = (size_t)(count < IOV_MAX ? count : IOV_MAX)};
    // Without MSG_EOR, Linux adds small writes to its last unsent packet, up to 64 KB, and only
    // looks at TCP_NOTSENT_LOWAT when it starts a new one.
    ssize_t written = sendmsg(socket->fd, &message, MSG_NOSIGNAL | MSG_EOR);
    if (written < 0) {
        return errno == EAGAIN || errno == EINTR ? 0 : -1;
    }
    socket->counters->bytes_out += (size_t)written;
    return written;
}

bool socket_send(Socket *socket, const uv_buf_t *spans, int count) {
    ssize_t written = socket_backlog_bytes(socket) == 0 ? write_spans(socket, spans, count) : 0;
    if (written < 0) {
        return false;
    }
    size_t skip = (size_t)written;
    for (int i = 0; i < count; i++) {
        if (skip >= spans[i].len) {
            skip -= spans[i].len;
        } else {
            buffer_append(&socket->unsent, spans[i].base + skip, spans[i].len - skip);
            skip = 0;
        }
    }
    return true;
}

bool socket_flush(Socket *socket) {
    uv_buf_t backlog =
        socket_span(socket->unsent.data + socket->unsent_offset, socket_backlog_bytes(socket));
    ssize_t written = write_spans(socket, &backlog, 1);
    if (written < 0) {
        return false;
    }
    socket->unsent_offset += (size_t)written;
    if (socket_backlog_bytes(socket) == 0) {
        buffer_free(&socket->unsent);
        socket->unsent_offset = 0;
    } else if (socket->unsent_offset > socket_backlog_bytes(socket)) {
        // Moving the rest only once half has gone keeps the copying linear.
        buffer_drop_front(&socket->unsent, socket->unsent_offset);
        socket->unsent_offset = 0;
    }
    return true;
}

void socket_limit_kernel(Socket *socket, int unsent_bytes, int buffer_bytes) {
    if (unsent_bytes > 0) {
        setsockopt(socket->fd, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &unsent_bytes, sizeof unsent_bytes);
    }
    if (buffer_bytes > 0) {
        setsockopt(socket->fd, SOL_SOCKET, SO_SNDBUF, &buffer_bytes, sizeof buffer_bytes);
    }
}

void socket_close(Socket *socket) {
    gate_release(&socket->ticket);
    close(socket->fd);
    buffer_free(&socket->unread);
    buffer_free(&socket->unsent);
    socket->unsent_offset = 0;
}
