#include "runtime/physics/shapes.h"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

#include "scene/label.h"
#include "scene/pose.h"

namespace lambent::physics {
namespace {

// Jolt rounds a convex shape's edges, by up to this many metres, which makes collisions much cheaper.
constexpr float rounding = 0.01f;

JPH::Ref<JPH::Shape> finish(const JPH::ShapeSettings& settings) {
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
    const DMat4 scaling = Transform{.scale = scale}.matrix();
    for (std::vector open{std::pair(top, scaling)}; !open.empty();) {
        const auto [entity, place] = open.back();
        open.pop_back();
        if (scene.get<Mesh>(entity)) {
            for (const PartPose& part : pose_of(scene, entity).parts) {
                if (part.source->geometry->topology == Topology::triangles)
                    triangles.add(*posed_geometry(scene, entity, part, top), part.skinned ? scaling : place);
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

// Null for a shape that is taken from meshes.
JPH::Ref<JPH::Shape> make_basic(const Collider& collider, const Vec3& scale) {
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
    return nullptr;
}

JPH::Ref<JPH::Shape> make_centred(const Scene& scene, Entity entity, const Collider& collider, const Vec3& scale) {
    if (JPH::Ref<JPH::Shape> basic = make_basic(collider, scale)) return basic;
    Triangles triangles = gather_triangles(scene, entity, scale);
    if (collider.shape == ColliderShape::convex)
        return finish(JPH::ConvexHullShapeSettings(triangles.corners, rounding));
    JPH::VertexList vertices;
    for (const JPH::Vec3 corner : triangles.corners) corner.StoreFloat3(&vertices.emplace_back());
    return finish(JPH::MeshShapeSettings(std::move(vertices), std::move(triangles.faces)));
}

JPH::ShapeRefC with_offset(const JPH::Shape* shape, const Vec3& offset) {
    if (offset == Vec3(0.0f)) return shape;
    check_reach(offset);
    return finish(JPH::RotatedTranslatedShapeSettings(to_jolt(offset), JPH::Quat::sIdentity(), shape)).GetPtr();
}

// A shape's user data is its Surface, negated so that it is never zero.
JPH::ShapeRefC make_piece(const Scene& scene, Entity entity, Collider collider, const Vec3& scale, bool is_dynamic) {
    if (collider.shape == ColliderShape::automatic) choose_shape(collider, scene.get<Shape>(entity), is_dynamic);
    if (collider.shape == ColliderShape::mesh && is_dynamic) fail("a dynamic body cannot be a mesh; make it convex");
    const JPH::Ref<JPH::Shape> shape = make_centred(scene, entity, collider, scale);
    shape->SetUserData(~std::bit_cast<JPH::uint64>(Surface{collider.friction, collider.restitution}));
    return with_offset(shape, collider.offset * scale);
}

bool stands_alone(const Scene& scene, Entity entity) {
    return scene.get<Body>(entity) || scene.get<Character>(entity);
}

bool adopts(const Scene& scene, Entity entity) {
    const Body* body = scene.get<Body>(entity);
    const Collider* collider = scene.get<Collider>(entity);
    return body && body->kind != BodyKind::fixed && !scene.get<Character>(entity) && !(collider && collider->trigger);
}

Piece piece_of(const Scene& scene, Entity entity, const DMat4& body_from_piece) {
    Piece piece{entity, {}, body_from_piece};
    if (scene.get<Collider>(entity)) piece.collider = *scene.get<Collider>(entity);
    if (scene.get<Mesh>(entity)) piece.parts = scene.get<Mesh>(entity)->parts;
    if (scene.get<ModelInstance>(entity)) piece.model = scene.get<ModelInstance>(entity)->model.data;
    return piece;
}

}  // namespace

bool is_adopted(const Scene& scene, Entity entity) {
    if (stands_alone(scene, entity) || scene.get<Collider>(entity)->trigger) return false;
    Entity above = scene.parent(entity);
    while (above && !stands_alone(scene, above)) above = scene.parent(above);
    return above && adopts(scene, above);
}

std::vector<Piece> pieces_of(const Scene& scene, Entity entity) {
    std::vector<Piece> pieces;
    std::vector<std::pair<Entity, DMat4>> open;
    if (!scene.children(entity).empty() && adopts(scene, entity)) open.emplace_back(entity, 1.0);
    while (!open.empty()) {
        const auto [parent, place] = open.back();
        open.pop_back();
        for (const Entity child : scene.children(parent)) {
            if (stands_alone(scene, child)) continue;
            open.emplace_back(child, place * scene.get<Transform>(child)->matrix());
            const Collider* collider = scene.get<Collider>(child);
            if (collider && !collider->trigger) pieces.push_back(piece_of(scene, child, open.back().second));
        }
    }
    if (pieces.empty() || scene.get<Collider>(entity) || scene.get<Mesh>(entity))
        pieces.insert(pieces.begin(), piece_of(scene, entity, DMat4(1.0)));
    return pieces;
}

JPH::Ref<JPH::Shape> make_capsule(float radius, float height) {
    check_reach({radius, height, radius});
    return finish(JPH::CapsuleShapeSettings(0.5f * height, std::max(radius, 1e-4f)));
}

JPH::ShapeRefC make_shape(const Scene& scene, std::span<const Piece> pieces, const Vec3& scale, bool is_dynamic) {
    if (pieces.size() == 1 && pieces[0].body_from_piece == DMat4(1.0))
        return make_piece(scene, pieces[0].entity, pieces[0].collider, scale, is_dynamic);
    JPH::StaticCompoundShapeSettings compound;
    for (const Piece& piece : pieces) {
        const Transform place = Transform::from_matrix(Transform{.scale = scale}.matrix() * piece.body_from_piece);
        within(scene, piece.entity, [&] {
            check_reach(place.translation);
            compound.AddShape(to_jolt(Vec3(place.translation)), to_jolt(place.rotation),
                              make_piece(scene, piece.entity, piece.collider, place.scale, is_dynamic));
        });
    }
    return finish(compound).GetPtr();
}

JPH::ShapeRefC make_shape(const Collider& collider, const Vec3& scale) {
    const JPH::Ref<JPH::Shape> shape = make_basic(collider, scale);
    if (!shape) fail("the shape must be a box, a sphere or a capsule");
    return with_offset(shape, collider.offset * scale);
}

Surface surface_of(const JPH::Body& body, const JPH::SubShapeID& part) {
    const JPH::uint64 data = body.GetShape()->GetSubShapeUserData(part);
    return data ? std::bit_cast<Surface>(~data) : Surface{body.GetFriction(), body.GetRestitution()};
}

}  // namespace lambent::physics
