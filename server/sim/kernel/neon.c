#include "sim/kernel/kernels.h"

#if defined(__aarch64__)
#define LANES 4
#include "sim/kernel/step.h"

const Kernel kernel_neon = {"neon", LANES, batch_size, step_sails};
#endif
