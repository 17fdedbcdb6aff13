#include "scene/tables.h"

namespace lambent {

static Fields fields_of(const ExposureSettings*) {
    static constexpr Field fields[] = {
        field<&ExposureSettings::mode>(
            "mode", {.help = "guarded corrects only light that would blow the picture out or leave it black",
                     .choices = "guarded|manual|auto"}),
        field<&ExposureSettings::ev>("ev", {.help = "At 0, radiance 1 is white; each step up doubles the brightness",
                                            .unit = "EV",
                                            .min = -64,
                                            .max = 64}),
        field<&ExposureSettings::adaptation>(
            "adaptation", {.help = "In motion, how long metering takes to go most of the way", .unit = "s", .min = 0}),
    };
    return fields;
}

static Fields fields_of(const SkySettings*) {
    static constexpr Field fields[] = {
        field<&SkySettings::source>(
            "source", {.help = "auto takes the panorama or faces, else the studio unless the scene has lights",
                       .choices = "auto|studio|none|color|procedural"}),
        field<&SkySettings::panorama>(
            "panorama", {.help = "Equirectangular, or a cube as a cross, a row or a column", .when = "source=auto"}),
        field<&SkySettings::intensity>("intensity", {.help = "Multiplies the sky", .min = 0}),
        field<&SkySettings::reflection_intensity>("reflection_intensity",
                                                  {.help = "Multiplies its specular reflections alone", .min = 0}),
        field<&SkySettings::rotation>("rotation", {.help = "Turns an image about +Y", .unit = "degrees"}),
        field<&SkySettings::faces>(
            "faces", {.help = "Six images: right, left, top, bottom, front, back", .when = "source=auto"}),
        field<&SkySettings::color>(
            "color",
            {.help = "Radiance of a sky of one colour", .unit = "linear RGB", .min = 0, .when = "source=color"}),
        field<&SkySettings::haze>(
            "haze",
            {.help = "Dust in the procedural sky; 1 is a clear day", .min = 0, .max = 50, .when = "source=procedural"}),
        field<&SkySettings::occlusion>("occlusion",
                                       {.help = "Trace rays to find what hides the sky, in place of ssao"}),
        field<&SkySettings::sun>("sun", {.help = "Turn the sun in a panorama into a light that casts shadows"}),
        field<&SkySettings::studio>(
            "studio", {.help = "Which studio", .choices = "soft|bright|dark", .when = "source=auto|studio"}),
        field<&SkySettings::studio_floor>(
            "studio_floor", {.help = "Give the studio a floor with shadows, where it is a still's background",
                             .when = "source=auto|studio"}),
    };
    return fields;
}

static Fields fields_of(const HemisphereSettings*) {
    static constexpr Field fields[] = {
        field<&HemisphereSettings::sky>("sky",
                                        {.help = "Radiance from above the horizon", .unit = "linear RGB", .min = 0}),
        field<&HemisphereSettings::ground>("ground",
                                           {.help = "Radiance from below it", .unit = "linear RGB", .min = 0}),
    };
    return fields;
}

static Fields fields_of(const FogSettings*) {
    static constexpr Field fields[] = {
        field<&FogSettings::mode>(
            "mode", {.help = "How meshes fade with distance", .choices = "off|linear|exponential|exponential_squared"}),
        field<&FogSettings::color>("color", {.help = "What they fade to", .unit = "linear RGB", .min = 0}),
        field<&FogSettings::density>("density", {.help = "Of the exponential modes", .unit = "1/m", .min = 0}),
        field<&FogSettings::start>("start", {.help = "Where linear fog begins", .unit = "m", .min = 0}),
        field<&FogSettings::end>("end", {.help = "Where it hides everything", .unit = "m", .min = 0}),
    };
    return fields;
}

static Fields fields_of(const HeightFogSettings*) {
    static constexpr Field fields[] = {
        field<&HeightFogSettings::enabled>("enabled", {.help = "Fog that thins with height, with shafts of sunlight"}),
        field<&HeightFogSettings::density>("density", {.help = "At its height", .unit = "1/m", .min = 0}),
        field<&HeightFogSettings::height>("height", {.help = "Where it has that density", .unit = "m"}),
        field<&HeightFogSettings::falloff>("falloff", {.help = "How fast it thins upwards", .unit = "1/m", .min = 0}),
        field<&HeightFogSettings::color>(
            "color",
            {.help = "Albedo: the fraction of light that it scatters", .unit = "linear RGB", .min = 0, .max = 1}),
        field<&HeightFogSettings::anisotropy>("anisotropy",
                                              {.help = "Above 0 it glows towards the sun", .min = -0.95, .max = 0.95}),
        field<&HeightFogSettings::ambient>("ambient", {.help = "Radiance that reaches it from all around", .min = 0}),
        field<&HeightFogSettings::distance>("distance",
                                            {.help = "How far from the eye it reaches", .unit = "m", .min = 0}),
        field<&HeightFogSettings::steps>("steps", {.help = "Shadow taps along each ray", .min = 1, .max = 256}),
    };
    return fields;
}

static Fields fields_of(const FixedResolutionSettings*) {
    static constexpr Field fields[] = {
        field<&FixedResolutionSettings::enabled>("enabled",
                                                 {.help = "Draw at one size, and scale that to fit the picture"}),
        field<&FixedResolutionSettings::width>("width",
                                               {.help = "Of what is drawn", .unit = "pixels", .min = 1, .max = 16384}),
        field<&FixedResolutionSettings::height>("height",
                                                {.help = "Of what is drawn", .unit = "pixels", .min = 1, .max = 16384}),
        field<&FixedResolutionSettings::filter>("filter", {.help = "How it is scaled", .choices = "linear|nearest"}),
        field<&FixedResolutionSettings::integer>("integer", {.help = "Enlarge only by a whole number"}),
    };
    return fields;
}

static Fields fields_of(const BackgroundSettings*) {
    static constexpr Field fields[] = {
        field<&BackgroundSettings::mode>("mode",
                                         {.help = "What shows where nothing is", .choices = "sky|transparent|color"}),
        field<&BackgroundSettings::color>(
            "color", {.help = "Laid under the finished picture", .unit = "encoded RGB", .min = 0, .max = 1}),
    };
    return fields;
}

static Fields fields_of(const ShadowSettings*) {
    static constexpr Field fields[] = {
        field<&ShadowSettings::enabled>("enabled", {.help = "Whether any light casts shadows"}),
        field<&ShadowSettings::cascades>("cascades", {.help = "Maps for each sun", .min = 1, .max = 4}),
        field<&ShadowSettings::resolution>("resolution",
                                           {.help = "Side of each map", .unit = "texels", .min = 16, .max = 8192}),
        field<&ShadowSettings::distance>(
            "distance",
            {.help = "How far from the camera a sun's shadows reach; 0 fits the scene", .unit = "m", .min = 0}),
        field<&ShadowSettings::split>("split",
                                      {.help = "0 spaces the cascades evenly, 1 logarithmically", .min = 0, .max = 1}),
        field<&ShadowSettings::filter>(
            "filter", {.help = "Width of the soft edge", .unit = "texels", .choices = "1|3x3|5x5|7x7"}),
        field<&ShadowSettings::local>("local", {.help = "Whether point and spot lights cast shadows"}),
        field<&ShadowSettings::local_count>(
            "local_count",
            {.help = "How many of them may, the most important first; -1 is 1024 in a still and 64 in motion",
             .min = -1,
             .max = 1024}),
        field<&ShadowSettings::local_resolution>(
            "local_resolution", {.help = "Greatest side of their maps", .unit = "texels", .min = 32, .max = 8192}),
        field<&ShadowSettings::local_atlas>(
            "local_atlas",
            {.help = "Greatest side of the image that holds them all", .unit = "texels", .min = 128, .max = 16384}),
        field<&ShadowSettings::method>("method",
                                       {.help = "Rays give soft and coloured shadows", .choices = "maps|rays"}),
        field<&ShadowSettings::ray_lights>(
            "ray_lights", {.help = "How many lights get rays, suns first; the others keep maps", .min = 1, .max = 8}),
        field<&ShadowSettings::rays>(
            "rays", {.help = "Shadow rays for each texel and each light that has a size", .min = 1, .max = 64}),
        field<&ShadowSettings::economy>(
            "economy", {.help = "Trace through transparent meshes coarsely, and finely only at edges"}),
    };
    return fields;
}

static Fields fields_of(const GeometrySettings*) {
    static constexpr Field fields[] = {
        field<&GeometrySettings::path>("path", {.help = "Whole meshes, or meshlets culled in task or compute shaders",
                                                .choices = "auto|indexed|mesh|compute"}),
        field<&GeometrySettings::lod>("lod", {.help = "Draw simpler meshes where the difference is too small to see"}),
        field<&GeometrySettings::lod_error>(
            "lod_error", {.help = "How far a simpler mesh may stray", .unit = "pixels", .min = 0, .max = 64}),
        field<&GeometrySettings::occlusion>("occlusion", {.help = "Skip what nearer meshes hide"}),
        field<&GeometrySettings::depth_prepass>("depth_prepass",
                                                {.help = "Always draw depth first, so that each pixel is shaded once"}),
        field<&GeometrySettings::backface_culling>("backface_culling",
                                                   {.help = "Skip the back faces of one-sided materials"}),
        field<&GeometrySettings::point_size>(
            "point_size",
            {.help = "Width of points; for a point cloud, the least width", .unit = "pixels", .min = 1, .max = 64}),
        field<&GeometrySettings::point_scale>(
            "point_scale",
            {.help = "Multiplies the width at which a point cloud's points close its gaps", .min = 0, .max = 100}),
        field<&GeometrySettings::eye_dome>(
            "eye_dome",
            {.help = "How strongly a point cloud with no normals is shaded by its depth", .min = 0, .max = 10}),
    };
    return fields;
}

static Fields fields_of(const EdgeSettings*) {
    static constexpr Field fields[] = {
        field<&EdgeSettings::enabled>("enabled", {.help = "Draw the creases and silhouettes of opaque meshes"}),
        field<&EdgeSettings::color>("color", {.help = "Of the lines", .unit = "linear RGB", .min = 0, .max = 1}),
        field<&EdgeSettings::width>("width", {.help = "Of the lines", .unit = "pixels", .min = 1, .max = 16}),
        field<&EdgeSettings::angle>(
            "angle", {.help = "The least crease that is drawn", .unit = "degrees", .min = 1, .max = 180}),
    };
    return fields;
}

static Fields fields_of(const Hdr10Settings*) {
    static constexpr Field fields[] = {
        field<&Hdr10Settings::paper_white>(
            "paper_white", {.help = "What radiance 1 is shown as", .unit = "nits", .min = 1, .max = 10000}),
        field<&Hdr10Settings::peak>("peak",
                                    {.help = "The brightest that is shown", .unit = "nits", .min = 1, .max = 10000}),
    };
    return fields;
}

static Fields fields_of(const SsaoSettings*) {
    static constexpr Field fields[] = {
        field<&SsaoSettings::enabled>("enabled", {.help = "Darken the sky's light in corners"}),
        field<&SsaoSettings::radius>(
            "radius", {.help = "How far an occluder reaches; 0 suits the scene's size", .unit = "m", .min = 0}),
        field<&SsaoSettings::intensity>("intensity",
                                        {.help = "Exponent of the visibility; higher is darker", .min = 0, .max = 16}),
        field<&SsaoSettings::bias>("bias", {.help = "Sine of the least elevation that occludes", .min = 0, .max = 1}),
        field<&SsaoSettings::direct>(
            "direct", {.help = "How much the occlusion also darkens lamps and suns", .min = 0, .max = 1}),
    };
    return fields;
}

static Fields fields_of(const ReflectionSettings*) {
    static constexpr Field fields[] = {
        field<&ReflectionSettings::mode>(
            "mode", {.help = "screen reflects what the picture shows; hybrid traces what that lacks",
                     .choices = "off|screen|rays|hybrid"}),
        field<&ReflectionSettings::distance>(
            "distance", {.help = "How far a ray goes; 0 suits the scene's size", .unit = "m", .min = 0}),
        field<&ReflectionSettings::thickness>(
            "thickness", {.help = "How deep a surface is taken to be; 0 suits its distance", .unit = "m", .min = 0}),
        field<&ReflectionSettings::steps>("steps", {.help = "Most cells that a ray visits", .min = 1, .max = 1024}),
        field<&ReflectionSettings::intensity>(
            "intensity", {.help = "Below 1 mixes with the sky; above 1 brightens", .min = 0, .max = 16}),
        field<&ReflectionSettings::blur>("blur",
                                         {.help = "Multiplies the blur that the roughness gives", .min = 0, .max = 4}),
        field<&ReflectionSettings::roughness>(
            "roughness", {.help = "A rougher surface traces no reflection of its own", .min = 0, .max = 1}),
        field<&ReflectionSettings::samples>("samples", {.help = "Rays for each pixel and frame", .min = 1, .max = 64}),
        field<&ReflectionSettings::budget>(
            "budget", {.help = "The share of the pixels that hybrid may trace", .min = 0, .max = 1}),
        field<&ReflectionSettings::miss>("miss",
                                         {.help = "What a reflected ray that hits nothing sees, beside the sky"}),
    };
    return fields;
}

static Fields fields_of(const RefractionSettings*) {
    static constexpr Field fields[] = {
        field<&RefractionSettings::mode>(
            "mode", {.help = "Look through glass in the picture, or by rays", .choices = "screen|rays"}),
        field<&RefractionSettings::crossings>(
            "crossings", {.help = "Most transparent surfaces that a ray passes", .min = 1, .max = 256}),
    };
    return fields;
}

static Fields fields_of(const GiSettings*) {
    static constexpr Field fields[] = {
        field<&GiSettings::enabled>("enabled", {.help = "Let light bounce"}),
        field<&GiSettings::gather>(
            "gather", {.help = "How the first bounce is found; auto is surfels in motion, and rays or paths in a still",
                       .choices = "auto|surfels|rays"}),
        field<&GiSettings::samples>(
            "samples", {.help = "Diffuse rays for each pixel and frame, also for sky.occlusion", .min = 1, .max = 64}),
        field<&GiSettings::surfels>("surfels", {.help = "The most surfels at once", .min = 16, .max = 1048576}),
        field<&GiSettings::cell_size>(
            "cell_size", {.help = "Between surfels; 0 suits the scene and the distance", .unit = "m", .min = 0}),
        field<&GiSettings::lags>("lags",
                                 {.help = "In motion, trace surfels on a compute queue and use them a frame later"}),
    };
    return fields;
}

static Fields fields_of(const TransparencySettings*) {
    static constexpr Field fields[] = {
        field<&TransparencySettings::method>(
            "method", {.help = "avboit orders each pixel; sorted orders whole objects", .choices = "avboit|sorted"}),
        field<&TransparencySettings::cell_size>(
            "cell_size", {.help = "Of the volume that orders inner layers", .unit = "pixels", .min = 1, .max = 64}),
        field<&TransparencySettings::slices>("slices",
                                             {.help = "Depths that the volume tells apart", .min = 2, .max = 512}),
        field<&TransparencySettings::half_rate>(
            "half_rate", {.help = "Shade untextured inner layers at every other pixel each way"}),
    };
    return fields;
}

static Fields fields_of(const RaySettings*) {
    static constexpr Field fields[] = {
        field<&RaySettings::backend>("backend",
                                     {.help = "Ray queries, Lambent's own hierarchy, or ray-tracing pipelines",
                                      .choices = "auto|query|bvh|pipeline"}),
    };
    return fields;
}

static Fields fields_of(const CsgSettings*) {
    static constexpr Field fields[] = {
        field<&CsgSettings::layers>(
            "layers", {.help = "Faces behind a cut that a pixel has room for at first; the room grows as needed",
                       .min = 1,
                       .max = 64}),
    };
    return fields;
}

static Fields fields_of(const CausticSettings*) {
    static constexpr Field fields[] = {
        field<&CausticSettings::enabled>("enabled",
                                         {.help = "Follow the light of suns and lamps through refractive meshes"}),
        field<&CausticSettings::photons>("photons",
                                         {.help = "Photons traced in each frame", .min = 128, .max = 1 << 24}),
    };
    return fields;
}

static Fields fields_of(const PathTracingSettings*) {
    static constexpr Field fields[] = {
        field<&PathTracingSettings::enabled>("enabled", {.help = "Follow light along whole paths; do not rasterise"}),
        field<&PathTracingSettings::noise>(
            "noise", {.help = "Stop where the error is this share of white; 0 takes every sample", .min = 0, .max = 1}),
        field<&PathTracingSettings::bounces>(
            "bounces", {.help = "Most surfaces that a path is scattered by", .min = 1, .max = 1024}),
        field<&PathTracingSettings::clamp>(
            "clamp", {.help = "Most exposed radiance that bounced light adds to a sample; 0 is no limit", .min = 0}),
    };
    return fields;
}

static Fields fields_of(const GroundSettings*) {
    static constexpr Field fields[] = {
        field<&GroundSettings::enabled>("enabled", {.help = "Darken the background where a ground would be in shadow"}),
        field<&GroundSettings::fixed>("fixed",
                                      {.help = "Put the ground at its height, not at the scene's lowest point"}),
        field<&GroundSettings::height>("height", {.help = "Of a fixed ground", .unit = "m"}),
        field<&GroundSettings::opacity>("opacity", {.help = "Of a full shadow", .min = 0, .max = 1}),
        field<&GroundSettings::fade>(
            "fade", {.help = "The share of the picture's edges that shadows fade over", .min = 0, .max = 0.5}),
        field<&GroundSettings::reflection>("reflection",
                                           {.help = "How much of the scene it mirrors", .min = 0, .max = 1}),
        field<&GroundSettings::roughness>("roughness", {.help = "Blurs the reflection", .min = 0, .max = 1}),
    };
    return fields;
}

static Fields fields_of(const BloomSettings*) {
    static constexpr Field fields[] = {
        field<&BloomSettings::enabled>("enabled", {.help = "Spread some light as a lens does"}),
        field<&BloomSettings::intensity>("intensity",
                                         {.help = "The share of all light that is spread", .min = 0, .max = 1}),
        field<&BloomSettings::spread>(
            "spread", {.help = "The fraction of that light passed on to each wider blur", .min = 0, .max = 1}),
    };
    return fields;
}

static Fields fields_of(const GradingSettings*) {
    static constexpr Field fields[] = {
        field<&GradingSettings::temperature>(
            "temperature", {.help = "White balance: light of this colour comes out white, so higher is warmer",
                            .unit = "K",
                            .min = 2000,
                            .max = 15000}),
        field<&GradingSettings::tint>("tint", {.help = "White balance: from green to magenta", .min = -1, .max = 1}),
        field<&GradingSettings::contrast>("contrast", {.help = "About middle grey", .min = 0.1, .max = 4}),
        field<&GradingSettings::saturation>("saturation", {.help = "0 is black and white", .min = 0, .max = 4}),
        field<&GradingSettings::vignette>("vignette",
                                          {.help = "The share of the light that the corners lose", .min = 0, .max = 1}),
        field<&GradingSettings::table>("table", {.help = "A .cube look-up table, applied after tone mapping"}),
    };
    return fields;
}

static Fields fields_of(const DepthOfFieldSettings*) {
    static constexpr Field fields[] = {
        field<&DepthOfFieldSettings::enabled>("enabled", {.help = "Blur as a thin lens does"}),
        field<&DepthOfFieldSettings::focus_distance>(
            "focus_distance", {.help = "Along the view; 0 is the middle of the scene", .unit = "m", .min = 0}),
        field<&DepthOfFieldSettings::aperture>(
            "aperture", {.help = "The lens's diameter: its focal length over its f-number", .unit = "m", .min = 0}),
    };
    return fields;
}

static Fields fields_of(const ShaderSettings*) {
    static constexpr Field fields[] = {
        field<&ShaderSettings::mesh>("mesh", {.help = "For triangles that have no shader of their own"}),
        field<&ShaderSettings::points>("points", {.help = "For points that have none"}),
        field<&ShaderSettings::lines>("lines", {.help = "For lines that have none"}),
        field<&ShaderSettings::sky>("sky", {.help = "For the sky where it is seen"}),
        field<&ShaderSettings::sprite>("sprite", {.help = "For all that is 2D and has none"}),
        field<&ShaderSettings::ui>("ui", {.help = "For widgets that have none"}),
        field<&ShaderSettings::parameters>("parameters", {.help = "Of these shaders; parameters.NAME sets one"}),
    };
    return fields;
}

static Fields fields_of(const Scene2dSettings*) {
    static constexpr Field fields[] = {
        field<&Scene2dSettings::ambient>(
            "ambient", {.help = "Ambient light, to which 2D lights add", .unit = "linear RGB", .min = 0}),
        field<&Scene2dSettings::shadow_taps>("shadow_taps", {.help = "Across a 2D shadow's edge", .min = 1, .max = 13}),
        field<&Scene2dSettings::order>(
            "order",
            {.help = "Within a layer; height draws what is lower over what is higher", .choices = "depth|height"}),
    };
    return fields;
}

static Fields fields_of(const PhysicsSettings*) {
    static constexpr Field fields[] = {
        field<&PhysicsSettings::gravity>("gravity", {.help = "In the world", .unit = "m/s2", .min = -1e4, .max = 1e4}),
        field<&PhysicsSettings::rate>("rate",
                                      {.help = "How often physics steps", .unit = "Hz", .min = 10, .max = 1000}),
        field<&PhysicsSettings::units_per_meter>(
            "units_per_meter", {.help = "For a scene in pixels; gravity stays in metres", .min = 0.001, .max = 1e4}),
    };
    return fields;
}

Fields fields_of(const Action*) {
    static constexpr Field fields[] = {
        field<&Action::name>("name", {.help = "By which scripts ask for it"}),
        field<&Action::inputs>("inputs", {.help = "Keys, buttons and axes, such as space, pad_a or -left_y",
                                          .refers_to = Referent::input}),
        field<&Action::opposite>("opposite", {.help = "Those that count against it, when it is read as an axis",
                                              .refers_to = Referent::input}),
    };
    return fields;
}

static Fields fields_of(const InputSettings*) {
    static constexpr Field fields[] = {
        field<&InputSettings::actions>("actions", {.help = "Each has a name, inputs, and perhaps their opposite"}),
    };
    return fields;
}

static Fields fields_of(const WindowSettings*) {
    static constexpr Field fields[] = {
        field<&WindowSettings::title>("title", {.help = "Empty is the file's name"}),
        field<&WindowSettings::vsync>("vsync", {.help = "Keep to the display's rate"}),
        field<&WindowSettings::full_screen>("full_screen", {.help = "F11 switches it too"}),
        field<&WindowSettings::hdr10>("hdr10", {.help = "Where the display offers it; else sRGB"}),
        field<&WindowSettings::locks_cursor>("locks_cursor",
                                             {.help = "Hide and hold it, until Escape; a click takes it again"}),
    };
    return fields;
}

Fields fields_of(const Settings*) {
    static constexpr Field fields[] = {
        field<&Settings::antialiasing>(
            "antialiasing", {.help = "auto supersamples stills, and is taa in motion", .choices = "auto|taa|none"}),
        field<&Settings::samples>(
            "samples",
            {.help = "Samples for each pixel of a still; when path tracing, the most", .min = 1, .max = 65536}),
        field<&Settings::noise>(
            "noise", {.help = "A still stops sampling once its error is this fraction of white; 0 takes every sample",
                      .min = 0,
                      .max = 1}),
        field<&Settings::denoiser>(
            "denoiser", {.help = "For traced stills; auto is Open Image Denoise if that is installed, else filter",
                         .choices = "auto|filter|none"}),
        field<&Settings::render_scale>("render_scale",
                                       {.help = "Under TAA, draw smaller and scale up", .min = 0.25, .max = 1}),
        field<&Settings::anisotropy>(
            "anisotropy",
            {.help = "Most texture taps along a slanted surface; 1 is trilinear, and 0 is 8 on a GPU and 1 on a CPU",
             .min = 0,
             .max = 16}),
        field<&Settings::seed>("seed", {.help = "Chooses the noise of rays, and the particles", .min = 0, .max = 1e9}),
        field<&Settings::tile_size>("tile_size",
                                    {.help = "Side of the tiles that a large picture is drawn in; 0 suits the device",
                                     .unit = "pixels",
                                     .min = 0,
                                     .max = 8192}),
        field<&Settings::exposure>("exposure", {.help = "Brightness"}),
        field<&Settings::tonemap>("tonemap",
                                  {.help = "neutral is Khronos PBR Neutral", .choices = "neutral|aces|agx|none"}),
        field<&Settings::encoding>("encoding",
                                   {.help = "Transfer function of the output", .choices = "srgb|gamma2.2|pq"}),
        field<&Settings::hdr10>("hdr10", {.help = "For the pq encoding"}),
        field<&Settings::ambient>(
            "ambient", {.help = "Radiance from all around, added to the sky", .unit = "linear RGB", .min = 0}),
        field<&Settings::hemisphere>("hemisphere", {.help = "Ambient light that differs above and below"}),
        field<&Settings::sky>("sky", {.help = "Light from far away"}),
        field<&Settings::background>("background", {.help = "Behind the scene"}),
        field<&Settings::ground>("ground", {.help = "Catches shadows"}),
        field<&Settings::shadows>("shadows", {.help = "Shadows"}),
        field<&Settings::geometry>("geometry", {.help = "How meshes are drawn"}),
        field<&Settings::shading>("shading",
                                  {.help = "forward lights meshes as they are drawn; deferred, from a G-buffer",
                                   .choices = "auto|forward|deferred"}),
        field<&Settings::shaders>("shaders", {.help = "Forks of the built-in shaders"}),
        field<&Settings::fog>("fog", {.help = "Fog by distance"}),
        field<&Settings::height_fog>("height_fog", {.help = "Fog that is lit"}),
        field<&Settings::edges>("edges", {.help = "Lines along creases and silhouettes"}),
        field<&Settings::ssao>("ssao", {.help = "Ambient occlusion"}),
        field<&Settings::reflections>("reflections", {.help = "Of the scene itself"}),
        field<&Settings::refraction>("refraction", {.help = "Through glass"}),
        field<&Settings::gi>("gi", {.help = "Bounced light"}),
        field<&Settings::transparency>("transparency", {.help = "Blended surfaces and particles"}),
        field<&Settings::csg>("csg", {.help = "Cutters and their receivers"}),
        field<&Settings::rays>("rays", {.help = "How rays are traced"}),
        field<&Settings::caustics>("caustics", {.help = "Light that glass and water focus"}),
        field<&Settings::path_tracing>("path_tracing", {.help = "The reference picture"}),
        field<&Settings::bloom>("bloom", {.help = "Glow"}),
        field<&Settings::grading>("grading", {.help = "Colour grading"}),
        field<&Settings::depth_of_field>("depth_of_field", {.help = "Blur by distance"}),
        field<&Settings::fixed_resolution>("fixed_resolution", {.help = "For pixel art, or for speed"}),
        field<&Settings::scene_2d>("scene_2d", {.help = "2D scenes"}),
        field<&Settings::lighting_3d>("lighting_3d",
                                      {.help = "False lights meshes with the 2D lights, as sprites are"}),
        field<&Settings::view>(
            "view", {.help = "A diagnostic view",
                     .choices = "lit|grid|light_count|cluster_index|light_colors|tiles|normals|first_cascade|"
                                "cascades|point_shadows|wireframe|lit_wireframe|light_complexity|"
                                "cluster_grid|depth_slices|light_coverage|albedo|roughness|metallic|"
                                "shading_normals|occlusion|sky_specular|reflections|surfels|irradiance"}),
        field<&Settings::physics>("physics", {.help = "Of a running game"}),
        field<&Settings::input>("input", {.help = "Of a running game"}),
        field<&Settings::window>("window", {.help = "Of the player and the viewer"}),
    };
    return fields;
}

void check_settings(const Settings& settings) {
    within("settings", [&] { Codec<Settings>::check(settings); });
}

}  // namespace lambent
