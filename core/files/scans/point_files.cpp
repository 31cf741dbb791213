#include "core/files/scans/point_files.h"

#include <array>
#include <bit>
#include <cstring>
#include <sstream>

#include "core/base/limits.h"

namespace tw {
namespace {

static_assert(std::endian::native == std::endian::little);

Result<> check_point_count(std::uint64_t count) {
    if (count <= kMostScanPoints) return {};
    return fail("its {} points are past the limit of {}. Thin it out, or crop it to the tree",
                with_commas(count), with_commas(kMostScanPoints));
}

Result<> check_records(std::string_view bytes, std::size_t start, std::uint64_t count,
                       std::size_t size) {
    if (Result<> fits = check_point_count(count); !fits) return fits;
    const std::size_t room = start < bytes.size() ? (bytes.size() - start) / size : 0;
    if (room >= count) return {};
    return fail("it is cut short: it has {} of its {} points", with_commas(room),
                with_commas(count));
}

// `point_at` gives each from the origin, with Z up.
template <class PointAt>
Measured cloud_of(std::size_t count, glm::dvec3 origin, PointAt point_at) {
    constexpr float kFurthest = 1e9F;
    Measured cloud{.origin = origin};
    cloud.points.reserve(count);
    for (std::size_t index = 0; index < count; ++index) {
        const Vec3 point(point_at(index));
        // A scanner writes zeros where no echo came back.
        if (point != Vec3(-origin) &&
            std::abs(point.x) + std::abs(point.y) + std::abs(point.z) < kFurthest)
            cloud.points.push_back(from_z_up(point));
    }
    return cloud;
}

// The middle one of a few, as any one may be a stray or a zero that stands for no echo.
template <class PointAt>
glm::dvec3 origin_among(std::size_t count, PointAt point_at) {
    constexpr std::size_t kSamples = 63;
    glm::dvec3 origin(0);
    for (int axis = 0; axis < 3; ++axis) {
        std::vector<double> values;
        for (std::size_t index = 0; index < count; index += count / kSamples + 1) {
            if (const double value = point_at(index)[axis]; std::isfinite(value))
                values.push_back(value);
        }
        std::ranges::sort(values);
        origin[axis] = values.empty() ? 0 : std::round(values[values.size() / 2]);
    }
    return origin;
}

template <class PointAt>
Measured cloud_of(std::size_t count, PointAt point_at) {
    const glm::dvec3 origin = origin_among(count, point_at);
    return cloud_of(count, origin, [&](std::size_t index) { return point_at(index) - origin; });
}

Result<Measured> read_columns(const TextTable& table, std::array<int, 3> columns,
                              const Progress& progress) {
    const std::size_t rows = table.most_rows();
    if (Result<> fits = check_point_count(rows); !fits) return fits.error();
    const glm::dvec3 origin = origin_among(rows, [&](std::size_t row) {
        TextTable rest = table;
        rest.rows.remove_prefix(table.rows.size() / rows * row);
        const int whole = row == 0 ? 0 : 1;
        return glm::dvec3(rest.first_value(columns[0], whole), rest.first_value(columns[1], whole),
                          rest.first_value(columns[2], whole));
    });
    const Result<std::vector<float>> numbers =
        table.read(columns, std::array{origin.x, origin.y, origin.z}, progress);
    if (!numbers) return numbers.error();
    return cloud_of(numbers->size() / 3, origin, [&](std::size_t row) {
        return Vec3((*numbers)[3 * row], (*numbers)[3 * row + 1], (*numbers)[3 * row + 2]);
    });
}

template <class T>
T number_at(std::string_view bytes, std::size_t place, bool is_big_endian = false) {
    std::array<char, sizeof(T)> own{};
    std::memcpy(own.data(), bytes.data() + place, sizeof(T));
    if (is_big_endian) std::ranges::reverse(own);
    return std::bit_cast<T>(own);
}

// The keys of GeoTIFF, in LAS up to 1.3. Heights are in the unit of the plan unless they have one.
std::pair<bool, bool> feet_in_geo_keys(std::string_view records) {
    // Each is a key's number, and then says that it holds one value itself.
    constexpr std::string_view kPlanUnit("\x04\x0C\0\0\1\0", 6);
    constexpr std::string_view kHeightUnit("\x03\x10\0\0\1\0", 6);
    constexpr std::array kFeet{9002, 9003};  // The EPSG's codes.
    const auto is_feet = [&](std::string_view key, bool otherwise) {
        const std::size_t at = records.find(key);
        if (at == std::string_view::npos || at + key.size() + 2 > records.size()) return otherwise;
        return std::ranges::count(kFeet, number_at<std::uint16_t>(records, at + key.size())) > 0;
    };
    const bool is_plan_in_feet = is_feet(kPlanUnit, false);
    return {is_plan_in_feet, is_feet(kHeightUnit, is_plan_in_feet)};
}

// Well-known text, in LAS 1.4. A system's own unit is the last that it names.
std::pair<bool, bool> feet_in_wkt(std::string_view records) {
    const auto is_feet = [](std::string_view system) {
        const std::size_t at = system.rfind("UNIT[\"");
        if (at == std::string_view::npos) return false;
        const std::string name = lower_case(system.substr(at, system.find(',', at) - at));
        return name.find("foot") != std::string::npos || name.find("feet") != std::string::npos;
    };
    const std::size_t vertical = std::min(records.find("VERT_CS["), records.find("VERTC"));
    return {is_feet(records.substr(0, vertical)), is_feet(records)};
}

std::optional<Vec3> unit_of_las(std::string_view records) {
    const auto [plan, height] = records.find("UNIT[\"") == std::string_view::npos
                                    ? feet_in_geo_keys(records)
                                    : feet_in_wkt(records);
    if (!plan && !height) return std::nullopt;
    return glm::mix(Vec3(1), Vec3(kMetresAFoot), glm::bvec3(plan, height, plan));
}

struct PlyType {
    std::string_view name;
    std::string_view other_name;
    std::size_t size;
    double (*read)(std::string_view bytes, std::size_t place, bool is_big_endian);
};

template <class T>
constexpr PlyType ply_type(std::string_view name, std::string_view other_name) {
    return {name, other_name, sizeof(T),
            [](std::string_view bytes, std::size_t place, bool is_big_endian) {
                return static_cast<double>(number_at<T>(bytes, place, is_big_endian));
            }};
}

constexpr std::array kPlyTypes{
    ply_type<std::int8_t>("char", "int8"),    ply_type<std::uint8_t>("uchar", "uint8"),
    ply_type<std::int16_t>("short", "int16"), ply_type<std::uint16_t>("ushort", "uint16"),
    ply_type<std::int32_t>("int", "int32"),   ply_type<std::uint32_t>("uint", "uint32"),
    ply_type<float>("float", "float32"),      ply_type<double>("double", "float64")};

struct PlyHeader {
    struct Axis {
        int column = -1;
        std::size_t offset = 0;
        const PlyType* type = nullptr;
    };

