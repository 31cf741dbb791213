// Where a writer puts its file, and how it is to be spelt.
#pragma once

#include <set>
#include "core/base/progress.h"
#include "core/export/options.h"
#include "core/export/scene/scene.h"
#include "core/io/file_set.h"

namespace tw {

struct Output {
    const ExportOptions& options;
    Path path;
    FileSet& files;
    Progress progress;   // Of this one file.
    Path family = path;  // The name that was asked for, before any seed or LOD was added to it.
    // The names of the textures that it and its sister files have written.
    std::shared_ptr<std::set<std::string>> shared = std::make_shared<std::set<std::string>>();

    bool stopped() const { return files.failed() || progress.cancelled(); }
    std::string name_of(const ExportImage& image) const {
        return image.file_name(image.is_shared ? family : path);
    }
    // Beside the mesh, unless they are there already.
    void add_images(std::span<const ExportImage> images) const {
        const std::vector<ExportImage> fresh = unwritten(images);
        const std::vector<std::string> pngs = encode_images(fresh, progress);
        for (std::size_t i = 0; i < fresh.size(); ++i) add_companion(name_of(fresh[i]), pngs[i]);
    }
    std::vector<ExportImage> unwritten(std::span<const ExportImage> images) const {
        std::vector<ExportImage> fresh;
        std::ranges::copy_if(images, std::back_inserter(fresh), [&](const ExportImage& image) {
            return shared->insert(name_of(image)).second;
        });
        return fresh;
    }
    void add_companion(const std::string& name, std::string_view bytes) const {
        files.add(path.parent_path() / name, bytes);
    }
};

}  // namespace tw
