// A mass on a spring meeting the ground, solved exactly. Mass and gravity are 1; callers scale.
#pragma once

#include <stdbool.h>

typedef struct Bouncer {
    double height; // Of the apex.
    double stiffness;
    double restitution;
} Bouncer;

// Clamps each value to its range. One that is not finite takes its default.
Bouncer bouncer_make(double height, double stiffness, double restitution);

typedef struct BounceState {
    double altitude;
    double compression;
    double squeeze; // Compression over the first contact's greatest depth.
    double velocity;
    double load; // In body weights.
    int bounce;  // Contacts completed.
    bool contact;
    bool resting;
} BounceState;

typedef struct HopTimings {
    double contact, flight, cycle, duty;
    double depth, takeoff, sag, omega;
} HopTimings;

HopTimings bounce_hop_timings(Bouncer bouncer);

// A steady hop. `phase` is in cycles from touchdown, and wraps both ways.
BounceState bounce_hop(Bouncer bouncer, double phase);

typedef struct DropTimings {
    int bounces;
    double settle_time; // The start of the last contact.
} DropTimings;

DropTimings bounce_drop_timings(Bouncer bouncer);

// Apex 0 is the release, and an index past the last gives the last.
double bounce_apex_time(Bouncer bouncer, int apex);

// Released from rest at its height, at time 0.
BounceState bounce_drop(Bouncer bouncer, double time);
