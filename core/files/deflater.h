// Compresses a stream as zlib does, through ISA-L, which is several times as quick.
#pragma once

#include <memory>
#include <span>
#include <string>

namespace tw {

class Deflater {
public:
    Deflater();
    Deflater(const Deflater&) = delete;
    Deflater& operator=(const Deflater&) = delete;
    ~Deflater();

    // Appends to `out` whatever is ready, which after the last bytes is all the rest.
    void add(std::span<const std::byte> bytes, bool is_last, std::string& out);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace tw
