# Builds the playground into the server: the page, Debian's CodeMirror and the examples. The
# assembler reads the files as they are, so editing one costs a tiny compilation and a link.

find_path(LAMBERT_CODEMIRROR lib/codemirror.js
  PATHS /usr/share/javascript/codemirror NO_CMAKE_FIND_ROOT_PATH DOC "The folder of CodeMirror 5")
if(NOT LAMBERT_CODEMIRROR)
  message(FATAL_ERROR "The playground needs CodeMirror 5: install libjs-codemirror, or set "
                      "LAMBERT_CODEMIRROR to the folder that holds lib/codemirror.js.")
endif()

block()
  # lambert_embed(PREFIX FOLDER NAME...) serves each FOLDER/NAME as /web/PREFIXNAME.
  function(lambert_embed prefix folder)
    foreach(name IN LISTS ARGN)
      list(LENGTH paths index)
      list(APPEND paths "${folder}/${name}")
      string(APPEND contents "LAMBERT_EMBED(${index}, \"${folder}/${name}\")\n")
      string(APPEND entries "      LAMBERT_ENTRY(${index}, \"${prefix}${name}\"),\n")
    endforeach()
    return(PROPAGATE paths contents entries)
  endfunction()
  set(paths "")
  set(contents "")
  set(entries "")

  set(page ${CMAKE_CURRENT_LIST_DIR}/page)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${page}
    ${page}/*.html ${page}/*.css ${page}/*.js ${page}/*.svg)
  lambert_embed("" ${page} ${names})

  lambert_embed(codemirror/ ${LAMBERT_CODEMIRROR} lib/codemirror.js lib/codemirror.css
    mode/javascript/javascript.js addon/edit/closebrackets.js addon/edit/matchbrackets.js)

  set(examples ${PROJECT_SOURCE_DIR}/examples)
  set(patterns json nff test obj mtl stl ply gltf glb bin png jpg)
  list(TRANSFORM patterns PREPEND ${examples}/*.)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${examples} ${patterns})
  lambert_embed(examples/ ${examples} ${names})

  set(generated ${CMAKE_CURRENT_BINARY_DIR}/web)
  list(JOIN names "\", \"" listed)
  file(CONFIGURE OUTPUT ${generated}/examples.json CONTENT "[\"@listed@\"]\n" @ONLY)
  lambert_embed("" ${generated} examples.json)

  configure_file(${CMAKE_CURRENT_LIST_DIR}/embedded.cpp.in ${generated}/embedded.cpp @ONLY)
  set_source_files_properties(${generated}/embedded.cpp PROPERTIES
    OBJECT_DEPENDS "${paths}" SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -fno-lto)
  target_sources(lambert_server PRIVATE
    ${CMAKE_CURRENT_LIST_DIR}/playground.cpp ${generated}/embedded.cpp)
endblock()
