// The formats of models.
#pragma once

#include "assets/model.h"

namespace lambent {

// Their errors give the cause; load_model adds the file.
Model read_collada(const std::filesystem::path& file);

}  // namespace lambent
