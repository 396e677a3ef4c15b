nbody_tests(test_bench nbody_bench nbody_options)

# Stands in for the driver's library, under its name.
add_library(nbody_fake_nvml SHARED fake_nvml.c)
set_target_properties(nbody_fake_nvml PROPERTIES OUTPUT_NAME nvidia-ml SOVERSION 1)
add_dependencies(test_bench nbody_fake_nvml)
set_property(SOURCE gpu_monitor_test.cpp
  PROPERTY COMPILE_DEFINITIONS "FAKE_NVML=\"$<TARGET_FILE:nbody_fake_nvml>\"")
