#include "render/passes/trees.h"

#include "core/scene/lod_select.h"
#include "render/passes/even_light.h"
#include "render/tiles.h"

namespace tw {
namespace {

using namespace gl::feature;

constexpr std::size_t kTrianglesAStep = 30000;
constexpr float kCutOut = 0.5F;

// `depth` is for shadows. `primer` is a depth pre-pass, of what is then drawn `primed`.
enum class Style { lit, primer, primed, fringe, depth, fill, lines };

gl::Features shading_features(const Shot& shot, const Batch& batch, const Part& part) {
    const RenderSettings& settings = shot.composition.settings;
    const bool pictured = part.kind == PartKind::billboard;
    const bool is_weathered = batch.material(part).bark && !part.placements;
    const bool is_old_bark = is_weathered && part.material != batch.tree->roles.twigs;
    const bool per_vertex =
        !pictured && (!settings.per_pixel_lighting || (shot.quality.draft && !is_old_bark));
    gl::Features features = lighting_features(shot) | (per_vertex ? kPerVertex : 0);
    if (!per_vertex && is_evenly_lit(shot, batch, part)) features |= kPerVertex | kEvenLight;
    if (batch.material(part).leaf_optics) features |= kFoliage;
    if (part.is_baked() && !per_vertex) features |= kBaked | kNormalMap;
    if (settings.view == View::levels) return features | kLevels;
    if (settings.view == View::cartoon || settings.view == View::lods ||
        part.state.primitive != Primitive::triangles)
        return features | kPlain;
    if (is_weathered && (is_old_bark || !shot.quality.draft)) features |= kBark;
    // A lone tree's leaves are plain where they are too small to show veins or spots.
    const bool is_tiny = part.forms && part.form == Forms::kPlain && part.blades > 0 &&
                         batch.lod == 0 && !shot.composition.is_crowd();
    return features | (batch.material(part).normal && !per_vertex && !is_tiny ? kNormalMap : 0);
}

gl::Features features_of(const Shot& shot, const Batch& batch, const Part& part, Style style) {
    const RenderState& state = part.state;
    gl::Features features = (is_windy(shot.composition) ? kWind : 0) | (batch.fades ? kFade : 0);
    if (is_windy(shot.composition) && part.is_foliage() && part.kind != PartKind::billboard)
        features |= kTrembles;
    if (part.forms) features |= kShoots;
    if (part.placements) features |= kPlacements | (state.facing != Facing::fixed ? kFacing : 0);
    if (shot.composition.hidden_levels != 0 || shot.composition.lit_level >= 0) features |= kMarked;
    if (style == Style::fill || style == Style::lines) return features | kUnlit | kPlain;
    if (state.alpha_test) features |= kAlphaTest;
    if (style == Style::depth)
        return features | kDepthOnly | (lighting_features(shot) & kCloseShadows);

    if (part.kind == PartKind::billboard) features |= kBillboard;
    if (style == Style::primer) return features | kDepthOnly;
    return features | shading_features(shot, batch, part);
}

Vec3 plain_colour(const RenderSettings& settings, const Batch& batch, const Part& part,
                  Style style) {
    if (settings.view == View::lods)
        return 0.45F * to_linear(colour_of_lod(batch.tree->geometry, batch.lod));
    const Vec3 own = mean_colour(*batch.material(part).colour);
    const Vec3 paper(kPaperWhite);
    if (style == Style::fill) return settings.line_colour ? own * 5.F : paper;
    if (style == Style::lines)
        return settings.view == View::wireframe && settings.line_colour ? own * 1.5F : Vec3(0);
    return own;
}

void set_state(DrawContext& context, const Part& part, Style style) {
    const Shot& shot = context.shot;
    gl::set_enabled(GL_CULL_FACE, !part.state.is_two_sided && style != Style::lines);
    // Shadows are cast by the far side of bark, which keeps acne off the lit side.
    glCullFace(style == Style::depth ? GL_FRONT : GL_BACK);
    context.set_line_width(part.state.primitive == Primitive::lines ? context.target_scale : 1);
    glPointSize(context.target_scale);
    if (style == Style::fringe) {
        glEnable(GL_BLEND);
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        glDepthMask(GL_FALSE);
    } else if (style == Style::primer) {
        glEnable(GL_BLEND);
        glBlendFunc(GL_ZERO, GL_ONE);
    } else if (style == Style::primed) {
        glDepthFunc(GL_EQUAL);
        glDepthMask(GL_FALSE);
    } else if (style == Style::fill) {
        glEnable(GL_POLYGON_OFFSET_FILL);
        glPolygonOffset(2, 2);
    } else if (style == Style::lines) {
        glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        context.set_line_width(shot.composition.settings.line_width * context.target_scale);
    }
}

void describe_picture(const gl::Uniforms& uniforms, const Mesh& quad, const Material& material,
                      float depth_reach) {
    constexpr float kDepthsAcross = 16;
    const Vertex& first = quad.vertices.front();
    const Vertex& last = quad.vertices.back();
    const Vec2 size(glm::distance(first.position, quad.vertices[1].position),
                    glm::distance(first.position, quad.vertices[2].position));
    const float texels =
        static_cast<float>(material.normal->image().width) * (last.uv.x - first.uv.x);
    uniforms.set("picture_middle", (first.position + last.position) / 2.F);
    uniforms.set("picture_tile", Vec4(first.uv, last.uv));
    uniforms.set("picture_shift", depth_reach * (last.uv - first.uv) / size);
    uniforms.set("picture_blur", std::log2(texels / kDepthsAcross));
}

void describe_bark(const gl::Uniforms& uniforms, const Material& material, Resources& resources) {
    const BarkBlend& bark = *material.bark;
    resources.bind(gl::Unit::other_colour, bark.colour);
    resources.bind(gl::Unit::other_normal, bark.normal);
    resources.bind(gl::Unit::height, bark.height);
    resources.bind(gl::Unit::growth, bark.growth);
    uniforms.set("other_scale", bark.scale);
    uniforms.set("height_scale", bark.height_scale());
    uniforms.set("growth_scale", bark.growth_scale);
    uniforms.set("other_is_older", bark.is_older ? 1.F : 0.F);
    uniforms.set("softness", bark.softness);
    uniforms.set("furrow_depth", bark.depth);
    uniforms.set("polishes", Vec2(material.polish, bark.polish));
    uniforms.set("lichen_colour", bark.lichen);
    uniforms.set("moss_colour", BarkBlend::kMoss);
}

// Baked cards are lit as the shoots that cast the most shade are.
void describe_baked(const gl::Uniforms& uniforms, const Tree& tree, bool is_billboard) {
    const auto most = std::ranges::max_element(
        tree.groups, {}, [](const LayerGroupInTree& group) { return group.prototypes->shade; });
    const bool is_known = most != tree.groups.end();
    const auto is_needle = [](const LayerSpec& layer) {
        return layer.organ.kind == OrganKind::needle;
    };
    // A plant that is all fronds has no bundles to be shaded within, and its billboard shows only
    // the outermost blades, which are more open than the mean.
    constexpr Vec2 kShootAndFrond(0.1F, 0.6F);  // Their reaches, in the plant's radii.
    constexpr float kPowerOfOutermost = 0.3F;
    const bool has_pieces = is_known && !most->prototypes->pieces.empty();
    const float reach =
        has_pieces ? most->prototypes->pieces[0].forms.group_reach / tree.geometry.radius : 0;
    const float bundling = is_billboard ? smoothstep(kShootAndFrond.y, kShootAndFrond.x, reach) : 1;
    uniforms.set("bundling", bundling);
    uniforms.set("baked_openness", std::pow(is_known ? most->prototypes->openness : 1,
                                            mix(kPowerOfOutermost, 1.F, bundling)));
    uniforms.set("is_needles",
                 is_known && std::ranges::any_of(most->prototypes->group, is_needle) ? 1.F : 0.F);
}

// As data/shaders/surface/patina.glsl takes it.
Vec3 patina_of(const Layer& layer, const Material& material) {
    constexpr Vec2 kOfPetal(0.15F, 0.5F);
    constexpr Vec2 kOfLeaf(0.45F, 0.7F);
    constexpr Vec2 kOfFlesh(0.75F, 0.35F);
    constexpr Vec2 kOfStalkOrFruit(0.6F, 0.5F);
    if (material.leaf_optics)
        return {layer.organ.kind == OrganKind::flower ? kOfPetal : kOfLeaf, 0};
    return {is_fleshy(layer.organ.kind) ? kOfFlesh : kOfStalkOrFruit, layer.look.bloom};
}

void describe_organ(const gl::Uniforms& uniforms, const Part& part, const Layer& layer,
                    const Material& material, bool is_stalk) {
    constexpr float kBlemishesALength = 7;
    constexpr float kLargestBlemish = 0.035F;  // The room that one has, in metres.
    constexpr float kScarsOfWear = 0.12F;
    constexpr float kDulling = 0.11F;
    constexpr float kOpennessOfTwig = 0.55F;  // Its own leaves hide the rest of its sky.
    constexpr float kOpennessOfStalk = 0.72F;
    const Organ& organ = layer.organ;
    const bool is_card = part.forms && part.form >= Forms::kLightest;
    const bool is_broad = layer.is_big_leaf() || is_fleshy(organ.kind);
    const float wear = organ.kind == OrganKind::leaf ? organ.wear
                       : is_fleshy(organ.kind)       ? kScarsOfWear * organ.wear
                                                     : 0;
    uniforms.set("is_needles", is_card && organ.kind == OrganKind::needle ? 1.F : 0.F);
    uniforms.set("wear", is_card || is_stalk ? 0 : wear);
    uniforms.set("dulling", !is_broad || is_card  ? 0
                            : layer.is_big_leaf() ? kDulling
                                                  : kDulling / 3);
    uniforms.set("patina", is_card ? Vec3(0) : patina_of(layer, material));
    uniforms.set("tube_openness", is_stalk                               ? kOpennessOfTwig
                                  : material.name.ends_with("twig_bark") ? kOpennessOfStalk
                                                                         : 0);
    uniforms.set("blemish_scale", std::max(kBlemishesALength / (part.forms ? organ.length : 1),
                                           is_broad && part.forms ? 1 / kLargestBlemish : 0));
}

gl::Uniforms prepare(DrawContext& context, const Batch& batch, const Part& part, Style style) {
    const Tree& tree = *batch.tree;
    const RenderSettings& settings = context.shot.composition.settings;
    const Material& material = batch.material(part);
    const gl::Features features = features_of(context.shot, batch, part, style);
    Resources& resources = context.resources;
    const gl::Uniforms uniforms = context.surface_path.use_shader(context, part, features);
    set_state(context, part, style);

    resources.bind(gl::Unit::colour, material.colour);
    resources.bind(tree.occlusion);
    if ((features & (kNormalMap | kBillboard)) != 0)
        resources.bind(gl::Unit::normal, material.normal);
    if ((features & (kWind | kLevels | kMarked)) != 0) resources.bind(gl::Unit::sway, tree.sway);
    if ((features & kWind) != 0) {
        uniforms.set("tremble", tree.document.tremble);
        uniforms.set("organ_reach", part.forms ? part.forms->group_reach : 1);
        uniforms.set("organ_swing", part.forms ? part.forms->swing : 1);
    }
    if ((features & kBark) != 0) describe_bark(uniforms, material, resources);
    if ((features & kPlain) != 0)
        uniforms.set("plain_colour", plain_colour(settings, batch, part, style));
    uniforms.set("occlusion_corner", tree.occlusion->box.lower);
    uniforms.set("occlusion_scale", 1.F / tree.occlusion->box.size());
    uniforms.set("depth_reach", tree.geometry.radius);
    uniforms.set("bundle_depth", part.bundle_depth);
    // Parallax would be most of the cost of a crowd, whose trees hide each other's flatness.
    if ((features & kBillboard) != 0)
        describe_picture(uniforms, *part.mesh, material, tree.geometry.radius);
    if ((features & kBillboard) != 0 && context.shot.composition.is_crowd())
        uniforms.set("picture_shift", Vec2(0));
    if ((features & kEvenLight) != 0) uniforms.set("mean_normal", mean_normal(*part.mesh));
    uniforms.set("hidden_levels", static_cast<int>(context.shot.composition.hidden_levels));
    uniforms.set("lit_level", context.shot.composition.lit_level);
    uniforms.set("roughness", static_cast<float>(material.roughness()));
    if ((features & (kFoliage | kDepthOnly)) == kFoliage) {
        uniforms.set("baked_openness", 1.F);
        if (part.is_baked()) describe_baked(uniforms, tree, part.kind == PartKind::billboard);
        uniforms.set("glow", material.glow());
        uniforms.set("gain_beneath", material.gain_beneath());
    }
    if ((features & (kPlacements | kPerVertex | kDepthOnly)) == kPlacements)
        resources.bind(gl::Unit::noise, patina_tile());
    if (part.placements && part.layer >= 0)
        describe_organ(uniforms, part, tree.document.layers[part.layer], material,
                       !part.is_foliage() || part.material == tree.roles.twigs);
    uniforms.set("alpha_maps", Vec2(material.has_roughness ? 1 : 0, material.has_veins ? 1 : 0));
    const float solid =
        style == Style::depth ? kCutOut : std::max(settings.depth_alpha_threshold, 0.004F);
    uniforms.set("alpha_range", style == Style::fringe ? Vec2(kCutOut, solid) : Vec2(solid, 2));
    return uniforms;
}

void schedule_copies(DrawContext& context, const Batch& batch, const Part& part, Style style) {
    const std::size_t all = part.placements->size();
    // A layer's organs have lighter forms instead, and forms_in_view() thins a lone tree's.
    const std::size_t shown = context.shot.quality.leaves == 0 || part.forms
                                  ? all
                                  : std::min(all, context.shot.quality.leaves);
    const std::size_t a_step =
        std::max<std::size_t>(1, kTrianglesAStep / part.mesh->triangle_count());
    const Frame frame = context.schedule.pass().frame;
    for (std::size_t begin = 0; begin < shown; begin += a_step) {
        context.schedule.add([=, &context] {
            context.surface_path.draw_copies(context, prepare(context, batch, part, style), frame,
                                             *batch.tree, part,
                                             {begin, std::min(shown, begin + a_step),
                                              static_cast<float>(all) / static_cast<float>(shown)},
                                             *batch.instances);
        });
    }
    (style == Style::depth ? context.stats.shadow_triangles : context.stats.triangles) +=
        shown * part.mesh->triangle_count() * batch.instances->size();
}

void schedule_mesh(DrawContext& context, const Batch& batch, const Part& part, Style style) {
    // A strip cannot be cut just anywhere.
    const bool whole = context.shot.composition.settings.triangle_strips;
    const std::size_t triangles =
        (part.mesh->index_count() + 2) / 3;  // Or their worth in lines or points.
    const std::size_t a_step = whole ? triangles : kTrianglesAStep;
    const std::size_t instances_a_step =
        std::max<std::size_t>(1, kTrianglesAStep / std::max<std::size_t>(triangles, 8));
    for (std::size_t instance = 0; instance < batch.instances->size();
         instance += instances_a_step) {
        for (std::size_t begin = 0; begin < triangles; begin += a_step) {
            context.schedule.add([=, &context] {
                prepare(context, batch, part, style);
                const GpuMesh& mesh = context.resources.mesh(part.mesh, part.state.primitive);
                const std::span<const Instance> rest =
                    std::span(*batch.instances).subspan(instance);
                context.draw(
                    mesh, 3 * begin,
                    whole ? mesh.index_count : std::min(3 * a_step, mesh.index_count - 3 * begin),
                    rest.first(std::min(instances_a_step, rest.size())));
            });
        }
    }
    if (style == Style::primer) return;
    (style == Style::depth ? context.stats.shadow_triangles : context.stats.triangles) +=
        part.triangle_count() * batch.instances->size();
}

// Pictures have few triangles and lie many deep, so it pays to shade only the nearest.
bool is_primed(const DrawContext& context, const Part& part) {
    return context.spares_shading && part.is_baked();
}

void schedule_batch(DrawContext& context, const Batch& batch, Style style) {
    for (const Part& part : batch.parts) {
        if (style == Style::fringe && !part.state.alpha_test) continue;
        if (style == Style::primed && !is_primed(context, part)) continue;
        const Style own = style == Style::lit && is_primed(context, part) ? Style::primer : style;
        part.placements ? schedule_copies(context, batch, part, own)
                        : schedule_mesh(context, batch, part, own);
    }
}

void schedule_all(DrawContext& context, Style style) {
    for (const Batch& batch : context.batches) schedule_batch(context, batch, style);
}

}  // namespace

void schedule_trees(DrawContext& context) {
    const View view = context.shot.composition.settings.view;
    if (view == View::hidden_line) schedule_all(context, Style::fill);
    schedule_all(context, draws_lines(view) ? Style::lines : Style::lit);
    if (!draws_lines(view)) schedule_all(context, Style::primed);
}

void schedule_leaf_fringes(DrawContext& context) {
    const RenderSettings& settings = context.shot.composition.settings;
    if (settings.depth_alpha_threshold > kCutOut && !draws_lines(settings.view))
        schedule_all(context, Style::fringe);
}

void schedule_shadow_casters(DrawContext& context, Vec3 light, float range) {
    for (Batch batch : context.casters) {
        const Box& bounds = batch.tree->geometry.bounds;
        const float reach = bounds.radius() + glm::length(bounds.centre());
        auto near = std::make_shared<std::vector<Instance>>();
        std::ranges::copy_if(
            *batch.instances, std::back_inserter(*near), [&](const Instance& instance) {
                return glm::distance(instance.position, light) < range + reach * instance.scale;
            });
        batch.instances = near;
        if (!near->empty()) schedule_batch(context, batch, Style::depth);
    }
}

}  // namespace tw
