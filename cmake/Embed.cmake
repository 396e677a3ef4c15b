# Compiles files into a program, so that it needs nothing beside it.
#
#   nbody_embed(TARGET NAME FOLDER [PATTERN...])
#
# gives TARGET the header "embedded/NAME.hpp". It declares nbody::embedded::NAME(), a map from each
# file's path within FOLDER to its bytes, which a zero byte follows. The patterns default to "*".

if(NOT CMAKE_SCRIPT_MODE_FILE)
  include_guard(GLOBAL)

  function(nbody_embed target name folder)
    if(NOT ARGN)
      set(ARGN "*")
    endif()
    list(TRANSFORM ARGN PREPEND "${folder}/" OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
    set(stem "${CMAKE_CURRENT_BINARY_DIR}/generated/embedded/${name}")
    file(CONFIGURE OUTPUT "${stem}.hpp" CONTENT [[
#pragma once
#include <map>
#include <string_view>
namespace nbody::embedded {
const std::map<std::string_view, std::string_view>& @name@();
}
]] @ONLY)
    file(CONFIGURE OUTPUT "${stem}.list" CONTENT "${files}" @ONLY)
    add_custom_command(OUTPUT "${stem}.cpp"
      COMMAND "${CMAKE_COMMAND}" "-Dname=${name}" "-Dfolder=${folder}" "-Dstem=${stem}"
              -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
      DEPENDS ${files} "${stem}.list" "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
      COMMENT "Embedding ${name}" VERBATIM)
    target_sources(${target} PRIVATE "${stem}.cpp")
    target_include_directories(${target} SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
  endfunction()
  return()
endif()

# The rest runs at build time and writes the source file.
file(READ "${stem}.list" files)
set(index 0)
foreach(file IN LISTS files)
  file(READ "${file}" hex HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
  file(RELATIVE_PATH path "${folder}" "${file}")
  string(APPEND arrays "static const char file${index}[] = {${bytes}0};\n")
  string(APPEND rows "    {\"${path}\", {file${index}, sizeof file${index} - 1}},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE "${stem}.cpp" "#include \"${name}.hpp\"
${arrays}const std::map<std::string_view, std::string_view>& nbody::embedded::${name}() {
  static const std::map<std::string_view, std::string_view> files{
${rows}  };
  return files;
}
")
