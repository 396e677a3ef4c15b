# These tests drive the real program, and a copy of it that computes wrong forces.
add_executable(nbody-faulty planted_fault.cpp)
nbody_target(nbody-faulty)
target_link_libraries(nbody-faulty PRIVATE nbody_cli)
set_target_properties(nbody-faulty PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

include(PythonTests.cmake)
nbody_python_tests("NBODY=$<TARGET_FILE:nbody>" "NBODY_FAULTY=$<TARGET_FILE:nbody-faulty>")
