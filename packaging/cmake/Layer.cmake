# Compiler settings shared by all of the project's own targets.
add_library(treewright_settings INTERFACE)
target_include_directories(treewright_settings INTERFACE ${PROJECT_SOURCE_DIR})
if(NOT MSVC)
  # Contraction stays off so that vector and scalar code round alike. Dropping errno and traps
  # changes no value, and lets loops with square roots and selects vectorise.
  target_compile_options(treewright_settings INTERFACE
    -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
    -ffp-contract=off -fno-math-errno -fno-trapping-math)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 reports overlapping copies inside its own std::string.
  target_compile_options(treewright_settings INTERFACE -Wno-restrict)
endif()

if(MINGW)
  # GCC spills AVX registers as if the stack had 32 bytes of alignment, and Windows gives it 16.
  target_compile_options(treewright_settings INTERFACE
    $<$<COMPILE_LANGUAGE:CXX>:-Wa,-muse-unaligned-vector-move>)
endif()

if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
  # Before its version 20, libc++ keeps std::jthread behind this.
  target_compile_options(treewright_settings INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-fexperimental-library>)
  # A loop over lanes that cannot be vectorised is only slower.
  target_compile_options(treewright_settings INTERFACE -Wno-pass-failed)
endif()

# Nearly every source file reads these, and they take longer to compile than most of the files.
set(common_headers <algorithm> <filesystem> <functional> <map> <memory> <optional> <span> <variant>
  <fmt/format.h> <glm/glm.hpp> <glm/gtc/quaternion.hpp>)

# add_platform_sources(TARGET NAME...): this system's files of those names in app/platform.
function(add_platform_sources target)
  if(WIN32)
    set(systems windows)
  elseif(APPLE)
    set(systems posix macos)
  else()
    set(systems posix linux)
  endif()
  foreach(system IN LISTS systems)
    foreach(name IN LISTS ARGN)
      file(GLOB source ${PROJECT_SOURCE_DIR}/app/platform/${system}/${name}.cpp)
      target_sources(${target} PRIVATE ${source})
      # The macros of windows.h would reach the rest of a batch.
      set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION "${WIN32}")
    endforeach()
  endforeach()
endfunction()

# add_layer(NAME): a static library of every source file below the current folder.
function(add_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC treewright_settings)
  target_precompile_headers(${name} PRIVATE ${common_headers})
endfunction()
