# The readers under libFuzzer and the sanitizers. Only clang has libFuzzer, so this one target is
# compiled and linked by the clang that NBODY_FUZZ_CLANG names. Use it through ./run.
set(NBODY_FUZZ_CLANG "" CACHE FILEPATH "clang, for the target fuzz_readers")
if(NOT NBODY_FUZZ_CLANG)
  return()
endif()

find_package(FastFloat REQUIRED)
find_package(tomlplusplus REQUIRED)
nbody_sources(sources . "${PROJECT_SOURCE_DIR}/sim/io" "${PROJECT_SOURCE_DIR}/sim/scenes")
list(FILTER sources EXCLUDE REGEX "/sim/io/hdf5/")
add_executable(fuzz_readers EXCLUDE_FROM_ALL ${sources})
target_link_libraries(fuzz_readers PRIVATE
  nbody::sim FastFloat::fast_float tomlplusplus::tomlplusplus)
target_include_directories(fuzz_readers SYSTEM PRIVATE "${PROJECT_BINARY_DIR}/sim/generated")

set(sanitize -fsanitize=fuzzer,address,undefined,float-cast-overflow -fno-sanitize-recover=all)
target_compile_options(fuzz_readers PRIVATE ${sanitize} -O1 -gline-tables-only -w)
target_compile_definitions(fuzz_readers PRIVATE _GLIBCXX_ASSERTIONS)
target_link_options(fuzz_readers PRIVATE ${sanitize})
set(launcher "${CMAKE_CURRENT_SOURCE_DIR}/with-clang" "${NBODY_FUZZ_CLANG}")
set_target_properties(fuzz_readers PROPERTIES
  CXX_COMPILER_LAUNCHER "${launcher}" CXX_LINKER_LAUNCHER "${launcher}" EXPORT_COMPILE_COMMANDS OFF)
