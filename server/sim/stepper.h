// Steps sails through a vector kernel, one sail to a lane. Every kernel gives a sail the same
// bits, in any lane and beside any neighbours.
#pragma once

#include "sim/sail.h"

enum {
    KERNEL_MAX_LANES = 16
};

typedef struct Kernel {
    const char *name;
    int lanes;
    size_t (*workspace_size)(const SailModel *model);
    void (*step)(void *workspace, Sail *const *sails, int count);
} Kernel;

// Those that this processor can run, narrowest first; NULL past the last.
const Kernel *kernel_at(int index);

// The kernel of that name, or the widest for NULL or "".
const Kernel *kernel_choose(const char *name, Error *error);

// Holds a kernel's working memory, so each thread needs its own.
typedef struct Stepper Stepper;

Stepper *stepper_create(const Kernel *kernel, const SailModel *model);
void stepper_destroy(Stepper *stepper);
int stepper_lanes(const Stepper *stepper);

// Moves any number of the model's sails on by one tick.
void stepper_step(Stepper *stepper, Sail *const *sails, int count);
