#include "render/features/surfels/changes.h"

#include "core/math.h"
#include "scene/tables.h"

namespace lambent {
namespace {

constexpr std::size_t most_places = 64;  // more than these count as everywhere
const Bounds everywhere{DVec3(-1e30), DVec3(1e30)};

// Its light bounces on about as far again.
Bounds reach_of(const PlacedLight& placed) {
    if (!placed.is_bounded()) return everywhere;
    return grown({placed.position, placed.position}, 2.0 * placed.light.range);
}

bool is_same(const PlacedLight& a, const PlacedLight& b) {
    return a.position == b.position && a.direction == b.direction && a.face == b.face &&
           equal_fields(fields_of(&a.light), &a.light, &b.light);
}

}  // namespace

std::vector<Bounds> LightChanges::since_last(const GpuScene& scene, const AmbientLight& ambient) {
    const std::uint64_t updates = scene.update_count() - std::exchange(update_, scene.update_count());
    if (updates == 0) return {};

    std::vector<Bounds> places;
    std::map<Entity, PlacedLight> before = std::exchange(lights_, {});
    for (const PlacedLight& placed : std::array{scene.suns(), scene.lamps()} | std::views::join) {
        lights_[placed.entity] = placed;
        const auto was = before.find(placed.entity);
        if (was != before.end() && is_same(was->second, placed)) {
            before.erase(was);
        } else {
            places.push_back(reach_of(placed));
        }
    }
    for (const PlacedLight& gone : std::views::values(before)) places.push_back(reach_of(gone));
    for (const Bounds& box : scene.disturbed()) {
        if (!box.empty()) places.push_back(grown(box, 2.0 * box.radius()));
    }

    const Surrounding now{ambient.sky ? ambient.sky->id : 0,
                          {ambient.sky_scale, ambient.sky_rotation},
                          {ambient.constant, ambient.hemisphere.sky, ambient.hemisphere.ground},
                          scene.materials().revision()};
    if (std::exchange(surrounding_, now) != now || updates > 1 || places.size() > most_places) return {everywhere};
    return places;
}

}  // namespace lambent
