#pragma once

#include "editor.h"
#include "viewport/sight.h"

namespace lambent::editor {

// Move, rotate and scale the selection, about its active entity.
class Handles {
public:
    enum class Tool { move, rotate, scale };

    Tool tool = Tool::move;
    bool is_local = false;         // scaling always is
    bool snaps = false;            // Ctrl turns that round
    DVec3 steps{0.25, 15.0, 0.1};  // of each tool

    // Returns whether the pointer is on one.
    bool draw(Editor& editor, const Sight& sight);
    // Of the one that the pointer was on.
    void take_hold(Editor& editor);
    void drag(Editor& editor, const Sight& sight);
    void let_go() { held_.reset(); }
    bool is_held() const { return held_.has_value(); }

private:
    // An axis from 0 to 2, the plane across one from 3 to 5, or the middle.
    using Grip = int;
    static constexpr Grip middle = 6;

    struct Start {
        Entity entity;
        Transform transform;
        DMat4 world_from_parent;
    };
    struct Hold {
        Grip grip = 0;
        DVec3 origin;
        DMat3 axes;
        Vec2 pressed;
        std::vector<Start> starts;
        double turned = 0.0;  // radians
        Vec2 last;            // of the pointer
        std::string amount;
    };

    std::optional<DVec3> point_on(const Hold& hold, const Sight& sight, const Vec2& place) const;
    double snapped(double value, double finest) const;
    std::function<void(const Start&, Transform&)> motion_for(Hold& hold, const Sight& sight) const;

    std::optional<Grip> pointed_;
    DVec3 origin_{0.0};
    DMat3 axes_{1.0};
    std::optional<Hold> held_;
};

}  // namespace lambent::editor
