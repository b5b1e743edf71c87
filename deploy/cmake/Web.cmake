# The web client, bundled into web/ beside the programs.
set(web_source ${PROJECT_SOURCE_DIR}/client/web)
file(GLOB_RECURSE web_files CONFIGURE_DEPENDS ${web_source}/src/*)
add_custom_command(
    OUTPUT ${CMAKE_BINARY_DIR}/web/index.html
    COMMAND ${PROJECT_SOURCE_DIR}/deploy/npm-install ${web_source}
    COMMAND node ${web_source}/build.js ${CMAKE_BINARY_DIR}/web
    DEPENDS ${web_files} ${web_source}/build.js ${web_source}/package-lock.json
    COMMENT "Bundling the web client"
    VERBATIM)
add_custom_target(web ALL DEPENDS ${CMAKE_BINARY_DIR}/web/index.html)

# The admin page needs no bundling.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/server/api/admin_page ${CMAKE_BINARY_DIR}/admin SYMBOLIC)
