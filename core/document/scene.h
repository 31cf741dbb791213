// The tree's surroundings and how they are drawn. core/document/table/scene_rows.cpp explains each.
#pragma once

#include <array>

#include <string>
#include "core/base/colour.h"

namespace tw {

enum class Backdrop { outdoor, studio };
enum class Sky { fair, overcast, low_sun };
enum class Shadow { none, flat_blob, conical_blob, cast };
enum class LampKind { off, point, spot };

struct Lamp {
    LampKind kind = LampKind::off;
    Vec3 position{6, 3, 9};
    Vec3 target{0, 5, 0};
    Colour colour = rgb(0xffd9a8);
    float intensity = 150;
    float cone = 35;
    bool casts_shadow = true;

    bool operator==(const Lamp&) const = default;
};

struct Scene {
    static constexpr int kLamps = 2;

    Backdrop backdrop = Backdrop::outdoor;
    bool figure = false;
    float aridity = 0;
    float fog = 0.3F;
    bool meters = true;
    float exposure = 0;

    Sky sky = Sky::fair;
    std::string sky_image;
    float sun_azimuth = 52;
    float sun_elevation = 40;
    float sun_strength = 1;
    bool sun_casts_shadow = true;
    float sky_strength = 1;
    float occlusion = 1;
    Shadow shadow = Shadow::cast;
    float shadow_softness = 1;
    float cone_steepness = 0.1F;
    std::array<Lamp, kLamps> lamps{Lamp{}, Lamp{.position = {-8, 2, -4}, .colour = rgb(0xa8c8ff)}};

    Vec3 wind{0.5F, 0, 0};
    float gusts = 0.5F;
    float wind_tempo = 1000;
    float wind_loop = 0;
    float snow = 0;

    bool operator==(const Scene&) const = default;
};

// Another plant, which stands beside this one in pictures.
struct Companion {
    std::string preset;
    std::string file;
    Vec3 position{0};
    float turn = 0;
    float scale = 1;
    int seed = 1;

    bool operator==(const Companion&) const = default;
};

struct SavedView {
    std::string name = "View";
    Vec3 eye{0, 2, 20};
    Vec3 target{0, 5, 0};
    float lens = 38;

    bool operator==(const SavedView&) const = default;
};

struct Forest {
    int count = 2000;
    int seeds = 3;
    float spacing = 1;

    bool operator==(const Forest&) const = default;
};

enum class View { shaded, wireframe, hidden_line, cartoon, levels, lods, degraded };

struct RenderSettings {
    View view = View::shaded;
    int samples = 9;
    float anisotropy = 2;
    float line_width = 1;
    bool line_colour = true;
    bool smooth_lines = true;
    float light_quantisation = 0;
    float cartoon_edge_light = 1;
    bool close_up = true;
    float lens_clearance = 0.35F;
    float depth_of_field = 1;
    bool per_pixel_lighting = true;
    bool triangle_strips = false;
    bool cache_buffers = true;
    bool premultiply_alpha = true;
    float depth_alpha_threshold = 0.5F;
    float attenuation_threshold = 1.F / 256;

    float lod_falloff = 1;
    float lod_fade = 0.15F;
    float imposter_range = 100;
    float max_distance = 600;
    int imposter_resolution = 128;
    int imposters_per_frame = 5;

    bool operator==(const RenderSettings&) const = default;
};

}  // namespace tw
