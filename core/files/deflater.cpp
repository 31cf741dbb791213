#include "core/files/deflater.h"

#include <isa-l/igzip_lib.h>

#include <array>
#include <stdexcept>

namespace tw {

struct Deflater::State {
    isal_zstream stream;
    std::array<std::uint8_t, ISAL_DEF_LVL1_DEFAULT> workspace;
    std::array<std::uint8_t, std::size_t{1} << 16U> ready;
};

Deflater::Deflater() : state_(std::make_unique<State>()) {
    isal_zstream& stream = state_->stream;
    isal_deflate_init(&stream);
    stream.level = 1;
    stream.level_buf = state_->workspace.data();
    stream.level_buf_size = state_->workspace.size();
    stream.gzip_flag = IGZIP_ZLIB;
}

Deflater::~Deflater() = default;

void Deflater::add(std::span<const std::byte> bytes, bool is_last, std::string& out) {
    isal_zstream& stream = state_->stream;
    // It only reads them.
    stream.next_in = reinterpret_cast<std::uint8_t*>(const_cast<std::byte*>(bytes.data()));
    stream.avail_in = bytes.size();
    stream.end_of_stream = is_last ? 1 : 0;
    while (is_last ? stream.internal_state.state != ZSTATE_END : stream.avail_in > 0) {
        stream.next_out = state_->ready.data();
        stream.avail_out = state_->ready.size();
        if (isal_deflate(&stream) != COMP_OK) throw std::logic_error("cannot deflate");
        out.append(reinterpret_cast<const char*>(state_->ready.data()),
                   state_->ready.size() - stream.avail_out);
    }
}

}  // namespace tw
