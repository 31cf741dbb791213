// A request for one picture, and what the renderer reports about it.
#pragma once

#include <functional>

#include "core/scene/camera.h"
#include "core/scene/composition.h"
#include "render/gl/handles.h"

namespace tw {

// What may be given up for speed. The default gives up nothing.
struct Quality {
    int samples = 0;         // A pixel; 0 takes the composition's setting.
    bool draft = false;      // Coarse bark, leaves lit at their corners, and a small shadow map.
    std::size_t leaves = 0;  // The most that a tree shows, enlarged to cover as much; 0 for all.
    float grass = 1;         // The share of blades.

    bool operator==(const Quality&) const = default;
};

enum class PassKind { shadow_marking, lighting };

// Lets a host draw its own objects into a pass, or tell which light a shadow is for.
struct PassInfo {
    PassKind kind;
    int light;  // In a shadow pass: 0 is the sun, and lamps count from 1.
    Mat4 view_projection;
};

// Where leaves are put in their places: the CPU, the vertex shader or the geometry shader.
enum class LeafStrategy { cpu, quads, points };

// Fog as legacy OpenGL has it, applied to finished colours.
struct HostFog {
    Vec3 colour{0};
    float mode = 0;  // None, linear, exponential, or exponential squared.
    float start = 0;
    float end = 1;
    float density = 0;

    bool operator==(const HostFog&) const = default;
};

struct Shot {
    Composition composition;
    Camera camera;
    gl::Size size{1280, 720};
    bool transparent = false;  // The trees alone, on alpha.
    Quality quality;
    LeafStrategy leaf_strategy = LeafStrategy::quads;
    bool is_developed = false;  // With no film, each shader maps its own tones to sRGB.
    HostFog host_fog;

    bool operator==(const Shot&) const = default;
};

// Totals for the latest shot.
struct RenderStats {
    std::size_t triangles = 0;
    // Tests check these three for work that should not have been done.
    std::size_t shadow_triangles = 0;
    std::size_t indices = 0;
    std::size_t bytes_uploaded = 0;
    std::vector<std::size_t> trees_by_level;  // Of those in view. The last are imposters.
    std::size_t imposters_waiting = 0;
};

}  // namespace tw
