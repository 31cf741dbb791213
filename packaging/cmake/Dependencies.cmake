# Finds every library that the product links. packaging/packages.txt names their Debian packages.
find_package(PkgConfig REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(glm CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_package(SDL2 CONFIG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(TBB CONFIG REQUIRED)
find_package(TinyGLTF CONFIG REQUIRED)
find_package(tinyobjloader CONFIG REQUIRED)
pkg_check_modules(EXIF REQUIRED IMPORTED_TARGET GLOBAL libexif)
pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET GLOBAL spng)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET GLOBAL stb)

find_package(imgui CONFIG QUIET)
if(NOT TARGET imgui::imgui)
  pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET GLOBAL imgui)
  add_library(imgui::imgui ALIAS PkgConfig::IMGUI)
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

set(font_dirs /usr/share/fonts/opentype/inter /usr/share/fonts/truetype/fork-awesome)
find_file(TEXT_FONT Inter-Regular.otf PATHS ${font_dirs} REQUIRED)
find_file(HEADING_FONT Inter-SemiBold.otf PATHS ${font_dirs} REQUIRED)
find_file(ICON_FONT forkawesome-webfont.ttf PATHS ${font_dirs} REQUIRED)
