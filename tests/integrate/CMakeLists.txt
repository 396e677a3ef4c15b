nbody_tests(test_integrate)
target_compile_definitions(test_integrate PRIVATE REFERENCE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/reference")
