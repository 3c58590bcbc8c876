if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "Lambert needs GCC 16, and ${CMAKE_CXX_COMPILER} is "
    "${CMAKE_CXX_COMPILER_VERSION}. docs/installing.md says how to get it.")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Another project's settings must neither slow Lambert down by default nor bend its arithmetic.
if(NOT PROJECT_IS_TOP_LEVEL)
  add_compile_options("$<$<CONFIG:>:-O2;-DNDEBUG>" -fno-fast-math)
endif()

# A fused multiply-add rounds once where other processors round twice, which would change pixels.
# The vectoriser goes too: the kernels do not need it, and that of g++ has been known to fuse.
add_compile_options(-ffp-contract=off -fno-tree-vectorize -fno-math-errno)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow)
if(LAMBERT_WERROR)
  add_compile_options(-Werror)
endif()

if(LAMBERT_SANITIZE)
  add_compile_options(-fsanitize=${LAMBERT_SANITIZE} -fno-sanitize-recover=all -O1 -g1 -UNDEBUG)
  add_link_options(-fsanitize=${LAMBERT_SANITIZE})
endif()
