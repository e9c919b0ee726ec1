import decimal, json, math, statistics
from decimal import Decimal, ROUND_HALF_UP, InvalidOperation, getcontext, localcontext
from fractions import Fraction
Decimal(10) / 4, Decimal("100") / Decimal("0.5"), Decimal(1) / 3, Decimal("1.10") * 3, sum([Decimal("0.1")] * 3), Decimal(0.1), Decimal(" 1_000.50 "), Decimal(True), Decimal()
#> (Decimal('2.5'), Decimal('2.0E+2'), Decimal('0.3333333333333333333333333333'), Decimal('3.30'), Decimal('0.3'), Decimal('0.1000000000000000055511151231257827021181583404541015625'), Decimal('1000.50'), Decimal('1'), Decimal('0'))
Decimal("2.675").quantize(Decimal("0.01"), rounding=ROUND_HALF_UP), round(Decimal("2.665"), 2), Decimal("0.001").quantize(Decimal("0.1"), decimal.ROUND_UP)
#> (Decimal('2.68'), Decimal('2.66'), Decimal('0.1'))
price = Decimal("1234567.895")
f"{price:,.2f}".translate(str.maketrans(",.", ".,")), f"{price} {price:>15} {price:.1%} {price:e}", "%.2f %s %d" % (price, price, price), f"{Decimal('100').normalize()} {Decimal('100').normalize():f}"
#> ('1.234.567,90', '1234567.895     1234567.895 123456789.5% 1.234567895e+6', '1234567.90 1234567.895 1234567', '1E+2 100')
f"{price:d}"
#> ValueError: invalid format string
f"{price:_.2f}"
#> ValueError: invalid format string
Decimal("1,5")
#> InvalidOperation: [<class 'decimal.ConversionSyntax'>]
Decimal("")
#> InvalidOperation: [<class 'decimal.ConversionSyntax'>]
Decimal(None)
#> TypeError: conversion from NoneType to Decimal is not supported
price + 0.5
#> TypeError: unsupported operand type(s) for +: 'decimal.Decimal' and 'float'
0.5 * price
#> TypeError: unsupported operand type(s) for *: 'float' and 'decimal.Decimal'
price + "1"
#> TypeError: unsupported operand type(s) for +: 'decimal.Decimal' and 'str'
price > 0.5, Decimal("0.5") == 0.5, Decimal("0.1") == 0.1, price == "1", {1: "a"}[Decimal("1.0")], max(price, 3), Decimal(-7) // 2, Decimal(-7) % 2, divmod(7, Decimal(2))
#> (True, True, False, False, 'a', Decimal('1234567.895'), Decimal('-3'), Decimal('-1'), (Decimal('3'), Decimal('1')))
price < None
#> TypeError: '<' not supported between instances of 'decimal.Decimal' and 'NoneType'
price / 0
#> DivisionByZero: [<class 'decimal.DivisionByZero'>]
Decimal(0) / 0
#> InvalidOperation: [<class 'decimal.DivisionUndefined'>]
price.quantize(0.01)
#> TypeError: conversion from float to Decimal is not supported
price.quantize("0.01")
#> TypeError: conversion from str to Decimal is not supported
price.quantize(Decimal("0.01"), "HALF_UP")
#> TypeError: valid values for rounding are:
#>   [ROUND_CEILING, ROUND_FLOOR, ROUND_UP, ROUND_DOWN,
#>    ROUND_HALF_UP, ROUND_HALF_DOWN, ROUND_HALF_EVEN,
#>    ROUND_05UP]
Decimal("1e30").quantize(Decimal("0.01"))
#> InvalidOperation: [<class 'decimal.InvalidOperation'>]
for failing in [lambda: Decimal("x"), lambda: price / 0, lambda: Decimal("NaN") < 1]:
    try:
        failing()
    except (ValueError, ZeroDivisionError) as error:
        print("builtin", type(error).__name__)
    except InvalidOperation as error:
        print("invalid", isinstance(error, ArithmeticError))
#| invalid True
#| builtin DivisionByZero
#| invalid True
json.dumps(price)
#> TypeError: Object of type Decimal is not JSON serializable
json.loads('{"a": 1.10}', parse_float=Decimal), json.dumps([price], default=float), price.as_tuple().exponent, Decimal((1, (1, 5), -1)), Decimal("12").scaleb(-2)
#> ({'a': Decimal('1.10')}, '[1234567.895]', -3, Decimal('-1.5'), Decimal('0.12'))
with localcontext() as context:
    context.prec, context.rounding = 4, decimal.ROUND_DOWN
    print(Decimal(2) / 3, +price, f"{Decimal('0.129'):.2f}", round(Decimal("0.129"), 2), context.flags[decimal.Inexact])
#| 0.6666 1.234E+6 0.12 0.12 True
with localcontext(prec=3):
    print(price * 1)
