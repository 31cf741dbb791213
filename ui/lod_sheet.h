// One picture that shows every level of detail, each with its name and figures.
#pragma once

#include <span>
#include <string>

#include "core/base/image/image.h"
#include "core/scene/camera.h"
#include "core/scene/composition.h"

namespace tw::ui {

// Such as "19,996 triangles, 93% match".
std::string figures_of_lod(const Geometry& geometry, int lod);

class LodSheet {
public:
    // `composition` holds one tree, which has its lower LODs.
    LodSheet(Composition composition, glm::ivec2 size);

    int cell_count() const { return geometry().lod_count(); }
    glm::ivec2 cell_size() const { return cell_size_; }
    Composition composition_of(int cell) const;
    Image assemble(std::span<const Image> cells) const;

private:
    const Geometry& geometry() const { return composition_.plantings[0].tree->geometry; }

    Composition composition_;
    glm::ivec2 size_;
    int columns_ = 1;
    int label_height_ = 0;
    glm::ivec2 cell_size_{1};
};

}  // namespace tw::ui
