# What `cmake --install` puts where.
include(CMakePackageConfigHelpers)
if(WIN32)
  set(CMAKE_INSTALL_BINDIR .)
  set(CMAKE_INSTALL_DOCDIR manual)
else()
  set(CMAKE_INSTALL_DOCDIR share/doc/treewright)
endif()
include(GNUInstallDirs)
set(share ${CMAKE_INSTALL_DATADIR})

install(TARGETS treewright)

# The library.
install(TARGETS treewright_library EXPORT Treewright FILE_SET HEADERS)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Treewright)
install(EXPORT Treewright NAMESPACE Treewright:: FILE TreewrightConfig.cmake
  DESTINATION ${package_dir})
write_basic_package_version_file(TreewrightConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/TreewrightConfigVersion.cmake DESTINATION ${package_dir})
# It finds the rest from its own place, so the prefix can be chosen at installation.
file(RELATIVE_PATH pc_to_headers
  ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(packaging/treewright.pc.in treewright.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/treewright.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# The manual.
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC PATTERN "*.sh" EXCLUDE REGEX "(orchard|garden|staging)\\.py" EXCLUDE
  PATTERN "denoise.py" EXCLUDE)
# The species page shows the gallery's pictures.
install(DIRECTORY data/controls data/thumbnails DESTINATION ${CMAKE_INSTALL_DOCDIR}/data)

if(TREEWRIGHT_SOURCES)
  install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND
    [[${PROJECT_SOURCE_DIR}/packaging/static/notices.sh]]
    \"\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_DOCDIR}/third-party\"
    $<IF:$<PLATFORM_ID:Windows>,mingw-w64-common gcc-mingw-w64-base,libc++-19-dev libgcc-s1>)")
endif()
if(WIN32)
  install(TARGETS treewright_console)
  install(FILES ${PROJECT_BINARY_DIR}/treewright.def TYPE LIB)
endif()
if(NOT LINUX)
  return()
endif()

# The desktop.
set(app_id org.treewright.Treewright)
install(FILES packaging/desktop/${app_id}.desktop DESTINATION ${share}/applications)
install(FILES packaging/desktop/${app_id}.metainfo.xml DESTINATION ${share}/metainfo)
install(FILES packaging/desktop/${app_id}.xml DESTINATION ${share}/mime/packages)
install(FILES data/icon.svg DESTINATION ${share}/icons/hicolor/scalable/apps RENAME ${app_id}.svg)
install(FILES data/icon.png DESTINATION ${share}/icons/hicolor/128x128/apps RENAME ${app_id}.png)

# The terminal.
add_custom_command(OUTPUT treewright.1.gz
  COMMAND treewright --manual > treewright.1
  COMMAND gzip -9nf treewright.1
  DEPENDS treewright)
add_custom_target(manual_page ALL DEPENDS treewright.1.gz)
install(FILES ${PROJECT_BINARY_DIR}/treewright.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES packaging/completion/treewright.bash
  DESTINATION ${share}/bash-completion/completions RENAME treewright)
install(FILES packaging/completion/_treewright DESTINATION ${share}/zsh/vendor-completions)
install(FILES packaging/completion/treewright.fish DESTINATION ${share}/fish/vendor_completions.d)

if(EXISTS /etc/debian_version AND NOT TREEWRIGHT_SOURCES)
  include(DebianPackage)
endif()
