#include "core/structure/environment/misfits.h"

#include <filesystem>

namespace tw {
namespace {

// Beside the tree's own height, and in metres. A shrub may well be asked to fill a tall hedge.
constexpr float kMostEnlargement = 8;
constexpr float kTallestOfAnySpecies = 25;
constexpr float kTallestCrown = 130;

bool is_too_tall(const Body& body, float own_height) {
    return body.bounds().upper.y > std::clamp(kMostEnlargement * own_height, kTallestOfAnySpecies,
                                              std::max(kTallestCrown, 2 * own_height));
}

// It is partly buried as it is, and would not be with Z up.
bool seems_z_up(const Body& body) {
    constexpr float kBuried = 0.25F;
    constexpr float kResting = 0.02F;
    return body.shape().up == MeshUp::usual && share_under_ground(body.bounds(), 1) > kBuried &&
           share_under_ground(body.own_bounds(), 2) < kResting;
}

bool is_far_off(const Body& body, float own_height) {
    constexpr float kFarthest = 3;  // In its own widths, or the tree's heights.
    const Box& box = body.bounds();
    return box.distance_to({0, box.centre().y, 0}) >
           kFarthest * std::max({box.size().x, box.size().z, own_height});
}

const char* misfit_of_crown(const Body& body, float own_height) {
    if (is_too_tall(body, own_height)) return "That is far too large for this tree";
    if (seems_z_up(body))
        return "It lies half buried beside the foot, as if it were made with Z up";
    return body.shape().confines() && is_far_off(body, own_height)
               ? "That is far from the tree's foot"
               : nullptr;
}

std::string misfit_of_obstacle(const Body& body, float own_height) {
    constexpr float kTallestRock = 2;  // A trunk grows out of a lower one.
    constexpr float kWidestFurniture = 10;
    const Box& box = body.bounds();
    if (box.distance_to({0, box.centre().y, 0}) > 0) return {};
    const Vec3 probe(0, std::min(kTallestRock, own_height / 2), 0);
    const Floor* floor = body.floor();
    if (body.distance(probe) < 0 ||
        (floor != nullptr && floor->rest && floor->rest->surrounds(probe)))
        return "The tree's foot is inside it";
    if (floor != nullptr || std::min(box.size().x, box.size().z) < kWidestFurniture) return {};
    for (const float height : heights_over_foot(body.surface())) {
        if (height > kHighestFloor && height < kTallestRock)
            return fmt::format("Its ground is {:.2g} m above the tree's foot", height);
    }
    return {};
}

std::string misfit_of(const Body& body, float own_height) {
    const Box& box = body.bounds();
    if (body.shape().is_touched() || body.shape().is_force()) return {};
    if (body.shape().cuts())
        return box.distance_to({0, box.centre().y, 0}) > 0
                   ? "The trunk is outside it, so it cuts off every branch"
                   : "";
    if (!body.shape().holds_crown()) return misfit_of_obstacle(body, own_height);
    const char* of_crown = body.shape().is_mesh() ? misfit_of_crown(body, own_height) : nullptr;
    return of_crown != nullptr ? of_crown : "";
}

std::string rounded(float metres) {
    return fmt::format("{:g}", std::round(metres * 100) / 100 + 0.F);
}

}  // namespace

std::string describe_shape(const Environment& around, std::size_t index) {
    const Body& body = around.bodies[index];
    const Vec3 size = body.bounds().size();
    const Vec3 middle =
        body.bounds().centre() + (body.shape().is_of_set() ? around.origin : Vec3(0));
    return fmt::format("shapes.{}: {} is {} by {} by {} m, with its middle at {}, {}, {}", index,
                       body.shape().is_mesh()
                           ? std::filesystem::path(body.shape().mesh).filename().string()
                           : "it",
                       rounded(size.x), rounded(size.y), rounded(size.z), rounded(middle.x),
                       rounded(middle.y), rounded(middle.z));
}

std::string remedies_for(const Environment& around, std::size_t index) {
    const Body& body = around.bodies[index];
    std::string to_move = fmt::format("To move it, set shapes.{}.position", index);
    if (!body.shape().is_mesh()) return to_move;
    constexpr float kTallestInCentimetres = 2500;
    const bool is_small_unit = body.own_bounds().size().y > kTallestInCentimetres;
    return fmt::format(
        "If it is in {}, set shapes.{}.scale={}. If it has Z up, set shapes.{}.up=z. {}",
        is_small_unit ? "millimetres" : "centimetres", index, is_small_unit ? "0.001" : "0.01",
        index, to_move);
}

std::vector<Misfit> misfits_of(const Environment& around) {
    std::vector<Misfit> misfits;
    for (std::size_t index = 0; index < around.bodies.size(); ++index) {
        const Body& body = around.bodies[index];
        const std::string misfit = misfit_of(body, around.height);
        if (!misfit.empty())
            misfits.push_back({index, fmt::format("{}. {}. {}", describe_shape(around, index),
                                                  misfit, remedies_for(around, index))});
    }
    return misfits;
}

}  // namespace tw
