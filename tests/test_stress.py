import pytest

from random_user import RandomUser


@pytest.mark.parametrize("seed", [1, 2])
def test_a_random_user_finds_no_fault(qapp, tmp_path, seed):
    user = RandomUser(tmp_path, seed)
    try:
        assert len(list(user.run(500))) == 500
    finally:
        user.close()
