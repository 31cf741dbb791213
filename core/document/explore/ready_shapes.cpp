#include "core/document/explore/ready_shapes.h"

#include <filesystem>
#include "core/base/text.h"
#include "core/document/explore/drawing.h"
#include "core/document/table/table.h"

namespace tw {

namespace {

// The first cut is made when the tree has grown to `height`, and the next is due in `to_next`
// years.
CutDates dates_from(const Document& document, float height, float every, float to_next = 0.1F) {
    if (!has_history(document)) return {};
    const Growth& growth = document.growth;
    const float maturity = std::min(height / (growth.architecture.height * growth.scale), 0.9F);
    const float ready = -growth.years_to_mature() * std::log(1 - maturity);
    const float cuts = std::floor((growth.age + to_next - ready) / every);
    const float first = cuts < 1 ? ready : growth.age + to_next - cuts * every;
    return {std::clamp(std::round(first * 10) / 10, 0.1F, CutDates().until), every};
}

std::vector<ReadyShape> ready_shears(const Document& document, float height, float width) {
    const float full = has_history(document)
                           ? document.growth.architecture.height * document.growth.scale
                           : height;
    const auto shears = [](ShapeForm form, Vec3 size, CutDates when, bool pollards = false) {
        constexpr float kSunk = 0.05F;  // Of its height, so that the foot is inside.
        return SceneShape{.role = ShapeRole::shears,
                          .form = form,
                          .position = kUp * ((0.5F - kSunk) * size.y),
                          .size = size,
                          .when = when,
                          .pollards = pollards};
    };
    // A pollard's limbs need some length above its bare trunk, which is lower while it is young.
    const Growth& growth = document.growth;
    const float fork = growth.architecture.fork_at < 0.3F ? growth.architecture.fork_at * full : 0;
    const float bole =
        std::max(growth.clear_trunk * growth.habit.segment_length * growth.scale, fork);
    const float head = std::min(0.45F * full, std::max(0.6F * bole + 1.8F, 4.2F));
    const float hedge = std::min(0.5F * full, 2.4F);
    std::vector<ReadyShape> shapes{
        {"Cut back once", shears(ShapeForm::cylinder, {0.7F * width, 0.8F * height, 0.7F * width},
                                 {has_history(document) ? document.growth.age : 0})},
        {"Clipped hedge", shears(ShapeForm::box, Vec3(1.3F, 1, 0.65F) * hedge,
                                 dates_from(document, 0.3F * hedge, 1, 0.8F))}};
    if (!has_history(document)) return shapes;
    shapes.push_back({"Pollard", shears(ShapeForm::cylinder, Vec3(0.65F, 1, 0.65F) * head,
                                        dates_from(document, 1.6F * head, 2), true)});
    shapes.push_back({"Coppice", shears(ShapeForm::cylinder, Vec3(0.5F, 0.06F, 0.5F) * head,
                                        dates_from(document, head, 6), true)});
    return shapes;
}

// Each support stands with its foot just behind the origin, where a climber starts.
std::vector<ReadyShape> ready_set(const Document& document, float height) {
    using enum ShapeForm;
    const auto piece = [](ShapeRole role, ShapeForm form, Vec3 position, Vec3 size, Finish finish) {
        return SceneShape{
            .role = role, .form = form, .position = position, .size = size, .finish = finish};
    };
    const Vec3 boulder = Vec3(1, 0.85F, 0.9F) *
                         (document.is_climber() ? 2.5F : std::clamp(0.3F * height, 0.3F, 6.F));
    constexpr ShapeRole kSupport = ShapeRole::support;
    // If that place is taken, a frame stands well in front, where it does not draw the climber off.
    const bool is_taken = std::ranges::count(document.shapes, kSupport, &SceneShape::role) > 0;
    return {{"Rock to stand on",
             piece(ShapeRole::ground, rock, kUp * (0.45F * boulder.y), boulder, Finish::stone)},
            {"Wall to climb", piece(kSupport, box, {0, 1.5F, -0.3F}, {7, 3, 0.35F}, Finish::brick)},
            {"Arch to climb", piece(kSupport, arch, {0.85F, 1.25F, is_taken ? 1.4F : -0.45F},
                                    {1.7F, 2.5F, 0.6F}, Finish::timber)},
            {"Pergola to climb", piece(kSupport, pergola, {1.75F, 1.3F, is_taken ? 2.4F : -1.35F},
                                       {4.2F, 2.6F, 3}, Finish::timber)}};
}

std::vector<ReadyShape> ready_forces(float height, float width) {
    const auto force = [&](ShapeRole role, float across, Vec3 direction, float strength = 1) {
        return SceneShape{.role = role,
                          .position = {across * width, 0.6F * height, 0},
                          .size = Vec3(1.5F * std::max(width, height)),
                          .strength = strength,
                          .direction = direction,
                          .least_level = 1};
    };
    return {{"Direction", force(ShapeRole::direction, 0, {1, 0, 0})},
            {"Attract", force(ShapeRole::attractor, 0.55F, kUp)},
            {"Repel", force(ShapeRole::attractor, 0.4F, kUp, -1)},
            {"Twist", force(ShapeRole::twist, 0, kUp)}};
}

}  // namespace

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
        {"Wall to avoid", shape(obstacle, box, {0.25F * width, 0.3F * height, 0},
                                {0.04F * height, 0.6F * height, 1.4F * width})},
        {"Rock to avoid", shape(obstacle, rock, {0.4F * width, 0.1F * height, 0},
                                Vec3(0.5F * width, 0.65F * height, 0.45F * width))},
        {"Way to keep clear",
         {.role = obstacle,
          .position = {0, 1.4F, 0.15F * height + 1.5F},
          .size = {1.3F, 2.8F, 0.3F * height + 1},
          .shown = false}},
        {"Neighbouring tree", shape(neighbour, sphere, {0.65F * width, 0.65F * height, 0},
                                    {width, 0.8F * height, width})},
        {"Wires", shape(trellis, box, 0.55F * height * kUp, flat, 0.5F, 4)},
        {"Flat plane", shape(trellis, box, 0.55F * height * kUp, flat * Vec3(1, 1, 0.7F), 0.5F)}};
    for (const std::vector<ReadyShape>& more :
         {ready_shears(document, height, width), ready_set(document, height),
          ready_forces(height, width)})
        shapes.insert(shapes.end(), more.begin(), more.end());
    for (ReadyShape& ready : shapes) {
        ready.shape.position = as_stored(glm::round(ready.shape.position * 100.F) / 100.F);
        ready.shape.size = glm::max(as_stored(glm::round(ready.shape.size * 100.F) / 100.F), 0.01F);
    }
    return shapes;
}

std::string name_of(const SceneShape& shape) {
    const std::string_view role =
        item_row_at("shapes", "role").choices[static_cast<int>(shape.role)].label;
    if (shape.role == ShapeRole::trellis || shape.is_force()) return std::string(role);
    return fmt::format(
        "{}: {}", role,
        shape.is_mesh()
            ? std::filesystem::path(shape.mesh).filename().string()
            : std::string(
                  item_row_at("shapes", "form").choices[static_cast<int>(shape.form)].name));
}

}  // namespace tw
