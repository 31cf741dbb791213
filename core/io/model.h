// Reads the artist's own leaf, shoot, fruit or shape from a mesh file of any format.
#pragma once

#include "core/document/direction.h"
#include "core/environment/triangle_tree.h"
#include "core/geometry/mesh.h"
#include "core/io/scans.h"

namespace tw {

struct ModelMaterial {
    std::string name;
    Colour colour = rgb(0xcccccc);
    ScanFiles maps;

    // Exporters give a surface that was never painted a plain grey.
    bool is_painted() const {
        return !maps.colour.empty() || colour.r != colour.g || colour.g != colour.b;
    }
};

// The file's up becomes z, its length, and its front becomes y, its upper side. The origin stays,
// and the longest side becomes 1. Missing normals and texture coordinates are made up.
struct Model {
    Mesh mesh;
    std::vector<int> material_of;  // By triangle. -1 where the file names none.
    std::vector<ModelMaterial> materials;
    Warnings warnings;
};

Result<Model> load_model(const Path& path, std::size_t most_triangles);

// With Y up, and in metres if the file states its unit.
struct ShapeMesh {
    std::vector<Triangle> triangles;
    bool is_up_unsure = false;  // It was taken to have Z up, and Y would do as well.
};

Result<ShapeMesh> load_shape(const Path& path, MeshUp up);

// The other files that are read with it: its buffers and, if wanted, its materials and their maps.
std::vector<Path> files_of_mesh(const Path& path, bool with_materials);

// Its maps, or else its plain colour. What cannot be read is left out, with a warning about `key`.
Scan scan_of(const ModelMaterial& material, std::string_view key, Warnings& warnings);

}  // namespace tw
