// Point clouds and cylinder models, as scanners and people write them.
#include <rapidcheck.h>

#include "core/base/limits.h"
#include "core/files/scans/cylinder_table.h"
#include "core/files/scans/scan_file.h"
#include "core/structure/scan/cylinders.h"
#include "tests/support/scratch.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

// Survey coordinates, in which a float would be a quarter of a metre out.
constexpr std::array<glm::dvec3, 3> kSurveyed{
    {{512345.25, 5412345.5, 310.125}, {512346.25, 5412345.51, 311}, {512345.5, 5412347, 312.5}}};

void expect_surveyed(const std::string& bytes) {
    const Result<Measured> cloud = read_measured(bytes);
    ASSERT_EQ(error_of(cloud), "") << bytes;
    ASSERT_EQ(cloud->points.size(), kSurveyed.size()) << bytes;
    for (std::size_t i = 0; i < kSurveyed.size(); ++i)
        EXPECT_LT(
            glm::distance(cloud->origin + glm::dvec3(to_z_up(cloud->points[i])), kSurveyed.at(i)),
            1e-4)
            << bytes;
}

// The pattern has the row's number as {3}.
std::string rows_as(std::string_view pattern) {
    std::string text;
    for (int row = 0; const glm::dvec3 point : kSurveyed)
        text += fmt::format(fmt::runtime(pattern), point.x, point.y, point.z, ++row);
    return text;
}

template <class T>
void put(std::string& bytes, std::size_t place, T value) {
    bytes.resize(std::max(bytes.size(), place + sizeof value));
    std::memcpy(&bytes[place], &value, sizeof value);
}

std::string las_file(int minor_version) {
    constexpr std::uint32_t kStart = 400;
    constexpr std::uint16_t kRecord = 30;
    const glm::dvec3 offsets(512000, 5412000, 0);
    std::string bytes = "LASF";
    put<std::uint8_t>(bytes, 25, minor_version);
    put(bytes, 96, kStart);
    put(bytes, 105, kRecord);
    put<std::uint32_t>(bytes, minor_version < 4 ? 107 : 247, kSurveyed.size());
    put(bytes, 131, glm::dvec3(0.001));
    put(bytes, 155, offsets);
    for (std::size_t i = 0; i < kSurveyed.size(); ++i)
        put(bytes, kStart + i * kRecord,
            glm::ivec3(glm::round((kSurveyed.at(i) - offsets) * 1000.)));
    bytes.resize(kStart + kSurveyed.size() * kRecord);
    return bytes;
}

std::string ply_header(std::string_view format) {
    return fmt::format(
        "ply\nformat {} 1.0\ncomment 1 2 3\nelement vertex 3\nproperty uchar red\nproperty double "
        "x\n"
        "property double y\nproperty double z\nend_header\n",
        format);
}

TEST(PointFiles, TextReadsAlikeHoweverItWasSaved) {
    for (const std::string& text :
         {rows_as("{0} {1} {2}\n"), rows_as("  {0}\t{1}\t{2}\r\n\r\n"),
          rows_as("{0},{1},{2},255,0,0\r"),
          "\xEF\xBB\xBF//X,Y,Z,Intensity\n" + rows_as("{0}, {1}, {2}, 0.5\n"),
          "3\n" + rows_as("{0} {1} {2} -1024 12 13 14\n"),
          "Survey of 12 May 2026\n\nid;Northing (m);Easting (m);Elevation (m)\n" +
              replaced(rows_as("p{3};{1};{0};{2};;\n"), ".", ","),
          "\"x\" \"y\" \"z\"\n" + rows_as("\"{3}\" {0} {1} {2}\n"),
          "\"\",\"X\",\"Y\",\"Z\"\n" + rows_as("\"{3}\",{0},{1},{2}\n") + "\"4\",NA,NA,NA\n",
          rows_as("{3}00,{0},{1},{2}\n"), "0 0 0\n" + rows_as("{0} {1} {2}\n"),
          "z,y,x\n[m],[m],[m]\n" + rows_as("{2},{1},{0}\n"),
          replaced(rows_as("{0} {1} {2}\n"), ".", ","),
          "# made by hand\n" + rows_as("{0:+.12e} {1} {2}\n# a remark\n") + "nan nan nan",
          ply_header("ascii") + rows_as("7 {0} {1} {2}\n") + "3 0 1 2\n"})
        expect_surveyed(text);
}

