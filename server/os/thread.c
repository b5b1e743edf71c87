#include "os/thread.h"

#include <sys/resource.h>
#include <unistd.h>

enum {
    NICENESS = 10
};

void thread_give_way(void) {
    // On Linux each thread has a priority of its own, and the process's id names the main thread.
    setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, getpid()) + NICENESS);
}
