// Features in combination. `./dev soak` tries many more.
#include <gtest/gtest.h>

#include <ranges>

#include "scene/tables.h"
#include "support/checks.h"
#include "support/features.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

// The validation layer's messages are errors too.
TEST(Together, EveryPairOfFeaturesDraws) {
    const Warnings of_what_rays_leave_out;
    const Folder folder;
    for (const Combination& combination : combinations_of_every_pair()) {
        Trial trial = make_trial(combination, folder);
        if (trial.scene.settings.encoding != Encoding::pq) trial.options.output = Output::linear;
        EXPECT_NO_THROW(run_trial(trial, renderer(), 2)) << names_of(combination);
    }
}

TEST(Combinations, HoldEveryPairThatCanBeInEffect) {
    const std::vector<Combination> combinations = combinations_of_every_pair();
    for (const auto& [a, b] :
         std::views::cartesian_product(std::views::enumerate(features()), std::views::enumerate(features()))) {
        const auto has_both = [&](const Combination& one) {
            return std::ranges::contains(one, std::get<0>(a)) && std::ranges::contains(one, std::get<0>(b));
        };
        if (std::get<0>(a) == std::get<0>(b)) continue;
        EXPECT_EQ(std::ranges::any_of(combinations, has_both), go_together(std::get<1>(a), std::get<1>(b)))
            << std::get<1>(a).name << " with " << std::get<1>(b).name;
    }
}

// Each switch and each choice of the settings, with the values that it can take.
void list_choices(Fields fields, const std::string& prefix, std::map<std::string, std::vector<std::string>>& out) {
    for (const Field& field : fields) {
        const std::string key = prefix + std::string(field.name);
        if (field.nested) list_choices(field.nested(), key + ".", out);
        if (!field.type.contains('|')) continue;
        for (const auto value : std::views::split(field.type, '|')) out[key].emplace_back(std::string_view(value));
    }
}

TEST(Combinations, KnowEveryEffectThatCanBeEnabled) {
    std::map<std::string, std::vector<std::string>> choices;
    list_choices(Codec<Settings>::fields(), "", choices);
    for (const std::string& key : std::views::keys(choices)) {
        if (!key.ends_with(".enabled") || key == "shadows.enabled") continue;
        const auto is_of_it = [&](const Feature& feature) {
            return feature.name.starts_with(key.substr(0, key.find('.') + 1));
        };
        EXPECT_TRUE(std::ranges::any_of(features(), is_of_it)) << "add " << key << " to the features";
    }
}

TEST(Together, AnySettingsDrawAnEmptyScene) {
    constexpr Size odd_sizes[] = {{1, 1}, {1, 37}, {41, 1}, {2, 3}, {17, 9}, {33, 47}};
    std::map<std::string, std::vector<std::string>> choices{{"render_scale", {"0.5"}}, {"tile_size", {"32"}}};
    list_choices(Codec<Settings>::fields(), "", choices);
    const Warnings of_the_empty_picture;
    const Folder folder;
    for (unsigned seed = 0; seed < 12; ++seed) {
        std::mt19937 random(seed);
        Trial trial = make_trial({}, folder);
        trial.scene.destroy(trial.scene.find("floor"));
        trial.scene.settings.fixed_resolution = {.width = 19, .height = 7};
        trial.options.in_motion = random() % 2 == 0;
        for (const auto& [key, values] : choices) {
            // These two switch most others off.
            const unsigned odds = key == "view" || key == "path_tracing.enabled" ? 5 : 2;
            if (random() % odds == 0) trial.scene.assign(key, values[random() % values.size()]);
        }
        for (const Output output : {Output::linear, Output::display}) {
            trial.options.size = odd_sizes[random() % std::size(odd_sizes)];
            trial.options.output = output;
            EXPECT_NO_THROW(run_trial(trial, renderer(), 1)) << "seed " << seed;
        }
    }
}

}  // namespace
}  // namespace lambent::test
