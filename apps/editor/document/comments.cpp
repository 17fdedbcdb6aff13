#include "document/comments.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "core/files.h"
#include "core/json.h"
#include "scene/parts.h"

namespace lambent::editor {
namespace {

using Anchor = Comments::Anchor;
using Place = Comments::Place;

// Walks valid JSON, and notes where each value and each comment lies.
class Outline {
public:
    struct Span {
        std::size_t start = 0;  // of its key, if it has one
        std::size_t last = 0;   // its closing bracket, or its last letter
    };

    Outline(std::string_view json, const Scene& scene) : json_(json), scene_(scene) {
        for (const Entity owner : scene.all<Transform>())
            parts_.insert_range(std::views::values(parts_of(scene, owner)));
        skip();
        walk({}, at_);
        skip();
        settle({}, Place::below);
    }

    std::map<Anchor, Span> spans;
    std::vector<Comments::Comment> comments;

private:
    // Past blanks, commas, colons and comments. A comment on the line of a value is of that value.
    void skip() {
        while ((at_ = std::min(json_.find_first_not_of(" \t\r\n,:", at_), json_.size())) < json_.size() &&
               json_[at_] == '/') {
            const std::size_t end = json_[at_ + 1] == '*' ? json_.find("*/", at_ + 2) + 2
                                                          : std::min(json_.find_first_of("\r\n", at_), json_.size());
            std::string text(json_.substr(at_, end - at_));
            std::erase(text, '\r');
            if (last_ && !json_.substr(last_end_, at_ - last_end_).contains('\n')) {
                comments.push_back({text, *last_, Place::beside});
            } else {
                waiting_.push_back(text);
            }
            at_ = end;
        }
    }

    void settle(const Anchor& anchor, Place place) {
        for (std::string& text : std::exchange(waiting_, {})) comments.push_back({std::move(text), anchor, place});
    }

    std::string_view take_scalar() {
        const std::size_t start = at_;
        if (json_[at_] == '"') {
            while (json_[++at_] != '"') at_ += json_[at_] == '\\';
            ++at_;
        } else {
            at_ = std::min(json_.find_first_of(" \t\r\n,]}/", at_), json_.size());
        }
        return json_.substr(start, at_ - start);
    }

    // What the items of a list stand for, if it is one of entities. A model's own are not listed.
    std::vector<Entity> entities_in(const Anchor& list) const {
        if (list.keys != std::vector<std::string>{list.entity ? "children" : "entities"}) return {};
        std::vector<Entity> entities(std::from_range, scene_.children(list.entity));
        std::erase_if(entities, [&](Entity entity) { return parts_.contains(entity); });
        return entities;
    }

    void walk(const Anchor& anchor, std::size_t start) {
        settle(anchor, Place::above);
        const char opening = json_[at_];
        if (opening == '{' || opening == '[') {
            const std::vector<Entity> entities = opening == '[' ? entities_in(anchor) : std::vector<Entity>();
            last_ = anchor;
            last_end_ = ++at_;
            skip();
            for (std::size_t index = 0; json_[at_] != '}' && json_[at_] != ']'; ++index) {
                const std::size_t inner_start = at_;
                Anchor inner = anchor;
                inner.keys.push_back(opening == '{' ? Json::parse(take_scalar()).string() : std::to_string(index));
                if (index < entities.size()) inner = {entities[index]};
                last_.reset();
                skip();
                walk(inner, inner_start);
                skip();
            }
            settle(anchor, Place::last_inside);
            ++at_;
        } else {
            take_scalar();
        }
        spans[anchor] = {start, at_ - 1};
        last_ = anchor;
        last_end_ = at_;
    }

    std::string_view json_;
    const Scene& scene_;
    std::set<Entity> parts_;
    std::size_t at_ = 0;
    std::optional<Anchor> last_;  // the value that last began or ended
    std::size_t last_end_ = 0;
    std::vector<std::string> waiting_;  // for the value that follows them
};

}  // namespace

void Comments::read(std::string_view json, const Scene& scene) {
    json = without_byte_order_mark(json);
    Json::parse(json);  // which refuses what the walk could not follow
    std::erase_if(comments_,
                  [&](const Comment& old) { return !old.anchor.entity || scene.contains(old.anchor.entity); });
    for (Comment& old : comments_) old.is_outdated = true;
    if (json.contains("//") || json.contains("/*")) comments_.append_range(Outline(json, scene).comments);
}

std::string Comments::added_to(std::string_view json, const Scene& scene) const {
    if (comments_.empty()) return std::string(json);
    const std::map<Anchor, Outline::Span> spans = Outline(json, scene).spans;
    const auto line_of = [&](std::size_t at) { return json.rfind('\n', at) + 1; };
    const auto indent_at = [&](std::size_t at) { return json.find_first_not_of(' ', line_of(at)) - line_of(at); };
    const auto starts_line = [&](std::size_t at) { return line_of(at) + indent_at(at) == at; };

    std::map<std::size_t, std::string> insertions;
    for (auto [text, anchor, place, is_outdated] : comments_) {
        // What was said of an entity that has been deleted is left at the end of the file.
        if (anchor.entity && !spans.contains({anchor.entity})) {
            if (is_outdated) continue;
            anchor = {};
            place = Place::last_inside;
        }
        while (!spans.contains(anchor) || !starts_line(spans.at(anchor).start)) {
            anchor.keys.pop_back();
            if (place != Place::beside) place = Place::above;
        }
        const auto [start, last] = spans.at(anchor);
        const std::size_t line_end = json.find('\n', start);
        // A second comment on one line would become a part of the first.
        if (place == Place::beside && !insertions.contains(line_end)) {
            insertions[line_end] = " " + text;
        } else if (place == Place::below) {
            insertions[json.size()] += text + "\n";
        } else if (place == Place::last_inside && last > line_end) {
            insertions[line_of(last)] += std::string(indent_at(last) + 2, ' ') + text + "\n";
        } else {
            insertions[line_of(start)] += std::string(indent_at(start), ' ') + text + "\n";
        }
    }
    std::string whole;
    std::size_t copied = 0;
    for (const auto& [at, text] : insertions) {
        whole.append(json.substr(copied, at - copied)).append(text);
        copied = at;
    }
    return whole.append(json.substr(copied));
}

}  // namespace lambent::editor
