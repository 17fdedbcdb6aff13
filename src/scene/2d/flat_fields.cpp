#include "scene/2d/layers.h"
#include "scene/tables.h"

namespace lambent {

template <>
struct Codec<SharedScene> : Unchecked {
    static constexpr std::string_view type = "file";
    static Json encode(const SharedScene& scene, References& references) {
        return scene.data ? references.name_of(scene.file) : Json();
    }
    static void decode(SharedScene& out, const Json& value, const FieldInfo&, References& references) {
        out = value.string_or("").empty() ? SharedScene() : load_layer(references.file_named(value.string()));
    }
};

namespace {

constexpr FieldInfo material_info{.help = "An entity with a material, and perhaps an atlas; else this one"};
constexpr FieldInfo color_info{.help = "Multiplies the material's", .unit = "linear RGBA", .min = 0};
constexpr FieldInfo layer_info{.help = "A higher one covers a lower"};
constexpr FieldInfo points_info{.help = "A list of x,y"};

}  // namespace

Fields fields_of(const Atlas*) {
    static constexpr Field fields[] = {
        field<&Atlas::columns>("columns", {.help = "Of frames in the material's textures", .min = 1, .max = 1024}),
        field<&Atlas::rows>("rows", {.help = "Of those frames", .min = 1, .max = 1024}),
        field<&Atlas::margin>("margin", {.help = "Around the grid", .unit = "texels", .min = 0, .max = 16384}),
        field<&Atlas::spacing>("spacing", {.help = "Between frames", .unit = "texels", .min = 0, .max = 16384}),
        field<&Atlas::regions>(
            "regions",
            {.help = "Instead of a grid: each frame's left, top, width, height", .unit = "texels", .min = 0}),
    };
    return fields;
}

Fields fields_of(const Sprite*) {
    static constexpr Field fields[] = {
        field<&Sprite::material>("material", material_info),
        field<&Sprite::color>("color", color_info),
        field<&Sprite::layer>("layer", layer_info),
        field<&Sprite::size>("size", {.help = "0 follows the frame, at a unit for each texel", .min = 0}),
        field<&Sprite::pivot>("pivot",
                              {.help = "What lies at the entity; 0,0 is the top left and 1,1 the bottom right"}),
        field<&Sprite::flip_x>("flip_x", {.help = "Mirrors it about the pivot"}),
        field<&Sprite::flip_y>("flip_y", {.help = "Turns it over about the pivot"}),
        field<&Sprite::additive>("additive", {.help = "It adds light, and hides nothing"}),
        field<&Sprite::frame>("frame", {.help = "Of the atlas", .min = 0, .max = 1e6}),
        field<&Sprite::frame_count>("frame_count",
                                    {.help = "How many frames play, starting at frame", .min = 1, .max = 1e6}),
        field<&Sprite::frame_rate>("frame_rate", {.help = "How fast the frames play", .unit = "1/s", .min = 0}),
        field<&Sprite::loop>("loop", {.help = "False holds the last frame"}),
        field<&Sprite::start>("start", {.help = "When the frames start playing, in the scene's time", .unit = "s"}),
    };
    return fields;
}

Fields fields_of(const Tilemap*) {
    static constexpr Field fields[] = {
        field<&Tilemap::material>("material", material_info),
        field<&Tilemap::color>("color", color_info),
        field<&Tilemap::layer>("layer", layer_info),
        field<&Tilemap::tile_size>("tile_size",
                                   {.help = "0 follows the first frame, at a unit for each texel", .min = 0}),
        field<&Tilemap::columns>("columns", {.help = "Tiles in a row", .min = 1, .max = 1e6}),
        field<&Tilemap::tiles>("tiles", {.help = "Frames, row by row from the top; -1 is none", .min = -1}),
    };
    return fields;
}

Fields fields_of(const Polygon*) {
    static constexpr Field fields[] = {
        field<&Polygon::material>("material", material_info),
        field<&Polygon::color>("color", color_info),
        field<&Polygon::layer>("layer", layer_info),
        field<&Polygon::points>("points", points_info),
    };
    return fields;
}

Fields fields_of(const Lines*) {
    static constexpr Field fields[] = {
        field<&Lines::material>("material", material_info),
        field<&Lines::color>("color", color_info),
        field<&Lines::layer>("layer", layer_info),
        field<&Lines::points>("points", points_info),
        field<&Lines::width>("width", {.help = "In the entity's units", .min = 0}),
        field<&Lines::path>("path", {.help = "How the points are joined", .choices = "open|closed|pairs"}),
    };
    return fields;
}

Fields fields_of(const Points*) {
    static constexpr Field fields[] = {
        field<&Points::material>("material", material_info),
        field<&Points::color>("color", color_info),
        field<&Points::layer>("layer", layer_info),
        field<&Points::points>("points", points_info),
        field<&Points::width>("width", {.help = "In the entity's units", .min = 0}),
        field<&Points::round>("round", {.help = "False draws squares"}),
    };
    return fields;
}

Fields fields_of(const Light2d*) {
    static constexpr Field fields[] = {
        field<&Light2d::color>("color", {.help = "Multiplies the intensity", .unit = "linear RGB", .min = 0}),
        field<&Light2d::intensity>("intensity", {.help = "At the light; 1 shows colours as they are", .min = 0}),
        field<&Light2d::range>("range", {.help = "Where it has faded out", .min = 0, .max = 1e9}),
        field<&Light2d::falloff>("falloff", {.help = "The power of 1 - distance / range", .min = 0}),
        field<&Light2d::height>("height",
                                {.help = "Above the plane that it lights; at 0 normal maps have no effect", .min = 0}),
        field<&Light2d::casts_shadows>("casts_shadows", {.help = "Whether occluders block it"}),
        field<&Light2d::shadow_softness>("shadow_softness",
                                         {.help = "To each side of an edge", .unit = "texels", .min = 0, .max = 1024}),
        field<&Light2d::shadow_bias>(
            "shadow_bias",
            {.help = "How far light reaches past an occluder, as a fraction of the range", .min = 0, .max = 1}),
        field<&Light2d::shadow_resolution>(
            "shadow_resolution",
            {.help = "Texels of the shadow map, once around the light", .unit = "texels", .min = 16, .max = 8192}),
    };
    return fields;
}

Fields fields_of(const Occluder*) {
    static constexpr Field fields[] = {
        field<&Occluder::points>("points", {.help = "A list of x,y; with none, the polygon, sprite or tile map here"}),
        field<&Occluder::closed>("closed", {.help = "Whether the last point joins the first"}),
        field<&Occluder::lit_inside>("lit_inside", {.help = "A closed outline's shadow starts at its far side"}),
        field<&Occluder::tiles>("tiles", {.help = "The frames of a tile map that block; with none, all do", .min = 0}),
    };
    return fields;
}

Fields fields_of(const SceneLayer*) {
    static constexpr Field fields[] = {
        field<&SceneLayer::scene>("file", {.help = "A scene whose picture is laid over this one's"}),
    };
    return fields;
}

}  // namespace lambent
