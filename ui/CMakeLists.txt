add_layer(treewright_ui)
target_link_libraries(treewright_ui PUBLIC treewright_core imgui::imgui PRIVATE PkgConfig::STB)

embed_files(treewright_ui embedded_fonts ${TEXT_FONT} ${HEADING_FONT} ${ICON_FONT})
