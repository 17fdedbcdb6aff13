#include "widgets/form.h"

#include <cstring>

#include "assets/model.h"
#include "assets/shader/shader.h"
#include "document/operations.h"
#include "runtime/window/buttons.h"
#include "widgets/numbers.h"

namespace lambent::editor {
namespace {

// A value with its field, and the way to change it.
struct Control {
    const Form& form;
    const Field& field;
    const void* value;
    Setter set;

    template <class T>
    const T* as() const {
        return *field.held == typeid(T) ? static_cast<const T*>(value) : nullptr;
    }
    template <class T, class Work>
    void change(const Work& work) const {
        set([work](void* target, References&) { work(*static_cast<T*>(target)); });
    }
    template <class T>
    void assign(const T& next) const {
        change<T>([next](T& target) { target = next; });
    }
};

void draw_control(const Control& control);

// Of a part of what the setter sets, if that has the part.
template <class Whole, class Find>
Setter setter_within(const Setter& set, const Find& find) {
    return [=](const Amendment& change) {
        set([=](void* whole, References& references) {
            if (void* part = find(*static_cast<Whole*>(whole))) change(part, references);
        });
    };
}

bool is_color(const FieldInfo& info) {
    return info.unit.contains("RGB");
}

// Only the parts that changed are set, so that several entities can be brought level along one axis.
template <class Whole, class Part = typename Whole::value_type>
bool draw_numbers(const Control& control, bool slides = false) {
    constexpr std::size_t count = sizeof(Whole) / sizeof(Part);  // NOLINT(bugprone-sizeof-expression)
    if (!control.as<Whole>()) return false;
    std::array<double, count> before;
    for (std::size_t i = 0; i < count; ++i) before[i] = widen(static_cast<const Part*>(control.value)[i]);
    std::array<double, count> after = before;
    const Field& field = control.field;
    constexpr std::string_view lengths[] = {"offset", "size", "padding",   "points",
                                            "range",  "gap",  "tile_size", "max_width"};
    const NumberStyle style{field.info, std::is_integral_v<Part>,
                            control.form.is_in_pixels && std::ranges::contains(lengths, field.name), slides};
    if (!(count >= 3 && is_color(field.info) ? edit_color(after, field.info) : edit_numbers(after, style))) return true;
    control.set([=, is_whole = is_color(field.info)](void* target, References&) {
        for (std::size_t i = 0; i < count; ++i) {
            if (is_whole || after[i] != before[i]) static_cast<Part*>(target)[i] = static_cast<Part>(after[i]);
        }
    });
    return true;
}

bool draw_any_numbers(const Control& control, bool slides = false) {
    return draw_numbers<int, int>(control, slides) || draw_numbers<float, float>(control, slides) ||
           draw_numbers<double, double>(control) || draw_numbers<Vec2>(control, slides) ||
           draw_numbers<Vec3>(control, slides) || draw_numbers<Vec4>(control, slides) || draw_numbers<DVec3>(control);
}

template <class Rotation>
bool draw_rotation(const Control& control) {
    if (!control.as<Rotation>()) return false;
    if (DQuat rotation(*control.as<Rotation>()); edit_rotation(rotation)) control.assign(Rotation(rotation));
    return true;
}

void draw_encoded_color(const Control& control, const Rgba8& color) {
    Vec4 shares = Vec4(color) / 255.0f;
    if (ImGui::ColorEdit4(
            "##color", &shares.x,
            ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_AlphaBar | ImGuiColorEditFlags_AlphaPreviewHalf))
        control.assign(Rgba8(round(255.0f * clamp(shares, 0.0f, 1.0f))));
}

void draw_choice(const Control& control) {
    int index = 0;  // every enum of a table is an int
    std::memcpy(&index, control.value, sizeof(index));
    if (choose("choice", index, control.field.info.choices))
        control.set([index](void* target, References&) { std::memcpy(target, &index, sizeof(index)); });
}

void list_entities(const Scene& scene, std::span<const Entity> entities, Entity present,
                   const std::function<void(Entity)>& take) {
    for_visible_rows(entities.size(), [&](std::size_t row) {
        if (choice(label_of(scene, entities[row]), entities[row] == present)) take(entities[row]);
    });
}

// Such a field names what a joint holds on to, or else a material.
void draw_entity(const Control& control, Entity entity) {
    const Scene& scene = control.form.editor.scene();
    const bool is_set = scene.contains(entity);
    const bool is_body = control.field.info.refers_to == Referent::body;
    const char* none = is_body ? "The world" : "Its own";
    const auto suits = [&](Entity one) {
        return is_body ? scene.get<Body>(one) || scene.get<Collider>(one) : scene.get<Material>(one) != nullptr;
    };
    if (begin_choices("entity", is_set ? label_of(scene, entity) : none, is_set ? colors::text : colors::faint)) {
        if (choice(none, !is_set, colors::faint)) control.assign(Entity());
        std::vector<Entity> entities = scene.all<Transform>();
        std::erase_if(entities, std::not_fn(suits));
        list_entities(scene, entities, entity, [&](Entity chosen) { control.assign(chosen); });
        ImGui::EndCombo();
    }
    if (const Entity dropped = dropped_entity(); scene.contains(dropped) && suits(dropped)) control.assign(dropped);
}

// A clip or a bone of the form's model.
bool draw_name_in_model(const Control& control, const std::string& present) {
    const bool is_clip = control.field.info.refers_to == Referent::clip;
    const Asset<Model>& model = control.form.model;
    if (!model || !(is_clip || control.field.info.refers_to == Referent::bone)) return false;
    const char* none = "None";
    if (!begin_choices("names", present.empty() ? none : present, present.empty() ? colors::faint : colors::text))
        return true;
    if (choice(none, present.empty(), colors::faint)) control.assign(std::string());
    for_visible_rows(is_clip ? model->clips.size() : model->nodes.size(), [&](std::size_t row) {
        std::string name = is_clip ? model->clips[row].name : model->nodes[row].name;
        if (is_clip && name.empty()) name = text("{}", row);
        if (choice(is_clip ? text("{} ({:.3g} s)", name, model->clips[row].duration()) : name, name == present))
            control.assign(name);
    });
    ImGui::EndCombo();
    return true;
}

// One of an action's keys, buttons or axes.
bool draw_input_name(const Control& control, const std::string& present) {
    if (control.field.info.refers_to != Referent::input) return false;
    if (!begin_choices("inputs", present)) return true;
    static std::string search;
    if (ImGui::IsWindowAppearing()) {
        search.clear();
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(room().size.x);
    search_box(search);
    std::vector names(std::from_range, all_buttons());
    for (const std::string& axis : pad_axes()) names.append_range(std::array{axis, "-" + axis});
    std::erase_if(names, [](const std::string& name) { return !matches(name, search); });
    if (!search.empty()) std::ranges::stable_sort(names, {}, &std::string::size);
    for (bool is_entered = ImGui::IsKeyPressed(ImGuiKey_Enter) && !search.empty(); const std::string& name : names) {
        if (!choice(name, name == present) && !std::exchange(is_entered, false)) continue;
        control.assign(name);
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndCombo();
    return true;
}

Json name_in(const References& references, const fs::path& file) {
    return file.empty() ? Json() : references.name_of(file);
}

bool draw_file(const Control& control) {
    std::optional<std::pair<fs::path, FileKind>> held;
    const auto look_for = [&]<class T>(const T* asset, FileKind kind) {
        if (asset) held = {asset->file, kind};
    };
    look_for(control.as<Asset<Model>>(), FileKind::model);
    look_for(control.as<Asset<PrefabFile>>(), FileKind::scene);
    look_for(control.as<Asset<Shader>>(), FileKind::shader);
    look_for(control.as<Asset<HdrImage>>(), FileKind::panorama);
    look_for(control.as<Asset<Font>>(), FileKind::font);
    look_for(control.as<Asset<ColorTable>>(), FileKind::color_table);
    look_for(control.as<SharedScene>(), FileKind::scene);
    if (const auto* file = control.as<fs::path>()) held = {*file, control.form.plain_file};
    // That field stands for its whole material.
    if (*control.field.held == typeid(Asset<Material>))
        look_for(&static_cast<const Material*>(control.value)->file, FileKind::material);
    if (!held) return false;
    file_control(control.form.editor, held->first, held->second,
                 [set = control.set, field = control.field](const fs::path& file) {
                     set([=](void* target, References& references) {
                         field.decode(target, name_in(references, file), field.info, references);
                     });
                 });
    return true;
}

void draw_texture(const Control& control, const Texture& texture) {
    const Scene& scene = control.form.editor.scene();
    const std::function show_camera = [&](Entity camera) {
        control.change<Texture>([=](Texture& target) {
            target.image = {};
            target.camera = camera;
        });
    };
    const auto show_file = [set = control.set](const fs::path& file) {
        set([=](void* target, References& references) {
            static_cast<Texture*>(target)->camera = {};
            Codec<Asset<Image>>::decode(static_cast<Texture*>(target)->image, name_in(references, file), {},
                                        references);
        });
    };
    const auto list_cameras = [&] {
        if (!scene.all<Camera>().empty()) ImGui::SeparatorText("What a camera sees");
        list_entities(scene, scene.all<Camera>(), texture.camera, show_camera);
    };
    const float spacing = ImGui::GetStyle().ItemInnerSpacing.x;
    ImGui::SetNextItemWidth(ImGui::CalcItemWidth() - (texture ? ImGui::GetFrameHeight() + spacing : 0.0f));
    file_control(control.form.editor, texture.image.file, FileKind::image, show_file, list_cameras,
                 scene.contains(texture.camera)                ? "Camera: " + label_of(scene, texture.camera)
                 : texture.image && texture.image.file.empty() ? "In the model"
                                                               : "");
    if (const Entity dropped = dropped_entity(); scene.contains(dropped) && scene.get<Camera>(dropped))
        show_camera(dropped);
    if (!texture) return;
    ImGui::SameLine(0.0f, spacing);
    if (ImGui::Button("…", Vec2(ImGui::GetFrameHeight()))) ImGui::OpenPopup("mapping");
    tooltip("How it lies on the surface");
    ImGui::SetNextWindowSize({em(17), 0});
    if (!ImGui::BeginPopup("mapping")) return;
    static const Texture defaults;
    const Fields fields = Codec<Texture>::fields();
    Form{control.form.editor}.draw(fields.subspan(1, fields.size() - 2), &texture, &defaults, control.set);
    ImGui::EndPopup();
}

// Returns whether the user asks for the row to go.
bool begin_removable_row(std::string_view words) {
    const float side = ImGui::GetFrameHeight();
    caption(words);
    const Area rest = room();
    ImGui::SetCursorScreenPos({rest.end().x - side, rest.corner.y});
    const bool is_removed = ImGui::Button("×", Vec2(side));
    ImGui::SetCursorScreenPos(rest.corner);
    ImGui::SetNextItemWidth(rest.size.x - side - ImGui::GetStyle().ItemInnerSpacing.x);
    return is_removed;
}

template <class T>
bool draw_list(const Control& control) {
    using List = std::vector<T>;
    const List* list = control.as<List>();
    if (!list) return false;
    if (ImGui::Button(list->size() <= 12 ? "Add" : text("Add (there are {})###Add", list->size()).c_str(),
                      {ImGui::CalcItemWidth(), 0}))
        control.change<List>([](List& target) {
            target.push_back(target.empty() || std::is_same_v<T, Action> ? T() : T(target.back()));
        });
    Field item{.name = control.field.name, .info = control.field.info, .held = &typeid(T)};
    if constexpr (std::is_same_v<T, Asset<Font>>) item = field_of_type<T>(item.name, item.info);
    const auto draw_row = [&](std::size_t row) {
        if constexpr (HasFields<T>) ImGui::Separator();
        if (begin_removable_row(text("    {}", row))) {
            control.change<List>([row](List& target) {
                if (row < target.size()) target.erase(target.begin() + static_cast<std::ptrdiff_t>(row));
            });
        }
        const Setter set = setter_within<List>(
            control.set, [row](List& target) { return row < target.size() ? &target[row] : nullptr; });
        if constexpr (HasFields<T>) {
            ImGui::Dummy({0, ImGui::GetFrameHeight()});
            static const T defaults;
            ImGui::Indent();
            control.form.draw(Codec<T>::fields(), &(*list)[row], &defaults, set);
            ImGui::Unindent();
        } else {
            draw_control({control.form, item, &(*list)[row], set});
        }
    };
    // Its rows differ in height.
    if constexpr (std::is_same_v<T, Action>) {
        for (std::size_t row = 0; row < list->size(); ++row) {
            ImGui::PushID(static_cast<int>(row));
            draw_row(row);
            ImGui::PopID();
        }
        return true;
    }
    const bool scrolls = list->size() * sizeof(T) > 4 * sizeof(Instance) || list->size() > 12;
    if (scrolls) ImGui::BeginChild("items", {0, em(16)});
    for_visible_rows(list->size(), draw_row);
    if (scrolls) ImGui::EndChild();
    if (HasFields<T> && !list->empty()) ImGui::Separator();
    return true;
}

// A cube is all six or none, so the first file that is chosen fills them all.
void draw_faces(const Control& control, const CubeFaces& faces) {
    const auto draw_face = [&](std::size_t side) {
        ImGui::PushID(static_cast<int>(side));
        file_control(control.form.editor, faces.empty() ? "" : faces[side].file, FileKind::panorama,
                     [side, set = control.set](const fs::path& file) {
                         set([=](void* value, References&) {
                             CubeFaces& target = *static_cast<CubeFaces*>(value);
                             if (file.empty()) return target.clear();
                             const Asset<HdrImage> face = load_hdr_image(file);
                             target.resize(6, face);
                             target[side] = face;
                         });
                     });
        ImGui::PopID();
    };
    if (faces.empty()) return draw_face(0);
    ImGui::Dummy({0, ImGui::GetFrameHeight()});
    for (std::size_t side = 0; side < faces.size(); ++side) {
        caption(std::array{"    Right", "    Left", "    Top", "    Bottom", "    Front", "    Back"}[side]);
        draw_face(side);
    }
}

// One of a map's values, which the map need not have yet. It then starts from what is shown.
template <class Map>
void draw_named(const Control& control, const std::string& name, const typename Map::mapped_type& shown,
                const FieldInfo& info, bool slides = false) {
    std::visit(
        [&]<class T>(const T& held) {
            const Field field{.info = info, .held = &typeid(T)};
            const Control own{control.form, field, &held, setter_within<Map>(control.set, [name, held](Map& map) {
                                  if (!map.contains(name) || !std::holds_alternative<T>(map.at(name))) map[name] = held;
                                  return &std::get<T>(map.at(name));
                              })};
            if (!draw_any_numbers(own, slides)) draw_control(own);
        },
        shown);
}

// Returns whether the user asks for it to be reset.
bool field_caption(const std::string& words, std::string_view help, bool is_changed) {
    const Area place = caption(words, help, is_changed ? colors::text : colors::faint);
    if (is_changed && ImGui::IsWindowHovered() && place.contains(pointer()) &&
        ImGui::IsMouseReleased(ImGuiMouseButton_Right))
        ImGui::OpenPopup("reset");
    const float width = ImGui::CalcItemWidth();
    bool resets = false;
    if (ImGui::BeginPopup("reset")) {
        resets = ImGui::MenuItem("Reset");
        ImGui::EndPopup();
    }
    ImGui::SetNextItemWidth(width);
    return resets;
}

// A file may give a whole number for a float, and one number for a vector.
Parameter as_declared(const Parameter& given, const Parameter& declared) {
    return std::visit(
        [&]<class Given, class Declared>(const Given& value, const Declared&) -> Parameter {
            if constexpr (std::is_same_v<Given, Declared> ||
                          (std::is_arithmetic_v<Given> && !std::is_same_v<Declared, Texture>))
                return Declared(value);
            else
                return declared;
        },
        given, declared);
}

void draw_parameters(const Form& form, const Control& control, const Parameters& values) {
    std::set<std::string> drawn;
    for (const Asset<Shader>& shader : form.shaders) {
        if (!shader->fault.empty()) remark("Its parameters come back once the shader is mended.");
        for (const ParameterDescription& parameter : shader->parameters) {
            if (parameter.is_hidden || !drawn.insert(parameter.name).second) continue;
            const std::string& name = parameter.name;
            ImGui::PushID(name.c_str());
            if (field_caption("    " + name, {}, values.contains(name)))
                control.change<Parameters>([name](Parameters& target) { target.erase(name); });
            FieldInfo info{.unit = parameter.is_color ? "linear RGB" : ""};
            if (parameter.range && !parameter.is_color)
                info = {.min = widen(parameter.range->x), .max = widen(parameter.range->y)};
            draw_named<Parameters>(
                control, name,
                values.contains(name) ? as_declared(values.at(name), parameter.initial) : parameter.initial, info,
                parameter.range.has_value());
            ImGui::PopID();
        }
    }
}

void draw_script_values(const Control& control, const ScriptValues& values) {
    if (const auto typed = text_box("##new", "", "Add: name = value"); typed && !typed->empty()) {
        control.set([field = control.field, typed = *typed](void* target, References& references) {
            const std::size_t name_end = typed.find_first_of(" =");
            const std::string words = typed.substr(std::min(typed.find_first_not_of(" =", name_end), typed.size()));
            Json value = words;
            fault_of([&] { value = Json::parse(words); });  // what is not JSON is text
            field.decode(target, Json::Object{{typed.substr(0, name_end), value}}, field.info, references);
        });
    }
    for (const auto& [name, value] : values) {
        ImGui::PushID(name.c_str());
        if (begin_removable_row("    " + name))
            control.change<ScriptValues>([name](ScriptValues& target) { target.erase(name); });
        draw_named<ScriptValues>(control, name, value, {});
        ImGui::PopID();
    }
}

void draw_control(const Control& control) {
    if (!control.field.info.choices.empty()) return draw_choice(control);
    if (const auto* color = control.as<Rgba8>()) return draw_encoded_color(control, *color);
    if (const auto* entity = control.as<Entity>()) return draw_entity(control, *entity);
    if (const auto* texture = control.as<Texture>()) return draw_texture(control, *texture);
    if (const auto* faces = control.as<CubeFaces>()) return draw_faces(control, *faces);
    if (const auto* values = control.as<ScriptValues>()) return draw_script_values(control, *values);
    if (const auto* is_on = control.as<bool>()) {
        if (bool next = *is_on; ImGui::Checkbox("##switch", &next)) control.assign(next);
    } else if (const auto* words = control.as<std::string>()) {
        if (draw_name_in_model(control, *words) || draw_input_name(control, *words)) return;
        if (const std::optional<std::string> typed = text_box("##text", *words)) control.assign(*typed);
    } else if (!(draw_any_numbers(control) || draw_rotation<Quat>(control) || draw_rotation<DQuat>(control) ||
                 draw_file(control) || draw_list<int>(control) || draw_list<float>(control) ||
                 draw_list<double>(control) || draw_list<Vec2>(control) || draw_list<Vec4>(control) ||
                 draw_list<std::string>(control) || draw_list<Entity>(control) || draw_list<Instance>(control) ||
                 draw_list<Asset<Font>>(control) || draw_list<BlendPoint>(control) ||
                 draw_list<AnimationLayer>(control) || draw_list<Action>(control))) {
        warn(text("the editor has no control for the field \"{}\"", control.field.name));
        ImGui::NewLine();
    }
}

}  // namespace

Setter setter_within(const Setter& set, const Field& field) {
    return setter_within<char>(set, [&field](char& owner) { return const_cast<void*>(field.member(&owner)); });
}

void Form::draw(Fields fields, const void* owner, const void* defaults, const Setter& set) const {
    Form form = *this;
    std::vector<Asset<Shader>> beside;
    for (const Field& field : fields) {
        const auto* shader = Control{form, field, field.member(owner)}.as<Asset<Shader>>();
        if (shader && *shader) beside.push_back(*shader);
    }
    if (!beside.empty()) form.shaders = beside;
    References references{editor.scene()};
    for (const Field& field : fields) {
        if (has_effect(fields, field, owner, references)) form.draw(field, owner, defaults, set);
    }
}

void Form::draw(const Field& field, const void* owner, const void* defaults, const Setter& set) const {
    const Control control{*this, field, field.member(owner), setter_within(set, field)};
    const void* usual = defaults ? field.member(defaults) : nullptr;
    std::string_view name = field.name;
    if (name.starts_with(prefix) && name != prefix && !prefix.empty()) name.remove_prefix(prefix.size() + 1);
    if (name.ends_with(prefix) && !prefix.empty() && name != prefix) name.remove_suffix(prefix.size() + 1);
    ImGui::PushID(field.name.data(), field.name.data() + field.name.size());
    if (const auto* parameters = control.as<Parameters>()) {
        draw_parameters(*this, control, *parameters);
    } else if (field.nested && !control.as<Texture>()) {
        ImGui::AlignTextToFramePadding();
        const bool is_open = ImGui::TreeNodeEx(caption_of(name).c_str(), ImGuiTreeNodeFlags_SpanAvailWidth);
        tooltip(field.info.help);
        if (is_open) {
            draw(field.nested(), control.value, usual, control.set);
            ImGui::TreePop();
        }
    } else {
        const std::string help =
            field.info.unit.empty() ? std::string(field.info.help) : text("{} ({})", field.info.help, field.info.unit);
        if (field_caption(caption_of(name), help, usual && !field.equal(control.value, usual)))
            control.set([&field, usual](void* target, References&) { field.copy(target, usual); });
        draw_control(control);
    }
    ImGui::PopID();
}

}  // namespace lambent::editor
