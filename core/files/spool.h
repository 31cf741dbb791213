// Bytes that wait on disk for a header that depends on them, so that they need no memory.
#pragma once

#include "core/files/file_set.h"

namespace tw {

class Spool {
public:
    // It is kept beside the file that it is meant for, where there should be room.
    explicit Spool(const Path& destination);
    Spool(const Spool&) = delete;
    Spool& operator=(const Spool&) = delete;
    ~Spool();

    // Faults are reported by append_to().
    void append(std::span<const std::byte> bytes);
    std::size_t size() const { return size_; }
    // To the file that was opened last.
    Result<> append_to(FileSet& files);

private:
    void check();

    Path path_;
    std::fstream stream_;
    std::size_t size_ = 0;
    std::string fault_;
};

}  // namespace tw
