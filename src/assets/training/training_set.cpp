#include <algorithm>
#include <charconv>
#include <set>

#include "assets/training/formats.h"
#include "core/files.h"
#include "core/text.h"
#include "lambent/observer.h"
#include "platform/files.h"

namespace lambent {
namespace {

namespace fs = std::filesystem;

fs::path record_file(const TrainingSet& set, std::size_t number) {
    return records_folder(set) / text("{:06}.json", number);
}

std::vector<std::size_t> numbers_in(const fs::path& folder) {
    std::vector<std::size_t> numbers;
    for (const fs::path& file : fs::directory_iterator(folder)) {
        const std::string name = file.filename().string();
        std::size_t number = 0;
        const char* rest = std::from_chars(name.data(), name.data() + name.size(), number).ptr;
        if (rest == std::string_view(".json")) numbers.push_back(number);
    }
    std::ranges::sort(numbers);
    return numbers;
}

// Those that are given, or else all that the images have.
std::vector<std::string> classes_of(const SetContents& contents, std::span<const std::string> given) {
    std::set<std::string> found;
    for (const std::size_t number : contents.numbers) {
        for (const Json record = contents.record(number); const Json& object : record["objects"].items())
            found.insert(object["class"].string());
    }
    if (given.empty()) return {std::from_range, found};
    for (const std::string& name : given) {
        if (std::ranges::count(given, name) > 1) fail("the class \"{}\" is given twice", name);
        found.erase(name);
    }
    if (!found.empty()) warn(text("these classes are not among those given, so they are left out: {}", join(found)));
    return {std::from_range, given};
}

}  // namespace

fs::path records_folder(const TrainingSet& set) {
    if (set.format != SetFormat::coco) return set.place / ".labels";
    return set.place.parent_path() / ("." + set.place.stem().string() + ".labels");
}

void make_folder_for(const fs::path& file) {
    std::error_code error;
    create_directories("." / file.parent_path(), error);
    if (error) fail("{}: its folder cannot be made: {}", file.string(), error.message());
}

void update_file(const fs::path& file, std::string_view contents) {
    make_folder_for(file);
    within(file.string(), [&] {
        const auto holds_it = [&] {
            const Observing unseen(nullptr);  // it is no input
            return as_text(read_file(file)) == contents;
        };
        if (std::error_code missing; file_size(file, missing) != contents.size() || !holds_it())
            write_file(file, bytes_of(contents));
    });
}

Json SetContents::record(std::size_t number) const {
    const Observing unseen(nullptr);
    return load_json(record_file(set, number));
}

std::optional<std::size_t> SetContents::class_of(const Json& object) const {
    const auto found = std::ranges::find(classes, object["class"].string());
    return found == classes.end() ? std::nullopt : std::optional(found - classes.begin());
}

fs::path TrainingSet::picture_of(std::size_t number) const {
    if (format == SetFormat::bop) {
        const auto [scene, name] = bop_place(*this, number);
        return scene / "rgb" / (name + ".png");
    }
    // Several COCO files often share a folder, each with a folder of pictures of its own name.
    const fs::path folder = format == SetFormat::coco ? fs::path(place).replace_extension() : place / "images";
    return folder / text("{:06}.png", number);
}

std::vector<fs::path> TrainingSet::files_of(std::size_t number) const {
    std::vector<fs::path> files;
    if (format != SetFormat::coco) files.push_back(picture_of(number));
    if (const auto [scene, name] = bop_place(*this, number); format == SetFormat::bop)
        files.push_back(scene / "depth" / (name + ".png"));
    files.push_back(record_file(*this, number));
    return files;
}

void TrainingSet::remove(std::size_t number) const {
    std::error_code missing;
    fs::remove(record_file(*this, number), missing);
}

void TrainingSet::add(std::size_t number, const Image& picture, const Labels& labels, const Channels& channels,
                      const fs::path& saved_picture) const {
    if (format == SetFormat::coco && extension_of(place) != ".json") fail("{}: COCO is saved as .json", place.string());
    if (labels.size.area() == 0) fail("{}: the frame was rendered with no labels", place.string());
    const bool keeps_picture = format != SetFormat::coco || saved_picture.empty();
    if (keeps_picture && picture.size != labels.size)
        fail("{}: it takes a picture of 8 bits a channel, of the size of the labels", place.string());

    remove(number);
    for (const fs::path& file : files_of(number)) make_folder_for(file);
    Json::Object record = record_of(labels);
    if (format == SetFormat::bop) add_bop_files(*this, number, labels, channels, record);
    const fs::path file = keeps_picture ? picture_of(number) : saved_picture;
    if (keeps_picture) {
        make_folder_for(file);
        save_image(picture, file);
    }
    if (format == SetFormat::coco)
        record.emplace_back("picture", proximate(absolute(file), absolute(place).parent_path()).generic_string());
    save_json(record, record_file(*this, number));
}

std::size_t TrainingSet::finish(std::span<const std::string> classes,
                                const std::function<bool(std::size_t)>& belongs) const try {
    const fs::path folder = records_folder(*this);
    if (!is_directory(folder)) return 0;
    // Whoever holds it last has seen every image.
    const platform::LockedFile turn(folder / "lock");
    SetContents contents{*this, numbers_in(folder)};
    if (belongs) std::erase_if(contents.numbers, std::not_fn(belongs));
    if (contents.numbers.empty()) return 0;
    contents.classes = classes_of(contents, classes);
    (format == SetFormat::coco ? list_coco : format == SetFormat::bop ? list_bop : list_yolo)(contents);
    return contents.numbers.size();
} catch (const std::system_error& error) {
    fail("{}: {}", place.string(), error.code().message());
}

}  // namespace lambent
