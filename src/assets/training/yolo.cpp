// Ultralytics' format for detection: a line for each box, in shares of the picture.
#include "assets/training/formats.h"
#include "core/fields.h"

namespace lambent {

void list_yolo(const SetContents& contents) {
    const std::filesystem::path& folder = contents.set.place;
    for (const std::size_t number : contents.numbers) {
        const Json record = contents.record(number);
        const glm::dvec2 size(record["width"].number(), record["height"].number());
        std::string lines;
        for (const Json& object : record["objects"].items()) {
            const std::optional<std::size_t> category = contents.class_of(object);
            if (!category || !object["visible"]["box"]) continue;
            const DVec4 box = decode_vector(object["visible"]["box"], 4) / DVec4(size, size);
            lines +=
                text("{} {:.6f} {:.6f} {:.6f} {:.6f}\n", *category, box.x + box.z / 2, box.y + box.w / 2, box.z, box.w);
        }
        update_file(folder / "labels" / text("{:06}.txt", number), lines);
    }

    // Pictures are listed by name, since the folder may also hold some that are not labelled yet, or no longer.
    std::string pictures;
    for (const std::size_t number : contents.numbers) pictures += text("./images/{:06}.png\n", number);
    update_file(folder / "images.txt", pictures);

    std::string description = "train: images.txt\nval: images.txt\nnames:\n";
    for (const auto& [index, name] : std::views::enumerate(contents.classes))
        description += text("  {}: {}\n", index, Json(name).dump());  // YAML reads JSON's strings
    update_file(folder / "data.yaml", description);
}

}  // namespace lambent
