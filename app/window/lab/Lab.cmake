# The lab shows the solvers' real source code, and a benchmark from a large GPU to compare with.
nbody_embed(nbody_window solver_sources "${PROJECT_SOURCE_DIR}/sim" "cpu/*.cpp" "cuda/*.cu" "opencl/*.cl")
nbody_embed(nbody_window benchmarks "${PROJECT_SOURCE_DIR}/assets/benchmarks" "*.json")
target_link_libraries(nbody_window PUBLIC nbody_bench)
