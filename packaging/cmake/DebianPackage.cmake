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

# Debian asks every package for a maintainer and a changelog. The last commit's author stands in.
execute_process(COMMAND git log -1 "--format=%an <%ae>" WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  OUTPUT_VARIABLE author OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(NOT author)
  set(author "The Treewright authors")
endif()
set(TREEWRIGHT_MAINTAINER "${author}" CACHE STRING "The package's maintainer, as Name <address>")
execute_process(COMMAND date --rfc-email OUTPUT_VARIABLE today OUTPUT_STRIP_TRAILING_WHITESPACE)
file(WRITE ${PROJECT_BINARY_DIR}/changelog "\
treewright (${PROJECT_VERSION}) unstable; urgency=medium

  * Treewright ${PROJECT_VERSION}. Its history is in its git repository.

 -- ${TREEWRIGHT_MAINTAINER}  ${today}
")
execute_process(COMMAND gzip -9nf ${PROJECT_BINARY_DIR}/changelog)
install(FILES ${PROJECT_BINARY_DIR}/changelog.gz TYPE DOC)
file(WRITE ${PROJECT_BINARY_DIR}/triggers "activate-noawait ldconfig\n")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME treewright)
set(CPACK_PACKAGE_CONTACT "${TREEWRIGHT_MAINTAINER}")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_BINARY_DIR}/triggers)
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
