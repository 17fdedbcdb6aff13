// The tables by which paths pick their sources of light, the brighter the more often.
#pragma once

#include "render/reference/records.h"
#include "render/sky/sky.h"

namespace lambent {

struct SkyTickets {
    std::vector<std::uint32_t> cells;    // how many tickets each has, row by row
    std::vector<std::uint32_t> tickets;  // each one's cell. Neighbours here are near each other in the sky.
};

// Dim cells get none, and are left to the paths that find them. If all are alike, the tickets name a cell that has
// none.
SkyTickets share_out_sky(const HdrImage& panorama);

struct Glows {
    std::vector<shader::Glow> slots;  // empty if nothing glows
    std::vector<float> triangles;
};

Glows list_glows(const GpuScene& scene);

// Both, on the device.
class LightSources {
public:
    // Once in a frame. Gives what sources.glsl reads.
    Slots flush(const FrameContext& frame, const Sky* sky);
    bool has_glows() const { return has_glows_; }

private:
    std::optional<SkyRecipe> sky_;
    Table<std::uint32_t> sky_cells_;
    Table<std::uint32_t> sky_tickets_;
    std::optional<std::pair<std::uint64_t, std::uint64_t>> revisions_;  // of the batches and the materials
    bool has_glows_ = false;
    Table<shader::Glow> glows_;
    Table<float> glow_triangles_;
};

}  // namespace lambent
