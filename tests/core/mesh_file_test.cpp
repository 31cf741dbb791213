// Meshes in each format that artists have, as shapes, leaves and shoots.
#include "core/files/inputs.h"
#include "core/files/meshes/model_file.h"
#include "tests/support/process.h"
#include "tests/support/shapes.h"

namespace tw::test {
namespace {

Box bounds_of_shape(const ShapeMesh& shape) {
    Box box;
    for (const Triangle& corners : shape.triangles) {
        for (const Vec3 corner : corners) box.add(corner);
    }
    return box;
}

// At the middle of each of its first leaf's triangles.
std::vector<Colour> colours_on_leaf(const Tree& tree) {
    const Mesh& leaf = *tree.geometry.lods[0].parts.back().mesh;
    const Image& texture = tree.materials[tree.roles.leaves].colour->image();
    std::vector<Colour> colours;
    for (std::size_t corner = 0; corner < leaf.index_count(); corner += 3) {
        Vec2 middle(0);
        for (std::size_t own = corner; own < corner + 3; ++own)
            middle += leaf.vertices[leaf.index(own)].uv / 3.F;
        colours.push_back(texture.nearest(middle / 2.F).colour);
    }
    return colours;
}

bool is_reddish(Colour colour) {
    return colour.r > 180 && colour.g < 80;
}

TEST(MeshFile, APlyMayHaveWindowsLineEndsAndMustHaveEveryRow) {
    const Scratch folder;
    const auto read = [&](const std::string& format, int faces, const std::string& body) {
        return load_shape(
            folder.write("a.ply", fmt::format("ply\r\nformat {} 1.0\r\nelement vertex 3\r\n"
                                              "property uchar x\r\nproperty uchar y\r\n"
                                              "property uchar z\r\nelement face {}\r\n"
                                              "property list uchar uchar vertex_indices\r\n"
                                              "end_header\r\n{}",
                                              format, faces, body)),
            MeshUp::y);
    };
    const std::string text = "10 1 1\r\n\r\n1 2 1\r\n1 1 3\r\n3 0 1 2";
    const std::string binary{10, 1, 1, 1, 2, 1, 1, 1, 3, 3, 0, 1, 2};
    const auto face = testing::UnorderedElementsAre(Vec3(10, 1, 1), Vec3(1, 2, 1), Vec3(1, 1, 3));
    EXPECT_THAT(must(read("ascii", 1, text)).triangles, ElementsAre(face));
    EXPECT_THAT(must(read("binary_little_endian", 1, binary)).triangles, ElementsAre(face));
    EXPECT_THAT(error_of(read("ascii", 2, text)), HasSubstr("cut short"));
    EXPECT_THAT(error_of(read("binary_little_endian", 2'000'000'000, binary)),
                HasSubstr("cut short"));
}

TEST(MeshFile, EachOfBlendersFormatsHasTheSamePlaceSizeAndColour) {
    const Scratch folder;
    const Outcome made =
        Process({"env", "PATH=/usr/bin:/bin", "blender", "--background", "--factory-startup",
                 "--python-exit-code", "1", "--python",
                 source_path("tests/support/make_meshes.py").generic_string(), "--", folder / ""})
            .wait();
    ASSERT_EQ(made.status, 0) << made.err;
    for (const std::string name :
         {"box.glb", "box é.gltf", "box.fbx", "box_z.fbx", "box.stl", "box_y.stl", "box.ply"}) {
        SCOPED_TRACE(name);
        const ShapeMesh shape = must(load_shape(folder / name, MeshUp::usual));
        EXPECT_EQ(shape.triangles.size(), 12);
        EXPECT_LT(glm::distance(bounds_of_shape(shape).lower, Vec3(-1, 2, -1.5F)), 1e-4F);
        EXPECT_LT(glm::distance(bounds_of_shape(shape).upper, Vec3(3, 5, 0.5F)), 1e-4F);
        EXPECT_FALSE(shape.is_up_unsure);

        const TreePtr tree = built(sapling({"leaf.mesh=" + folder / name}), BuildGoal::materials);
        EXPECT_THAT(warnings_of(*tree), ElementsAre());
        const bool is_painted = !name.ends_with("stl") && !name.ends_with("ply");
        EXPECT_EQ(share_where(colours_on_leaf(*tree), is_reddish), is_painted ? 1 : 0);

        // A file that is cut short anywhere is refused, or gives sound triangles.
        const std::string whole = contents_of(folder / name);
        for (std::size_t length = 0; length < whole.size(); length += 1 + whole.size() / 60) {
            const Result<ShapeMesh> cut = load_shape(
                folder.write("cut" + extension_of(name), whole.substr(0, length)), MeshUp::y);
            EXPECT_TRUE(cut ? std::isfinite(bounds_of_shape(*cut).radius())
                            : cut.error().message.find("cut.") != std::string::npos);
        }
    }
    const Document on_gltf = sapling({"leaf.mesh=" + folder / "box é.gltf"});
    EXPECT_EQ(inputs_of(on_gltf).size(), 3);
    std::filesystem::remove(folder / "box é.bin");
    EXPECT_THAT(error_of(load_shape(folder / "box é.gltf", MeshUp::usual)), HasSubstr("box é.bin"));
}

TEST(MeshFile, OneThatCannotBeUsedSaysWhy) {
    const Scratch folder;
    const std::string points =
        "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\nproperty "
        "float z\n";
    for (const auto& [name, text, cause] : std::vector<std::array<std::string, 3>>{
             {"a.blend", "BLENDER-v304", "not an OBJ, GLB"},
             {"a.glb", "Hello", "not what its name says"},
             {"a.gltf", R"({"extensionsRequired": ["KHR_mesh_quantization"]})",
              "without compression"},
             {"a.ply", points + "end_header\n0 0 0\n", "no faces"},
             {"b.ply",
              points + "element face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 "
                       "0\n3 0 1 9\n",
              "missing"}})
        EXPECT_THAT(error_of(load_shape(folder.write(name, text), MeshUp::usual)),
                    AllOf(HasSubstr(name), HasSubstr(cause)));
}

TEST(MeshFile, AnStlThatCouldStandEitherWaySaysSo) {
    const Scratch folder;
    const std::string stl =
        folder.write("a.stl",
                     "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 1 3\nvertex 1 1 3\nvertex "
                     "0 2 3\nendloop\nendfacet\nendsolid a\n");
    EXPECT_THAT(treewright({"info", "saguaro", "--avoid", stl}).err,
                HasSubstr("Set shapes.0.up to y or z"));
    EXPECT_EQ(bounds_of_shape(must(load_shape(stl, MeshUp::usual))).upper.y, 3);
    EXPECT_EQ(bounds_of_shape(must(load_shape(stl, MeshUp::y))).upper.y, 2);
    EXPECT_FALSE(must(load_shape(stl, MeshUp::z)).is_up_unsure);
}

TEST(MeshFile, ALeafWearsEachOfItsMaterialsUnlessAllAreGrey) {
    const auto colours = [](const std::string& mesh) {
        return colours_on_leaf(*built(sapling({"leaf.mesh=" + mesh}), BuildGoal::materials));
    };
    EXPECT_GT(share_where(colours(case_file("red_fruit.obj")), is_reddish), 0.9F);
    const Scratch folder;
    const std::string two = folder.write("a.obj",
                                         "mtllib a.mtl\nv 0 0 0\nv 1 1 0\nv 0 1 0\nv -1 1 "
                                         "0\nusemtl a\nf 1 2 3\nusemtl b\nf 1 3 4\n");
    folder.write("a.mtl", "newmtl a\nKd 1 0 0\nnewmtl b\nKd 0 0 1\n");
    EXPECT_THAT(colours(two), ElementsAre(rgb(0xff0000), rgb(0x0000ff)));
    folder.write("a.mtl", "newmtl a\nKd 0.8 0.8 0.8\nnewmtl b\nKd 0.8 0.8 0.8\n");
    EXPECT_GT(colours(two)[0].g, 2 * colours(two)[0].b);
}

TEST(MeshFile, ALostTextureIsSoughtBesideItAndALostLibraryIsReported) {
    const TreePtr found = built(sapling({"leaf.mesh=" + case_file("leaf_with_lost_path/leaf.obj")}),
                                BuildGoal::materials);
    EXPECT_THAT(warnings_of(*found), ElementsAre());
    EXPECT_EQ(share_where(colours_on_leaf(*found), is_reddish), 1);
    const std::string shoot = case_file("shoot_nomtl/shoot.obj");
    for (const Document& document :
         {with(with_group(sapling({"1Branches=3"}), ready("Leafy shoots")),
               {"layers.0.mesh=" + shoot}),
          sapling({"leaf.mesh=" + shoot})})
        EXPECT_THAT(warnings_of(*built(document)),
                    ElementsAre(HasSubstr("shoot.mtl, which is missing")));
}

}  // namespace
}  // namespace tw::test
