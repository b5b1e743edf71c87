# What `cmake --install` copies, and the Debian package that the target `package` makes of it.
set(deploy ${PROJECT_SOURCE_DIR}/deploy)
set(manual ${CMAKE_BINARY_DIR}/manual)

# The man pages and the completion are made from each program's own --help.
foreach(program hardyards hardyards-client)
    add_custom_command(
        OUTPUT ${manual}/${program}.1.gz ${manual}/${program}
        COMMAND node ${deploy}/manual/generate.mjs $<TARGET_FILE:${program}> ${manual}
        DEPENDS ${program} ${deploy}/manual/generate.mjs ${deploy}/manual/${program}.roff
        COMMENT "Writing the man page and completion of ${program}"
        VERBATIM)
    list(APPEND manual_files ${manual}/${program})
    install(TARGETS ${program} DESTINATION bin)
    install(FILES ${manual}/${program}.1.gz DESTINATION share/man/man1)
    install(FILES ${manual}/${program} DESTINATION share/bash-completion/completions)
endforeach()
add_custom_target(manual ALL DEPENDS ${manual_files})

# The server looks in ../share/hardyards from wherever it is, so the tree can be moved.
install(DIRECTORY storms ${CMAKE_BINARY_DIR}/web DESTINATION share/hardyards)
install(DIRECTORY server/api/admin_page/ DESTINATION share/hardyards/admin)
install(DIRECTORY ${deploy}/proxy ${deploy}/monitoring DESTINATION share/hardyards)
install(DIRECTORY docs/ DESTINATION share/doc/hardyards)
install(FILES ${deploy}/systemd/hardyards.service DESTINATION lib/systemd/system)
# Only the package owns a file in /etc. It may hold the admin token.
install(FILES ${deploy}/systemd/hardyards.default DESTINATION /etc/default RENAME hardyards
        PERMISSIONS OWNER_READ OWNER_WRITE COMPONENT settings EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_COMPONENTS_ALL Unspecified settings)
set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "Hard Yards maintainers <hardyards@localhost>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "multiplayer game of rigging a shade sail against a storm")
set(CPACK_PACKAGE_DESCRIPTION "The server, its web client, and a terminal client.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "caddy | nginx")
file(GLOB CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${deploy}/debian/*)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
