#include "render/frame/shutter.h"

namespace lambent {

Shutter::Shutter(Scene& scene, const Viewpoint& viewpoint, const RenderOptions& options)
    : scene_(scene),
      start_(scene.time()),
      seconds_(viewpoint.camera.shutter),
      opening_(viewpoint.pose),
      closing_(options.closing_pose.value_or(opening_)) {
    for (const Entity entity : scene.all<Animator>()) animators_.emplace_back(entity, *scene.get<Animator>(entity));
    if (options.viewpoint) return;
    seek(1.0);
    closing_ = viewpoint_of(scene, options.size).pose;
    seek(0.0);
}

// Steps back would round differently, and a clip that has faded out would not return.
void Shutter::rewind() {
    scene_.advance(-scene_.time());
    scene_.advance(start_);
    for (const auto& [entity, animator] : animators_) scene_.set(entity, animator);
}

void Shutter::seek(double share) {
    rewind();
    scene_.advance((share_ = share) * seconds_);
}

// It goes round an axis as it turns, as on a turntable, and not along the chord.
View Shutter::moved(View view) const {
    const DQuat whole = normalize(closing_.rotation) * conjugate(normalize(opening_.rotation));
    const DQuat none(1.0, 0.0, 0.0, 0.0);
    const DVec3 way = closing_.translation - opening_.translation;
    DVec3 step = share_ * way;
    if (const double turn = angle(whole.w < 0.0 ? -whole : whole); turn > 1e-4) {
        const DVec3 along = dot(way, axis(whole)) * axis(whole);
        const DVec3 chord = slerp(none, conjugate(whole), 0.5 * (1.0 - share_)) * (way - along);
        step = share_ * along + std::sin(0.5 * share_ * turn) / std::sin(0.5 * turn) * chord;
    }
    view.origin += step;
    view.axes = Mat3(mat3_cast(slerp(none, whole, share_))) * view.axes;
    return view;
}

}  // namespace lambent
