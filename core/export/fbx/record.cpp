#include "core/export/fbx/record.h"

#include <zlib.h>
#include <bit>
#include <cstring>

namespace tw::fbx {
namespace {

using namespace std::string_view_literals;

static_assert(std::endian::native == std::endian::little);

constexpr std::uint32_t kVersion = 7400;
constexpr std::size_t kEmptyRecord = 13;

template <class T>
void append(std::string& out, T value) {
    out.append(reinterpret_cast<const char*>(&value), sizeof value);
}

}  // namespace

void Record::start_value(char type) {
    values_ += type;
    ++value_count_;
}

void Record::put(std::string_view text) {
    start_value('S');
    append<std::uint32_t>(values_, text.size());
    values_ += text;
}

void Record::put(std::span<const unsigned char> bytes) {
    start_value('R');
    append<std::uint32_t>(values_, bytes.size());
    values_.append(bytes.begin(), bytes.end());
}

void Record::put(int number) {
    start_value('I');
    append(values_, number);
}

void Record::put(std::int64_t number) {
    start_value('L');
    append(values_, number);
}

void Record::put(double number) {
    start_value('D');
    append(values_, number);
}

void Record::put(const std::vector<int>& numbers) {
    put_array('i', numbers.size(), std::as_bytes(std::span(numbers)));
}

void Record::put(const std::vector<std::int64_t>& numbers) {
    put_array('l', numbers.size(), std::as_bytes(std::span(numbers)));
}

void Record::put(const std::vector<float>& numbers) {
    put_array('f', numbers.size(), std::as_bytes(std::span(numbers)));
}

void Record::put(const std::vector<double>& numbers) {
    put_array('d', numbers.size(), std::as_bytes(std::span(numbers)));
}

void Record::put_array(char type, std::size_t count, std::span<const std::byte> bytes) {
    constexpr std::uint32_t kDeflated = 1;
    uLongf size = compressBound(bytes.size());
    std::string packed(size, 0);
    compress2(reinterpret_cast<Bytef*>(packed.data()), &size,
              reinterpret_cast<const Bytef*>(bytes.data()), bytes.size(), Z_BEST_SPEED);
    start_value(type);
    append<std::uint32_t>(values_, count);
    append(values_, kDeflated);
    append<std::uint32_t>(values_, size);
    values_.append(packed, 0, size);
}

void Record::write(std::string& out) const {
    const std::size_t start = out.size();
    append<std::uint32_t>(out, 0);
    append(out, value_count_);
    append<std::uint32_t>(out, values_.size());
    append<std::uint8_t>(out, name_.size());
    out += name_;
    out += values_;
    for (const Record& child : children_) child.write(out);
    if (!children_.empty() || value_count_ == 0) out.append(kEmptyRecord, 0);
    const auto end = static_cast<std::uint32_t>(out.size());
    std::memcpy(&out[start], &end, sizeof end);
}

std::string Record::file() const {
    constexpr std::size_t kAlignment = 16;
    constexpr std::size_t kReserved = 120;
    std::string out("Kaydara FBX Binary  \0\x1a\0"sv);
    append(out, kVersion);
    for (const Record& child : children_) child.write(out);
    out.append(kEmptyRecord, 0);
    // Autodesk's reader checks this against the file's id and time.
    out += "\xfa\xbc\xab\x09\xd0\xc8\xd4\x66\xb1\x76\xfb\x83\x1c\xf7\x26\x7e\0\0\0\0"sv;
    out.append(kAlignment - out.size() % kAlignment, 0);
    append(out, kVersion);
    out.append(kReserved, 0);
    return out += "\xf8\x5a\x8c\x6a\xde\xf5\xd9\x7e\xec\xe9\x0c\xe3\x75\x8f\x29\x0b"sv;
}

}  // namespace tw::fbx
