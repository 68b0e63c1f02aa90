core_tests += []
