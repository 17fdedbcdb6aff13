#include "render/features/caustics/caustics.h"

#include "core/math.h"
#include "render/base/screen.h"
#include "render/features/caustics/records.h"

namespace lambent {
namespace {

// A sparse frame says little against the mean, and holding the mean to it would lose light.
constexpr Smoothing smoothing{.memory = 6.0f, .tolerance = 0.0f, .levels = 2, .still_levels = 1, .is_light = true};

// Caps are among them, for light that goes in where a solid is cut.
std::vector<std::uint32_t> find_casters(const GpuScene& scene) {
    std::vector<std::uint32_t> casters;
    for (const Batches::Batch& batch : scene.batches().all()) {
        if (!batch.state.casts_shadows || batch.state.coverage != Coverage::transmissive) continue;
        std::ranges::copy_if(scene.batches().slots_of(batch), std::back_inserter(casters), [&](std::uint32_t slot) {
            const shader::Instance& instance = scene.batches().instance(slot);
            return (instance.cut >> shader::cut_wall_shift & shader::cut_wall_bits) == 0 &&
                   (scene.materials().record(instance.material & shader::instance_material_bits).layers &
                    shader::layer_caustic) != 0;
        });
    }
    return casters;
}

// That of the batches is too loose far from the world's origin.
Vec4 sphere_around(const GpuScene& scene, std::uint32_t slot, const DVec3& origin) {
    const shader::Instance& instance = scene.batches().instance(slot);
    const shader::Geometry& geometry = scene.pool().record(instance.geometry);
    const Bounds box =
        grown(Bounds{geometry.center - geometry.half_size, geometry.center + geometry.half_size}.transformed(
                  DMat3(instance.axes)),
              instance.reach);
    return {DVec3(instance.translation_high) + DVec3(instance.translation_low) - origin + box.center(), box.radius()};
}

struct Beams {
    std::vector<shader::Beam> all;
    std::vector<std::uint32_t> of_group;
};

// Each gets photons by how large its instance looks.
Beams aim_beams(const GpuScene& scene, const View& view, std::span<const NumberedLight> lights, int photons) {
    Beams beams;
    std::vector<double> shares;
    for (const std::uint32_t slot : find_casters(scene)) {
        const Vec4 sphere = sphere_around(scene, slot, view.origin);
        const Vec3 center(sphere);
        for (const auto& [placed, number] : lights) {
            if (placed->is_bounded() &&
                distance(Vec3(placed->position - view.origin), center) > placed->light.range + sphere.w)
                continue;
            beams.all.push_back({sphere, slot, number});
            shares.push_back(square(double{sphere.w} / view.pixel_size_at(std::max(length(center), sphere.w))));
        }
    }
    const double total = std::ranges::fold_left(shares, 1e-300, std::plus());
    for (const auto& [index, beam] : std::views::enumerate(beams.all)) {
        const double side = std::sqrt(2.0 * photons * shares[index] / total);
        beam.side = shader::least_beam_side * std::max(std::lround(side / shader::least_beam_side), 1l);
        beam.first_group = beams.of_group.size();
        beams.of_group.insert(beams.of_group.end(), square(beam.side) / 2 / shader::ray_group_size, index);
    }
    return beams;
}

}  // namespace

bool has_caustic_glass(const GpuScene& scene) {
    return !find_casters(scene).empty();
}

std::optional<ImageId> add_caustics(FrameGraph& graph, const Tracer& tracer, const FrameInfo& frame, const View& view,
                                    const GBuffer& gbuffer, const Lighting& lighting,
                                    std::span<const NumberedLight> lights, Denoiser& history,
                                    const CausticSettings& settings) {
    const Beams beams = aim_beams(tracer.scene.gpu, view, lights, settings.photons);
    if (beams.all.empty()) return std::nullopt;

    const Signal noisy = Denoiser::create(graph, frame, "caustics", view);
    const BufferId counts = graph.add_zeroed_buffer("photon counts", sizeof(glm::uvec3) * noisy.size().area());
    const Slots own{{"depth", gbuffer.depth},
                    {"beams", graph.upload(bytes_of(beams.all))},
                    {"beam_of_group", graph.upload(bytes_of(beams.of_group))},
                    {"counts", counts, Mode::modify}};
    tracer.add_pass(graph, view,
                    {.name = "photons",
                     .pipeline = {{"features/caustics/photons.comp"}, lighting.constants(0)},
                     .slots = own + lighting.slots(graph),
                     .params = push_constants(shader::PhotonParams{history.noise(frame)}),
                     .groups = beams.of_group.size()});
    add_screen_pass(graph,
                    {"caustics",
                     {{"features/caustics/gather.frag"}},
                     {slot_of(graph, view), {"depth", gbuffer.depth}, {"thin", gbuffer.thin}, {"counts", counts}},
                     push_constants(noisy.shape)},
                    {.colors = {noisy.image}, .clears_colors = true});

    return history.add(graph, frame, "caustics", view, gbuffer, noisy, smoothing).image;
}

}  // namespace lambent
