// Where textures lie, which way normal maps lean, and what alpha lets through.
#include <gtest/gtest.h>

#include <algorithm>

#include "core/math.h"
#include "support/checks.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

// A square of that side. Seen from above, its texture is upright.
Geometry square(float side) {
    return make_geometry({.kind = ShapeKind::plane, .size = Vec3(side)});
}

// No turn, shift or mirror image of it is the same.
constexpr std::string_view pattern[] = {"##.#", "#...", ".##.", "#.##"};

bool is_set(const Vec2& uv) {
    const glm::ivec2 texel(4.0f * fract(uv));
    return pattern[texel.y][texel.x] == '#';
}

// The pattern, as opaque white on clear black.
Texture pattern_texture() {
    Image image({4, 4});
    for (std::size_t i = 0; i < 16; ++i) image.pixels[i] = Rgba8(pattern[i / 4][i % 4] == '#' ? 255 : 0);
    return {.image = make_asset(std::move(image)),
            .magnify = Filter::nearest,
            .minify = Filter::nearest,
            .mipmaps = MipFilter::none};
}

// The product of KHR_texture_transform's three matrices.
Vec2 transformed(const Texture& texture, const Vec2& uv) {
    const float cosine = std::cos(glm::radians(texture.rotation));
    const float sine = std::sin(glm::radians(texture.rotation));
    const Vec2 scaled = texture.scale * uv;
    return texture.offset + Vec2(cosine * scaled.x + sine * scaled.y, cosine * scaled.y - sine * scaled.x);
}

TEST(Textures, EachSlotHasItsOwnTransformAndUvSet) {
    const auto second_uvs = [](const Vec2& uv) { return Vec2(uv.y, 0.3f - uv.x); };
    Geometry geometry = square(1.0f);
    for (const Vec2& uv : geometry.uvs[0]) geometry.uvs[1].push_back(second_uvs(uv));

    for (const int base_set : {0, 1}) {
        Material material{.base_color = {1, 0, 0}, .emissive = {0, 1, 0}, .specular = 0.0f};
        Texture& base = material.base_color_texture = pattern_texture();
        Texture& glow = material.emissive_texture = base;
        base.uv_set = base_set;
        base.offset = {0.3f, -0.2f};
        base.scale = {2.0f, 0.7f};
        base.rotation = 25.0f;
        glow.uv_set = 1 - base_set;
        glow.offset = {0.1f, 0.6f};
        glow.scale = {-1.0f, 1.5f};
        Scene scene = furnace_scene(1.0f);
        scene.add("square", mesh_of(geometry), material);
        const HdrImage image = radiance_of(scene, view_from_above(1.0f));

        for (std::uint32_t pixel = 0; pixel < 32 * 32; ++pixel) {
            const Vec2 uv = (Vec2(pixel % 32, pixel / 32) + 0.5f) / 32.0f;
            for (int channel = 0; const Texture* texture : {&base, &glow}) {
                const Vec2 place = transformed(*texture, texture->uv_set == 0 ? uv : second_uvs(uv));
                const float shown = image.pixels[pixel][channel++];
                if (any(lessThan(abs(4.0f * place - round(4.0f * place)), Vec2(0.01f)))) continue;  // between texels
                ASSERT_NEAR(shown, is_set(place), 0.01) << "pixel " << pixel << ", UV set " << texture->uv_set;
            }
        }
    }
}

// Finds the normal of a matt surface from how it takes a red, a green and a blue sun (Woodham 1980).
DVec3 shading_normal(Geometry geometry, const Transform& transform, const Material& material) {
    const DMat3 to_suns(normalize(DVec3(1, 2, 0)), normalize(DVec3(-1, 2, 1)), normalize(DVec3(-1, 2, -1)));
    Scene scene = dark_scene();
    for (int i = 0; i < 3; ++i) {
        scene.add("sun", shining_along(-to_suns[i]),
                  Light{.color = Mat3(1.0f)[i], .intensity = pi, .casts_shadows = false});
    }
    scene.add("square", transform, mesh_of(std::move(geometry)), material);
    return inverse(transpose(to_suns)) * DVec3(radiance_of(scene, view_from_above(0.5f), {4, 4}).at(1, 1));
}

