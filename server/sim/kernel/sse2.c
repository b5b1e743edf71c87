#include "sim/kernel/kernels.h"

#if defined(__x86_64__)
#define LANES 4
#include "sim/kernel/step.h"

const Kernel kernel_sse2 = {"sse2", LANES, batch_size, step_sails};
#endif
