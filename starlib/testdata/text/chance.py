import random, secrets, string
for seed in [0, 42, -42, 2**32, 3**500, 7**8000, "store 7", "é", b"bytes", 1.5, -0.1, True]:
    random.seed(seed)
    print(random.random(), random.randint(1, 6), random.getrandbits(70))
#| 0.8444218515250481 4 1130027559504484052788
#| 0.6394267984578837 1 281774556622676705531
#| 0.6394267984578837 1 281774556622676705531
#| 0.11299430095636409 4 18754368855442318546
#| 0.8066820106557406 2 294615755386070993533
#| 0.07404294363740949 1 597212176532646232839
#| 0.9480667537257688 5 497962653825066701671
#| 0.9689252893653495 4 353781603350925298705
#| 0.37075677971469856 6 611440604401810622133
#| 0.551763726942059 3 527269569492963564611
#| 0.9101117294798381 4 140302095122315123672
#| 0.13436424411240122 1 574024282404777899068
r = random.Random(7)
[r.random() for _ in range(2000)][-1]
#> 0.034373654913951945
[r.getrandbits(k) for k in (0, 1, 31, 32, 33, 64, 65)], r.randbytes(0), r.randbytes(5)
#> ([0, 1, 1333428227, 1141482034, 8237443737, 5043950620904244947, 28449572864109376227], b'', b'\xe9h\xa4\xec\t')
r.randrange(1), r.randrange(10), r.randrange(-5, 5), r.randrange(0, 100, 7), r.randrange(100, 0, -7), r.randrange(10**30), r.randint(3, 3)
#> (0, 4, -4, 56, 100, 75335355579934585813352211497, 3)
r.choice("abcdef"), r.choice(range(2**40)), r.choices("abc", k=5), r.choices("abc", [1, 0, 2.5], k=8), r.choices("abc", cum_weights=[1, 2, 9], k=4), r.choices([], k=0)
#> ('a', 761520944834, ['b', 'a', 'b', 'c', 'b'], ['a', 'c', 'c', 'a', 'a', 'a', 'c', 'c'], ['c', 'c', 'a', 'c'], [])
[r.sample(range(n), k) for n, k in [(5, 5), (21, 3), (22, 3), (85, 6), (86, 6), (10**9, 2), (0, 0)]], r.sample("abc", k=2)
#> ([[3, 1, 2, 4, 0], [17, 11, 14], [17, 9, 19], [61, 60, 39, 3, 31, 42], [28, 24, 65, 69, 49, 74], [425689647, 12754056], []], ['b', 'a'])
deck = list(range(20))
r.shuffle(deck)
deck
#> [6, 19, 5, 9, 12, 8, 11, 1, 2, 16, 0, 13, 3, 14, 4, 15, 18, 17, 10, 7]
r.uniform(1, 2), r.gauss(), r.gauss(10, 2), r.gauss(), r.normalvariate(), r.normalvariate(5, 0.1), r.expovariate(0.5)
#> (1.8343300256125417, -1.0323083773659363, 12.692529272798637, -2.986674751753067, -0.4304793768279386, 4.922630361155618, 1.8871005280356412)
r.seed(1); r.gauss()
#> 1.2881847531554629
r.randrange(0)
#> ValueError: empty range for randrange()
r.randint(5, 1)
#> ValueError: empty range in randrange(5, 2)
r.randrange(0, 5, -1)
#> ValueError: empty range in randrange(0, 5, -1)
r.randrange(0, 5, 0)
#> ValueError: zero step for randrange()
r.randrange(1.5)
#> TypeError: 'float' object cannot be interpreted as an integer
r.choice([])
#> IndexError: Cannot choose from an empty sequence
r.choices("ab", [1])
#> ValueError: The number of weights does not match the population
r.choices("ab", [0, 0])
#> ValueError: Total of weights must be greater than zero
r.sample([1], 2)
#> ValueError: Sample larger than population or is negative
r.sample({1}, 1)
#> TypeError: Population must be a sequence.  For dicts or sets, use sorted(d).
r.shuffle((1, 2))
#> TypeError: 'tuple' object does not support item assignment
r.seed([])
#> TypeError: The only supported seed types are: None,
#> int, float, str, bytes, and bytearray.
r.betavariate(1, 1)
#! betavariate
random.seed(1); first = random.random(); random.seed(); first != random.random(), random.Random().random() != random.Random().random()
#> (True, True)
random.SystemRandom(1).getrandbits(128) != random.SystemRandom(1).getrandbits(128)
#> True
random.seed(1); a = secrets.randbits(128); random.seed(1); a != secrets.randbits(128)
#> True
len(secrets.token_bytes()), len(secrets.token_hex(8)), len(secrets.token_urlsafe(16)), secrets.token_hex() != secrets.token_hex(), secrets.token_hex(0)
#> (32, 16, 22, True, '')
sorted({secrets.randbelow(3) for _ in range(500)}), secrets.choice(string.digits).isdigit(), secrets.compare_digest("a", "a")
#> ([0, 1, 2], True, True)
secrets.randbelow(0)
#> ValueError: Upper bound must be positive.
secrets.token_bytes(-1)
#> ValueError: negative argument not allowed
