// Feeds any bytes to the grammar reader, and takes what it accepts as far as a skeleton.
#include "core/io/lsys.h"
#include "core/lsystem/turtle.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    tw::Result<tw::Document> document =
        tw::read_lsys({reinterpret_cast<const char*>(bytes), size}, {});
    if (!document) return 0;
    // Runaway words are refused in time too, but would leave none for anything else.
    document->lsystem.iterations = std::min(document->lsystem.iterations, 2);
    tw::Skeleton skeleton;
    if (tw::lsystem::generate(document->lsystem, document->seed, skeleton) &&
        !std::isfinite(skeleton.bounds.radius()))
        std::abort();
    return 0;
}
