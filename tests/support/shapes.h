// Small meshes and pictures for a tree to be shaped by, and measures of how well it was.
#pragma once

#include <functional>

#include "core/base/image/image.h"
#include "tests/support/trees.h"

namespace tw::test {

// As OBJ text, with relative indices so that several can be joined.
std::string box_obj(const Box& box);

// `is_inked` is given places from the middle of the lower edge, in the picture's heights.
Image picture_of(const std::function<bool(Vec2)>& is_inked, Pixel ink, Pixel paper);

// A small tree of that generator.
Document small_tree(const std::string& generator);

// Of its full detail.
std::vector<Vec3> corners_of(const Tree& tree, bool foliage);

template <class Items, class Test>
float share_where(const Items& items, Test test) {
    return static_cast<float>(std::ranges::count_if(items, test)) /
           static_cast<float>(std::size(items));
}

}  // namespace tw::test
