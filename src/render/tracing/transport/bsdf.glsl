// The BSDF as paths use it: evaluate, sample and pdf.
#ifndef LAMBENT_TRACING_TRANSPORT_BSDF_GLSL
#define LAMBENT_TRACING_TRANSPORT_BSDF_GLSL

#include "render/shading/material/fresnel.glsl"
#include "render/shading/shade.glsl"

#ifndef CODED_bxdf
#define has_own_bxdf(material) false
#endif

// The first five are bxdf()'s, and have pdfs. Refraction into a volume can only be sampled.
const uint lobe_diffuse = 0;
const uint lobe_specular = 1;
const uint lobe_coat = 2;
const uint lobe_back_diffuse = 3;
const uint lobe_thin_wall = 4;
const uint lobe_refraction = 5;
const uint lobe_count = 6;

struct Bsdf {
    SurfaceOutput s;
    Bxdf b;
    vec3 refracted;  // the share that enters a volume
    float probabilities[lobe_count];
};

struct BsdfSample {
    vec3 direction;
    vec3 weight;    // the BXDF with its cosine, over the pdf; zero if the path ends
    float pdf;      // per steradian; 0 if no other technique finds this light
    bool crosses;   // to the other side
    bool is_glass;  // it is refracted, or reflected within glass
};

Bsdf make_bsdf(uint material, SurfaceOutput s, vec3 to_eye) {
    s.thickness = 0.0;  // a path finds out how thick a volume is
    Bsdf m;
    m.b = make_bxdf(material, s, to_eye);
    m.s = s;
    m.s.normal = m.b.normal;
    m.s.roughness = max(m.b.roughness, least_roughness);
    // A volume's colour is shared between the way in and the way out.
    m.refracted = has_layer(material, layer_volume) ? m.b.transmitted * inversesqrt(max(s.albedo, 1e-12)) : vec3(0.0);
    if (has_layer(material, layer_volume)) m.b.transmitted = vec3(0.0);

    m.probabilities = float[](max_of(m.b.diffuse + (has_layer(material, layer_sheen) ? m.b.sheen_albedo : vec3(0.0))),
                              max_of(m.b.specular_albedo), m.b.coat_albedo,
                              may_have(layer_diffuse_transmission) ? max_of(m.b.back_diffuse) : 0.0,
                              may_have(layer_transmission) ? max_of(m.b.transmitted) : 0.0, max_of(m.refracted));
    // Nothing is known of a user's, so it gets a cosine and a GGX lobe.
    if (has_own_bxdf(material)) {
        m.probabilities[lobe_diffuse] = 1.0;
        m.probabilities[lobe_specular] = 0.5;
    }
    float sum = 1e-20;
    for (uint lobe = 0; lobe < lobe_count; ++lobe) sum += m.probabilities[lobe];
    for (uint lobe = 0; lobe < lobe_count; ++lobe) m.probabilities[lobe] /= sum;
    return m;
}

// A sharp reflection is a few per cent of a surface's light, but it is what the eye sees of a gloss. This gives it a
// larger share of the samples.
void favour_reflections(inout Bsdf m) {
    const float before = m.probabilities[lobe_specular] + m.probabilities[lobe_coat];
    m.probabilities[lobe_specular] =
        max(m.probabilities[lobe_specular], min(8.0 * m.probabilities[lobe_specular], 0.5 - m.b.roughness));
    if (has_layer(m.b.material, layer_clearcoat))
        m.probabilities[lobe_coat] =
            max(m.probabilities[lobe_coat], min(8.0 * m.probabilities[lobe_coat], 0.5 - m.b.coat_roughness));
    const float sum = 1.0 + m.probabilities[lobe_specular] + m.probabilities[lobe_coat] - before;
    for (uint lobe = 0; lobe < lobe_count; ++lobe) m.probabilities[lobe] /= sum;
}

// With the cosine in it.
vec3 evaluate_bsdf(Bsdf m, vec3 l) {
    return has_own_bxdf(m.b.material) ? scatter(m.s, m.b, l) : bxdf(m.b, l);
}

bool is_brushed(Bxdf b) {
    return has_layer(b.material, layer_anisotropy) && b.tangent != vec3(0.0);
}

