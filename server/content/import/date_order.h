// Whether 04/08/2020 is in August or April, going by the record's other dates.
#pragma once

#include "content/import/layout.h"

// Takes the order that reads the most rows. Fails if two do equally well, and disagree.
bool date_order_detect(const Layout *layout, DateOrder *found, Error *error);
