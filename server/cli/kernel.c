#include "command.h"
#include "sim/stepper.h"

#include <stdlib.h>

const Kernel *command_kernel(Error *error) {
    const Kernel *kernel = kernel_choose(getenv("HARDYARDS_SIMD"), error);
    if (!kernel) {
        error_prefix(error, "HARDYARDS_SIMD");
    }
    return kernel;
}
