#pragma once

#include "assets/model.h"

namespace lambent {

// Gives each of the model's point clouds its spacing. A few points are no cloud, and keep none.
void measure_point_clouds(Model& model);

}  // namespace lambent
