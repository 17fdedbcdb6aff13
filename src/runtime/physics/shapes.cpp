#include "runtime/physics/shapes.h"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>

#include "core/text.h"

namespace lambent::physics {
namespace {

// Jolt rounds a convex shape's edges, by up to this many metres, which makes collisions much cheaper.
constexpr float rounding = 0.01f;

JPH::ShapeRefC finish(const JPH::ShapeSettings& settings) {
    const JPH::ShapeSettings::ShapeResult result = settings.Create();
    if (result.HasError()) fail("it has no shape: {}", result.GetError().c_str());
    return result.Get();
}

// Jolt's floats would overflow.
void check_reach(const Vec3& metres) {
    if (!all(lessThan(abs(metres), Vec3(1e6f)))) fail("it reaches farther than 1,000 km");
}

struct Triangles {
    JPH::Array<JPH::Vec3> corners;
    JPH::IndexedTriangleList faces;

    void add(const Geometry& geometry, const Mat4& place) {
        const auto first = static_cast<JPH::uint32>(corners.size());
        for (const Vec3& position : geometry.positions) {
            const Vec3 corner = place * Vec4(position, 1.0f);
            check_reach(corner);
            corners.push_back(to_jolt(corner));
        }
        // Only their fronts stop bodies.
        const std::size_t flip = determinant(place) < 0.0f;
        const std::vector<std::uint32_t>& index = geometry.indices;
        for (std::size_t i = 0; i + 2 < index.size(); i += 3)
            faces.emplace_back(first + index[i], first + index[i + 1 + flip], first + index[i + 2 - flip], 0);
    }
};

// Of the meshes at and below the entity, but for those that physics has in their own right.
Triangles gather_triangles(const Scene& scene, Entity top, const Vec3& scale) {
    Triangles triangles;
    for (std::vector open{std::pair(top, Transform{.scale = scale}.matrix())}; !open.empty();) {
        const auto [entity, place] = open.back();
        open.pop_back();
        if (const Mesh* mesh = scene.get<Mesh>(entity)) {
            for (const std::shared_ptr<const Geometry>& part : mesh->parts) {
                if (part->topology == Topology::triangles) triangles.add(*part, place);
            }
        }
        for (const Entity child : scene.children(entity)) {
            if (!scene.get<Collider>(child) && !scene.get<Body>(child) && !scene.get<Character>(child))
                open.emplace_back(child, place * scene.get<Transform>(child)->matrix());
        }
    }
    if (triangles.faces.empty()) fail("there is no mesh to take its shape from");
    return triangles;
}

void choose_shape(Collider& collider, const Shape* drawn, bool is_dynamic) {
    collider.shape = is_dynamic ? ColliderShape::convex : ColliderShape::mesh;
    if (!drawn) return;
    if (drawn->kind == ShapeKind::box) collider.shape = ColliderShape::box;
    if (drawn->kind == ShapeKind::sphere) collider.shape = ColliderShape::sphere;
    if (drawn->kind == ShapeKind::capsule) collider.shape = ColliderShape::capsule;
    if (drawn->kind == ShapeKind::cylinder) collider.shape = ColliderShape::convex;
    collider.size = drawn->size;
    collider.radius = drawn->radius;
    collider.height = drawn->height;
}

JPH::ShapeRefC make_centred(const Scene& scene, Entity entity, const Collider& collider, const Vec3& scale) {
    const Vec3 stretch = abs(scale);
    if (collider.shape == ColliderShape::box) {
        const Vec3 half = max(0.5f * collider.size * stretch, 1e-4f);
        check_reach(half);
        return finish(JPH::BoxShapeSettings(to_jolt(half), std::min({rounding, half.x, half.y, half.z})));
    }
    if (collider.shape == ColliderShape::sphere)
        return make_capsule(collider.radius * std::max({stretch.x, stretch.y, stretch.z}), 0.0f);
    if (collider.shape == ColliderShape::capsule)
        return make_capsule(collider.radius * std::max(stretch.x, stretch.z), collider.height * stretch.y);

    Triangles triangles = gather_triangles(scene, entity, scale);
    if (collider.shape == ColliderShape::convex)
        return finish(JPH::ConvexHullShapeSettings(triangles.corners, rounding));
    JPH::VertexList vertices;
    for (const JPH::Vec3 corner : triangles.corners) corner.StoreFloat3(&vertices.emplace_back());
    return finish(JPH::MeshShapeSettings(std::move(vertices), std::move(triangles.faces)));
}

}  // namespace

JPH::ShapeRefC make_capsule(float radius, float height) {
    check_reach({radius, height, radius});
    return finish(JPH::CapsuleShapeSettings(0.5f * height, std::max(radius, 1e-4f)));
}

JPH::ShapeRefC make_shape(const Scene& scene, Entity entity, Collider collider, const Vec3& scale, bool is_dynamic) {
    if (collider.shape == ColliderShape::automatic) choose_shape(collider, scene.get<Shape>(entity), is_dynamic);
    if (collider.shape == ColliderShape::mesh && is_dynamic) fail("a dynamic body cannot be a mesh; make it convex");
    JPH::ShapeRefC shape = make_centred(scene, entity, collider, scale);
    if (collider.offset == Vec3(0.0f)) return shape;
    check_reach(collider.offset * scale);
    return finish(JPH::RotatedTranslatedShapeSettings(to_jolt(collider.offset * scale), JPH::Quat::sIdentity(), shape));
}

}  // namespace lambent::physics
