#include "core/export/fbx/record.h"

#include <array>
#include <bit>
#include <cstring>

namespace tw::fbx {
namespace {

using namespace std::string_view_literals;

static_assert(std::endian::native == std::endian::little);

constexpr std::uint32_t kVersion = 7400;
constexpr std::size_t kEmptyRecord = 13;
using ArrayHeader = std::array<std::uint32_t, 3>;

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

std::size_t Record::start_array(char type) {
    start_value(type);
    append(values_, ArrayHeader());
    return values_.size();
}

void Record::end_array(std::size_t start, std::size_t count) {
    constexpr std::uint32_t kDeflated = 1;
    const ArrayHeader header{static_cast<std::uint32_t>(count), kDeflated,
                             static_cast<std::uint32_t>(values_.size() - start)};
    std::memcpy(&values_[start - sizeof header], header.data(), sizeof header);
}

// No less than it takes in the file.
std::size_t Record::size() const {
    std::size_t bytes = 2 * kEmptyRecord + name_.size() + values_.size();
    for (const Record& child : children_) bytes += child.size();
    return bytes;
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
    out.reserve(size() + 2 * kReserved);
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
