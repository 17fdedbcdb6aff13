// What each format of training set writes.
#pragma once

#include <map>

#include "assets/training/record.h"

namespace lambent {

// The images that a set has. Their records are read when they are needed, since all may not fit in memory.
struct SetContents {
    const TrainingSet& set;
    std::vector<std::size_t> numbers;  // in order
    std::vector<std::string> classes;

    Json record(std::size_t number) const;
    // From 0; nothing for an object that is left out.
    std::optional<std::size_t> class_of(const Json& object) const;
};

std::filesystem::path records_folder(const TrainingSet& set);
void make_folder_for(const std::filesystem::path& file);
// The file is left alone if it already holds that.
void update_file(const std::filesystem::path& file, std::string_view contents);

void list_coco(const SetContents& contents);
void list_yolo(const SetContents& contents);

// The folder of the BOP scene that has that image, and the image's name in it.
std::pair<std::filesystem::path, std::string> bop_place(const TrainingSet& set, std::size_t number);
// Writes an image's depth, masks and models, and notes in its record how to read them.
void add_bop_files(const TrainingSet& set, std::size_t number, const Labels& labels, const Channels& channels,
                   Json::Object& record);
// The mask files that an image's record calls for. None if it has no record, or the set is not BOP's.
std::vector<std::filesystem::path> bop_masks(const TrainingSet& set, std::size_t number);
void list_bop(const SetContents& contents);

}  // namespace lambent
