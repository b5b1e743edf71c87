#include "net/rate_limiter.h"

#include "base/hash.h"
#include "base/memory.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum {
    BUCKETS_PER_SET = 8
};

// One time describes a bucket: each token taken puts it off by one refill.
typedef struct Bucket {
    Address subscriber;
    uint64_t full_at_ms;
} Bucket;

struct RateLimiter {
    pthread_mutex_t lock;
    uint64_t refill_ms;
    uint64_t burst;
    uint64_t hash_seed; // Secret, so that nobody can choose addresses that crowd out one set.
    size_t set_count;
    Bucket *buckets;
};

RateLimiter *rate_limiter_create(int burst, uint32_t refill_ms, int max_addresses) {
    RateLimiter *limiter = memory_alloc(1, sizeof *limiter);
    pthread_mutex_init(&limiter->lock, NULL);
    limiter->refill_ms = refill_ms;
    limiter->burst = (uint64_t)burst;
    arc4random_buf(&limiter->hash_seed, sizeof limiter->hash_seed);
    limiter->set_count = (size_t)max_addresses / BUCKETS_PER_SET + 1;
    limiter->buckets = memory_alloc(limiter->set_count * BUCKETS_PER_SET, sizeof(Bucket));
    return limiter;
}

void rate_limiter_free(RateLimiter *limiter) {
    pthread_mutex_destroy(&limiter->lock);
    free(limiter->buckets);
    free(limiter);
}

// Returns the subscriber's bucket, or a full one, and in `slot` the place to store it.
static Bucket find_bucket(RateLimiter *limiter, Address address, uint64_t now_ms, Bucket **slot) {
    Address subscriber = address_subscriber(address);
    uint64_t hash = hash_bytes(&subscriber, sizeof subscriber, limiter->hash_seed);
    Bucket *set = limiter->buckets + hash % limiter->set_count * BUCKETS_PER_SET;
    *slot = set;
    for (int i = 0; i < BUCKETS_PER_SET; i++) {
        if (memcmp(&set[i].subscriber, &subscriber, sizeof subscriber) == 0) {
            *slot = &set[i];
            return (Bucket){subscriber, set[i].full_at_ms > now_ms ? set[i].full_at_ms : now_ms};
        }
        if (set[i].full_at_ms < (*slot)->full_at_ms) {
            *slot = &set[i];
        }
    }
    return (Bucket){subscriber, now_ms};
}

static uint64_t bucket_wait_ms(const RateLimiter *limiter, Bucket bucket, uint64_t now_ms) {
    uint64_t owed_ms = bucket.full_at_ms - now_ms + limiter->refill_ms;
    uint64_t allowed_ms = limiter->burst * limiter->refill_ms;
    return owed_ms > allowed_ms ? owed_ms - allowed_ms : 0;
}

bool rate_limiter_take(RateLimiter *limiter, Address address, uint64_t now_ms) {
    pthread_mutex_lock(&limiter->lock);
    Bucket *slot = NULL;
    Bucket bucket = find_bucket(limiter, address, now_ms, &slot);
    bool has_token = bucket_wait_ms(limiter, bucket, now_ms) == 0;
    if (has_token) {
        bucket.full_at_ms += limiter->refill_ms;
        *slot = bucket;
    }
    pthread_mutex_unlock(&limiter->lock);
    return has_token;
}

uint64_t rate_limiter_wait_ms(RateLimiter *limiter, Address address, uint64_t now_ms) {
    pthread_mutex_lock(&limiter->lock);
    Bucket *slot = NULL;
    Bucket bucket = find_bucket(limiter, address, now_ms, &slot);
    pthread_mutex_unlock(&limiter->lock);
    return bucket_wait_ms(limiter, bucket, now_ms);
}
