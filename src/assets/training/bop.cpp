// The format of the BOP benchmark for object pose (Hodaň et al. 2018). Lengths are in millimetres.
#include <algorithm>
#include <glm/gtc/constants.hpp>

#include "assets/images/codecs.h"
#include "assets/training/formats.h"
#include "core/fields.h"
#include "lambent/observer.h"

namespace lambent {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t images_in_a_scene = 1000;

struct RigidModel {
    std::vector<Vec3> positions;
    std::vector<glm::uvec3> faces;
};

// Rounding leaves two copies of one object with the same matrix, however each is posed, and so with one model.
DMat4 rounded(DMat4 matrix) {
    const double largest = std::max({length(matrix[0]), length(matrix[1]), length(matrix[2])});
    const double step = std::exp2(std::floor(std::log2(1.1 * largest)) - 14.0);
    for (int column = 0; column < 4; ++column) {
        const double quantum = column < 3 ? step : 0x1p-18;
        matrix[column] = round(matrix[column] / quantum) * quantum + 0.0;  // which also makes -0 into 0
    }
    return matrix;
}

std::string key_of(const ObjectLabel& label) {
    std::size_t hash = std::hash<std::string>()(label.category);
    const auto add = [&](const auto& values) {
        hash = 1099511628211u * hash + std::hash<std::string_view>()(as_text(bytes_of(values)));
    };
    for (const auto& [geometry, rigid_from_part] : label.parts) {
        add(geometry->positions);
        add(geometry->indices);
        add(std::array{rounded(rigid_from_part)});
    }
    return text("{:016x}", hash);
}

RigidModel model_of(const ObjectLabel& label) {
    RigidModel model;
    for (const auto& [geometry, rigid_from_part] : label.parts) {
        const DMat4 matrix = rounded(rigid_from_part);
        const auto first = static_cast<std::uint32_t>(model.positions.size());
        for (const Vec3& position : geometry->positions)
            model.positions.emplace_back(1000.0 * matrix * DVec4(position, 1));
        const std::size_t flip = determinant(matrix) < 0.0;
        const std::vector<std::uint32_t>& index = geometry->indices;
        for (std::size_t i = 0; geometry->topology == Topology::triangles && i + 2 < index.size(); i += 3)
            model.faces.push_back(first + glm::uvec3(index[i], index[i + 1 + flip], index[i + 2 - flip]));
    }
    return model;
}

std::string ply_of(const RigidModel& model) {
    std::string ply = text(
        "ply\nformat binary_little_endian 1.0\nelement vertex {}\nproperty float x\nproperty float y\nproperty float "
        "z\n"
        "element face {}\nproperty list uchar int vertex_indices\nend_header\n",
        model.positions.size(), model.faces.size());
    ply += as_text(bytes_of(model.positions));
    for (const glm::uvec3& face : model.faces) ply.append("\3").append(as_text(bytes_of(std::array{face})));
    return ply;
}

// The two farthest points along each of many axes. One axis is within 6 degrees of the true one, which gives 0.5%.
double diameter_of(std::span<const Vec3> points) {
    constexpr int axes = 512;
    float longest = 0.0f;
    for (int i = 0; i < axes && !points.empty(); ++i) {
        const float height = (static_cast<float>(i) + 0.5f) / axes;
        const float turn = glm::two_pi<float>() * glm::golden_ratio<float>() * static_cast<float>(i);
        const Vec3 axis(std::sqrt(1.0f - height * height) * Vec2(std::cos(turn), std::sin(turn)), height);
        const auto [low, high] = std::ranges::minmax(points, {}, [&](const Vec3& point) { return dot(point, axis); });
        longest = std::max(longest, distance(low, high));
    }
    return longest;
}

Json info_of(const RigidModel& model, const std::string& category) {
    Bounds box;
    for (const Vec3& position : model.positions) box.add(DVec3(position));
    const DVec3 size = box.max - box.min;
    return Json::Object{{"name", category},   {"diameter", diameter_of(model.positions)},
                        {"min_x", box.min.x}, {"min_y", box.min.y},
                        {"min_z", box.min.z}, {"size_x", size.x},
                        {"size_y", size.y},   {"size_z", size.z}};
}

fs::path kept_model(const TrainingSet& set, const std::string& key, const char* extension) {
    return records_folder(set) / "models" / (key + extension);
}

fs::path mask_file(const TrainingSet& set, std::size_t number, const char* kind, std::size_t object) {
    const auto [scene, name] = bop_place(set, number);
    return scene / kind / text("{}_{:06}.png", name, object);
}

void save_mask(const Mask& mask, Size size, const fs::path& file) {
    std::vector<std::uint8_t> values = mask.whole(size).pixels;
    for (std::uint8_t& value : values) value *= 255;
    update_file(file, as_text(encode_png(Samples<std::uint8_t>{size, values})));
}

// Gives the millimetres in one step, which is the least power of two at which the farthest depth fits in 16 bits.
double save_depth(const Pixels<float>& depth, const fs::path& file) {
    const float farthest = std::ranges::fold_left(depth.pixels, 65.0f, std::ranges::max);
    const float step = std::exp2(std::ceil(std::log2(farthest / 65.0f)));
    Channels scaled{depth};
    for (float& metres : scaled.depth.pixels) metres /= step;
    save_channel(scaled, Channel::depth, file);
    return step;
}

void add_pose(Json::Object& out, const Json& rows, const char* suffix) {
    Json::Array rotation;
    Json::Array translation;
    for (const Json& row : rows.items().first(3)) {
        rotation.append_range(row.items().first(3));
        translation.emplace_back(1000.0 * row.items()[3].number());
    }
    out.emplace_back(text("cam_R_{}", suffix), std::move(rotation));
    out.emplace_back(text("cam_t_{}", suffix), std::move(translation));
}

Json camera_of(const Json& record) {
    const DVec4 k = decode_vector(record["intrinsics"], 4);
    Json::Object camera{{"cam_K", Json::Array{k.x, 0.0, k.z, 0.0, k.y, k.w, 0.0, 0.0, 1.0}},
                        {"depth_scale", record["depth_scale"]}};
    add_pose(camera, record["camera_from_world"], "w2c");
    return camera;
}

Json coverage_of(const Json& object) {
    const Json& visible = object["visible"];
    const Json& amodal = object["amodal"];
    return Json::Object{
        {"bbox_obj", amodal["box"]},           {"bbox_visib", visible["box"] ? visible["box"] : Json::Array(4, -1.0)},
        {"px_count_all", amodal["pixels"]},    {"px_count_valid", amodal["pixels"]},
        {"px_count_visib", visible["pixels"]}, {"visib_fract", object["visible_share"]}};
}

// The first model of each class has the class's number. Any others, of another shape or scale, follow all those.
std::map<std::string, std::size_t> number_models(const SetContents& contents) {
    std::map<std::string, std::size_t> numbers;
    std::vector<bool> is_taken(contents.classes.size());
    std::size_t last = contents.classes.size();
    for (const std::size_t number : contents.numbers) {
        const Json record = contents.record(number);
        for (const auto& [object, key] : std::views::zip(record["objects"].items(), record["models"].items())) {
            if (numbers.contains(key.string())) continue;
            const std::optional<std::size_t> category = contents.class_of(object);
            numbers[key.string()] = category && !is_taken[*category] ? *category + 1 : ++last;
            if (category) is_taken[*category] = true;
        }
    }
    return numbers;
}

void list_models(const TrainingSet& set, const std::map<std::string, std::size_t>& numbers) {
    std::map<std::size_t, std::string> keys;
    for (const auto& [key, number] : numbers) keys[number] = key;
    Json::Object infos;
    for (const auto& [number, key] : keys) {
        Bytes ply;
        {
            const Observing unseen(nullptr);
            const fs::path kept = kept_model(set, key, ".ply");
            ply = within(kept.string(), [&] { return read_file(kept); });
            infos.emplace_back(std::to_string(number), load_json(kept_model(set, key, ".json")));
        }
        update_file(set.place / "models" / text("obj_{:06}.ply", number), as_text(ply));
    }
    update_file(set.place / "models" / "models_info.json", Json(infos).dump() + "\n");
}

}  // namespace

