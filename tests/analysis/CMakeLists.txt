nbody_tests(test_analysis)
