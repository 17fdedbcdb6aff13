#pragma once

#include "lambent/settings.h"

namespace lambent {

// The settings that a frame is drawn with: a diagnostic view switches off what would disturb it.
Settings apply_view_mode(Settings settings);

}  // namespace lambent
