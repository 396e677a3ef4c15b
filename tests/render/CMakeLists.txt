if(NBODY_WINDOW)
  nbody_tests(test_render nbody_render)
endif()
