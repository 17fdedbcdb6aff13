// COCO's format for detection, instance segmentation and keypoints.
#include "assets/training/formats.h"
#include "core/text.h"

namespace lambent {
namespace {

// A category has one list of keypoints, which is that of all its objects' joints.
class Skeleton {
public:
    void learn(std::span<const Json> keypoints) {
        const std::vector<std::string> names = names_of(keypoints);
        for (const std::string& name : names) {
            if (places_.try_emplace(name, names_.size()).second) names_.emplace_back(name);
        }
        for (const auto& [name, keypoint] : std::views::zip(names, keypoints)) {
            if (const double parent = keypoint["parent"].number(); parent >= 0)
                parents_.try_emplace(places_.at(name), places_.at(names.at(static_cast<std::size_t>(parent))));
        }
    }

    void describe(Json::Object& category) const {
        Json::Array bones;
        for (const auto& [child, parent] : parents_)
            bones.emplace_back(Json::Array{json_number(parent + 1), json_number(child + 1)});
        if (!names_.empty()) category.append_range(Json::Object{{"keypoints", names_}, {"skeleton", bones}});
    }

    void annotate(std::span<const Json> keypoints, Json::Object& annotation) const {
        if (names_.empty()) return;
        Json::Array numbers(3 * names_.size(), 0.0);
        std::size_t count = 0;
        for (const auto& [name, keypoint] : std::views::zip(names_of(keypoints), keypoints)) {
            if (keypoint["visibility"].count() == 0) continue;
            Json* own = &numbers[3 * places_.at(name)];
            *std::ranges::copy(keypoint["pixel"].items(), own).out = keypoint["visibility"];
            ++count;
        }
        annotation.append_range(Json::Object{{"keypoints", numbers}, {"num_keypoints", json_number(count)}});
    }

private:
    // One that repeats is numbered from its second use.
    static std::vector<std::string> names_of(std::span<const Json> keypoints) {
        std::vector<std::string> names;
        std::map<std::string, int> uses;
        for (const Json& keypoint : keypoints) {
            const std::string& name = keypoint["name"].string();
            names.push_back(++uses[name] > 1 ? text("{}#{}", name, uses[name]) : name);
        }
        return names;
    }

    Json::Array names_;
    std::map<std::string, std::size_t> places_;
    std::map<std::size_t, std::size_t> parents_;
};

// The list is kept as text, which takes a fraction of the memory.
void append_line(std::string& list, const Json& item) {
    list += list.empty() ? "\n" : ",\n";
    bool is_indent = false;
    for (const char letter : item.dump()) {
        is_indent = letter == '\n' || (is_indent && letter == ' ');
        if (!is_indent) list += letter;
    }
}

Json::Object annotation_of(const Json& object, std::size_t id, std::size_t image, std::size_t category) {
    const Json& visible = object["visible"];
    const Json& amodal = object["amodal"];
    return {{"id", json_number(id)},
            {"image_id", json_number(image)},
            {"category_id", json_number(category + 1)},
            {"iscrowd", 0.0},
            {"area", visible["pixels"]},
            {"bbox", visible["box"]},
            {"segmentation", visible["mask"]},
            {"amodal_bbox", amodal["box"]},
            {"amodal_segmentation", amodal["mask"]},
            {"visible_share", object["visible_share"]},
            {"camera_from_object", object["camera_from_object"]},
            {"scale", object["scale"]},
            {"box_3d", object["box_3d"]}};
}

}  // namespace

void list_coco(const SetContents& contents) {
    std::vector<Skeleton> skeletons(contents.classes.size());
    for (const std::size_t number : contents.numbers) {
        for (const Json record = contents.record(number); const Json& object : record["objects"].items()) {
            if (const auto category = contents.class_of(object))
                skeletons[*category].learn(object["keypoints"].items());
        }
    }

    std::string images;
    std::string annotations;
    std::size_t count = 0;
    for (const std::size_t number : contents.numbers) {
        const Json record = contents.record(number);
        Json::Object image{{"id", json_number(number)}, {"file_name", record["picture"]}};
        for (const char* key : {"width", "height", "intrinsics", "distortion", "camera_from_world"})
            image.emplace_back(key, record[key]);
        append_line(images, image);
        for (const Json& object : record["objects"].items()) {
            const std::optional<std::size_t> category = contents.class_of(object);
            if (!category || !object["visible"]["box"]) continue;
            Json::Object annotation = annotation_of(object, ++count, number, *category);
            skeletons[*category].annotate(object["keypoints"].items(), annotation);
            append_line(annotations, annotation);
        }
    }

    std::string categories;
    for (const auto& [index, name] : std::views::enumerate(contents.classes)) {
        Json::Object category{{"id", json_number(index + 1)}, {"name", name}, {"supercategory", name}};
        skeletons[index].describe(category);
        append_line(categories, category);
    }
    update_file(contents.set.place,
                text("{{\"info\": {{\"description\": \"Rendered by Lambent\"}},\n\"licenses\": [],\n"
                     "\"categories\": [{}],\n\"images\": [{}],\n\"annotations\": [{}]}}\n",
                     categories, images, annotations));
}

}  // namespace lambent
