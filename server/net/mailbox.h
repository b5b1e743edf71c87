// Runs functions on a loop's thread for any other thread, in the order they were posted.
#pragma once

#include <stdbool.h>
#include <uv.h>

typedef struct Mailbox Mailbox;
typedef void MailboxFunction(void *argument);

// Call on the loop's thread, or before it starts. An open mailbox keeps uv_run from returning.
Mailbox *mailbox_create(uv_loop_t *loop);

// Any thread. True means that `function` will run. False means that the mailbox has closed, and
// `argument` is still the caller's to release.
bool mailbox_post(Mailbox *mailbox, MailboxFunction *function, void *argument);

// Call on the loop's thread. What was already posted still runs, before uv_run returns.
void mailbox_close(Mailbox *mailbox);

// Call once uv_run has returned and no thread can post any more.
void mailbox_free(Mailbox *mailbox);
