#include "viewport/eye.h"

#include "document/operations.h"
#include "document/placing.h"
#include "scene/2d/content.h"
#include "viewport/gizmos.h"

namespace lambent::editor {
namespace {

const Bounds first_stage{{-2.0, -1.0, -2.0}, {2.0, 2.0, 2.0}};

bool is_2d(const Scene& scene) {
    return has_2d_shapes(scene) && !has_meshes(scene);
}

DQuat turned(double pitch, double yaw) {
    return DQuat(glm::radians(DVec3(pitch, yaw, 0.0)));
}

Bounds wanted_bounds(Editor& editor) {
    const Scene& scene = editor.scene();
    const std::set<Entity>& selected = editor.selection().entities;
    const Bounds bounds =
        extent_of(scene, selected.empty() ? std::vector(std::from_range, scene.children()) : tops_of(scene, selected));
    return bounds.empty() ? first_stage : bounds;
}

}  // namespace

Eye::Eye(Editor& editor) : editor_(editor), was_2d_(is_2d(editor.scene())) {
    const Scene& scene = editor.scene();
    if (!has_meshes(scene) && !was_2d_ && scene.all<Camera>().empty())
        look(turned(-22, 31), {}, first_stage, RenderOptions().size);
}

std::optional<Viewpoint> Eye::viewpoint() const {
    return navigator_ && !is_through_camera_ ? std::optional(navigator_->viewpoint()) : std::nullopt;
}

Navigator* Eye::set_free() {
    const LiveView::Shown& shown = editor_.view.shown();
    if ((is_through_camera_ || !navigator_) && shown.picture) {
        Viewpoint start = shown.viewpoint;
        const Camera& own = shown.viewpoint.camera;
        start.camera = {.projection = own.projection, .fov = own.fov, .height = own.height, .zoom = own.zoom};
        navigator_.emplace(start, editor_.scene().bounds());
        is_through_camera_ = false;
    }
    return navigator_ ? &*navigator_ : nullptr;
}

void Eye::look(const DQuat& rotation, const Camera& camera, const Bounds& bounds, Size size) {
    const double radius = std::max(bounds.radius(), 1e-3);
    const double narrowness = std::max(static_cast<double>(size.height) / size.width, 1.0);
    Viewpoint view{{bounds.center(), rotation}, camera};
    double distance = 1.05 * narrowness * radius / std::sin(glm::radians(0.5 * camera.fov));
    if (camera.projection == Projection::orthographic) {
        view.camera.height = static_cast<float>(2.1 * narrowness * radius);
        if (const Bounds all = editor_.scene().bounds(); !all.empty()) distance += 2.0 * all.radius();
    } else if (camera.projection == Projection::pixels) {
        const glm::dvec2 zooms = 0.45 * glm::dvec2(size.width, size.height) / max(glm::dvec2(bounds.half_size()), 1.0);
        view.camera.zoom =
            static_cast<float>(std::clamp(std::exp2(std::floor(std::log2(std::min(zooms.x, zooms.y)))), 1.0 / 64, 2.0));
        distance = 0.0;
    }
    view.pose.translation += rotation * DVec3(0.0, 0.0, distance);
    navigator_.emplace(view, Bounds{bounds.center() - radius, bounds.center() + radius});
    is_through_camera_ = false;
}

void Eye::frame_selection(Size size) {
    if (const Navigator* navigator = set_free()) {
        const Viewpoint view = navigator->viewpoint();
        look(view.pose.rotation, view.camera, wanted_bounds(editor_), size);
    }
}

void Eye::toggle_camera() {
    is_through_camera_ ^= true;
}

// A sprite that is 64 units wide would swallow an eye that is made for metres.
void Eye::follow_scene(Size size) {
    if (!navigator_ && !is_through_camera_) set_free();
    const bool is_2d_now = is_2d(editor_.scene());
    if (std::exchange(was_2d_, is_2d_now) == is_2d_now || is_through_camera_) return;
    if (is_2d_now) look(turned(0, 0), {.projection = Projection::pixels}, wanted_bounds(editor_), size);
    if (!is_2d_now && !has_2d_shapes(editor_.scene())) look(turned(-22, 31), {}, first_stage, size);
}

void Eye::steer(std::optional<ImGuiMouseButton> button, bool is_pointed, Size size) {
    follow_scene(size);
    const ImGuiIO& io = ImGui::GetIO();
    Input input;
    bool is_steered = is_pointed && io.MouseWheel != 0.0f;
    const auto hold = [&](const char* name) { input.take({InputEvent::Kind::press, name}); };
    if (is_steered) input.wheel.y = io.MouseWheel;
    if (io.KeyShift) hold("shift");
    if (button) {
        hold(std::array{"mouse_left", "mouse_right", "mouse_middle"}[*button]);
        if (!ImGui::IsMouseClicked(*button)) input.motion = Vec2(io.MouseDelta) * Vec2(io.DisplayFramebufferScale);
        is_steered |= input.motion != Vec2(0.0f);
    }
    if (button == ImGuiMouseButton_Right) {
        editor_.has_keys_taken = true;
        for (const char* key : {"w", "a", "s", "d", "q", "e"}) {
            if (!ImGui::IsKeyDown(static_cast<ImGuiKey>(ImGuiKey_A + *key - 'a'))) continue;
            hold(key);
            is_steered = true;
        }
    }
    if (Navigator* navigator = is_steered ? set_free() : nullptr)
        navigator->steer(input, std::min(io.DeltaTime, 0.1f), size);
    if (!navigator_) return;

    // On the ground under what is looked at, unless that is far above it.
    const Viewpoint& view = navigator_->viewpoint();
    DVec3 place = navigator_->pivot();
    if (view.camera.projection == Projection::pixels) {
        place = round(DVec3(place.x, place.y, 0.0));
    } else if (std::abs(place.y) < 0.3 * distance(place, view.pose.translation)) {
        place.y = 0.0;
    }
    editor_.workplace = round(100.0 * place) / 100.0 + 0.0;
}

void Eye::draw_menu(Size size) {
    const Projection projection = navigator_ ? navigator_->viewpoint().camera.projection : Projection::perspective;
    if (!begin_choices("eye", is_through_camera_
                                  ? "Scene camera"
                                  : std::array{"Perspective", "Orthographic", "2D"}[std::to_underlying(projection)]))
        return;
    if (ImGui::MenuItem("Scene camera", "C", is_through_camera_)) toggle_camera();
    const auto offer = [&](const char* name, const DQuat& rotation, Projection own) {
        if (ImGui::MenuItem(name)) look(rotation, {.projection = own}, wanted_bounds(editor_), size);
    };
    offer("Perspective", turned(-22, 31), Projection::perspective);
    offer("Top", turned(-90, 0), Projection::orthographic);
    offer("Front", turned(0, 0), Projection::orthographic);
    offer("Side", turned(0, 90), Projection::orthographic);
    offer("2D", turned(0, 0), Projection::pixels);
    ImGui::Separator();
    if (ImGui::MenuItem("Frame the selection", "F")) frame_selection(size);
    if (ImGui::MenuItem("Put the camera here", "", false, viewpoint().has_value())) {
        editor_.create("Place the camera",
                       [view = editor_.view.shown().viewpoint, active = editor_.selection().active](Scene& scene) {
                           return std::vector{place_camera(scene, view, active)};
                       });
    }
    tooltip("The selected camera, or else the scene's first, or else a new one");
    ImGui::EndCombo();
}

}  // namespace lambent::editor
