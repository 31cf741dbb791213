#include "core/io/files.h"

#include <cerrno>
#include <random>

#include "core/base/text.h"

namespace tw {
namespace {

namespace fs = std::filesystem;

std::string last_system_error() {
    return std::generic_category().message(errno);
}

}  // namespace

std::string extension_of(const Path& path) {
    return lower_case(path.extension().string());
}

Path with_suffix(const Path& path, std::string_view suffix) {
    return path.parent_path() /
           (path.stem().string() + std::string(suffix) + path.extension().string());
}

std::string companion_name(const Path& name) {
    std::string stem;
    for (const char letter : name.string()) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool plain = byte > ' ' && byte != 0x7F &&
                           std::string_view("%#\\\"").find(letter) == std::string_view::npos;
        stem += plain && (letter != '-' || !stem.empty()) ? std::string(1, letter)
                                                          : fmt::format("%{:02X}", byte);
    }
    return stem;
}

Path folder_of(const Path& file) {
    return std::filesystem::absolute(file).lexically_normal().parent_path();
}

std::vector<Path> files_in(const Path& folder, std::string_view extension) {
    std::vector<Path> files;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        if (extension_of(entry->path()) == extension) files.push_back(entry->path());
    }
    std::ranges::sort(files);
    return files;
}

fs::file_time_type time_of(const Path& file) {
    std::error_code ignored;
    return fs::last_write_time(file, ignored);
}

void make_folder(const Path& folder) {
    std::error_code ignored;
    fs::create_directories(folder, ignored);
}

Result<std::string> read_file(const Path& path, std::size_t most_bytes) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (!error && size > most_bytes) {
        return fail("cannot read {}: its {} bytes are past the limit of {}", path.string(),
                    with_commas(size), with_commas(most_bytes));
    }
    return read_start(path, most_bytes);
}

Result<std::string> read_start(const Path& path, std::size_t most_bytes) {
    std::error_code error;
    const std::uintmax_t size = std::min<std::uintmax_t>(fs::file_size(path, error), most_bytes);
    if (error) return fail("cannot read {}: {}", path.string(), error.message());
    std::string bytes(size, '\0');
    std::ifstream stream(path, std::ios::binary);
    if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) {
        return fail("cannot read {}: {}", path.string(), last_system_error());
    }
    return bytes;
}

FileSet::~FileSet() {
    for (Entry& entry : entries_) {
        entry.stream.close();
        std::error_code ignored;
        fs::remove(entry.temporary, ignored);
    }
}

void FileSet::open(const Path& path) {
    if (failed()) return;
    std::error_code ignored;
    const fs::file_status old = fs::status(path, ignored);
    if (fs::exists(old) && !fs::is_regular_file(old)) {
        fault_ =
            fmt::format("cannot write {}: it is a folder or a device, not a file", path.string());
        return;
    }
    // Renaming would replace it all the same.
    if (fs::exists(old) && (old.permissions() & fs::perms::owner_write) == fs::perms::none) {
        fault_ = fmt::format("cannot write {}: it is read-only", path.string());
        return;
    }
    Entry& entry = entries_.emplace_back();
    // A link is written through, not replaced.
    entry.path = fs::exists(old) ? fs::canonical(path, ignored) : path;
    entry.temporary =
        entry.path.parent_path() / fmt::format(".treewright-{:08x}.part", std::random_device()());
    entry.stream.open(entry.temporary, std::ios::binary);
    check(entry);
    if (fs::exists(old)) fs::permissions(entry.temporary, old.permissions(), ignored);
}

void FileSet::append(std::string_view bytes) {
    if (failed()) return;
    entries_.back().stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    check(entries_.back());
}

void FileSet::add(const Path& path, std::string_view bytes) {
    open(path);
    append(bytes);
}

void FileSet::add(const Path& path, const std::function<void(std::ostream&)>& write) {
    open(path);
    if (failed()) return;
    write(entries_.back().stream);
    check(entries_.back());
}

void FileSet::check(const Entry& entry) {
    if (failed() || entry.stream) return;
    fault_ = fmt::format("cannot write {}: {}", entry.path.string(), last_system_error());
}

Result<> FileSet::commit() {
    for (Entry& entry : entries_) {
        entry.stream.close();
        check(entry);
    }
    if (failed()) return Error{fault_};
    for (; !entries_.empty(); entries_.pop_front()) {
        std::error_code error;
        fs::rename(entries_.front().temporary, entries_.front().path, error);
        if (error)
            return fail("cannot write {}: {}", entries_.front().path.string(), error.message());
    }
    return {};
}

Result<> write_file(const Path& path, std::string_view bytes) {
    FileSet files;
    files.add(path, bytes);
    return files.commit();
}

}  // namespace tw
