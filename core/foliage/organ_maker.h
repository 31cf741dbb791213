// Makes a layer's prototypes: generated from its sliders, or read from the artist's mesh.
#pragma once

#include "core/foliage/prototypes.h"

namespace tw {

struct PrototypeInputs {
    bool is_textured;
    const Mesh* model;  // The artist's own blade, or null.
    const GivenImages& images;
};

// `earlier` may be null. Its textures are used again if they still fit.
Result<std::shared_ptr<const Prototypes>> make_prototypes(const OrganSpec& spec,
                                                          const PrototypeInputs& inputs,
                                                          const Prototypes* earlier);

}  // namespace tw
