find_package(hwy REQUIRED)
nbody_tests(test_solvers hwy::hwy $<TARGET_NAME_IF_EXISTS:CUDA::toolkit>)
