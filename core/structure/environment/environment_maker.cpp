#include "core/structure/environment/environment_maker.h"

#include "core/structure/environment/misfits.h"

namespace tw {
namespace {

Result<> check_can_be_filled(const Environment& around, std::size_t index) {
    const Body& body = around.bodies[index];
    if (!body.shape().holds_crown()) return {};
    if (body.mesh() != nullptr && !body.mesh()->has_inside())
        return fail(
            "shapes.{}: {} surrounds no space for a crown to fill. Close it, or turn all its faces "
            "outward",
            index, body.shape().mesh);
    if (body.bounds().upper.y <= 0)
        return fail("{}. It is under the ground. {}", describe_shape(around, index),
                    remedies_for(around, index));
    return {};
}

}  // namespace

Result<> EnvironmentMaker::update(Side& side, const Document& document, const Assets& assets,
                                  bool is_side) {
    Side next{(is_side ? assets.side : assets.front).contents, side.traced};
    std::ranges::copy_if(document.loops, std::back_inserter(next.loops),
                         [&](const OutlineLoop& loop) { return loop.is_side == is_side; });
    if (next.picture == side.picture && next.loops == side.loops) return {};
    if (!next.picture) {
        next.traced.reset();
    } else if (next.picture != side.picture) {
        Result<Tracing> traced = trace_tree(*next.picture);
        if (!traced)
            return fail("outline.{}: {} has no outline to find: {}", is_side ? "side" : "front",
                        is_side ? document.outline.side : document.outline.front,
                        traced.error().message);
        next.traced = std::move(*traced);
    }
    next.view = std::make_shared<OutlineView>(next.traced ? &*next.traced : nullptr, next.loops);
    if (next.view->bounds().empty()) next.view.reset();
    side = std::move(next);
    return {};
}

Result<> EnvironmentMaker::add_body(const SceneShape& shape,
                                    const std::shared_ptr<const ShapeMesh>& mesh,
                                    Environment& around) {
    const std::size_t index = around.bodies.size();
    std::shared_ptr<const TriangleTree>& tree = trees_[mesh];
    if (mesh && !tree) tree = std::make_shared<TriangleTree>(mesh->triangles);
    const auto known = std::ranges::find_if(bodies_, [&](const Body& body) {
        return body.shape() == shape && body.mesh() == tree.get();
    });
    Body& body = around.bodies.emplace_back(known != bodies_.end() ? *known : Body(shape, tree));
    if (known == bodies_.end()) body.part_from_floor();
    if (body.floor() != nullptr && body.floor()->rises)
        around.raised_floors.push_back(body.floor());
    if (mesh && mesh->is_up_unsure)
        around.doubts.push_back(
            fmt::format("{0}. Its file does not say which way is up, so Z was taken. Set "
                        "shapes.{1}.up to y or z",
                        describe_shape(around, index), index));
    return known == bodies_.end() ? check_can_be_filled(around, index) : Result<>();
}

Result<Environment> EnvironmentMaker::make(const Document& document, const Assets& assets) {
    if (Result<> done = update(front_, document, assets, false); !done) return done.error();
    if (Result<> done = update(side_, document, assets, true); !done) return done.error();
    Environment around{.front = front_.view, .side = side_.view, .outline = document.outline};
    if (document.direction.above_ground || is_directed(document))
        around.ground_normal = glm::normalize(kUp - ground_rise(document.wood));
    for (const SceneShape& shape : document.shapes) {
        if (Result<> added =
                add_body(shape, assets.shapes.at(around.bodies.size()).contents, around);
            !added)
            return added.error();
    }
    bodies_ = around.bodies;
    std::erase_if(trees_, [&](const auto& entry) {
        return std::ranges::count(bodies_, entry.second.get(), &Body::mesh) == 0;
    });
    return around;
}

}  // namespace tw
