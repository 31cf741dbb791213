// Storage for count-then-fill code: growing does not zero, and finished results are recycled.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

namespace tw {

template <class T>
struct UninitialisedAllocator : std::allocator<T> {
    template <class U>
    void construct(U* place) {
        ::new (static_cast<void*>(place)) U;
    }
    template <class U, class First, class... Rest>
    void construct(U* place, First&& first, Rest&&... rest) {
        std::construct_at(place, std::forward<First>(first), std::forward<Rest>(rest)...);
    }
};

template <class T>
using Buffer = std::vector<T, UninitialisedAllocator<T>>;

template <class T>
Buffer<T> joined(const std::vector<Buffer<T>>& parts) {
    std::size_t size = 0;
    for (const Buffer<T>& part : parts) size += part.size();
    Buffer<T> all;
    all.reserve(size);
    for (const Buffer<T>& part : parts) all.insert(all.end(), part.begin(), part.end());
    return all;
}

// Hands out objects that come back, memory and all, when their last owner lets go on any thread.
// Page faults on fresh memory cost more than filling it.
template <class T>
class Pool {
public:
    std::shared_ptr<T> take() {
        const std::scoped_lock lock(shelf_->mutex);
        T* object = shelf_->spare ? shelf_->spare.release() : new T;
        return {object, [shelf = shelf_](T* returned) {
                    const std::scoped_lock return_lock(shelf->mutex);
                    shelf->spare.reset(returned);
                }};
    }

private:
    struct Shelf {
        std::mutex mutex;
        std::unique_ptr<T> spare;
    };
    std::shared_ptr<Shelf> shelf_ = std::make_shared<Shelf>();
};

}  // namespace tw
