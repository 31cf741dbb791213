// Every processor gets the same tree, from code that it can run.
#include "core/base/instruction_set.h"

#include "core/files/trees/library.h"
#include "tests/support/process.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

std::vector<std::size_t> hashes_with(InstructionSet set, const std::function<TreePtr()>& build) {
    instruction_set = set;
    const TreePtr tree = build();
    instruction_set = best_instruction_set();
    std::vector hashes{hash_of(*tree->skeleton)};
    for (int lod = 0; lod < tree->geometry.lod_count(); ++lod)
        hashes.push_back(hash_of(tree->geometry.lod(lod)));
    for (const Material& material : tree->materials) {
        for (const auto& texture : {material.colour, material.normal}) {
            if (!texture) continue;
            for (const Image& mip : texture->mips)
                hashes.push_back(
                    std::hash<std::string_view>()({reinterpret_cast<const char*>(mip.cells.data()),
                                                   mip.cells.size() * sizeof(Pixel)}));
        }
    }
    return hashes;
}

void expect_the_same_with_each_set(const std::function<TreePtr()>& build) {
    EXPECT_EQ(hashes_with(InstructionSet::baseline, build),
              hashes_with(best_instruction_set(), build));
}

TEST(InstructionSets, GiveEveryPresetTheSameBits) {
    for (const Preset& own : built_in_presets()) {
        SCOPED_TRACE(own.id);
        const Document small = with(
            own.document, {"bark.resolution=64", "leaf.resolution=64", "wood.texture_size=256"});
        expect_the_same_with_each_set([&] { return built(small, BuildGoal::materials); });
    }
}

TEST(InstructionSets, BakeTheSameLods) {
    expect_the_same_with_each_set([] { return chained(sapling()); });
}

#ifdef __x86_64__
// The emulator runs both sets, whichever this processor has, and refuses what its model lacks.
TEST(InstructionSets, AnOldAndANewProcessorWriteTheSameTree) {
    SKIP_ON_WINDOWS("It emulates a processor for Linux.");
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    GTEST_SKIP() << "The emulator cannot map a sanitizer's memory.";
#endif
    const Scratch folder;
    for (const char* tree : {"black_oak", "grown_oak", "bonsai"}) {
        const auto written_by = [&](const char* processor) {
            const Outcome outcome =
                Process({"qemu-x86_64", "-cpu", processor, TREEWRIGHT_PROGRAM, "export", tree,
                         "--lod", "2", "--texture-size", "256", "--set", "1Branches=8", "--set",
                         "growth.age=15", "--threads", "1", "-o", folder / "a.obj"})
                    .wait();
            EXPECT_EQ(outcome.status, 0) << processor << outcome.err;
            return contents_of(folder / "a.obj");
        };
        EXPECT_TRUE(written_by("Nehalem") == written_by("Haswell")) << tree;
    }
}
#endif

}  // namespace
}  // namespace tw::test
