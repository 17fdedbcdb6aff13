// Rays a second on each back end, and what its structures take to build and to refit.
#include <algorithm>
#include <cstdio>

#include "render/base/built_in_shaders.h"
#include "render/frame/device_renderer.h"
#include "scenes.h"

namespace lambent::bench {
namespace {

using Rays = std::vector<shader::CastRay>;

constexpr float endless = 1e30f;

// In tiles of 8x8, as a pass takes them.
Rays camera_rays(const Viewpoint& viewpoint, Size size) {
    const float pixel = 2.0f * std::tan(glm::radians(viewpoint.camera.fov / 2)) / static_cast<float>(size.height);
    Rays rays;
    for (std::uint32_t index = 0; index < size.area(); ++index) {
        const std::uint32_t tile = index / 64;
        const glm::uvec2 place =
            8u * glm::uvec2(tile % (size.width / 8), tile / (size.width / 8)) + glm::uvec2(index % 8, index / 8 % 8);
        const Vec2 point = pixel * (Vec2(place) + 0.5f - 0.5f * Vec2(size.width, size.height));
        rays.push_back(
            {Vec3(0.0f), Quat(viewpoint.pose.rotation) * normalize(Vec3(point.x, -point.y, -1.0f)), endless});
    }
    return rays;
}

// A diffuse bounce from each hit, in no order.
Rays bounced_rays(const Rays& rays, std::span<const shader::CastResult> hits) {
    Dice dice(1);
    Rays bounced;
    for (const auto& [ray, hit] : std::views::zip(rays, hits)) {
        if (hit.distance < 0.0f) continue;
        Vec3 offset(1.0f);
        while (length(offset) > 1.0f) offset = dice.between(Vec3(-1.0f), Vec3(1.0f));
        bounced.push_back({ray.origin + hit.distance * ray.direction + 1e-3f * hit.normal,
                           normalize(1.001f * hit.normal + normalize(offset)), endless});
        std::swap(bounced.back(), bounced[dice.below(bounced.size())]);
    }
    return bounced;
}

double ms_of(const FrameStats& stats, std::initializer_list<std::string_view> names) {
    double sum = 0.0;
    for (const FrameStats::Pass& pass : stats.passes) {
        if (std::ranges::contains(names, pass.name)) sum += pass.queue == "host" ? pass.cpu_ms : pass.gpu_ms;
    }
    return sum;
}

void time_backend(DeviceRenderer& renderer, Scene scene, const char* backend) {
    const Size size{640, 360};
    const Viewpoint viewpoint = viewpoint_of(scene, size);
    const DVec3 eye = viewpoint.pose.translation;
    const Rays coherent = camera_rays(viewpoint, size);
    const auto update_ms = [&](Scene& subject) {
        return ms_of(renderer.cast(subject, eye, std::span(coherent).first(1), shader::cast_closest).stats,
                     {"build graph", "fit meshes", "fit instances"});
    };
    const auto millions_a_second = [&](const Rays& rays, std::uint32_t question) {
        std::array<double, 5> times{};
        for (double& ms : times) ms = ms_of(renderer.cast(scene, eye, rays, question).stats, {"cast"});
        std::ranges::sort(times);
        return 1e-3 * static_cast<double>(rays.size()) / times[times.size() / 2];
    };

    // Another scene pays for the pipelines that build.
    Scene other = gallery({{"rays.backend", backend}});
    update_ms(other);
    scene.assign("rays.backend", backend);
    const double build_ms = update_ms(scene);
    scene.advance(0.1);
    scene.edit<Transform>(scene.all<Mesh>().front()).translation.y -= 0.001;
    const double refit_ms = update_ms(scene);

    const Rays incoherent = bounced_rays(coherent, renderer.cast(scene, eye, coherent, shader::cast_surface).results);
    std::printf("%-9s %9.0f %9.1f %9.2f %11.2f %9.2f\n", backend, build_ms, refit_ms,
                millions_a_second(coherent, shader::cast_closest), millions_a_second(incoherent, shader::cast_closest),
                millions_a_second(incoherent, shader::cast_any));
    std::fflush(stdout);
}

}  // namespace

void time_rays(const char* name, Scene (*make)(), const RendererOptions& options) {
    std::unique_ptr<gpu::Device> device = gpu::open_device({options, built_in_shaders()});
    const gpu::Capabilities can = device->capabilities();
    DeviceRenderer renderer(std::move(device));
    std::printf("== %s, in millions of rays a second\n%-9s %9s %9s %9s %11s %9s\n", name, "back end", "build ms",
                "refit ms", "coherent", "incoherent", "any hit");
    time_backend(renderer, make(), "bvh");
    if (can.ray_queries) time_backend(renderer, make(), "query");
    if (can.ray_pipelines) time_backend(renderer, make(), "pipeline");
}

}  // namespace lambent::bench
