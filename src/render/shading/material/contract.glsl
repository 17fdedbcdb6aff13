// What a material is given, and what it gives. Users' shaders stand on these names.
#ifndef LAMBENT_SHADING_MATERIAL_CONTRACT_GLSL
#define LAMBENT_SHADING_MATERIAL_CONTRACT_GLSL

struct VertexInput {
    vec3 localPos;  // in the mesh's space
    vec3 worldPos;
    vec3 worldNormal;
    vec3 origin;  // of this copy of the mesh, in the world
    vec2 uv;
    vec2 uv1;
    vec4 color;
};

struct VertexOutput {
    vec3 offset;  // in the world
    vec3 normal;
    float pointSize;
};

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
    vec2 pointCoord;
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

    vec2 custom;  // from a user's surface() to their bxdf()
};

// White plastic, with no layers.
SurfaceOutput plain_surface(mat3 tbn) {
    return SurfaceOutput(vec3(1.0), 1.0, tbn[2], 0.0, 0.5, 1.0, vec3(0.0), false,  //
                         1.5, 1.0, vec3(1.0),                                      // specular
                         0.0, 0.0, tbn[2],                                         // clear coat
                         vec3(0.0), 0.0,                                           // sheen
                         0.0, 0.0, vec3(0.0), 0.0,                                 // transmission
                         0.0, vec3(1.0),                                           // diffuse transmission
                         0.0, 1.3, 400.0,                                          // iridescence
                         0.0, tbn[0], vec2(0.0));
}

#endif
