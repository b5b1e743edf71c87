// Whether a yard can be played in: everything in its place, and all of it within a walk.
#pragma once

#include "base/error.h"
#include "sim/yard.h"

bool yard_check(const Yard *yard, Error *error);
