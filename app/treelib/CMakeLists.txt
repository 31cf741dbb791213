file(GLOB sources CONFIGURE_DEPENDS *.cpp)
file(GLOB headers CONFIGURE_DEPENDS include/*.h)
add_library(treewright_library SHARED ${sources})
add_platform_sources(treewright_library gl_loader library_main)
add_library(Treewright::treewright ALIAS treewright_library)
target_sources(treewright_library PUBLIC FILE_SET HEADERS BASE_DIRS include FILES ${headers})
target_link_libraries(treewright_library PRIVATE treewright_render ${CMAKE_DL_LIBS})
target_precompile_headers(treewright_library PRIVATE ${common_headers})
math(EXPR version_number
  "${PROJECT_VERSION_MAJOR} * 10000 + ${PROJECT_VERSION_MINOR} * 100 + ${PROJECT_VERSION_PATCH}")
target_compile_definitions(treewright_library PRIVATE
  TREEWRIGHT_VERSION="${PROJECT_VERSION}" TREEWRIGHT_VERSION_NUMBER=${version_number})

# The soname changes only if the interface breaks, which it is promised never to do.
set_target_properties(treewright_library PROPERTIES
  OUTPUT_NAME treewright EXPORT_NAME treewright VERSION 1.${PROJECT_VERSION} SOVERSION 1
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
if(LINUX)
  # Worker threads outlive a dlclose(), so the code must too.
  target_link_options(treewright_library PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:-z,nodelete)
elseif(WIN32)
  # Microsoft's linker makes an import library of its own from the .def file.
  target_link_options(treewright_library PRIVATE LINKER:--export-all-symbols
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
    LINKER:--output-def=${PROJECT_BINARY_DIR}/treewright.def)
  target_link_libraries(treewright_library PRIVATE opengl32)
  set_target_properties(treewright_library PROPERTIES PREFIX "")
endif()
