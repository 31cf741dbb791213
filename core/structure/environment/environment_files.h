// Makes a document's environment, from the meshes and pictures that it names.
#pragma once

#include <map>

#include "core/document/document.h"
#include "core/files/files.h"
#include "core/structure/environment/environment.h"

namespace tw {

// Keeps what it read for the last document, until a file changes.
class EnvironmentReader {
public:
    // An error names the field, the file and the cause.
    Result<Environment> read(const Document& document);

private:
    using FileState = std::pair<std::string, std::filesystem::file_time_type>;
    struct Source {
        FileState file;
        std::optional<Tracing> traced;
        std::vector<OutlineLoop> loops;
        std::shared_ptr<const OutlineView> view;
    };

    struct ReadMesh {
        std::shared_ptr<const TriangleTree> tree;
        bool is_up_unsure = false;
    };

    Result<> add_body(const SceneShape& shape, Environment& around);
    static Result<> update(Source& source, const Document& document, bool is_side);

    std::map<std::pair<FileState, MeshUp>, ReadMesh> meshes_;
    std::vector<Body> bodies_;  // Finding the floor of a large one takes a while.
    Source front_;
    Source side_;
};

}  // namespace tw
