// treewright render
#include <charconv>
#include <future>

#include <fmt/ranges.h>
#include "app/cli/commands.h"
#include "app/cli/progress_bar.h"
#include "app/filming.h"
#include "app/platform/gl_window.h"
#include "core/base/jobs.h"
#include "core/base/limits.h"
#include "core/base/params/values.h"
#include "core/export/batch.h"
#include "core/files/inputs.h"
#include "core/files/trees/recipe.h"
#include "core/lod/chain.h"
#include "core/scene/layouts.h"
#include "core/scene/scenery.h"
#include "core/tree/close_up.h"
#include "render/renderer.h"
#include "ui/lod_sheet.h"

namespace tw::cli {
namespace {

Result<gl::Size> parse_size(const std::string& text) {
    gl::Size size(0);
    const char* end = text.data() + text.size();
    const char* cross = std::from_chars(text.data(), end, size.x).ptr;
    const bool whole = cross != end && (*cross == 'x' || *cross == 'X') &&
                       std::from_chars(cross + 1, end, size.y).ptr == end;
    if (whole && std::min(size.x, size.y) >= 1 && std::max(size.x, size.y) <= kMostImageSide)
        return size;
    return fail("--size cannot be '{}': it must be WxH, each from 1 to {}", text, kMostImageSide);
}

Result<> check_ranges(const Options& options) {
    struct Bounded {
        const char* name;
        float value;
        float least;
        float most;
    };
    std::vector<Bounded> numbers{
        {"--azimuth", options.azimuth.value_or(0), -3600, 3600},
        {"--elevation", options.elevation.value_or(0), -90, 90},
        {"--zoom", options.zoom, 0.001F, 1000},
        {"--distance", options.distance.value_or(0), 0, 1e6F},
        {"--time", options.time.value_or(0), -1e6F, 1e6F},
        {"--seconds", options.seconds.value_or(1), 0.1F, 600},
        {"--fps", static_cast<float>(options.frames_a_second), 1, Animation::kMostFramesASecond},
        {"--lens", options.lens.value_or(50), 8, 1200}};
    for (const float coordinate : options.eye)
        numbers.push_back({"--eye", coordinate, -1e5F, 1e5F});
    for (const float coordinate : options.target)
        numbers.push_back({"--target", coordinate, -1e5F, 1e5F});
    for (const auto& [name, value, least, most] : numbers) {
        if (std::isnan(value) || value < least || value > most)
            return fail("{} cannot be {}: it must be from {} to {}", name, value, least, most);
    }
    const std::string extension = extension_of(options.output);
    if (extension != ".png" && !(extension == ".webp" && options.animate))
        return fail("cannot write {}: the name must end in .png, or with --animate in .webp",
                    options.output);
    return {};
}

Result<> check_view(const Options& options, const Document& document) {
    std::vector<std::string> names(document.views.size());
    std::ranges::transform(document.views, names.begin(), &SavedView::name);
    if (!options.view || std::ranges::count(names, *options.view) > 0) return {};
    if (names.empty())
        return fail("--view cannot be '{:.60}': the tree has no saved views", *options.view);
    return fail("--view cannot be '{:.60}': the tree has {}", *options.view,
                fmt::join(names, ", "));
}

// Every point that it is given is in the set.
Camera camera_for(const Options& options, const Tree& tree, gl::Size size) {
    const Vec3 origin = options.forest ? Vec3(0) : tree.environment->origin;
    const auto point_of = [&](std::span<const float> own) {
        return Vec3(own[0], own[1], own[2]) - origin;
    };
    const Box bounds = options.transparent ? tree.geometry.bounds : bounds_to_frame(tree);
    const auto view = std::ranges::find(tree.document.views, options.view, &SavedView::name);
    const bool has_view = view != tree.document.views.end();
    Camera camera{.ground = options.forest ? 0 : tree.environment->set.level};
    if (!options.transparent) camera.elevation = best_elevation(tree.geometry.bounds);
    if (options.forest) frame_forest(camera, tree);
    if (has_view) camera.look_from(view->eye - origin, view->target - origin);
    if (has_view || options.lens) camera.set_lens(options.lens ? *options.lens : view->lens);
    camera.azimuth = options.azimuth.value_or(camera.azimuth);
    camera.elevation = options.elevation.value_or(camera.elevation);
    if (!options.forest && !has_view) camera.frame(bounds, Vec2(size).x / Vec2(size).y);
    camera.distance /= options.zoom;
    if (!options.target.empty()) camera.target = point_of(options.target);
    if (!options.eye.empty()) camera.look_from(point_of(options.eye), camera.target);
    if (!options.transparent && options.eye.empty() && !has_view) camera.keep_above_ground();
    return camera;
}

// Builds only the LODs that the picture needs.
Result<Composition> composition_for(const Options& options, const TreePtr& tree,
                                    std::optional<int> lod, Builder& builder) {
    if (options.forest) {
        const Forest& forest = tree->document.forest;
        std::vector<TreePtr> variants{tree};

        for (int index = 1; index < std::min(forest.seeds, forest.count); ++index) {
            const Result<TreePtr> other = builder.build(forest_variant(tree->document, index));
            if (!other) return other.error();
            variants.push_back(*other);
        }
        for_each_chunk(variants.size(), 1, [&](Chunk one) {
            variants[one.index] =
                with_chain(*variants[one.index], {.measures = false, .is_for_crowd = true});
        });
        Composition composition = compose(tree);
        composition.plantings = forest_of(variants, forest);
        return composition;
    }
    if (options.distance) lod.reset();
    Composition composition = compose(lod == 0 ? tree : with_chain(*tree, {.only_lod = lod}));
    composition.plantings[0].lod = lod;
    composition.distance = options.distance;
    return with_companions(composition);
}

Result<std::optional<Animation>> chosen_animation(const Options& options,
                                                  const Document& document) {
    if (!options.animate) return std::optional<Animation>();
    const Result<Value> motion = parse_value(
        {.key = "--animate", .type = Type::choice, .choices = kMotions}, *options.animate);
    if (!motion) return motion.error();
    Animation animation{.motion = static_cast<Motion>(std::get<int>(*motion)),
                        .frames_a_second = options.frames_a_second};
    if (document.scene.wind_loop > 0) animation.seconds = document.scene.wind_loop;
    animation.seconds = options.seconds.value_or(animation.seconds);
    if (lower_case(options.lod.value_or("")) == "all")
        return fail("--animate cannot draw --lod all");
    if (animation.changes_tree() &&
        (options.forest || options.distance || options.lod.value_or("0") != "0"))
        return fail(
            "--animate {} draws one full tree, so it takes no --forest, --distance or --lod",
            *options.animate);
    if (Result<> moves = check_animation(animation, document); !moves)
        return fail("cannot write {}: {}", options.output, moves.error().message);
    return std::optional(animation);
}

Shot shot_of(const Options& options, const Composition& composition, gl::Size size) {
    const Tree& tree = *composition.plantings[0].tree;
    Shot shot{composition, camera_for(options, tree, size), size, options.transparent};
    if (Planting& lone = shot.composition.plantings[0]; !options.forest && lone.lod == 0)
        lone.tree = with_close_up(lone.tree, close_up_parts(tree, shot.camera.focus(size)));
    return shot;
}

Image picture_of(const Photograph& photograph, const Options& options,
                 const Composition& composition, gl::Size size, bool is_sheet) {
    const Tree& tree = *composition.plantings[0].tree;
    if (!is_sheet) return photograph(shot_of(options, composition, size));
    const ui::LodSheet sheet(composition, size);
    std::vector<Image> cells(sheet.cell_count());
    for (int cell = 0; cell < sheet.cell_count(); ++cell) {
        cells[cell] =
            photograph({sheet.composition_of(cell), camera_for(options, tree, sheet.cell_size()),
                        sheet.cell_size(), options.transparent});
    }
    return sheet.assemble(cells);
}

Result<std::vector<Path>> write_picture(const Image& image, const Document& document,
                                        const Path& path, const Progress& progress) {
    const DeferredInterrupts whole_file;
    if (Result<> written = save_picture(image, document, path, progress); !written)
        return written.error();
    return std::vector{path};
}

void print_stats(const RenderStats& stats, const Shot& shot, const Console& console) {
    console.err << fmt::format("{} triangles, {} for shadows, {} indices, {} bytes sent\n",
                               stats.triangles, stats.shadow_triangles, stats.indices,
                               stats.bytes_uploaded);
    const Tree* lone = shot.composition.lone_tree();
    const Vec3 origin = lone != nullptr ? lone->environment->origin : Vec3(0);
    const Vec3 eye = shot.camera.eye() + origin;
    const Vec3 target = shot.camera.target + origin;
    console.err << fmt::format("Seen from {},{},{} towards {},{},{}\n", eye.x, eye.y, eye.z,
                               target.x, target.y, target.z);
}

Result<Exported> draw_seeds(const Options& options, Document document, SeedRange seeds,
                            gl::Size size, const Console& console) {
    const Result<std::optional<Animation>> animation = chosen_animation(options, document);
    if (!animation) return animation.error();
    const ProgressBar bar(console, (seeds.count > 1 || *animation) && !options.stats);
    const Progress& progress = bar.progress();
    const Result<std::optional<int>> lod = chosen_lod(options, document);
    if (!lod) return lod.error();
    document.seed = seeds.first;
    // One builder paints the textures of every seed once.
    const bool is_sheet = !lod->has_value();
    Builder builder({.leaves = !options.no_leaves,
                     .companions = !options.transparent && !options.forest && !is_sheet});
    // The driver takes about as long to start as the first tree does to grow.
    std::future<Result<TreePtr>> first_tree = std::async(
        std::launch::async, [&, document] { return chosen_tree(options, document, builder); });
    const Result<std::unique_ptr<GlWindow>> context = GlWindow::open_offscreen();
    if (!context) return context.error();
    Renderer renderer;
    Film film(Film::Use::reading);
    if (!is_sheet)
        Renderer::fit_film(film, {.composition = {.settings = document.render}, .size = size});
    const Photograph photograph = [&](const Shot& shot) {
        Image image = renderer.photograph(shot, film);
        if (options.stats) print_stats(renderer.stats(), shot, console);
        return image;
    };
    Exported drawn;
    for (int index = 0; index < seeds.count; ++index) {
        document.seed = seeds.first + index;
        const Result<TreePtr> tree =
            index == 0 ? first_tree.get() : chosen_tree(options, document, builder);
        if (!tree) return tree.error();
        if (const Warnings& faults = (*tree)->picture_faults; !faults.empty())
            return Error{faults[0]};
        add_new(drawn.warnings, warnings_of(**tree));
        Result<Composition> composition = composition_for(options, *tree, *lod, builder);
        if (!composition) return composition.error();
        composition->time = options.time;
        const Path path =
            options.seeds ? path_for_seed(options.output, document.seed) : Path(options.output);
        const Progress own = progress.part(1.0 / seeds.count);
        const Result<std::vector<Path>> written = [&]() -> Result<std::vector<Path>> {
            if (const std::optional<Animation>& moving = *animation) {
                const DeferredInterrupts until_tidy;
                return write_animation(*moving, shot_of(options, *composition, size), path, builder,
                                       photograph, own);
            }
            return write_picture(picture_of(photograph, options, *composition, size, is_sheet),
                                 document, path, own);
        }();
        if (!written) return written.error();
        drawn.files.insert(drawn.files.end(), written->begin(), written->end());
    }
    return drawn;
}

}  // namespace

Result<> run_render(const Options& options, const Console& console) {
    const Result<gl::Size> size = parse_size(options.size);
    if (!size) return size.error();
    if (Result<> valid = check_ranges(options); !valid) return valid;
    const Result<Document> document = chosen_document(options, console);
    if (!document) return document.error();
    if (Result<> known = check_view(options, *document); !known) return known;
    const Result<SeedRange> seeds =
        options.seeds ? parse_seeds(*options.seeds) : SeedRange{document->seed};
    if (!seeds) return seeds.error();

    // Saving checks too, but only after the wait for the picture.
    if (Result<> spare = check_not_input(options.output, inputs_of(*document));
        !spare && !options.seeds)
        return spare;

    const Result<Exported> drawn = draw_seeds(options, *document, *seeds, *size, console);
    if (!drawn) return drawn.error();
    console.warn(drawn->warnings);
    for (const Path& file : drawn->files) console.out << file.string() << '\n';
    return {};
}

}  // namespace tw::cli
