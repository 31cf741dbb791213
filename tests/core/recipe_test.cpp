// Meshes and pictures that open as the tree they show.
#include "core/files/trees/recipe.h"

#include "core/document/table/table.h"
#include "core/export/export.h"
#include "core/files/images/png_writer.h"
#include "core/files/inputs.h"
#include "core/files/trees/library.h"
#include "tests/support/scratch.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

TEST(Recipe, ComesBackWholeFromEachCarrier) {
    const Scratch folder;
    folder.write("own/bark.png", encode_png(Image(3, 2)));
    for (const char* id : {"fan_palm", "grown_tree", "lsystem_plant"}) {
        const Document document =
            preset(id, {"name=Chêne \"樫\"\n", "seed=-5", "bark.image=" + folder / "own/bark.png"});
        must(save_picture(Image(3, 2), document, folder / "a.PNG", {}));
        must(export_tree(document, folder / "a.glb", {.texture_size = TextureSize::px256}));
        must(export_tree(document, folder / "a.gltf", {.texture_size = TextureSize::px256}));
        for (const char* name : {"a.PNG", "a.glb", "a.gltf"})
            EXPECT_EQ(changed_stages(preset(folder / name), document), 0) << id << name;
    }
    EXPECT_EQ(image_in(folder / "a.PNG"), Image(3, 2));
}

TEST(Recipe, TakesTheFileBesideItOnlyIfThatIsTheSameOne) {
    const Scratch home;
    const Scratch sent;
    const std::string own = encode_png(Image(3, 2));
    must(save_picture(Image(3, 2), sapling({"bark.image=" + home.write("bark.png", own)}),
                      sent / "a.png", {}));
    sent.write("bark.png", encode_png(Image(4, 4)));
    EXPECT_EQ(missing_files(preset(sent / "a.png")).size(), 1);
    sent.write("bark.png", own);
    EXPECT_THAT(missing_files(preset(sent / "a.png")), testing::IsEmpty());
}

TEST(Recipe, AFileWithoutOneIsExplained) {
    const Scratch folder;
    const std::string picture = encode_png(Image(9, 9));
    const std::vector<std::array<std::string, 3>> cases{
        {"plain.png", picture, "holds no tree's recipe"},
        {"other.png", encode_png(Image(9, 9), "Comment", "Hello"), "holds no tree's recipe"},
        {"newer.png", encode_png(Image(9, 9), kRecipeKey, R"({"format": 99})"), "newer Treewright"},
        {"short.png", picture.substr(0, 20), "not a whole PNG"},
        {"empty.png", "", "not a whole PNG"},
        {"text.glb", "Hello", "not a GLB"},
        {"short.glb", "glTF....................", "cut short"},
        {"plain.gltf", R"({"scenes": [{"extras": 5}]})", "holds no tree's recipe"},
        {"deep.gltf", std::string(200000, '[') + std::string(200000, ']'), "not glTF"},
    };
    for (const auto& [name, bytes, cause] : cases)
        EXPECT_THAT(error_of(load_recipe(folder.write(name, bytes))),
                    AllOf(HasSubstr(name), HasSubstr(cause)));
}

TEST(Recipe, CarriersOfFormat1StillOpen) {
    for (const char* name : {"format1.glb", "format1.png"}) {
        const Document document = must(load_recipe(source_path("tests/fixtures") / name));
        EXPECT_EQ(document.name, "Saguaro") << name;
        EXPECT_EQ(document.seed, 41) << name;
    }
}

}  // namespace
}  // namespace tw::test
