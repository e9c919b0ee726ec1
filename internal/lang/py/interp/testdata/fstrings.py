# An f-string may be entered again before it is finished.
def label(n): return f"<{n}:{label(n - 1) if n else ''}|{n}>"
label(2), f"{1}{2}{3}{4}{5}{6}{7}{8}{9}{10}-{1}-{2}-{3}-{4}-{5}-{6}-{7}-{8}-{9}-{10}-{1}-{2}-{3}-{4}-{5}-{6}-{7}-{8}-{9}", f"", f"{{}}"
#> ('<2:<1:<0:|0>|1>|2>', '12345678910-1-2-3-4-5-6-7-8-9-10-1-2-3-4-5-6-7-8-9', '', '{}')
def pair():
    yield f"a{(yield)}b{(yield)}c"
one, two = pair(), pair(); next(one), next(two), one.send(1), two.send(2), one.send(3), two.send(4)
#> (None, None, None, None, 'a1b3c', 'a2b4c')
def share(n): return f"{n}: {10 // n}"
try: share(0)
except ZeroDivisionError: print(share(5))
#| 5: 2
items = [1]; f"{items} {items.append(2)} {items}"
#> '[1] None [1, 2]'
