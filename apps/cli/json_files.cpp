#include "json_files.h"

#include <fstream>
#include <nlohmann/json.hpp>

#include "core/files.h"
#include "values.h"

namespace lambent::cli {
namespace {

using Json = nlohmann::ordered_json;

// As it would be typed after the option.
std::string typed(const Json& value, char separator = ',') {
    if (value.is_string()) return value;
    if (!value.is_array() || !std::ranges::all_of(value, &Json::is_number)) return value.dump();
    std::string list;
    for (const Json& number : value) list += (list.empty() ? "" : std::string(1, separator)) + number.dump();
    return list;
}

std::vector<std::string> words_of(const Json& job) {
    if (!job.is_object()) refuse("each line must be one JSON object");
    std::vector<std::string> words;
    for (const auto& [key, value] : job.items()) {
        std::string option = "--" + key + "=";
        std::ranges::replace(option, '_', '-');
        if (value.is_null()) continue;
        if (value.is_string() && value.get_ref<const std::string&>().empty()) refuse("\"" + key + "\" is empty");
        if (value.is_object()) {
            for (const auto& [name, inner] : value.items())
                words.push_back(option + std::string(name).append("=") + typed(inner));
        } else if (value.is_array() && std::ranges::all_of(value, &Json::is_string)) {
            for (const Json& item : value) words.push_back(option + typed(item));
        } else {
            words.push_back(option + typed(value, key == "size" ? 'x' : key == "range" ? ':' : ','));
        }
    }
    return words;
}

Json describe(const Outcome& outcome) {
    return {{"input", outcome.input.string()},
            {"output", outcome.output.string()},
            {"status", outcome.error       ? "failed"
                       : outcome.drawn > 0 ? "done"
                                           : "skipped"},
            {"error", outcome.error ? Json(outcome.error->what()) : Json()},
            {"warnings", outcome.warnings},
            {"exposure", outcome.exposure ? Json(std::round(100.0 * *outcome.exposure) / 100.0 + 0.0) : Json()},
            {"frames_drawn", outcome.drawn},
            {"frames_skipped", outcome.skipped},
            {"seconds", std::round(1000.0 * outcome.seconds) / 1000.0},
            {"pipelines_made", outcome.pipelines_made},
            {"skies_made", outcome.skies_made}};
}

std::string text_of(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace

Arguments read_job(std::string_view line, const Arguments& shared) try {
    Arguments own = shared;
    override_arguments(own, words_of(Json::parse(line, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true)));
    if (own.input.empty()) refuse("the job has no \"input\"");
    return own;
} catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    throw Error("each line must be one JSON object; " + std::string(cause.substr(cause.find(' ') + 1)));
}

void read_job_file(const std::filesystem::path& file, const Arguments& shared,
                   const std::function<void(Arguments)>& take) {
    std::string place = file.string();
    try {
        const Bytes bytes = read_file(file);
        std::istringstream lines{std::string(without_byte_order_mark(as_text(bytes)))};
        std::string line;
        for (int number = 1; std::getline(lines, line); ++number) {
            const std::size_t start = line.find_first_not_of(" \t\r");
            if (start == std::string::npos || line.compare(start, 2, "//") == 0) continue;
            place = file.string() + ":" + std::to_string(number);
            take(read_job(line, shared));
        }
    } catch (const Error& error) {
        throw Error(place + ": " + error.what());
    }
}

std::string report_of(const Outcome& outcome) {
    return text_of(describe(outcome));
}

void save_report(std::span<const Outcome> outcomes, const std::vector<std::string>& warnings,
                 const std::filesystem::path& file) {
    Json report{{"done", 0}, {"skipped", 0}, {"failed", 0}, {"warnings", warnings}, {"jobs", Json::array()}};
    for (const Outcome& outcome : outcomes) {
        const Json entry = describe(outcome);
        const std::string status = entry["status"];
        report[status] = report[status].get<int>() + 1;
        report["jobs"].push_back(entry);
    }
    try {
        write_file(file, bytes_of(text_of(report)));
    } catch (const Error& error) {
        throw Error(file.string() + ": " + error.what());
    }
}

}  // namespace lambent::cli
