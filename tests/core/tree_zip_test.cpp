// A tree travels as a zip with all its files.
#include "core/document/table/table.h"
#include "core/export/export.h"
#include "core/files/images/codec.h"
#include "core/files/images/location.h"
#include "core/files/images/png_writer.h"
#include "core/files/inputs.h"
#include "core/files/trees/library.h"
#include "core/files/zip.h"
#include "tests/support/scratch.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

auto look_of(const Document& document) {
    const TreePtr tree = built(document, BuildGoal::materials);
    std::vector<Image> pictures;
    for (const Material& material : tree->materials) {
        pictures.push_back(material.colour->image());
        if (material.normal) pictures.push_back(material.normal->image());
    }
    EXPECT_THAT(tree->files.faults, ElementsAre());
    return std::tuple(hash_of(tree->geometry.lods[0]), pictures, tree->files.warnings.size());
}

TEST(TreeZip, OpensAsTheSameTreeWhereItsFilesAreNot) {
    const Scratch elsewhere;
    const Path zip = elsewhere / "my tree é.zip";
    decltype(look_of({})) before;
    {
        const Scratch home;
        std::filesystem::copy(source_path("tests/fixtures/cases"), home / "Secret",
                              std::filesystem::copy_options::recursive);
        const Document document =
            with(with_group(sapling({"bark.image=" + files_in(home / "Secret/set_orm")[0].string(),
                                     "leaf.mesh=" + home / "Secret/leaf_with_lost_path/leaf.obj",
                                     "outline.front=" + home / "Secret/cone_sketch.png"}),
                            ready("Fruit")),
                 {"fruit.mesh=" + home / "Secret/red_fruit.obj"});
        before = look_of(document);
        must(export_tree(document, zip, {}));
    }
    for (const auto& entry : must(list_zip(zip)))
        EXPECT_THAT(entry.first, Not(HasSubstr("Secret")));
    const Document opened = preset(zip.string());
    EXPECT_THAT(missing_files(opened), testing::IsEmpty());
    EXPECT_TRUE(look_of(opened) == before);
    EXPECT_THAT(elsewhere.names(), ElementsAre("my tree é.zip"));

    // The open tree still finds its files after it is saved over its own zip, or as a preset.
    must(save_tree(opened, zip));
    must(save_tree(opened, elsewhere / "a.json"));
    EXPECT_TRUE(look_of(opened) == before);
    EXPECT_TRUE(look_of(preset(elsewhere / "a.json")) == before);
}

TEST(TreeZip, APhotographIsPackedWithoutItsLocation) {
    using namespace std::string_literals;
    // An orientation, and a directory with a latitude of three fractions.
    const std::string exif =
        "MM\0*\0\0\0\x08\0\2\x01\x12\0\3\0\0\0\1\0\6\0\0\x88\x25\0\4\0\0\0\1\0\0\0\x26\0\0\0\0"
        "\0\1\0\2\0\5\0\0\0\3\0\0\0\x38\0\0\0\0"s +
        "where the artist is home";
    const std::string xmp = R"(<x exif:GPSLatitude="51,37N"><exif:GPSLongitude>8,46W</x> By Me)";
    const auto chunk = [](const std::string& body) {
        return "\0\0\0"s + static_cast<char>(body.size() - 4) + body + "sum.";
    };
    const std::string png =
        encode_png(Image(3, 2))
            .insert(33, chunk("eXIf" + exif) + chunk("iTXtXML\0\0\0\0\0"s + xmp));
    const std::vector<std::string> files{png, "\xFF\xD8\xFF\xE1..Exif\0\0"s + exif + xmp,
                                         "RIFF....WEBPEXIF...."s + exif + xmp, exif + xmp};
    for (const std::string& file : files) {
        EXPECT_THAT(without_location(file), AllOf(HasSubstr("By Me"), Not(HasSubstr("artist")),
                                                  Not(HasSubstr("51,37")), Not(HasSubstr("8,46"))));
        for (std::size_t size = 0; size < file.size(); ++size)
            EXPECT_EQ(without_location(file.substr(0, size)).size(), size);
    }
    const Scratch folder;
    must(export_tree(sapling({"bark.image=" + folder.write("bark.png", png)}), folder / "a.zip",
                     {}));
    const Path packed = inputs_of(preset(folder / "a.zip"))[0].path;
    EXPECT_THAT(must(read_file(packed, png.size())), Not(HasSubstr("artist")));
    EXPECT_EQ(must(decode_image(must(read_file(packed, png.size())), {})).width, 2);
}

