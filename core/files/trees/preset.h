// Documents as versioned JSON. docs/presets.md describes the format.
#pragma once

#include "core/document/document.h"
#include "core/files/files.h"

namespace tw {

// `holder` is the file that the text is kept in: the files that it names are relative to that.
std::string write_preset(const Document& document, const Path& holder);
// The same, for a file that may be published. Of a file outside its folder it gives only the name
// and a checksum, so that another of that name is not taken for it.
std::string write_public_preset(const Document& document, const Path& holder);
Result<Document> read_preset(std::string_view text, const Path& holder);

// A preset of a newer format must never be replaced. save_preset() checks that itself.
Result<> check_not_newer(const Path& path);
// Those that someone has typed into it, each on a line of its own. Saving over it keeps them.
std::string comments_in(const Path& preset);

Result<> save_preset(const Document& document, const Path& path);
Result<Document> load_preset(const Path& path);

// A hash of the file's contents, for telling whether someone else has saved it since.
std::size_t stamp_of(const Path& preset);

}  // namespace tw
