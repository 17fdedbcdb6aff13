#include "render/sky/sky.h"

#include <algorithm>
#include <glm/gtc/packing.hpp>

#include "core/math.h"
#include "render/common/screen.h"
#include "render/sky/atmosphere.h"
#include "render/sky/cube.h"
#include "render/sky/prefilter.h"
#include "render/sky/studio.h"
#include "scene/unfold.h"

namespace lambent {
namespace {

static_assert(sky_levels == shader::sky_level_count);

// The one that lights a procedural sky.
PlacedLight first_sun(const GpuScene& scene) {
    return scene.suns().empty() ? PlacedLight{.light = {.intensity = 8.0f}, .direction = normalize(Vec3(1, -1, -0.5f))}
                                : scene.suns().front();
}

// The luminance of the brightest texel of one level.
float brightest_in(const Pixels<std::uint32_t>& atlas, const Vec4& place) {
    const Vec2 size(atlas.size.width, atlas.size.height);
    const glm::uvec2 first(size * (Vec2(place) - Vec2(place.z, place.w)));
    const glm::uvec2 end(min(ceil(size * (Vec2(place) + Vec2(place.z, place.w))), size));
    float most = 0.0f;
    for (std::uint32_t y = first.y; y < end.y; ++y) {
        for (std::uint32_t x = first.x; x < end.x; ++x)
            most = std::max(most, luminance(glm::unpackF3x9_E1x5(atlas.at(x, y))));
    }
    return most;
}

// The lights of FBX and Collada have no unit, and are often just left over from the author's viewport.
bool is_meant_to_light(const Scene& world, Entity light) {
    for (Entity above = world.parent(light); above; above = world.parent(above)) {
        if (const Unfolded* model = unfolded_of(world, above)) {
            return std::ranges::contains(model->source.model->extensions, "KHR_lights_punctual") ||
                   !std::ranges::contains(model->nodes, light);
        }
    }
    return true;
}

bool has_own_lighting(const Scene& world, const GpuScene& scene) {
    const auto is_meant = [&](const PlacedLight& light) { return is_meant_to_light(world, light.entity); };
    return std::ranges::any_of(scene.suns(), is_meant) || std::ranges::any_of(scene.lamps(), is_meant);
}

}  // namespace

std::shared_ptr<const HdrImage> panorama_of(const SkyRecipe& recipe) {
    switch (recipe.source) {
        case SkySource::automatic: return panorama_of(recipe.panorama, recipe.faces);
        case SkySource::studio: return studio_sky().data;
        case SkySource::procedural: return make_asset(paint_atmosphere(recipe.to_sun, recipe.haze)).data;
        default: return make_asset(HdrImage({2, 1}, Vec4(recipe.color, 1.0f))).data;
    }
}

SkyRecipe choose_sky(const SkySettings& settings, const Scene& world, const GpuScene& scene) {
    switch (settings.source) {
        case SkySource::automatic:
            if (settings.panorama || !settings.faces.empty())
                return {settings.source, settings.panorama, settings.faces};
            return {has_own_lighting(world, scene) ? SkySource::none : SkySource::studio};
        case SkySource::color: return {.source = settings.source, .color = settings.color};
        case SkySource::procedural:
            // In steps of about a quarter of a degree, so that a sun which creeps does not remake it every frame.
            return {.source = settings.source,
                    .to_sun = normalize(round(-256.0f * first_sun(scene).direction)),
                    .haze = settings.haze};
        default: return {settings.source};
    }
}

Sky::Sky(gpu::Device& device, SkyRecipe chosen) : recipe(std::move(chosen)) {
    const SkyMaps maps =
        prefilter_sky(*panorama_of(recipe), recipe.source == SkySource::studio || !recipe.panorama.file.empty());
    panorama = upload_image(device, maps.panorama, gpu::Format::rgb9e5, {.wrap_u = Wrap::repeat});
    atlas = upload_image(device, maps.atlas, gpu::Format::rgb9e5);
    std::ranges::copy(maps.levels, std::begin(levels.places));
    scale = maps.scale;
    brightest_diffuse = brightest_in(maps.atlas, maps.levels.back());
}

float Sky::scale_in(const FrameContext& frame) const {
    const Light sun = first_sun(frame.scene).light;
    const float lux = recipe.source == SkySource::procedural ? sun.intensity * luminance(sun.color) : 1.0f;
    return scale * lux * frame.settings.sky.intensity * frame.exposure;
}

float Sky::turn_in(const FrameContext& frame) const {
    return recipe.source == SkySource::procedural ? 0.0f : glm::radians(frame.settings.sky.rotation);
}

const Sky* SkyCache::get(gpu::Device& device, SkyRecipe recipe) {
    constexpr std::size_t capacity = 4;
    if (recipe.source == SkySource::none) return nullptr;
    if (const auto known = std::ranges::find(skies_, recipe, &Sky::recipe); known != skies_.end()) {
        skies_.splice(skies_.begin(), skies_, known);
    } else {
        if (skies_.size() == capacity) skies_.pop_back();
        skies_.emplace_front(device, std::move(recipe));
        ++made_;
    }
    return &skies_.front();
}

void add_background(const FrameContext& frame, const View& view, const Sky* sky, const RenderTarget& target) {
    const MaterialTable::Entry* fork = frame.scene.sky_material();
    if (!sky && !fork) return;
    shader::BackgroundParams params{.exposure = frame.exposure, .material = fork ? fork->index : 0};
    if (sky) {
        params.scale = sky->scale_in(frame);
        params.turn = sky->turn_in(frame) / (2.0f * pi);
        const PlacedLight sun = first_sun(frame.scene);
        params.to_sun = -sun.direction;
        // A probe or a mirror that showed the sun's disc would add to the highlight that the sun makes anyway.
        if (sky->recipe.source == SkySource::procedural && view.role < ViewRole::mirror && view.perspective &&
            sun.direction.y < 0.0f)
            params.sun_radiance =
                frame.exposure * sun.light.intensity * sun.light.color / (pi * square(shader::sun_radius));
    }
    Slots slots{{"view", frame.graph.upload_value(view.record())},
                {"panorama", sky ? sky->panorama : frame.blanks.color}};
    if (fork) slots = slots + frame.slots.geometry + frame.slots.materials;
    add_screen_pass(frame.graph,
                    {"sky",
                     {.shaders = {"sky/background.frag"}, .code = fork ? fork->build->code : nullptr},
                     slots,
                     push_constants(params)},
                    target);
}

}  // namespace lambent
