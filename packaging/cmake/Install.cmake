# What `cmake --install` puts where.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(TARGETS treewright)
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
