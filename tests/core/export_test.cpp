// Meshes on disk, read back by other people's code.
#include "core/io/export.h"

#include <sys/resource.h>
#include <tiny_obj_loader.h>

#include <csignal>
#include <sstream>

#include "core/image/mipmaps.h"
#include "tests/support/process.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

tinyobj::ObjReader exported_obj(const Document& document, const Path& path,
                                const ExportOptions& options = {}) {
    must(export_tree(document, path, options));
    tinyobj::ObjReader reader;
    EXPECT_TRUE(reader.ParseFromFile(path.string()));
    EXPECT_EQ(reader.Warning() + reader.Error(), "");
    return reader;
}

TEST(Export, AnObjHoldsTheSameTrianglesAsTheViewport) {
    const Scratch folder;
    const TreePtr tree = built(sapling());
    const tinyobj::ObjReader obj = exported_obj(tree->document, folder / "tree.obj");
    const std::vector<DrawCall>& calls = tree->geometry.lods[0].draw_calls;
    ASSERT_EQ(obj.GetShapes().size(), calls.size());
    for (std::size_t i = 0; i < calls.size(); ++i)
        EXPECT_EQ(obj.GetShapes()[i].mesh.num_face_vertices.size(), calls[i].triangle_count());
    const Mesh& bark = *calls[0].mesh;
    for (std::size_t i = 0; i < bark.index_count(); ++i) {
        const tinyobj::index_t corner = obj.GetShapes()[0].mesh.indices[i];
        const Vertex& vertex = bark.vertices[bark.index(i)];
        ASSERT_NEAR(obj.GetAttrib().vertices[3 * corner.vertex_index + 1], vertex.position.y, 1e-5);
        ASSERT_NEAR(obj.GetAttrib().texcoords[2 * corner.texcoord_index], vertex.uv.x, 1e-4);
        ASSERT_NEAR(obj.GetAttrib().normals[3 * corner.normal_index], unpack(vertex.normal).x,
                    1e-3);
    }
}

TEST(Export, AnObjsMaterialsFindTheirTexturesWhateverTheNames) {
    const Scratch folder;
    const tinyobj::ObjReader obj =
        exported_obj(sapling({"name=\"Odd\"\nv 1 2 3"}), folder / "-my chêne #1.OBJ");
    const tinyobj::material_t& bark = obj.GetMaterials().front();
    const tinyobj::material_t& leaves = obj.GetMaterials().back();
    EXPECT_EQ(bark.name, "odd_v_1_2_3_bark");
    EXPECT_EQ(coverage(image_in(folder / bark.diffuse_texname)), 1);
    EXPECT_GT(image_in(folder / bark.bump_texname).cells[0].colour.b, 128);
    EXPECT_EQ(leaves.alpha_texname, leaves.diffuse_texname);
    EXPECT_NEAR(coverage(image_in(folder / leaves.alpha_texname)), 0.5, 0.3);
}

TEST(Export, LeavesCanBeLeftOutAndFallInWinter) {
    const Scratch folder;
    EXPECT_EQ(exported_obj(sapling(), folder / "a.obj").GetShapes().size(), 3);
    EXPECT_EQ(exported_obj(sapling(), folder / "b.obj", {.leaves = false}).GetShapes().size(), 2);
    EXPECT_EQ(exported_obj(sapling({"season=1"}), folder / "c.obj").GetShapes().size(), 2);
}

TEST(Export, BinaryAndTextPlyHoldTheSameNumbers) {
    const Scratch folder;
    must(export_tree(sapling(), folder / "binary.ply", {}));
    must(export_tree(sapling(), folder / "text.ply", {.ascii = true}));
    const std::string binary = contents_of(folder / "binary.ply");
    const std::string text = contents_of(folder / "text.ply");
    const auto body = [](const std::string& file) {
        return file.substr(file.find("end_header\n") + 11);
    };
    const auto count = [&](const std::string& name) {
        return std::stoul(text.substr(text.find(name) + name.size()));
    };
    std::istringstream numbers(body(text));
    std::string expected;
    const auto copy = [&]<class Read, class Stored>(int times, Read value, Stored stored) {
        while (times-- > 0 && numbers >> value) {
            stored = static_cast<Stored>(value);
            expected.append(reinterpret_cast<const char*>(&stored), sizeof stored);
        }
    };
    for (std::size_t left = count("element vertex"); left > 0; --left) {
        copy(8, 0.F, 0.F);
        copy(4, 0, std::uint8_t{});
    }
    for (std::size_t left = count("element face"); left > 0; --left) {
        copy(1, 0, std::uint8_t{});
        copy(3, 0, std::uint32_t{});
    }
    EXPECT_GT(expected.size(), 100000);
    EXPECT_TRUE(expected == body(binary));
}

TEST(Export, BlenderGetsAnUprightColouredPly) {
    const Scratch folder;
    must(export_tree(sapling(), folder / "tree.ply", {}));
    EXPECT_THAT(blender_report(folder / "tree.ply"),
                AllOf(HasSubstr("spans 0 to 6 m"), HasSubstr("uvs 1, colours 1")));
}

TEST(Export, AWriteThatFailsHalfwayLeavesTheOldFileAndNothingElse) {
    const Scratch folder;
    const std::string path = folder.write("tree.obj", "old");
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{20000, usual.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    const std::string fault = error_of(export_tree(sapling(), path, {}));
    setrlimit(RLIMIT_FSIZE, &usual);
    EXPECT_THAT(fault, AllOf(HasSubstr("tree.obj"), HasSubstr("too large")));
    EXPECT_EQ(contents_of(path), "old");
    EXPECT_THAT(folder.names(), ElementsAre("tree.obj"));
}

TEST(Export, ABadDestinationIsExplained) {
    const Scratch folder;
    EXPECT_THAT(error_of(export_tree(sapling(), folder / "no/tree.ply", {})),
                HasSubstr("No such file"));
    EXPECT_THAT(error_of(export_tree(sapling(), folder / "tree.fbx", {})), HasSubstr(".obj"));
    EXPECT_TRUE(folder.names().empty());
}

}  // namespace
}  // namespace tw::test
