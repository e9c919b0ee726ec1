import collections, datetime, decimal, io, json
json.dumps({"a": [1, 2.0, None, True, (1,)], 1: "ç😀\x7f\x01\"\\/", None: 1e22, 1.5: -0.0, False: 10**30})
#> '{"a": [1, 2.0, null, true, [1]], "1": "\\u00e7\\ud83d\\ude00\\u007f\\u0001\\"\\\\/", "null": 1e+22, "1.5": -0.0, "false": 1000000000000000000000000000000}'
json.dumps("ç😀\x7f\u2028", ensure_ascii=False), json.dumps([float("nan"), float("-inf")]), json.dumps({})
#> ('"ç😀\x7f\u2028"', '[NaN, -Infinity]', '{}')
print(json.dumps({"b": {"x": []}, "a": [1, {}]}, indent=2, sort_keys=True))
#| {
#|   "a": [
#|     1,
#|     {}
#|   ],
#|   "b": {
#|     "x": []
#|   }
#| }
json.dumps([1, [2]], indent=0), json.dumps([1], indent="\t"), json.dumps({"a": 1, "b": 2}, indent=1, separators=(", ", "="))
#> ('[\n1,\n[\n2\n]\n]', '[\n\t1\n]', '{\n "a"=1, \n "b"=2\n}')
json.dumps({10: 1, 9: 2}, sort_keys=True), json.dumps({(1,): 1, "a": 2}, skipkeys=True)
#> ('{"9": 2, "10": 1}', '{"a": 2}')
json.dumps({1: 1, "a": 2}, sort_keys=True)
#> TypeError: '<' not supported between instances of 'str' and 'int'
json.dumps({(1,): 1})
#> TypeError: keys must be str, int, float, bool or None, not tuple
json.dumps({1})
#> TypeError: Object of type set is not JSON serializable
json.dumps(datetime.date(2024, 1, 2))
#> TypeError: Object of type date is not JSON serializable
json.dumps(decimal.Decimal(1))
#> TypeError: Object of type Decimal is not JSON serializable
json.dumps(b"a")
#> TypeError: Object of type bytes is not JSON serializable
json.dumps({}.keys())
#> TypeError: Object of type dict_keys is not JSON serializable
json.dumps(float("inf"), allow_nan=False)
#> ValueError: Out of range float values are not JSON compliant: inf
cycle = []; cycle.append(cycle); json.dumps(cycle)
#> ValueError: Circular reference detected
json.dumps({"d": datetime.date(2024, 1, 2), "s": {3}}, default=lambda v: list(v) if isinstance(v, set) else v.isoformat())
#> '{"d": "2024-01-02", "s": [3]}'
json.dumps([collections.Counter("aab"), collections.OrderedDict(a=1), collections.defaultdict(list), collections.namedtuple("P", "x")(1)])
#> '[{"a": 2, "b": 1}, {"a": 1}, {}, [1]]'
class Encoder(json.JSONEncoder):
    def default(self, o):
        if isinstance(o, decimal.Decimal):
            return float(o)
        return super().default(o)
json.dumps([decimal.Decimal("1.50")], cls=Encoder), Encoder(indent=1).encode([1]), json.JSONEncoder().encode("é")
#> ('[1.5]', '[\n 1\n]', '"\\u00e9"')
json.dumps(range(1), cls=Encoder)
#> TypeError: Object of type range is not JSON serializable
json.loads(' {"a": [1, -0, 1.0, 1e2, -0.0, 12345678901234567890, NaN, -Infinity, 1e999], "a\\u00e7\\ud83d\\ude00\\/": null, "b": 1, "b": 2} ')
#> {'a': [1, 0, 1.0, 100.0, -0.0, 12345678901234567890, nan, -inf, inf], 'aç😀/': None, 'b': 2}
json.loads('[1.10, 2]', parse_float=decimal.Decimal, parse_int=str), json.loads('{"a": {"b": 1}}', object_hook=list), json.loads('{"a": 1, "a": 2}', object_pairs_hook=list)
#> ([Decimal('1.10'), '2'], ['a'], [('a', 1), ('a', 2)])
json.loads('"a\nb"', strict=False), json.loads("ç".join('""').encode("utf-8-sig")), json.load(io.StringIO("[1]")), json.JSONDecoder().raw_decode('"ç" resto')
#> ('a\nb', 'ç', [1], ('ç', 3))
out = io.StringIO(); json.dump({"a": "é"}, out, ensure_ascii=False); out.getvalue()
#> '{"a": "é"}'
def fault(text):
    try:
        json.loads(text)
    except json.decoder.JSONDecodeError as e:
        return str(e), e.msg, e.pos, e.lineno, e.colno, isinstance(e, ValueError)
