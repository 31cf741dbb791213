// The options of an export. core/export/choices.cpp describes each.
#pragma once

#include <optional>

namespace tw {

enum class WindForm { none, data, bones };
enum class UpAxis { usual, y, z };
enum class LengthUnit { metre, centimetre, millimetre, inch, foot };

enum class TextureSize { own, px256, px512, px1024, px2048, px4096 };

struct ExportOptions {
    bool leaves = true;
    bool ascii = false;
    std::optional<int> lod = 0;  // Every LOD, if there is none.
    bool one_file = false;
    WindForm wind = WindForm::none;
    TextureSize texture_size = TextureSize::own;
    bool quads = false;
    bool skeleton = false;
    UpAxis up = UpAxis::usual;
    LengthUnit unit = LengthUnit::metre;
    bool instances = false;
    bool solid = false;
    float least_thickness = 0;

    // None if the tree's own sizes are to be used.
    std::optional<int> texture_side() const {
        if (texture_size == TextureSize::own) return std::nullopt;
        return 128 << static_cast<int>(texture_size);
    }
    bool operator==(const ExportOptions&) const = default;
};

}  // namespace tw
