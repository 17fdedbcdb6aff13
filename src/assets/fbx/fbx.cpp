#include "assets/model.h"

namespace lambent {

Model read_fbx(const std::filesystem::path& file) {
    return read_with_assimp(file);
}

}  // namespace lambent
