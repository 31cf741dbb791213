// Writes millions of rows to a file: formatted in parallel, appended in order, in bounded memory.
#pragma once

#include <array>
#include <charconv>
#include <cstring>
#include <functional>

#include "core/base/buffer.h"
#include "core/base/math.h"
#include "core/base/progress.h"
#include "core/files/file_set.h"

namespace tw {

// A number to so many decimals, which is several times as quick to write as its shortest form.
template <int Decimals>
struct Fixed {
    static constexpr int kSteps = std::array{1, 10, 100, 1000, 10000, 100000}[Decimals];
    float value;
};

// Appends to a buffer that is known to have room.
class RowWriter {
public:
    static constexpr std::size_t kLongestRow = 256;

    explicit RowWriter(char* start) : end_(start) {}
    char* end() const { return end_; }

    RowWriter& operator<<(char letter) {
        *end_++ = letter;
        return *this;
    }
    RowWriter& operator<<(std::string_view text) {
        end_ += text.copy(end_, text.size());
        return *this;
    }
    RowWriter& operator<<(std::size_t number) {
        end_ = std::to_chars(end_, end_ + 20, number).ptr;
        return *this;
    }
    // The fewest digits that read back as the same float.
    RowWriter& operator<<(float number) {
        end_ = std::to_chars(end_, end_ + 20, number).ptr;
        return *this;
    }
    template <int Decimals>
    RowWriter& operator<<(Fixed<Decimals> number) {
        constexpr float kLargest = 1e4F;  // Past it, the steps would not fit an int.
        if (!(std::abs(number.value) < kLargest)) return *this << number.value;
        constexpr int kSteps = Fixed<Decimals>::kSteps;
        const int steps = round_to_int(number.value * kSteps);
        if (steps < 0) *this << '-';
        *this << static_cast<std::size_t>(std::abs(steps) / kSteps);
        int rest = std::abs(steps) % kSteps;
        if (rest > 0) *this << '.';
        for (; rest > 0; rest = rest * 10 % kSteps)
            *this << static_cast<char>('0' + rest * 10 / kSteps);
        return *this;
    }
    RowWriter& operator<<(Vec3 point) {
        return *this << point.x << ' ' << point.y << ' ' << point.z;
    }
    template <class T>
    void raw(const T& value) {
        std::memcpy(end_, &value, sizeof value);
        end_ += sizeof value;
    }

private:
    char* end_;
};

// Stops early if the work is cancelled.
void append_rows(FileSet& files, std::size_t count, const Progress& progress,
                 const std::function<void(std::size_t, RowWriter&)>& write_row);

}  // namespace tw
