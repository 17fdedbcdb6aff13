#pragma once

#include <functional>

#include "render/frame/plan.h"

namespace lambent {

// Changes a plan's settings, and notes each change in the plan with its reason.
class Overruler {
public:
    Overruler(const Settings& wanted, Plan& plan) : wanted_(wanted), plan_(plan) {}

    void overrule(std::string_view reason, const std::function<void(Settings&)>& change);
    // For a change that holds in the main view alone, and so is not made in the settings.
    void note(std::string_view reason, const Settings& before, const Settings& after);

private:
    const Settings& wanted_;
    Plan& plan_;
};

}  // namespace lambent
