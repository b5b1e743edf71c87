#include "net/mailbox.h"

#include "base/memory.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct Call {
    MailboxFunction *function;
    void *argument;
} Call;

typedef struct Calls {
    Call *items;
    int count;
    int capacity;
} Calls;

struct Mailbox {
    uv_async_t wake;
    pthread_mutex_t lock;
    bool closed;
    Calls posted;
    Calls delivering; // The two arrays swap, so that steady traffic allocates nothing.
};

static void deliver(Mailbox *mailbox) {
    pthread_mutex_lock(&mailbox->lock);
    Calls batch = mailbox->posted;
    mailbox->posted = mailbox->delivering;
    mailbox->posted.count = 0;
    mailbox->delivering = batch;
    pthread_mutex_unlock(&mailbox->lock);
    for (int i = 0; i < batch.count; i++) {
        batch.items[i].function(batch.items[i].argument);
    }
}

static void on_wake(uv_async_t *wake) {
    deliver(wake->data);
}

static void on_closed(uv_handle_t *wake) {
    deliver(wake->data);
}

Mailbox *mailbox_create(uv_loop_t *loop) {
    Mailbox *mailbox = memory_alloc(1, sizeof *mailbox);
    pthread_mutex_init(&mailbox->lock, NULL);
    // Cannot fail: every async handle shares a descriptor that uv_loop_init opened.
    uv_async_init(loop, &mailbox->wake, on_wake);
    mailbox->wake.data = mailbox;
    return mailbox;
}

bool mailbox_post(Mailbox *mailbox, MailboxFunction *function, void *argument) {
    pthread_mutex_lock(&mailbox->lock);
    bool open = !mailbox->closed;
    if (open) {
        Calls *posted = &mailbox->posted;
        posted->items = memory_grow(posted->items, posted->count, &posted->capacity, sizeof(Call));
        posted->items[posted->count++] = (Call){function, argument};
        // Under the lock, so that the handle cannot close in between.
        uv_async_send(&mailbox->wake);
    }
    pthread_mutex_unlock(&mailbox->lock);
    return open;
}

void mailbox_close(Mailbox *mailbox) {
    pthread_mutex_lock(&mailbox->lock);
    mailbox->closed = true;
    pthread_mutex_unlock(&mailbox->lock);
    uv_close((uv_handle_t *)&mailbox->wake, on_closed);
}

void mailbox_free(Mailbox *mailbox) {
    pthread_mutex_destroy(&mailbox->lock);
    free(mailbox->posted.items);
    free(mailbox->delivering.items);
    free(mailbox);
}
