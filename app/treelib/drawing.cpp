#include "app/treelib/drawing.h"

#include <glm/gtc/type_ptr.hpp>

#include "app/treelib/composition.h"
#include "app/treelib/contexts.h"
#include "app/treelib/state.h"
#include "core/base/image/normal_map.h"
#include "core/files/images/image_file.h"
#include "core/scene/lod_select.h"
#include "render/adapter/legacy_scene.h"
#include "render/adapter/saved_state.h"

namespace tw::lib {
namespace {

// A tree that wears the global textures keeps them loaded.
struct Preloaded {
    std::mutex mutex;
    std::shared_ptr<Plant> wearer;
};

Preloaded& preloaded() {
    static Preloaded& only = *new Preloaded;
    return only;
}

Shot empty_shot(const Configuration& global, const Snapshot& snapshot) {
    if (!snapshot.camera && !is_compatibility_context())
        refuse("a core context has no matrix stack: call tw_set_camera()");
    constexpr float kShadowedAhead = 25;
    const Document& document = global.document;
    Shot shot{.composition = {{}, document.scene, document.render, document.season, snapshot.time},
              .camera = Camera::of(snapshot.camera ? *snapshot.camera : legacy_matrices(),
                                   kShadowedAhead * global.scale)};
    Composition& composition = shot.composition;
    composition.is_mixed = true;
    composition.scene.shadow = Shadow::none;
    composition.scene.figure = false;
    composition.settings.max_distance *= global.scale;
    composition.settings.imposter_range *= global.scale;
    if (!snapshot.camera) take_legacy_light(shot);
    return shot;
}

// Lower LODs take a second to make, so they wait until a tree is far enough off to show one.
bool needs_lods(const Shot& shot, const Tree& tree, std::span<const Transform> transforms) {
    const RenderSettings& settings = shot.composition.settings;
    const Vec3 eye = shot.camera.eye();
    const float second_lod = start_of_lod(tree.geometry, tree.document.render, 1);
    return !tree.geometry.billboards && std::ranges::any_of(transforms, [&](const Transform& at) {
        const float distance = glm::distance(eye, at.to_world(tree.geometry.bounds.centre()));
        const float end = std::min(second_lod * at.scale, settings.imposter_range);
        return distance < settings.max_distance && fade_before(settings, end, distance) > 0;
    });
}

void add_stands(Shot& shot, const Snapshot& snapshot, GuestRenderer& renderer, Warnings& faults) {
    const SavedState saved;
    reset_pixel_transfers();
    glActiveTexture(GL_TEXTURE0);
    Composition& composition = shot.composition;
    for (const auto& [plant, transforms] : snapshot.stands) {
        TreePtr tree = plant->textured(false, read_texture, faults);
        if (needs_lods(shot, *tree, *transforms))
            tree = plant->textured(true, read_texture, faults);
        plant->note_drawn(*tree, renderer.textures.of(*tree, composition.settings.anisotropy));
        composition.plantings.push_back({tree, transforms, std::nullopt});
        if (tree->document.scene.shadow == Shadow::cast) composition.scene.shadow = Shadow::cast;
    }
}

// The first time that leaves are drawn, a wish for the best becomes what is really used.
int settled_strategy(int wished, GuestRenderer& renderer, bool draws_leaves) {
    if (wished != TL_BEST_AVAILABLE && wished != TL_POINTS_SHADER) return wished;
    const int used = renderer.has_points() ? TL_POINTS_SHADER : TL_COLLAPSED_QUADS_SHADER;
    if (draws_leaves && used != wished) {
        change_global([&](Configuration& global) {
            if (global.strategy == wished) global.strategy = used;
        });
    }
    return used;
}

void tell_host(const Snapshot& snapshot, const GuestPass& pass) {
    tw_pass told{pass.info.kind == PassKind::lighting ? TW_LIT_PASS : TW_SHADOW_PASS,
                 pass.info.light};
    told.sun_shadow_map = pass.sun_map;
    std::copy_n(glm::value_ptr(pass.info.view_projection), 16, told.view_projection);
    std::copy_n(glm::value_ptr(pass.to_sun_map), 16, told.to_sun_shadow_map);
    snapshot.callback(&told, snapshot.user);
}

void render_parts(unsigned parts) {
    const std::shared_ptr<const Configuration> global = global_configuration();
    // A frame that cannot be drawn is flushed all the same, or its trees would pile up.
    const Snapshot snapshot = take_snapshot(parts == drawn::kEvery);
    Warnings faults;
    with_renderer([&](GuestRenderer& renderer) {
        if (snapshot.stands.empty()) return;
        Shot shot = empty_shot(*global, snapshot);
        add_stands(shot, snapshot, renderer, faults);
        const int strategy =
            settled_strategy(global->strategy, renderer, (parts & drawn::kLeaves) != 0);
        DrawRequest request{parts, snapshot.starts_frame, !global->bark_shaders};
        if (!snapshot.camera) request.style.fog = legacy_fog();
        if (strategy == TL_CPU_TRANSFORM) request.style.leaf_strategy = LeafStrategy::cpu;
        if (strategy == TL_POINTS_SHADER) request.style.leaf_strategy = LeafStrategy::points;
        if (strategy == TL_COLLAPSED_QUADS) request.host_leaves = HostForm::quads;
        if (strategy == TL_POINTS) request.host_leaves = HostForm::points;
        if (snapshot.callback != nullptr)
            request.on_pass = [&](const GuestPass& pass) { tell_host(snapshot, pass); };
        renderer.draw(shot, request);
    });
    refuse_if_any(faults);
}

// `work` may upload textures.
void with_uploads(const std::function<void(GuestRenderer&, const Configuration&)>& work) {
    const std::shared_ptr<const Configuration> global = global_configuration();
    with_renderer([&](GuestRenderer& renderer) {
        const SavedState saved;
        reset_pixel_transfers();
        glActiveTexture(GL_TEXTURE0);
        work(renderer, *global);
    });
}

int preload_file(const char* file, Texels kind) {
    const Path path = texture_path(required(file, "the file"));
    const auto make = [&] {
        const Image image = or_refuse(load_image(path));
        return make_texture(kind == Texels::normals ? normal_map_of_image(image, 1) : image, kind);
    };
    GLuint handle = 0;
    with_uploads([&](GuestRenderer& renderer, const Configuration& global) {
        handle =
            renderer.textures.named(fmt::format("{} {}", static_cast<int>(kind), path.string()),
                                    make, global.document.render.anisotropy);
    });
    return static_cast<int>(handle);
}

}  // namespace

TextureHandles preloaded_handles() {
    const std::scoped_lock lock(preloaded().mutex);
    return preloaded().wearer ? preloaded().wearer->handles() : TextureHandles{};
}

}  // namespace tw::lib

