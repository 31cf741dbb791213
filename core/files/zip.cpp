#include "core/files/zip.h"

#include <zlib.h>

namespace tw {
namespace {

template <class... Numbers>
std::string little_endian(Numbers... numbers) {
    return (std::string(reinterpret_cast<const char*>(&numbers), sizeof numbers) + ...);
}

}  // namespace

std::uint32_t checksum_of(std::string_view bytes) {
    return static_cast<std::uint32_t>(
        crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

void add_zip(FileSet& files, const Path& path, std::span<const ZipEntry> entries) {
    using Short = std::uint16_t;
    using Long = std::uint32_t;
    constexpr Long kLocalHeader = 0x04034B50;
    constexpr Long kListedHeader = 0x02014B50;
    constexpr Long kEndOfList = 0x06054B50;
    constexpr Short kVersion = 10;
    constexpr Short kFirstDate =
        0x21;  // A fixed one, so that the same contents give the same file.
    constexpr Short kPaddingField = 0x1986;
    constexpr std::size_t kAlignment = 64;

    files.open(path);
    std::string list;
    Long offset = 0;
    for (const auto& [name, bytes] : entries) {
        const auto size = static_cast<Long>(bytes.size());
        const Long check = checksum_of(bytes);
        const std::string facts = little_endian(kVersion, Short{}, Short{}, Short{}, kFirstDate,
                                                check, size, size, static_cast<Short>(name.size()));
        const std::size_t used =
            offset + sizeof(Long) + facts.size() + 3 * sizeof(Short) + name.size();
        const auto padding = static_cast<Short>((kAlignment - used % kAlignment) % kAlignment);
        const std::string header =
            fmt::format("{}{}{}{}{}{}", little_endian(kLocalHeader), facts,
                        little_endian(static_cast<Short>(padding + 4)), name,
                        little_endian(kPaddingField, padding), std::string(padding, '\0'));
        files.append(header);
        files.append(bytes);
        list +=
            fmt::format("{}{}{}{}", little_endian(kListedHeader, kVersion), facts,
                        little_endian(Short{}, Short{}, Short{}, Short{}, Long{}, offset), name);
        offset += header.size() + size;
    }
    const auto count = static_cast<Short>(entries.size());
    files.append(list + little_endian(kEndOfList, Short{}, Short{}, count, count,
                                      static_cast<Long>(list.size()), offset, Short{}));
}

}  // namespace tw
