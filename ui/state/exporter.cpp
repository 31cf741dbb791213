#include "ui/state/exporter.h"

#include <climits>

#include "core/base/limits.h"
#include "core/lod/chain.h"

namespace tw::ui {
namespace {

std::vector<Notice> notices_of(const Result<Exported>& written, const Progress& progress,
                               std::string done) {
    if (!written)
        return {{written.error().message, progress.cancelled() ? Tone::warning : Tone::error}};
    std::vector<Notice> notices{{std::move(done)}};
    add_warnings(notices, written->warnings);
    return notices;
}

// An empty `blender` leaves the files alone.
Result<Exported> opened_in(const Path& blender, const Services& services,
                           Result<Exported> written) {
    if (!written || blender.empty()) return written;
    if (const Result<> opened = services.open_in_blender(blender, written->files); !opened)
        return fail("{} was written, but {}", written->files[0].string(), opened.error().message);
    if (written->files.size() > kMostInBlender)
        written->warnings.push_back(fmt::format("Blender shows the first {}", kMostInBlender));
    return written;
}

}  // namespace

SeedRange Exporter::seeds() const {
    return {std::min(session_.document().seed, INT_MAX - variations + 1), variations};
}

ExportOptions Exporter::options_for_tree() const {
    ExportOptions options = preferences_.settings.export_choices.options;
    if (options.lod) options.lod = std::min(*options.lod, billboard_lod(session_.document()));
    return options;
}

std::vector<Path> Exporter::files_of(const Path& path) const {
    const Result<Format> format = format_of(path);
    if (!format || !is_mesh(*format)) return {path};
    const ExportOptions options = in_force(options_for_tree(), *format);
    const SeedRange range = seeds();
    std::vector<Path> files;
    for (int index = 0; index < range.count; ++index) {
        std::ranges::copy(
            lod_files(session_.document(),
                      range.count > 1 ? path_for_seed(path, range.first + index) : path, options),
            std::back_inserter(files));
    }
    return files;
}

void Exporter::start(const Path& path) {
    const Result<Format> format = format_of(path);
    const bool suits_blender = format && holds(*format, Holds::for_blender);
    const Result<Path> found = opens_blender && suits_blender
                                   ? services_.find_blender(preferences_.settings.blender)
                                   : Path();
    if (!found) notices_.push_back({found.error().message, Tone::warning});
    if (format) choices().format = *format;
    preferences_.save();

    const std::vector<Path> files = files_of(path);
    const std::string done =
        fmt::format("Exported {}{}", files[0].string(),
                    files.size() > 1 ? fmt::format(" and {} more", files.size() - 1) : "");
    jobs_.start(
        "Exporting " + path.filename().string(),
        [=, services = services_, document = session_.document(), options = options_for_tree(),
         range = suits_blender ? seeds() : SeedRange{},
         blender = found ? *found : Path()](const Progress& progress) {
            Result<Exported> written = range.count > 1
                                           ? export_seeds(document, range, path, options, progress)
                                           : export_tree(document, path, options, progress);
            return notices_of(opened_in(blender, services, std::move(written)), progress, done);
        });
}

void Exporter::send(int lod, const Path& blender) {
    const Document& document = session_.document();
    // An engine's colliders and shaders would only be in the way there.
    ExportOptions options =
        choices().options.target == Target::none ? choices().options : ExportOptions{};
    options.lod = std::min(lod, billboard_lod(document));
    const Path path =
        services_.cache_folder / fmt::format("{}_{}.glb", identifier(document.name), document.seed);
    jobs_.start("Sending the tree to Blender", [=, services = services_](const Progress& progress) {
        const Result<> made = make_private_folder(path.parent_path());
        return notices_of(
            opened_in(blender, services,
                      made ? export_tree(document, path, options, progress) : made.error()),
            progress, "Blender is starting");
    });
}

void Exporter::send_to_blender(int lod, FileBrowser& browser) {
    if (const Result<Path> blender = services_.find_blender(preferences_.settings.blender)) {
        send(lod, *blender);
        return;
    }
    const auto use = [this, lod](const Path& path) {
        const Result<Path> found = services_.find_blender(path);
        if (!found) {
            notices_.push_back({found.error().message, Tone::error});
            return;
        }
        preferences_.settings.blender = path;
        preferences_.save();
        send(lod, *found);
    };
    browser.ask({.title = "Blender was not found. Where is its program?",
                 .verb = "Use it",
                 .is_detour = true,
                 .accept = use});
}

}  // namespace tw::ui
