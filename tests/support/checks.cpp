#include "support/checks.h"

#include "lambent/error.h"

namespace lambent::test {

testing::AssertionResult numbers_near(std::span<const double> actual, std::span<const double> expected,
                                      double tolerance) {
    const auto close = [&](double a, double b) { return std::abs(a - b) <= tolerance; };
    if (std::ranges::equal(actual, expected, close)) return testing::AssertionSuccess();
    return testing::AssertionFailure() << testing::PrintToString(actual) << " is not within " << tolerance << " of "
                                       << testing::PrintToString(expected);
}

testing::AssertionResult near(const DMat4& actual, const DMat4& expected, double tolerance) {
    return numbers_near({&actual[0].x, 16}, {&expected[0].x, 16}, tolerance);
}

testing::AssertionResult near(const Bounds& actual, const Bounds& expected, double tolerance) {
    return numbers_near({&actual.min.x, 6}, {&expected.min.x, 6}, tolerance);
}

testing::AssertionResult mentions(std::string_view message, std::initializer_list<std::string_view> words) {
    for (const std::string_view word : words) {
        if (!message.contains(word)) return testing::AssertionFailure() << "no \"" << word << "\" in: " << message;
    }
    return testing::AssertionSuccess();
}

testing::AssertionResult refuses(const std::function<void()>& work, std::initializer_list<std::string_view> words) {
    try {
        work();
    } catch (const Error& error) {
        return mentions(error.what(), words);
    }
    return testing::AssertionFailure() << "there was no error";
}

Warnings::Warnings() {
    set_warning_handler([this](std::string_view message) { text_.append(message).append("\n"); });
}

Warnings::~Warnings() {
    set_warning_handler({});
}

}  // namespace lambent::test
