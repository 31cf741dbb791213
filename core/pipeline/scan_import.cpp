#include "core/pipeline/scan_import.h"

#include "core/base/params/json.h"
#include "core/document/file_kinds.h"
#include "core/files/meshes/model_file.h"
#include "core/files/scans/scan_file.h"
#include "core/structure/scan/cylinders.h"
#include "core/structure/scan/recovery.h"
#include "core/structure/scan/stored_wood.h"
#include "core/structure/scan/trunk_lines.h"
#include "core/structure/scan/up_axis.h"

namespace tw {
namespace {

// No tree is 130 m tall, so a larger number is in a smaller unit. Returns its size in metres.
float guess_unit(float height, const std::string& name, Warnings& warnings) {
    constexpr float kTallestTree = 130;
    constexpr float kTallestInCentimetres = 4000;
    constexpr float kRareHeight = 70;
    if (height > kRareHeight && height <= kTallestTree)
        warnings.push_back(fmt::format(
            "{} was taken to be {:.0f} m tall. If it is in feet or centimetres, set its Height",
            name, height));
    if (height <= kTallestTree) return 1;
    const bool is_centimetres = height <= kTallestInCentimetres;
    const float unit = is_centimetres ? 0.01F : 0.001F;
    warnings.push_back(
        fmt::format("{} is {:.0f} units tall, so they were taken to be {}, which makes it {:.1f} "
                    "m. If that is wrong, set its Height",
                    name, height, is_centimetres ? "centimetres" : "millimetres", height * unit));
    return unit;
}

Result<> import_cylinders(Measured& model, const std::string& name, ImportedScan& out) {
    std::vector<Cylinder>& cylinders = model.cylinders;
    Box box;
    for (const Cylinder& cylinder : cylinders) box.add(cylinder.start), box.add(cylinder.end);
    if (box.size().y < 0.01F) return fail("its cylinders have no height");
    const float unit = model.unit ? model.unit->y : guess_unit(box.size().y, name, out.warnings);
    for (Cylinder& own : cylinders)
        own = {own.start * unit, own.end * unit, own.radius * unit, own.parent, own.order};
    Result<scan::TracedWood> wood = scan::wood_of(cylinders);
    if (!wood) return wood.error();
    out.wood = std::move(*wood);
    out.trees = {fmt::format("{:.1f} m tall", box.size().y * unit)};
    return {};
}

Result<> import_points(Measured& cloud, std::size_t tree, const std::string& name,
                       const Progress& progress, ImportedScan& out) {
    const bool has_y_up = scan::lies_on_its_side(cloud.points);
    if (has_y_up) {
        std::ranges::transform(cloud.points, cloud.points.begin(), to_z_up);
        out.warnings.push_back(
            fmt::format("{} has its trunk along Y, so Y was taken to be up", name));
    }
    const Vec3 size = cloud.points.empty() ? Vec3(1) : scan::extent_of(cloud.points).size();
    if (size.x + size.z < 1e-3F * size.y)
        return fail("its points have no width. If they are in degrees, project them to metres");
    const Vec3 unit = cloud.unit ? *cloud.unit : Vec3(guess_unit(size.y, name, out.warnings));
    for (Vec3& point : cloud.points) point *= unit;
    Result<scan::Recovery> recovery = scan::recover_wood(cloud.points, tree, progress);
    if (!recovery) return recovery.error();
    for (const scan::FoundTree& found : recovery->trees) {
        const glm::dvec3 foot =
            cloud.origin + glm::dvec3(has_y_up ? found.foot / unit : to_z_up(found.foot / unit));
        out.trees.push_back(fmt::format("{:.1f} m tall at {:.1f}, {:.1f}", found.height, foot.x,
                                        has_y_up ? foot.z : foot.y));
    }
    out.wood = std::move(recovery->wood);
    out.points = std::move(recovery->points);
    constexpr int kManyTrunks = 8;
    if (const auto trunks = std::ranges::count(out.wood, 0, &scan::TracedJoint::parent);
        trunks > kManyTrunks)
        out.warnings.push_back(
            fmt::format("{} gave a tree of {} trunks. If that is wrong, crop away what stands "
                        "around it, and check that Z is up",
                        name, trunks));
    if (recovery->is_crown_guessed)
        out.warnings.push_back(fmt::format(
            "{} is in leaf or sparse, so the limbs that do not show were grown into its crown",
            name));
    return {};
}

Result<ImportedScan> import_trunk(const Path& file, const std::string& name) {
    const Result<ShapeMesh> mesh = load_trunk(file);
    if (!mesh) return mesh.error();
    Result<scan::TrunkLines> lines = scan::find_trunk_lines(mesh->triangles);
    if (!lines) return fail("cannot use {}: {}", file.string(), lines.error().message);
    const bool is_textured = std::ranges::any_of(
        mesh->surfaces, [](const ShapeSurface& own) { return own.texture != nullptr; });
    ImportedScan imported{{"a trunk"},
                          {.wood = scan::as_stored(lines->wood),
                           .source = name,
                           .has_cut_ends = true,
                           .trunk = is_textured ? file.string() : "",
                           .foot = lines->foot,
                           .has_z_up = lines->has_z_up},
                          lines->wood};
    if (mesh->unit != MeshUnit::metres)
        imported.warnings.push_back(
            fmt::format("{} was taken to be in {}. If that is wrong, set its Height", name,
                        mesh->unit == MeshUnit::centimetres ? "centimetres" : "millimetres"));
    if (!is_textured)
        imported.warnings.push_back(fmt::format(
            "{} has no texture that can be read, so it gives only the trunk's form", name));
    return imported;
}

}  // namespace

Result<ImportedScan> import_scan(const Path& file, std::size_t tree, const Progress& progress) {
    constexpr double kReading = 0.2;
    const std::string name = as_valid_utf8(file.filename().string());
    if (std::ranges::count(mesh_extensions(), extension_of(file)) > 0 && !is_scan_file(file) &&
        is_file(file))
        return import_trunk(file, name);
    Result<Measured> measured = load_measured(file, progress.part(kReading));
    if (!measured) return measured.error();
    ImportedScan imported;
    const Result<> made =
        measured->cylinders.empty()
            ? import_points(*measured, tree, name, progress.part(1 - kReading), imported)
            : import_cylinders(*measured, name, imported);
    if (progress.cancelled()) return fail("reading {} was cancelled", name);
    if (!made) return fail("cannot use {}: {}", file.string(), made.error().message);
    if (tree < imported.trees.size()) imported.scan = {scan::as_stored(imported.wood), name};
    return imported;
}

}  // namespace tw
