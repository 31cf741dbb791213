#include "core/files/spool.h"

#include "core/files/disk.h"

namespace tw {

Spool::Spool(const Path& destination)
    : path_(temporary_beside(link_target(destination))),
      stream_(path_, std::ios::binary | std::ios::in | std::ios::out | std::ios::trunc) {
    check();
}

Spool::~Spool() {
    stream_.close();
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
}

void Spool::check() {
    if (fault_.empty() && !stream_) fault_ = std::generic_category().message(errno);
}

void Spool::append(std::span<const std::byte> bytes) {
    stream_.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    size_ += bytes.size();
    check();
}

Result<> Spool::append_to(FileSet& files) {
    constexpr std::size_t kBytesAtOnce = std::size_t{1} << 20U;
    stream_.seekg(0);
    check();
    std::string block;
    for (std::size_t done = 0; done < size_ && fault_.empty(); done += block.size()) {
        block.resize(std::min(kBytesAtOnce, size_ - done));
        stream_.read(block.data(), std::ssize(block));
        check();
        files.append(block);
    }
    // The set's own fault says more, and its commit() will report it.
    if (fault_.empty() || files.failed()) return {};
    return Error{fault_};
}

}  // namespace tw
