#include "sim/kernel/kernels.h"

#define LANES 1
#include "sim/kernel/step.h"

const Kernel kernel_scalar = {"scalar", LANES, batch_size, step_sails};
