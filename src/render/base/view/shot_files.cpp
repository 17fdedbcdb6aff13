// transforms.json, as NeRF, Instant NGP and Nerfstudio write it. Its cameras look down -Z with +Y up, as ours do, but
// its pixels are counted from the picture's corner.
#include <ranges>
#include "core/files.h"
#include "render/base/view/view.h"
#include "scene/tables.h"

namespace lambent {
namespace {

constexpr std::string_view coefficient_names[] = {"k1", "k2", "p1", "p2", "k3", "k4", "k5", "k6"};

Transform read_pose(const Json& rows) {
    DMat4 matrix(1.0);
    if (rows.items().size() != 3 && rows.items().size() != 4) fail("it must have 3 or 4 rows");
    for (int row = 0; row < 3; ++row) {
        const std::span numbers = rows.items()[row].items();
        if (numbers.size() != 4) fail("each row must have 4 numbers");
        for (int column = 0; column < 4; ++column) matrix[column][row] = numbers[column].number();
    }
    if (!(determinant(DMat3(matrix)) > 0.0)) fail("it mirrors or flattens, and so is no camera's pose");
    const Transform pose = Transform::from_matrix(matrix);
    return {pose.translation, pose.rotation};
}

// What a frame leaves out, it shares with the others.
struct FrameReader {
    const Json& root;
    const Json& frame;

