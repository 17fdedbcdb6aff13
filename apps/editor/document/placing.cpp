#include "document/placing.h"

#include "document/namer.h"
#include "document/operations.h"
#include "scene/2d/content.h"
#include "scene/patch.h"
#include "scene/prefab.h"

namespace lambent::editor {
namespace {

// Its origin goes on the point, unless that would sink it in.
Entity place_prefab(Scene& scene, const fs::path& file, const fs::path& project, const DVec3& point) {
    References references{scene, project, project};
    Prefab link;
    for (const Entity other : scene.all<Prefab>()) {
        if (scene.get<Prefab>(other)->file.file == file) link = *scene.get<Prefab>(other);
    }
    const Entity entity = scene.add("", link.file ? link : Prefab{read_prefab(file, references)});
    scene.update();
    const Bounds box = bounds_of(scene, {entity});
    scene.edit<Transform>(entity).translation = point - DVec3(0.0, box.empty() ? 0.0 : std::min(box.min.y, 0.0), 0.0);
    return entity;
}

Entity place_model(Scene& scene, const fs::path& file, const fs::path& project, const DVec3& point) {
    References references{scene, project, project};
    for (const Entity other : scene.all<ModelInstance>()) {
        if (const Asset<Model>& model = scene.get<ModelInstance>(other)->model)
            references.slot_for<Model>(model.file) = model.data;
    }
    const Entity entity = add_scene(scene, file, references);
    const Bounds box = bounds_of(scene, {entity});
    const DVec3 foot = box.empty() ? DVec3(0.0) : DVec3(box.center().x, box.min.y, box.center().z);
    scene.edit<Transform>(entity).translation = point - foot;
    return entity;
}

}  // namespace

Entity create_entity(Scene& scene, const Recipe& recipe, const DVec3& place, Entity near) {
    Namer namer(scene);
    const Json components = Json::parse(text("{{{}}}", recipe.components));
    Entity parent;
    if (recipe.group == widget_group && !components["canvas"]) {
        const std::vector<Entity> canvases = scene.all<UiCanvas>();
        parent = canvas_of(scene, near) ? near
                 : canvases.empty()     ? scene.add(namer("canvas"), UiCanvas())
                                        : canvases[0];
    }
    const Entity entity = scene.create(namer(lowercase(recipe.name)), parent);
    References references{scene};
    for (const auto& [name, value] : components.members())
        decode_fields(component_type(name).fields, component_type(name).edit(scene, entity), value, references);
    if (recipe.group != widget_group) scene.edit<Transform>(entity).translation += place;
    age_by_order(scene);
    return entity;
}

Entity place_file(Scene& scene, const fs::path& file, const fs::path& project, const DVec3& point) {
    const std::string name = Namer(scene)(stem_of(file));
    if (kind_of(file) == FileKind::sound) return scene.add(name, Transform{point}, Sound{file});
    if (kind_of(file) == FileKind::image)
        return scene.add(name, Transform{point}, Sprite(), Material{.base_color_texture = {load_image(file)}});
    const Entity entity = (kind_of(file) == FileKind::scene ? place_prefab : place_model)(scene, file, project, point);
    scene.rename(entity, name);
    return entity;
}

Entity place_camera(Scene& scene, const Viewpoint& viewpoint, Entity entity) {
    if (!scene.contains(entity) || !scene.get<Camera>(entity)) {
        const std::vector<Entity> cameras = scene.all<Camera>();
        entity = cameras.empty() ? scene.create(Namer(scene)("camera")) : cameras.front();
    }
    const Entity parent = scene.parent(entity);
    scene.set(entity, parent ? Transform::from_matrix(inverse(scene.world_from_local(parent)) * viewpoint.pose.matrix())
                             : viewpoint.pose);
    Camera& camera = scene.edit<Camera>(entity);
    camera.projection = viewpoint.camera.projection;
    camera.fov = viewpoint.camera.fov;
    camera.height = viewpoint.camera.height;
    camera.zoom = viewpoint.camera.zoom;
    age_by_order(scene);
    return entity;
}

}  // namespace lambent::editor
