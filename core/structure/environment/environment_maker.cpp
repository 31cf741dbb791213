#include "core/structure/environment/environment_maker.h"

#include <filesystem>
#include "core/base/text.h"
#include "core/document/table/table.h"
#include "core/structure/environment/misfits.h"
#include "core/structure/environment/modelled_forms.h"
#include "core/structure/environment/spots.h"

namespace tw {
namespace {

Result<> check_can_be_filled(const Environment& around, std::size_t index) {
    const Body& body = around.bodies[index];
    if (!body.shape().holds_crown()) return {};
    if (body.shape().is_mesh() && !body.mesh()->has_inside())
        return fail(
            "shapes.{}: {} surrounds no space for a crown to fill. Close it, or turn all its faces "
            "outward",
            index, body.shape().mesh);
    if (body.bounds().upper.y <= 0)
        return fail("{}. It is under the ground. {}", describe_shape(around, index),
                    remedies_for(around, index));
    return {};
}

void add_doubts(const ShapeMesh& mesh, std::size_t index, Environment& around) {
    const auto doubt = [&](const std::string& words) {
        around.doubts.push_back(fmt::format("{}. {}", describe_shape(around, index), words));
    };
    if (mesh.is_up_unsure)
        doubt(fmt::format(
            "Its file does not say which way is up, so Z was taken. Set shapes.{}.up to y or z",
            index));
    const auto guessed = [&](const std::string& what, const std::string& remedy) {
        const Vec3 size = around.bodies[index].bounds().size();
        around.guesses.push_back(fmt::format(
            "{} was taken to {}, which makes it {:.3g} m wide and {:.3g} m high. If "
            "that is wrong, set {}",
            std::filesystem::path(around.bodies[index].shape().mesh).filename().string(), what,
            size.x, size.y, remedy));
    };
    if (mesh.was_turned)
        guessed("have Z up", fmt::format("its Up axis (shapes.{}.up) to y", index));
    if (mesh.unit != MeshUnit::metres)
        guessed("be in " +
                    lower_case(
                        item_row_at("shapes", "unit").choices[static_cast<int>(mesh.unit)].label),
                fmt::format("its Unit (shapes.{}.unit) to m, cm, mm, in or ft", index));
}

// Finds the plant's place among the bodies of `around.set`, which are still where the set has them.
void find_feet(const Document& document, Environment& around) {
    Surfaces& set = around.set;
    const Vec3 spot = document.direction.spot;
    if (!document.is_climber()) {
        around.origin = foot_of_tree(set, spot, around.doubts);
        set.level = level_of_meadow(set, around.origin) - around.origin.y;
        return;
    }
    set.level = level_of_meadow(set, place_on_ground(set, spot).value_or(Vec3(0)));
    around.feet = {foot_of_climber(set, spot, around.doubts)};
    for (const GroveTrunk& other : document.grove)
        around.feet.push_back(foot_of_climber(set, other.position, around.doubts));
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

EnvironmentMaker::Meshes EnvironmentMaker::meshes_of(const SceneShape& shape,
                                                     std::shared_ptr<const ShapeMesh> read) {
    const bool is_trellis = shape.role == ShapeRole::trellis;
    const bool is_faceted = read || shape.is_touched() ||
                            (shape.form >= ShapeForm::rock && !is_trellis && !shape.is_force());
    if (!read && (is_faceted || shape.can_be_seen())) {
        const SceneShape form =
            is_trellis ? shape : SceneShape{.form = shape.form, .size = shape.size};
        const auto known = std::ranges::find(forms_, form, &decltype(forms_)::value_type::first);
        read =
            known != forms_.end()
                ? known->second
                : forms_.emplace_back(form, std::make_shared<ShapeMesh>(mesh_of_form(form))).second;
    }
    if (!is_faceted) return {read, nullptr};
    std::shared_ptr<const TriangleTree>& tree = trees_[{read, shape.is_touched()}];
    if (!tree) tree = std::make_shared<TriangleTree>(read->triangles, shape.is_touched());
    return {read, tree};
}

Result<> EnvironmentMaker::add_body(const SceneShape& shape, const Meshes& meshes,
                                    Environment& around) {
    const std::size_t index = around.bodies.size();
    const Body made(shape, meshes.second, meshes.first);
    const auto known = std::ranges::find(bodies_, made);
    Body& body = around.bodies.emplace_back(known != bodies_.end() ? *known : made);
    if (known == bodies_.end()) body.part_from_floor();
    if (body.floor() != nullptr && body.floor()->rises)
        around.raised_floors.push_back(body.floor());
    if (meshes.first) add_doubts(*meshes.first, index, around);
    return known == bodies_.end() ? check_can_be_filled(around, index) : Result<>();
}

Result<Environment> EnvironmentMaker::make(const Document& document, const Assets& assets) {
    if (Result<> done = update(front_, document, assets, false); !done) return done.error();
    if (Result<> done = update(side_, document, assets, true); !done) return done.error();
    Environment around{.set = {.rise = ground_rise(document.wood)}, .outline = document.outline};
    if (!document.is_climber())
        std::tie(around.front, around.side) = std::pair(front_.view, side_.view);
    if (document.direction.above_ground || is_directed(document) || document.is_climber())
        around.ground_normal = glm::normalize(kUp - around.set.rise);

    std::vector<SceneShape> shapes = document.shapes;
    std::vector<Meshes> meshes;
    for (SceneShape& shape : shapes) {
        // A tree has no use for a support, and keeps out of it.
        if (shape.role == ShapeRole::support && !document.is_climber())
            shape.role = ShapeRole::obstacle;
        meshes.push_back(meshes_of(shape, assets.shapes.at(meshes.size()).contents));
        if (shape.is_touched()) around.set.bodies.emplace_back(shape, meshes.back().second);
    }
    find_feet(document, around);
    around.set.bodies.clear();
    for (SceneShape& shape : shapes) {
        if (shape.is_of_set()) shape.position -= around.origin;
        // A climber grows over its ground too.
        if (shape.is_touched() && document.is_climber()) shape.role = ShapeRole::support;
        if (Result<> added = add_body(shape, meshes[around.bodies.size()], around); !added)
            return added.error();
        if (shape.is_touched()) around.set.bodies.push_back(around.bodies.back());
        if (shape.role == ShapeRole::obstacle && around.bodies.back().is_in_the_way())
            around.set.barriers.push_back(around.bodies.back());
    }
    bodies_ = around.bodies;
    std::erase_if(trees_, [&](const auto& entry) {
        return std::ranges::count(bodies_, entry.second.get(), &Body::mesh) == 0;
    });
    std::erase_if(forms_, [&](const auto& entry) {
        return std::ranges::count(bodies_, entry.second.get(), &Body::looks) == 0;
    });
    return around;
}

}  // namespace tw
