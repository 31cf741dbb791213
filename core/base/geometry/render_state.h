// How a part is drawn.
#pragma once

namespace tw {

enum class Facing { fixed, camera, camera_rotated };
enum class Primitive { triangles, lines, points };

struct RenderState {
    bool is_two_sided = false;
    bool alpha_test = false;
    Facing facing = Facing::fixed;
    Primitive primitive = Primitive::triangles;

    bool operator==(const RenderState&) const = default;
};

inline constexpr RenderState kCutOutState{.is_two_sided = true, .alpha_test = true};

}  // namespace tw
