// The data folders that come with the program.
#pragma once

#include "base/error.h"

#include <limits.h>

// Finds a folder such as "storms" or "web": ../share/hardyards/NAME from the executable, as when
// installed, or else NAME beside it, as in a build folder.
bool shipped_folder(const char *name, char path[PATH_MAX], Error *error);
