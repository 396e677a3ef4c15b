nbody_tests(test_io)
target_compile_definitions(test_io PRIVATE RELEASED_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/released")

include(../cli/PythonTests.cmake)
nbody_python_tests("NBODY=$<TARGET_FILE:nbody>" "PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/../cli")
