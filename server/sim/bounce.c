#include "sim/bounce.h"

#include "sim/maths.h"

#include <math.h>

enum {
    MAX_CONTACTS = 200
};
static const double rest_height = 0.004;

static double clamp_or(double value, double low, double high, double fallback) {
    return !isfinite(value) ? fallback : value < low ? low : value > high ? high : value;
}

Bouncer bouncer_make(double height, double stiffness, double restitution) {
    return (Bouncer){clamp_or(height, 0, 1, 0.5), clamp_or(fabs(stiffness), 4, 400, 40),
                     clamp_or(restitution, 0, 1, 1)};
}

static double contact_time(Bouncer bouncer, double speed) {
    double omega = sqrt(bouncer.stiffness);
    return 2 / omega * (PI - maths_atan2(speed * omega, 1));
}

static double greatest_depth(Bouncer bouncer) {
    double sag = 1 / bouncer.stiffness;
    return sag + sqrt(sag * sag + 2 * bouncer.height / bouncer.stiffness);
}

static BounceState in_contact(Bouncer bouncer, double speed, double time, int bounce) {
    double omega = sqrt(bouncer.stiffness);
    double sag = 1 / bouncer.stiffness;
    double sine = maths_sin(omega * time);
    double cosine = maths_cos(omega * time);
    double compression = sag * (1 - cosine) + speed / omega * sine;
    return (BounceState){.altitude = -compression,
                         .compression = compression,
                         .squeeze = compression / greatest_depth(bouncer),
                         .velocity = -(sag * omega * sine + speed * cosine),
                         .load = bouncer.stiffness * compression,
                         .bounce = bounce,
                         .contact = true};
}

static BounceState in_flight(double takeoff, double time, int bounce) {
    return (BounceState){
        .altitude = takeoff * time - time * time / 2, .velocity = takeoff - time, .bounce = bounce};
}

HopTimings bounce_hop_timings(Bouncer bouncer) {
    double speed = sqrt(2 * bouncer.height);
    double contact = contact_time(bouncer, speed);
    double cycle = contact + 2 * speed;
    return (HopTimings){.contact = contact,
                        .flight = 2 * speed,
                        .cycle = cycle,
                        .duty = contact / cycle,
                        .depth = greatest_depth(bouncer),
                        .takeoff = speed,
                        .sag = 1 / bouncer.stiffness,
                        .omega = sqrt(bouncer.stiffness)};
}

BounceState bounce_hop(Bouncer bouncer, double phase) {
    HopTimings hop = bounce_hop_timings(bouncer);
    double time = (phase - floor(phase)) * hop.cycle;
    return time < hop.contact ? in_contact(bouncer, hop.takeoff, time, 0)
                              : in_flight(hop.takeoff, time - hop.contact, 0);
}

// One contact of a drop, and the take-off that follows it.
typedef struct Contact {
    int index;
    double start, end;
    double speed, takeoff;
    bool last;
} Contact;

static Contact make_contact(Bouncer bouncer, int index, double start, double speed) {
    double takeoff = bouncer.restitution * speed;
    return (Contact){
        index, start,   start + contact_time(bouncer, speed),
        speed, takeoff, takeoff * takeoff / 2 < rest_height || index + 1 == MAX_CONTACTS};
}

static Contact first_contact(Bouncer bouncer) {
    double speed = sqrt(2 * bouncer.height);
    return make_contact(bouncer, 0, speed, speed);
}

static Contact next_contact(Bouncer bouncer, Contact contact) {
    return make_contact(bouncer, contact.index + 1, contact.end + 2 * contact.takeoff,
                        contact.takeoff);
}

DropTimings bounce_drop_timings(Bouncer bouncer) {
    Contact contact = first_contact(bouncer);
    while (!contact.last) {
        contact = next_contact(bouncer, contact);
    }
    return (DropTimings){contact.index + 1, contact.start};
}

double bounce_apex_time(Bouncer bouncer, int apex) {
    double time = 0;
    for (Contact contact = first_contact(bouncer); contact.index < apex && !contact.last;
         contact = next_contact(bouncer, contact)) {
        time = contact.end + contact.takeoff;
    }
    return time;
}

BounceState bounce_drop(Bouncer bouncer, double time) {
    Contact contact = first_contact(bouncer);
    if (time < contact.start) {
        return in_flight(contact.speed, contact.speed + (time > 0 ? time : 0), 0);
    }
    while (!contact.last && time >= contact.end + 2 * contact.takeoff) {
        contact = next_contact(bouncer, contact);
    }
    if (time < contact.end) {
        return in_contact(bouncer, contact.speed, time - contact.start, contact.index);
    }
    if (!contact.last) {
        return in_flight(contact.takeoff, time - contact.end, contact.index + 1);
    }
    double sag = 1 / bouncer.stiffness;
    return (BounceState){.altitude = -sag,
                         .compression = sag,
                         .load = 1,
                         .bounce = contact.index + 1,
                         .contact = true,
                         .resting = true};
}
