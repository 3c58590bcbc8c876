# Two components: `program`, with its manual and examples, and `libraries`, for other CMake projects.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# The Debian packages of one group in scripts/packages.txt.
function(lambert_packages group result)
  file(STRINGS ${PROJECT_SOURCE_DIR}/scripts/packages.txt lines REGEX "^([a-z-]+ )*${group}[a-z -]*:")
  list(TRANSFORM lines REPLACE "^.*: " "")
  string(REPLACE " " ";" packages "${lines}")
  set(${result} ${packages} PARENT_SCOPE)
endfunction()

# Lambert's licence, and beside it those of the libraries whose code is compiled in.
function(lambert_install_licences component package group)
  install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/${package} RENAME copyright
          COMPONENT ${component})
  lambert_packages("${group}" built_in)
  foreach(library IN LISTS built_in)
    file(REAL_PATH /usr/share/doc/${library}/copyright licence)
    install(FILES ${licence} DESTINATION ${CMAKE_INSTALL_DATADIR}/${package}/licenses
            RENAME ${library} COMPONENT ${component} OPTIONAL)
  endforeach()
endfunction()

if(LAMBERT_PROGRAM)
  install(TARGETS lambert COMPONENT program)
  include(cmake/runtime.cmake)
  # Not in share/doc, which slim images leave out. The layout is the checkout's, so links work.
  set(data_folder ${CMAKE_INSTALL_DATADIR}/lambert)
  install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${data_folder} COMPONENT program)
  install(DIRECTORY docs examples DESTINATION ${data_folder} USE_SOURCE_PERMISSIONS COMPONENT program
          PATTERN __pycache__ EXCLUDE PATTERN .clang-tidy EXCLUDE)
  lambert_install_licences(program lambert built-in)
endif()

# include/lambert is the include path, so `#include "renderer/render.h"` works as in the checkout.
set(header_folder ${CMAKE_INSTALL_INCLUDEDIR}/lambert)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Lambert)
set_target_properties(lambert_renderer PROPERTIES EXPORT_NAME renderer)
set_target_properties(lambert_api PROPERTIES EXPORT_NAME api)
install(TARGETS lambert_renderer lambert_api EXPORT LambertTargets COMPONENT libraries
        INCLUDES DESTINATION ${header_folder})
install(DIRECTORY renderer api DESTINATION ${header_folder} COMPONENT libraries
        FILES_MATCHING PATTERN *.h PATTERN *-inl.h EXCLUDE)
install(EXPORT LambertTargets NAMESPACE Lambert:: DESTINATION ${config_folder} COMPONENT libraries)

configure_file(cmake/LambertConfig.cmake.in config/LambertConfig.cmake @ONLY)
write_basic_package_version_file(config/LambertConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/config/ DESTINATION ${config_folder} COMPONENT libraries)
lambert_install_licences(libraries liblambert-dev "library built-in")
