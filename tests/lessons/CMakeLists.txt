nbody_tests(test_lessons)
