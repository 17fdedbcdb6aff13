#include "sheet.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/math.h"

namespace lambent::cli {
namespace {

constexpr std::uint32_t widest_thumbnail = 320;
constexpr std::uint32_t widest_sheet = 8000;  // of thumbnails, without the gaps
constexpr std::uint32_t gap = 6;
constexpr std::uint32_t caption_height = 36;  // two lines
constexpr float caption_size = 12.0f;
constexpr Rgba8 caption_color{225, 225, 225, 255};
constexpr Rgba8 failure_color{255, 110, 100, 255};

struct Cell {
    const Image* picture = nullptr;
    std::string caption;
    bool has_failed = false;
};

std::uint32_t columns_for(std::size_t cells) {
    return static_cast<std::uint32_t>(std::ceil(std::sqrt(std::max(cells, 1uz))));
}

std::vector<Cell> cells_of(std::span<const Outcome> outcomes) {
    std::vector<Cell> cells;
    // Downloads are often told apart only by their folders.
    const bool has_one_folder = std::ranges::all_of(
        outcomes, [&](const Outcome& other) { return other.input.parent_path() == outcomes[0].input.parent_path(); });
    for (const Outcome& outcome : outcomes) {
        const std::filesystem::path parent = outcome.input.parent_path();
        const std::filesystem::path folder = parent.parent_path().filename() / parent.filename();
        const std::string name = outcome.input.filename().string() + (has_one_folder ? "" : "\n" + folder.string());
        if (outcome.thumbnails.empty()) cells.push_back({nullptr, name, outcome.error.has_value()});
        for (const auto& [frame, picture] : outcome.thumbnails) {
            cells.push_back({&picture, outcome.thumbnails.size() > 1 ? name + "\nframe " + std::to_string(frame) : name,
                             outcome.error.has_value()});
        }
    }
    return cells;
}

}  // namespace

bool is_on_sheet(const Arguments& batch, std::span<const Job> jobs, std::size_t frame) {
    return !batch.sheet.empty() && (frame == 0 || jobs.size() == 1);
}

// The mean of each block of pixels, in linear light and weighted by alpha.
Image thumbnail_of(const Image& picture, std::span<const Job> jobs) {
    const std::uint32_t columns = columns_for(jobs.size() == 1 ? jobs[0].frame_count : jobs.size());
    const std::uint32_t side = std::clamp(widest_sheet / columns, 1u, widest_thumbnail);
    const auto [width, height] = picture.size;
    const double scale = std::min(1.0, static_cast<double>(side) / std::max(width, height));
    const auto scaled = [&](std::uint32_t length) { return std::max<std::uint32_t>(std::lround(scale * length), 1); };
    Pixels<Vec4> sums({scaled(width), scaled(height)});
    Pixels<float> counts(sums.size);
    for (std::size_t y = 0; y < height; ++y) {
        for (std::size_t x = 0; x < width; ++x) {
            const Vec4 pixel = Vec4(picture.at(x, y)) / 255.0f;
            const std::size_t column = x * sums.size.width / width;
            const std::size_t row = y * sums.size.height / height;
            sums.at(column, row) +=
                pixel.a * Vec4(linear_from_srgb(pixel.r), linear_from_srgb(pixel.g), linear_from_srgb(pixel.b), 1.0f);
            counts.at(column, row) += 1.0f;
        }
    }
    Image small(sums.size);
    for (const auto& [pixel, sum, count] : std::views::zip(small.pixels, sums.pixels, counts.pixels)) {
        const Vec3 mean = Vec3(sum) / std::max(sum.a, 1e-6f);
        pixel = round(
            255.0f * Vec4(srgb_from_linear(mean.r), srgb_from_linear(mean.g), srgb_from_linear(mean.b), sum.a / count));
    }
    return small;
}

// The UI draws the captions, and the pictures are pasted between them.
void save_sheet(std::span<const Outcome> outcomes, const Arguments& batch) {
    const std::vector<Cell> cells = cells_of(outcomes);
    glm::uvec2 room(1);
    for (const Cell& cell : cells) {
        if (cell.picture) room = max(room, glm::uvec2(cell.picture->size.width, cell.picture->size.height));
    }
    const std::uint32_t columns = columns_for(cells.size());
    room.x = std::max(room.x, std::min(128u, widest_sheet / columns));  // for the caption
    const glm::uvec2 pitch = room + glm::uvec2(gap, caption_height);
    const auto corner_of = [&](std::size_t cell) { return gap + pitch * glm::uvec2(cell % columns, cell / columns); };

    Scene scene;
    scene.settings.antialiasing = Antialiasing::none;
    scene.settings.sky.source = SkySource::none;
    scene.settings.background = {BackgroundMode::color, Vec3(0.15f)};
    const Entity canvas = scene.add("sheet", UiCanvas{.scaling = CanvasScaling::native});
    for (const auto& [index, cell] : std::views::enumerate(cells)) {
        const Entity box = scene.create({}, canvas);
        scene.set(box, Widget{.offset = corner_of(index) + glm::uvec2(0, room.y),
                              .size = Vec2(room.x, caption_height),
                              .clips = true});
        const Entity caption = scene.create({}, box);
        scene.set(caption, Widget{.size = Vec2(room.x, caption_height)});
        scene.set(caption, Label{.text = cell.caption,
                                 .size = caption_size,
                                 .color = cell.has_failed ? failure_color : caption_color,
                                 .vertical_align = TextAlign::start,
                                 .wraps = false});
    }
    const auto rows = static_cast<std::uint32_t>(divide_up<std::size_t>(cells.size(), columns));
    Image sheet =
        Renderer(batch.renderer).render(scene, {.size = {gap + columns * pitch.x, gap + rows * pitch.y}}).image;

    for (const auto& [index, cell] : std::views::enumerate(cells)) {
        if (!cell.picture) continue;
        const auto [width, height] = cell.picture->size;
        const glm::uvec2 corner = corner_of(index) + (room - glm::uvec2(width, height)) / 2u;
        for (std::size_t y = 0; y < height; ++y) {
            for (std::size_t x = 0; x < width; ++x) {
                const Vec4 over = cell.picture->at(x, y);
                Rgba8& under = sheet.at(corner.x + x, corner.y + y);
                under = Rgba8(round(mix(Vec3(under), Vec3(over), over.a / 255.0f)), 255);
            }
        }
    }
    save_image(sheet, batch.sheet);
}

}  // namespace lambent::cli
