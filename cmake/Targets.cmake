# Settings that all of the project's targets share.

# Sets `result` to the source files under the given folders, so that a new file needs no listing.
# Files that end in .cu are left out of a build without CUDA.
function(nbody_sources result)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  if(NBODY_CUDA)
    list(TRANSFORM ARGN APPEND "/*.cu" OUTPUT_VARIABLE cuda_patterns)
  endif()
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns} ${cuda_patterns})
  set(${result} ${files} PARENT_SCOPE)
endfunction()

# Turns on warnings, and lets the target include headers by their path from the project's root.
function(nbody_target target)
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")
  target_compile_definitions(${target} PRIVATE NBODY_WITH_CUDA=$<BOOL:${NBODY_CUDA}>)
  # Designated initialisers leave out the fields that keep their defaults.
  set(warnings -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
  list(JOIN warnings "," cuda_warnings)
  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANGUAGE:CXX>:${warnings};-Wpedantic>"
    "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=${cuda_warnings};--expt-relaxed-constexpr;-Wno-deprecated-gpu-targets>")
endfunction()