for text in ["", "{'a': 1}", '{"ç": 1,}', "[1,]", "[1 2]", '{"a" 1}', '"a', '"a\\', '"\\x"', '"\\u12"', '"a\nb"', "1 2", "01", "1.", "-", "\ufeff1", "[\n tru]", "None"]:
    print(fault(text))
#| ('Expecting value: line 1 column 1 (char 0)', 'Expecting value', 0, 1, 1, True)
#| ('Expecting property name enclosed in double quotes: line 1 column 2 (char 1)', 'Expecting property name enclosed in double quotes', 1, 1, 2, True)
#| ('Expecting property name enclosed in double quotes: line 1 column 9 (char 8)', 'Expecting property name enclosed in double quotes', 8, 1, 9, True)
#| ('Expecting value: line 1 column 4 (char 3)', 'Expecting value', 3, 1, 4, True)
#| ("Expecting ',' delimiter: line 1 column 4 (char 3)", "Expecting ',' delimiter", 3, 1, 4, True)
#| ("Expecting ':' delimiter: line 1 column 6 (char 5)", "Expecting ':' delimiter", 5, 1, 6, True)
#| ('Unterminated string starting at: line 1 column 1 (char 0)', 'Unterminated string starting at', 0, 1, 1, True)
#| ('Unterminated string starting at: line 1 column 1 (char 0)', 'Unterminated string starting at', 0, 1, 1, True)
#| ('Invalid \\escape: line 1 column 2 (char 1)', 'Invalid \\escape', 1, 1, 2, True)
#| ('Invalid \\uXXXX escape: line 1 column 3 (char 2)', 'Invalid \\uXXXX escape', 2, 1, 3, True)
#| ('Invalid control character at: line 1 column 3 (char 2)', 'Invalid control character at', 2, 1, 3, True)
#| ('Extra data: line 1 column 3 (char 2)', 'Extra data', 2, 1, 3, True)
#| ('Extra data: line 1 column 2 (char 1)', 'Extra data', 1, 1, 2, True)
#| ('Extra data: line 1 column 2 (char 1)', 'Extra data', 1, 1, 2, True)
#| ('Expecting value: line 1 column 1 (char 0)', 'Expecting value', 0, 1, 1, True)
#| ('Unexpected UTF-8 BOM (decode using utf-8-sig): line 1 column 1 (char 0)', 'Unexpected UTF-8 BOM (decode using utf-8-sig)', 0, 1, 1, True)
#| ('Expecting value: line 2 column 2 (char 3)', 'Expecting value', 3, 2, 2, True)
#| ('Expecting value: line 1 column 1 (char 0)', 'Expecting value', 0, 1, 1, True)
json.loads(None)
#> TypeError: the JSON object must be str, bytes or bytearray, not NoneType
json.loads({})
#> TypeError: the JSON object must be str, bytes or bytearray, not dict
raise json.JSONDecodeError("ruim", "ação\nx", 5)
#> JSONDecodeError: ruim: line 2 column 1 (char 5)
json.loads("[" * 100000)
#~ RecursionError
json.loads('"\\ud800"')
#! surrogate
