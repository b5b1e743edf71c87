// A token bucket for each address (each /64, for IPv6), in fixed memory. Safe from any thread.
#pragma once

#include "net/address.h"

typedef struct RateLimiter RateLimiter;

// A bucket holds `burst` tokens and regains one every `refill_ms`. With more than about
// `max_addresses` in use, the fullest buckets are forgotten first.
RateLimiter *rate_limiter_create(int burst, uint32_t refill_ms, int max_addresses);
void rate_limiter_free(RateLimiter *limiter);

// Takes a token if there is one.
bool rate_limiter_take(RateLimiter *limiter, Address address, uint64_t now_ms);

// How long until there is a token; 0 if there is one now. Takes nothing.
uint64_t rate_limiter_wait_ms(RateLimiter *limiter, Address address, uint64_t now_ms);
