// The way round the garden bed and the buildings. Posts and trunks are round, and a player who
// runs into one slides off it.
#pragma once

#include "remote/yard_map.h"

// Where to head for now, on the shortest way to `goal` or to the open ground nearest to it.
Spot route_next(const YardMap *map, Spot from, Spot goal);

float route_distance(Spot one, Spot other);
