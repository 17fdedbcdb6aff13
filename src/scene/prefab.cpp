#include "scene/prefab.h"

#include <ranges>
#include <set>

#include "core/files.h"
#include "scene/label.h"
#include "scene/overrides.h"
#include "scene/patch.h"
#include "scene/scene_file.h"

namespace lambent {
namespace {

constexpr std::size_t max_nesting = 32;
constexpr std::size_t max_prefab_entities = 1 << 18;

// Turns the parts of one prefab into those of another.
class Relinker {
public:
    Relinker(Scene& scene, Entity owner) : scene_(scene), owner_(owner), references_{scene} {
        references_.handles = &handles_;
    }

    void note_overrides(std::optional<std::string_view> restored) {
        const Pristine pristine(scene_, owner_);
        for (const Pristine::Part& part : pristine.parts | std::views::values | std::views::join) {
            if (scene_.contains(part.entity)) {
                old_[part.path] = {part.entity,
                                   changes_of(scene_, part.entity, pristine.scene, part.original, references_)};
            } else if (part.path != restored && !part.goes_with_parent) {
                removed_.insert(part.path);
            }
        }
    }

    Link link_to(const Asset<PrefabFile>& wanted) {
        Link link{wanted};
        if (wanted) {
            for (const Entity original : wanted->scene.all<Transform>()) {
                const auto known = old_.find(wanted->paths.at(original));
                copies_[original] = known == old_.end() ? scene_.create("", owner_) : known->second.entity;
            }
            for (const Entity original : std::views::values(wanted->parts)) link.parts.push_back(copies_[original]);
            arrange(wanted->scene);
            fill(*wanted);
        }
        drop_old_parts();
        return link;
    }

private:
    struct OldPart {
        Entity entity;
        Json::Object changes;
    };

    // From the top down, so no cycle comes about on the way. The parts come before the other children.
    void arrange(const Scene& source) {
        for (std::vector<Entity> open{{}}; !open.empty();) {
            const Entity original = open.back();
            open.pop_back();
            open.append_range(source.children(original));
            const Entity parent = original ? copies_[original] : owner_;
            std::vector<Entity> children;
            for (const Entity child : source.children(original)) children.push_back(copies_[child]);
            if (std::ranges::equal(children, scene_.children(parent))) continue;
            const std::set parts(std::from_range, children);
            std::ranges::copy_if(scene_.children(parent), std::back_inserter(children),
                                 [&](Entity child) { return !parts.contains(child); });
            for (const Entity child : children) scene_.set_parent(child, parent);
        }
    }

    void fill(const PrefabFile& source) {
        const Redirection redirect = redirection_by(copies_);
        for (const auto& [original, copy] : copies_) {
            copy_components(source.scene, original, scene_, copy, redirect);
            const auto known = old_.extract(source.paths.at(original));
            if (!known) continue;
            for (const auto& [component, change] : known.mapped().changes)
                apply_change(scene_, copy, component, change, references_);
        }
        for (const auto& [original, copy] : copies_) {
            if (removed_.contains(source.paths.at(original)) && scene_.contains(copy)) scene_.destroy(copy);
        }
    }

    // What was put below them is the user's, and goes to the owner.
    void drop_old_parts() {
        const std::set gone(std::from_range, old_ | std::views::values | std::views::transform(&OldPart::entity));
        for (const auto& [entity, changes] : std::views::values(old_)) {
            if (!scene_.contains(entity)) continue;
            if (!changes.empty() && !copies_.empty())
                warn(text("{} is no longer in its prefab, so its overrides are left out", label_of(scene_, entity)));
            for (const Entity child : std::vector(std::from_range, scene_.children(entity))) {
                if (!gone.contains(child)) scene_.set_parent(child, owner_);
            }
        }
        for (const Entity entity : gone) {
            if (scene_.contains(entity)) scene_.destroy(entity);
        }
    }

    Scene& scene_;
    Entity owner_;
    std::vector<std::any> handles_;
    References references_;
    std::map<std::string, OldPart> old_;
    std::set<std::string> removed_;
    std::map<Entity, Entity> copies_;  // of the new prefab's entities
};

}  // namespace

PrefabFile::PrefabFile(Scene own, const std::filesystem::path& file, std::string contents)
    : scene(std::move(own)), parts(own_parts(scene)), texts{{file, std::move(contents)}} {
    for (const auto& [path, entity] : with_inner_parts(scene, parts)) paths[entity] = path;
    for (const Entity entity : scene.all<Prefab>()) {
        if (const Asset<PrefabFile>& inner = scene.get<Prefab>(entity)->file) texts.insert_range(inner->texts);
    }
}

Asset<PrefabFile> read_prefab(const std::filesystem::path& file, References& references) {
    const std::filesystem::path whole = absolute(file).lexically_normal();
    return within(file.string(), [&]() -> Asset<PrefabFile> {
        if (extension_of(file) != ".json") fail("a prefab is a scene file; a model goes in the model component");
        if (std::ranges::contains(references.opening, whole)) fail("the prefab holds itself");
        if (references.opening.size() == max_nesting) fail("prefabs nest deeper than the limit of {}", max_nesting);
        std::string contents(references.drafts.contains(whole) ? references.drafts.at(whole)
                                                               : as_text(read_file(whole)));
        Scene scene;
        References own{.scene = scene,
                       .folder = whole.parent_path(),
                       .project = references.project.empty() ? whole.parent_path() : references.project,
                       .loaded = references.loaded,
                       .opening = references.opening,
                       .drafts = references.drafts};
        own.opening.push_back(whole);
        read_scene(scene, contents, own);
        references.loaded = std::move(own.loaded);
        return {std::make_shared<const PrefabFile>(std::move(scene), whole, std::move(contents)), whole};
    });
}

Asset<PrefabFile> load_prefab(const std::filesystem::path& file) {
    const Scene empty;
    References references{empty};
    return read_prefab(file, references);
}

void follow_prefab(Scene& scene, Entity owner, std::optional<std::string_view> restored) {
    const Asset<PrefabFile> wanted = scene.get<Prefab>(owner) ? scene.get<Prefab>(owner)->file : Asset<PrefabFile>();
    const Unfolded* unfolded = unfolded_of(scene, owner);
    const Asset<PrefabFile> present = unfolded ? unfolded->link.source : Asset<PrefabFile>();
    if (wanted && scene.get<ModelInstance>(owner)) fail("it cannot have both a model and a prefab");
    if (wanted == present && !restored) return;
    if (wanted && wanted->scene.size() > max_prefab_entities)
        fail("{} has more than a prefab's limit of {} entities", wanted.file.filename().string(), max_prefab_entities);
    Relinker relinker(scene, owner);
    if (present) relinker.note_overrides(restored);
    set_link(scene, owner, relinker.link_to(wanted));
}

}  // namespace lambent
