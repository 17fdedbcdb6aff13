#include "scene/tables.h"

namespace lambent {

static Fields fields_of(const ExposureSettings*) {
    static constexpr Field fields[] = {
        field<&ExposureSettings::mode>("mode",
                                       {.help = "guarded meters only a picture that would be blown out or black",
                                        .choices = "guarded|manual|auto"}),
        field<&ExposureSettings::ev>("ev", {.help = "At 0, radiance 1 is white; each step up doubles the brightness",
                                            .unit = "EV",
                                            .min = -64,
                                            .max = 64}),
    };
    return fields;
}

static Fields fields_of(const SkySettings*) {
    static constexpr Field fields[] = {
        field<&SkySettings::source>("source",
                                    {.help = "auto takes the panorama, else the studio unless the scene has lights",
                                     .choices = "auto|studio|none"}),
        field<&SkySettings::panorama>("panorama", {.help = "An equirectangular .hdr or .exr"}),
        field<&SkySettings::intensity>("intensity", {.help = "Multiplies the sky", .min = 0}),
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
                                                {.help = "Draw depth first, so that each pixel is shaded once"}),
        field<&GeometrySettings::backface_culling>("backface_culling",
                                                   {.help = "Skip the back faces of one-sided materials"}),
        field<&GeometrySettings::point_size>("point_size",
                                             {.help = "Width of points", .unit = "pixels", .min = 1, .max = 64}),
    };
    return fields;
}

Fields fields_of(const Settings*) {
    static constexpr Field fields[] = {
        field<&Settings::antialiasing>("antialiasing", {.help = "auto supersamples stills", .choices = "auto|none"}),
        field<&Settings::samples>("samples",
                                  {.help = "Frames that a supersampled still averages", .min = 1, .max = 65536}),
        field<&Settings::anisotropy>(
            "anisotropy", {.help = "Most texture taps along a slanted surface; 1 is trilinear", .min = 1, .max = 16}),
        field<&Settings::exposure>("exposure", {.help = "Brightness"}),
        field<&Settings::tonemap>("tonemap",
                                  {.help = "neutral is Khronos PBR Neutral", .choices = "neutral|aces|agx|none"}),
        field<&Settings::encoding>("encoding", {.help = "Transfer function of the output", .choices = "srgb|gamma2.2"}),
        field<&Settings::ambient>(
            "ambient", {.help = "Radiance from all around, added to the sky", .unit = "linear RGB", .min = 0}),
        field<&Settings::sky>("sky", {.help = "Light from far away"}),
        field<&Settings::background>("background", {.help = "Behind the scene"}),
        field<&Settings::shadows>("shadows", {.help = "Shadows"}),
        field<&Settings::geometry>("geometry", {.help = "How meshes are drawn"}),
    };
    return fields;
}

void check_settings(const Settings& settings) {
    within("settings", [&] { Codec<Settings>::check(settings); });
}

}  // namespace lambent
