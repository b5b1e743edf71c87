// What a session says: to its readers on every worker, to its recording and to the directory.
#pragma once

#include "sessions/session.h"

// Takes over the caller's reference.
void publish_packet(Session *session, Packet *packet);

// Deletes `json`.
void publish_json(Session *session, PacketKind kind, cJSON *json);

// The match's events, which it then clears.
void publish_events(Session *session);
void publish_frame(Session *session);

// Applies an input, records it and publishes what follows from it.
bool session_apply(Session *session, const Input *input, Error *error);

// For inputs that the host decides. After the results they are refused, and rightly change nothing.
void session_tell(Session *session, Input input);

// The result is listed before anyone is told of it, and stored after the last frame.
void publish_list_result(Session *session);
void publish_store_result(Session *session);
void publish_saved(Session *session, bool saved);

// Brings the directory up to date, and tells everyone of a change in the audience.
void publish_status(Session *session);

// The same, for a change that other nodes should hear of at once, and not within the second.
void publish_change(Session *session);
