from bench.conftest import working_folder  # noqa: F401
