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
struct Fixed {
    float value;
    int decimals;  // From 0 to 9.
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
    RowWriter& operator<<(Fixed number) {
        static constexpr std::array kSteps{1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
        const double steps = std::abs(number.value) * kSteps[number.decimals] + 0.5;
        if (!(steps < std::numeric_limits<std::uint32_t>::max())) return *this << number.value;
        auto digits = static_cast<std::uint32_t>(steps);
        int decimals = number.decimals;
        for (; decimals > 0 && digits % 10 == 0; --decimals) digits /= 10;
        // Backwards, from the last digit.
        std::array<char, 12> text{};
        char* first = text.data() + text.size();
        for (int place = 0; digits > 0 || place <= decimals; ++place, digits /= 10) {
            if (place == decimals && place > 0) *--first = '.';
            *--first = static_cast<char>('0' + digits % 10);
        }
        if (number.value < 0 && steps >= 1) *this << '-';
        return *this << std::string_view(first, text.data() + text.size());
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
