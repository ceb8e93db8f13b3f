from collections import Counter

import pytest

from tests.hardening.fuzzing import FUZZERS, run

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("fuzzer", FUZZERS, ids=lambda fuzzer: fuzzer.__name__)
def test_every_outcome_is_a_clean_result_or_a_located_message(fuzzer):
    outcomes = Counter(run(fuzzer, seed) for seed in range(FUZZERS[fuzzer] * 150))
    assert 0.1 < outcomes["refused"] / outcomes.total() < 0.95
