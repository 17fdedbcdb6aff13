// What a material is given, and what it gives. It defines:
//   void surface(SurfaceInput i, inout SurfaceOutput o)
// and is lit through the Bxdf of bxdf.glsl.

struct SurfaceInput {
    vec3 worldPos;
    vec3 worldNormal;  // on the side that is seen
    vec3 viewDir;      // to the eye
    vec2 uv;
    vec2 uv1;
    vec4 color;  // the vertex's times the instance's
    mat3 tbn;
    vec2 screenUV;
    float viewDepth;
    float scale;  // metres in one of the mesh's units
};

struct SurfaceOutput {
    vec3 albedo;
    float alpha;
    vec3 normal;
    float metallic;
    float roughness;
    float ao;
    vec3 emissive;
    bool unlit;

    float ior;
    float specular;
    vec3 specularColor;
    float clearcoat;
    float clearcoatRoughness;
    vec3 clearcoatNormal;
    vec3 sheenColor;
    float sheenRoughness;
    float transmission;
    float thickness;  // metres
    vec3 absorption;  // per metre
    float dispersion;
    float diffuseTransmission;
    vec3 diffuseTransmissionColor;
    float iridescence;
    float iridescenceIor;
    float iridescenceThickness;  // nanometres
    float anisotropy;
    vec3 anisotropyDirection;
};

// White plastic, with no layers.
SurfaceOutput plain_surface(SurfaceInput i) {
    return SurfaceOutput(vec3(1.0), 1.0, i.worldNormal, 0.0, 0.5, 1.0, vec3(0.0), false,  //
                         1.5, 1.0, vec3(1.0),                                             // specular
                         0.0, 0.0, i.worldNormal,                                         // clear coat
                         vec3(0.0), 0.0,                                                  // sheen
                         0.0, 0.0, vec3(0.0), 0.0,                                        // transmission
                         0.0, vec3(1.0),                                                  // diffuse transmission
                         0.0, 1.3, 400.0,                                                 // iridescence
                         0.0, i.tbn[0]);
}
