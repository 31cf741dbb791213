// Paths, folders, and reading whole files. A zip is read as a folder is, so a path may lead into
// one.
#pragma once

#include <filesystem>
#include <string>

#include "core/base/result.h"

namespace tw {

using Path = std::filesystem::path;

// A folder that people know by a name, such as Home.
struct Place {
    std::string name;
    Path folder;
};

// Lower case, with its dot.
std::string extension_of(const Path& path);

// "oak.obj" and "_LOD1" give "oak_LOD1.obj".
Path with_suffix(const Path& path, std::string_view suffix);

// Where a symbolic link leads, whether or not a file is there. Any other path is left as it is.
Path link_target(Path path);

// The folder that really holds the file, with no link in it.
Path folder_of(const Path& file);

bool is_file(const Path& path);
// False if either is missing.
bool is_same_file(const Path& first, const Path& second);

// The absolute path of the file that `holder` calls `name`. An empty holder leaves it relative.
Path file_named_in(const Path& holder, const std::string& name);

// The same, for a name that a mesh file gives. That may be a path on its maker's computer, so the
// file is also sought beside `holder` and in its folder "textures", in any case of letters.
Path file_beside(const Path& holder, const std::string& name);

// What `holder` should call the file. It is valid UTF-8, and file_named_in() reads it back.
std::string name_in(const Path& holder, const Path& file);

// A mesh's name, as the start of its companion files' names. Mesh formats have no quoting, and
// readers split names at spaces or take a leading dash for an option. Escaping rather than dropping
// such characters keeps two exports' companions apart.
std::string companion_name(const Path& name);

// Sorted. None if the folder cannot be read.
std::vector<Path> files_in(const Path& folder, std::optional<std::string_view> extension = {});

// When it was last written; the least time if it is not there.
std::filesystem::file_time_type time_of(const Path& file);

// With its parents. Those that are made are the user's alone, as the XDG specification asks.
Result<> make_private_folder(const Path& folder);

// A larger file is refused by the first, and cut short by the second.
Result<std::string> read_file(const Path& path, std::size_t most_bytes);
Result<std::string> read_start(const Path& path, std::size_t most_bytes);

}  // namespace tw
