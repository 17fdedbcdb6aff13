// Each texel is a sum over a cut through a tree of patches of sky: small patches near the lobe, large ones far from it
// (Barnes and Hut 1986). Nothing is sampled at random, so there is no noise, and no sun is too small to be found.
#include "render/base/panorama/prefilter.h"

#include <algorithm>

#include "core/disk_cache.h"
#include "core/files.h"
#include "core/math.h"
#include "core/parallel.h"
#include "core/text.h"

namespace lambent {
namespace {

// Odd, so that texel centres lie on the creases of the octahedron.
constexpr std::array<int, sky_levels> level_sides{513, 193, 129, 65, 65, 65, 65, 65, 65};
// The finest patches, in longitude and latitude. They are a little smaller than the narrowest lobe.
constexpr Size grid{256, 128};
// A patch is taken whole once its radius is this small a part of the distance over which the lobe changes.
constexpr float opening_ratio = 0.22f;
// Texels share a cut in square blocks, and are summed side by side in vector registers.
constexpr int block_side = 4;
constexpr int block_area = block_side * block_side;

// Add one with any change to what an atlas holds, or old ones will be read from the disk.
constexpr int revision = 1;
constexpr std::size_t kept_skies = 64;  // each takes the place of one that has the same remainder

// NaN and negative values are no light. Infinity is a sun that overflowed a half float.
Vec3 sanitize(const Vec4& texel) {
    const auto mend = [](float value) { return std::isinf(value) && value > 0 ? 65504.0f : std::max(0.0f, value); };
    return {mend(texel.r), mend(texel.g), mend(texel.b)};
}

// A power of two, so that dividing by it loses nothing.
float scale_to_fit(const HdrImage& panorama) {
    std::vector<float> row_peaks(panorama.size.height);
    parallel_for(row_peaks.size(), [&](std::size_t y) {
        Vec3 peak(0.0f);
        for (std::size_t x = 0; x < panorama.size.width; ++x) peak = max(peak, sanitize(panorama.at(x, y)));
        row_peaks[y] = std::max({peak.r, peak.g, peak.b});
    });
    return power_of_two(std::ilogb(std::max(std::ranges::max(row_peaks) / rgb9e5_max, 0x1p-24f)) + 1);
}

PackedImage pack_panorama(const HdrImage& panorama, float scale) {
    PackedImage packed(panorama.size);
    parallel_for(panorama.size.height, [&](std::size_t y) {
        for (std::size_t x = 0; x < panorama.size.width; ++x) {
            packed.at(x, y) = pack_rgb9e5(sanitize(panorama.at(x, y)) * (1.0f / scale));
        }
    });
    return packed;
}

// Integrals over a part of the sphere.
struct Moments {
    Vec3 energy{0.0f};
    Vec3 toward_energy{0.0f};
    float solid_angle = 0.0f;
    Vec3 toward_middle{0.0f};

