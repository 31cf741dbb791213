#include "core/io/files.h"

#include <cerrno>
#include <fstream>

#include "core/base/text.h"

namespace tw {
namespace {

namespace fs = std::filesystem;

std::string last_system_error() {
    return std::generic_category().message(errno);
}

Path without_links(const Path& folder) {
    std::error_code error;
    const Path real = fs::weakly_canonical(folder, error);
    return error ? folder.lexically_normal() : real;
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

Path link_target(Path path) {
    constexpr int kMostLinks = 40;  // Ends a loop, as the system does.
    std::error_code ignored;
    for (int links = 0; links < kMostLinks && fs::is_symlink(path, ignored); ++links)
        path = path.parent_path() / fs::read_symlink(path, ignored);
    return path;
}

Path folder_of(const Path& file) {
    return without_links(fs::absolute(link_target(file)).parent_path());
}

bool is_same_file(const Path& first, const Path& second) {
    std::error_code ignored;
    return fs::equivalent(first, second, ignored);
}

Path file_named_in(const Path& holder, const std::string& name) {
    if (holder.empty()) return Path(name).lexically_normal();
    std::string with_slashes = name;  // As a name that was typed on Windows means.
    std::ranges::replace(with_slashes, '\\', '/');
    // Format 1 wrote names relative to the holder's path as it was spelt, links and all.
    const Path real = folder_of(holder);
    for (const Path& folder : {real, fs::absolute(holder).lexically_normal().parent_path()}) {
        for (const std::string& spelling : {name, with_slashes}) {
            std::error_code ignored;
            if (Path file = (folder / spelling).lexically_normal(); fs::exists(file, ignored))
                return file;
        }
    }
    return (real / name).lexically_normal();
}

std::string name_in(const Path& holder, const Path& file) {
    if (holder.empty()) return file.generic_string();
    const Path folder = folder_of(holder);
    const auto steps = [](const Path& name) { return std::distance(name.begin(), name.end()); };
    // Following a link may shorten the way, or lead out of the project: the shortest way wins.
    Path best = file.lexically_proximate(folder);
    for (Path above = file.parent_path(); above.has_relative_path(); above = above.parent_path()) {
        const Path name =
            (without_links(above) / file.lexically_relative(above)).lexically_proximate(folder);
        if (steps(name) < steps(best)) best = name;
    }
    return best.generic_string();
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

Result<> make_private_folder(const Path& folder) {
    Path reached = folder.root_path();
    for (const Path& step : folder.relative_path()) {
        reached /= step;
        std::error_code error;
        if (fs::is_directory(reached, error)) continue;
        if (fs::create_directory(reached, error))
            fs::permissions(reached, fs::perms::owner_all, error);
        // Some file systems keep no permissions.
        if (std::error_code ignored; !fs::is_directory(reached, ignored))
            return fail("cannot make the folder {}: {}", reached.string(), error.message());
    }
    return {};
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

}  // namespace tw
