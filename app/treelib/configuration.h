// All that attributes can set, for one tree or for those still to be made.
#pragma once

#include <treewright.h>

#include <mutex>

#include "core/base/image/image.h"
#include "core/base/params/param.h"
#include "core/document/table/table.h"

namespace tw::lib {

// In the order of their attributes.
inline constexpr std::array<std::string_view, 3> kTextureKeys{"bark.image", "bark.bump_image",
                                                              "leaf.image"};

// TreeLib stretches a texture over its batch of leaves, and looks for no maps beside it.
inline void use_texture(Document& document, std::size_t slot, const std::string& file) {
    const Param& row = param_at(kTextureKeys.at(slot));
    if (row.get(document) == Value(std::string()) && slot != 1)
        param_at(slot == 0 ? "bark.whole_set" : "leaf.fit").set(document, false);
    row.set(document, file);
}

// A host's texture. It is copied the first time that it is needed with its context current.
struct HostTexture {
    unsigned handle = 0;
    std::string stand_in_name;  // No other has it.

    std::mutex mutex;
    bool was_tried = false;
    std::shared_ptr<const Image> image;
};

struct TextureChoice {
    std::string name;  // As it was given. The document has the whole path.
    std::shared_ptr<HostTexture> own;
    unsigned serial = 0;  // New whenever the name is set, so that the file is read again.
};

struct Configuration {
    Document document;
    std::array<TextureChoice, 3> textures;

    // These are read only from the global configuration.
    float scale = 1;
    int strategy = TL_BEST_AVAILABLE;
    bool bark_shaders = true;
};

}  // namespace tw::lib