TEST(TreeZip, SavingOverOneKeepsWhatSomeoneElsePutInIt) {
    const Scratch folder;
    const std::string picture = contents_of(case_file("cone_sketch.png"));
    const std::vector<ZipEntry> entries{
        {"./Oak/oak.json", R"({"format": 3, "bark": {"image": "a.png"}})"},
        {"./Oak/a.png", picture},
        {"LICENCE", "Mine"},
        {"photos_20260914/notes.txt", "Mine"}};
    const Path zip = folder.write("a.zip", must(zip_of(entries, Packing::compressed)));
    const Document own = preset(zip.string());
    must(save_tree(with(own, {"leaf.image=" + case_file("leaf_stalk_left.png")}), zip));
    EXPECT_EQ(must(list_zip(zip)).size(), 5);
    must(save_tree(own, zip));
    EXPECT_THAT(must(list_zip(zip)), ElementsAre(testing::Key("LICENCE"), testing::Key("Oak/a.png"),
                                                 testing::Key("Oak/oak.json"),
                                                 testing::Key("photos_20260914/notes.txt")));
    EXPECT_EQ(changed_stages(preset(zip.string()), own), 0);
    EXPECT_THAT(missing_files(own), testing::IsEmpty());
}

TEST(TreeZip, SavingOverAPresetKeepsItsCommentsThereAndOnDisk) {
    const Scratch folder;
    const std::string typed =
        "// For the client\r\n{\"format\": 3, /* a \"b\" / c */ \"name\": \"x \\\" // y\"} // Last";
    const Path loose = folder.write("a.json", typed);
    const Path zip = folder.write(
        "a.zip", must(zip_of(std::array{ZipEntry{"tree.json", typed}}, Packing::compressed)));
    for (const Path& path : {loose, zip, loose, zip}) {
        must(save_tree(preset(path.string()), path));
        EXPECT_THAT(must(read_file(path == zip ? zip / "tree.json" : path, 1U << 20U)),
                    testing::StartsWith("// For the client\n/* a \"b\" / c */\n// Last\n{"));
        EXPECT_EQ(preset(path.string()).name, "x \" // y");
    }
}

TEST(TreeZip, ABadOneIsRefusedWithItsCause) {
    const Scratch folder;
    const auto fault = [&](const std::string& bytes) {
        Warnings ignored;
        return error_of(open_tree(folder.write("a.zip", bytes), ignored));
    };
    const auto zipped = [](const std::vector<ZipEntry>& entries) {
        return must(zip_of(entries, Packing::compressed));
    };
    const std::string good =
        zipped({{"Oak/oak.json", R"({"format": 2})"}, {"__MACOSX/Oak/._oak.json", "x"}});
    EXPECT_EQ(fault(good), "");
    for (std::size_t length = 0; length < good.size() - 4; ++length)
        EXPECT_THAT(fault(good.substr(0, length)), HasSubstr("a.zip")) << length;
    EXPECT_THAT(fault(zipped({{"a.png", ""}})), HasSubstr("no preset"));
    EXPECT_THAT(fault(zipped({{"a.json", ""}, {"b.json", ""}})), HasSubstr("a.json and b.json"));
    EXPECT_THAT(fault(zipped({{"tree.json", std::string(5 << 20, ' ')}})),
                HasSubstr("past the limit"));
    EXPECT_THAT(fault(zipped({{"tree.json", R"({"format": 99})"}})), HasSubstr("newer Treewright"));
    EXPECT_THAT(error_of(save_tree({}, folder / "a.zip")), HasSubstr("newer Treewright"));
    EXPECT_THAT(
        error_of(save_tree(sapling({"bark.image=" + folder / "gone.png"}), folder / "b.zip")),
        AllOf(HasSubstr("bark.image"), HasSubstr("gone.png")));
}

}  // namespace
}  // namespace tw::test
