#include "tests/support/shapes.h"

#include "core/base/geometry/flat_part.h"

namespace tw::test {

std::string box_obj(const Box& box) {
    std::string text;
    for (int corner = 0; corner < 8; ++corner)
        text += fmt::format("v {} {} {}\n", box.corner(corner).x, box.corner(corner).y,
                            box.corner(corner).z);
    return text +
           "f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 "
           "-3\n";
}

Image picture_of(const std::function<bool(Vec2)>& is_inked, Pixel ink, Pixel paper) {
    Image image(300, 300);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x)
            image.at(x, y) = is_inked(image.uv_of(x, y) - Vec2(0.5F, 0)) ? ink : paper;
    }
    return image;
}

Document small_tree(const std::string& generator) {
    if (generator == "growth") return sapling({"generator=growth", "TL_AGE=10"});
    return generator == "lsystem" ? preset("monopodial_tree", {"lsystem.iterations=5"}) : sapling();
}

std::vector<Vec3> corners_of(const Tree& tree, bool foliage) {
    std::vector<Vec3> corners;
    for (const Part& part : tree.geometry.lods[0].parts) {
        const FlatPart flat(part);
        for (std::size_t corner = 0; part.is_foliage() == foliage && corner < flat.corner_count();
             ++corner)
            corners.push_back(flat.corner(corner).position);
    }
    return corners;
}

}  // namespace tw::test