TEST(PointFiles, LasAndBinaryPlyKeepSurveyCoordinates) {
    expect_surveyed(las_file(2));
    expect_surveyed(las_file(4));
    for (const bool is_big : {false, true}) {
        std::string bytes = ply_header(is_big ? "binary_big_endian" : "binary_little_endian");
        for (const glm::dvec3 point : kSurveyed) {
            bytes += '\n';
            for (int axis = 0; axis < 3; ++axis) {
                put(bytes, bytes.size(), point[axis]);
                if (is_big) std::reverse(bytes.end() - sizeof(double), bytes.end());
            }
        }
        expect_surveyed(bytes);
    }
}

TEST(PointFiles, FeetAreReadWhereTheHeaderNamesThem) {
    const auto unit_of = [](const std::string& bytes) { return must(read_measured(bytes)).unit; };
    for (const std::string header : {"X (ft),Y (ft),Z (ft)\n", "x_ft,y_ft,z_ft\n",
                                     "x,y,z\nft,ft,ft\n", "# Units: US feet\n"}) {
        expect_surveyed(header + rows_as("{0},{1},{2}\n"));
        EXPECT_EQ(unit_of(header + rows_as("{0},{1},{2}\n")), Vec3(0.3048F)) << header;
    }
    EXPECT_FALSE(unit_of("# 20 ft from the gate\nx (m),y (m),z (m)\n" + rows_as("{0},{1},{2}\n")));
    EXPECT_FALSE(unit_of(las_file(2)));

    std::string keyed = las_file(2);
    put(keyed, 290, std::array<std::uint16_t, 4>{3076, 0, 1, 9003});
    EXPECT_EQ(unit_of(keyed), Vec3(0.3048F));
    put(keyed, 298, std::array<std::uint16_t, 4>{4099, 0, 1, 9001});
    EXPECT_EQ(unit_of(keyed), Vec3(0.3048F, 1, 0.3048F));
    const std::string wkt =
        R"(GEOGCS[UNIT["degree",1]],UNIT["metre",1]],VERT_CS["a",UNIT["US survey foot",0.3]])";
    EXPECT_EQ(unit_of(las_file(4).replace(300, wkt.size(), wkt)), Vec3(1, 0.3048F, 1));
}

TEST(PointFiles, AFaultIsNamed) {
    std::string laz = las_file(2);
    put<std::uint8_t>(laz, 104, 0x81);
    std::string huge = las_file(2);
    put<std::uint32_t>(huge, 107, kMostScanPoints + 1);
    for (const auto& [bytes, words] : std::vector<std::pair<std::string, std::string>>{
             {"", "no row of three numbers"},
             {"x y z\r\n1 2 3\r\n4 five 6\r\n", "line 3, column 2: 'five'"},
             {"1 2 3\n4 5\n", "line 2 has no column 3"},
             {"lat,lon,h\n51.1,4.2,3\n", "degrees"},
             {laz, "laszip"},
             {huge, "limit of 20,000,000"},
             {las_file(2).substr(0, 470), "2 of its 3 points"},
             {ply_header("ascii") + "1 2 3 4\n", "1 of its 3 points"},
             {"parent,x,y,z,ax,ay,az,length\n0,0,0,0,0,0,1,2\n", "no column named radius"},
             {"radius,parent,length\n1,0,2\n", "no column named x, ax"}})
        EXPECT_THAT(error_of(read_measured(bytes)), HasSubstr(words));
    const Scratch folder;
    EXPECT_THAT(error_of(load_measured(folder.write("oak.xyz", "oak"))), HasSubstr("oak.xyz"));
}

