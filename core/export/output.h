// Where a writer puts its file, and how it is to be spelt.
#pragma once

#include <set>
#include "core/base/progress.h"
#include "core/export/family.h"
#include "core/export/options.h"
#include "core/export/scene/scene.h"
#include "core/files/file_set.h"

namespace tw {

// What the files of one export need not do twice. Textures go by their names.
struct SisterFiles {
    std::set<std::string> written;
    std::size_t texture_bytes = 0;
};

struct Output {
    const ExportOptions& options;
    Path path;
    FileSet& files;
    Progress progress;  // Of this one file.
    Family family{path};
    std::shared_ptr<SisterFiles> sisters = std::make_shared<SisterFiles>();
    std::shared_ptr<ImageEncoder> encoder = std::make_shared<ImageEncoder>();

    bool stopped() const { return files.failed() || progress.cancelled(); }
    std::string name_of(const ExportImage& image) const {
        if (!image.is_shared) return image.file_name(path);
        return family.has_others ? image.unique_file_name(family.name)
                                 : image.file_name(family.name);
    }
    std::vector<std::string> encode(std::span<const ExportImage> images) const {
        std::vector<std::string> encoded = encoder->encode(images, progress);
        for (const std::string& one : encoded) sisters->texture_bytes += one.size();
        return encoded;
    }
    // Beside the mesh, unless they are there already.
    void add_images(std::span<const ExportImage> images) const {
        const std::vector<ExportImage> fresh = unwritten(images);
        const std::vector<std::string> encoded = encode(fresh);
        for (std::size_t i = 0; i < fresh.size(); ++i) add_companion(name_of(fresh[i]), encoded[i]);
    }
    std::vector<ExportImage> unwritten(std::span<const ExportImage> images) const {
        std::vector<ExportImage> fresh;
        std::ranges::copy_if(images, std::back_inserter(fresh), [&](const ExportImage& image) {
            return sisters->written.insert(name_of(image)).second;
        });
        return fresh;
    }
    void add_companion(const std::string& name, std::string_view bytes) const {
        files.add(path.parent_path() / name, bytes);
    }
};

}  // namespace tw
