// Input, physics, sound, and the game itself.
#include <set>

#include "runtime/scripts/call.h"
#include "runtime/scripts/scripts.h"

namespace lambent::lua {
namespace {

const Input& input(const Call& call) {
    return call.scripts.game.input();
}

// Through a pixel of the picture, from the scene's camera.
int ray_through(const Call& call) {
    const FixedResolutionSettings& fixed = call.scene().settings.fixed_resolution;
    const Size size = call.scripts.game.size();
    const glm::dvec2 shown(size.width, size.height);
    const glm::dvec2 drawn = fixed.enabled ? glm::dvec2(fixed.width, fixed.height) : shown;
    double scale = std::min(shown.x / drawn.x, shown.y / drawn.y);
    if (fixed.integer && scale > 1.0) scale = std::floor(scale);
    const glm::dvec2 pixel = (glm::dvec2(call.point(1)) - 0.5 * shown) / scale;

    const auto [pose, camera] = viewpoint_of(call.scene(), Size(drawn.x, drawn.y));
    const DVec3 across = pose.rotation * DVec3(pixel.x, -pixel.y, 0.0);
    const DVec3 ahead = pose.rotation * DVec3(0.0, 0.0, -1.0);
    if (camera.projection == Projection::pixels)
        return call.give(pose.translation + across / double{camera.zoom}, ahead);
    if (camera.projection == Projection::orthographic)
        return call.give(pose.translation + across * (camera.height / drawn.y), ahead);
    return call.give(pose.translation,
                     normalize(ahead + across * (2.0 * std::tan(glm::radians(0.5 * camera.fov)) / drawn.y)));
}

constexpr Function input_functions[] = {
    {"down", "button: ButtonName", "boolean", "Whether it is held",
     [](const Call& call) { return call.give(input(call).down(call.string(1))); }},
    {"pressed", "button: ButtonName", "boolean", "Whether it went down in this frame",
     [](const Call& call) { return call.give(input(call).pressed(call.string(1))); }},
    {"released", "button: ButtonName", "boolean", "Whether it came up in this frame",
     [](const Call& call) { return call.give(input(call).released(call.string(1))); }},
    {"axis", "name: AxisName", "number", "A stick's from -1 to 1, right and up; a trigger's from 0 to 1",
     [](const Call& call) { return call.give(double{input(call).axis(call.string(1))}); }},
    {"pointer", "", "Vector", "Pixels from the picture's top left",
     [](const Call& call) { return call.give(input(call).pointer); }},
    {"motion", "", "Vector", "Of the mouse in this frame, also while the cursor is locked",
     [](const Call& call) { return call.give(input(call).motion); }},
    {"wheel", "", "Vector", "Notches in this frame; y is up",
     [](const Call& call) { return call.give(input(call).wheel); }},
    {"text", "", "string", "What was typed in this frame",
     [](const Call& call) { return call.give(input(call).text); }},
    {"size", "", "Vector", "Of the picture, in pixels",
     [](const Call& call) { return call.give(Vec2(call.scripts.game.size().width, call.scripts.game.size().height)); }},
    {"ray", "pixel: Vector", "Vector origin, Vector direction", "From the camera through a pixel", ray_through},
};

// What a query ignores is an entity, a layer's name, or a list of those.
std::function<bool(Entity)> counted_by(const Call& call, int index) {
    std::set<Entity> entities;
    std::set<std::string, std::less<>> layers;
    const auto add = [&](int at) {
        call.is_string(at) ? void(layers.emplace(call.string(at))) : void(entities.insert(call.entity(at)));
    };
    const bool is_list = lua_istable(call.thread, index);
    for (int i = 1; is_list && lua_rawgeti(call.thread, index, i) != LUA_TNIL; ++i, lua_pop(call.thread, 1)) add(-1);
    if (is_list) lua_pop(call.thread, 1);
    if (!is_list && call.has(index)) add(index);
    return [=, &game = call.scripts.game](Entity entity) {
        return game.scene().contains(entity) && !entities.contains(entity) &&
               !layers.contains(game.physics().layer_of(entity));
    };
}

// It has a collider's fields, and perhaps a rotation.
std::pair<Collider, Transform> shape_at(const Call& call, const DVec3& place) {
    std::pair<Collider, Transform> shape{{}, {place}};
    const Json given = call.json(1);
    Json::Object fields(std::from_range, given.members());
    if (std::erase_if(fields, [](const auto& field) { return field.first == "rotation"; }))
        shape.second.rotation = decode_rotation(given["rotation"]);
    Codec<Collider>::decode(shape.first, fields, {}, call.scripts.references());
    return shape;
}

int give_hit(const Call& call, const std::optional<RayHit>& hit) {
    if (!hit) return 0;
    lua_newtable(call.thread);
    call.set("entity", hit->entity);
    call.set("point", hit->point);
    call.set("normal", DVec3(hit->normal));
    call.set("distance", hit->distance);
    return 1;
}

int cast_ray(const Call& call) {
    return give_hit(call, call.scripts.game.physics().cast_ray(call.point(1), call.point(2), call.number_or(3, 1e30),
                                                               counted_by(call, 4)));
}

int cast_shape(const Call& call) {
    const auto [shape, start] = shape_at(call, call.point(2));
    return give_hit(call, call.scripts.game.physics().cast_shape(shape, start, call.point(3), call.number_or(4, 1e30),
                                                                 counted_by(call, 5)));
}

int overlap(const Call& call) {
    const auto [shape, place] = shape_at(call, call.point(2));
    std::vector<Entity> found = call.scripts.game.physics().overlap(shape, place);
    std::erase_if(found, std::not_fn(counted_by(call, 3)));
    return call.give(std::span<const Entity>(found));
}

constexpr Function physics_functions[] = {
    {"cast_ray", "origin: Vector, direction: Vector, distance?: number, ignored?: Ignored", "RayHit?",
     "The nearest collider, as physics last left them. It passes through triggers.", cast_ray},
    {"cast_shape", "shape: QueryShape, origin: Vector, direction: Vector, distance?: number, ignored?: Ignored",
     "RayHit?", "The same for a box, a sphere or a capsule. The distance is how far that got.", cast_shape},
    {"overlap", "shape: QueryShape, place: Vector, ignored?: Ignored", "Entity[]",
     "What the shape touches there, triggers too", overlap},
};

int play_sound(const Call& call) {
    Sound sound{.file = call.string(1)};
    std::optional<DVec3> place;
    Json::Object fields;
    if (const Json given = call.json(2); !given.is<Json::Array>() || !given.items().empty())
        fields.assign_range(given.members());
    if (std::erase_if(fields, [](const auto& field) { return field.first == "position"; })) {
        call.get(2, "position");
        place = call.point(-1);
    }
    Codec<Sound>::decode(sound, fields, {}, call.scripts.references());
    Machine::of(call.thread).excuse([&] { call.scripts.game.play_sound(sound, place); });
    return 0;
}

constexpr Function sound_functions[] = {
    {"play", "file: string, options?: {position: Vector?, volume: number?, pitch: number?, near: number?}", "",
     "Once. With no position, it is heard as it was recorded.", play_sound},
};

constexpr Function game_functions[] = {
    {"change_level", "file: string", "", "Loads a scene file, to take this one's place in the next frame",
     [](const Call& call) {
         Machine::of(call.thread).excuse([&] { call.scripts.game.change_level(call.string(1)); });
         return 0;
     }},
    {"save", "name: string, state: table", "", "Keeps switches, numbers, texts, vectors, rotations and such tables",
     [](const Call& call) {
         call.scripts.saves.write(call.string(1), call.json(2, true));
         return 0;
     }},
    {"load", "name: string", "table?", "What was saved under that name",
     [](const Call& call) { return call.give(call.scripts.saves.read(call.string(1))); }},
    {"pause", "pauses?: boolean", "", "Stops the game's time from the next frame on, or with false starts it again",
     [](const Call& call) {
         call.scripts.game.is_paused = !call.has(1) || lua_toboolean(call.thread, 1);
         return 0;
     }},
    {"is_paused", "", "boolean", "", [](const Call& call) { return call.give(call.scripts.game.is_paused); }},
    {"time_scale", "scale?: number", "number", "Sets how fast the game's time runs, from 0 to 100, and gives it",
     [](const Call& call) {
         const double scale = call.number_or(1, call.scripts.game.time_scale);
         if (!(scale >= 0.0 && scale <= 100.0)) fail("a time scale is from 0 to 100");
         return call.give(call.scripts.game.time_scale = scale);
     }},
    {"quit", "status?: integer", "", "Ends the game after this frame, with that exit status",
     [](const Call& call) {
         const lua_Integer status = call.has(1) ? call.integer(1) : 0;
         if (status < 0 || status > 255) fail("a status is from 0 to 255");
         call.scripts.game.quit(static_cast<int>(status));
         return 0;
     }},
};

constexpr Library game_tables[] = {
    {"input", false, input_functions},
    {"physics", false, physics_functions},
    {"sound", false, sound_functions},
    {"game", false, game_functions},
};

}  // namespace

std::span<const Library> game_libraries() {
    return game_tables;
}

}  // namespace lambent::lua
