// No output replaces an input, links are followed, and nothing is left half done.
#include "core/export/export.h"
#include "core/files/images/png_writer.h"
#include "core/files/trees/preset.h"
#include "core/settings/settings.h"
#include "tests/support/process.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

class FileSafety : public testing::Test {
protected:
    void link(const Path& target, const Path& name) const {
        std::filesystem::create_symlink(target, folder / name);
    }
    std::string picture(const Path& name) const { return folder.write(name, png); }

    Scratch folder;
    std::string png = encode_png(Image(4, 4, Pixel{{0, 200, 0}, 255}));
};

TEST_F(FileSafety, APictureDoesNotReplaceATextureUnderAnyName) {
    SKIP_ON_WINDOWS("It makes symbolic links.");
    const std::string leaf = picture("in/a.png");
    link("in", "alias");
    link("in/a.png", "b.png");
    std::filesystem::create_hard_link(leaf, folder / "c.png");
    for (const char* name : {"in/a.png", "in/../in/./a.png", "alias/a.png", "b.png", "c.png"}) {
        const Outcome outcome = treewright(
            {"render", "lsystem_plant", "--set", "leaf.image=" + leaf, "-o", folder / name});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr("reads it as leaf.image"));
    }
    EXPECT_EQ(contents_of(leaf), png);
}

TEST_F(FileSafety, NeitherAMeshNorItsCompanionsReplaceAnInput) {
    const std::string mesh =
        folder.write("leaf.obj", "mtllib skin.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    folder.write("skin.mtl", "newmtl a\nmap_Kd -s 1 1 1 c.obj.bark.png\n");
    picture("c.obj.bark.png");
    const Document document =
        sapling({"leaf.mesh=" + mesh, "bark.image=" + picture("d.gltf.bark.png")});
    const std::vector<std::string> before = folder.names();
    for (const char* name : {"leaf.obj", "skin.obj", "c.obj", "d.gltf"})
        EXPECT_THAT(error_of(export_tree(document, folder / name, {})),
                    HasSubstr("the tree reads it"))
            << name;
    EXPECT_EQ(folder.names(), before);
}

TEST_F(FileSafety, APresetKeepsItsTexturesThroughALink) {
    SKIP_ON_WINDOWS("It makes symbolic links.");
    const std::string leaf = picture("real/deep/tex/leaf.png");
    folder.write("real/deep/oak.json", R"({"format": 1, "leaf": {"image": "tex\\leaf.png"}})");
    link("real/deep/oak.json", "oak.json");
    link("real/deep", "near");
    for (const char* name : {"oak.json", "near/oak.json"}) {
        const Document document = must(load_preset(folder / name));
        EXPECT_TRUE(is_same_file(leaf_in(document).image, leaf));
        must(save_preset(with(document, {"bark.image=" + folder / "near/tex/leaf.png"}),
                         folder / name));
        EXPECT_THAT(contents_of(folder / "real/deep/oak.json"),
                    AllOf(HasSubstr("\"tex/leaf.png\""), Not(HasSubstr(".."))));
    }
    EXPECT_TRUE(std::filesystem::is_symlink(folder / "oak.json"));
}

TEST_F(FileSafety, APresetThatFormat1SavedThroughALinkStillFindsItsTextures) {
    SKIP_ON_WINDOWS("It makes symbolic links.");
    const std::string leaf = picture("leaf.png");
    link(folder.write("real/oak.json", R"({"format": 1, "leaf": {"image": "leaf.png"}})"),
         "oak.json");
    EXPECT_EQ(leaf_in(must(load_preset(folder / "oak.json"))).image, leaf);
}

TEST_F(FileSafety, ADanglingLinkIsWrittenThroughAndALoopIsRefused) {
    SKIP_ON_WINDOWS("It makes symbolic links.");
    link("target.json", "link.json");
    must(save_preset(sapling(), folder / "link.json"));
    EXPECT_TRUE(std::filesystem::is_symlink(folder / "link.json"));
    EXPECT_TRUE(load_preset(folder / "target.json"));
    link("loop.json", "loop.json");
    EXPECT_THAT(error_of(save_preset(sapling(), folder / "loop.json")),
                HasSubstr("symbolic links"));
}

TEST_F(FileSafety, ANameTooLongForItsCompanionsLeavesNothing) {
    for (const char* ending : {".obj", ".gltf"}) {
        EXPECT_THAT(error_of(export_tree(sapling(), folder / (std::string(245, 'a') + ending), {})),
                    HasSubstr(kIsWindows ? "cannot write" : "too long"));
        EXPECT_THAT(folder.names(), ElementsAre());
    }
}

TEST_F(FileSafety, AFileIsOnTheDiskBeforeItTakesItsName) {
    SKIP_ON_WINDOWS("It traces Linux's calls.");
    const Outcome traced = Process({"strace", "-e", "trace=fsync,/^rename", TREEWRIGHT_PROGRAM,
                                    "export", "olive", "-o", folder / "a.json"})
                               .wait();
    EXPECT_THAT(traced.err, testing::ContainsRegex("fsync.*rename.*fsync"));
}

TEST_F(FileSafety, OwnFoldersArePrivateAndAFailureNamesItsCause) {
    SKIP_ON_WINDOWS("It reads Unix's permissions.");
    must(save_settings({}, folder / "config/treewright/settings.json"));
    for (const char* name : {"config", "config/treewright"})
        EXPECT_EQ(std::filesystem::status(folder / name).permissions(),
                  std::filesystem::perms::owner_all);
    folder.write("home", "");
    EXPECT_THAT(error_of(save_settings({}, folder / "home/config/settings.json")),
                AllOf(HasSubstr("cannot make the folder " + folder / "home"),
                      Not(HasSubstr("No such file"))));
}

}  // namespace
}  // namespace tw::test