    std::string format;
    std::uint64_t vertices = 0;
    bool has_faces = false;
    std::array<Axis, 3> axes;
    std::size_t record = 0;  // These two are in bytes.
    std::size_t size = 0;
};

Result<PlyHeader> read_ply_header(std::string_view bytes) {
    constexpr std::size_t kLongestHeader = 65536;
    const std::size_t end = bytes.substr(0, kLongestHeader).find("end_header");
    if (end == std::string_view::npos) return fail("its header has no end_header");
    PlyHeader header{.size = std::min(bytes.find_first_of("\r\n", end), bytes.size())};
    header.size = std::min(header.size + (bytes.substr(header.size).starts_with("\r\n") ? 2 : 1),
                           bytes.size());
    std::string element;
    int column = 0;
    for (const std::string_view line : lines_of(bytes.substr(0, end))) {
        std::istringstream words{std::string(line)};
        std::string keyword;
        std::string kind;
        words >> keyword >> kind;
        if (keyword == "format") header.format = kind;
        if (keyword == "element") {
            std::uint64_t count = 0;
            words >> count;
            element = kind;
            if (element == "vertex") header.vertices = count;
            if (count > 0 && header.vertices == 0) return fail("its vertices do not come first");
            header.has_faces = header.has_faces || (element == "face" && count > 0);
        }
        if (keyword != "property" || element != "vertex") continue;
        const auto* const type = std::ranges::find_if(kPlyTypes, [&](const PlyType& own) {
            return own.name == kind || own.other_name == kind;
        });
        if (type == kPlyTypes.end())
            return fail("its vertices have a property of the type '{:.20}'", kind);
        std::string name;
        words >> name;
        if (const std::size_t axis = std::string_view("xyz").find(lower_case(name));
            name.size() == 1 && axis < 3)
            header.axes.at(axis) = {column, header.record, type};
        ++column;
        header.record += type->size;
    }
    if (std::ranges::count(header.axes, -1, &PlyHeader::Axis::column) > 0)
        return fail("its vertices have no x, y and z");
    return header;
}

}  // namespace

Result<Measured> read_point_table(const TextTable& table, const Progress& progress) {
    const std::optional<int> x = table.column_named({"x", "easting", "east", "pointx", "posx"});
    const std::optional<int> y = table.column_named({"y", "northing", "north", "pointy", "posy"});
    const std::optional<int> z =
        table.column_named({"z", "elevation", "height", "altitude", "pointz", "posz"});
    if (x && y && z) return read_columns(table, {*x, *y, *z}, progress);
    if (table.column_named({"lat", "latitude"}))
        return fail("its points are in degrees of latitude. Project them to metres");
    // Surveyors put a point's number or name first.
    const auto is_next = [&](int row) {
        const double number = table.first_value(0, row);
        return number == std::floor(number) && (row == 0 || number > table.first_value(0, row - 1));
    };
    const bool is_counted = std::isnan(table.first_value(0)) ||
                            (is_next(0) && is_next(1) && is_next(2) &&
                             table.first_value(1) != std::floor(table.first_value(1)));
    const int start = is_counted && !std::isnan(table.first_value(3)) ? 1 : 0;
    return read_columns(table, {start, start + 1, start + 2}, progress);
}

Result<Measured> read_las(std::string_view bytes) {
    // The places of the header's fields, from the ASPRS specification.
    enum Field : std::uint16_t {
        kMinorVersion = 25,
        kStart = 96,
        kFormat = 104,
        kRecord = 105,
        kCount = 107,
        kScales = 131,
        kOffsets = 155,
        kShortestHeader = 227,
        kLongCount = 247
    };
    constexpr unsigned kCompressed = 0xC0;
    if (bytes.size() < kShortestHeader) return fail("it is cut short in its header");
    if ((number_at<std::uint8_t>(bytes, kFormat) & kCompressed) != 0)
        return fail(
            "it is compressed as LAZ. Save it as LAS with CloudCompare, or with `laszip -i "
            "tree.laz -o tree.las`");
    std::uint64_t count = number_at<std::uint32_t>(bytes, kCount);
    if (count == 0 && bytes[kMinorVersion] >= 4 && bytes.size() >= kLongCount + sizeof count)
        count = number_at<std::uint64_t>(bytes, kLongCount);
    const std::size_t start = number_at<std::uint32_t>(bytes, kStart);
    const std::size_t record = number_at<std::uint16_t>(bytes, kRecord);
    if (record < sizeof(glm::ivec3)) return fail("its points are only {} bytes long", record);
    if (Result<> whole = check_records(bytes, start, count, record); !whole) return whole.error();
    const auto scales = number_at<glm::dvec3>(bytes, kScales);
    const auto offsets = number_at<glm::dvec3>(bytes, kOffsets);
    Measured cloud = cloud_of(count, [&](std::size_t index) {
        return glm::dvec3(number_at<glm::ivec3>(bytes, start + index * record)) * scales + offsets;
    });
    if (start > kShortestHeader)
        cloud.unit = unit_of_las(bytes.substr(kShortestHeader, start - kShortestHeader));
    return cloud;
}

bool is_ply(std::string_view bytes) {
    const Result<std::string_view> text = utf8_text(bytes);
    return text && text->starts_with("ply");
}

bool is_ply_without_faces(std::string_view start) {
    const Result<PlyHeader> header = read_ply_header(start);
    return header && !header->has_faces;
}

Result<Measured> read_ply_points(std::string_view bytes, const Progress& progress) {
    const Result<PlyHeader> header = read_ply_header(bytes);
    if (!header) return header.error();
    const auto& [x, y, z] = header->axes;
    if (header->format == "ascii") {
        if (Result<> fits = check_point_count(header->vertices); !fits) return fits.error();
        Result<TextTable> table = TextTable::open(bytes, header->size);
        if (!table) return table.error();
        const std::size_t found = table->keep_first_rows(header->vertices);
        if (found < header->vertices)
            return fail("it is cut short: it has {} of its {} points", with_commas(found),
                        with_commas(header->vertices));
        return read_columns(*table, {x.column, y.column, z.column}, progress);
    }
    const bool is_big_endian = header->format == "binary_big_endian";
    if (!is_big_endian && header->format != "binary_little_endian")
        return fail("its format '{:.40}' is not one of PLY's", header->format);
    if (Result<> whole = check_records(bytes, header->size, header->vertices, header->record);
        !whole)
        return whole.error();
    return cloud_of(header->vertices, [&](std::size_t index) {
        const auto value = [&](const PlyHeader::Axis& axis) {
            return axis.type->read(bytes, header->size + index * header->record + axis.offset,
                                   is_big_endian);
        };
        return glm::dvec3(value(header->axes[0]), value(header->axes[1]), value(header->axes[2]));
    });
}

}  // namespace tw
