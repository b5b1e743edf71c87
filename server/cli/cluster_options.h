// The options that say how to reach a cluster's NATS, for every command that does.
#pragma once

#include "store/nats_config.h"

// Rows of an Option table, for the NatsConfig `nats`.
// clang-format off
#define CLUSTER_OPTIONS(nats)                                                                      \
    {"cluster", "URLS", "The cluster's NATS servers, such as nats://a:4222,nats://b:4222",         \
     .text = &(nats).urls},                                                                        \
    {"cluster-name", "NAME", "Starts the name of everything kept in NATS", .text = &(nats).name},  \
    {"cluster-credentials", "FILE", "A NATS credentials file", .text = &(nats).credentials_file},  \
    {"cluster-ca", "FILE", "Use TLS to NATS, and trust these authorities",                         \
     .text = &(nats).ca_file},                                                                     \
    {"cluster-cert", "FILE", "A certificate to show to NATS", .text = &(nats).certificate_file},   \
    {"cluster-key", "FILE", "That certificate's key", .text = &(nats).key_file},                   \
    {"cluster-replicas", "N", "NATS servers that hold each new stream",                            \
     .integer = &(nats).replicas, .min = 1, .max = 5},                                             \
    {"cluster-shards", "N", "Streams that journals are spread over; fixed at the first start",     \
     .integer = &(nats).shards, .min = 1, .max = NATS_MAX_SHARDS}
// clang-format on
