#pragma once

#include <map>
#include <set>

#include "core/text.h"
#include "lambent/scene.h"

namespace lambent::editor {

// Gives out names that the scene does not have yet: "box", "box 2", "box 3".
class Namer {
public:
    explicit Namer(const Scene& scene) {
        for (const Entity entity : scene.all<Transform>()) taken_.insert(scene.name(entity));
    }

    std::string operator()(const std::string& wanted) {
        if (wanted.empty() || taken_.insert(wanted).second) return wanted;
        const std::size_t space = wanted.find_last_not_of("0123456789");
        const std::string stem = space != std::string::npos && wanted[space] == ' ' ? wanted.substr(0, space) : wanted;
        for (int& number = next_.try_emplace(stem, 2).first->second;; ++number) {
            if (const auto [name, is_new] = taken_.insert(text("{} {}", stem, number)); is_new) return *name;
        }
    }

private:
    std::set<std::string> taken_;
    std::map<std::string, int> next_;
};

}  // namespace lambent::editor
