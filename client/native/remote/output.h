// Lines of JSON on standard output.
#pragma once

#include "base/json.h"

// These flush the line, and give false once nobody is reading.
bool output_line(const Buffer *text);

// Characters that could steer a terminal come out as '?', or escaped.
bool output_json(const cJSON *json);
