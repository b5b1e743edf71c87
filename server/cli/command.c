#include "command.h"
#include "sim/stepper.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <uv.h>

const Kernel *command_kernel(Error *error) {
    const Kernel *kernel = kernel_choose(getenv("HARDYARDS_SIMD"), error);
    if (!kernel) {
        error_prefix(error, "HARDYARDS_SIMD");
    }
    return kernel;
}

int command_thread_count(int wanted) {
    return wanted ? wanted : (int)uv_available_parallelism();
}

bool command_spare_input(const char *input, const char *option, const char *output, Error *error) {
    struct stat from;
    struct stat to;
    bool is_same = output && stat(input, &from) == 0 && stat(output, &to) == 0 &&
                   from.st_dev == to.st_dev && from.st_ino == to.st_ino;
    return !is_same || error_set(error, "bad_usage", "%s: would write over %s; name another file",
                                 option, input);
}
