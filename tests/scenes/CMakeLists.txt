find_package(OpenMP REQUIRED COMPONENTS CXX)
nbody_tests(test_scenes OpenMP::OpenMP_CXX)
target_compile_definitions(test_scenes PRIVATE DOCS_FOLDER="${PROJECT_SOURCE_DIR}/docs")
