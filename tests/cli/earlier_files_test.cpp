// An export spoils nothing that was in its folder, and tells nothing of what is outside it.
#include "core/export/batch.h"
#include "core/export/engine_files.h"
#include "core/export/export.h"
#include "core/files/images/png_writer.h"
#include "core/files/trees/preset.h"
#include "core/files/trees/recipe.h"
#include "tests/support/process.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

using testing::Contains;

TEST(EarlierFiles, AnEditedScriptIsKeptAndAnUneditedOneIsRenewed) {
    const Scratch folder;
    const auto export_for = [&](EngineShaders engine) {
        return must(export_tree(sapling(), folder / "a.glb", {.shaders = engine})).warnings;
    };
    folder.write("treewright.js", engine_source("three"));  // As releases wrote it before the seal.
    EXPECT_THAT(export_for(EngineShaders::three), ElementsAre());
    export_for(EngineShaders::godot3);
    const std::string older = contents_of(folder / "treewright_tree.gd");
    EXPECT_THAT(export_for(EngineShaders::godot), ElementsAre());
    EXPECT_NE(contents_of(folder / "treewright_tree.gd"), older);
    for (const auto& [name, engine] : {std::pair{"treewright.js", EngineShaders::three},
                                       {"treewright_tree.gd", EngineShaders::godot},
                                       {"treewright_surface.gdshader", EngineShaders::godot}}) {
        const std::string fresh = contents_of(folder / name);
        for (const std::string& edited : {"mine\n" + fresh, fresh + "mine\n"}) {
            folder.write(name, edited);
            EXPECT_THAT(export_for(engine), Contains(HasSubstr(name)));
            EXPECT_EQ(contents_of(folder / name), edited);
        }
    }
}

TEST(EarlierFiles, OtherSeedsAndLodsKeepTheirTextures) {
    const Document autumn = sapling({"season=0.8"});
    for (const std::string ending : {".gltf", ".obj"}) {
        const Scratch folder;
        const Path path = folder / ("oak" + ending);
        const std::string leaves = path.string() + ".leaves.png";
        must(export_seeds(sapling(), {1, 2}, path, {}));
        const std::string summer = contents_of(leaves);
        must(export_seeds(autumn, {3, 2}, path, {}));
        must(export_tree(autumn, path, {}));
        EXPECT_TRUE(contents_of(leaves) == summer);
        EXPECT_THAT(folder.names(), Contains(HasPattern("leaves\\.[0-9a-f]{8}\\.png")).Times(1));
        if (ending == ".gltf") {
            EXPECT_EQ(gltf_faults({folder / "oak_seed1.gltf", folder / "oak_seed4.gltf"}), "");
        }
    }
}

TEST(EarlierFiles, TheSameExportAgainKeepsItsNames) {
    const Scratch folder;
    must(export_seeds(sapling(), {1, 2}, folder / "oak.gltf", {}));
    const std::vector<std::string> names = folder.names();
    must(export_seeds(sapling({"season=0.8"}), {1, 2}, folder / "oak.gltf", {}));
    EXPECT_EQ(folder.names(), names);
}

TEST(EarlierFiles, ALongerChainsLevelsAreSetAside) {
    const Scratch folder;
    const auto export_with = [&](const char* budgets) {
        return must(export_tree(sapling({budgets, "lod.texture_size=256", "lod.billboard_size=32"}),
                                folder / "oak.obj", {.lod = std::nullopt}))
            .warnings;
    };
    export_with("lod.budgets=900,600,300");
    const std::string last = contents_of(folder / "oak_LOD4.obj");
    folder.write("oak_seed1_LOD4.obj", "");
    EXPECT_THAT(export_with("lod.budgets=900"),
                ElementsAre(HasSubstr("oak_LOD3.obj"), HasSubstr("oak_LOD4.obj")));
    EXPECT_THAT(folder.names(), AllOf(Not(Contains(HasPattern("oak_LOD[34].*(obj|mtl|png)$"))),
                                      Contains("oak_LOD2.obj"), Contains("oak_seed1_LOD4.obj")));
    EXPECT_TRUE(contents_of(folder / "oak_LOD4.obj.old") == last);
}

TEST(EarlierFiles, APublishedFileNamesNoFolderOutsideItsOwn) {
    const Scratch folder;
    const std::string png = encode_png(Image(4, 4, {{90, 60, 30}, 255}));
    const Document document =
        sapling({"bark.image=" + folder.write("Clients/Secret/bark.png", png),
                 "bark.bump_image=" + folder.write("out/maps/bump.png", png)});
    must(save_picture(Image(3, 2), document, folder / "out/a.png", {}));
    for (const FormatInfo& info : all_formats()) {
        if (!is_mesh(info.format)) continue;
        const Path file = folder / fmt::format("out/a{}", info.extension);
        must(export_tree(document, file, {}));
        EXPECT_EQ(contents_of(file).find("Secret"), std::string::npos) << file;
    }
    for (const char* name : {"out/a.png", "out/a.glb", "out/a.usdz"}) {
        const Document opened = must(load_recipe(folder / name));
        EXPECT_EQ(Path(opened.bark.image), Path(folder / "out/bark.png"));
        EXPECT_TRUE(is_same_file(opened.bark.bump_image, document.bark.bump_image));
    }
}

TEST(EarlierFiles, ANameThatIsNotUtf8IsSavedWhole) {
    SKIP_ON_WINDOWS("Its names are always Unicode.");
    const Scratch folder;
    for (const char* name : {"\xE9t\xE9/ch\xEAne 100%41.png", "ch%EAne.png"}) {
        const Document document = sapling({"bark.image=" + folder.write(name, "")});
        must(save_preset(document, folder / "a.json"));
        EXPECT_EQ(must(load_preset(folder / "a.json")).bark.image, document.bark.image);
        EXPECT_EQ(must(read_preset(write_preset(document, {}), {})).bark.image,
                  document.bark.image);
    }
}

TEST(EarlierFiles, NothingIsMadeFromAFileThatCannotBeRead) {
    const Scratch folder;
    const Scratch out;
    for (const std::string key : {"bark.image", "bark.bump_image", "leaf.image", "leaf.mesh"}) {
        for (const std::string& file : {folder / "gone.png", folder.write("junk.png", "junk")}) {
            must(save_preset(sapling({fmt::format("{}={}", key, file)}), folder / "a.json"));
            for (const auto& [command, name] :
                 {std::pair{"export", "a.glb"}, {"blender-bundle", "a.bundle"}}) {
                const Outcome outcome = treewright({command, folder / "a.json", "-o", out / name});
                EXPECT_EQ(outcome.status, 1);
                EXPECT_THAT(outcome.err, AllOf(HasSubstr(key), HasSubstr(file)));
            }
        }
    }
    EXPECT_EQ(treewright({"export", "saguaro", "--bark", "nope.png", "-o", out / "a.json"}).status,
              1);
    EXPECT_THAT(out.names(), ElementsAre());
}

}  // namespace
}  // namespace tw::test
