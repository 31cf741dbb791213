include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "/(desktop|process_posix)\\.cpp$")
else()
  list(FILTER sources EXCLUDE REGEX "/process_wine\\.cpp$")
endif()
add_library(treewright_test_support STATIC ${sources})
target_link_libraries(treewright_test_support PUBLIC treewright_app GTest::gmock
  nlohmann_json::nlohmann_json meshoptimizer::meshoptimizer PkgConfig::STB TinyGLTF::TinyGLTF
  tinyobjloader::tinyobjloader rapidcheck)
target_compile_definitions(treewright_test_support PUBLIC
  TREEWRIGHT_SOURCE="${PROJECT_SOURCE_DIR}" TREEWRIGHT_PROGRAM="$<TARGET_FILE:treewright>"
  TREEWRIGHT_BUILD="${PROJECT_BINARY_DIR}")
# Assertions take three times as long to compile at full optimisation, and gain nothing from it.
target_compile_options(treewright_test_support PUBLIC $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O1>)
target_precompile_headers(treewright_test_support PUBLIC
  ${common_headers} <gmock/gmock.h> <gtest/gtest.h>)
add_dependencies(treewright_test_support treewright)

file(GLOB sources CONFIGURE_DEPENDS core/*.cpp render/*.cpp ui/*.cpp cli/*.cpp treelib/*.cpp)
if(WIN32)
  # windows/run.sh tries the real window and the installed files.
  list(FILTER sources EXCLUDE REGEX "/installed_test\\.cpp$")
  file(GLOB own CONFIGURE_DEPENDS windows/*.cpp)
  set_source_files_properties(${own} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  # The readers that check our files take their names in the code page, which this makes UTF-8.
  enable_language(RC)
  file(CONFIGURE OUTPUT tests.rc
    CONTENT "1 24 \"${PROJECT_SOURCE_DIR}/packaging/windows/treewright.manifest\"\n")
  list(APPEND own ${CMAKE_CURRENT_BINARY_DIR}/tests.rc)
else()
  file(GLOB own CONFIGURE_DEPENDS window/*.cpp)
endif()
list(APPEND sources ${own})
add_executable(treewright_tests ${sources})
target_link_libraries(treewright_tests PRIVATE
  treewright_test_support treewright_library GTest::gmock_main)
gtest_discover_tests(treewright_tests DISCOVERY_MODE PRE_TEST
  PROPERTIES TIMEOUT 300 ENVIRONMENT "RC_PARAMS=seed=1")

if(WIN32)
  return()
endif()

foreach(name addon link)
  add_test(NAME Blender.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/blender/run.sh
    $<TARGET_FILE:treewright> ${CMAKE_CURRENT_SOURCE_DIR}/blender/${name}_test.py)
endforeach()
# It is the longest, so it must start first.
set_tests_properties(Blender.addon PROPERTIES COST 1000)

# The tests build these against the installed files. Here they only meet the linter and the warnings.
add_subdirectory(${PROJECT_SOURCE_DIR}/docs/examples examples)
target_link_libraries(forest PRIVATE treewright_settings)
target_link_libraries(mesh PRIVATE treewright_settings)

# libFuzzer comes with Clang. tests/fuzz/run.sh runs it.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  add_executable(treewright_fuzzer EXCLUDE_FROM_ALL fuzz/readers_fuzzer.cpp)
  target_link_libraries(treewright_fuzzer PRIVATE treewright_core)
  target_link_options(treewright_fuzzer PRIVATE -fsanitize=fuzzer)
endif()

if(TARGET benchmark::benchmark_main)
  file(GLOB sources CONFIGURE_DEPENDS bench/*.cpp)
  add_executable(treewright_benchmarks ${sources})
  target_link_libraries(treewright_benchmarks PRIVATE treewright_test_support benchmark::benchmark_main)
endif()
