// One kernel for each instruction set. All are step.h, compiled at a different width.
#pragma once

#include "sim/stepper.h"

extern const Kernel kernel_scalar, kernel_sse2, kernel_avx2, kernel_avx512, kernel_neon;