TEST(NormalMaps, LeanWithTheTextureWhenItIsMirroredOrSeenFromBehind) {
    const Rgba8 texel(178, 102, 242, 255);
    const Material material{.normal_scale = 0.8f,
                            .double_sided = true,
                            .normal_texture = {.image = make_asset(Image({1, 1}, texel))},
                            .specular = 0.0f};
    const DVec3 lean = normalize((DVec3(texel) / 127.5 - 1.0) * DVec3(0.8, 0.8, 1.0));

    for (int choices = 0; choices < 16; ++choices) {
        const bool has_tangents = choices & 1;
        const double u_sign = choices & 2 ? -1.0 : 1.0;
        const double x_sign = choices & 4 ? -1.0 : 1.0;
        const double side = choices & 8 ? -1.0 : 1.0;
        Geometry geometry = square(1.0f);
        for (Vec2& uv : geometry.uvs[0]) uv.x *= static_cast<float>(u_sign);
        geometry.tangents.clear();
        if (has_tangents) generate_tangents(geometry);
        const Transform transform{.rotation = DQuat(DVec3(side < 0.0 ? pi : 0.0, 0.5, 0.0)), .scale = {x_sign, 1, 1}};

        // Red leans along U, and green up the image, which on the square is -Z. A back face reverses the whole normal.
        const DVec3 expected = side * (DMat3(transform.matrix()) * DVec3(u_sign * lean.x, lean.z, -lean.y));
        EXPECT_TRUE(near(shading_normal(geometry, transform, material), expected, 0.005))
            << "tangents " << has_tangents << ", U " << u_sign << ", X " << x_sign << ", side " << side;
    }
}

// A red stencil hangs over the left half of white ground, and a sun throws its shadow onto the right half.
TEST(Alpha, AMaskCutsTheSameHolesInColourDepthAndShadow) {
    Scene scene = dark_scene();
    scene.add("sun", shining_along({1, -1, 0}), Light{.intensity = pi * std::numbers::sqrt2_v<float>});
    scene.add("ground", mesh_of(square(2.0f)), Material{.specular = 0.0f});
    // The stencil's alpha is the product of its texture's and its factor, so the second cut-off leaves none of it.
    for (const float cutoff : {0.5f, 0.7f}) {
        const Entity stencil = scene.add("stencil", Transform{.translation = {-0.5, 1, 0}}, mesh_of(square(1.0f)),
                                         Material{.base_color = {1, 0, 0},
                                                  .alpha = 0.6f,
                                                  .alpha_mode = AlphaMode::mask,
                                                  .alpha_cutoff = cutoff,
                                                  .base_color_texture = pattern_texture(),
                                                  .specular = 0.0f});
        for (const bool prepass : {false, true}) {
            scene.settings.geometry.depth_prepass = prepass;
            const HdrImage image = radiance_of(scene, view_from_above(1.0f), {8, 4});
            for (std::uint32_t cell = 0; cell < 16; ++cell) {
                SCOPED_TRACE(testing::Message()
                             << "cell " << cell << ", cut-off " << cutoff << ", prepass " << prepass);
                const std::uint32_t x = cell % 4;
                const std::uint32_t y = cell / 4;
                const double open = cutoff > 0.6f || pattern[y][x] != '#';
                EXPECT_TRUE(near(image.at(x, y), DVec4(1, open, open, 1), 0.01));
                EXPECT_TRUE(near(image.at(x + 4, y), DVec4(open, open, open, 1), 0.01));
            }
        }
        scene.destroy(stencil);
    }
}

TEST(Alpha, BlendedSurfacesAreLaidFromFarToNearInWhateverOrderTheyCome) {
    const std::array<Vec4, 3> colors{{{1, 0, 0, 0.7f}, {0, 1, 0, 0.5f}, {0, 0, 1, 0.25f}}};  // from the bottom up
    DVec4 expected(0.0);
    for (const Vec4& color : colors) expected = mix(expected, DVec4(Vec3(color), 1.0), double{color.a});

    const Material blended{.alpha_mode = AlphaMode::blend, .unlit = true};
    std::array order{0, 1, 2};
    do {
        // The first and the last are instances of one mesh, so that batching cannot stand in for sorting.
        const auto pane = [&](int place) {
            return Instance{{0, order[place], 0}, {1, 0, 0, 0}, Vec3(1), colors[order[place]]};
        };
        Scene scene = dark_scene();
        scene.add("outer", mesh_of(square(2.0f)), blended, Instances{{pane(0), pane(2)}});
        scene.add("inner", mesh_of(square(2.0f)), blended, Instances{{pane(1)}});
        // On the right, an opaque white shelf hides all but the top one.
        scene.add("shelf", Transform{.translation = {0.5, 1.5, 0}}, mesh_of(square(1.0f)), Material{.unlit = true});
        const HdrImage image = radiance_of(scene, view_from_above(1.0f), {2, 1});
        EXPECT_TRUE(near(image.at(0, 0), expected, 0.002)) << testing::PrintToString(order);
        EXPECT_TRUE(near(image.at(1, 0), DVec4(0.75, 0.75, 1, 1), 0.002)) << testing::PrintToString(order);
    } while (std::ranges::next_permutation(order).found);
}

}  // namespace
}  // namespace lambent::test
