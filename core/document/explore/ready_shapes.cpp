#include "core/document/explore/ready_shapes.h"

#include <filesystem>
#include "core/base/text.h"
#include "core/document/explore/drawing.h"
#include "core/document/table/table.h"

namespace tw {

std::vector<ReadyShape> ready_shapes(const Document& document, const Box& tree) {
    using enum ShapeRole;
    using enum ShapeForm;
    const float height = std::max(tree.upper.y, 0.1F);
    const float width = std::clamp((tree.size().x + tree.size().z) / 2, 0.3F * height, 3 * height);
    // A second crown is a smaller one beside the first.
    const bool is_extra = is_confined(document);
    const Vec3 size = Vec3(width, 0.7F * height, width) * (is_extra ? 0.4F : 0.85F);
    const Vec3 middle(is_extra ? tree.upper.x : 0, 0.65F * height, 0);
    const Vec3 flat(1.2F * height, 0.8F * height, 0.16F * height);
    const auto shape = [](ShapeRole role, ShapeForm form, Vec3 position, Vec3 extent,
                          float looseness = 0, int wires = 0) {
        return SceneShape{.role = role,
                          .form = form,
                          .position = position,
                          .size = extent,
                          .looseness = looseness,
                          .wires = wires};
    };
    std::vector<ReadyShape> shapes{
        {"Box", shape(crown, box, middle, size)},
        {"Sphere", shape(crown, sphere, middle, size * 1.15F, 0.3F)},
        {"Cone", shape(crown, cone, middle - 0.1F * height * kUp, size * Vec3(1, 1.5F, 1))},
        {"Cylinder", shape(crown, cylinder, middle, size)},
        {"Hedge", shape(crown, box, 0.35F * height * kUp, Vec3(1.6F, 0.7F, 0.5F) * height)},
        {"Pad of foliage", shape(pad, sphere, {0.5F * width, 0.5F * height, 0},
                                 Vec3(0.35F, 0.16F, 0.32F) * width, 0.5F)},
        {"Wall", shape(obstacle, box, {0.25F * width, 0.3F * height, 0},
                       {0.04F * height, 0.6F * height, 1.4F * width})},
        {"Rock", shape(obstacle, sphere, {0.4F * width, 0.1F * height, 0},
                       Vec3(0.5F * width, 0.65F * height, 0.45F * width))},
        {"Neighbouring tree", shape(neighbour, sphere, {0.65F * width, 0.65F * height, 0},
                                    {width, 0.8F * height, width})},
        {"Wires", shape(trellis, box, 0.55F * height * kUp, flat, 0.5F, 4)},
        {"Flat plane", shape(trellis, box, 0.55F * height * kUp, flat * Vec3(1, 1, 0.7F), 0.5F)}};
    for (ReadyShape& ready : shapes) {
        ready.shape.position = as_stored(glm::round(ready.shape.position * 100.F) / 100.F);
        ready.shape.size = glm::max(as_stored(glm::round(ready.shape.size * 100.F) / 100.F), 0.01F);
    }
    return shapes;
}

std::string name_of(const SceneShape& shape) {
    const std::string_view role =
        item_row_at("shapes", "role").choices[static_cast<int>(shape.role)].label;
    if (shape.role == ShapeRole::trellis) return std::string(role);
    return fmt::format(
        "{}: {}", role,
        shape.is_mesh()
            ? std::filesystem::path(shape.mesh).filename().string()
            : std::string(
                  item_row_at("shapes", "form").choices[static_cast<int>(shape.form)].name));
}

}  // namespace tw
