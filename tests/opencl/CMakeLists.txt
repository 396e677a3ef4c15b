nbody_tests(test_opencl)
target_compile_definitions(test_opencl PRIVATE PROJECT_FOLDER="${PROJECT_SOURCE_DIR}")
