// Turns every fault into a C function's failure. Inside the library, a refusal is an exception.
#pragma once

#include <array>
#include <stdexcept>

#include "core/base/result.h"

namespace tw::lib {

// This thread's. An array needs no memory when that has run out, and outlives every destructor.
inline std::array<char, 2048>& last_error() {
    thread_local std::array<char, 2048> error{};
    return error;
}

// This thread's.
inline std::string& last_warnings() {
    thread_local std::string warnings;
    return warnings;
}

inline void set_error(std::string_view text) {
    last_error()[text.copy(last_error().data(), last_error().size() - 1)] = 0;
}

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) {
    throw std::runtime_error(fmt::format(format, std::forward<Args>(args)...));
}

inline void or_refuse(const Result<>& result) {
    if (!result) throw std::runtime_error(result.error().message);
}

template <class T>
T or_refuse(Result<T> result)
    requires(!std::is_void_v<T>)
{
    if (!result) throw std::runtime_error(result.error().message);
    return std::move(*result);
}

template <class T>
T* required(T* pointer, std::string_view name) {
    if (pointer == nullptr) refuse("{} cannot be NULL", name);
    return pointer;
}

// Work that returns nothing gives true. A fault gives zero.
template <class Work>
auto guarded(Work work) noexcept {
    using Own = std::invoke_result_t<Work>;
    using Returned = std::conditional_t<std::is_void_v<Own>, bool, Own>;
    try {
        if constexpr (std::is_void_v<Own>) {
            work();
            return true;
        } else {
            return work();
        }
    } catch (const std::bad_alloc&) {
        set_error("out of memory");
    } catch (const std::exception& exception) {
        set_error(exception.what());
    } catch (...) {
        set_error("unknown fault");
    }
    return Returned{};
}

}  // namespace tw::lib
