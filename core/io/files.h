// Reading whole files, and writing them so that a failure leaves the old ones as they were.
#pragma once

#include <filesystem>
#include <fstream>
#include <list>
#include <string>

#include "core/base/result.h"

namespace tw {

using Path = std::filesystem::path;

// Lower case, with its dot.
std::string extension_of(const Path& path);

// "oak.obj" and "_bark.png" give "oak_bark.png".
Path sibling(const Path& path, std::string_view suffix);

// The stem from which a mesh's companion files are named. Mesh formats have no quoting, and readers
// split names at spaces or take a leading dash for an option. Escaping rather than dropping such
// characters keeps two exports' companions apart.
std::string companion_stem(const Path& path);

Result<std::string> read_file(const Path& path, std::size_t most_bytes);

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
