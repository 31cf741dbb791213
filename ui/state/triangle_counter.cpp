#include "ui/state/triangle_counter.h"

#include "core/document/table/table.h"

namespace tw::ui {

const TriangleCounter::Counts* TriangleCounter::counts_for(const Document& document, Format format,
                                                           const ExportOptions& options) {
    if (busy()) return nullptr;
    const ExportOptions counted{
        .leaves = options.leaves,
        .lod = options.lod,
        .texture_size = holds(format, Holds::cut_outs) ? TextureSize::own : options.texture_size,
        .skeleton = options.skeleton,
        .skip_full = options.skip_full,
        .imposter = options.imposter};
    if (pending_.valid() && format == format_ && counted == options_ &&
        changed_stages(document, document_) == 0)
        return &pending_.get();
    document_ = document;
    format_ = format;
    options_ = counted;
    // The members stay as they are until this ends.
    pending_ = std::async(std::launch::async, [this]() -> Counts {
        try {
            const auto counts = count_triangles(document_, format_, options_);
            return counts ? Counts{*counts} : Counts{.fault = counts.error().message};
        } catch (const std::exception& exception) {
            return {.fault = exception.what()};
        }
    });
    return nullptr;
}

}  // namespace tw::ui
