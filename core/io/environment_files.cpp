#include "core/io/environment_files.h"

#include "core/io/image_file.h"
#include "core/io/obj_model.h"

namespace tw {
namespace {

Result<Tracing> load_tracing(const std::string& file) {
    const Result<Image> picture = load_image(file);
    if (!picture) return picture.error();
    Result<Tracing> traced = trace_tree(*picture);
    if (!traced) return fail("{} has no outline to find: {}", file, traced.error().message);
    return traced;
}

Result<> check_can_be_filled(const Body& body) {
    if (!body.shape().holds_crown()) return {};
    if (body.mesh() != nullptr && !body.mesh()->is_closed())
        return fail("{} is not closed, so it has no inside for a crown to fill", body.shape().mesh);
    if (body.bounds().upper.y <= 0)
        return fail("it is under the ground. Y must be up, with the tree's foot at the origin");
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

Result<Environment> EnvironmentReader::read(const Document& document) {
    if (Result<> done = update(front_, document, false); !done) return done.error();
    if (Result<> done = update(side_, document, true); !done) return done.error();
    Environment around{.front = front_.view, .side = side_.view, .outline = document.outline};
    if (document.direction.above_ground || is_directed(document))
        around.ground_normal = glm::normalize(kUp - ground_rise(document.wood));
    decltype(meshes_) used;
    for (const SceneShape& shape : document.shapes) {
        const std::size_t index = around.bodies.size();
        std::shared_ptr<const TriangleTree> mesh;
        if (shape.is_mesh()) {
            const FileState file{shape.mesh, time_of(shape.mesh)};
            if (!meshes_.contains(file)) {
                Result<std::vector<Triangle>> triangles = load_triangles(shape.mesh);
                if (!triangles) return fail("shapes.{}.mesh: {}", index, triangles.error().message);
                meshes_[file] = std::make_shared<TriangleTree>(std::move(*triangles));
            }
            mesh = used[file] = meshes_[file];
        }
        if (Result<> sound = check_can_be_filled(around.bodies.emplace_back(shape, mesh)); !sound)
            return fail("shapes.{}: {}", index, sound.error().message);
    }
    meshes_ = std::move(used);
    return around;
}

}  // namespace tw
