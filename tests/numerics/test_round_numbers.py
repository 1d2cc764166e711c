from logreg.numerics.round_numbers import ladder, nearest_round, rounded_down


def test_a_ladder_holds_both_its_ends_and_exact_decimals():
    assert ladder(0.001, 10, (1, 3)) == (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10)
    assert ladder(1e-5, 5e-5) == (1e-5, 2e-5, 5e-5)


def test_rounding_is_on_a_log_scale():
    assert [rounded_down(number) for number in (0.049, 0.05, 0.1 + 0.2 - 0.1 - 1e-12, 999)] == [0.02, 0.05, 0.2, 500]
    assert [nearest_round(number) for number in (1.4, 1.5, 3.1, 3.2, 0.072)] == [1, 2, 2, 5, 0.1]
