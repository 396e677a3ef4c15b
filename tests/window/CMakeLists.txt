if(NBODY_WINDOW)
  nbody_tests(test_window nbody_window)
  include(../cli/PythonTests.cmake)
  nbody_python_tests("NBODY_VIEW=$<TARGET_FILE:nbody-view>"
    "NBODY_SLOW_DRIVER=$<$<BOOL:${NBODY_CUDA}>:$<TARGET_FILE_DIR:slow_driver>>")
  # These fill or watch the whole GPU's memory.
  set_tests_properties(Stress.outlasts_a_full_gpu Stress.outlasts_sharing_that_finds_no_memory
    Stress.outlasts_random_changes PROPERTIES RUN_SERIAL TRUE)
endif()
