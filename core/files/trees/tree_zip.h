// A preset with every file that it uses, in one zip. Those files are read from where they are in
// it.
#pragma once

#include "core/document/document.h"
#include "core/files/files.h"

namespace tw {

// A zip that is there already keeps any files that were not packed for an earlier tree.
Result<> save_tree_zip(Document document, const Path& zip);
// Any zip will do that holds one preset.
Result<Document> load_tree_zip(const Path& zip);

}  // namespace tw
