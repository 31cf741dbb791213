// The rows of the surroundings and of the renderer.
#include <fmt/core.h>

#include <array>

#include <climits>
#include "core/base/limits.h"
#include "core/document/table/groups.h"

namespace tw {
namespace {

using Render = RenderSettings;

constexpr std::array<Choice, 2> kBackdrops{{{"outdoor", "Outdoor"}, {"studio", "Studio"}}};

constexpr std::array<Choice, 3> kSkies{
    {{"fair", "Fair"}, {"overcast", "Overcast"}, {"low_sun", "Low sun"}}};

constexpr std::array<Choice, 4> kShadows{{
    {"none", "None", "TL_NO_SHADOW"},
    {"flat_blob", "Flat blobs", "TL_FLAT_BLOB_SHADOW"},
    {"conical_blob", "Conical blobs", "TL_CONICAL_BLOB_SHADOW"},
    {"cast", "Soft cast shadows"},
}};

constexpr std::array<Choice, 3> kLampKinds{{{"off", "Off"}, {"point", "Point"}, {"spot", "Spot"}}};

constexpr std::array<Choice, 7> kViews{{
    {"shaded", "Shaded"},
    {"wireframe", "Wireframe"},
    {"hidden_line", "Hidden line"},
    {"cartoon", "Cartoon"},
    {"levels", "Colour by level"},
    {"lods", "Colour by LOD"},
    {"degraded", "Lines and points"},
}};

const char* in_studio(const Document& document, int /*index*/) {
    return document.scene.backdrop == Backdrop::studio ? "The studio has its own light." : nullptr;
}

const char* with_sky_image(const Document& document, int index) {
    if (const char* reason = in_studio(document, index)) return reason;
    return document.scene.sky_image.empty() ? nullptr : "Your sky image is in use.";
}

const char* unless_sun_is_free(const Document& document, int index) {
    if (in_studio(document, index) != nullptr) return nullptr;
    if (const char* reason = with_sky_image(document, index)) return reason;
    return document.scene.sky == Sky::fair ? nullptr : "The sky sets it.";
}

const char* unless_cast(const Document& document, int /*index*/) {
    return document.scene.shadow == Shadow::cast ? nullptr : "Cast shadows are off.";
}

const char* unless_lit(const Document& document, int lamp) {
    return document.scene.lamps[lamp].kind == LampKind::off ? "The lamp is off." : nullptr;
}

const char* unless_spot(const Document& document, int lamp) {
    return document.scene.lamps[lamp].kind == LampKind::spot ? nullptr : "The lamp is not a spot.";
}

const char* unless_windy(const Document& document, int /*index*/) {
    return document.scene.wind == Vec3(0) ? "There is no wind." : nullptr;
}

const char* unless_lines(const Document& document, int /*index*/) {
    const View view = document.render.view;
    return view == View::wireframe || view == View::hidden_line ? nullptr
                                                                : "This view draws no lines.";
}

// clang-format off
void add_outdoor_rows(Table& table) {
    const Group<Scene> group{"scene.", MemberOf<&Document::scene>(), stage::kPicture, 0, Scope::scene};
    add_rows(table, group, {
        {.key = "snow", .alias = "TL_SNOW_DENSITY", .label = "Snow", .field = &Scene::snow, .range = {0, 1},
         .help = "Snow on whatever faces the sky."},
        {.key = "wind", .alias = "TL_WIND", .label = "Wind", .field = &Scene::wind, .range = {-20, 20},
         .slider = {-5, 5}, .help = "How hard the wind blows, and which way. In a file, 1 is 6 m/s, so 0.5 is a breeze and 3 a gale. A bearing of 0 is +Z, and 90 is +X."},
        {.key = "gusts", .label = "Gusts", .field = &Scene::gusts, .range = {0, 5}, .slider = {0, 2},
         .unit = Unit::times, .idle = unless_windy, .help = "How uneven the wind is. Gusts travel through a crown and across a forest."},
        {.key = "wind_loop", .label = "Repeats after", .field = &Scene::wind_loop, .range = {0, 600}, .slider = {0, 30},
         .unit = Unit::seconds, .idle = unless_windy, .help = "The wind loops without a seam in this time. At 0 it never repeats.",
         .name_of = [](double seconds) { return seconds > 0 ? nullptr : "Never"; }},
        {.key = "wind_tempo", .label = "Clock", .field = &Scene::wind_tempo, .range = {0, 20000},
         .slider = {100, 2000}, .idle = unless_windy,
         .help = "For slow motion: the milliseconds of wind that pass in a second.",
         .name_of = [](double tempo) { return tempo == Scene().wind_tempo ? "Real time" : nullptr; }},

        {.key = "sky", .label = "Sky", .field = &Scene::sky, .choices = kSkies, .idle = with_sky_image,
         .help = "A fair day, the soft light of cloud, or the warm light of evening."},
        {.key = "sky_image", .label = "Your own sky", .field = &Scene::sky_image, .extensions = {".hdr", ".exr"}, .stages = stage::kFoliage, .idle = in_studio,
         .help = "An HDR or EXR panorama, twice as wide as it is high. It lights the tree and stands behind it. Sun direction turns it."},
        {.key = "sun_azimuth", .label = "Sun direction", .field = &Scene::sun_azimuth, .range = {-360, 360},
         .slider = {-180, 180}, .unit = Unit::degrees, .help = "Where the sun stands. 0 is behind the first camera."},
        {.key = "sun_elevation", .label = "Sun height", .field = &Scene::sun_elevation, .range = {2, 90},
         .unit = Unit::degrees, .idle = unless_sun_is_free, .help = "The sun's angle above the horizon. A low sun is warmer."},
        {.key = "sun_strength", .label = "Sunlight", .field = &Scene::sun_strength, .range = {0, 10},
         .slider = {0, 2}, .unit = Unit::times, .help = "The brightness of the sun."},
        {.key = "sky_strength", .label = "Skylight", .field = &Scene::sky_strength, .range = {0, 10},
         .slider = {0, 2}, .unit = Unit::times, .help = "The brightness of the sky, which lights the shadows."},
        {.key = "auto_exposure", .label = "Auto exposure", .field = &Scene::meters,
         .help = "Opens up in shade, as a camera does. Turn it off to compare pictures at one exposure."},
        {.key = "exposure", .label = "Exposure", .field = &Scene::exposure, .range = {-8, 8}, .slider = {-2, 2},
         .unit = Unit::stops, .help = "Brightens or darkens the picture, in stops."},

        {.key = "shadow", .alias = "TL_SHADOW", .label = "Shadows", .field = &Scene::shadow, .choices = kShadows,
         .help = "Blobs are cheap dark spots under the trunk and foliage. Cast shadows show every leaf."},
        {.key = "shadow_softness", .label = "Softness", .field = &Scene::shadow_softness, .range = {0, 8},
         .slider = {0, 4}, .unit = Unit::times, .idle = unless_cast, .help = "The blur of cast shadows."},
        {.key = "sun_casts_shadow", .label = "From the sun", .field = &Scene::sun_casts_shadow,
         .idle = unless_cast, .help = "Whether the sun casts shadows. Each lamp has its own switch."},
        {.key = "cone_steepness", .alias = "TL_SHADOW_CONE_STEEPNESS", .label = "Cone steepness",
         .field = &Scene::cone_steepness, .range = {0, 5}, .slider = {0, 0.5},
         .idle = [](const Document& d, int) {
             return d.scene.shadow == Shadow::conical_blob ? nullptr : "The shadows are not conical blobs."; },
         .help = "The rise of a blob towards its middle, which keeps it above uneven ground."},
        {.key = "occlusion", .label = "Crown shade", .field = &Scene::occlusion, .range = {0, 1},
         .help = "Darkens the inside of the crown and the ground beneath, where little sky is seen."},

        {.key = "backdrop", .label = "Backdrop", .field = &Scene::backdrop, .choices = kBackdrops,
         .help = "A meadow under the sky, or a neutral studio."},
        {.key = "aridity", .label = "Dry ground", .field = &Scene::aridity, .range = {0, 1},
         .idle = [](const Document& d, int) { return d.scene.backdrop == Backdrop::studio ? "The studio has its own floor." : nullptr; },
         .help = "From a green meadow, through dry grassland, to bare sand and stones."},
        {.key = "fog", .label = "Haze", .field = &Scene::fog, .range = {0, 1}, .help = "Fades what is far away."},
        {.key = "figure", .label = "Figure for scale", .field = &Scene::figure,
         .help = "Stands a person, 1.8 m tall, beside the tree."},
    });
}

void add_lamp_rows(Table& table, int lamp) {
    const Group<Lamp> group{fmt::format("scene.lamps.{}.", lamp),
                            [](auto& document, int index) -> auto& { return document.scene.lamps[index]; },
                            stage::kPicture, 0, Scope::scene, lamp, unless_lit};
    add_rows(table, group, {
        {.key = "kind", .label = "Lamp", .field = &Lamp::kind, .choices = kLampKinds,
         .idle = [](const Document&, int) -> const char* { return nullptr; },
         .help = "An extra light, which fades with distance."},
        {.key = "position", .label = "Position", .field = &Lamp::position, .range = {-5000, 5000},
         .slider = {-20, 20}, .unit = Unit::metres, .help = "Where the lamp is. Y is up."},
        {.key = "target", .label = "Aimed at", .field = &Lamp::target, .range = {-5000, 5000},
         .slider = {-20, 20}, .unit = Unit::metres, .idle = unless_spot, .help = "The point at which a spot shines."},
        {.key = "cone", .label = "Cone", .field = &Lamp::cone, .range = {1, 89}, .unit = Unit::degrees,
         .idle = unless_spot, .help = "The angle from the beam's middle to its edge."},
        {.key = "colour", .label = "Colour", .field = &Lamp::colour, .help = "The colour of the light."},
        {.key = "intensity", .label = "Intensity", .field = &Lamp::intensity, .range = {0, 100000},
         .slider = {0, 600}, .help = "Its brightness one metre away. The sun's is about 3."},
        {.key = "casts_shadow", .label = "Casts shadows", .field = &Lamp::casts_shadow,
         .idle = [](const Document& d, int i) { return unless_lit(d, i) ? unless_lit(d, i) : unless_cast(d, i); },
         .help = "Whether this lamp casts shadows."},
    });
}

void add_render_rows(Table& table) {
    const Group<Render> group{"render.", MemberOf<&Document::render>(), stage::kPicture, 0, Scope::scene};
    add_rows(table, group, {
        {.key = "view", .label = "View", .field = &Render::view, .choices = kViews, .help = "How the tree is drawn. Lines and points is Weber and Penn's degradation with distance."},
        {.key = "line_width", .label = "Line width", .field = &Render::line_width, .range = {0.5, 16},
         .slider = {0.5, 5}, .unit = Unit::pixels, .idle = unless_lines, .help = "The width of wireframe and hidden lines."},
        {.key = "line_colour", .label = "Use colour", .field = &Render::line_colour, .idle = unless_lines,
         .help = "Colours a wireframe's lines, or the fill between hidden lines. Off is black on white."},
        {.key = "smooth_lines", .label = "Smooth lines", .field = &Render::smooth_lines, .idle = unless_lines,
         .help = "Anti-aliases lines. Off gives hard pixels."},
        {.key = "light_quantisation", .label = "Light bands", .field = &Render::light_quantisation,
         .range = {0, 64}, .slider = {0, 8},
         .help = "Rounds light down to this many steps a unit. 0 is smooth, except in the cartoon view."},
        {.key = "cartoon_edge_light", .label = "Edge light", .field = &Render::cartoon_edge_light, .range = {0, 1},
         .idle = [](const Document& d, int) {
             return d.render.view == View::cartoon || d.render.light_quantisation > 0 ? nullptr : "The light has no bands."; },
         .help = "With banded light, how much reaches surfaces seen edge on. 0 inks the outlines."},

        {.key = "samples", .label = "Anti-aliasing", .field = &Render::samples, .range = {1, 256},
         .slider = {1, 64}, .help = "Samples a pixel, once the view is at rest. They soften shadows too."},
        {.key = "anisotropy", .alias = "TL_ANISOTROPY", .label = "Anisotropy", .field = &Render::anisotropy,
         .range = {1, 16}, .help = "Keeps textures sharp where they are seen at a slant."},

        {.key = "close_up", .label = "Close-up detail", .field = &Render::close_up,
         .help = "Makes the wood finer where the camera is close, with grown unions, buds and spurs. Turn it off to see the mesh that is exported."},

        {.key = "lens_clearance", .label = "Clear the lens", .field = &Render::lens_clearance, .range = {0, 10}, .slider = {0, 1}, .unit = Unit::metres,
         .help = "In a close-up, shoots and twigs that come this near the camera are held aside, up to a third of the way to what it looks at."},
        {.key = "depth_of_field", .label = "Depth of field", .field = &Render::depth_of_field, .range = {0, 4},
         .help = "From close by, blurs what lies behind the camera's focus. At 1 it is as a lens at f/4, and at 0 everything is sharp."},
        {.key = "per_pixel_lighting", .label = "Per-pixel light", .field = &Render::per_pixel_lighting,
         .help = "Off lights only the vertices, which is faster but loses relief and fine shadows. On, leaves of a few pixels have only their shadows found at each pixel."},
        {.key = "triangle_strips", .label = "Triangle strips", .field = &Render::triangle_strips,
         .help = "Sends bark as strips: fewer indices, at the cost of finding them after each change."},
        {.key = "cache_buffers", .label = "Cache buffers", .field = &Render::cache_buffers,
         .help = "Off sends the geometry anew for every picture, for drivers that mishandle buffers."},
        {.key = "premultiply_alpha", .label = "Premultiply", .field = &Render::premultiply_alpha,
         .help = "Multiplies textures by their alpha. Turn it off for an image that is already so."},
        {.key = "depth_alpha_threshold", .label = "Depth alpha", .field = &Render::depth_alpha_threshold,
         .range = {0, 1},
         .help = "Texels more opaque than this hide what is behind them. Those between 0.5 and this are blended."},
        {.key = "attenuation_threshold", .label = "Lamp cut-off", .field = &Render::attenuation_threshold,
         .range = {0, 10}, .slider = {0, 1},
         .help = "Where a lamp has faded below this, it gives no light and nothing casts its shadow."},
    });
}
// clang-format on

}  // namespace

void add_scene_lists(TableOf<Document>& table) {
    constexpr Range kAnywhere{-1e5, 1e5};
    // clang-format off
    add_list<&Document::companions>(table, "companions", kMostCompanions, stage::kFoliage, {
        {.key = "preset", .label = "Preset", .field = &Companion::preset, .idle = [](const Document& d, int i) { return d.companions[i].file.empty() ? nullptr : "Its file is in use."; },
         .help = "The id of a built-in plant, which stands beside this one in pictures. It is never exported."},
        {.key = "file", .label = "File", .field = &Companion::file, .extensions = {".json"}, .help = "A preset of your own, in place of that."},
        {.key = "position", .label = "Position", .field = &Companion::position, .range = {-kMostPlace, kMostPlace}, .slider = {-15, 15}, .help = "Of its foot in the set, in metres."},
        {.key = "turn", .label = "Turn", .field = &Companion::turn, .range = {-360, 360}, .slider = {-180, 180}, .unit = Unit::degrees, .help = "About the vertical."},
        {.key = "scale", .label = "Scale", .field = &Companion::scale, .range = {0.01, 100}, .slider = {0.3, 2}, .unit = Unit::times, .help = "Of the whole plant."},
        {.key = "seed", .traits = trait::kIsName, .label = "Seed", .field = &Companion::seed, .range = {0, INT_MAX}, .slider = {1, 100}, .help = "Picks one individual of it."},
    });
    add_list<&Document::views>(table, "views", kMostViews, stage::kNothing, {
        {.key = "name", .label = "Name", .field = &SavedView::name, .help = "What the View menu and render --view call it."},
        {.key = "eye", .label = "Eye", .field = &SavedView::eye, .range = kAnywhere, .help = "Where the camera is in the set, in metres."},
        {.key = "target", .label = "Target", .field = &SavedView::target, .range = kAnywhere, .help = "What it looks at."},
        {.key = "lens", .label = "Lens", .field = &SavedView::lens, .range = {8, 1200}, .slider = {14, 200}, .help = "Its focal length in millimetres, on a film 24 mm high."},
    });
    // clang-format on
}

void add_scene_rows(Table& table) {
    add_outdoor_rows(table);
    for (int lamp = 0; lamp < Scene::kLamps; ++lamp) add_lamp_rows(table, lamp);
    add_render_rows(table);
}

}  // namespace tw
