// The nested records of a binary FBX file, version 7.4.
#pragma once

#include <algorithm>
#include <cstdint>
#include <list>
#include <span>
#include <string>
#include <vector>

#include "core/files/deflater.h"

namespace tw::fbx {

class Record {
public:
    explicit Record(std::string name = "") : name_(std::move(name)) {}

    // Returns the child, which stays where it is as others are added.
    template <class... Values>
    Record& add(std::string name, const Values&... values) {
        Record& child = children_.emplace_back(std::move(name));
        (child.put(values), ...);
        return child;
    }
    // An entry of a Properties70 record.
    template <class... Values>
    void set(std::string_view name, std::string_view type, std::string_view label,
             std::string_view flags, const Values&... values) {
        add("P", name, type, label, flags, values...);
    }

    // Gives it an array that is compressed as it is made. `fill(put)` calls `put` with each number.
    template <class Number, class Fill>
    void put_array(Fill fill) {
        constexpr std::size_t kAtOnce = 1U << 15U;
        const std::size_t start = start_array(letter_of<Number>());
        Deflater deflater;
        std::vector<Number> block(kAtOnce);
        std::size_t count = 0;
        fill([&](Number number) {
            block[count++ % kAtOnce] = number;
            if (count % kAtOnce == 0) deflater.add(std::as_bytes(std::span(block)), false, values_);
        });
        deflater.add(std::as_bytes(std::span(block).first(count % kAtOnce)), true, values_);
        end_array(start, count);
    }

    // Of a record with no name, whose children are the file's.
    std::string file() const;

private:
    void put(std::string_view text);
    void put(std::span<const unsigned char> bytes);
    void put(int number);
    void put(std::int64_t number);
    void put(double number);
    template <class Number>
    void put(const std::vector<Number>& numbers) {
        put_array<Number>([&](auto put_one) { std::ranges::for_each(numbers, put_one); });
    }
    template <class Number>
    static char letter_of() {
        return std::is_integral_v<Number> ? (sizeof(Number) == 4 ? 'i' : 'l')
                                          : (sizeof(Number) == 4 ? 'f' : 'd');
    }
    void start_value(char type);
    std::size_t start_array(char type);
    void end_array(std::size_t start, std::size_t count);
    std::size_t size() const;
    void write(std::string& out) const;

    std::string name_;
    std::string values_;
    std::uint32_t value_count_ = 0;
    std::list<Record> children_;
};

}  // namespace tw::fbx
