#pragma once

#include "lambent/entity.h"
#include "lambent/image.h"

namespace lambent {

enum class Wrap { repeat, clamp, mirror };
enum class Filter { linear, nearest };
enum class MipFilter { linear, nearest, none };

// An image, and how it lies on a surface. The slot that holds it decides whether it is sRGB or linear.
struct Texture {
    Asset<Image> image;
    int uv_set = 0;
    Vec2 offset{0.0f};
    Vec2 scale{1.0f};
    float rotation = 0.0f;  // degrees
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    Filter magnify = Filter::linear;
    Filter minify = Filter::linear;
    MipFilter mipmaps = MipFilter::linear;

    Entity camera;  // shows what it sees, as linear light, instead of the image

    explicit operator bool() const { return image || camera; }
    bool operator==(const Texture&) const = default;
};

}  // namespace lambent