#| 1.23E+6
getcontext().prec, getcontext().rounding
#> (28, 'ROUND_HALF_EVEN')
getcontext().traps[decimal.DivisionByZero] = False
price / 0
#> Decimal('Infinity')
getcontext().traps[decimal.Inexact] = True
price.quantize(Decimal("0.01"))
#> Inexact: [<class 'decimal.Inexact'>]
decimal.setcontext(decimal.Context(prec=6))
Decimal(1) / 7, getcontext().create_decimal("1.23456789"), Decimal.from_float(0.5), pow(Decimal(2), 10), Decimal(4) ** Decimal("0.5")
#> (Decimal('0.142857'), Decimal('1.23457'), Decimal('0.5'), Decimal('1024'), Decimal('2.00000'))
getcontext().Emax = 10
#! Emax
math.ceil(10 / 3), math.floor(-0.5), math.ceil(Decimal("1.01")), math.trunc(-1.9), math.floor(1e20), math.isnan(Decimal("NaN")), math.sqrt(Decimal(4)), math.inf
#> (4, -1, 2, -1, 100000000000000000000, True, 2.0, inf)
[math.log10(10**n) for n in (0, 3, 15, 22, 400)], math.log(1000, 10), math.log2(1 << 40), math.log(math.e), math.exp(1), math.sin(math.pi), math.cos(math.pi / 2), math.pow(2, 0.5)
#> ([0.0, 3.0, 15.0, 22.0, 400.0], 2.9999999999999996, 40.0, 1.0, 2.718281828459045, 1.2246467991473532e-16, 6.123233995736766e-17, 1.4142135623730951)
math.factorial(20), math.isqrt(10**30), math.gcd(), math.lcm(4, 6), math.dist((0, 0), (3, 4)), math.sumprod([1, 2.5], [3, 4]), math.fsum([0.1] * 10), math.acos(-1), math.asin(1)
#> (2432902008176640000, 1000000000000000, 0, 12, 5.0, 13.0, 1.0, 3.141592653589793, 1.5707963267948966)
math.isnan(None)
#> TypeError: must be real number, not NoneType
math.isnan("1")
#> TypeError: must be real number, not str
math.ceil(math.nan)
#> ValueError: cannot convert float NaN to integer
math.log(0)
#> ValueError: math domain error
math.log(2, 1)
#> ZeroDivisionError: float division by zero
math.exp(1000)
#> OverflowError: math range error
math.factorial(2.0)
#> TypeError: 'float' object cannot be interpreted as an integer
math.gamma(1)
#! math.gamma
math.atanh(1)
#> ValueError: math domain error
math.log1p(-1)
#> ValueError: math domain error
math.acosh(0.5)
#> ValueError: math domain error
math.cosh(1000)
#> OverflowError: math range error
math.exp2(1024)
#> OverflowError: math range error
math.sin(math.inf)
#> ValueError: math domain error
math.pow(0, -1)
#> ValueError: math domain error
math.pow(-8, 1 / 3)
#> ValueError: math domain error
math.pow(0, -math.inf), math.pow(1, math.nan), (-2.0) ** 3, 0.0 ** -math.inf, math.sin(1e22), math.atanh(math.nan)
#> (inf, 1.0, -8.0, inf, -0.8522008497671888, nan)
statistics.mean([1, 2, 3]), statistics.mean([1, 2]), statistics.mean(x for x in [1.0, 3]), statistics.median([1, 3]), statistics.mode("abb"), statistics.geometric_mean([2, 8])
#> (2, 1.5, 2.0, 2.0, 'b', 4.0)
statistics.mean([1, None])
#> TypeError: can't convert type 'NoneType' to numerator/denominator
statistics.mean(["1"])
#> TypeError: can't convert type 'str' to numerator/denominator
statistics.mean([Decimal(1), 1.0])
#~ TypeError
statistics.mean([1, math.nan]), statistics.fmean([1, 2], [3, 1]), statistics.variance([1, 2, 4], 2), statistics.mean([Fraction(1, 3), 1])
#> (nan, 1.25, 2.5, Fraction(2, 3))
statistics.stdev([1])
#> StatisticsError: stdev requires at least two data points
Fraction("3/4") + 1, Fraction(0.75), Fraction(Decimal("1.10")), str(Fraction(6, -4)), float(Fraction(1, 3)), Fraction("1.5e2"), Fraction(1, 2) == Decimal("0.5"), 2 ** Fraction(2)
#> (Fraction(7, 4), Fraction(3, 4), Fraction(11, 10), '-3/2', 0.3333333333333333, Fraction(150, 1), True, 4)
Fraction(1, 0)
#> ZeroDivisionError: Fraction(1, 0)
Fraction("x")
#> ValueError: Invalid literal for Fraction: 'x'