std::pair<fs::path, std::string> bop_place(const TrainingSet& set, std::size_t number) {
    return {set.place / "train_pbr" / text("{:06}", number / images_in_a_scene),
            text("{:06}", number % images_in_a_scene)};
}

void add_bop_files(const TrainingSet& set, std::size_t number, const Labels& labels, const Channels& channels,
                   Json::Object& record) {
    if (labels.intrinsics == DVec4(0.0) ||
        std::ranges::any_of(labels.camera.distortion, [](float k) { return k != 0; }))
        fail("{}: BOP's cameras are pinholes, with perspective and no distortion", set.place.string());
    record.emplace_back("depth_scale", save_depth(channels.depth, set.files_of(number)[1]));
    Json::Array keys;
    for (const ObjectLabel& label : labels.objects) {
        save_mask(label.amodal, labels.size, mask_file(set, number, "mask", keys.size()));
        save_mask(label.visible, labels.size, mask_file(set, number, "mask_visib", keys.size()));
        const std::string key = key_of(label);
        keys.emplace_back(key);
        if (exists(kept_model(set, key, ".json"))) continue;
        const RigidModel model = model_of(label);
        update_file(kept_model(set, key, ".ply"), ply_of(model));
        save_json(info_of(model, label.category), kept_model(set, key, ".json"));
    }
    record.emplace_back("models", std::move(keys));
}

