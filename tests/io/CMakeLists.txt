nbody_tests(test_io)

include(../cli/PythonTests.cmake)
nbody_python_tests("NBODY=$<TARGET_FILE:nbody>" "PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/../cli")