    const Json& operator[](std::string_view key) const { return frame[key] ? frame[key] : root[key]; }
    double number(std::string_view key, double fallback) const {
        return within(key, [&] { return (*this)[key].number_or(fallback); });
    }
    double focal(std::string_view axis, double side) const {
        const double angle = number(text("camera_angle_{}", axis), 0.0);
        return number(text("fl_{}", axis), angle > 0.0 ? 0.5 * side / std::tan(0.5 * angle) : 0.0);
    }
};

// In OpenCV's order. Nerfstudio's own list runs k1, k2, k3, k4, p1, p2, and its k4 is the next term of the polynomial.
// In OpenCV's rational model, which COLMAP calls FULL_OPENCV, k4 to k6 divide.
std::vector<float> read_distortion(const FrameReader& frame, bool is_rational) {
    std::vector<float> numbers;
    for (const std::string_view name : coefficient_names)
        numbers.push_back(static_cast<float>(frame.number(name, 0.0)));
    const auto has_own = [&](std::string_view name) { return static_cast<bool>(frame.frame[name]); };
    if (const Json& list = frame["distortion_params"];
        list && (has_own("distortion_params") || std::ranges::none_of(coefficient_names, has_own))) {
        within("distortion_params", [&] {
            if (list.items().size() != 6) fail("it must be the six numbers k1, k2, k3, k4, p1, p2");
            numbers.clear();
            for (const int index : {0, 1, 4, 5, 2, 3})
                numbers.push_back(static_cast<float>(list.items()[index].number()));
        });
        is_rational = false;
    }
    while (!numbers.empty() && numbers.back() == 0.0f) numbers.pop_back();
    if (numbers.size() == 6 && !is_rational) {
        fail(
            "k4: Nerfstudio's term in the eighth power of the radius is not modelled; if it is the k4 of OpenCV's "
            "rational model, give the camera_model FULL_OPENCV");
    }
    return numbers;
}

// Trailing zeros say nothing, and would only keep Nerfstudio from reading the file.
std::span<const float> distortion_of(const Camera& camera) {
    std::span numbers(camera.distortion);
    while (numbers.size() > 5 && numbers.back() == 0.0f) numbers = numbers.first(numbers.size() - 1);
    return numbers;
}

bool is_rational(const Shot& shot) {
    return distortion_of(shot.viewpoint.camera).size() > 5;
}

Shot read_shot(const FrameReader& frame, std::optional<Size> size) {
    const std::string model = frame["camera_model"].string_or("OPENCV");
    if (frame["is_fisheye"].boolean_or(false) || model.contains("FISHEYE") ||
        !(model.contains("OPENCV") || model.contains("PINHOLE") || model.contains("RADIAL")))
        fail("camera_model: only pinholes and OpenCV's standard lens are modelled");
    const Size usual = size.value_or(RenderOptions().size);
    const glm::dvec2 own(frame.number("w", usual.width), frame.number("h", usual.height));
    if (std::min(own.x, own.y) < 1.0 || std::max(own.x, own.y) > 1e6) fail("w and h are not a picture's size");
    glm::dvec2 focal(frame.focal("x", own.x), frame.focal("y", own.y));
    focal = {focal.x > 0.0 ? focal.x : focal.y, focal.y > 0.0 ? focal.y : focal.x};
    if (!(focal.x > 0.0)) fail("it has no fl_x and no camera_angle_x");
    const glm::dvec2 principal(frame.number("cx", 0.5 * own.x), frame.number("cy", 0.5 * own.y));

    Shot shot{.size = size.value_or(Size(own.x, own.y)), .picture = frame["file_path"].string_or("")};
    const glm::dvec2 scale = glm::dvec2(shot.size.width, shot.size.height) / own;
    if (std::abs(scale.x * own.y - shot.size.height) > 1.0 + scale.x)
        fail("its picture is {}x{}, which has another shape than {}x{}", own.x, own.y, usual.width, usual.height);
    Camera& camera = shot.viewpoint.camera;
    camera.intrinsics = DVec4(scale * focal, scale * principal - 0.5);
    camera.distortion = read_distortion(frame, model == "FULL_OPENCV");
    shot.viewpoint.pose = within("transform_matrix", [&] { return read_pose(frame.frame["transform_matrix"]); });
    Codec<Camera>::check(camera);
    return shot;
}

Json::Object describe_camera(const Shot& shot) {
    const Camera& camera = shot.viewpoint.camera;
    if (camera.projection != Projection::perspective)
        fail("it cannot hold {} camera", camera.is_panoramic() ? "a panoramic" : "an orthographic");
    const auto [focal, principal] = pinhole_of(camera, shot.size);
    const glm::dvec2 size(shot.size.width, shot.size.height);
    const glm::dvec2 angles = 2.0 * atan(0.5 * size / focal);
    Json::Object object{{"camera_model", is_rational(shot) ? "FULL_OPENCV" : "OPENCV"},
                        {"w", size.x},
                        {"h", size.y},
                        {"fl_x", focal.x},
                        {"fl_y", focal.y},
                        {"cx", principal.x},
                        {"cy", principal.y},
                        {"camera_angle_x", angles.x},
                        {"camera_angle_y", angles.y}};
    for (const auto& [name, value] : std::views::zip(coefficient_names, distortion_of(camera)))
        object.emplace_back(name, widen(value));
    return object;
}

}  // namespace

std::vector<Shot> load_shots(const std::filesystem::path& file, std::optional<Size> size) {
    return within(file.string(), [&] {
        const Json root = Json::parse(as_text(read_file(file)));
        std::vector<Shot> shots;
        for (const Json& frame : within("frames", [&] { return root["frames"].items(); })) {
            shots.push_back(within(text("frame {}", shots.size()), [&] { return read_shot({root, frame}, size); }));
            shots.back().picture = (file.parent_path() / shots.back().picture).lexically_normal();
        }
        if (shots.empty()) fail("it has no \"frames\"");
        return shots;
    });
}

void save_shots(std::span<const Shot> shots, const std::filesystem::path& file) {
    within(file.string(), [&] {
        const bool is_shared = std::ranges::all_of(shots, [&](const Shot& shot) {
            return shot.size == shots[0].size &&
                   equal_fields(Codec<Camera>::fields(), &shot.viewpoint.camera, &shots[0].viewpoint.camera);
        });
        Json::Array frames;
        for (const Shot& shot : shots) {
            const std::filesystem::path picture =
                shot.picture.empty() ? ""
                                     : absolute(shot.picture)
                                           .lexically_normal()
                                           .lexically_relative(absolute(file).lexically_normal().parent_path());
            Json::Object frame{{"file_path", picture.string()},
                               {"transform_matrix", rows_of(shot.viewpoint.pose.matrix())}};
            if (!is_shared) frame.append_range(describe_camera(shot));
            frames.emplace_back(std::move(frame));
        }
        Json::Object root = is_shared && !shots.empty() ? describe_camera(shots[0]) : Json::Object();
        // Nerfstudio looks for the model here alone.
        if (!is_shared)
            root.emplace_back("camera_model", std::ranges::any_of(shots, is_rational) ? "FULL_OPENCV" : "OPENCV");
        root.emplace_back("frames", std::move(frames));
        write_file(file, bytes_of(Json(std::move(root)).dump() + "\n"));
    });
    if (std::ranges::any_of(shots, is_rational))
        warn(text("{}: a lens with k4, k5 or k6 is saved as FULL_OPENCV, which Nerfstudio refuses", file.string()));
}

}  // namespace lambent
