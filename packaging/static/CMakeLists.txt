# The libraries, built from the sources that fetch.sh brings, under the names that
# SystemLibraries.cmake gives them.
set(from ${TREEWRIGHT_SOURCES})
set(CMAKE_UNITY_BUILD OFF)
set(CMAKE_COMPILE_WARNING_AS_ERROR OFF)
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG -w")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG -w")
set(CMAKE_POLICY_DEFAULT_CMP0077 NEW) # Our variables overrule their options.
set(BUILD_SHARED_LIBS OFF)

foreach(name CLI11::CLI11 FastFloat::fast_float glm::glm nlohmann_json::nlohmann_json)
  add_library(${name} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${name} INTERFACE ${from}/include)
endforeach()

# from_sources(NAME ALIAS INCLUDE_FOLDER PATTERN...)
function(from_sources name alias include)
  file(GLOB sources ${ARGN})
  add_library(${name} STATIC ${sources})
  add_library(${alias} ALIAS ${name})
  target_include_directories(${name} SYSTEM PUBLIC ${include} ${from}/include)
endfunction()

from_sources(fmt fmt::fmt ${from}/fmtlib/include ${from}/fmtlib/src/format.cc)
from_sources(meshoptimizer meshoptimizer::meshoptimizer ${from}/meshoptimizer/src
  ${from}/meshoptimizer/src/*.cpp)
from_sources(pugixml pugixml::pugixml ${from}/pugixml/src ${from}/pugixml/src/pugixml.cpp)
from_sources(tinyobjloader tinyobjloader::tinyobjloader ${from}/tinyobjloader
  ${from}/tinyobjloader/tiny_obj_loader.cc)
from_sources(zlib ZLIB::ZLIB ${from}/zlib ${from}/zlib/[acdituz]*.c)

from_sources(spng PkgConfig::SPNG ${from}/libspng/spng ${from}/libspng/spng/spng.c)
target_compile_definitions(spng PUBLIC SPNG_STATIC)
target_link_libraries(spng PRIVATE zlib)

# Its plain C, which needs no assembler.
set(isal ${from}/libisal)
file(COPY ${isal}/include/ DESTINATION isal/isa-l)
from_sources(isal PkgConfig::ISAL ${CMAKE_CURRENT_BINARY_DIR}/isal ${isal}/crc/crc*_base*.c
  ${isal}/igzip/*_base*.c ${isal}/igzip/igzip.c ${isal}/igzip/encode_df.c ${isal}/igzip/flatten_ll.c
  ${isal}/igzip/huff_codes.c ${isal}/igzip/hufftables_c.c ${isal}/igzip/igzip_icf_body.c
  ${isal}/igzip/igzip_inflate.c)
target_include_directories(isal PRIVATE ${isal}/include)

foreach(part image image_resize image_write rect_pack truetype)
  string(TOUPPER ${part} macro)
  file(CONFIGURE OUTPUT stb/${part}.c
    CONTENT "#define STB_${macro}_IMPLEMENTATION\n#include <stb_${part}.h>\n")
endforeach()
from_sources(stb PkgConfig::STB ${from}/include/stb ${CMAKE_CURRENT_BINARY_DIR}/stb/*.c)

from_sources(tinygltf TinyGLTF::TinyGLTF ${from}/tinygltf ${from}/tinygltf/tiny_gltf.cpp)
target_link_libraries(tinygltf PUBLIC stb)

file(CONFIGURE OUTPUT exif/config.h CONTENT "#define GETTEXT_PACKAGE \"libexif\"\n")
file(CONFIGURE OUTPUT exif/libexif/_stdint.h CONTENT "#include <stdint.h>\n")
from_sources(exif PkgConfig::EXIF ${from}/libexif
  ${from}/libexif/libexif/*.c ${from}/libexif/libexif/*/*.c)
target_include_directories(exif SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/exif)

set(SDL_SHARED OFF)
set(SDL_STATIC_PIC ON)
set(SDL2_DISABLE_INSTALL ON)
foreach(unused AUDIO DIRECTX HAPTIC HIDAPI KMSDRM POWER RENDER RPI SENSOR TEST VIVANTE VULKAN)
  set(SDL_${unused} OFF)
endforeach()
if(WIN32)
  set(SDL_OPENGLES OFF)
endif()
add_subdirectory(${from}/libsdl2 libsdl2 SYSTEM)
target_compile_definitions(SDL2-static INTERFACE SDL_MAIN_HANDLED)

from_sources(imgui imgui::imgui "${from}/imgui;${from}/imgui/misc/cpp" ${from}/imgui/*.cpp
  ${from}/imgui/misc/cpp/*.cpp ${from}/imgui/backends/imgui_impl_opengl3.cpp
  ${from}/imgui/backends/imgui_impl_sdl.cpp ${from}/imgui/backends/imgui_impl_sdl2.cpp)
target_link_libraries(imgui PRIVATE SDL2::SDL2)

set(TBB_TEST OFF)
set(TBB_STRICT OFF)
set(TBBMALLOC_BUILD OFF)
set(TBB_DISABLE_HWLOC_AUTOMATIC_SEARCH ON)
add_subdirectory(${from}/onetbb onetbb SYSTEM)
target_compile_definitions(tbb PRIVATE dllexport=) # Or our DLL would export its functions.

# A grown tree turns on the last bit of these functions, and systems differ in that. Newlib's give
# the same bits as Debian 12's.
set(libm ${from}/newlib/newlib/libm)
set(common cosf math_errf sf_exp sf_exp2 sf_exp2_data sf_log sf_log2 sf_log2_data sf_log_data sf_pow
  sf_pow_log2_data sincosf sincosf_data sinf)
set(older ef_acos ef_atan2 ef_rem_pio2 kf_rem_pio2 kf_tan sf_atan sf_tan)
list(TRANSFORM common REPLACE ".+" ${libm}/common/\\0.c)
list(TRANSFORM older REPLACE ".+" ${libm}/math/\\0.c)
add_library(float_maths STATIC ${common} ${older})
file(COPY ${from}/newlib/newlib/libc/include/machine/ieeefp.h DESTINATION newlib/machine)
target_include_directories(float_maths PRIVATE ${libm}/common ${CMAKE_CURRENT_BINARY_DIR}/newlib)
target_compile_options(float_maths PRIVATE -ffp-contract=off -fno-math-errno -fno-strict-aliasing)
target_compile_definitions(float_maths PRIVATE __OBSOLETE_MATH=0 _IEEE_LIBM __ieee754_acosf=acosf
  __ieee754_atan2f=atan2f __ieee754_sqrtf=sqrtf
  "$<$<BOOL:${WIN32}>:__int32_t=int;__uint32_t=unsigned>")

if(TREEWRIGHT_TESTS)
  set(google ${from}/googletest)
  from_sources(gmock GTest::gmock "${google}/googletest/include;${google}/googlemock/include"
    ${google}/*/src/g*-all.cc)
  target_include_directories(gmock PRIVATE ${google}/googletest ${google}/googlemock)
  from_sources(gmock_main GTest::gmock_main "" ${google}/googlemock/src/gmock_main.cc)
  target_link_libraries(gmock_main PUBLIC gmock)
  from_sources(rapidcheck rapidcheck::rapidcheck ${from}/rapidcheck/include
    ${from}/rapidcheck/src/*.cpp ${from}/rapidcheck/src/*/*.cpp ${from}/rapidcheck/src/*/*/*.cpp)
  set_target_properties(rapidcheck PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endif()
