cmake_minimum_required(VERSION 3.25)
project(TreewrightExamples LANGUAGES C CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(Treewright 0.1 REQUIRED)
endif()
find_package(OpenGL REQUIRED)
find_package(SDL2 REQUIRED)

add_executable(mesh mesh.c)
target_link_libraries(mesh PRIVATE Treewright::treewright)

add_executable(forest forest.cpp)
target_link_libraries(forest PRIVATE Treewright::treewright OpenGL::GL SDL2::SDL2)
