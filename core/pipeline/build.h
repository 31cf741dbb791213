// Takes a document through every stage to a tree, reusing the stages that have not changed.
#pragma once

#include <map>

#include "core/base/params/spec.h"
#include "core/files/read_assets.h"
#include "core/pipeline/companions.h"
#include "core/structure/environment/environment_maker.h"
#include "core/structure/generators.h"
#include "core/tree/tree.h"
#include "core/tree/wood_builder.h"

namespace tw {

// How far to build. Each includes those before it. With `geometry`, tubes stand in for fused wood,
// because its furrows come from the bark's textures.
enum class BuildGoal { geometry, materials, lighting, viewport };

struct BuildOptions {
    BuildGoal goal = BuildGoal::lighting;
    bool leaves = true;
    bool companions = false;  // Only a picture shows them.
};

// Not for two threads at once.
class Builder {
public:
    explicit Builder(BuildOptions options = {}) : options_(options) {}

    // Another, that starts from this one's last tree.
    Builder sister() const {
        Builder other(options_);
        other.last_ = last_;
        return other;
    }

    // `forced` stages are made again even if unchanged, from their files as those are now. A
    // failure disturbs no earlier tree.
    Result<TreePtr> build(const Document& document, Stages forced = 0);
    // The same, but with a draft in place of fused wood or leaf textures that would have to be made
    // again.
    Result<TreePtr> build_draft(const Document& document, Stages forced = 0);
    // The last tree, with no drafts. Null if it was stopped.
    Result<TreePtr> finish(const std::stop_token& stop = {});

    bool has_draft() const { return last_.tree.is_draft; }

    GivenImages images;

private:
    struct Cache {
        Tree tree;
        Assets assets;
        std::vector<Part> wood;
        BarkQuality bark_quality = BarkQuality::finished;
        bool has_draft_wood = false;
        bool has_draft_leaves = false;
        Material palette;
    };

    Result<TreePtr> update(const Document& document, Stages forced, BarkQuality quality);
    Result<> read_files(Cache& next, Stages stale, Stages forced) const;
    Result<> make_skeleton(Cache& next);
    void bind_trunk(Cache& next) const;
    Result<> make_geometry(Cache& next, Stages stale);
    Result<> make_materials(Cache& next, Stages stale, BarkQuality quality) const;
    Result<> make_coarse_wood(Cache& next);
    Result<> make_view_aids(Cache& next, Stages stale);

    BuildOptions options_;
    Cache last_;
    std::map<Generator, Generate> generators_;
    WoodBuilder wood_;
    WoodBuilder coarse_wood_;
    EnvironmentMaker environments_;
    CompanionBuilder companions_;
    Skeleton spare_;  // Between one step and the next.
    Pool<Skeleton> skeletons_;
};

// For a single tree.
Result<TreePtr> build_tree(const Document& document, BuildOptions options = {});

}  // namespace tw
