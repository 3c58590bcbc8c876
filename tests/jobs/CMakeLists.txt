lambert_add_tests(jobs lambert_jobs)
