// Makes a document's environment, from its shapes and the meshes and pictures that were read for
// it.
#pragma once

#include <map>

#include "core/document/document.h"
#include "core/files/assets.h"
#include "core/structure/environment/environment.h"

namespace tw {

// Keeps what it made for the last document, for as long as that is still right.
class EnvironmentMaker {
public:
    // An error names the field, the file and the cause.
    Result<Environment> make(const Document& document, const Assets& assets);

private:
    struct Side {
        std::shared_ptr<const Image> picture;
        std::optional<Tracing> traced;
        std::vector<OutlineLoop> loops;
        std::shared_ptr<const OutlineView> view;
    };

    // What a shape is made of. The second is null for a plain form that nothing touches.
    using Meshes = std::pair<std::shared_ptr<const ShapeMesh>, std::shared_ptr<const TriangleTree>>;

    Meshes meshes_of(const SceneShape& shape, std::shared_ptr<const ShapeMesh> read);
    Result<> add_body(const SceneShape& shape, const Meshes& meshes, Environment& around);
    static Result<> update(Side& side, const Document& document, const Assets& assets,
                           bool is_side);

    std::vector<std::pair<SceneShape, std::shared_ptr<const ShapeMesh>>> forms_;
    // By mesh, and by whether it is a mere sheet.
    std::map<std::pair<std::shared_ptr<const ShapeMesh>, bool>, std::shared_ptr<const TriangleTree>>
        trees_;
    std::vector<Body> bodies_;  // Finding the floor of a large one takes a while.
    Side front_;
    Side side_;
};

}  // namespace tw
