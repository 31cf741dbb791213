// Asks a laptop's driver for the faster of its two GPUs. NVIDIA's and AMD's look for these names
// among the exports of the program itself, so this file cannot be in a library.
#include <cstdint>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
__declspec(dllexport) std::uint32_t NvOptimusEnablement = 1;
__declspec(dllexport) std::uint32_t AmdPowerXpressRequestHighPerformance = 1;
}
// NOLINTEND(readability-identifier-naming)