using namespace tw;
using namespace tw::lib;

bool tw_render_composition() {
    return guarded([] { render_parts(drawn::kEvery); });
}

bool tw_render_branches() {
    return guarded([] { render_parts(drawn::kBranches); });
}

bool tw_render_leaves() {
    return guarded([] { render_parts(drawn::kLeaves); });
}

bool tw_render_shadows() {
    return guarded([] { render_parts(drawn::kShadows); });
}

bool tw_render_imposters() {
    return guarded([] { render_parts(drawn::kImposters); });
}

bool tw_preload_global_textures() {
    return guarded([] {
        Warnings faults;
        with_uploads([&](GuestRenderer& renderer, const Configuration& global) {
            const auto wearer = std::make_shared<Plant>(global, 1);
            const TreePtr tree = wearer->textured(false, read_texture, faults);
            const RenderSettings& settings = global.document.render;
            wearer->note_drawn(*tree, renderer.textures.of(*tree, settings.anisotropy));
            renderer.preload(*tree, settings);
            const std::scoped_lock lock(preloaded().mutex);
            preloaded().wearer = wearer;
        });
        refuse_if_any(faults);
    });
}

int tw_preload_texture(const char* file, bool equalize) {
    return guarded([&] { return preload_file(file, equalize ? Texels::cut_out : Texels::colour); });
}

int tw_preload_normal_map(const char* file) {
    return guarded([&] { return preload_file(file, Texels::normals); });
}
