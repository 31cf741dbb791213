// Reading whole files, and writing them so that a failure leaves the old ones as they were.
#pragma once

#include <filesystem>
#include <fstream>
#include <functional>
#include <list>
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

// Absolute.
Path folder_of(const Path& file);

// A mesh's name, as the start of its companion files' names. Mesh formats have no quoting, and
// readers split names at spaces or take a leading dash for an option. Escaping rather than dropping
// such characters keeps two exports' companions apart.
std::string companion_name(const Path& name);

// Sorted. None if the folder cannot be read.
std::vector<Path> files_in(const Path& folder, std::string_view extension);

// When it was last written; the least time if it is not there.
std::filesystem::file_time_type time_of(const Path& file);

// With its parents. A failure shows when something is written there.
void make_folder(const Path& folder);

// A larger file is refused by the first, and cut short by the second.
Result<std::string> read_file(const Path& path, std::size_t most_bytes);
Result<std::string> read_start(const Path& path, std::size_t most_bytes);

// Files that are written under temporary names, and take their own only once all are complete.
class FileSet {
public:
    FileSet() = default;
    FileSet(const FileSet&) = delete;
    FileSet& operator=(const FileSet&) = delete;
    ~FileSet();

    // Starts a file, to which append() then adds. Faults are reported by commit().
    void open(const Path& path);
    void append(std::string_view bytes);
    void add(const Path& path, std::string_view bytes);
    void add(const Path& path, const std::function<void(std::ostream&)>& write);

    bool failed() const { return !fault_.empty(); }
    Result<> commit();

private:
    struct Entry {
        Path path;
        Path temporary;
        std::ofstream stream;
    };

    void check(const Entry& entry);

    std::list<Entry> entries_;
    std::string fault_;
};

Result<> write_file(const Path& path, std::string_view bytes);

}  // namespace tw
