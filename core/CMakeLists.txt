add_layer(treewright_core)
target_link_libraries(treewright_core
  PUBLIC fmt::fmt glm::glm
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::STB TBB::tbb tinyobjloader::tinyobjloader)

file(GLOB presets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/presets/*.json)
embed_files(treewright_core embedded_presets ${presets})
