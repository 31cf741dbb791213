file(GLOB_RECURSE sources CONFIGURE_DEPENDS cli/*.cpp editor/*.cpp platform/*.cpp)
list(FILTER sources EXCLUDE REGEX "platform/disk\\.cpp$")  # The core library holds it.
add_library(treewright_app STATIC ${sources} blender.cpp)
file(GLOB scripts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/blender/*.py)
embed_files(treewright_app embedded_scripts ${scripts})
file(GLOB addon CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/blender/treewright/*.py)
embed_files(treewright_app embedded_addon ${addon})
embed_files(treewright_app embedded_icons ${PROJECT_SOURCE_DIR}/data/icon.png)
file(GLOB thumbnails CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/thumbnails/*.jpg)
embed_files(treewright_app embedded_thumbnails ${thumbnails})
target_link_libraries(treewright_app
  PUBLIC treewright_render treewright_ui SDL2::SDL2
  PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
target_precompile_headers(treewright_app PRIVATE ${common_headers})
target_compile_definitions(treewright_app PRIVATE TREEWRIGHT_VERSION="${PROJECT_VERSION}")

add_executable(treewright main.cpp)
target_link_libraries(treewright PRIVATE treewright_app)
