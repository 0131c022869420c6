# What `cmake --install` lays down, and the .deb that `cpack` makes of it.
include(CMakePackageConfigHelpers)

# So that the installed files find libraries that are outside the system's folders.
set_target_properties(inquest inquest_shared PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

install(TARGETS inquest)
install(TARGETS inquest_shared EXPORT inquest INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/inquest TYPE INCLUDE)
install(DIRECTORY docs TYPE DOC)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(FILES src/page/d3/LICENSE TYPE DOC RENAME copyright.d3)
install(FILES packaging/inquest.bash RENAME inquest
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/inquest)
install(EXPORT inquest NAMESPACE inquest:: FILE inquestConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(inquestConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/inquestConfigVersion.cmake DESTINATION ${package_folder})

# Relative, so that the file stays right under any prefix.
file(RELATIVE_PATH prefix_from_pkgconfig /prefix/${CMAKE_INSTALL_LIBDIR}/pkgconfig /prefix)
configure_file(packaging/inquest.pc.in inquest.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/inquest.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

find_program(LOWDOWN lowdown)
if(LOWDOWN AND NOT CMAKE_CROSSCOMPILING)
  add_custom_command(
    OUTPUT man/man1/inquest.1
    COMMAND ${PROJECT_SOURCE_DIR}/packaging/write-manual $<TARGET_FILE:inquest>
            ${PROJECT_SOURCE_DIR}/docs man
    DEPENDS inquest packaging/write-manual docs/formats.md docs/black-boxes.md)
  add_custom_target(manual ALL DEPENDS man/man1/inquest.1)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/man/ TYPE MAN)
else()
  message(STATUS "No manual pages are built: they need lowdown, and a command that runs here")
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The inquest authors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS git)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
include(CPack)
