// Finds the pixels that triangles cover, sixteen triangles at a time. Most of a tree's are slivers
// that cover a pixel or none, and no processor could predict which.
#pragma once

#include <span>
#include <vector>

#include "core/base/lanes.h"
#include "core/base/math.h"

namespace tw {

// In pixels, whose centres are at whole numbers. It must have some area.
struct ScreenTriangle {
    Vec3 a;
    Vec3 b;
    Vec3 c;
};

// What changes evenly across a triangle, for each pixel from its first corner.
struct Gradients {
    Vec3 origin;
    Vec2 to_b;  // These two are the weights of the other corners.
    Vec2 to_c;
    Vec2 depth;
};

struct PixelRun {
    int y;
    int begin;
    int end;
    int lane;
};

class Scanner {
public:
    explicit Scanner(int side) : side_(side), runs_(kLanes * side + 1) {}

    // Of the first `count` lanes. The runs last until the next call.
    std::span<const PixelRun> scan(const Lanes<ScreenTriangle>& triangles, std::size_t count,
                                   Lanes<Gradients>& gradients);

private:
    int side_;
    std::vector<PixelRun> runs_;
};

}  // namespace tw
