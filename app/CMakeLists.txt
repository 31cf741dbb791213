file(GLOB sources CONFIGURE_DEPENDS *.cpp cli/*.cpp editor/*.cpp platform/*.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(treewright_app STATIC ${sources})
add_platform_sources(treewright_app file_dialog file_lock programs system terminal)
file(GLOB scripts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/blender/*.py)
embed_files(treewright_app embedded_scripts ${scripts})
file(GLOB addon CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/blender/treewright/*.py
  ${PROJECT_SOURCE_DIR}/data/blender/treewright/*.toml)
embed_files(treewright_app embedded_addon ${addon})
embed_files(treewright_app embedded_icons ${PROJECT_SOURCE_DIR}/data/icon.png)
target_link_libraries(treewright_app
  PUBLIC treewright_render treewright_ui SDL2::SDL2
  PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
target_precompile_headers(treewright_app PRIVATE ${common_headers})
target_compile_definitions(treewright_app PRIVATE TREEWRIGHT_VERSION="${PROJECT_VERSION}")

add_executable(treewright main.cpp)
target_link_libraries(treewright PRIVATE treewright_app)

if(WIN32)
  enable_language(RC)
  set(icon ${CMAKE_CURRENT_BINARY_DIR}/treewright.ico)
  add_custom_command(OUTPUT ${icon}
    COMMAND icotool --create --output ${icon} ${PROJECT_SOURCE_DIR}/data/icon.png)
  configure_file(${PROJECT_SOURCE_DIR}/packaging/windows/treewright.rc.in treewright.rc @ONLY)
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/treewright.rc PROPERTIES OBJECT_DEPENDS ${icon})
  target_sources(treewright PRIVATE ${icon} ${CMAKE_CURRENT_BINARY_DIR}/treewright.rc)
  add_platform_sources(treewright fast_gpu)
  set_target_properties(treewright PROPERTIES WIN32_EXECUTABLE ON)

  add_executable(treewright_console platform/windows/console_main.cpp)
  target_link_libraries(treewright_console PRIVATE treewright_settings)
  set_target_properties(treewright_console PROPERTIES OUTPUT_NAME treewright SUFFIX .com)
endif()
