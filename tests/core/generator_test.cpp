// What every generator in the registry must do. A new one is checked here with no new code.
#include "core/document/generators/registry.h"
#include "core/document/table/table.h"
#include "core/files/trees/library.h"
#include "tests/support/invariants.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

class EveryGenerator : public testing::TestWithParam<std::size_t> {
protected:
    Document starter() const {
        Document document =
            descriptor.starter.empty() ? Document() : preset(std::string(descriptor.starter));
        document.generator = static_cast<Generator>(GetParam());
        return document;
    }
    static Skeleton generated(const Document& document) {
        Skeleton skeleton;
        Warnings advice;
        must(make_generate(document.generator)(document, {}, skeleton, advice));
        return skeleton;
    }

    const GeneratorDescriptor& descriptor = all_generators()[GetParam()];
};

TEST_P(EveryGenerator, KeepsTheInvariantsWithEveryPresetAndSeveralSeeds) {
    std::vector<Document> documents{starter()};
    for (const Preset& species : built_in_presets()) {
        if (species.document.generator == documents[0].generator)
            documents.push_back(species.document);
    }
    for (Document& document : documents) {
        for (const int seed : {document.seed, -3, 12345}) {
            document.seed = seed;
            EXPECT_EQ(faults_of(generated(document)), "") << document.name << ", seed " << seed;
        }
    }
}

TEST_P(EveryGenerator, KeepsThemThroughEditsByHand) {
    Document document = starter();
    const Skeleton whole = generated(document);
    for (std::size_t i = 0; i < 12; ++i) {
        const Key stem = whole.stems[i * i * whole.stems.size() / 144].key;
        const std::array<StemEdit, 4> edits{
            {{stem, 1, 1.4F}, {stem, 1, 1, {0.3F, 0, -0.2F}}, {stem, 0.55F}, {stem, 0}}};
        set_edit(document.edits, edits[i % edits.size()]);
        EXPECT_EQ(faults_of(*built(document)->skeleton), "") << "after edit " << i;
    }
}

TEST_P(EveryGenerator, GivesTheSameTreeIntoUsedStorage) {
    Document other = starter();
    ++other.seed;
    const Generate generate = make_generate(other.generator);
    Skeleton skeleton;
    Warnings advice;
    must(generate(other, {}, skeleton, advice));
    must(generate(starter(), {}, skeleton, advice));
    EXPECT_EQ(hash_of(skeleton), hash_of(generated(starter())));
}

TEST_P(EveryGenerator, NamesOnlyParametersThatExist) {
    ASSERT_FALSE(descriptor.size_keys.empty() && descriptor.age_key.empty());
    std::vector<std::string_view> keys = descriptor.size_keys;
    keys.insert(keys.end(), descriptor.first_keys.begin(), descriptor.first_keys.end());
    if (!descriptor.age_key.empty()) keys.push_back(descriptor.age_key);
    for (const Essential& essential : descriptor.essentials) keys.push_back(essential.lead);
    for (const std::string_view key : keys) EXPECT_EQ(error_of(document_table().find(key, {})), "");
}

INSTANTIATE_TEST_SUITE_P(Registry, EveryGenerator,
                         testing::Range<std::size_t>(0, all_generators().size()),
                         [](const auto& test) {
                             return std::string(all_generators()[test.param].name);
                         });

TEST(Invariants, TheCheckFindsWhatIsBroken) {
    const auto fault_after = [](void (*damage)(Skeleton&)) {
        Skeleton skeleton = *built(sapling())->skeleton;
        damage(skeleton);
        return faults_of(skeleton);
    };
    EXPECT_THAT(fault_after([](Skeleton& s) { s.stems[1].parent = 5; }), HasSubstr("before"));
    EXPECT_THAT(fault_after([](Skeleton& s) { s.stems[1].level = 3; }), HasSubstr("level"));
    EXPECT_THAT(fault_after([](Skeleton& s) { s.stems[1].attachment = 99; }), HasSubstr("off"));
    EXPECT_THAT(fault_after([](Skeleton& s) { s.stems[2].key = s.stems[1].key; }),
                HasSubstr("key"));
    EXPECT_THAT(fault_after([](Skeleton& s) { s.nodes[1].position.y = 99; }), HasSubstr("bounds"));
    EXPECT_THAT(fault_after([](Skeleton& s) { s.leaves[0].size = 0; }), HasSubstr("size"));
}

}  // namespace
}  // namespace tw::test
