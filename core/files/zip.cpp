#include "core/files/zip.h"

#include <unzip.h>
#include <zip.h>

#include <fstream>
#include <memory>
#include <sstream>

namespace tw {
namespace {

// Lets minizip read or write the stream buffer that is its opaque pointer.
template <std::ios::openmode Mode>
zlib_filefunc64_def stream_functions() {
    static constexpr auto kBuffer = [](void* stream) {
        return static_cast<std::streambuf*>(stream);
    };
    return {[](void* buffer, const void*, int) { return buffer; },
            [](void*, void* stream, void* to, uLong size) -> uLong {
                return kBuffer(stream)->sgetn(static_cast<char*>(to),
                                              static_cast<std::streamsize>(size));
            },
            [](void*, void* stream, const void* from, uLong size) -> uLong {
                return kBuffer(stream)->sputn(static_cast<const char*>(from),
                                              static_cast<std::streamsize>(size));
            },
            [](void*, void* stream) -> ZPOS64_T {
                return kBuffer(stream)->pubseekoff(0, std::ios::cur, Mode);
            },
            [](void*, void* stream, ZPOS64_T offset, int from) -> long {
                const auto way = from == ZLIB_FILEFUNC_SEEK_SET   ? std::ios::beg
                                 : from == ZLIB_FILEFUNC_SEEK_CUR ? std::ios::cur
                                                                  : std::ios::end;
                return kBuffer(stream)->pubseekoff(static_cast<std::streamoff>(offset), way, Mode) <
                               0
                           ? -1
                           : 0;
            },
            [](void*, void*) { return 0; },
            [](void*, void*) { return 0; }};
}

// Calls `visit(archive, name, size)` for each file, for as long as that returns true.
template <class Visit>
Result<> visit_zip(const std::filesystem::path& zip, Visit visit) {
    constexpr std::size_t kMostEntries = 10000;
    std::filebuf file;
    zlib_filefunc64_def functions = stream_functions<std::ios::in>();
    functions.opaque =
        static_cast<std::streambuf*>(file.open(zip, std::ios::in | std::ios::binary));
    if (!file.is_open())
        return fail("cannot read {}: {}", zip.string(), std::generic_category().message(errno));
    const std::unique_ptr<void, decltype(&unzClose)> archive(unzOpen2_64("", &functions), unzClose);
    int status = archive ? unzGoToFirstFile(archive.get()) : UNZ_BADZIPFILE;
    for (std::size_t count = 0; status == UNZ_OK; status = unzGoToNextFile(archive.get())) {
        if (++count > kMostEntries)
            return fail("cannot read {}: it is past the limit of {} files", zip.string(),
                        kMostEntries);
        std::array<char, 1024> name{};
        unz_file_info64 about{};
        unzGetCurrentFileInfo64(archive.get(), &about, name.data(), name.size() - 1, nullptr, 0,
                                nullptr, 0);
        std::ranges::replace(name, '\\', '/');
        const std::string plain(name.data());
        if (!visit(archive.get(), plain.starts_with("./") ? plain.substr(2) : plain,
                   about.uncompressed_size))
            return {};
    }
    if (status != UNZ_END_OF_LIST_OF_FILE)
        return fail("cannot read {}: it is not a zip, or it is damaged or cut short", zip.string());
    return {};
}

}  // namespace

std::uint32_t checksum_of(std::string_view bytes) {
    return static_cast<std::uint32_t>(
        crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

Result<std::string> zip_of(std::span<const ZipEntry> entries, Packing packing) {
    constexpr std::size_t kMostBytes = 2'000'000'000;
    constexpr std::size_t kAlignment = 64;
    constexpr std::size_t kHeaders = 34;  // Of an entry, and of the field that pads it.
    constexpr uLong kNamesAreUtf8 = 1U << 11U;
    constexpr int kMemoryLevel = 8;
    const zip_fileinfo first_date{.dosDate = 0x210000};
    const bool is_aligned = packing == Packing::aligned;
    std::stringbuf out;
    zlib_filefunc64_def functions = stream_functions<std::ios::out>();
    functions.opaque = static_cast<std::streambuf*>(&out);
    zipFile archive = zipOpen2_64("", APPEND_STATUS_CREATE, nullptr, &functions);
    bool fits = true;
    for (const auto& [name, bytes] : entries) {
        fits = fits && out.view().size() + bytes.size() <= kMostBytes;
        if (!fits) break;
        const std::size_t padding =
            (kAlignment - (out.view().size() + kHeaders + name.size()) % kAlignment) % kAlignment;
        const std::string field = std::string{'\x86', '\x19', static_cast<char>(padding), '\0'} +
                                  std::string(padding, '\0');
        zipOpenNewFileInZip4(
            archive, name.c_str(), &first_date, field.data(), is_aligned ? field.size() : 0,
            nullptr, 0, nullptr, is_aligned ? 0 : Z_DEFLATED, is_aligned ? 0 : Z_BEST_SPEED, 0,
            -MAX_WBITS, kMemoryLevel, Z_DEFAULT_STRATEGY, nullptr, 0, 0, kNamesAreUtf8);
        zipWriteInFileInZip(archive, bytes.data(), bytes.size());
        zipCloseFileInZip(archive);
    }
    if (zipClose(archive, nullptr) != ZIP_OK || !fits)
        return fail("it would pass the limit of 2 GB for a zip");
    return std::move(out).str();
}

Result<ZipListing> list_zip(const std::filesystem::path& zip) {
    ZipListing sizes;
    const Result<> listed =
        visit_zip(zip, [&](unzFile /*archive*/, const std::string& name, std::uint64_t size) {
            if (!name.empty() && !name.ends_with('/')) sizes[name] = size;
            return true;
        });
    if (!listed) return listed.error();
    return sizes;
}

Result<std::string> read_in_zip(const std::filesystem::path& zip, const std::string& name,
                                std::size_t most_bytes) {
    Result<std::string> bytes = fail("cannot read {}: {} does not hold it", name, zip.string());
    const Result<> found =
        visit_zip(zip, [&](unzFile archive, const std::string& other, std::uint64_t size) {
            if (other != name) return true;
            std::string start(std::min<std::uint64_t>(size, most_bytes), '\0');
            // Closing it checks its sum.
            const bool is_whole =
                unzOpenCurrentFile(archive) == UNZ_OK &&
                unzReadCurrentFile(archive, start.data(), start.size()) == std::ssize(start) &&
                unzCloseCurrentFile(archive) == UNZ_OK;
            bytes = is_whole ? Result<std::string>(std::move(start))
                             : fail("cannot read {} in {}: it is damaged, or has a password", name,
                                    zip.string());
            return false;
        });
    return found ? bytes : found.error();
}

}  // namespace tw
