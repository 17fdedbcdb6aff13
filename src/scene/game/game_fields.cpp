#include "scene/tables.h"

namespace lambent {

// A file that only a running game opens.
template <>
struct Codec<std::filesystem::path> : Unchecked {
    static constexpr std::string_view type = "file";
    static Json encode(const std::filesystem::path& file, References& references) {
        return file.empty() ? Json() : references.name_of(file);
    }
    static void decode(std::filesystem::path& out, const Json& value, const FieldInfo&, References& references) {
        out.clear();
        if (!value.string_or("").empty()) out = absolute(references.file_named(value.string())).lexically_normal();
    }
};

// As with Parameters, reading changes only those that are named, and null removes one.
template <>
struct Codec<ScriptValues> : Unchecked {
    static constexpr std::string_view type = "values by name";
    static Json encode(const ScriptValues& values, References& references, const ScriptValues& baseline) {
        const auto encode_value = [&]<class T>(const T& held) { return Codec<T>::encode(held, references); };
        Json::Object object;
        for (const auto& [name, value] : values) {
            if (!baseline.contains(name) || baseline.at(name) != value)
                object.emplace_back(name, std::visit(encode_value, value));
        }
        for (const auto& [name, value] : baseline) {
            if (!values.contains(name)) object.emplace_back(name, Json());
        }
        return object;
    }
    static void decode(ScriptValues& out, const Json& values, const FieldInfo&, References& references) {
        for (const auto& [name, value] : values.unique_members()) {
            out.erase(name);
            if (value) out[name] = within(name, [&] { return decode_value(value, references); });
        }
    }
    static ScriptValues::mapped_type decode_value(const Json& value, References& references) {
        if (value.is<bool>()) return value.boolean();
        if (value.is<double>()) return value.number();
        if (value.is<std::string>()) return value.string();
        std::vector<double> numbers;
        Codec<std::vector<double>>::decode(numbers, value, {}, references);
        return numbers;
    }
};

Fields fields_of(const Script*) {
    static constexpr Field fields[] = {
        field<&Script::file>("file", {.help = "A Lua file in the project"}),
        field<&Script::values>("values", {.help = "Booleans, numbers, strings and vectors that it starts with"}),
    };
    return fields;
}

Fields fields_of(const Body*) {
    static constexpr Field fields[] = {
        field<&Body::kind>("kind", {.help = "A kinematic body follows its transform, and pushes dynamic ones",
                                    .choices = "static|kinematic|dynamic"}),
        field<&Body::mass>(
            "mass", {.help = "Of a dynamic body", .unit = "kg", .min = 1e-4, .max = 1e9, .when = "kind=dynamic"}),
        field<&Body::gravity_scale>("gravity_scale",
                                    {.help = "Multiplies gravity", .min = -1000, .max = 1000, .when = "kind=dynamic"}),
        field<&Body::damping>(
            "damping", {.help = "How fast it slows", .unit = "1/s", .min = 0, .max = 1000, .when = "kind=dynamic"}),
        field<&Body::angular_damping>(
            "angular_damping",
            {.help = "How fast its spin slows", .unit = "1/s", .min = 0, .max = 1000, .when = "kind=dynamic"}),
        field<&Body::turns>("turns", {.help = "Whether contacts can turn it", .when = "kind=dynamic"}),
        field<&Body::planar>("planar", {.help = "It stays in its XY plane", .when = "kind=dynamic"}),
        field<&Body::continuous>(
            "continuous", {.help = "Continuous collision detection, so that it cannot pass through things at speed",
                           .when = "kind=dynamic"}),
        field<&Body::velocity>(
            "velocity", {.help = "In the world", .unit = "m/s", .min = -1e6, .max = 1e6, .when = "kind=dynamic"}),
        field<&Body::angular_velocity>(
            "angular_velocity",
            {.help = "About the world's axes", .unit = "degrees/s", .min = -1e6, .max = 1e6, .when = "kind=dynamic"}),
    };
    return fields;
}

Fields fields_of(const Collider*) {
    static constexpr Field fields[] = {
        field<&Collider::shape>("shape", {.help = "auto takes the entity's shape, or else its meshes",
                                          .choices = "auto|box|sphere|capsule|convex|mesh"}),
        field<&Collider::size>("size",
                               {.help = "Of a box", .unit = "m", .min = 0.001, .max = 1e6, .when = "shape=box"}),
        field<&Collider::radius>("radius", {.help = "Of a sphere or a capsule",
                                            .unit = "m",
                                            .min = 0.001,
                                            .max = 1e6,
                                            .when = "shape=sphere|capsule"}),
        field<&Collider::height>(
            "height",
            {.help = "Of a capsule's straight part", .unit = "m", .min = 0, .max = 1e6, .when = "shape=capsule"}),
        field<&Collider::offset>("offset", {.help = "From the entity", .unit = "m", .min = -1e6, .max = 1e6}),
        field<&Collider::trigger>("trigger", {.help = "It reports contacts, and stops nothing"}),
        field<&Collider::senses_static>("senses_static",
                                        {.help = "A trigger also reports static colliders", .when = "trigger=true"}),
        field<&Collider::friction>(
            "friction", {.help = "A contact takes the geometric mean", .min = 0, .max = 100, .when = "trigger=false"}),
        field<&Collider::restitution>("restitution",
                                      {.help = "Share of speed kept in a bounce; a contact takes the most",
                                       .min = 0,
                                       .max = 1,
                                       .when = "trigger=false"}),
        field<&Collider::layer>("layer", {.help = "Any name, by which others may ignore it"}),
        field<&Collider::ignores>("ignores", {.help = "The layers that it passes through"}),
    };
    return fields;
}

Fields fields_of(const Character*) {
    static constexpr Field fields[] = {
        field<&Character::radius>("radius", {.help = "Of its capsule", .unit = "m", .min = 0.01, .max = 1e4}),
        field<&Character::height>("height",
                                  {.help = "Of the capsule's straight part", .unit = "m", .min = 0, .max = 1e4}),
        field<&Character::step_height>("step_height",
                                       {.help = "The highest step that it climbs", .unit = "m", .min = 0, .max = 1e4}),
        field<&Character::max_slope>(
            "max_slope", {.help = "The steepest slope that it stands on", .unit = "degrees", .min = 1, .max = 89}),
        field<&Character::strength>(
            "strength", {.help = "The most force with which it pushes bodies", .unit = "N", .min = 0, .max = 1e9}),
        field<&Character::gravity_scale>("gravity_scale", {.help = "Multiplies gravity", .min = 0, .max = 1000}),
        field<&Character::planar>("planar", {.help = "It stays in its XY plane"}),
        field<&Character::walk>(
            "walk",
            {.help = "The horizontal velocity that it tries to walk at", .unit = "m/s", .min = -1e6, .max = 1e6}),
        field<&Character::vertical_speed>("vertical_speed",
                                          {.help = "Set it to jump", .unit = "m/s", .min = -1e6, .max = 1e6}),
        field<&Character::on_ground>("on_ground", {.help = "Whether it stands on something; physics sets it"}),
        field<&Character::velocity>("velocity", {.help = "How it really moves; physics sets it", .unit = "m/s"}),
        field<&Character::layer>("layer", {.help = "Any name, by which others may ignore it"}),
        field<&Character::ignores>("ignores", {.help = "The layers that it passes through"}),
    };
    return fields;
}

Fields fields_of(const Joint*) {
    constexpr std::string_view moves = "kind=hinge|slider|ball|distance";
    static constexpr Field fields[] = {
        field<&Joint::kind>("kind", {.help = "How it lets the nearest body, here or above, move",
                                     .choices = "fixed|hinge|slider|ball|distance"}),
        field<&Joint::other>("other",
                             {.help = "The body that it is joined to; else the world", .refers_to = Referent::body}),
        field<&Joint::anchor>("anchor", {.help = "In this entity's space", .unit = "m", .min = -1e6, .max = 1e6}),
        field<&Joint::axis>(
            "axis", {.help = "In this entity's space", .min = -1e6, .max = 1e6, .when = "kind=hinge|slider|ball"}),
        field<&Joint::other_anchor>("other_anchor", {.help = "A distance joint's far end, in the other's space",
                                                     .unit = "m",
                                                     .min = -1e6,
                                                     .max = 1e6,
                                                     .when = "kind=distance"}),
        field<&Joint::limited>("limited", {.help = "Keeps its position between min and max", .when = moves}),
        field<&Joint::min>(
            "min", {.help = "The least position; a ball has none", .min = -1e6, .max = 1e6, .when = "limited=true"}),
        field<&Joint::max>("max", {.help = "The greatest position", .min = -1e6, .max = 1e6, .when = "limited=true"}),
        field<&Joint::motor>(
            "motor",
            {.help = "Drives a hinge or a slider", .choices = "off|speed|position", .when = "kind=hinge|slider"}),
        field<&Joint::target>("target", {.help = "The motor's position, or its change in a second",
                                         .min = -1e6,
                                         .max = 1e6,
                                         .when = "motor=speed|position"}),
        field<&Joint::strength>("strength", {.help = "The motor's greatest torque or force",
                                             .unit = "N or Nm",
                                             .min = 0,
                                             .max = 1e9,
                                             .when = "motor=speed|position"}),
        field<&Joint::collides>("collides", {.help = "Whether the two bodies meet each other"}),
        field<&Joint::position>("position",
                                {.help = "Degrees of a hinge or a ball, else metres; physics sets it", .when = moves}),
    };
    return fields;
}

Fields fields_of(const Sound*) {
    static constexpr Field fields[] = {
        field<&Sound::file>("file", {.help = "WAV, OGG or FLAC"}),
        field<&Sound::volume>("volume", {.help = "Multiplies the amplitude", .min = 0, .max = 16}),
        field<&Sound::pitch>("pitch", {.help = "Multiplies the speed", .min = 0.1, .max = 10}),
        field<&Sound::loop>("loop", {.help = "False stops it at its end"}),
        field<&Sound::positioned>("positioned", {.help = "False plays it as it was recorded, as for music"}),
        field<&Sound::near>("near", {.help = "Beyond this it fades as one over the distance",
                                     .unit = "m",
                                     .min = 1e-6,
                                     .when = "positioned=true"}),
        field<&Sound::playing>("playing", {.help = "False pauses it; at its end it turns false"}),
        field<&Sound::time>("time", {.help = "Place in the file", .unit = "s", .min = 0}),
    };
    return fields;
}

Fields fields_of(const Listener*) {
    static constexpr Field fields[] = {
        field<&Listener::volume>("volume", {.help = "Multiplies all that is heard", .min = 0, .max = 16}),
    };
    return fields;
}

}  // namespace lambent
