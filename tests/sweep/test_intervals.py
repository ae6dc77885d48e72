import pytest

from sim.study.report.charts import NumberAxis
from sim.sweep.intervals import critical_t, estimate

T_TABLE = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776, 9: 2.262, 30: 2.042, 999: 1.962}


def test_t_agrees_with_the_printed_table():
    assert {freedom: round(critical_t(freedom), 3) for freedom in T_TABLE} == T_TABLE


def test_the_interval_of_students_own_sleep_data():
    found = estimate([1.2, 2.4, 1.3, 1.3, 0, 1, 1.8, 0.8, 4.6, 1.4])
    assert found == pytest.approx({"n": 10, "mean": 1.58, "low": 0.7001, "high": 2.4599}, abs=1e-4)


@pytest.mark.parametrize(("values", "mean"), [([], None), ([3], 3), ([3, 3], 3)])
def test_there_is_no_interval_without_any_spread(values, mean):
    assert estimate(values) == {"n": len(values), "mean": mean, "low": None, "high": None}


@pytest.mark.parametrize("values", [[0], [7], [-3, 12], [0.0001, 0.0003], [67_273, 73_756]])
def test_a_ruler_holds_its_values_with_few_marks(values):
    marks = NumberAxis.around(values).marks()
    assert marks[0] <= min(values) <= max(values) <= marks[-1]
    assert 2 <= len(marks) <= 6
