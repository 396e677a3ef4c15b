find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

nbody_sources(sources support)
add_library(nbody_test_support STATIC ${sources})
nbody_target(nbody_test_support)
target_link_libraries(nbody_test_support PUBLIC nbody::sim GTest::gmock_main rapidcheck)

# Makes the program `name` from the tests under the current folder. Further arguments are libraries.
function(nbody_tests name)
  nbody_sources(sources .)
  add_executable(${name} ${sources})
  nbody_target(${name})
  target_link_libraries(${name} PRIVATE nbody_test_support ${ARGN})
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
    PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

file(GLOB_RECURSE lists CONFIGURE_DEPENDS "*/CMakeLists.txt")
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