    void operator+=(const Moments& other) {
        energy += other.energy;
        toward_energy += other.toward_energy;
        solid_angle += other.solid_angle;
        toward_middle += other.toward_middle;
    }
};

// Where a row or column of the panorama overlaps one of the grid.
struct Overlap {
    std::uint32_t texel;
    float width;  // radians
    float cos;    // of the angle at its middle
    float sin;
};

// For each of `cells` equal steps from one angle to another, the texels that lie in it.
std::vector<std::vector<Overlap>> find_overlaps(std::uint32_t cells, std::uint32_t texels, float from, float to) {
    std::vector<std::vector<Overlap>> overlaps(cells);
    const float tick = (to - from) / static_cast<float>(cells * texels);
    for (std::uint32_t begin = 0; begin < cells * texels;) {
        const std::uint32_t cell = begin / texels;
        const std::uint32_t texel = begin / cells;
        const std::uint32_t end = std::min((cell + 1) * texels, (texel + 1) * cells);
        const float middle = from + 0.5f * tick * static_cast<float>(begin + end);
        overlaps[cell].push_back({texel, tick * static_cast<float>(end - begin), std::cos(middle), std::sin(middle)});
        begin = end;
    }
    return overlaps;
}

Pixels<Moments> integrate_grid(const PackedImage& panorama) {
    const auto columns = find_overlaps(grid.width, panorama.size.width, -pi, pi);
    const auto rows = find_overlaps(grid.height, panorama.size.height, 0.0f, pi);
    Pixels<Moments> cells(grid, {});
    parallel_for(grid.height, [&](std::size_t y) {
        for (const Overlap& row : rows[y]) {
            for (std::size_t x = 0; x < grid.width; ++x) {
                Moments cell = cells.at(x, y);
                for (const Overlap& column : columns[x]) {
                    const Vec3 direction(row.sin * column.cos, row.cos, row.sin * column.sin);
                    const float solid_angle = row.sin * row.width * column.width;
                    const Vec3 energy = solid_angle * unpack_rgb9e5(panorama.at(column.texel, row.texel));
                    cell.energy += energy;
                    cell.toward_energy += (energy.r + energy.g + energy.b) * direction;
                    cell.solid_angle += solid_angle;
                    cell.toward_middle += solid_angle * direction;
                }
                cells.at(x, y) = cell;
            }
        }
    });
    return cells;
}

// Patches are stored depth first: a patch's first half follows it.
struct Patch {
    Vec3 middle;
    float radius;       // radians
    std::uint32_t end;  // the first patch that is not a part of this one
    float solid_angle;
    Vec3 energy;
    Vec3 centroid;  // of the energy, so that a sun keeps its place however large its patch is
};

// Appends a rectangle of the grid and all its parts. Halving the longer side keeps them square near the poles too.
Moments add_patches(std::vector<Patch>& tree, const Pixels<Moments>& cells, glm::uvec2 corner, glm::uvec2 count) {
    constexpr float cell_angle = pi / grid.height;
    const std::uint32_t widest_row = std::clamp(grid.height / 2, corner.y, corner.y + count.y);
    const Vec2 sides = Vec2(count) * cell_angle * Vec2(std::sin(static_cast<float>(widest_row) * cell_angle), 1.0f);
    const std::size_t index = tree.size();
    tree.emplace_back();

    Moments sum;
    if (count.y == 1 && sides.x <= 1.01f * cell_angle) {
        for (std::uint32_t x = 0; x < count.x; ++x) sum += cells.at(corner.x + x, corner.y);
    } else {
        const glm::uvec2 step = sides.x > sides.y ? glm::uvec2(count.x / 2, 0) : glm::uvec2(0, count.y / 2);
        sum += add_patches(tree, cells, corner, count - step);
        sum += add_patches(tree, cells, corner + step, count - step);
    }
    const Vec3 middle = normalize_or(sum.toward_middle, Vec3(0, 1, 0));
    tree[index] = {.middle = middle,
                   .radius = 0.5f * length(sides),
                   .end = static_cast<std::uint32_t>(tree.size()),
                   .solid_angle = sum.solid_angle,
                   .energy = sum.energy,
                   .centroid = normalize_or(sum.toward_energy, middle)};
    return sum;
}

using Directions = std::array<Vec3, block_area>;
using Colors = std::array<Vec3, block_area>;

// The sky's mean around each normal, weighted by GGX's D(h) max(n.l, 0) with the view along the normal.
Colors convolve(const std::vector<Patch>& tree, const Directions& normals, float alpha) {
    using Lanes = std::array<float, block_area>;
    Lanes x, y, z, red{}, green{}, blue{}, total{};
    const Vec3 axis = normalize(normals.front() + normals.back());
    float spread = 0.0f;
    for (int i = 0; i < block_area; ++i) {
        x[i] = normals[i].x;
        y[i] = normals[i].y;
        z[i] = normals[i].z;
        spread = std::max(spread, distance(normals[i], axis));
    }

    // With n = v, (n.h)^2 is (1 + n.l) / 2. D's constant factor cancels in the mean.
    const float slope = 0.5f * (square(alpha) - 1.0f);
    const auto weight = [&](int i, const Vec3& light) {
        const float cosine = x[i] * light.x + y[i] * light.y + z[i] * light.z;
        return (cosine + std::abs(cosine)) / square(cosine * slope + (1.0f + slope));
    };
    for (std::uint32_t index = 0; index < tree.size();) {
        const Patch patch = tree[index];
        const float gap = std::max(distance(patch.middle, axis) - spread, 0.0f);
        const float smooth_over_squared = std::min(square(gap) + square(2.0f * alpha), 1.0f);
        if (gap - patch.radius > std::numbers::sqrt2_v<float>) {  // below every normal's horizon
            index = patch.end;
        } else if (square(patch.radius / opening_ratio) > smooth_over_squared && patch.end != index + 1) {
            ++index;
        } else {
            for (int i = 0; i < block_area; ++i) {
                const float share = weight(i, patch.centroid);
                red[i] += share * patch.energy.r;
                green[i] += share * patch.energy.g;
                blue[i] += share * patch.energy.b;
                // Summed over the same cut, so that its error cancels and an even sky comes out exactly.
                total[i] += weight(i, patch.middle) * patch.solid_angle;
            }
            index = patch.end;
        }
    }
    Colors colors;
    for (int i = 0; i < block_area; ++i) colors[i] = Vec3(red[i], green[i], blue[i]) / total[i];
    return colors;
}

// The panorama under a tent that reaches the next texel of the map or of the panorama, whichever is farther.
Vec3 resample(const PackedImage& panorama, const Vec3& direction, int side) {
    const glm::ivec2 size(panorama.size.width, panorama.size.height);
    const Vec2 texels_per_radian = Vec2(size) / Vec2(2.0f * pi, pi);
    const Vec2 middle =
        Vec2(std::atan2(direction.z, direction.x) + pi, std::acos(direction.y)) * texels_per_radian - 0.5f;
    // An octahedral texel's solid angle grows with the cube of its direction's 1-norm.
    const float norm = dot(abs(direction), Vec3(1.0f));
    const float angle = 2.0f / static_cast<float>(side - 1) * norm * std::sqrt(norm);
    const float ring = std::max(length(Vec2(direction.x, direction.z)), angle / pi);
    const Vec2 reach = max(Vec2(angle / ring, angle) * texels_per_radian, 1.0f);
    const glm::ivec2 first = glm::ivec2(middle - reach + Vec2(2 * size)) - 2 * size + 1;
    const glm::ivec2 last(middle + reach);

    Vec4 sum(0.0f);
    for (int y = std::max(first.y, 0); y <= std::min(last.y, size.y - 1); ++y) {
        const float row_weight = reach.y - std::abs(static_cast<float>(y) - middle.y);
        for (int x = first.x; x <= last.x; ++x) {
            const float weight = std::max(row_weight * (reach.x - std::abs(static_cast<float>(x) - middle.x)), 0.0f);
            const int wrapped = x >= 0 && x < size.x ? x : (x + 2 * size.x) % size.x;
            sum += weight * Vec4(unpack_rgb9e5(panorama.at(wrapped, y)), 1.0f);
        }
    }
    return Vec3(sum) / sum.a;
}

// A square of the atlas.
struct Map {
    PackedImage& atlas;
    int left;
    int side;

