#pragma once

#include "assets/model.h"

namespace lambent {

// SketchUp, and the models that came from it, have two faces in one place, one for each side. This marks such faces,
// so that each is seen only from its front. Where a part has others too, they go into a new part after the rest.
void separate_backed_faces(Model& model);

}  // namespace lambent
