"""The referee, exact odds, sampling and `solve` agree on generated games."""

from collections import Counter

import pytest

from generated.agreement import case, check

GAMES = 50


@pytest.mark.parametrize("first", range(0, 4 * GAMES, GAMES))
def test_the_analyses_agree_with_the_referee(first):
    notes = Counter()
    for seed in range(first, first + GAMES):
        try:
            notes.update(check(case(seed)))
        except Exception as error:
            error.add_note(f"To see the game, run this from tests/: python -m generated.agreement --show {seed}")
            raise
    # Agreement proves nothing of games that were left out, or that fell back to the plain path.
    assert notes["specialised"] + notes["failing"] >= 0.9 * GAMES, notes
    assert notes["several endings"] >= 0.3 * GAMES, notes
    assert notes["solved"] >= 0.1 * GAMES, notes
    assert notes["best odds"] >= 1, notes
    assert notes["solved, not specialised"] <= 1, notes
    assert notes["from written lines"] >= 0.06 * GAMES, notes
