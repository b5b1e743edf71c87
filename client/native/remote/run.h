// The life of a command on libuv's default loop.
#pragma once

#include <stdbool.h>

// Runs the loop until run_stop, or until SIGINT, SIGTERM or SIGHUP, which makes it return false.
bool run_until_stopped(void);
void run_stop(void);

// Closes the handles that are left, and lets those that are closing finish.
void run_clean_up(void);
