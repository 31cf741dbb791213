// Everything that a preset stores. A tree is a pure function of it.
#pragma once

#include <string>

#include "core/document/looks.h"
#include "core/document/scene.h"
#include "core/document/weber_penn.h"

namespace tw {

enum class Generator { weber_penn };

// Defaults are part of the preset format: a file that omits a value gets the one given here.
// File names are absolute in memory, and relative to the preset on disk.
struct Document {
    std::string name = "Untitled";
    std::string description;
    Generator generator = Generator::weber_penn;
    int seed = 1;
    float season = 0.4F;
    WeberPenn weber_penn;
    MeshSettings mesh;
    BarkLook bark;
    LeafLook leaf;
    Scene scene;
    RenderSettings render;
};

}  // namespace tw
