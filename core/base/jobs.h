// Parallel loops over fixed chunks, so that results never depend on the thread count.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace tw {

struct Chunk {
    std::size_t index;
    std::size_t begin;
    std::size_t end;
};

constexpr std::size_t chunk_count(std::size_t items, std::size_t chunk_size) {
    return (items + chunk_size - 1) / chunk_size;
}

void for_each_chunk(std::size_t items, std::size_t chunk_size,
                    const std::function<void(Chunk)>& work);

// For two jobs that each have steps which use only one core.
inline void side_by_side(const std::function<void()>& one, const std::function<void()>& other) {
    for_each_chunk(2, 1, [&](Chunk which) { which.index == 0 ? one() : other(); });
}

// How many threads a loop may use at present.
std::size_t thread_count();

// Caps the threads of every loop in the process while it lives.
class ThreadLimit {
public:
    explicit ThreadLimit(int threads);

private:
    std::shared_ptr<void> control_;
};

}  // namespace tw
