#include "core/base/jobs.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>

#include <algorithm>

namespace tw {
namespace {

thread_local int depth = 0;  // Of the chunks that this thread is inside.

class Nesting {
public:
    Nesting() { ++depth; }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --depth; }
};

// The workers would otherwise end with the last thread that used them. On Windows that deadlocks,
// as an ending thread holds a lock which they need in order to end.
void keep_workers() {
    [[maybe_unused]] static const auto* const kHandle =
        new tbb::task_scheduler_handle(tbb::attach());
}

}  // namespace

void for_each_chunk(std::size_t items, std::size_t chunk_size,
                    const std::function<void(Chunk)>& work) {
    const std::size_t count = chunk_count(items, chunk_size);
    const auto run = [&](std::size_t index) {
        const Nesting nesting;
        work({index, index * chunk_size, std::min(items, (index + 1) * chunk_size)});
    };
    if (count > 1 && thread_count() > 1) {
        keep_workers();
        const auto loop = [&] { tbb::parallel_for(std::size_t{0}, count, run); };
        // While it waits, this thread must not take up an outer loop's chunk, which might need a
        // lock that the caller holds. With no outer loop, it is free to help with inner ones.
        depth == 0 ? loop() : tbb::this_task_arena::isolate(loop);
        return;
    }
    for (std::size_t index = 0; index < count; ++index) run(index);
}

std::size_t thread_count() {
    return std::min<std::size_t>(
        tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism),
        tbb::this_task_arena::max_concurrency());
}

ThreadLimit::ThreadLimit(int threads)
    : control_(std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism,
                                                     threads)) {}

}  // namespace tw
