#include "sim/kernel/kernels.h"

#if defined(__x86_64__)
#define LANES 16
#include "sim/kernel/step.h"

const Kernel kernel_avx512 = {"avx512", LANES, batch_size, step_sails};
#endif
