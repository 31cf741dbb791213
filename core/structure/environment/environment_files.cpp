#include "core/structure/environment/environment_files.h"

#include "core/files/images/image_file.h"
#include "core/files/meshes/model_file.h"
#include "core/structure/environment/misfits.h"

namespace tw {
namespace {

Result<Tracing> load_tracing(const std::string& file) {
    const Result<Image> picture = load_image(file);
    if (!picture) return picture.error();
    Result<Tracing> traced = trace_tree(*picture);
    if (!traced) return fail("{} has no outline to find: {}", file, traced.error().message);
    return traced;
}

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

Result<> EnvironmentReader::update(Source& source, const Document& document, bool is_side) {
    const std::string& name = is_side ? document.outline.side : document.outline.front;
    Source next{{name, name.empty() ? FileState().second : time_of(name)}, source.traced};
    std::ranges::copy_if(document.loops, std::back_inserter(next.loops),
                         [&](const OutlineLoop& loop) { return loop.is_side == is_side; });
    if (next.file == source.file && next.loops == source.loops) return {};
    if (name.empty()) {
        next.traced.reset();
    } else if (next.file != source.file) {
        Result<Tracing> traced = load_tracing(name);
        if (!traced)
            return fail("outline.{}: {}", is_side ? "side" : "front", traced.error().message);
        next.traced = std::move(*traced);
    }
    next.view = std::make_shared<OutlineView>(next.traced ? &*next.traced : nullptr, next.loops);
    if (next.view->bounds().empty()) next.view.reset();
    source = std::move(next);
    return {};
}

Result<> EnvironmentReader::add_body(const SceneShape& shape, Environment& around) {
    const std::size_t index = around.bodies.size();
    ReadMesh mesh;
    if (shape.is_mesh()) {
        const std::pair key{FileState{shape.mesh, time_of(shape.mesh)}, shape.up};
        if (!meshes_.contains(key)) {
            Result<ShapeMesh> read = load_shape(shape.mesh, shape.up);
            if (!read) return fail("shapes.{}.mesh: {}", index, read.error().message);
            meshes_[key] = {std::make_shared<TriangleTree>(std::move(read->triangles)),
                            read->is_up_unsure};
        }
        mesh = meshes_[key];
    }
    const auto known = std::ranges::find_if(bodies_, [&](const Body& body) {
        return body.shape() == shape && body.mesh() == mesh.tree.get();
    });
    Body& body =
        around.bodies.emplace_back(known != bodies_.end() ? *known : Body(shape, mesh.tree));
    if (known == bodies_.end()) body.part_from_floor();
    if (body.floor() != nullptr && body.floor()->rises)
        around.raised_floors.push_back(body.floor());
    if (mesh.is_up_unsure)
        around.doubts.push_back(
            fmt::format("{0}. Its file does not say which way is up, so Z was taken. Set "
                        "shapes.{1}.up to y or z",
                        describe_shape(around, index), index));
    return known == bodies_.end() ? check_can_be_filled(around, index) : Result<>();
}

Result<Environment> EnvironmentReader::read(const Document& document) {
    if (Result<> done = update(front_, document, false); !done) return done.error();
    if (Result<> done = update(side_, document, true); !done) return done.error();
    Environment around{.front = front_.view, .side = side_.view, .outline = document.outline};
    if (document.direction.above_ground || is_directed(document))
        around.ground_normal = glm::normalize(kUp - ground_rise(document.wood));
    for (const SceneShape& shape : document.shapes) {
        if (Result<> added = add_body(shape, around); !added) return added.error();
    }
    bodies_ = around.bodies;
    std::erase_if(meshes_, [&](const auto& entry) {
        return std::ranges::count(bodies_, entry.second.tree.get(), &Body::mesh) == 0;
    });
    return around;
}

}  // namespace tw
