// Assertions about vectors, errors and warnings.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "lambent/math.h"

namespace lambent::test {

testing::AssertionResult numbers_near(std::span<const double> actual, std::span<const double> expected,
                                      double tolerance);

template <glm::length_t length, class T>
testing::AssertionResult near(const glm::vec<length, T>& actual, const glm::vec<length, double>& expected,
                              double tolerance = 1e-5) {
    const glm::vec<length, double> wide(actual);
    return numbers_near({&wide.x, length}, {&expected.x, length}, tolerance);
}
testing::AssertionResult near(const DMat4& actual, const DMat4& expected, double tolerance = 1e-5);
testing::AssertionResult near(const Bounds& actual, const Bounds& expected, double tolerance = 1e-5);

testing::AssertionResult mentions(std::string_view message, std::initializer_list<std::string_view> words);
// Whether the work throws an Error whose message has all the words.
testing::AssertionResult refuses(const std::function<void()>& work, std::initializer_list<std::string_view> words);

// Collects the warnings given while it lives, one a line.
class Warnings {
public:
    Warnings();
    Warnings(const Warnings&) = delete;
    ~Warnings();

    const std::string& text() const { return text_; }

private:
    std::string text_;
};

}  // namespace lambent::test
