#include "render/features/denoiser/still_denoiser.h"

#include "gpu/upload.h"
#include "render/base/screen.h"
#include "render/features/denoiser/filters.h"

namespace lambent {
namespace {

// In a pixel that has an edge or a texture. Any other takes a quarter as many.
constexpr std::uint32_t least_guide_samples = 32;
constexpr std::uint32_t most_guide_samples = 128;
// An edge that is blurred spans many pixels, and any noise left in it would be kept as detail.
constexpr std::uint32_t guides_through_a_lens = 256;
constexpr std::uint32_t guides_of_a_moment = 4;

}  // namespace

void StillDenoiser::add_guides(FrameGraph& graph, const Tracer& tracer, const View& view, const HitLighting& hits,
                               const shader::RayCamera& camera, std::uint32_t samples,
                               std::optional<std::uint32_t> moment) {
    if (std::exchange(size_, view.size) != view.size)
        guides_ = {graph.device.create_buffer(sizeof(shader::Guide) * size_.area(), gpu::Heap::device)};
    imported_guides_ = graph.import("guides", guides_);
    graph.on_commit([this] { imported_guides_.reset(); });
    shader::GuideParams params{camera, guides_of_a_moment * moment.value_or(0), 1, 1,
                               moment ? 1.0f / static_cast<float>(samples) : 1.0f};
    if (moment) {
        params.least_samples = params.most_samples = guides_of_a_moment;
    } else if (camera.lens_radius > 0.0f) {
        params.most_samples = guides_through_a_lens;
        params.least_samples = least_guide_samples;
    } else if (camera.pixel_width > 0.0f) {
        params.most_samples = std::clamp(std::bit_floor(samples), least_guide_samples, most_guide_samples);
        params.least_samples = params.most_samples / 4;
    }
    const ComputePass pass{
        .name = "guides",
        .pipeline = {{"features/denoiser/guides.comp"}},
        .slots = {{"guides", imported_guides_, params.first_sample == 0 ? Mode::write : Mode::modify}},
        .params = push_constants(params)};
    tracer.add_tiled_pass(graph, view, hits.applied_to(graph, pass, shader::source_sky | shader::source_hemisphere),
                          {.size = size_, .rays_in_a_step = params.most_samples});
}

void StillDenoiser::add_readbacks(FrameGraph& graph, std::span<const ImageId> images) {
    read_guides_.add(graph, imported_guides_ ? *imported_guides_ : graph.import("guides", guides_),
                     guides_.resource->size);
    noisy_.resize(images.size());
    for (const auto& [readback, image] : std::views::zip(noisy_, images)) {
        const bool is_precise = graph.desc_of(image).format == gpu::Format::rgba32f;
        readback.add(graph, is_precise ? image : add_scaled_copy(graph, image, 1.0f, gpu::Format::rgba32f));
    }
}

void StillDenoiser::denoise(gpu::Device& device, const DenoiseRequest& request) {
    const std::span guides = read_guides_.items<shader::Guide>();
    std::vector<HdrImage> images;
    images.reserve(noisy_.size());
    for (const Readback& readback : noisy_) images.push_back(readback.image<Vec4>(size_));
    if (request.method == Denoising::filter || !filter_by_network(images, guides, request.is_exposed)) {
        for (HdrImage& image : images) filter_by_wavelets(image, guides);
    }

    results_.clear();
    for (const auto& [image, readback] : std::views::zip(images, noisy_)) {
        for (const auto& [pixel, noisy, guide] : std::views::zip(image.pixels, readback.items<Vec4>(), guides)) {
            // The guides have more samples of an edge than the light has.
            pixel = request.has_background  ? mix(noisy, pixel, guide.coverage)
                    : guide.coverage > 0.0f ? Vec4(Vec3(pixel), guide.coverage)
                                            : noisy;
        }
        results_.push_back(upload_image(device, image, gpu::Format::rgba32f, gpu::nearest_sampler));
    }
}

std::vector<ImageId> StillDenoiser::add_results(FrameGraph& graph) {
    std::vector<ImageId> images;
    for (const gpu::ImageView& result : std::exchange(results_, {}))
        images.push_back(add_screen_pass(graph,
                                         {"copy", {{"base/scale.frag"}}, {{"source", result}}, push_constants(1.0f)},
                                         size_, graph.precise_format()));
    return images;
}

}  // namespace lambent
