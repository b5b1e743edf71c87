set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()

add_compile_definitions(_GNU_SOURCE HARDYARDS_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wformat=2
                    -Wno-format-nonliteral $<$<C_COMPILER_ID:GNU>:-Wno-format-truncation>)
# A fused multiply-add rounds once instead of twice, so results would depend on the processor.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math)

if(HARDYARDS_WERROR)
    add_compile_options(-Werror)
endif()
if(HARDYARDS_SANITIZE)
    add_compile_options(-fsanitize=${HARDYARDS_SANITIZE} -fno-sanitize-recover=all
                        -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${HARDYARDS_SANITIZE})
endif()
if(HARDYARDS_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()
