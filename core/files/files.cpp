#include "core/files/files.h"

#include <cerrno>
#include <charconv>
#include <fstream>

#include "core/base/params/json.h"
#include "core/base/text.h"
#include "core/files/zip.h"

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

struct PlaceInZip {
    Path zip;
    std::string name;
};

// None unless the path leads through a zip.
std::optional<PlaceInZip> place_in_zip(const Path& path) {
    std::error_code ignored;
    for (Path zip = path; zip.has_relative_path(); zip = zip.parent_path()) {
        if (zip != path && extension_of(zip) == ".zip" && fs::is_regular_file(zip, ignored))
            return PlaceInZip{zip, path.lexically_relative(zip).generic_string()};
    }
    return std::nullopt;
}

// None if there is no such file.
std::optional<std::uintmax_t> size_of(const Path& file) {
    if (const std::optional<PlaceInZip> place = place_in_zip(file)) {
        const auto sizes = list_zip(place->zip);
        return sizes && sizes->contains(place->name)
                   ? std::optional<std::uintmax_t>(sizes->at(place->name))
                   : std::nullopt;
    }
    std::error_code error;
    const std::uintmax_t size = fs::file_size(file, error);
    return error ? std::nullopt : std::optional(size);
}

// JSON holds only UTF-8, and a file's name on Linux may be any bytes.
std::string as_stored_name(const Path& file) {
    std::string name = file.generic_string();
    if (as_valid_utf8(name) == name) return name;
    std::string escaped;
    for (const char letter : name) {
        const auto byte = static_cast<unsigned char>(letter);
        escaped +=
            byte < 0x80 && letter != '%' ? std::string(1, letter) : fmt::format("%{:02X}", byte);
    }
    return escaped;
}

std::string unescaped(std::string_view name) {
    std::string bytes;
    for (std::size_t at = 0; at < name.size(); ++at) {
        std::uint8_t byte = name[at];
        const std::string digits(name.substr(at + 1, 2));
        if (std::uint8_t value = 0;
            byte == '%' && digits.size() == 2 &&
            std::from_chars(digits.data(), digits.data() + 2, value, 16).ptr == digits.data() + 2 &&
            value != 0) {
            byte = value;
            at += 2;
        }
        bytes += static_cast<char>(byte);
    }
    return bytes;
}

// As it is, as a name that was typed on Windows means, and without the escapes of a URI.
std::vector<std::string> spellings_of(const std::string& name) {
    std::vector<std::string> spellings{name, name};
    std::ranges::replace(spellings[1], '\\', '/');
    // Windows can have no file whose name is not Unicode.
    if (std::string bytes = unescaped(name);
        Path::preferred_separator == '/' || as_valid_utf8(bytes) == bytes)
        spellings.push_back(std::move(bytes));
    return spellings;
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

bool is_file(const Path& path) {
    return size_of(path).has_value();
}

bool is_same_file(const Path& first, const Path& second) {
    std::error_code ignored;
    return fs::equivalent(first, second, ignored);
}

Path file_named_in(const Path& holder, const std::string& name) {
    // Format 1 wrote names relative to the holder's path as it was spelt, links and all.
    const std::vector<Path> folders =
        holder.empty()
            ? std::vector{Path()}
            : std::vector{folder_of(holder), fs::absolute(holder).lexically_normal().parent_path()};
    for (const Path& folder : folders) {
        for (const std::string& spelling : spellings_of(name)) {
            if (Path file = (folder / spelling).lexically_normal(); is_file(file)) return file;
        }
    }
    return (folders[0] / name).lexically_normal();
}

Path file_beside(const Path& holder, const std::string& name) {
    Path named = file_named_in(holder, name);
    if (is_file(named)) return named;
    const std::string wanted = lower_case(name.substr(name.find_last_of("/\\") + 1));
    for (const char* folder : {"", "textures", "Textures"}) {
        for (const Path& file : files_in(folder_of(holder) / folder)) {
            if (lower_case(file.filename().string()) == wanted) return file;
        }
    }
    return named;
}

std::string name_in(const Path& holder, const Path& file) {
    if (holder.empty()) return as_stored_name(file);
    const Path folder = folder_of(holder);
    const auto steps = [](const Path& name) { return std::distance(name.begin(), name.end()); };
    // Following a link may shorten the way, or lead out of the project: the shortest way wins.
    Path best = file.lexically_proximate(folder);
    for (Path above = file.parent_path(); above.has_relative_path(); above = above.parent_path()) {
        const Path name =
            (without_links(above) / file.lexically_relative(above)).lexically_proximate(folder);
        if (steps(name) < steps(best)) best = name;
    }
    return as_stored_name(best);
}

std::vector<Path> files_in(const Path& folder, std::optional<std::string_view> extension) {
    std::vector<Path> files;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        files.push_back(entry->path());
    }
    if (const std::optional<PlaceInZip> place = place_in_zip(folder / "any")) {
        const auto sizes = list_zip(place->zip);
        for (const auto& entry : sizes ? *sizes : ZipListing()) {
            if (Path(entry.first).parent_path() == Path(place->name).parent_path())
                files.push_back(place->zip / entry.first);
        }
    }
    std::erase_if(files,
                  [&](const Path& file) { return extension && extension_of(file) != extension; });
    std::ranges::sort(files);
    return files;
}

fs::file_time_type time_of(const Path& file) {
    std::error_code ignored;
    const std::optional<PlaceInZip> place = place_in_zip(file);
    return fs::last_write_time(place ? place->zip : file, ignored);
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
    if (const std::uintmax_t size = size_of(path).value_or(0); size > most_bytes) {
        return fail("cannot read {}: its {} bytes are past the limit of {}", path.string(),
                    with_commas(size), with_commas(most_bytes));
    }
    return read_start(path, most_bytes);
}

Result<std::string> read_start(const Path& path, std::size_t most_bytes) {
    if (const std::optional<PlaceInZip> place = place_in_zip(path))
        return read_in_zip(place->zip, place->name, most_bytes);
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
