add_layer(treewright_ui)
target_link_libraries(treewright_ui PUBLIC treewright_core imgui::imgui PRIVATE PkgConfig::STB)

embed_files(treewright_ui embedded_fonts ${TEXT_FONT} ${HEADING_FONT} ${ICON_FONT})
file(GLOB thumbnails CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/thumbnails/*.jpg)
embed_files(treewright_ui embedded_thumbnails ${thumbnails})
file(GLOB controls CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/controls/*.jpg)
embed_files(treewright_ui embedded_controls ${controls})