TEST(PointFiles, APlyIsAScanOnlyIfItHasNoFaces) {
    const Scratch folder;
    EXPECT_TRUE(is_scan_file(folder.write("cloud.ply", ply_header("ascii"))));
    EXPECT_FALSE(is_scan_file(folder.write(
        "mesh.ply", replaced(ply_header("ascii"), "end_header", "element face 1\nend_header"))));
}

TEST(PointFiles, DamageGivesAnErrorOrFinitePoints) {
    EXPECT_TRUE(rc::check([] {
        std::string bytes = *rc::gen::element(las_file(4), rows_as("{0},{1},{2}\n"),
                                              ply_header("ascii") + rows_as("7 {0} {1} {2}\n"));
        for (int harm = *rc::gen::inRange(1, 6); harm > 0; --harm)
            bytes[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, bytes.size()))] =
                *rc::gen::arbitrary<char>();
        const Result<Measured> cloud = read_measured(bytes);
        for (const Vec3 point : cloud ? cloud->points : std::vector<Vec3>())
            RC_ASSERT(std::isfinite(point.x + point.y + point.z));
    }));
}

// A trunk of two cylinders, with a limb halfway up the first.
TEST(CylinderFiles, EachProgramsColumnsGiveTheSameTree) {
    const std::string tree_qsm =
        "0.2\t2\t5\t6\t7\t0\t0\t1\t0\t2\t1\t0\n0.1\t1\t5\t6\t9\t0\t0\t1\t1\t0\t1\t0\n0."
        "05\t1\t5\t6\t8\t1\t0\t0\t1\t0\t2\t1\n";
    for (const std::string& text : std::vector<std::string>{
             "parent,order,x,y,z,ax,ay,az,length,radius\n0,0,5,6,7,0,0,1,2,0.2\n1,0,5,6,9,0,0,1,1,"
             "0.1\n1,1,5,6,8,1,0,0,1,0.05\n",
             "radius (m)\tlength "
             "(m)\tstart_point\taxis_direction\tparent\textension\tbranch\tbranch_order\n" +
                 tree_qsm,
             tree_qsm,
             "ID, parentID, startX, startY, startZ, endX, endY, endZ, "
             "radius\n2,0,5,6,8,6,6,8,0.05\n0,-1,5,6,7,5,6,9,0.2\n1,0,5,6,9,5,6,10,0.1\n"}) {
        const scan::TracedWood wood = must(scan::wood_of(must(read_measured(text)).cylinders));
        const auto limb = std::ranges::find(wood, Vec3(1, 1, 0), &scan::TracedJoint::position);
        ASSERT_NE(limb, wood.end()) << text;
        EXPECT_EQ(limb->radius, 0.05F);
        EXPECT_FALSE(limb->continues);
        EXPECT_EQ(wood[limb->parent].position, Vec3(0, 1, 0));
        const auto top = std::ranges::find(wood, Vec3(0, 3, 0), &scan::TracedJoint::position);
        ASSERT_NE(top, wood.end()) << text;
        EXPECT_TRUE(top->continues);
    }
}

TEST(CylinderFiles, ALoopOrALostParentIsNamed) {
    const std::string start = "parent,x,y,z,ax,ay,az,length,radius\n0,0,0,0,0,0,1,1,0.1\n";
    EXPECT_THAT(error_of(read_measured(start + "9,0,0,1,0,0,1,1,0.1\n")),
                HasSubstr("cylinder 2 has the parent 9"));
    const Measured loop = must(read_measured(start + "3,0,0,1,0,0,1,1,0.1\n2,0,0,2,0,0,1,1,0.1\n"));
    EXPECT_THAT(error_of(scan::wood_of(loop.cylinders)), HasSubstr("cylinder 2 run in a loop"));
}

}  // namespace
}  // namespace tw::test