// That of sample_facet and a reflection is the lobe's own value for a light that nothing masks.
float scatter_pdf(Bsdf m, vec3 l) {
    const Bxdf b = m.b;
    const vec3 h = safe_normalize(b.to_eye + l);
    const float cosine = dot(b.normal, l);
    float pdf = abs(cosine) / pi * (cosine > 0.0 ? m.probabilities[lobe_diffuse] : m.probabilities[lobe_back_diffuse]);
    if (cosine > 0.0) {
        const mat3 frame = brushed_frame(b);
        pdf += m.probabilities[lobe_specular] *
               (is_brushed(b) ? ggx_anisotropic(brushed_alphas(b), b.to_eye * frame, vec3(0.0, 0.0, 1.0), h * frame)
                              : ggx(lobe_alpha(b.roughness), b.nv, 1.0, dot(b.normal, h)));
    } else if (may_have(layer_transmission)) {
        const vec3 mirrored = safe_normalize(b.to_eye + reflect(l, b.normal));
        pdf += m.probabilities[lobe_thin_wall] *
               ggx(lobe_alpha(b.transmitted_roughness), b.nv, 1.0, dot(b.normal, mirrored));
    }
    if (has_layer(b.material, layer_clearcoat) && dot(b.coat_normal, l) > 0.0) {
        pdf += m.probabilities[lobe_coat] *
               ggx(lobe_alpha(b.coat_roughness), dot(b.coat_normal, b.to_eye), 1.0, dot(b.coat_normal, h));
    }
    return pdf;
}

vec3 facet_about(mat3 frame, vec2 alpha, vec3 to_eye, vec2 u) {
    return frame * sample_facet(alpha, to_eye * frame, u);
}

// `eta` is the index of refraction of a volume, over that of where the path is.
BsdfSample sample_bsdf(Bsdf m, float eta, vec2 u) {
    // The number that picks a lobe is stretched over that lobe's share and used again, which keeps it stratified.
    uint lobe = lobe_count;
    float probability = 1.0;
    for (uint i = 0; i < lobe_count; ++i) {
        if (lobe != lobe_count) continue;
        if (u.x < m.probabilities[i]) {
            lobe = i;
            probability = m.probabilities[i];
        } else {
            u.x -= m.probabilities[i];
        }
    }
    u.x = min(u.x / probability, 0.9999999);

    const Bxdf b = m.b;
    const bool is_coat = has_layer(b.material, layer_clearcoat) && lobe == lobe_coat;
    const bool takes_brush = lobe == lobe_specular && is_brushed(b);
    const mat3 frame = takes_brush ? brushed_frame(b) : frame_about(is_coat ? b.coat_normal : b.normal);
    const float roughness = is_coat ? b.coat_roughness : lobe == lobe_thin_wall ? b.transmitted_roughness : b.roughness;
    const vec3 facet = facet_about(frame, takes_brush ? brushed_alphas(b) : vec2(lobe_alpha(roughness)), b.to_eye, u);
    if (may_have(layer_volume) && lobe == lobe_refraction) {
        const vec3 bent = refract(-b.to_eye, facet, 1.0 / eta);
        return BsdfSample(bent == vec3(0.0) ? reflect(-b.to_eye, facet) : bent, m.refracted / probability, 0.0,
                          bent != vec3(0.0), true);
    }

    vec3 l = lobe == lobe_diffuse || lobe == lobe_back_diffuse ? frame * sample_cosine(u) : reflect(-b.to_eye, facet);
    if (lobe == lobe_count || dot(l, frame[2]) <= 0.0) return BsdfSample(l, vec3(0.0), 0.0, false, false);
    if (lobe >= lobe_back_diffuse) l = reflect(l, b.normal);
    const float pdf = scatter_pdf(m, l);
    return BsdfSample(l, pdf > 0.0 ? evaluate_bsdf(m, l) / pdf : vec3(0.0), pdf, dot(l, b.normal) < 0.0,
                      lobe == lobe_thin_wall);
}

// A bare boundary of glass with that GGX alpha, as it is met from inside. No light is lost between facets.
BsdfSample sample_dielectric(SurfaceOutput s, float alpha, vec3 to_eye, float eta, vec2 u, float choice) {
    const vec3 facet = facet_about(frame_about(face_the_eye(s.normal, to_eye)), vec2(alpha), to_eye, u);
    const float reflectance = fresnel(dot(facet, to_eye), eta);
    if (choice < (reflectance < 1.0 ? s.specular * reflectance : 1.0))
        return BsdfSample(reflect(-to_eye, facet), vec3(1.0), 0.0, false, true);
    return BsdfSample(refract(-to_eye, facet, 1.0 / eta), sqrt(s.albedo), 0.0, true, true);
}

// Turns a direction that a bent normal has sent to the wrong side of the face back, so that even light is not lost.
void keep_to_side(inout BsdfSample onwards, vec3 face_normal) {
    if ((dot(onwards.direction, face_normal) < 0.0) != onwards.crosses)
        onwards.direction = reflect(onwards.direction, face_normal);
}

#endif
