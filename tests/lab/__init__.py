import pytest

pytest.register_assert_rewrite("tests.lab.running", "tests.real_frr.switch")
