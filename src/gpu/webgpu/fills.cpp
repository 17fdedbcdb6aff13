#include "gpu/webgpu/fills.h"

#include "core/math.h"
#include "core/text.h"
#include "gpu/webgpu/pipelines.h"

namespace lambent::gpu::webgpu {
namespace {

constexpr std::string_view vertex_shader = R"(
struct Corner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
}
@vertex fn place(@builtin(vertex_index) index: u32) -> Corner {
    let uv = 2.0 * vec2f(vec2u(index & 1, index >> 1));
    return Corner(vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0), uv);
})";

constexpr std::string_view stretching_shader = R"(
@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;
@fragment fn paint(corner: Corner) -> @location(0) vec4f {
    return textureSample(source, bilinear, corner.uv);
})";

}  // namespace

Owned<WGPURenderPipeline> Fills::create(std::string_view fragment_shader, std::span<const WGPUColorTargetState> targets,
                                        const WGPUDepthStencilState* depth) const {
    const Owned<WGPUShaderModule> code =
        compile_wgsl(context_->device(), std::string(vertex_shader).append(fragment_shader));
    const WGPUFragmentState fragment{
        .module = code.get(), .entryPoint = to_wgpu("paint"), .targetCount = targets.size(), .targets = targets.data()};
    const WGPURenderPipelineDescriptor desc{.vertex = {.module = code.get(), .entryPoint = to_wgpu("place")},
                                            .primitive = {.topology = WGPUPrimitiveTopology_TriangleList},
                                            .depthStencil = depth,
                                            .multisample = {nullptr, 1, ~0u},
                                            .fragment = targets.empty() ? nullptr : &fragment};
    return checked(WGPU(DeviceCreateRenderPipeline)(context_->device(), &desc), "compile a pipeline");
}

void Fills::clear(WGPURenderPassEncoder pass, std::span<const Attachment> colors, const Attachment& depth) {
    std::vector<std::pair<Format, bool>> key;
    for (const Attachment& color : colors) key.emplace_back(color.image->desc.format, color.clears);
    if (depth.image) key.emplace_back(Format::depth32, depth.clears);
    Owned<WGPURenderPipeline>& pipeline = clears_[key];
    if (!pipeline) {
        std::string outputs;
        std::vector<WGPUColorTargetState> targets;
        for (const auto& [image, clears] : colors) {
            outputs += text("@location({0}) color{0}: vec4{1},", targets.size(),
                            holds_integers(image->desc.format) ? 'u' : 'f');
            targets.push_back({nullptr, to_wgpu(image->desc.format), nullptr, when(clears, WGPUColorWriteMask_All)});
        }
        const WGPUDepthStencilState far_plane{
            .format = WGPUTextureFormat_Depth32Float,
            .depthWriteEnabled = depth.clears ? WGPUOptionalBool_True : WGPUOptionalBool_False,
            .depthCompare = WGPUCompareFunction_Always,
            .stencilFront = no_stencil,
            .stencilBack = no_stencil};
        pipeline = create(
            colors.empty() ? ""
                           : text("struct Zeros {{{}}} @fragment fn paint() -> Zeros {{ return Zeros(); }}", outputs),
            targets, depth.image ? &far_plane : nullptr);
    }
    WGPU(RenderPassEncoderSetPipeline)(pass, pipeline.get());
    WGPU(RenderPassEncoderDraw)(pass, 3, 1, 0, 0);
}

void Fills::stretch(WGPURenderPassEncoder pass, WebImage& source, WGPUTextureFormat target) {
    Owned<WGPURenderPipeline>& pipeline = stretches_[target];
    if (!pipeline)
        pipeline = create(stretching_shader, {{{nullptr, target, nullptr, WGPUColorWriteMask_All}}}, nullptr);
    const Owned<WGPUBindGroupLayout> layout(WGPU(RenderPipelineGetBindGroupLayout)(pipeline.get(), 0));
    const WGPUBindGroupEntry entries[] = {{.binding = 0, .textureView = source.view(0)},
                                          {.binding = 1, .sampler = context_->sampler({})}};
    const WGPUBindGroupDescriptor desc{.layout = layout.get(), .entryCount = std::size(entries), .entries = entries};
    const Owned<WGPUBindGroup> group =
        checked(WGPU(DeviceCreateBindGroup)(context_->device(), &desc), "show the picture");
    WGPU(RenderPassEncoderSetPipeline)(pass, pipeline.get());
    WGPU(RenderPassEncoderSetBindGroup)(pass, 0, group.get(), 0, nullptr);
    WGPU(RenderPassEncoderDraw)(pass, 3, 1, 0, 0);
}

const std::shared_ptr<Image>& Fills::unused_target(Size at_least) {
    const Size old = unused_target_ ? unused_target_->desc.size : Size{1, 1};
    const Size size{std::max(old.width, at_least.width), std::max(old.height, at_least.height)};
    if (!unused_target_ || size != old)
        unused_target_ =
            std::make_shared<WebImage>(context_, ImageDesc{size, unused_target_format, 1, bit_of(Layout::attachment)});
    return unused_target_;
}

}  // namespace lambent::gpu::webgpu
