#include "sim/stepper.h"

#include "base/memory.h"
#include "sim/kernel/kernels.h"

#include <stdlib.h>
#include <string.h>

struct Stepper {
    const Kernel *kernel;
    void *workspace;
};

const Kernel *kernel_at(int index) {
    const Kernel *usable[] = {
        &kernel_scalar,
#if defined(__x86_64__)
        &kernel_sse2,
        __builtin_cpu_supports("avx2") ? &kernel_avx2 : NULL,
        __builtin_cpu_supports("avx512f") ? &kernel_avx512 : NULL,
#elif defined(__aarch64__)
        &kernel_neon,
#endif
    };
    return index < COUNT_OF(usable) ? usable[index] : NULL;
}

const Kernel *kernel_choose(const char *name, Error *error) {
    bool wants_widest = !name || !*name;
    for (int i = 0; kernel_at(i); i++) {
        if (wants_widest ? !kernel_at(i + 1) : strcmp(kernel_at(i)->name, name) == 0) {
            return kernel_at(i);
        }
    }
    Buffer names = {0};
    for (int i = 0; kernel_at(i); i++) {
        buffer_printf(&names, "%s%s", i ? ", " : "", kernel_at(i)->name);
    }
    error_set(error, "bad_kernel", "\"%.40s\" is not a kernel that this processor runs; it runs %s",
              name, buffer_text(&names));
    buffer_free(&names);
    return NULL;
}

Stepper *stepper_create(const Kernel *kernel, const SailModel *model) {
    Stepper *stepper = memory_alloc(1, sizeof *stepper);
    stepper->kernel = kernel;
    stepper->workspace =
        memory_alloc_aligned(KERNEL_MAX_LANES * sizeof(float), kernel->workspace_size(model));
    return stepper;
}

void stepper_destroy(Stepper *stepper) {
    if (stepper) {
        free(stepper->workspace);
        free(stepper);
    }
}

int stepper_lanes(const Stepper *stepper) {
    return stepper->kernel->lanes;
}

void stepper_step(Stepper *stepper, Sail *const *sails, int count) {
    int lanes = stepper->kernel->lanes;
    for (int first = 0; first < count; first += lanes) {
        int left = count - first;
        stepper->kernel->step(stepper->workspace, sails + first, left < lanes ? left : lanes);
    }
}
