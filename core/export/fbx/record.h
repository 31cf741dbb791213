// The nested records of a binary FBX file, version 7.4.
#pragma once

#include <cstdint>
#include <list>
#include <span>
#include <string>
#include <vector>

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

    // Of a record with no name, whose children are the file's.
    std::string file() const;

private:
    void put(std::string_view text);
    void put(std::span<const unsigned char> bytes);
    void put(int number);
    void put(std::int64_t number);
    void put(double number);
    void put(const std::vector<int>& numbers);
    void put(const std::vector<std::int64_t>& numbers);
    void put(const std::vector<float>& numbers);
    void put(const std::vector<double>& numbers);
    void start_value(char type);
    void put_array(char type, std::size_t count, std::span<const std::byte> bytes);
    void write(std::string& out) const;

    std::string name_;
    std::string values_;
    std::uint32_t value_count_ = 0;
    std::list<Record> children_;
};

}  // namespace tw::fbx
