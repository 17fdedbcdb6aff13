// What a user's shader does, read from its SPIR-V.
#include "render/base/code/usage.h"

#include <gtest/gtest.h>

#include "support/folder.h"

namespace lambent::test {
namespace {

ShaderUsage usage_in(const std::string& helpers, const std::string& body) {
    const Folder folder;
    return usage_of(*load_shader(
        folder.write("a.wshader", helpers + "\nvoid surface(SurfaceInput i, inout SurfaceOutput o) {" + body + "}")));
}

TEST(ShaderUsage, AnOutputCountsHoweverItIsWritten) {
    const ShaderUsage usage = usage_in(R"(
        #define SET(what) o.what = 0.5
        void clear(out float x) { x = 0.0; }
        SurfaceOutput coated(SurfaceOutput base) { SurfaceOutput both[2]; both[1] = base; both[1].clearcoat = 1.0; return both[1]; })",
                                       "o.alpha *= 0.5; clear(o.ao); SET(ior); o.sheenColor.gb = i.uv; "
                                       "++(o).thickness; modf(i.scale, o.metallic); o = coated(o);");
    EXPECT_EQ(usage.outputs,
              (ShaderUsage::Names{"alpha", "ao", "ior", "sheenColor", "thickness", "metallic", "clearcoat"}));
    EXPECT_EQ(usage.inputs, (ShaderUsage::Names{"uv", "scale"}));
}

TEST(ShaderUsage, WhatIsOnlyReadOrNeverRunDoesNotCount) {
    const ShaderUsage usage =
        usage_in(R"(
        #define UNUSED o.alpha = time
        struct Own { float alpha, tbn; } own;
        float opacity(const SurfaceOutput s) { return abs(s.alpha); }
        void never(inout SurfaceOutput o) { o.transmission = 1.0; discard; }
        vec3 bxdf(SurfaceOutput s, vec3 v, vec3 l) { s.anisotropy = 1.0; return DefaultBxdf(s, v, l); })",
                 "DefaultSurface(i, o); own.alpha = opacity(o) + own.tbn; o.unlit = o.alpha == 1.0;");
    EXPECT_EQ(usage.outputs, ShaderUsage::Names{"unlit"});
    EXPECT_TRUE(usage.inputs.empty());
    EXPECT_FALSE(usage.discards);
    EXPECT_FALSE(usage.engine.contains("time"));
}

TEST(ShaderUsage, FollowsCallsFromEveryHook) {
    const ShaderUsage usage = usage_in(R"(
        void cut() { if (ShadowCalculation(vec3(0), vec3(1)) > 0.5) discard; }
        float pulse() { return sin(time); }
        float shape(vec3 p) { return length(p) - pulse(); })",
                                       "cut();");
    EXPECT_TRUE(usage.discards);
    EXPECT_TRUE(usage.engine.contains("time"));
    EXPECT_TRUE(usage.engine.contains("ShadowCalculation"));
}

}  // namespace
}  // namespace lambent::test
