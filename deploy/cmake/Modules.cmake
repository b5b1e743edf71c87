# hardyards_module(NAME [USES ...] [HIDES ...]) makes a static library of the folder NAME.
#
# Its headers are reached as "NAME/file.h" through an include root that holds that folder alone,
# so including a module that is not listed fails the build. USES passes on to whatever links this
# module; HIDES does not.
function(hardyards_module name)
    cmake_parse_arguments(ARG "" "" "USES;HIDES" ${ARGN})
    set(folder ${CMAKE_CURRENT_SOURCE_DIR}/${name})
    set(root ${CMAKE_BINARY_DIR}/modules/${name})
    file(MAKE_DIRECTORY ${root})
    file(CREATE_LINK ${folder} ${root}/${name} SYMBOLIC)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c)
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PUBLIC ${root})
    target_link_libraries(${name} PUBLIC ${ARG_USES} PRIVATE ${ARG_HIDES})
endfunction()
