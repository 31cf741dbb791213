// An export's textures, as PNGs of the size asked for.
#pragma once

#include "core/export/output.h"

namespace tw {

struct Picture {
    std::string name;  // Such as "bark_normal".
    const Texture* texture;
    std::string png;

    // For a picture that is written beside the mesh.
    std::string file_name(const Path& mesh) const {
        return fmt::format("{}.{}.png", companion_name(mesh.filename()), name);
    }
};

void encode_pictures(std::span<Picture> pictures, const Output& output);

}  // namespace tw
