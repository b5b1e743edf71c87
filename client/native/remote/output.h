// Lines of JSON on standard output.
#pragma once

#include "base/json.h"

// These flush the line. The Error's code is "no_reader" once a pipe has closed.
bool output_line(const Buffer *text, Error *error);

// Characters that could steer a terminal come out as '?', or escaped.
bool output_json(const cJSON *json, Error *error);
