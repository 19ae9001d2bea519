"""The seeded stream: its formula, and that it is fair."""

from collections import Counter

from dice.tabletop import dice
from duelscript.dice import seeded_choice, seeded_face

D6 = dice("d6").die


def chi_squared(results, kinds):
    counts = Counter(results)
    assert len(counts) == kinds
    expected = counts.total() / kinds
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_the_formula_for_a_face():
    # printf 'die:1:0:0:first duel' | sha256sum
    digest = 0x3FD2A48F1140C2403F34E9E833D6FD5F549978A9B721388791EC81C394DAFE31
    assert seeded_face("first duel", 1, 0, dice("d1000000").die) == 1 + digest % 1_000_000
    assert seeded_face("first duel", 1, 0, dice("dF").die) == (-1, 0, 1)[digest % 3]


def test_the_formula_for_a_choice():
    # printf 'choice:2:7:0:дуэль' | sha256sum
    digest = 0xE9FEC30763ACD54DDF1CD02EB2BF174C7C1FBB876BB585269E828715AC6DFDB1
    assert seeded_choice("дуэль", 2, 7, 1_000_003) == digest % 1_000_003


def test_a_digest_that_would_be_unfair_is_passed_over():
    # With this many choices, any digest from 2 ** 255 + 1 up is unfair. That of attempt 0 begins with 9CDA.
    # printf 'choice:1:3:1:s' | sha256sum
    digest = 0x0A2E4A32945DD8F95B4CA881A967FDCA1DBD506D9FEE2FAE1DC7E5A171D86378
    assert seeded_choice("s", 1, 3, 2**255 + 1) == digest


def test_faces_and_pairs_of_neighbours_are_even():
    faces = [seeded_face("fair", 1, position, D6) for position in range(36_000)]
    # A fair die stays under these bounds 999 times in 1,000.
    assert chi_squared(faces, 6) < 20.5
    assert chi_squared(zip(faces[::2], faces[1::2], strict=True), 36) < 66.6


def test_fights_seeds_and_choices_are_independent_of_each_other():
    for other in (
        lambda position: seeded_face("fair", 2, position, D6),
        lambda position: seeded_face("Fair", 1, position, D6),
        lambda position: seeded_choice("fair", 1, position, 6),
    ):
        assert chi_squared([(seeded_face("fair", 1, at, D6), other(at)) for at in range(3_600)], 36) < 66.6
