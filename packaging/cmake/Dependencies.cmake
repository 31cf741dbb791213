# Every library that the product links, and the fonts that it holds.
if(TREEWRIGHT_SOURCES)
  add_subdirectory(packaging/static EXCLUDE_FROM_ALL)
else()
  include(SystemLibraries)
endif()

# --reproducible makes glad use its bundled specification instead of downloading one.
# The legacy calls and the ARB extensions are for the library, which must respect a host's use of them.
find_program(GLAD_EXECUTABLE glad REQUIRED)
string(JOIN , gl_extensions GL_EXT_texture_filter_anisotropic
  GL_ARB_clip_control GL_ARB_draw_buffers_blend GL_ARB_viewport_array)
set(glad_dir ${PROJECT_BINARY_DIR}/glad)
add_custom_command(
  OUTPUT ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h
  COMMAND ${GLAD_EXECUTABLE} --api gl:compatibility=3.3 --extensions ${gl_extensions}
          --out-path ${glad_dir} --reproducible --quiet c
  VERBATIM)
add_library(glad STATIC ${glad_dir}/src/gl.c)
target_include_directories(glad SYSTEM PUBLIC ${glad_dir}/include)

# Each system has folders for fonts, below which packages choose their own.
set(TREEWRIGHT_FONT_DIRS "" CACHE STRING "Folders to search first for Inter and Fork Awesome")
set(font_dirs ${TREEWRIGHT_FONT_DIRS} ${CMAKE_PREFIX_PATH} /usr/local /usr)
list(TRANSFORM font_dirs APPEND /share/fonts)
function(find_font variable name)
  foreach(folder IN LISTS TREEWRIGHT_FONT_DIRS font_dirs
      ITEMS $ENV{HOME}/.local/share/fonts $ENV{HOME}/Library/Fonts /Library/Fonts)
    if(NOT ${variable})
      file(GLOB_RECURSE found ${folder}/${name})
      list(POP_FRONT found ${variable})
    endif()
  endforeach()
  if(NOT ${variable})
    message(FATAL_ERROR "Install the font ${name}, or name its folder in TREEWRIGHT_FONT_DIRS.")
  endif()
  set(${variable} ${${variable}} CACHE FILEPATH "The font ${name}")
endfunction()
find_font(TEXT_FONT Inter-Regular.otf)
find_font(HEADING_FONT Inter-SemiBold.otf)
find_font(ICON_FONT forkawesome-webfont.ttf)
