// The library from several threads at once. The "threads" preset runs these under ThreadSanitizer.
#include <thread>

#include "tests/treelib/host.h"

namespace tw::test {
namespace {

class Threads : public Library {
protected:
    // ThreadSanitizer cannot see into oneTBB, so each call keeps to its own thread.
    void SetUp() override {
        Library::SetUp();
        tw_set_threads(1);
    }
    void TearDown() override {
        tw_set_threads(0);
        Library::TearDown();
    }
    static void on_threads(int count, const std::function<void(int)>& work) {
        std::vector<std::jthread> threads(count);
        for (int index = 0; index < count; ++index) threads[index] = std::jthread(work, index);
    }
};

TEST_F(Threads, MakeChangeAndReadTreesAndKeepTheirOwnErrors) {
    tw_tree* shared = tw_create_tree_from_seed(1);
    const int leaves = tw_get_int(shared, TL_LEAVES);
    on_threads(4, [&](int index) {
        for (int round = 0; round < 5; ++round) {
            EXPECT_FALSE(tw_free_attributes(-1 - index));
            tw_tree* own = tw_create_tree_from_seed(1);
            EXPECT_EQ(tw_get_int(own, TL_LEAVES), leaves);
            EXPECT_TRUE(tw_push_attributes() && tw_set_int(nullptr, TL_IMPOSTER_RANGE, index) &&
                        tw_pop_attributes());
            const int slot = tw_save_attributes();
            EXPECT_TRUE(tw_load_attributes(shared, slot) && tw_free_attributes(slot));
            EXPECT_TRUE(tw_set_int(shared, TL_SHADOW, round % 3) && tw_rebuild_tree(shared));
            for (int read = 0; read < 50; ++read)
                EXPECT_GT(tw_get_int(shared, TL_INDEX_PATH_LENGTH), tw_get_int(shared, TL_NODES));
            if (round == 0) {
                EXPECT_EQ(tw_lod_count(own), tw_lod_count(shared));
            }
            put(own);
            EXPECT_TRUE(tw_discard_tree(own) && tw_flush_composition());
            EXPECT_THAT(tw_error(), HasSubstr(fmt::format("slot {} ", -1 - index)));
        }
    });
}

TEST_F(Threads, DrawInTwoContextsWhileAThirdChangesTheTree) {
    tw_tree* tree = tw_create_tree_from_seed(3);
    const std::array<HostContext, 2> hosts{HostContext(true), HostContext(true)};
    hosts[1].make_current(false);
    put(tree);
    on_threads(3, [&](int index) {
        if (index < 2) hosts.at(index).make_current();
        for (int round = 0; round < 4; ++round) {
            if (index == 2) {
                EXPECT_TRUE(tw_set_int(tree, TL_AGE, 9 + round) && tw_rebuild_tree(tree));
                put(tree, {2, 0, -3});
            } else {
                EXPECT_TRUE(tw_preload_global_textures());
                EXPECT_GT(cover_of(HostContext::frame(tw_render_leaves)), 0.08F);
            }
        }
        if (index < 2) hosts.at(index).make_current(false);
    });
}

}  // namespace
}  // namespace tw::test
