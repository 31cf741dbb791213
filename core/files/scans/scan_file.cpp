#include "core/files/scans/scan_file.h"

#include "core/base/limits.h"
#include "core/files/scans/cylinder_table.h"
#include "core/files/scans/point_files.h"

namespace tw {

Result<Measured> read_measured(std::string_view bytes, const Progress& progress) {
    if (bytes.starts_with("LASF")) return read_las(bytes);
    if (bytes.starts_with("ASTM-E57"))
        return fail("E57 cannot be read. Save it as LAS or PLY, with CloudCompare for example");
    if (is_ply(bytes)) return read_ply_points(bytes, progress);
    const Result<TextTable> table = TextTable::open(bytes);
    if (!table) return table.error();
    Result<Measured> measured =
        has_cylinders(*table) ? read_cylinders(*table) : read_point_table(*table, progress);
    if (measured && table->is_in_feet) measured->unit = Vec3(kMetresAFoot);
    return measured;
}

Result<Measured> load_measured(const Path& path, const Progress& progress) {
    const Result<std::string> bytes = read_file(path, kMostScanBytes);
    if (!bytes) return bytes.error();
    Result<Measured> measured = read_measured(*bytes, progress);
    if (!measured) return fail("cannot read {}: {}", path.string(), measured.error().message);
    return measured;
}

std::vector<std::string> scan_extensions() {
    return {".xyz", ".pts", ".csv", ".tsv", ".txt", ".asc", ".ply", ".las", ".laz", ".e57"};
}

bool is_scan_file(const Path& path) {
    constexpr std::size_t kLongestHeader = 65536;
    if (extension_of(path) != ".ply")
        return std::ranges::count(scan_extensions(), extension_of(path)) > 0;
    const Result<std::string> start = read_start(path, kLongestHeader);
    return start && is_ply_without_faces(*start);
}

}  // namespace tw
