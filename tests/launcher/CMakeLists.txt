include(../cli/PythonTests.cmake)
nbody_python_tests("CMAKE=${CMAKE_COMMAND}")