    std::uint32_t& at(int x, int y) const { return atlas.at(left + 1 + x, 1 + y); }

    void fill(const std::function<Colors(const Directions&)>& filter) const {
        parallel_for(divide_up(side, block_side), [&](std::size_t row) {
            for (int column = 0; column < divide_up(side, block_side); ++column) {
                const auto texel = [&](int i) {
                    return min(block_side * glm::ivec2(column, row) + glm::ivec2(i % block_side, i / block_side),
                               side - 1);
                };
                Directions directions;
                for (int i = 0; i < block_area; ++i) {
                    directions[i] =
                        direction_from_octahedral(Vec2(texel(i)) * 2.0f / static_cast<float>(side - 1) - 1.0f);
                }
                const Colors colors = filter(directions);
                for (int i = 0; i < block_area; ++i)
                    at(texel(i).x, texel(i).y) = pack_rgb9e5(min(colors[i], rgb9e5_max));
            }
        });
    }

    // Each edge folds onto itself, and its two halves were summed over different cuts.
    void stitch() const {
        const int last = side - 1;
        for (const int edge : {0, last}) {
            for (int i = 0; i < side / 2; ++i) at(last - i, edge) = at(i, edge);
        }
        for (const int edge : {0, last}) {
            for (int i = 0; i < side / 2; ++i) at(edge, last - i) = at(edge, i);
        }
        for (int y = 0; y < side; ++y) {
            at(-1, y) = at(0, y);
            at(side, y) = at(last, y);
        }
        for (int x = -1; x <= side; ++x) {
            at(x, -1) = at(x, 0);
            at(x, side) = at(x, last);
        }
    }
};

void fill_levels(const PackedImage& panorama, std::span<const Map> levels) {
    std::vector<Patch> tree;
    tree.reserve(2 * grid.area());
    add_patches(tree, integrate_grid(panorama), {0, 0}, {grid.width, grid.height});
    for (int level = 0; const Map& map : levels) {
        const float roughness = static_cast<float>(level++) / (sky_levels - 1);
        map.fill([&](const Directions& directions) {
            if (roughness > 0.0f) return convolve(tree, directions, square(roughness));
            Colors colors;
            for (int i = 0; i < block_area; ++i) colors[i] = resample(panorama, directions[i], map.side);
            return colors;
        });
        map.stitch();
    }
}

}  // namespace

SkyLayout::SkyLayout(std::uint32_t panorama_width) {
    for (int level = 0; level < sky_levels; ++level) {
        lefts[level] = static_cast<int>(size.width);
        sides[level] = std::min(level_sides[level], static_cast<int>(std::max(panorama_width, 64u) | 1));
        size.width += sides[level] + 2;
    }
    size.height = sides[0] + 2;
    const Vec2 whole(size.width, size.height);
    for (int level = 0; level < sky_levels; ++level) {
        const auto side = static_cast<float>(sides[level]);
        places[level] = {(Vec2(lefts[level] + 1, 1) + 0.5f * side) / whole, 0.5f * (side - 1.0f) / whole};
    }
}

SkyMaps prefilter_sky(const HdrImage& panorama, bool may_come_again, bool takes_sun_out) {
    if (panorama.pixels.empty()) return prefilter_sky(HdrImage({1, 1}));
    SkyMaps maps{.scale = scale_to_fit(panorama)};
    maps.panorama = pack_panorama(panorama, maps.scale);
    if (takes_sun_out) maps.sun = take_sun_out(maps.panorama);

    const SkyLayout layout(std::max(panorama.size.width, 2 * panorama.size.height));
    maps.atlas = PackedImage(layout.size);
    maps.levels = layout.places;
    std::vector<Map> levels;
    levels.reserve(sky_levels);
    for (int level = 0; level < sky_levels; ++level)
        levels.emplace_back(maps.atlas, layout.lefts[level], layout.sides[level]);

    const auto make = [&] {
        fill_levels(maps.panorama, levels);
        return std::move(maps.atlas.pixels);
    };
    const std::size_t hash =
        may_come_again ? std::hash<std::string_view>()(as_text(bytes_of(maps.panorama.pixels))) : 0;
    const std::string key =
        text("{} {} {}x{} {}", revision, hash, panorama.size.width, panorama.size.height, layout.size.width);
    maps.atlas.pixels = may_come_again ? cached_on_disk(text("skies/{}", hash % kept_skies), key, make) : make();
    return maps;
}

}  // namespace lambent
