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
         range = format && is_mesh(*format) ? seeds() : SeedRange{},
         blender = found ? *found : Path()](const Progress& progress) {
            Result<Exported> written = range.count > 1
                                           ? export_seeds(document, range, path, options, progress)
                                           : export_tree(document, path, options, progress);
            return notices_of(opened_in(blender, services, std::move(written)), progress, done);
        });
}

}  // namespace tw::ui
