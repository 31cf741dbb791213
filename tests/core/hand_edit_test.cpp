// Edits to single stems: what they move, what they leave, and how they are stored.
#include <rapidcheck.h>

#include "core/export/export.h"
#include "core/files/trees/preset.h"
#include "core/files/trees/recipe.h"
#include "tests/support/scratch.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

struct Specimen {
    const char* id;
    Settings small;
    Settings sliders;  // None of them takes a limb away.
};

class HandEdit : public testing::TestWithParam<int> {
protected:
    const Specimen species = std::array<Specimen, 3>{{
        {"paper_black_oak",
         {"1Branches=8", "2Branches=6", "Leaves=3"},
         {"Scale=14", "1Curve=10", "2Branches=9", "1DownAngle=50", "1Length=0.6"}},
        {"grown_tree", {"TL_AGE=12"}, {"TL_AGE=13", "growth.scale=1.3", "growth.sag=2"}},
        {"monopodial_tree",
         {"lsystem.iterations=6"},
         {"lsystem.iterations=7", "lsystem.scale=0.7", "lsystem.elasticity=0.1"}},
    }}[GetParam()];
    const Document plain = preset(species.id, species.small);
    const TreePtr whole = built(plain);
    const Stem limb = *std::ranges::max_element(whole->skeleton->stems, {}, [](const Stem& stem) {
        return stem.level == 1 ? stem.length : 0;
    });

    Document edited(const StemEdit& edit) const {
        Document document = plain;
        document.edits = {edit};
        return document;
    }
    static const Stem* stem_in(const Tree& tree, Key key) {
        const auto found = std::ranges::find(tree.skeleton->stems, key, &Stem::key);
        return found == tree.skeleton->stems.end() ? nullptr : &*found;
    }
    bool grows_on_limb(const Stem& stem) const {
        return stem.key == limb.key ||
               (stem.parent != kNoStem && grows_on_limb(whole->skeleton->stems[stem.parent]));
    }
};

TEST_P(HandEdit, MovesTheStemAndAllOnItAndNothingElse) {
    for (const StemEdit& edit : {StemEdit{.stem = limb.key, .keep = 0},
                                 {.stem = limb.key, .length = 1.4F},
                                 {.stem = limb.key, .bend = {0, 40, 0}},
                                 {.stem = limb.key, .roll = 3}}) {
        const TreePtr tree = built(edited(edit));
        for (const Stem& before : whole->skeleton->stems) {
            const Stem* after = stem_in(*tree, before.key);
            const bool stays =
                after != nullptr && tree->skeleton->nodes_of(*after).back().position ==
                                        whole->skeleton->nodes_of(before).back().position;
            ASSERT_EQ(stays, !grows_on_limb(before));
        }
        EXPECT_EQ(tree->leaf_count() < whole->leaf_count(), edit.keep == 0);
    }
}

TEST_P(HandEdit, AStemThatAnotherEditTookIsNotCalledLost) {
    Document document = edited({.stem = limb.key, .length = 2});
    set_edit(document.edits, {.stem = whole->skeleton->stems[limb.parent].key, .keep = 0});
    EXPECT_THAT(built(document)->lost_edits, testing::IsEmpty());
}

TEST_P(HandEdit, SurvivesSliders) {
    Document document = edited({.stem = limb.key, .keep = 0});
    for (const std::string& setting : species.sliders) {
        document = with(document, {setting});
        const TreePtr tree = built(document);
        EXPECT_THAT(tree->lost_edits, testing::IsEmpty()) << setting;
        EXPECT_EQ(stem_in(*tree, limb.key), nullptr) << setting;
    }
}

TEST_P(HandEdit, AnyEditsGiveASoundTreeThatHangsTogetherAndSavesExactly) {
    const auto between = [](float least, float most) {
        return std::lerp(least, most,
                         static_cast<float>(*rc::gen::resize(100, rc::gen::inRange(0, 21))) / 20);
    };
    EXPECT_TRUE(rc::check([&] {
        Document document = plain;
        for (int count = 0; count < 5; ++count) {
            const Buffer<Stem>& stems = whole->skeleton->stems;
            set_edit(document.edits, {stems[*rc::gen::inRange<std::size_t>(0, stems.size())].key,
                                      std::min(between(0, 2), 1.F),
                                      between(0.05F, 10),
                                      {between(-180, 180), 0, between(-180, 180)},
                                      *rc::gen::inRange(0, 3)});
        }
        const TreePtr tree = built(document);
        RC_ASSERT(faults_of(tree->geometry.lods[0]).empty());
        const Skeleton& skeleton = *tree->skeleton;
        for (const Stem& stem : skeleton.stems) {
            if (stem.parent == kNoStem) continue;
            const std::span<const Node> nodes = skeleton.nodes_of(skeleton.stems[stem.parent]);
            const auto [i, t] = place_on(nodes, stem.attachment);
            RC_ASSERT(glm::distance(mix(nodes[i].position, nodes[i + 1].position, t),
                                    skeleton.nodes[stem.first_node].position) <
                      nodes[i].radius + 0.02F);
        }
        RC_ASSERT(must(read_preset(write_preset(document, {}), {})).edits == document.edits);
    }));
}

INSTANTIATE_TEST_SUITE_P(Generators, HandEdit, testing::Range(0, 3));

TEST(HandEdits, ReachEveryLevelAndTheExportedRecipe) {
    Document document = sapling();
    const TreePtr whole = chained(document);
    document.edits = {{.stem = whole->skeleton->stems[0].key, .keep = 0.5F}};
    const TreePtr topped = chained(document);
    for (const Lod& lod : topped->geometry.lods) {
        for (const Part& part : lod.parts)
            EXPECT_LT(part.mesh->bounds().upper.y, 0.85F * whole->geometry.bounds.upper.y);
    }
    const Scratch folder;
    must(export_tree(document, folder / "topped.glb", {}, {}));
    EXPECT_TRUE(preset(folder / "topped.glb").edits == document.edits);
}

TEST(HandEdits, AFaultInAFileNamesTheEditAndTheField) {
    for (const auto& [edits, message] : {
             std::pair{R"({})", "edits must be a list"},
             {R"([{"stem": 12}])", "edits.0.stem cannot be '12'"},
             {R"([{"stem": "00000000000000aa", "keep": 2}])", "edits.0.keep cannot be"},
             {R"([{"stem": "00000000000000aa", "kep": 0}])", "there is no parameter 'edits.0.kep'"},
             {R"([{"stem": "00000000000000aa"}, {"stem": "00000000000000AA"}])", "edits.1"},
         }) {
        EXPECT_THAT(
            error_of(read_preset(fmt::format(R"({{"format": 1, "edits": {}}})", edits), {})),
            HasSubstr(message));
    }
}

}  // namespace
}  // namespace tw::test
