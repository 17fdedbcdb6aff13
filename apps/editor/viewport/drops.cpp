#include "viewport/drops.h"

#include "core/text.h"
#include "document/operations.h"
#include "document/placing.h"
#include "viewport/gizmos.h"

namespace lambent::editor {
namespace {

void drop_on(Editor& editor, const Pick& pick, const fs::path& file) {
    const FileKind kind = kind_of(file);
    const fs::path project = editor.document.project();
    const std::string name = file.filename().string();
    const bool is_on_mesh = pick.entity && editor.scene().get<Mesh>(pick.entity);
    if (kind == FileKind::material || kind == FileKind::shader || kind == FileKind::script) {
        if (!pick.entity) fail("{} must be dropped on something", name);
        if (kind == FileKind::script) return drop_file(editor, whole_of(editor.scene(), pick.entity), file);
        editor.edit("Assign " + name, [=](Scene& scene) {
            fill_slot(scene, pick.entity, pick.slot, material_from(scene, file, project));
        });
    } else if (kind == FileKind::image && is_on_mesh) {
        editor.edit("Assign " + name, [=](Scene& scene) {
            scene.edit<Material>(own_material(scene, pick.entity, pick.slot)).base_color_texture = {load_image(file)};
        });
    } else if (kind == FileKind::model || kind == FileKind::scene || kind == FileKind::image ||
               kind == FileKind::sound) {
        editor.create("Add " + name,
                      [=](Scene& scene) { return std::vector{place_file(scene, file, project, pick.point)}; });
    } else if (kind == FileKind::panorama) {
        editor.open(file);
    } else {
        fail("{} is of no kind that a scene can take", name);
    }
}

}  // namespace

void drop_file(Editor& editor, Entity entity, const fs::path& file) {
    const FileKind kind = kind_of(file);
    const fs::path project = editor.document.project();
    const std::string name = file.filename().string();
    editor.document.seal();
    if (entity && kind == FileKind::script) {
        editor.edit("Assign " + name, [=](Scene& scene) { scene.edit<Script>(entity).file = file; });
    } else if (entity && (kind == FileKind::material || kind == FileKind::shader)) {
        editor.edit("Assign " + name, [=](Scene& scene) {
            const Entity material = material_from(scene, file, project);
            std::vector<Entity> meshes = with_descendants(scene, {entity});
            std::erase_if(meshes, [&](Entity below) { return !scene.get<Mesh>(below); });
            if (meshes.empty()) fill_slot(scene, entity, 0, material);
            for (const Entity mesh : meshes)
                scene.edit<Mesh>(mesh).materials.assign(scene.get<Mesh>(mesh)->parts.size(), material);
        });
    } else if (entity && kind == FileKind::image &&
               (editor.scene().get<Mesh>(entity) || editor.scene().get<Material>(entity))) {
        editor.edit("Assign " + name, [=](Scene& scene) {
            const Entity owner = scene.get<Mesh>(entity) ? own_material(scene, entity, 0) : entity;
            scene.edit<Material>(owner).base_color_texture = {load_image(file)};
        });
    } else if (entity && kind != FileKind::panorama) {
        editor.create("Add " + name, [=](Scene& scene) {
            const Entity added = place_file(scene, file, project, DVec3(0.0));
            scene.set_parent(added, entity);
            scene.set(added, Transform());
            return std::vector{added};
        });
    } else {
        editor.later([=, &editor] { drop_on(editor, {.point = editor.workplace}, file); });
    }
}

void pick_at(Editor& editor, const Sight& sight, const Vec2& place, const std::function<void(const Pick&)>& take) {
    editor.view.pick(sight.pixel_of(place), [=, &editor](Pick pick) {
        if (!editor.scene().contains(pick.entity)) {
            const Sight::Ray ray = sight.ray_through(place);
            const DVec3 ahead = ray.meets(editor.workplace, ray.direction).value_or(editor.workplace);
            pick = {piece_2d_at(editor.scene(), sight, place), 0, 0,
                    ray.meets(DVec3(0.0), sight.is_2d() ? DVec3(0, 0, 1) : DVec3(0, 1, 0)).value_or(ahead)};
        }
        const double fineness = sight.is_2d() ? 1.0 : 1e4;
        pick.point = round(pick.point * fineness) / fineness + 0.0;
        take(pick);
    });
}

void drop_file(Editor& editor, const Sight& sight, const Vec2& place, const fs::path& file) {
    pick_at(editor, sight, place, [file, &editor](const Pick& pick) {
        editor.document.seal();
        drop_on(editor, pick, file);
    });
}

}  // namespace lambent::editor
