cmake_minimum_required(VERSION 3.25)
project(Treewright VERSION 0.1.0 LANGUAGES C CXX)

option(TREEWRIGHT_TESTS "Build the tests and benchmarks" OFF)
set(TREEWRIGHT_SOURCES "" CACHE PATH "Build the libraries in, from packaging/static/fetch.sh's folder")
# A source file on its own spends most of its time on library templates that its neighbours share.
option(CMAKE_UNITY_BUILD "Compile the sources in batches" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 24 CACHE STRING "Sources in a batch; 0 is a whole layer")

# The tests ask for this. On the compilers that they are run with, an ordinary build has it too, so
# that the two share their objects. Another compiler's new warnings must not stop a user.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION MATCHES "^1[24]\\."
    AND NOT CMAKE_CROSSCOMPILING)
  option(CMAKE_COMPILE_WARNING_AS_ERROR "Treat warnings as errors" ON)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# The layers go into the shared library too.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/packaging/cmake)

include(Dependencies)
include(Embed)
include(Layer)

add_subdirectory(core)
add_subdirectory(render)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(app/treelib)
include(Install)

if(TREEWRIGHT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
