add_library(slow_driver MODULE slow_driver.cpp)
nbody_target(slow_driver)
set_target_properties(slow_driver PROPERTIES OUTPUT_NAME cuda SUFFIX .so.1
  LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
