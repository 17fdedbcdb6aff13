#include "render/present/exposure.h"

#include <algorithm>

#include "render/present/records.h"

namespace lambent {

BufferId add_metering(FrameGraph& graph, ImageId light) {
    const BufferId readings = graph.create_buffer("meter", sizeof(float) * shader::meter_side * shader::meter_side);
    graph.add_compute({.name = "meter",
                       .pipeline = {{"present/meter.comp"}},
                       .slots = {{"source", light}, {"readings", readings, Mode::write}},
                       .groups = shader::meter_side,
                       .wish = gpu::Queue::compute});
    return readings;
}

Meter::Meter(std::span<const float> readings) {
    std::vector<float> lit;
    std::ranges::copy_if(readings, std::back_inserter(lit), [](float reading) { return reading > 0.0f; });
    if (lit.empty()) return;
    const auto rank = [&](std::size_t percent) {
        const auto place = lit.begin() + static_cast<std::ptrdiff_t>(lit.size() * percent / 100);
        std::ranges::nth_element(lit, place);
        return *place;
    };
    median = rank(50);
    highlight = rank(95);
}

// The median goes to middle grey, unless that would lose the highlights.
float Meter::correction() const {
    return median > 0.0f ? std::log2(std::min(0.18f / median, 1.5f / highlight)) : 0.0f;
}

bool Meter::is_unusable(float stops) const {
    const float gain = std::exp2(stops);
    return median > 0.0f && (gain * median > 4.0f || gain * highlight < 0.004f);
}

}  // namespace lambent
