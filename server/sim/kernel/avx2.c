#include "sim/kernel/kernels.h"

#if defined(__x86_64__)
#define LANES 8
#include "sim/kernel/step.h"

const Kernel kernel_avx2 = {"avx2", LANES, batch_size, step_sails};
#endif
