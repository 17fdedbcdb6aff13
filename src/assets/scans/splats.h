// What the readers of Gaussian splats share.
#pragma once

#include "assets/model.h"
#include "core/files.h"

namespace lambent {

class PlyFile;

// The spherical harmonic of degree 0, by which files divide their colours.
inline constexpr float constant_harmonic = 0.28209479f;

class SplatList {
public:
    SplatList(std::size_t count, std::uint32_t degree);

    Splats splats;

    // Training leaves a few that are not numbers, and those are dropped.
    void add(const Vec3& position, Gaussian gaussian, std::span<const Vec3> coefficients = {});
    Geometry geometry() &&;
    Model finish(const std::filesystem::path& file) &&;

private:
    std::vector<Vec3> positions_;
};

bool has_splats(const PlyFile& file);
SplatList read_ply_splats(PlyFile& file, std::size_t file_bytes);

}  // namespace lambent
