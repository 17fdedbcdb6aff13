// Writing files of Gaussian splats and of laser scans.
#pragma once

#include "core/files.h"
#include "lambent/splats.h"

namespace lambent::test {

struct Splat {
    Vec3 position{0.0f};
    Gaussian gaussian;
    std::vector<Vec3> coefficients;  // as many in each splat of a file
};

// In a cube of side 2 around the origin, with all the coefficients of that degree.
std::vector<Splat> random_splats(std::size_t count, std::uint32_t degree = 0, unsigned seed = 1);

Bytes splat_ply(std::span<const Splat> splats);
// SuperSplat's form, for at most 256.
Bytes compressed_splat_ply(std::span<const Splat> splats);
Bytes splat_rows(std::span<const Splat> splats);
// Versions 2 and 3 are gzipped, unless told otherwise.
Bytes splat_spz(std::span<const Splat> splats, std::uint32_t version, bool is_packed = true);
Bytes splat_glb(std::span<const Splat> splats);

struct LasPoint {
    glm::ivec3 steps;  // of a millimetre
    glm::u16vec3 color;
};

// Version 1.2 with points of format 2, or 1.4 with format 7.
Bytes las_file(std::span<const LasPoint> points, const DVec3& offset, std::uint8_t minor_version);

}  // namespace lambent::test
