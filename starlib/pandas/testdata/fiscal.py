import pandas as pd
from pandas.tseries.offsets import FY5253, FY5253Quarter
retail = dict(weekday=5, startingMonth=1, variation="nearest")
[str(day.date()) for day in pd.date_range("2022-01-01", "2025-03-01", freq=FY5253(**retail))]
#> ['2022-01-29', '2023-01-28', '2024-02-03', '2025-02-01']
[str(day.date()) for day in pd.date_range("2023-01-01", periods=6, freq=FY5253Quarter(qtr_with_extra_week=4, **retail))]
#> ['2023-01-28', '2023-04-29', '2023-07-29', '2023-10-28', '2024-02-03', '2024-05-04']
FY5253(variation="first")
#> ValueError: first is not a valid variation
pd.date_range("2024-01-01", periods=2, freq="RE-N-JAN-SAT")
#! RE-N-JAN-SAT
FY5253Quarter(-3, False, weekday=3, startingMonth=2, qtr_with_extra_week=1, variation='last').rollforward(pd.Timestamp('2030-05-30 13:00:00'))
#> Timestamp('2030-05-30 13:00:00')
pd.Timestamp('2022-01-04 13:00:00') + FY5253(0, False, weekday=6, startingMonth=12, variation='last')
#> ValueError: N cannot be 0
FY5253(1, False, weekday=0, startingMonth=2, variation='nearest'), FY5253(1, False, weekday=0, startingMonth=2, variation='nearest').freqstr
#> (<FY5253: startingMonth=2, variation=nearest, weekday=0>, 'RE-N-FEB-MON')
FY5253Quarter(-1, False, weekday=0, startingMonth=12, qtr_with_extra_week=1, variation='last').is_on_offset(pd.Timestamp('2030-01-05 00:00:00'))
#> False
[d.day for d in pd.date_range(pd.Timestamp('2015-03-28 13:00:00'), periods=6, freq=FY5253Quarter(-3, False, weekday=3, startingMonth=12, qtr_with_extra_week=2, variation='nearest'))]
#> [1, 3, 4, 4, 29, 31]
FY5253(1, False, weekday=1, startingMonth=12, variation='nearest').rollback(pd.Timestamp('2024-01-07 00:00:00')) + FY5253(1, False, weekday=1, startingMonth=12, variation='nearest')
#> Timestamp('2024-12-31 00:00:00')
FY5253Quarter(-1, True, weekday=3, startingMonth=12, qtr_with_extra_week=4, variation='last'), FY5253Quarter(-1, True, weekday=3, startingMonth=12, qtr_with_extra_week=4, variation='last').freqstr
#> (<-1 * FY5253Quarter: qtr_with_extra_week=4, startingMonth=12, variation=last, weekday=3>, '-1REQ-L-DEC-THU-4')
pd.Timestamp('2015-01-09 00:00:00') + FY5253(2, False, weekday=0, startingMonth=12, variation='nearest')
#> Timestamp('2017-01-02 00:00:00')
FY5253(2, False, weekday=0, startingMonth=6, variation='nearest'), FY5253(2, False, weekday=0, startingMonth=6, variation='nearest').freqstr
#> (<2 * FY5253s: startingMonth=6, variation=nearest, weekday=0>, '2RE-N-JUN-MON')
FY5253Quarter(1, False, weekday=6, startingMonth=12, qtr_with_extra_week=3, variation='nearest').is_on_offset(pd.Timestamp('2022-03-31 00:00:00'))
#> False
FY5253Quarter(-3, True, weekday=4, startingMonth=12, qtr_with_extra_week=2, variation='last').is_on_offset(pd.Timestamp('2025-07-03 00:00:00'))
#> False
FY5253(1, False, weekday=0, startingMonth=12, variation='nearest').rollback(pd.Timestamp('2023-07-02 00:00:00'))
#> Timestamp('2023-01-02 00:00:00')
FY5253Quarter(2, False, weekday=3, startingMonth=6, qtr_with_extra_week=1, variation='last').is_on_offset(pd.Timestamp('2019-09-29 13:00:00'))
#> False
pd.Timestamp('2025-03-28 00:00:00') - FY5253Quarter(5, False, weekday=0, startingMonth=3, qtr_with_extra_week=1, variation='nearest')
#> Timestamp('2024-01-01 00:00:00')
FY5253Quarter(0, False, weekday=6, startingMonth=2, qtr_with_extra_week=1, variation='last').is_on_offset(pd.Timestamp('2021-05-28 13:00:00'))
#> ValueError: N cannot be 0
FY5253Quarter(-3, False, weekday=3, startingMonth=1, qtr_with_extra_week=3, variation='nearest').is_on_offset(pd.Timestamp('2029-05-05 13:00:00'))
#> False
FY5253Quarter(5, False, weekday=0, startingMonth=1, qtr_with_extra_week=4, variation='nearest').is_on_offset(pd.Timestamp('2022-02-06 13:00:00'))
#> False
pd.Timestamp('2021-07-24 13:00:00') + FY5253Quarter(2, False, weekday=1, startingMonth=1, qtr_with_extra_week=1, variation='last')
#> Timestamp('2021-10-26 13:00:00')
FY5253Quarter(2, False, weekday=0, startingMonth=2, qtr_with_extra_week=4, variation='last').rollback(pd.Timestamp('2018-05-31 00:00:00')) + FY5253Quarter(2, False, weekday=0, startingMonth=2, qtr_with_extra_week=4, variation='last')
#> Timestamp('2018-11-26 00:00:00')
pd.Timestamp('2020-06-26 00:00:00') + FY5253(-1, False, weekday=4, startingMonth=6, variation='last')
#> Timestamp('2019-06-28 00:00:00')
pd.Timestamp('2016-06-22 00:00:00') + FY5253Quarter(1, False, weekday=1, startingMonth=12, qtr_with_extra_week=3, variation='nearest')
#> Timestamp('2016-06-28 00:00:00')
pd.Timestamp('2030-05-02 00:00:00') - FY5253(1, True, weekday=0, startingMonth=1, variation='last')
#> Timestamp('2030-01-28 00:00:00')
FY5253Quarter(2, False, weekday=1, startingMonth=12, qtr_with_extra_week=3, variation='nearest'), FY5253Quarter(2, False, weekday=1, startingMonth=12, qtr_with_extra_week=3, variation='nearest').freqstr
#> (<2 * FY5253Quarters: qtr_with_extra_week=3, startingMonth=12, variation=nearest, weekday=1>, '2REQ-N-DEC-TUE-3')
[d.day for d in pd.date_range(pd.Timestamp('2016-11-23 00:00:00'), periods=6, freq=FY5253(1, False, weekday=4, startingMonth=2, variation='nearest'))]
#> [3, 2, 1, 28, 26, 25]
FY5253(5, False, weekday=3, startingMonth=6, variation='nearest').is_on_offset(pd.Timestamp('2015-07-09 00:00:00'))
#> False
FY5253(-1, False, weekday=0, startingMonth=12, variation='nearest').rollback(pd.Timestamp('2026-09-25 00:00:00')) + FY5253(-1, False, weekday=0, startingMonth=12, variation='nearest')
#> Timestamp('2024-12-30 00:00:00')
FY5253(5, False, weekday=5, startingMonth=12, variation='nearest').rollback(pd.Timestamp('2018-09-22 13:00:00')) + FY5253(5, False, weekday=5, startingMonth=12, variation='nearest')
#> Timestamp('2022-12-31 13:00:00')
pd.Timestamp('2015-04-22 00:00:00') - FY5253Quarter(1, False, weekday=5, startingMonth=1, qtr_with_extra_week=4, variation='last')
#> Timestamp('2015-01-31 00:00:00')
pd.Timestamp('2018-03-26 13:00:00') + FY5253(2, False, weekday=0, startingMonth=6, variation='last')
#> Timestamp('2019-06-24 13:00:00')
[d.day for d in pd.date_range(pd.Timestamp('2027-06-04 00:00:00'), periods=6, freq=FY5253Quarter(1, False, weekday=1, startingMonth=2, qtr_with_extra_week=2, variation='nearest'))]
#> [31, 30, 29, 30, 29, 28]
FY5253Quarter(-1, False, weekday=3, startingMonth=12, qtr_with_extra_week=2, variation='nearest').rollback(pd.Timestamp('2030-01-04 13:00:00'))
#> Timestamp('2030-01-03 13:00:00')
[d.day for d in pd.date_range(pd.Timestamp('2019-11-26 00:00:00'), periods=6, freq=FY5253Quarter(0, False, weekday=4, startingMonth=8, qtr_with_extra_week=4, variation='last'))]
#> ValueError: N cannot be 0
FY5253(2, False, weekday=6, startingMonth=12, variation='nearest').is_on_offset(pd.Timestamp('2022-12-23 00:00:00'))
#> False
FY5253Quarter(-1, False, weekday=1, startingMonth=2, qtr_with_extra_week=3, variation='nearest').rollforward(pd.Timestamp('2019-09-07 13:00:00'))
#> Timestamp('2019-12-03 13:00:00')
pd.Timestamp('2016-06-29 00:00:00') - FY5253Quarter(1, False, weekday=5, startingMonth=12, qtr_with_extra_week=1, variation='nearest')
#> Timestamp('2016-04-02 00:00:00')
[d.day for d in pd.date_range(pd.Timestamp('2016-05-24 00:00:00'), periods=6, freq=FY5253(-1, False, weekday=1, startingMonth=2, variation='last'))]
#> [23, 24, 25, 26, 28, 22]
pd.Timestamp('2026-09-02 13:00:00') + FY5253Quarter(1, False, weekday=2, startingMonth=2, qtr_with_extra_week=3, variation='last')
#> Timestamp('2026-11-25 13:00:00')
FY5253Quarter(5, False, weekday=1, startingMonth=12, qtr_with_extra_week=4, variation='nearest').is_on_offset(pd.Timestamp('2019-09-25 00:00:00'))
#> False
pd.Timestamp('2026-07-31 00:00:00') - FY5253Quarter(0, False, weekday=2, startingMonth=1, qtr_with_extra_week=1, variation='nearest')
#> ValueError: N cannot be 0
FY5253(1, False, weekday=4, startingMonth=6, variation='nearest').rollback(pd.Timestamp('2016-09-27 13:00:00'))
#> Timestamp('2016-07-01 13:00:00')
FY5253Quarter(1, False, weekday=4, startingMonth=12, qtr_with_extra_week=2, variation='nearest').rollback(pd.Timestamp('2028-09-27 00:00:00')) + FY5253Quarter(1, False, weekday=4, startingMonth=12, qtr_with_extra_week=2, variation='nearest')
#> Timestamp('2028-09-29 00:00:00')
pd.Timestamp('2018-07-04 00:00:00') + FY5253Quarter(1, False, weekday=1, startingMonth=3, qtr_with_extra_week=4, variation='nearest')
#> Timestamp('2018-10-02 00:00:00')
pd.Timestamp('2025-07-09 00:00:00') - FY5253(2, False, weekday=6, startingMonth=12, variation='nearest')
#> Timestamp('2023-12-31 00:00:00')
FY5253Quarter(2, False, weekday=5, startingMonth=2, qtr_with_extra_week=1, variation='last'), FY5253Quarter(2, False, weekday=5, startingMonth=2, qtr_with_extra_week=1, variation='last').freqstr
#> (<2 * FY5253Quarters: qtr_with_extra_week=1, startingMonth=2, variation=last, weekday=5>, '2REQ-L-FEB-SAT-1')
FY5253(-1, False, weekday=6, startingMonth=2, variation='last').is_on_offset(pd.Timestamp('2020-11-28 00:00:00'))
#> False
FY5253Quarter(0, False, weekday=6, startingMonth=1, qtr_with_extra_week=4, variation='nearest').rollback(pd.Timestamp('2024-08-01 13:00:00')) + FY5253Quarter(0, False, weekday=6, startingMonth=1, qtr_with_extra_week=4, variation='nearest')
#> ValueError: N cannot be 0
FY5253Quarter(1, False, weekday=6, startingMonth=4, qtr_with_extra_week=2, variation='nearest').rollforward(pd.Timestamp('2020-02-06 13:00:00'))
#> Timestamp('2020-05-03 13:00:00')
pd.Timestamp('2024-03-06 00:00:00') - FY5253Quarter(1, False, weekday=5, startingMonth=2, qtr_with_extra_week=4, variation='last')
#> Timestamp('2024-02-24 00:00:00')
