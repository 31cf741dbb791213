#include "render/frame.h"

#include <glm/ext/matrix_transform.hpp>

#include "core/scene/daylight.h"

namespace tw {
namespace {

// Roberts' R2 sequence, which spreads evenly however many of its points are taken.
Vec2 pixel_offset(int index) {
    return glm::fract(0.5F + static_cast<float>(index) * Vec2(0.7548777F, 0.5698403F)) - 0.5F;
}

// Vogel's spiral in the unit disc.
Vec2 disc_offset(Sample sample) {
    const auto index = static_cast<float>(sample.index);
    const float angle = 0.4F + 2.39996F * index;
    return std::sqrt((index + 0.5F) / static_cast<float>(sample.count)) *
           Vec2(std::cos(angle), std::sin(angle));
}

Frame::LampValues lamp_values(const Lamp& lamp, const Composition& composition) {
    const bool spot = lamp.kind == LampKind::spot;
    return {
        .position = lamp.position,
        .range = lamp.kind == LampKind::off
                     ? 0
                     : lamp_range(lamp, composition.settings.attenuation_threshold),
        .colour = to_linear(lamp.colour) * lamp.intensity,
        .casts_shadow = lamp.casts_shadow && composition.scene.shadow == Shadow::cast ? 1.F : 0.F,
        .direction = normalize_or(lamp.target - lamp.position, -kUp),
        .cone_cosine = spot ? std::cos(lamp.cone * kDegree) : -3,
    };
}

// What its foliage reflects and lets through, as the mean of a blade's two sides.
Vec3 crown_colour_of(const Composition& composition) {
    constexpr Vec3 kOfTwigs{0.09F, 0.08F, 0.06F};
    constexpr float kPlainLeafArea = 0.01F;
    if (composition.plantings.empty() || !composition.show_leaves) return kOfTwigs;
    const Tree& tree = *composition.plantings[0].tree;
    Vec4 sum(0);
    for (const Part& part : tree.geometry.lods[0].parts) {
        const Part whole = part.forms ? part.in_form(part.forms->solid) : part;
        const Material& blades = tree.material(whole);
        if (!blades.leaf_optics &&
            !(part.forms && is_fleshy(tree.document.layers[part.layer].organ.kind)))
            continue;
        // Only a layer's copies are life-size.
        const float area =
            static_cast<float>(part.copies()) * (part.forms ? whole.mesh->area() : kPlainLeafArea);
        sum += area * Vec4(mean_colour(*blades.colour) *
                               ((1.F + blades.gain_beneath()) / 2.F + blades.glow()),
                           1);
    }
    return sum.w > 0 ? Vec3(sum) / sum.w : kOfTwigs;
}

float light_bands(const RenderSettings& settings) {
    constexpr float kCartoonBands = 2;
    return settings.light_quantisation == 0 && settings.view == View::cartoon
               ? kCartoonBands
               : settings.light_quantisation;
}

}  // namespace

bool draws_lines(View view) {
    return view == View::wireframe || view == View::hidden_line;
}

bool is_windy(const Composition& composition) {
    return composition.time && composition.scene.wind != Vec3(0);
}

Frame frame_for(const Shot& shot, gl::Size size, Sample sample) {
    const Composition& composition = shot.composition;
    const Scene& scene = composition.scene;
    const Daylight light = daylight_of(scene, composition.sky().get());
    const Mat4 view = shot.camera.view();
    const Mat4 shift =
        glm::translate(Mat4(1), Vec3(2.F * pixel_offset(sample.index) / Vec2(size), 0));
    const int period = size == 3 * shot.size ? 3 : 2;
    const float cartoon_ink = composition.settings.view == View::cartoon ? 0.3F : 1;
    return {
        .view_projection = shift * shot.camera.projection(Vec2(size).x / Vec2(size).y) * view,
        .eye = shot.camera.eye(),
        .time = composition.time.value_or(0),
        .camera_right = glm::normalize(Vec3(view[0].x, view[1].x, view[2].x)),
        .snow = scene.snow,
        .camera_up = glm::normalize(Vec3(view[0].y, view[1].y, view[2].y)),
        // The occlusion map is of the tree in leaf.
        .occlusion_strength = scene.occlusion * (composition.show_leaves ? 1 : 0.25F),
        .to_sun = light.to_sun,
        .sun_casts_shadow = scene.shadow == Shadow::cast && scene.sun_casts_shadow ? 1.F : 0.F,
        .sun_colour = light.sun,
        .light_bands = light_bands(composition.settings),
        .sky_colour = light.sky,
        .edge_light = composition.settings.cartoon_edge_light * cartoon_ink,
        .bounce_colour = light.bounce,
        .dryness =
            std::max(smoothstep(0.5F, 1, composition.season), saturate(2.2F * scene.aridity)),
        .zenith_colour = light.zenith,
        .wind_tempo = scene.wind_tempo,
        .horizon_colour = light.horizon,
        .fog_density = shot.transparent || shot.camera.orthographic
                           ? 0
                           : 0.02F * scene.fog * scene.fog * scene.fog + 0.0003F * scene.fog,
        .wind = is_windy(composition) ? scene.wind : Vec3(0),
        .wind_gusts = scene.gusts,
        .shadow_jitter =
            disc_offset(sample) * (scene.shadow_softness / 1400 * (1 + 14 * light.cloud)),
        .pixel_angle = shot.camera.field_of_view * kDegree / static_cast<float>(shot.size.y),
        .lamps = {lamp_values(scene.lamps[0], composition),
                  lamp_values(scene.lamps[1], composition)},
        .dither_shift =
            static_cast<float>(sample.index) / static_cast<float>(period * period * sample.count),
        .exposure_gain = std::exp2(scene.exposure),
        .ground_rise = {ground_rise_of(composition).x, ground_rise_of(composition).z},
        .cloud_cover = light.cloud,
        .aridity = scene.aridity,
        .dither_period = static_cast<float>(period),
        .crown_colour = crown_colour_of(composition),
        .wind_loop = scene.wind_loop,
    };
}

Vec3 ground_rise_of(const Composition& composition) {
    const Tree* tree = composition.lone_tree();
    return tree != nullptr ? ground_rise(tree->document.wood) : Vec3(0);
}

gl::Features lighting_features(const Shot& shot) {
    using namespace gl::feature;
    const Composition& composition = shot.composition;
    const Scene& scene = composition.scene;
    const bool lamps = std::ranges::any_of(
        scene.lamps, [](const Lamp& lamp) { return lamp.kind != LampKind::off; });
    return (lamps ? kLamps : 0) | (shot.shadow_focus() ? kCloseShadows : 0) |
           (scene.shadow == Shadow::cast && scene.sun_casts_shadow ? kCastShadows : 0) |
           (scene.snow > 0 ? kSnow : 0) | (light_bands(composition.settings) > 0 ? kBands : 0);
}

}  // namespace tw
