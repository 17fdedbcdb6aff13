#pragma once

#include "render/raster/quads/records.h"
#include "render/scene/gpu_scene.h"

namespace lambent {

// What quads must share to be one draw. Textures are found by index, so they are not among it.
struct Brush {
    const ShaderBuild* build = nullptr;  // a user's
    std::uint32_t material = 0;          // for QuadParams
    bool is_additive = false;

    bool operator==(const Brush&) const = default;
};

// Quads in the order of drawing, written straight into memory that the device reads.
class QuadList {
public:
    explicit QuadList(gpu::Device& device) : device_(&device) {}

    // The quad's fields must be written, and not read.
    shader::Quad& add(const Brush& brush) {
        if (free_.empty() || runs_.back().brush != brush) start_run(brush);
        ++runs_.back().count;
        return std::exchange(free_, free_.subspan(1)).front();
    }
    bool empty() const { return runs_.empty(); }
    FrameStats::Quads counts() const;

    struct Pass {
        std::string_view name;
        gpu::PipelineDesc pipeline;  // it names a fragment shader alone
        Slots slots;
        shader::QuadParams params;
        gpu::DepthTest depth = gpu::DepthTest::off;
        bool carries_position = false;
    };
    void draw(FrameGraph& graph, const SceneResources& scene, Pass pass, const RenderTarget& target) const;

private:
    struct Run {
        Brush brush;
        gpu::BufferRange block;
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    void start_run(const Brush& brush);

    gpu::Device* device_;
    std::vector<Run> runs_;
    std::span<shader::Quad> free_;  // of the last block
};

// For Quad::color.
glm::uvec2 pack_color(const Vec4& color);

}  // namespace lambent
