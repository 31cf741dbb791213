// Compiles a hot function twice, for any x86-64 processor and for AVX2, and picks one as it runs.
// Neither fuses a multiply with an add, so both give the same bits.
#pragma once

#include <atomic>
#include <cstdint>
#include <type_traits>
#include <utility>

#ifdef __x86_64__
#define TW_AVX2 gnu::target("avx2")
#else
#define TW_AVX2
#endif

// GCC would turn a chain of clamps into a web of branches, which it then cannot vectorise.
#ifdef __clang__
#define TW_UNTHREADED
#else
#define TW_UNTHREADED gnu::optimize("no-thread-jumps")
#endif

namespace tw {

enum class InstructionSet : std::uint8_t { baseline, avx2 };

inline InstructionSet best_instruction_set() {
#ifdef __x86_64__
    __builtin_cpu_init();  // This may run before the compiler's own start-up code.
    if (__builtin_cpu_supports("avx2")) return InstructionSet::avx2;
#endif
    return InstructionSet::baseline;
}

// Only tests and benchmarks change it, to compare the two.
inline std::atomic<InstructionSet> instruction_set = best_instruction_set();

namespace variant {

template <auto Function, class... Arguments>
[[gnu::flatten, gnu::noinline, TW_UNTHREADED]] auto baseline(Arguments&&... arguments) {
    return Function(std::forward<Arguments>(arguments)...);
}

template <auto Function, class... Arguments>
[[gnu::flatten, TW_AVX2, TW_UNTHREADED]] auto avx2(Arguments&&... arguments) {
    return Function(std::forward<Arguments>(arguments)...);
}

}  // namespace variant

// Calls the function, with all that it calls inlined into it. Clang leaves out a very large callee
// unless that is marked always_inline.
template <auto Function, class... Arguments>
auto vectorised(Arguments&&... arguments) {
    // GCC 12 may give a result too little alignment, and MinGW's stack has only 16 bytes of it.
    static_assert(((alignof(std::remove_reference_t<Arguments>) <= 16) && ...));
    return instruction_set.load(std::memory_order_relaxed) == InstructionSet::avx2
               ? variant::avx2<Function>(std::forward<Arguments>(arguments)...)
               : variant::baseline<Function>(std::forward<Arguments>(arguments)...);
}

}  // namespace tw
