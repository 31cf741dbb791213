#include "core/pipeline/companions.h"

#include "core/files/trees/library.h"
#include "core/files/trees/preset.h"

namespace tw {
namespace {

Result<TreePtr> build_companion(const Companion& companion, float season,
                                CompanionBuilder::Build build) {
    const Preset* preset = find_preset(companion.preset);
    if (companion.file.empty() && preset == nullptr)
        return fail("preset: there is no built-in plant '{:.60}'", companion.preset);
    Result<Document> document =
        companion.file.empty() ? preset->document : load_preset(companion.file);
    if (!document) return fail("file: {}", document.error().message);
    document->companions.clear();
    document->scene.sky_image.clear();
    document->seed = companion.seed;
    document->season = season;
    Result<TreePtr> tree = build(*document);
    if (!tree) return fail("file: {}", tree.error().message);
    return tree;
}

}  // namespace

void CompanionBuilder::build(Tree& tree, Build build_one) {
    const Document& document = tree.document;
    std::map<std::string, Result<TreePtr>> used;
    if (!tree.is_draft || !season_) season_ = document.season;
    tree.companions.clear();
    for (const Companion& companion : document.companions) {
        const std::string source =
            fmt::format("{}\n{}\n{} {} {}", companion.preset, companion.file, companion.seed,
                        *season_, companion.file.empty() ? 0 : stamp_of(companion.file));
        if (!known_.contains(source))
            known_.emplace(source, build_companion(companion, *season_, build_one));
        const Result<TreePtr>& own = used.emplace(source, known_.at(source)).first->second;
        if (!own)
            add_new(tree.picture_faults,
                    {fmt::format("companions.{}.{}", tree.companions.size(), own.error().message)});
        tree.companions.push_back(own ? *own : nullptr);
    }
    known_ = std::move(used);
}

}  // namespace tw
