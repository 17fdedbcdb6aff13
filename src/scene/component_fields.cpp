#include "scene/tables.h"

namespace lambent {

Fields fields_of(const Transform*) {
    static constexpr Field fields[] = {
        field<&Transform::translation>("translation", {.help = "Position in the parent", .unit = "m"}),
        field<&Transform::rotation>("rotation", {.help = "A quaternion, or three angles in degrees"}),
        field<&Transform::scale>("scale", {.help = "Size along each axis"}),
        field<&Transform::shear>("shear", {.help = "Slant of x by y, x by z and y by z"}),
    };
    return fields;
}

Fields fields_of(const Visibility*) {
    static constexpr Field fields[] = {
        field<&Visibility::visible>("visible", {.help = "False hides what is drawn, and the lights, here and below"}),
    };
    return fields;
}

Fields fields_of(const Camera*) {
    static constexpr Field fields[] = {
        field<&Camera::projection>("projection",
                                   {.help = "How directions map to the picture",
                                    .choices = "perspective|orthographic|pixels|equirectangular|fisheye"}),
        field<&Camera::fov>("fov", {.help = "Vertical field of view",
                                    .unit = "degrees",
                                    .min = 0.001,
                                    .max = 179,
                                    .when = "projection=perspective"}),
        field<&Camera::height>(
            "height",
            {.help = "Height of an orthographic view", .unit = "m", .min = 1e-9, .when = "projection=orthographic"}),
        field<&Camera::zoom>("zoom", {.help = "Pixels for each unit, of a view in pixels",
                                      .min = 1e-6,
                                      .max = 1e6,
                                      .when = "projection=pixels"}),
        field<&Camera::near>("near", {.help = "Nearest depth drawn; 0 fits the scene", .unit = "m", .min = 0}),
        field<&Camera::far>("far", {.help = "Farthest depth drawn; 0 fits the scene", .unit = "m", .min = 0}),
        field<&Camera::texture_width>("texture_width",
                                      {.help = "Of its picture in a texture", .unit = "pixels", .min = 1, .max = 8192}),
        field<&Camera::texture_height>(
            "texture_height", {.help = "Of its picture in a texture", .unit = "pixels", .min = 1, .max = 8192}),
        field<&Camera::intrinsics>("intrinsics", {.help = "OpenCV's fx, fy, cx and cy, in place of the fov",
                                                  .unit = "pixels",
                                                  .when = "projection=perspective"}),
        field<&Camera::distortion>("distortion",
                                   {.help = "OpenCV's k1, k2, p1, p2, k3, k4, k5 and k6; those left out are 0"}),
        field<&Camera::fisheye_fov>("fisheye_fov", {.help = "Across a fisheye's circle",
                                                    .unit = "degrees",
                                                    .min = 1,
                                                    .max = 360,
                                                    .when = "projection=fisheye"}),
        field<&Camera::shutter>(
            "shutter", {.help = "How long it is open, which blurs what moves", .unit = "s", .min = 0, .max = 3600}),
    };
    return fields;
}

Fields fields_of(const Annotation*) {
    static constexpr Field fields[] = {
        field<&Annotation::category>("class", {.help = "Of the one object that all meshes here and below make up"}),
    };
    return fields;
}

Fields fields_of(const Light*) {
    static constexpr Field fields[] = {
        field<&Light::kind>("kind",
                            {.help = "All but a point shine along -Z", .choices = "sun|point|spot|rectangle|disc"}),
        field<&Light::color>("color", {.help = "Multiplies the intensity", .unit = "linear RGB", .min = 0}),
        field<&Light::intensity>("intensity",
                                 {.help = "Lux for a sun, nits for a rectangle or a disc, else candela", .min = 0}),
        field<&Light::range>("range", {.help = "Where it has faded out; 0 follows the intensity",
                                       .unit = "m",
                                       .min = 0,
                                       .when = "kind=point|spot|rectangle|disc"}),
        field<&Light::inner_angle>("inner_angle", {.help = "Where a spot starts to fade, from its axis",
                                                   .unit = "degrees",
                                                   .min = 0,
                                                   .max = 90,
                                                   .when = "kind=spot"}),
        field<&Light::outer_angle>(
            "outer_angle",
            {.help = "Where a spot ends, from its axis", .unit = "degrees", .min = 0, .max = 90, .when = "kind=spot"}),
        field<&Light::casts_shadows>("casts_shadows", {.help = "Whether meshes block it"}),
        field<&Light::shadow_resolution>(
            "shadow_resolution",
            {.help = "Side of its shadow maps; 0 takes the settings'", .unit = "texels", .min = 0, .max = 8192}),
        field<&Light::angular_radius>(
            "angular_radius",
            {.help = "Of a sun's disc, for rays", .unit = "degrees", .min = 0, .max = 90, .when = "kind=sun"}),
        field<&Light::source_radius>(
            "source_radius", {.help = "Of a lamp's ball, for rays", .unit = "m", .min = 0, .when = "kind=point|spot"}),
        field<&Light::size>("size", {.help = "Across a rectangle or a disc, along X and Y",
                                     .unit = "m",
                                     .min = 0,
                                     .max = 1e6,
                                     .when = "kind=rectangle|disc"}),
        field<&Light::visible>(
            "visible", {.help = "Whether the camera sees a rectangle or a disc", .when = "kind=rectangle|disc"}),
    };
    return fields;
}

Fields fields_of(const Shape*) {
    static constexpr Field fields[] = {
        field<&Shape::kind>("kind", {.help = "Which shape", .choices = "box|sphere|plane|cylinder|capsule|torus"}),
        field<&Shape::size>(
            "size", {.help = "Of a box, and in x and z of a plane", .unit = "m", .min = 0, .when = "kind=box|plane"}),
        field<&Shape::radius>(
            "radius",
            {.help = "Of the round shapes", .unit = "m", .min = 0, .when = "kind=sphere|cylinder|capsule|torus"}),
        field<&Shape::height>("height", {.help = "Of a cylinder, and of a capsule's straight part",
                                         .unit = "m",
                                         .min = 0,
                                         .when = "kind=cylinder|capsule"}),
        field<&Shape::tube_radius>("tube_radius", {.help = "Of a torus", .unit = "m", .min = 0, .when = "kind=torus"}),
        field<&Shape::segments>(
            "segments",
            {.help = "Steps around a circle", .min = 3, .max = 2048, .when = "kind=sphere|cylinder|capsule|torus"}),
        field<&Shape::divisions>(
            "divisions",
            {.help = "Along each side of a plane or a box", .min = 1, .max = 1024, .when = "kind=box|plane"}),
    };
    return fields;
}

Fields fields_of(const Mesh*) {
    static constexpr Field fields[] = {
        field<&Mesh::materials>("materials",
                                {.help = "For each slot, an entity with a material; else this entity's own"}),
        field<&Mesh::morph_weights>("morph_weights", {.help = "For each morph target, its share"}),
        field<&Mesh::casts_shadows>("casts_shadows", {.help = "Whether it blocks lights"}),
        field<&Mesh::receives_shadows>("receives_shadows", {.help = "Whether shadows fall on it"}),
        field<&Mesh::receives_lights>("receives_lights", {.help = "False shows its base colour, unlit"}),
        field<&Mesh::receives_sky>("receives_sky", {.help = "Whether the sky and probes light it"}),
        field<&Mesh::receives_decals>("receives_decals", {.help = "Whether decals show on it"}),
        field<&Mesh::shader>("shader", {.help = "A .wshader that takes the place of its materials' own"}),
        field<&Mesh::overrides>("overrides", {.help = "Of the shader's parameters; overrides.NAME sets one"}),
    };
    return fields;
}

Fields fields_of(const Mirror*) {
    static constexpr Field fields[] = {
        field<&Mirror::normal>("normal", {.help = "In the mesh's space; zero takes its first triangle's"}),
        field<&Mirror::resolution_scale>(
            "resolution_scale", {.help = "Pixels of the reflection for each of the view's", .min = 0.01, .max = 2}),
    };
    return fields;
}

Fields fields_of(const ReflectionProbe*) {
    using Probe = ReflectionProbe;
    static constexpr Field fields[] = {
        field<&Probe::size>("size", {.help = "Of its box; it must be given", .unit = "m", .min = 0.001}),
        field<&Probe::offset>("offset", {.help = "Of the box's middle from the entity", .unit = "m"}),
        field<&Probe::blend_distance>("blend_distance",
                                      {.help = "How far outside the box it fades out", .unit = "m", .min = 0}),
        field<&Probe::priority>("priority", {.help = "A higher one covers a lower", .min = 0, .max = 1000}),
        field<&Probe::intensity>("intensity", {.help = "Multiplies what it shows", .min = 0}),
        field<&Probe::panorama>("panorama", {.help = "Shown instead of a capture; as sky.panorama"}),
        field<&Probe::faces>("faces", {.help = "Shown instead of a capture; as sky.faces"}),
        field<&Probe::update>("update", {.help = "When it captures", .choices = "on_load|on_move|interval|manual"}),
        field<&Probe::interval>("interval",
                                {.help = "Between captures", .unit = "s", .min = 0, .when = "update=interval"}),
        field<&Probe::resolution>("resolution",
                                  {.help = "Side of each face", .unit = "pixels", .min = 16, .max = 1024}),
        field<&Probe::captures>("captures", {.help = "Any change asks for a new capture", .min = 0, .max = 2147483647}),
    };
    return fields;
}

Fields fields_of(const Emitter*) {
    static constexpr Field fields[] = {
        field<&Emitter::shape>("shape", {.help = "Where particles are born", .choices = "point|sphere|box|disc"}),
        field<&Emitter::size>("size",
                              {.help = "Of that shape", .unit = "m", .min = 0, .when = "shape=sphere|box|disc"}),
        field<&Emitter::rate>("rate", {.help = "Particles born steadily", .unit = "1/s", .min = 0, .max = 1e8}),
        field<&Emitter::burst>("burst", {.help = "Particles born at once", .min = 0, .max = 4194304}),
        field<&Emitter::burst_interval>("burst_interval",
                                        {.help = "Between bursts; 0 bursts once", .unit = "s", .min = 0}),
        field<&Emitter::start>("start", {.help = "In the scene's time", .unit = "s"}),
        field<&Emitter::duration>("duration", {.help = "Of the births; 0 goes on", .unit = "s", .min = 0}),
        field<&Emitter::prewarm>("prewarm",
                                 {.help = "An endless emitter that starts at 0 begins as if it had always run"}),
        field<&Emitter::seed>("seed", {.help = "Picks other random values", .min = 0, .max = 1048575}),
        field<&Emitter::lifetime>("lifetime", {.help = "Least and greatest", .unit = "s", .min = 0.001, .max = 1e6}),
        field<&Emitter::speed>("speed", {.help = "Least and greatest, at birth", .unit = "m/s"}),
        field<&Emitter::spread>("spread",
                                {.help = "Of the directions, from +Y", .unit = "degrees", .min = 0, .max = 180}),
        field<&Emitter::force>("force", {.help = "Gravity and wind, in the world", .unit = "m/s2"}),
        field<&Emitter::drag>("drag", {.help = "How fast the air brakes them", .unit = "1/s", .min = 0}),
        field<&Emitter::turbulence>("turbulence", {.help = "How far particles wander", .unit = "m", .min = 0}),
        field<&Emitter::spin>(
            "spin", {.help = "Fastest turning; above 0 each starts at its own angle", .unit = "degrees/s", .min = 0}),
        field<&Emitter::follows>("follows", {.help = "They move with the entity, instead of staying behind"}),
        field<&Emitter::colors>("colors",
                                {.help = "From a particle's birth to its death", .unit = "linear RGBA", .min = 0}),
        field<&Emitter::sizes>("sizes", {.help = "From a particle's birth to its death", .unit = "m", .min = 0}),
        field<&Emitter::columns>("columns", {.help = "Of frames in the material's textures", .min = 1, .max = 256}),
        field<&Emitter::rows>("rows", {.help = "Of those frames, which play once in a life", .min = 1, .max = 256}),
        field<&Emitter::additive>("additive", {.help = "They add light, and hide nothing"}),
        field<&Emitter::lit>("lit", {.help = "False shows their colour, unlit"}),
        field<&Emitter::softness>(
            "softness", {.help = "How far in front of a surface they fade, as a fraction of their size", .min = 0}),
    };
    return fields;
}

Fields fields_of(const Cutter*) {
    static constexpr Field fields[] = {
        field<&Cutter::shape>("shape", {.help = "A plane stands for the half-space above it",
                                        .choices = "plane|box|sphere|capsule|cylinder|custom"}),
        field<&Cutter::operation>("operation", {.help = "Take away what is inside the shape, or what is outside",
                                                .choices = "subtract|intersect"}),
        field<&Cutter::group>("group", {.help = "It cuts the receivers that list this group"}),
        field<&Cutter::size>("size", {.help = "Of a box, and of the box that a custom shape stays in",
                                      .unit = "m",
                                      .min = 0,
                                      .when = "shape=box|custom"}),
        field<&Cutter::radius>(
            "radius", {.help = "Of the round shapes", .unit = "m", .min = 0, .when = "shape=sphere|capsule|cylinder"}),
        field<&Cutter::height>("height", {.help = "Of a cylinder, and of a capsule's straight part",
                                          .unit = "m",
                                          .min = 0,
                                          .when = "shape=capsule|cylinder"}),
        field<&Cutter::shader>(
            "shader", {.help = "A .wshader with a custom shape's float shape(vec3 p)", .when = "shape=custom"}),
        field<&Cutter::parameters>("parameters",
                                   {.help = "Of the shader; parameters.NAME sets one", .when = "shape=custom"}),
    };
    return fields;
}

Fields fields_of(const Receiver*) {
    static constexpr Field fields[] = {
        field<&Receiver::groups>("groups", {.help = "Of the cutters that cut the meshes here and below"}),
        field<&Receiver::capped>("capped", {.help = "Whether a closed mesh shows a face where it is cut"}),
        field<&Receiver::cap_material>("cap_material", {.help = "An entity with a material; else the mesh's own"}),
    };
    return fields;
}

Fields fields_of(const Decal*) {
    static constexpr Field fields[] = {
        field<&Decal::size>("size",
                            {.help = "Of the box. Its material is projected down Y.", .unit = "m", .min = 1e-6}),
        field<&Decal::max_angle>("max_angle", {.help = "A surface that is steeper to the projection takes none of it",
                                               .unit = "degrees",
                                               .min = 1,
                                               .max = 180}),
        field<&Decal::order>("order", {.help = "A higher one lies on top; among equals, the newer"}),
    };
    return fields;
}

Fields fields_of(const Instance*) {
    static constexpr Field fields[] = {
        field<&Instance::translation>("translation", {.help = "Position in the entity", .unit = "m"}),
        field<&Instance::rotation>("rotation", {.help = "A quaternion, or three angles in degrees"}),
        field<&Instance::scale>("scale", {.help = "Size along each axis"}),
        field<&Instance::color>("color",
                                {.help = "Multiplies the base colour and alpha", .unit = "linear RGBA", .min = 0}),
        field<&Instance::region>("region", {.help = "Offset and size of the part of a texture to use"}),
    };
    return fields;
}

Fields fields_of(const Instances*) {
    static constexpr Field fields[] = {
        field<&Instances::items>("items", {.help = "Each has a translation, rotation, scale, color and region"}),
        field<&Instances::include_children>("include_children", {.help = "Repeat the meshes below the entity too"}),
    };
    return fields;
}

Fields fields_of(const ModelInstance*) {
    static constexpr Field fields[] = {
        field<&ModelInstance::model>("file", {.help = "The model whose nodes become entities below this one"}),
        field<&ModelInstance::scene>("scene", {.help = "Which of its scenes, by name or index"}),
        field<&ModelInstance::variant>("variant", {.help = "Which variant of its materials"}),
        field<&ModelInstance::up>("up",
                                  {.help = "Its upward axis, if its file states none", .choices = "auto|x|y|z|-y"}),
        field<&ModelInstance::units>(
            "units", {.help = "Its unit of length, if its file states none", .choices = "auto|mm|cm|m|in|ft"}),
        field<&ModelInstance::smooth>(
            "smooth", {.help = "Faces that have no normals are smooth where they meet at less than this",
                       .unit = "degrees",
                       .min = 0,
                       .max = 180}),
    };
    return fields;
}

Fields fields_of(const Prefab*) {
    static constexpr Field fields[] = {
        field<&Prefab::file>("file", {.help = "The scene file whose entities are copied below this one"}),
    };
    return fields;
}

Fields fields_of(const BlendPoint*) {
    static constexpr Field fields[] = {
        field<&BlendPoint::clip>("clip", {.help = "By name or index", .refers_to = Referent::clip}),
        field<&BlendPoint::at>("at", {.help = "The parameter at which it plays alone"}),
    };
    return fields;
}

Fields fields_of(const AnimationLayer*) {
    static constexpr Field fields[] = {
        field<&AnimationLayer::clip>("clip", {.help = "By name or index", .refers_to = Referent::clip}),
        field<&AnimationLayer::bone>(
            "bone", {.help = "It moves only that node and those below it; empty is all", .refers_to = Referent::bone}),
        field<&AnimationLayer::weight>("weight", {.help = "Its share of the pose", .min = 0, .max = 1}),
        field<&AnimationLayer::time>("time", {.help = "Place in the clip", .unit = "s"}),
        field<&AnimationLayer::speed>("speed", {.help = "Clip seconds for each second"}),
        field<&AnimationLayer::loop>("loop", {.help = "False holds the last pose"}),
    };
    return fields;
}

Fields fields_of(const Animator*) {
    static constexpr Field fields[] = {
        field<&Animator::clip>(
            "clip", {.help = "By name or index; empty plays the blend, or else all clips that move different things",
                     .refers_to = Referent::clip}),
        field<&Animator::time>("time", {.help = "Place in the clip", .unit = "s"}),
        field<&Animator::speed>("speed", {.help = "Clip seconds for each second"}),
        field<&Animator::loop>("loop", {.help = "False holds the last pose"}),
        field<&Animator::blend>("blend", {.help = "Each has a clip, and the parameter at which that plays alone"}),
        field<&Animator::parameter>("parameter", {.help = "Mixes the blend's two nearest clips"}),
        field<&Animator::layers>("layers", {.help = "Each has a clip, a bone, a weight, time, speed and loop"}),
        field<&Animator::root_motion>("root_motion",
                                      {.help = "A bone whose horizontal motion moves the entity, instead of the pose",
                                       .refers_to = Referent::bone}),
        field<&Animator::fading_clip>("fading_clip",
                                      {.help = "The clip that a cross-fade is leaving", .refers_to = Referent::clip}),
        field<&Animator::fading_time>("fading_time", {.help = "Place in that clip", .unit = "s"}),
        field<&Animator::fading_weight>("fading_weight", {.help = "Its share of the pose", .min = 0, .max = 1}),
        field<&Animator::fade_seconds>("fade_seconds",
                                       {.help = "Length of the whole fade; 0 holds the mix", .unit = "s", .min = 0}),
    };
    return fields;
}

}  // namespace lambent
