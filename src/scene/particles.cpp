#include "scene/particles.h"

#include <algorithm>

#include "core/math.h"
#include "core/parallel.h"
#include "core/text.h"

namespace lambent {
namespace {

constexpr double max_particles = 1 << 22;

// SplitMix64 (Steele, Lea and Flood 2014).
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) { state_ = bits(); }

    float next() { return static_cast<float>(bits() >> 40) * 0x1p-24f; }
    float in(const Vec2& range) { return glm::mix(range.x, range.y, next()); }
    Vec3 in_cube() { return Vec3{next(), next(), next()} - 0.5f; }
    // Evenly over the directions within that cosine of +Y.
    Vec3 in_cone(float cosine) {
        const float y = in({cosine, 1.0f});
        const float turn = 2.0f * pi * next();
        const float across = std::sqrt(std::max(1.0f - y * y, 0.0f));
        return {across * std::cos(turn), y, across * std::sin(turn)};
    }

private:
    std::uint64_t bits() {
        std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
        z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
        z = (z ^ z >> 27) * 0x94d049bb133111eb;
        return z ^ z >> 31;
    }

    std::uint64_t state_;
};

// Events at a fixed interval from the start, each of which gives birth to some particles.
struct Series {
    double interval = 0.0;
    double each = 0.0;
    double first = 0.0;  // of the events whose particles may be alive
    double count = 0.0;

    Series(const Emitter& emitter, double time, double seconds, double born) : interval(seconds), each(born) {
        const double now = time - emitter.start;
        if (interval == 0.0) {
            count = now >= 0.0;
            return;
        }
        first = std::ceil((now - std::max(emitter.lifetime.x, emitter.lifetime.y)) / interval);
        if (!emitter.prewarm || emitter.duration > 0.0f || emitter.start > 0.0) first = std::max(first, 0.0);
        double end = std::floor(now / interval) + 1.0;
        if (emitter.duration > 0.0f) end = std::min(end, std::ceil(emitter.duration / interval));
        count = std::max(end - first, 0.0);
    }
};

template <class T>
T over_life(const std::vector<T>& keys, float life, const T& fallback) {
    if (keys.empty()) return fallback;
    const float place = life * static_cast<float>(keys.size() - 1);
    const auto index = static_cast<std::size_t>(place);
    return glm::mix(keys[index], keys[std::min(index + 1, keys.size() - 1)], glm::fract(place));
}

Vec3 birthplace(const Emitter& emitter, Random& random) {
    if (emitter.shape == EmitterShape::box) return emitter.size * random.in_cube();
    if (emitter.shape == EmitterShape::point) return Vec3(0.0f);
    const Vec3 direction = random.in_cone(-1.0f);
    if (emitter.shape == EmitterShape::sphere) return 0.5f * emitter.size * direction * std::cbrt(random.next());
    return 0.5f * emitter.size * normalize_or(direction * Vec3(1, 0, 1), Vec3(0.0f)) * std::sqrt(random.next());
}

// Its size is 0 if it has died.
Particle live(const Emitter& emitter, Random random, const DMat4& born_at, float age) {
    const float life = age / random.in(emitter.lifetime);
    if (!(life < 1.0f)) return {};
    const Mat3 axes(born_at);
    const Vec3 start = Vec3(born_at[3]) + axes * birthplace(emitter, random);
    const Vec3 heading = random.in_cone(std::cos(glm::radians(emitter.spread)));
    const Vec3 velocity = axes * heading * random.in(emitter.speed);

    // The solution of v' = force - drag * v.
    const float braking = emitter.drag * age;
    const float coasted = braking < 0.01f ? age * (1.0f - braking / 2) : -std::expm1(-braking) / emitter.drag;
    const float pushed = braking < 0.01f ? age * age * (0.5f - braking / 6) : (age - coasted) / emitter.drag;
    Vec3 position = start + coasted * velocity + pushed * emitter.force;
    const Vec3 phase = 2.0f * pi * random.in_cube();
    const Vec3 pace = 2.0f + 2.0f * random.in_cube();
    if (emitter.turbulence > 0.0f) position += 0.5f * emitter.turbulence * (sin(phase + pace * age) - sin(phase));

    const float turn = random.next();
    const float spin = glm::radians(emitter.spin) * random.in({-1.0f, 1.0f});
    return {position, over_life(emitter.sizes, life, 0.1f) * longest_axis(axes),
            over_life(emitter.colors, life, Vec4(1.0f)), emitter.spin > 0.0f ? 2.0f * pi * turn + spin * age : 0.0f,
            static_cast<std::uint32_t>(life * static_cast<float>(emitter.columns * emitter.rows))};
}

}  // namespace

void EmitterPath::add(double time, const DMat4& world_from_emitter, double kept_seconds) {
    while (!places_.empty() && places_.back().first >= time) places_.pop_back();
    places_.emplace_back(time, world_from_emitter);
    while (places_.size() > 1 && (places_[1].first <= time - kept_seconds || places_[1].second == places_[0].second))
        places_.pop_front();
}

DMat4 EmitterPath::at(double time) const {
    const auto after = std::ranges::upper_bound(places_, time, {}, [](const auto& place) { return place.first; });
    if (after == places_.begin()) return after->second;
    const auto& [then, before] = *(after - 1);
    return after == places_.end() ? before
                                  : before + (after->second - before) * ((time - then) / (after->first - then));
}

std::vector<Particle> simulate(const Emitter& emitter, const EmitterPath& path, double time) {
    const Series stream(emitter, time, emitter.rate > 0.0f ? 1.0 / emitter.rate : 0.0, emitter.rate > 0.0f);
    const Series bursts(emitter, time, emitter.burst_interval, emitter.burst);
    if (stream.count * stream.each + bursts.count * bursts.each > max_particles)
        fail("emitter: more than {} of its particles would be alive at once", max_particles);

    const DVec4 origin(DVec3(path.at(time)[3]), 0.0);
    std::vector<Particle> particles;
    for (const Series* series : {&stream, &bursts}) {
        constexpr std::size_t chunk = 2048;
        const std::size_t first = particles.size();
        const auto count = static_cast<std::size_t>(series->count * series->each);
        particles.resize(first + count);
        parallel_for(divide_up(count, chunk), [&](std::size_t part) {
            for (std::size_t i = part * chunk; i < std::min((part + 1) * chunk, count); ++i) {
                const double event = series->first + std::floor(static_cast<double>(i) / series->each);
                const double birth = emitter.start + event * series->interval;
                const auto number = static_cast<std::uint64_t>(std::llround(series->first * series->each)) + i;
                DMat4 born_at = path.at(emitter.follows ? time : birth);
                born_at[3] -= origin;
                particles[first + i] =
                    live(emitter,
                         Random(((2 * number + (series == &bursts)) << 20) ^ static_cast<std::uint64_t>(emitter.seed)),
                         born_at, static_cast<float>(std::max(time - birth, 0.0)));
            }
        });
    }
    std::erase_if(particles, [](const Particle& particle) { return particle.size <= 0.0f; });
    return particles;
}

}  // namespace lambent
