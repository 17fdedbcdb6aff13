#pragma once

#include "lambent/math.h"

namespace lambent {

// On linear Rec. 709 colours. It makes light of that temperature and tint look as light of 6500 K does without it.
Mat3 white_balance(float kelvin, float tint);

}  // namespace lambent
