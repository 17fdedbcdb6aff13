#include "support/scan_specimens.h"

#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <cstring>
#include <numbers>
#include <random>

#include "support/gltf_builder.h"

namespace lambent::test {
namespace {

const float first_harmonic = 0.5f / std::sqrt(std::numbers::pi_v<float>);

template <class... Values>
void put(Bytes& bytes, const Values&... values) {
    (bytes.append_range(bytes_of(std::span(&values, 1))), ...);
}

void put_bytes(Bytes& bytes, const Vec3& values) {
    put(bytes, glm::u8vec3(clamp(round(values), 0.0f, 255.0f)));
}

std::uint32_t quantised(float share, int bits) {
    return std::lround(share * static_cast<float>((1 << bits) - 1));
}

std::uint32_t degree_of(const Splat& splat) {
    return std::lround(std::sqrt(splat.coefficients.size() + 1)) - 1;
}

// The index of the largest part, and then ten bits for each of the others.
std::uint32_t smallest_three(Vec4 parts, std::uint32_t (*ten_bits)(float)) {
    int largest = 0;
    for (int i = 1; i < 4; ++i) largest = std::abs(parts[i]) > std::abs(parts[largest]) ? i : largest;
    parts *= std::copysign(std::numbers::sqrt2_v<float>, parts[largest]);
    std::uint32_t bits = largest;
    for (int i = 0; i < 4; ++i) bits = i == largest ? bits : bits << 10 | ten_bits(parts[i]);
    return bits;
}

std::string properties(std::string_view type, std::string_view names) {
    std::string lines;
    std::istringstream words{std::string(names)};
    for (std::string name; words >> name;) lines += compose("property $ $\n", type, name);
    return lines;
}

std::string rest_properties(std::string_view type, const Splat& splat) {
    std::string lines;
    for (std::size_t i = 0; i < 3 * splat.coefficients.size(); ++i) lines += properties(type, compose("f_rest_$", i));
    return lines;
}

Bytes ply_header(std::string_view elements) {
    return Bytes(std::from_range, compose("ply\nformat binary_little_endian 1.0\n$end_header\n", elements));
}

Bytes gzip(Bytes plain) {
    Bytes packed(compressBound(plain.size()) + 18);
    z_stream stream{.next_in = plain.data(), .next_out = packed.data()};
    stream.avail_in = plain.size();
    stream.avail_out = packed.size();
    deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
    deflate(&stream, Z_FINISH);
    deflateEnd(&stream);
    packed.resize(stream.total_out);
    return packed;
}

}  // namespace

std::vector<Splat> random_splats(std::size_t count, std::uint32_t degree, unsigned seed) {
    std::mt19937 random(seed);
    const auto between = [&](float low, float high) {
        std::uniform_real_distribution<float> pick(low, high);
        return Vec3{pick(random), pick(random), pick(random)};
    };
    std::vector<Splat> splats(count);
    for (Splat& splat : splats) {
        splat = {between(-1, 1),
                 {between(0.03f, 0.25f), Quat(between(-3, 3)), between(0.1f, 0.9f), between(0.1f, 0.9f).x}};
        for (std::uint32_t i = 0; i < degree * (degree + 2); ++i) splat.coefficients.push_back(between(-0.2f, 0.2f));
    }
    return splats;
}

Bytes splat_ply(std::span<const Splat> splats) {
    Bytes bytes = ply_header(compose("element vertex $\n$$$", splats.size(),
                                     properties("float", "x y z nx ny nz f_dc_0 f_dc_1 f_dc_2"),
                                     rest_properties("float", splats[0]),
                                     properties("float", "opacity scale_0 scale_1 scale_2 rot_0 rot_1 rot_2 rot_3")));
    for (const auto& [position, own, coefficients] : splats) {
        put(bytes, position, Vec3(0.0f), (own.color - 0.5f) / first_harmonic);
        for (int channel = 0; channel < 3; ++channel) {
            for (const Vec3& coefficient : coefficients) put(bytes, coefficient[channel]);
        }
        const Quat turn = 2.0f * own.rotation;  // training does not keep it a unit
        put(bytes, std::log(own.opacity / (1.0f - own.opacity)), log(own.scale), turn.w, turn.x, turn.y, turn.z);
    }
    return bytes;
}

Bytes compressed_splat_ply(std::span<const Splat> splats) {
    Bytes bytes = ply_header(compose(
        "element chunk 1\n$element vertex $\n$element sh $\n$",
        properties("float",
                   "min_x min_y min_z max_x max_y max_z min_scale_x min_scale_y min_scale_z max_scale_x max_scale_y "
                   "max_scale_z"),
        splats.size(), properties("uint", "packed_position packed_rotation packed_scale packed_color"), splats.size(),
        rest_properties("uchar", splats[0])));
    put(bytes, Vec3(-1.0f), Vec3(1.0f), Vec3(-4.0f), Vec3(0.0f));
    const auto packed = [](const Vec3& shares) {
        return quantised(shares.x, 11) << 21 | quantised(shares.y, 10) << 11 | quantised(shares.z, 11);
    };
    for (const auto& [position, own, coefficients] : splats) {
        put(bytes, packed(0.5f + 0.5f * position),
            smallest_three({own.rotation.w, own.rotation.x, own.rotation.y, own.rotation.z},
                           [](float part) { return quantised(0.5f + 0.5f * part, 10); }),
            packed(1.0f + log(own.scale) / 4.0f),
            glm::u8vec4(round(255.0f * Vec4(own.opacity, own.color.b, own.color.g, own.color.r))));
    }
    for (const Splat& splat : splats) {
        for (int channel = 0; channel < 3; ++channel) {
            for (const Vec3& one : splat.coefficients) bytes.push_back(quantised(one[channel] / 8.0f + 0.5f, 8));
        }
    }
    return bytes;
}

Bytes splat_rows(std::span<const Splat> splats) {
    Bytes bytes;
    for (const auto& [position, own, coefficients] : splats) {
        const Vec4 turn(own.rotation.w, own.rotation.x, own.rotation.y, own.rotation.z);
        put(bytes, position, own.scale, Rgba8(round(255.0f * Vec4(own.color, own.opacity))),
            glm::u8vec4(min(round(128.0f * turn + 128.0f), 255.0f)));
    }
    return bytes;
}

Bytes splat_spz(std::span<const Splat> splats, std::uint32_t version, bool is_packed) {
    std::array<Bytes, 6> columns;
    auto& [positions, opacities, colors, scales, rotations, harmonics] = columns;
    for (const auto& [position, own, coefficients] : splats) {
        for (int axis = 0; axis < 3; ++axis) {
            put(positions, static_cast<std::int32_t>(std::lround(4096.0f * position[axis])));
            positions.pop_back();
        }
        opacities.push_back(quantised(own.opacity, 8));
        put_bytes(colors, 255.0f * (0.15f * (own.color - 0.5f) / first_harmonic + 0.5f));
        put_bytes(scales, 16.0f * (log(own.scale) + 10.0f));
        const Vec4 turn(own.rotation.x, own.rotation.y, own.rotation.z, own.rotation.w);
        if (version == 2) {
            put_bytes(rotations, std::copysign(127.5f, turn.w) * Vec3(turn) + 127.5f);
        } else {
            put(rotations, smallest_three(turn, [](float part) {
                    return (part < 0.0f ? 512 : 0) | quantised(std::abs(part), 9);
                }));
        }
        for (const Vec3& coefficient : coefficients) put_bytes(harmonics, 128.0f * coefficient + 128.0f);
    }

    Bytes bytes(std::from_range, std::string_view("NGSP"));
    put(bytes, version, static_cast<std::uint32_t>(splats.size()),
        glm::u8vec4(degree_of(splats[0]), 12, 0, version == 4 ? columns.size() : 0));
    if (version < 4) {
        for (const Bytes& column : columns) bytes.append_range(column);
        return is_packed ? gzip(bytes) : bytes;
    }
    put(bytes, glm::uvec4(32, 0, 0, 0));
    Bytes frames;
    for (const Bytes& column : columns) {
        Bytes frame(ZSTD_compressBound(column.size()));
        frame.resize(ZSTD_compress(frame.data(), frame.size(), column.data(), column.size(), 1));
        put(bytes, std::uint64_t{frame.size()}, std::uint64_t{column.size()});
        frames.append_range(frame);
    }
    bytes.append_range(frames);
    return bytes;
}

Bytes splat_glb(std::span<const Splat> splats) {
    GltfBuilder gltf;
    const auto column = [&](std::string_view type, const auto& value_of) {
        Bytes bytes;
        for (const Splat& splat : splats) put(bytes, value_of(splat));
        std::vector<float> numbers(bytes.size() / sizeof(float));
        std::memcpy(numbers.data(), bytes.data(), bytes.size());
        return gltf.accessor(type, numbers);
    };
    std::string attributes = compose(R"("POSITION": $)", column("VEC3", [](const Splat& one) { return one.position; }));
    const auto add = [&](std::string_view name, std::string_view type, const auto& value_of) {
        attributes += compose(R"(, "KHR_gaussian_splatting:$": $)", name, column(type, value_of));
    };
    add("SCALE", "VEC3", [](const Splat& one) { return one.gaussian.scale; });
    add("OPACITY", "SCALAR", [](const Splat& one) { return one.gaussian.opacity; });
    add("ROTATION", "VEC4", [](const Splat& one) {
        const Quat& turn = one.gaussian.rotation;
        return Vec4(turn.x, turn.y, turn.z, turn.w);
    });
    add("SH_DEGREE_0_COEF_0", "VEC3", [](const Splat& one) { return (one.gaussian.color - 0.5f) / first_harmonic; });
    for (std::uint32_t band = 1; band <= degree_of(splats[0]); ++band) {
        for (std::uint32_t i = 0; i <= 2 * band; ++i) {
            add(compose("SH_DEGREE_$_COEF_$", band, i), "VEC3",
                [&](const Splat& one) { return one.coefficients[band * band + i - 1]; });
        }
    }
    gltf.set("extensionsRequired", R"(["KHR_gaussian_splatting"])");
    gltf.add("meshes", R"({"primitives": [{"mode": 0, "attributes": {$}, "extensions":
        {"KHR_gaussian_splatting": {"kernel": "ellipse", "colorSpace": "srgb_rec709_display"}}}]})",
             attributes);
    return gltf.glb();
}

Bytes las_file(std::span<const LasPoint> points, const DVec3& offset, std::uint8_t minor_version) {
    const bool is_new = minor_version == 4;
    const std::uint16_t header_bytes = is_new ? 375 : 227;
    Bytes bytes(std::from_range, std::string_view("LASF"));
    bytes.resize(24);
    put(bytes, std::uint8_t{1}, minor_version);
    bytes.resize(94);
    put(bytes, header_bytes, std::uint32_t{header_bytes}, 0u, static_cast<std::uint8_t>(is_new ? 7 : 2),
        static_cast<std::uint16_t>(is_new ? 36 : 26), static_cast<std::uint32_t>(is_new ? 0 : points.size()));
    bytes.resize(131);
    put(bytes, DVec3(0.001), offset);
    bytes.resize(247);
    put(bytes, std::uint64_t{points.size()});
    bytes.resize(header_bytes);
    for (const LasPoint& point : points) {
        put(bytes, point.steps);
        bytes.resize(bytes.size() + (is_new ? 18 : 8));
        put(bytes, point.color);
    }
    return bytes;
}

}  // namespace lambent::test
