#include "render/features/sky/sky.h"

#include <algorithm>

#include "core/math.h"
#include "gpu/upload.h"
#include "render/base/panorama/cube.h"
#include "render/base/panorama/prefilter.h"
#include "render/base/screen.h"
#include "render/features/sky/atmosphere.h"
#include "render/features/sky/studio.h"
#include "scene/unfold.h"

namespace lambent {
namespace {

static_assert(sky_levels == shader::sky_level_count);

// The one that lights a procedural sky.
PlacedLight first_sun(const GpuScene& scene) {
    return scene.suns().empty() || !scene.suns().front().entity
               ? PlacedLight{.light = {.intensity = 8.0f}, .direction = normalize(Vec3(1, -1, -0.5f))}
               : scene.suns().front();
}

// The luminance of the brightest texel of one level.
float brightest_in(const PackedImage& atlas, const Vec4& place) {
    const Vec2 size(atlas.size.width, atlas.size.height);
    const glm::uvec2 first(size * (Vec2(place) - Vec2(place.z, place.w)));
    const glm::uvec2 end(min(ceil(size * (Vec2(place) + Vec2(place.z, place.w))), size));
    float most = 0.0f;
    for (std::uint32_t y = first.y; y < end.y; ++y) {
        for (std::uint32_t x = first.x; x < end.x; ++x) most = std::max(most, luminance(unpack_rgb9e5(atlas.at(x, y))));
    }
    return most;
}

// The lights of FBX and Collada have no unit, and are often just left over from the author's viewport.
bool is_meant_to_light(const Scene& world, Entity light) {
    for (Entity above = world.parent(light); above; above = world.parent(above)) {
        if (const Unfolded* model = unfolded_of(world, above); model && model->source.model) {
            return std::ranges::contains(model->source.model->extensions, "KHR_lights_punctual") ||
                   !std::ranges::contains(model->nodes, light);
        }
    }
    return true;
}

std::shared_ptr<const HdrImage> radiance_of(const SkyRecipe& recipe) {
    switch (recipe.source) {
        case SkySource::automatic: return panorama_of(recipe.panorama, recipe.faces);
        case SkySource::studio: return make_asset(paint_studio(recipe.studio)).data;
        case SkySource::procedural: return make_asset(paint_atmosphere(recipe.to_sun, recipe.haze)).data;
        default: return make_asset(HdrImage({2, 1}, Vec4(recipe.color, 1.0f))).data;
    }
}

SkyRecipe recipe_for(const SkySettings& settings, const GpuScene& scene) {
    switch (settings.source) {
        case SkySource::automatic:
            return {.source = settings.source,
                    .panorama = settings.panorama,
                    .faces = settings.faces,
                    .takes_sun_out = settings.sun};
        case SkySource::studio: return {.source = settings.source, .studio = settings.studio};
        case SkySource::color: return {.source = settings.source, .color = settings.color};
        case SkySource::procedural:
            // In steps of about a quarter of a degree, so that a sun which creeps does not remake it every frame.
            return {.source = settings.source,
                    .to_sun = normalize(round(-256.0f * first_sun(scene).direction)),
                    .haze = settings.haze};
        default: return {settings.source};
    }
}

}  // namespace

bool has_own_lighting(const Scene& world, const GpuScene& scene) {
    const auto is_meant = [&](const PlacedLight& light) {
        return light.entity && is_meant_to_light(world, light.entity);
    };
    return std::ranges::any_of(scene.suns(), is_meant) || std::ranges::any_of(scene.lamps(), is_meant);
}

std::optional<PlacedLight> sun_of(const AmbientLight& ambient, const ShadowSettings& shadows) {
    if (!ambient.sky || !ambient.sky->sun) return std::nullopt;
    const PanoramaSun& sun = *ambient.sky->sun;
    // Its edges are softer than those of a true point, so half the texels each way will do.
    return PlacedLight{.light = {.color = sun.illuminance,
                                 .intensity = ambient.sky_scale,
                                 .shadow_resolution = shadows.resolution / 2},
                       .direction = angleAxis(ambient.sky_rotation, Vec3(0, 1, 0)) * -sun.direction,
                       .is_distant = true,
                       .size = sun.sine};
}

const SkyCache::Entry& SkyCache::get(gpu::Device& device, const SkyRecipe& recipe) {
    constexpr std::size_t capacity = 4;
    if (const auto known = std::ranges::find(skies_, recipe, &Entry::recipe); known != skies_.end()) {
        skies_.splice(skies_.begin(), skies_, known);
        return skies_.front();
    }
    if (skies_.size() == capacity) skies_.pop_back();
    SkyMaps maps =
        prefilter_sky(*radiance_of(recipe), recipe.source == SkySource::studio || !recipe.panorama.file.empty(),
                      recipe.takes_sun_out);
    const auto lighting = std::make_shared<PackedImage>(std::move(maps.panorama));
    const auto upload = [&device, lighting] {
        return upload_image(device, *lighting, gpu::Format::rgb9e5, {.wrap_u = Wrap::repeat});
    };
    const auto swap_sun = [&] {
        if (!maps.sun) return;
        for (auto& [index, texel] : maps.sun->texels) std::swap(lighting->pixels[index], texel);
    };
    swap_sun();
    Sky sky{.id = ++made_,
            .shown = upload(),
            .sun = maps.sun,
            .atlas = upload_image(device, maps.atlas, gpu::Format::rgb9e5),
            .brightest_diffuse = brightest_in(maps.atlas, maps.levels.back())};
    swap_sun();
    std::ranges::copy(maps.levels, std::begin(sky.levels.places));
    sky.panorama = [upload, made = sky.sun ? std::nullopt : std::optional(sky.shown)] mutable {
        return made ? *made : made.emplace(upload());
    };
    sky.distribution = [lighting, made = std::optional<SkyDistribution>()] mutable -> const SkyDistribution& {
        return made ? *made : made.emplace(make_sky_distribution(*lighting));
    };
    return skies_.emplace_front(recipe, std::move(sky), maps.scale);
}

AmbientLight SkyCache::ambient_light(gpu::Device& device, const GpuScene& scene, const Settings& settings) {
    AmbientLight ambient{.sky_reflection = settings.sky.reflection_intensity,
                         .constant = settings.ambient,
                         .hemisphere = settings.hemisphere};
    if (settings.sky.source == SkySource::none) return ambient;
    const Entry& entry = get(device, recipe_for(settings.sky, scene));
    const bool is_procedural = settings.sky.source == SkySource::procedural;
    const Light sun = first_sun(scene).light;
    ambient.sky = &entry.maps;
    ambient.sky_scale =
        entry.scale * (is_procedural ? sun.intensity * luminance(sun.color) : 1.0f) * settings.sky.intensity;
    ambient.sky_rotation = is_procedural ? 0.0f : glm::radians(settings.sky.rotation);
    return ambient;
}

void SkyShader::sync(const SceneUpdate& update, MaterialTable& materials) {
    if (update.stale == Stale::none) return;
    const ShaderSettings& shaders = update.settings.shaders;
    MaterialTable::Entry* before =
        std::exchange(entry_, materials.acquire_parameters(update.world, shaders.sky, "sky", shaders.parameters));
    if (before) materials.release(*before);
}

Background background_of(const GpuScene& scene, const View& view, float exposure, const AmbientLight& ambient,
                         std::uint32_t max_taps, const SkySettings& settings) {
    if (!ambient.sky) return {};
    const auto texels = static_cast<float>(ambient.sky->shown.image->desc.size.width) / (2.0f * pi);
    const PlacedLight sun = first_sun(scene);
    shader::Background record{.direction_from_clip = view.record().direction_from_clip,
                              .pixel_in_clip = 2.0f / Vec2(view.size.width, view.size.height),
                              .pixel_size = view.pixel_size_at(1.0f),
                              .scale = ambient.sky_scale * exposure,
                              .turn = ambient.sky_rotation / (2.0f * pi),
                              .to_sun = -sun.direction};
    if (view.perspective) record.taps = std::min<float>(std::ceil(texels * record.pixel_size), max_taps);
    // A probe or a mirror that showed the sun's disc would add to the highlight that the sun makes anyway.
    if (settings.source == SkySource::procedural && view.role < ViewRole::mirror && view.perspective &&
        sun.direction.y < 0.0f)
        record.sun_radiance = exposure * sun.light.intensity * sun.light.color / (pi * square(shader::sun_radius));
    return {view.role < ViewRole::mirror ? ambient.sky->shown : ambient.sky->panorama(), record};
}

void add_background(FrameGraph& graph, const SceneResources& scene, const View& view, float exposure,
                    const Background& background, const SkyShader& code, const RenderTarget& target) {
    const MaterialTable::Entry* fork = code.entry();
    if (!background.panorama && !fork) return;
    Slots slots = background.slots(graph) + shared(Slots{slot_of(graph, view)});
    if (fork) slots = slots + scene.geometry + scene.materials;
    const std::array params{std::bit_cast<std::uint32_t>(exposure), fork ? fork->index : 0};
    add_screen_pass(graph,
                    {"sky",
                     {.shaders = {"features/sky/background.frag"},
                      .constants = background.constants(),
                      .code = fork ? fork->build->code : nullptr},
                     slots,
                     push_constants(params)},
                    target);
}

}  // namespace lambent
