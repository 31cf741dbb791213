# The .deb, and the notices that Debian keeps for what is compiled into it.
install(FILES LICENSE TYPE DOC RENAME copyright)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS docs/third-party.md)
file(READ docs/third-party.md notices)
string(REGEX REPLACE "\n## .*" "" notices "${notices}")
string(REGEX MATCHALL "\\| `[^`]+`" packages "${notices}")
list(TRANSFORM packages REPLACE "[| `]" "")
foreach(package IN LISTS packages)
  install(FILES /usr/share/doc/${package}/copyright
    DESTINATION ${CMAKE_INSTALL_DOCDIR}/third-party RENAME ${package}.txt)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME treewright)
set(CPACK_PACKAGE_CONTACT "The Treewright authors" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "tree designer for games and films")
set(CPACK_PACKAGE_DESCRIPTION "\
Load a species, drag a slider, watch the tree follow, and send it to Blender
or a game, with its levels of detail made for you. The package holds the
editor, its command line, and a C library with its headers.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# OpenGL is loaded at run time, where dpkg-shlibdeps cannot see it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libegl1, libgl1-mesa-dri")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS blender)
include(CPack)
