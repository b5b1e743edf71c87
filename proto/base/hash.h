// A fast hash that is the same on every machine and in every release. It keeps no secrets.
#pragma once

#include <stddef.h>
#include <stdint.h>

uint64_t hash_bytes(const void *bytes, size_t size, uint64_t seed);
