# The libraries, built from the sources that fetch.sh brings, under the names that
# SystemLibraries.cmake gives them.
set(from ${TREEWRIGHT_SOURCES})
set(CMAKE_UNITY_BUILD OFF)
set(CMAKE_COMPILE_WARNING_AS_ERROR OFF)
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG -w")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG -w")
set(CMAKE_POLICY_DEFAULT_CMP0077 NEW) # Our variables overrule their options.
set(BUILD_SHARED_LIBS OFF)

foreach(name CLI11::CLI11 FastFloat::fast_float glm::glm nanoflann::nanoflann nlohmann_json::nlohmann_json)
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
set(minizip ${from}/zlib/contrib/minizip)
from_sources(minizip PkgConfig::MINIZIP ${minizip} ${minizip}/ioapi.c ${minizip}/unzip.c ${minizip}/zip.c)
target_link_libraries(minizip PUBLIC zlib)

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

set(webp ${from}/libwebp/src)
from_sources(webp PkgConfig::WEBP ${webp} ${webp}/dec/*.c ${webp}/demux/demux.c ${webp}/dsp/*.c
  ${webp}/enc/*.c ${webp}/mux/*.c ${webp}/utils/*.c ${from}/libwebp/sharpyuv/*.c)
target_include_directories(webp PRIVATE ${from}/libwebp)

# Their own builds must find our zlib, and none of this system's libraries.
foreach(package Deflate GLUT Imath JBIG JPEG LERC LibLZMA OpenGL WebP ZLIB ZSTD)
  set(CMAKE_DISABLE_FIND_PACKAGE_${package} ON)
endforeach()
set(ZLIB_FOUND ON)
foreach(unused BUILD_TESTING cxx OPENEXR_BUILD_TOOLS OPENEXR_INSTALL OPENEXR_INSTALL_EXAMPLES
    OPENEXR_INSTALL_PKG_CONFIG OPENEXR_INSTALL_TOOLS tiff-contrib tiff-docs tiff-install tiff-tests tiff-tools)
  set(${unused} OFF)
endforeach()
set(CMAKE_SKIP_INSTALL_RULES ON)
add_subdirectory(${from}/tiff tiff SYSTEM)
add_library(PkgConfig::TIFF ALIAS tiff)
add_subdirectory(${from}/imath imath SYSTEM)
add_subdirectory(${from}/openexr openexr SYSTEM)

# Only the readers of glTF, FBX, STL and PLY, and the two steps that they cannot be built without.
set(code ${from}/assimp/code)
file(GLOB sources ${code}/Common/*.cpp ${code}/CApi/CInterface*.cpp ${code}/Material/*.cpp
  ${code}/AssetLib/FBX/*.cpp ${code}/AssetLib/glTF/glTFCommon.cpp ${code}/AssetLib/glTF2/*.cpp
  ${code}/AssetLib/Ply/*.cpp ${code}/AssetLib/STL/*.cpp
  ${code}/PostProcessing/ArmaturePopulate.cpp ${code}/PostProcessing/ProcessHelper.cpp
  ${code}/PostProcessing/ValidateDataStructure.cpp)
list(FILTER sources EXCLUDE REGEX "/([^/]*Export[^/]*|Assimp|Subdivision|ZipArchiveIOSystem)\\.cpp$")
file(READ ${code}/Common/ImporterRegistry.cpp readers)
file(READ ${code}/Common/PostStepRegistry.cpp steps)
string(REGEX MATCHALL "ASSIMP_BUILD_NO_[A-Z0-9_]+" left_out "${readers}${steps}")
list(FILTER left_out EXCLUDE REGEX "_(ARMATUREPOPULATE|FBX|GLTF|GLTF2|PLY|STL|VALIDATEDS)_")
foreach(unread ASSIMP_VERSION_MAJOR ASSIMP_VERSION_MINOR ASSIMP_VERSION_PATCH GIT_COMMIT_HASH)
  set(${unread} 0)
endforeach()
configure_file(${from}/assimp/include/assimp/config.h.in assimp/assimp/config.h)
configure_file(${from}/assimp/revision.h.in assimp/revision.h)
from_sources(assimp PkgConfig::ASSIMP "${from}/assimp/include;${CMAKE_CURRENT_BINARY_DIR}/assimp" ${sources})
target_include_directories(assimp PRIVATE ${code} ${from}/assimp ${from}/assimp/contrib/rapidjson/include
  ${from}/include/utf8cpp)
target_compile_definitions(assimp PRIVATE ${left_out} ASSIMP_BUILD_NO_EXPORT ASSIMP_BUILD_NO_GLTF1_IMPORTER
  ASSIMP_BUILD_NO_OWN_ZLIB RAPIDJSON_HAS_STDSTRING=1
  RAPIDJSON_NOMEMBERITERATORCLASS)
target_link_libraries(assimp PRIVATE zlib)
# A call of sincos would bring in MinGW's sincosf, beside the one below.
target_compile_options(assimp PRIVATE -fno-builtin-sin -fno-builtin-cos)
set_target_properties(assimp PROPERTIES CXX_STANDARD 17)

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
# MinGW keeps its sincos in one object with a sincosf, which would clash with this one.
if(WIN32)
  file(CONFIGURE OUTPUT sincos.c CONTENT
    "#include <math.h>\nvoid sincos(double x, double* s, double* c) { *s = sin(x); *c = cos(x); }\n")
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/sincos.c PROPERTIES COMPILE_OPTIONS -fno-builtin)
  target_sources(float_maths PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/sincos.c)
endif()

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
