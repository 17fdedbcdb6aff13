// Collision layers, by name.
#pragma once

// clang-format off
#include <Jolt/Jolt.h>
// clang-format on
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayer.h>
#include <Jolt/Physics/Collision/ObjectLayer.h>

#include <string>
#include <vector>

namespace lambent::physics {

// Each of Jolt's object layers stands for one named layer with one list of those that it ignores. Its lowest bit tells
// whether it moves: the fixed and the moving have a tree each, and the fixed do not meet the fixed.
class Layers final : public JPH::BroadPhaseLayerInterface,
                     public JPH::ObjectVsBroadPhaseLayerFilter,
                     public JPH::ObjectLayerPairFilter {
public:
    JPH::ObjectLayer object_layer(const std::string& name, const std::vector<std::string>& ignored, bool moves);
    const std::string& name_of(JPH::ObjectLayer layer) const { return names_[kinds_[layer / 2].layer]; }

    JPH::uint GetNumBroadPhaseLayers() const override { return 2; }
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
        return JPH::BroadPhaseLayer(layer % 2);
    }
    bool ShouldCollide(JPH::ObjectLayer layer, JPH::BroadPhaseLayer tree) const override {
        return layer % 2 == 1 || tree.GetValue() == 1;
    }
    bool ShouldCollide(JPH::ObjectLayer first, JPH::ObjectLayer second) const override;

private:
    struct Kind {
        std::size_t layer = 0;
        std::uint64_t ignored = 0;  // a bit for each layer

        bool operator==(const Kind&) const = default;
    };

    std::size_t number_of(const std::string& name);

    std::vector<std::string> names_;
    std::vector<Kind> kinds_;
};

}  // namespace lambent::physics
