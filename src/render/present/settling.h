#pragma once

#include <span>
#include <vector>

namespace lambent {

// Estimates the error that is left in the mean of a still's samples, from how they differ at the meter's points.
class Settling {
public:
    void add(std::span<const float> readings);
    // The standard error, averaged over the points that meshes cover, as a share of a display's white.
    float error() const;

private:
    struct Point {
        double sum = 0.0;
        double squares = 0.0;
    };

    std::vector<Point> points_;
    int count_ = 0;
};

}  // namespace lambent
