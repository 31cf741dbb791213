// The preset that travels inside a glTF file or a picture, so that it opens as the editable tree.
#pragma once

#include "core/base/image/image.h"
#include "core/base/progress.h"
#include "core/document/document.h"
#include "core/files/files.h"

namespace tw {

// Its key in the first scene's extras and in a USD layer's data, and its keyword in a PNG.
inline constexpr const char* kRecipeKey = "treewright";

// The text to store in `carrier`.
std::string recipe_for(const Document& document, const Path& carrier);

Result<> save_picture(const Image& image, const Document& document, const Path& path,
                      const Progress& progress);

// Of a glTF, USD or PNG file. Its mesh or pixels are not read.
Result<Document> load_recipe(const Path& path);
// The same, of a file's first bytes. `path` gives its kind and its folder.
Result<Document> read_recipe(std::string_view bytes, const Path& path);

}  // namespace tw
