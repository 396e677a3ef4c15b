include_guard(DIRECTORY)
find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

# Makes a test of each method in the current folder's *_test.py files, so that each is run in
# parallel and reported by itself. Arguments are environment variables, as NAME=VALUE.
function(nbody_python_tests)
  file(GLOB files CONFIGURE_DEPENDS "*_test.py")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  foreach(file IN LISTS files)
    cmake_path(GET file STEM module)
    file(STRINGS "${file}" lines REGEX "^(class |    def test_)")
    foreach(line IN LISTS lines)
      if(line MATCHES "^class ([A-Za-z]+)")
        set(class "${CMAKE_MATCH_1}")
      elseif(line MATCHES "def test_([a-z0-9_]+)")
        set(name "${class}.${CMAKE_MATCH_1}")
        add_test(NAME "${name}"
          COMMAND Python3::Interpreter -B -m unittest -v "${module}.${class}.test_${CMAKE_MATCH_1}"
          WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
        set_tests_properties("${name}" PROPERTIES
          ENVIRONMENT "${ARGN}" SKIP_REGULAR_EXPRESSION "OK \\(skipped=")
      endif()
    endforeach()
  endforeach()
endfunction()