std::vector<fs::path> bop_masks(const TrainingSet& set, std::size_t number) try {
    if (set.format != SetFormat::bop) return {};
    std::vector<fs::path> masks;
    const Json record = SetContents{set}.record(number);
    for (std::size_t object = 0; object < record["objects"].items().size(); ++object) {
        for (const char* kind : {"mask", "mask_visib"}) masks.push_back(mask_file(set, number, kind, object));
    }
    return masks;
} catch (const Error&) {
    return {};
}

// A mask is found by its object's place in the list, so no object is left out, whatever its class.
void list_bop(const SetContents& contents) {
    const std::map<std::string, std::size_t> models = number_models(contents);
    list_models(contents.set, models);
    const auto share_scene = [](std::size_t a, std::size_t b) {
        return a / images_in_a_scene == b / images_in_a_scene;
    };
    for (const auto numbers : contents.numbers | std::views::chunk_by(share_scene)) {
        std::map<std::string, Json::Object> files;
        for (const std::size_t number : numbers) {
            const Json record = contents.record(number);
            Json::Array poses;
            Json::Array coverages;
            for (const auto& [object, key] : std::views::zip(record["objects"].items(), record["models"].items())) {
                Json::Object pose{{"obj_id", json_number(models.at(key.string()))}};
                add_pose(pose, object["camera_from_object"], "m2c");
                poses.emplace_back(std::move(pose));
                coverages.push_back(coverage_of(object));
            }
            const std::string name = std::to_string(number % images_in_a_scene);
            files["scene_camera.json"].emplace_back(name, camera_of(record));
            files["scene_gt.json"].emplace_back(name, std::move(poses));
            files["scene_gt_info.json"].emplace_back(name, std::move(coverages));
        }
        for (auto& [name, images] : files)
            update_file(bop_place(contents.set, numbers[0]).first / name, Json(std::move(images)).dump() + "\n");
    }
    const Json first = contents.record(contents.numbers[0]);
    const DVec4 k = decode_vector(first["intrinsics"], 4);
    const Json camera = Json::Object{{"fx", k.x},
                                     {"fy", k.y},
                                     {"cx", k.z},
                                     {"cy", k.w},
                                     {"width", first["width"]},
                                     {"height", first["height"]},
                                     {"depth_scale", first["depth_scale"]}};
    update_file(contents.set.place / "camera.json", camera.dump() + "\n");
}

}  // namespace lambent
