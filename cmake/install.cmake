# The components "geometry" and "editor", and the Debian package that holds both.
set(CMAKE_INSTALL_DOCDIR share/doc/lozenge)
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Lozenge)
set_target_properties(lozenge_geometry PROPERTIES EXPORT_NAME geometry)
install(TARGETS lozenge_geometry EXPORT Lozenge COMPONENT geometry INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY core/geometry/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/lozenge COMPONENT geometry
        FILES_MATCHING PATTERN *.h)
install(EXPORT Lozenge NAMESPACE Lozenge:: FILE LozengeConfig.cmake DESTINATION ${package_folder} COMPONENT geometry)
write_basic_package_version_file(LozengeConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/LozengeConfigVersion.cmake DESTINATION ${package_folder} COMPONENT geometry)

if(NOT LOZENGE_EDITOR)
    return()
endif()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME editor)
set_target_properties(lozenge PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS lozenge)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

if(UNIX AND NOT APPLE)
    configure_file(resources/desktop/lozenge.1 lozenge.1 @ONLY)
    file(ARCHIVE_CREATE OUTPUT ${PROJECT_BINARY_DIR}/lozenge.1.gz PATHS ${PROJECT_BINARY_DIR}/lozenge.1
         FORMAT raw ENCODING OEM COMPRESSION GZip COMPRESSION_LEVEL 9)
    install(FILES ${PROJECT_BINARY_DIR}/lozenge.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES resources/desktop/lozenge.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
    install(FILES resources/desktop/lozenge.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
    install(FILES resources/icons/lozenge.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()

set(CPACK_PACKAGE_NAME lozenge)
set(CPACK_PACKAGE_CONTACT "The Lozenge project")
set(CPACK_PACKAGE_DESCRIPTION "Lozenge edits Tiled's TMX and TMJ maps and Fallout's MAP files, and exports PNG, CSV and Lua.
The package also holds its grid geometry as a C++ library for games.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Fonts and image plug-ins are loaded at run time, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS fonts-dejavu-core)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-image-formats-plugins, shared-mime-info, hicolor-icon-theme, qt6-wayland")
include(CPack)
