# Written by seed_text.py with seed 1.
import json
json.loads('[{}, [6.971202998909605, 2489254798.046112, true], "\\u0000/\\\\ç"]')
#> [{}, [6.971202998909605, 2489254798.046112, True], '\x00/\\ç']
json.dumps({'çb': -84476711952764177834, '': 2360942583989.2007, 'ç': -58653409863976571859}, ensure_ascii=False)
#> '{"çb": -84476711952764177834, "": 2360942583989.2007, "ç": -58653409863976571859}'
json.dumps(None, sort_keys=True)
#> 'null'
json.loads(']')
#> JSONDecodeError: Expecting value: line 1 column 1 (char 0)
json.loads('[]e')
#> JSONDecodeError: Extra data: line 1 column 3 (char 2)
json.dumps('\x7f😀', ensure_ascii=False)
#> '"\x7f😀"'
json.dumps({'b': 12488078853.233887}, sort_keys=True, separators=(',', ':'))
#> '{"b":12488078853.233887}'
json.dumps(-88146068337771477301, separators=(',', ':'))
#> '-88146068337771477301'
json.loads('{"a"[ [null]}')
#> JSONDecodeError: Expecting ':' delimiter: line 1 column 5 (char 4)
json.loads('"😀\\[u0000\\u0000/"')
#> JSONDecodeError: Invalid \escape: line 1 column 3 (char 2)
json.dumps([None, 928009346370.2996, -81797132748863259904], ensure_ascii=False)
#> '[null, 928009346370.2996, -81797132748863259904]'
json.loads('[{}, null, {"bb": true}]')
#> [{}, None, {'bb': True}]
json.dumps([['a/\x7fç'], 0.27167771130600205], separators=(',', ':'))
#> '[["a/\\u007f\\u00e7"],0.27167771130600205]'
json.loads('[]')
#> []
json.loads('{"ç": ["", "😀"], "çb": {"": 206492692528.60147, "ç": true}\\}')
#> JSONDecodeError: Expecting ',' delimiter: line 1 column 59 (char 58)
json.dumps(None)
#> 'null'
json.dumps([[], None], separators=(',', ':'))
#> '[[],null]'
json.dumps(['😀ç"', [], [5.1505566967376835, None, None]], ensure_ascii=False)
#> '["😀ç\\"", [], [5.1505566967376835, null, null]]'
json.dumps([True, {'çb': None, '': 6412760153803.4795}], indent=' ')
#> '[\n true,\n {\n  "\\u00e7b": null,\n  "": 6412760153803.4795\n }\n]'
json.loads('{"b": true}')
#> {'b': True}
json.dumps({}, sort_keys=True, ensure_ascii=False)
#> '{}'
json.loads('true')
#> True
json.loads('nu{ll')
#> JSONDecodeError: Expecting value: line 1 column 1 (char 0)
json.loads('{\n "": -48190470603447404406\n}')
#> {'': -48190470603447404406}
json.loads('{"": [453]143908.452653]}')
#> JSONDecodeError: Expecting ',' delimiter: line 1 column 11 (char 10)
json.dumps({'çb': {'ç': None}, '': True}, sort_keys=True, ensure_ascii=False)
#> '{"": true, "çb": {"ç": null}}'
json.loads('0}')
#> JSONDecodeError: Extra data: line 1 column 2 (char 1)
json.loads('[0')
#> JSONDecodeError: Expecting ',' delimiter: line 1 column 3 (char 2)
json.loads('"😀aa"')
#> '😀aa'
json.dumps({'': 1.7417293656377907e+19, 'b': True}, indent=0, sort_keys=True)
#> '{\n"": 1.7417293656377907e+19,\n"b": true\n}'
json.dumps('aça')
#> '"a\\u00e7a"'
json.loads('null')
json.dumps('/\x00\n', indent=' ')
#> '"/\\u0000\\n"'
json.dumps([{'': None}], indent=0, sort_keys=True, separators=(',', ':'))
#> '[\n{\n"":null\n}\n]'
json.dumps([{}, [843069329580.9565], None], ensure_ascii=False, separators=(',', ':'))
#> '[{},[843069329580.9565],null]'
json.dumps(26570310672387582196, indent=' ', ensure_ascii=False)
#> '26570310672387582196'
json.loads('{"bç": true}')
#> {'bç': True}
json.loads('7.45579485613632e-08')
#> 7.45579485613632e-08
json.loads('{} ')
#> {}
json.loads('-8189964012639527525')
#> -8189964012639527525
json.loads('[\n -993595{97702649129821\n]')
#> JSONDecodeError: Expecting ',' delimiter: line 2 column 9 (char 10)
json.loads('-63888701448u927538234')
#> JSONDecodeError: Extra data: line 1 column 13 (char 12)
json.loads('{}')
#> {}
json.dumps(72563160070950.53, sort_keys=True, ensure_ascii=False)
#> '72563160070950.53'
json.dumps(None, sort_keys=True)
#> 'null'
json.dumps(None, sort_keys=True, separators=(',', ':'))
#> 'null'
json.loads('{{}')
#> JSONDecodeError: Expecting property name enclosed in double quotes: line 1 column 2 (char 1)
json.loads('5233255"9425674910179')
#> JSONDecodeError: Extra data: line 1 column 8 (char 7)
json.loads('{\n "aa": [\n  true,\n  7.201313947988885e-06\n ],\n "": ""\n}')
#> {'aa': [True, 7.201313947988885e-06], '': ''}
json.dumps([-41240446921811545603], indent=' ', sort_keys=True, ensure_ascii=False, separators=(',', ':'))
#> '[\n -41240446921811545603\n]'
json.dumps(None, separators=(',', ':'))
#> 'null'
json.dumps(43339168569477634381, indent=2, sort_keys=True, ensure_ascii=False, separators=(',', ':'))
#> '43339168569477634381'
json.loads('{\n "bç": [],\n "b": true,\n "ç": []\n}')
#> {'bç': [], 'b': True, 'ç': []}
json.dumps('😀\x00😀a', indent=2, sort_keys=True)
#> '"\\ud83d\\ude00\\u0000\\ud83d\\ude00a"'
json.dumps([], sort_keys=True, separators=(',', ':'))
#> '[]'
json.dumps(True, indent=2, sort_keys=True, separators=(',', ':'))
#> 'true'
json.dumps({'b': True, 'ç': {}})
#> '{"b": true, "\\u00e7": {}}'
json.dumps([2793708065779786678, [6.125476688583699e+19, 449934271.4233995, -1356927014374044924], [69322040066226574316, -28568813409814429077, 6426740805121.201]], indent=0, sort_keys=True, separators=(',', ':'))
#> '[\n2793708065779786678,\n[\n6.125476688583699e+19,\n449934271.4233995,\n-1356927014374044924\n],\n[\n69322040066226574316,\n-28568813409814429077,\n6426740805121.201\n]\n]'
json.dumps([])
#> '[]'
json.dumps({'b': [838178.3530082738]}, ensure_ascii=False)
#> '{"b": [838178.3530082738]}'
json.loads('0.0008948221829874947')
#> 0.0008948221829874947
json.loads('140.30288396237478')
#> 140.30288396237478
json.loads('0.009788790014077013')
#> 0.009788790014077012
json.loads('{"çb": 7.32993987242764e-06}')
#> {'çb': 7.32993987242764e-06}
json.dumps([[152155978544.07147], None])
#> '[[152155978544.07147], null]'
json.loads('[\n {\n  "a": true,\n  "aç": null\n },\n [\n  null,\n  0.0088788796073304,\n  37072022164166349855\n ]\n]')
#> [{'a': True, 'aç': None}, [None, 0.0088788796073304, 37072022164166349855]]
json.loads('{0')
#> JSONDecodeError: Expecting property name enclosed in double quotes: line 1 column 2 (char 1)
json.dumps(None, sort_keys=True, separators=(',', ':'))
#> 'null'
json.loads('nul[l')
#> JSONDecodeError: Expecting value: line 1 column 1 (char 0)
json.loads('1707791942.:3132193')
#> JSONDecodeError: Extra data: line 1 column 11 (char 10)
json.dumps(425793164906.25183, indent=' ', sort_keys=True)
#> '425793164906.25183'
json.loads('[\n [],\n {},\n {\n  "": true,\n  "ab": true\n }\n')
#> JSONDecodeError: Expecting ',' delimiter: line 8 column 1 (char 43)
json.loads('8729282818.917889')
#> 8729282818.917889
json.dumps(True, sort_keys=True)
#> 'true'
json.loads('"\\n\\u0000"')
#> '\n\x00'
json.dumps(71.39108830423692)
#> '71.39108830423692'
json.loads('{"": {"": true, "b": ""}, "b": [], "ç": null}')
#> {'': {'': True, 'b': ''}, 'b': [], 'ç': None}
json.loads('[null, ["\x7f", true], [true]]')
#> [None, ['\x7f', True], [True]]
json.dumps({'aç': True}, indent=0)
#> '{\n"a\\u00e7": true\n}'
json.dumps(9.364163750934362e-09, separators=(',', ':'))
#> '9.364163750934362e-09'
json.loads('tue')
#> JSONDecodeError: Expecting value: line 1 column 1 (char 0)
json.loads('.""')
#> JSONDecodeError: Expecting value: line 1 column 1 (char 0)
json.dumps(19432495277208754871)
#> '19432495277208754871'
json.loads('[\n null,\n {\n  "": null\n },\n [\n  "",\n  true\n ]\n]')
#> [None, {'': None}, ['', True]]
json.loads('[\n [\n  863784369016734365,\n  "\\na\x7fa"\n ],\n null,\n ""\n]')
#> [[863784369016734365, '\na\x7fa'], None, '']
json.loads(']{"ç": -97481373214364102118}]')
#> JSONDecodeError: Expecting value: line 1 column 1 (char 0)
json.dumps({'ça': [], '': {'': True, 'a': True}}, indent=2, separators=(',', ':'))
#> '{\n  "\\u00e7a":[],\n  "":{\n    "":true,\n    "a":true\n  }\n}'
json.dumps({'b': []}, indent=2, separators=(',', ':'))
#> '{\n  "b":[]\n}'
json.dumps(True, sort_keys=True, ensure_ascii=False, separators=(',', ':'))
#> 'true'
json.dumps({'ç': {'çb': '\x7f\n\n', '': 54593750749906029319, 'ç': True}, 'bç': [None]}, indent=' ', ensure_ascii=False)
#> '{\n "ç": {\n  "çb": "\x7f\\n\\n",\n  "": 54593750749906029319,\n  "ç": true\n },\n "bç": [\n  null\n ]\n}'
json.loads('[]')
#> []
json.dumps(40296320265003679368, ensure_ascii=False)
#> '40296320265003679368'
json.dumps({'bç': {'': 264687310114.13794, 'b': 82209853171007684239}}, sort_keys=True)
#> '{"b\\u00e7": {"": 264687310114.13794, "b": 82209853171007684239}}'
json.dumps('"', ensure_ascii=False, separators=(',', ':'))
#> '"\\""'
json.loads('[{"a": 5.581969580065253e-10}]')
#> [{'a': 5.581969580065253e-10}]
json.dumps([8384457692229371480], indent=2, ensure_ascii=False, separators=(',', ':'))
#> '[\n  8384457692229371480\n]'
json.loads('{\n "b": [\n  72464.47804783616,\n  "a",\n  -93335506503137794472\n ],\n "": [\n  2.65-513311914185e+21,\n  "\\""\n ]\n}')
#> JSONDecodeError: Expecting ',' delimiter: line 8 column 7 (char 79)
json.loads('{"": 91583669117192836968}')
#> {'': 91583669117192836968}
json.dumps([[-36232044981128206020, -12805945961235322141, None], [-77484954709564654730, 28507630229183191481]])
#> '[[-36232044981128206020, -12805945961235322141, null], [-77484954709564654730, 28507630229183191481]]'
json.dumps([27885968216.171654], indent=' ', sort_keys=True)
#> '[\n 27885968216.171654\n]'
json.loads('"\\\\"}')
#> JSONDecodeError: Extra data: line 1 column 5 (char 4)
json.loads('"uç"')
#> 'uç'
json.dumps('', separators=(',', ':'))
#> '""'
json.loads('550104034279682.\\4')
#> JSONDecodeError: Extra data: line 1 column 16 (char 15)
json.dumps(None, indent=2, sort_keys=True)
#> 'null'
json.loads('{"ç": {"b": null, "bç": null, "çb": null}, "": {"b": 64676109246136863345, "ç": 402466814149689.0}}')
#> {'ç': {'b': None, 'bç': None, 'çb': None}, '': {'b': 64676109246136863345, 'ç': 402466814149689.0}}
json.loads('13201134916:277480109')
#> JSONDecodeError: Extra data: line 1 column 12 (char 11)
json.loads('{\n "bç": [\n  true,\n  true\n ],\n "": true,\n "a": null\n}')
#> {'bç': [True, True], '': True, 'a': None}
json.loads('{\n "aç": [\n  "\x7f/ç",\n  "\\n",\n  -93204819023635716452\n ],\n "çç": 17651138399308785644\n}')
#> {'aç': ['\x7f/ç', '\n', -93204819023635716452], 'çç': 17651138399308785644}
json.dumps([{}, '\x7fç', {'bç': True, 'a': '\x7f😀', 'ab': True}], ensure_ascii=False, separators=(',', ':'))
#> '[{},"\x7fç",{"bç":true,"a":"\x7f😀","ab":true}]'
json.loads('{"b": {}}')
#> {'b': {}}
json.loads('["\\u0000"a\\\\", -92584386865348708787, null]')
#> JSONDecodeError: Expecting ',' delimiter: line 1 column 10 (char 9)
json.loads('{"b": true, "": 85982983{54168337119}')
#> JSONDecodeError: Expecting ',' delimiter: line 1 column 25 (char 24)
json.dumps({'çb': ['\n\x00\\"', -86170513989317236830, True], '': 9.051559504913624e+16, 'a': None}, ensure_ascii=False)
#> '{"çb": ["\\n\\u0000\\\\\\"", -86170513989317236830, true], "": 9.051559504913624e+16, "a": null}'
json.loads('7.841920901909533e+2]0')
#> JSONDecodeError: Extra data: line 1 column 21 (char 20)
json.dumps({'ba': 4.522849980334959e+17, 'bb': {'aç': 53793506593156581258, '': -64500151735126803436, 'ba': None}, 'ç': {'a': 0.0655390946840507, 'bb': True, '': -22839192834951788072}}, sort_keys=True, separators=(',', ':'))
#> '{"ba":4.522849980334959e+17,"bb":{"":-64500151735126803436,"a\\u00e7":53793506593156581258,"ba":null},"\\u00e7":{"":-22839192834951788072,"a":0.0655390946840507,"bb":true}}'
json.loads('{\n ",": null\n}')
#> {',': None}
json.loads('99708880832452546575')
#> 99708880832452546575
json.dumps({'a': [True, '\x7fa😀"']})
#> '{"a": [true, "\\u007fa\\ud83d\\ude00\\""]}'
json.loads('null')
json.dumps({}, separators=(',', ':'))
#> '{}'
json.loads('{"\n "çç": [\n  "ç"\n ]\n}')
#> JSONDecodeError: Invalid control character at: line 1 column 3 (char 2)
json.loads('[null]')
#> [None]
json.dumps([[-68079125787273595077, 11117285073292865048], [True, True, True], 36046.42406602763], sort_keys=True)
#> '[[-68079125787273595077, 11117285073292865048], [true, true, true], 36046.42406602763]'
json.loads('[-145127750919594}5758, [8.728842857693523e+20]]')
#> JSONDecodeError: Expecting ',' delimiter: line 1 column 18 (char 17)
json.loads('{}')
#> {}
json.dumps([])
#> '[]'
json.dumps({'': '😀a'})
#> '{"": "\\ud83d\\ude00a"}'
json.loads('null')
json.loads('61970-21645672738564')
#> JSONDecodeError: Extra data: line 1 column 6 (char 5)
json.loads('[\n null,\n [\n  null,\n  null\n ],\n 41683603585433107493\n]')
#> [None, [None, None], 41683603585433107493]
json.dumps(None, indent=' ')
#> 'null'
json.loads('true')
#> True
json.loads('[\n -5995561825331529266,\nu {}\n]')
#> JSONDecodeError: Expecting value: line 3 column 1 (char 25)
json.loads('{\n "": {\n  "ba": true,\n  "": 85403435958941646935\n }\n}')
#> {'': {'ba': True, '': 85403435958941646935}}
json.dumps([None, [None, None, 59115423380162670236], {}], sort_keys=True)
#> '[null, [null, null, 59115423380162670236], {}]'
json.loads('"a\x7f \\n/"')
#> 'a\x7f \n/'
json.loads('-74356710900274536938')
#> -74356710900274536938
json.loads('[7.75848758479742e+20, [6.7172718904698e+19], {"aa": null, "b": 137.3966913495095}]')
#> [7.75848758479742e+20, [6.7172718904698e+19], {'aa': None, 'b': 137.3966913495095}]
json.loads('"\\"\\\\u"')
#> '"\\u'
json.dumps({'ba': [], '': [-21028382955564984689], 'çç': '\x00\n😀\n'}, indent=0, sort_keys=True, ensure_ascii=False, separators=(',', ':'))
#> '{\n"":[\n-21028382955564984689\n],\n"ba":[],\n"çç":"\\u0000\\n😀\\n"\n}'
json.loads('"\x7f"')
#> '\x7f'
json.loads('[{"ba": -36332012411853683701, "a": true, "bb": true}, [-3609780u069563924253]]')
#> JSONDecodeError: Expecting ',' delimiter: line 1 column 65 (char 64)
json.loads('"/\\n"')
#> '/\n'
json.dumps([None, 89338743151093458741, {'b': 6.940279432183647e-09}], indent=' ', sort_keys=True, ensure_ascii=False)
#> '[\n null,\n 89338743151093458741,\n {\n  "b": 6.940279432183647e-09\n }\n]'
json.dumps(60.257702364916376, indent=0)
#> '60.257702364916376'
json.loads('[]')
#> []
json.loads('[\n [\n  3228349501013756515\n ],\n null,\n {}\n]')
#> [[3228349501013756515], None, {}]
json.loads('[7.612894324429454e+19]')
#> [7.612894324429454e+19]
json.dumps({}, sort_keys=True, separators=(',', ':'))
#> '{}'
json.loads('[[""], [-60422787869136317768, null]]')
#> [[''], [-60422787869136317768, None]]
json.loads('"\\\\"-')
#> JSONDecodeError: Extra data: line 1 column 5 (char 4)
json.dumps(4.2433691109512474e+18, ensure_ascii=False, separators=(',', ':'))
#> '4.2433691109512474e+18'
json.dumps({'a': '😀\x00ç', 'aa': {'a': 2.13117701459007e+19, '': True}, '': {}}, indent=2, sort_keys=True)
#> '{\n  "": {},\n  "a": "\\ud83d\\ude00\\u0000\\u00e7",\n  "aa": {\n    "": true,\n    "a": 2.13117701459007e+19\n  }\n}'
json.loads('-60531342332295u506069')
#> JSONDecodeError: Extra data: line 1 column 16 (char 15)
json.loads('[][')
#> JSONDecodeError: Extra data: line 1 column 3 (char 2)
json.loads('[{"b": -]1166144770933643107}, {"": 8324739095804665509}]')
#> JSONDecodeError: Expecting value: line 1 column 8 (char 7)
json.loads('{\n "çb": {\n  "": true,\n  "b": true\n },\n "a": null,\n "": [\n  41251035.39285491\n ]\n}')
#> {'çb': {'': True, 'b': True}, 'a': None, '': [41251035.39285491]}
json.dumps([{'bb': 7.420982129610539e-07, 'b': -54269325985289934468}, {'ça': True, 'ç': True}], ensure_ascii=False, separators=(',', ':'))
#> '[{"bb":7.420982129610539e-07,"b":-54269325985289934468},{"ça":true,"ç":true}]'
json.loads('["\\\\/", [965.2458370147002, "\\u0000", -65550626488090159863]]')
#> ['\\/', [965.2458370147002, '\x00', -65550626488090159863]]
json.loads('"\x7f\\u.0000\\u0000"')
#> JSONDecodeError: Invalid \uXXXX escape: line 1 column 4 (char 3)
json.loads('[\n tru\n]')
#> JSONDecodeError: Expecting value: line 2 column 2 (char 3)
json.loads('{\n "": "\\n\\"\\u0000"\n}')
#> {'': '\n"\x00'}
json.loads('{}')
#> {}
json.loads('{"": [true, null, 9.622542053677966e-05], "aa": null}')
#> {'': [True, None, 9.622542053677966e-05], 'aa': None}
json.dumps([None], indent=0, ensure_ascii=False)
#> '[\nnull\n]'
json.dumps([], indent=' ')
#> '[]'
json.loads('5795657588751269113')
#> 5795657588751269113
json.loads('{}')
#> {}
json.loads('[]')
#> []
json.loads(' -88401500442292379412')
#> -88401500442292379412
json.loads('"/😀/"')
#> '/😀/'
json.loads('[{}, true, [null, 17u21171811432692445, "\\n"]]')
#> JSONDecodeError: Expecting ',' delimiter: line 1 column 21 (char 20)
json.loads('nuull')
#> JSONDecodeError: Expecting value: line 1 column 1 (char 0)
json.dumps({}, indent=2, ensure_ascii=False)
#> '{}'
json.loads('{\n "ç": "",\n "b": {\n  "ç": null,\n  "": null\n },\n "ba": {}\n}')
#> {'ç': '', 'b': {'ç': None, '': None}, 'ba': {}}
json.loads('null')
json.dumps([[58299522228178078761], {'ba': -27663660575367325960}])
#> '[[58299522228178078761], {"ba": -27663660575367325960}]'
json.loads('true')
#> True
json.loads('true')
#> True
json.loads('{\n "b": {-  "ça": true,\n  "ba": null\n }\n}')
#> JSONDecodeError: Expecting property name enclosed in double quotes: line 2 column 8 (char 9)
json.dumps({'': {'': 3.808593437564022e-05}}, sort_keys=True)
#> '{"": {"": 3.808593437564022e-05}}'
json.loads('"]ç"')
#> ']ç'
json.dumps('\n', sort_keys=True)
#> '"\\n"'
json.loads('{}')
#> {}
json.loads('tr ue')
#> JSONDecodeError: Expecting value: line 1 column 1 (char 0)
json.dumps({'': {}}, indent=2, ensure_ascii=False)
#> '{\n  "": {}\n}'
json.dumps(['\x00', 72184945725884066627, 4.663883593866968], indent=0, sort_keys=True, ensure_ascii=False)
#> '[\n"\\u0000",\n72184945725884066627,\n4.663883593866968\n]'
json.dumps([[True]], sort_keys=True, separators=(',', ':'))
#> '[[true]]'
json.loads('[\n tre\n]')
#> JSONDecodeError: Expecting value: line 2 column 2 (char 3)
json.loads('"\\\\"')
#> '\\'
json.dumps({'ç': [True, 1.3408396824110103e-10, True], 'bç': -53519566986102908371, 'bb': [93176703984227917321]}, ensure_ascii=False)
#> '{"ç": [true, 1.3408396824110103e-10, true], "bç": -53519566986102908371, "bb": [93176703984227917321]}'
json.dumps({}, sort_keys=True, ensure_ascii=False, separators=(',', ':'))
#> '{}'
json.loads('utrue')
#> JSONDecodeError: Expecting value: line 1 column 1 (char 0)
json.loads('[\n {\n  "": true\n },\n {\n  "": 1.8242297128932784e-06,\n  "a": 81960775223858u59842\n },\n 6.446122205214268e+19\n]')
#> JSONDecodeError: Expecting ',' delimiter: line 7 column 22 (char 74)
json.loads('[[-1704617123996022145], {"aa": 31106960743.358612, "": 58901423660240880519}, [true]]')
#> [[-1704617123996022145], {'aa': 31106960743.358612, '': 58901423660240880519}, [True]]
json.loads('{"çç": [-11124290978505469005, "\\n\\n\\u0000😀"], ",": [null, "\\"\\u0000\\u0000😀", 249.7398475949072], "": "\\u0000😀\x7f"}')
#> {'çç': [-11124290978505469005, '\n\n\x00😀'], ',': [None, '"\x00\x00😀', 249.7398475949072], '': '\x00😀\x7f'}
json.loads('{"ça": 8941154.26779862, "abu": {}, "ç": {"ça": true, "ç": "\\n"}}')
#> {'ça': 8941154.26779862, 'abu': {}, 'ç': {'ça': True, 'ç': '\n'}}
json.loads('[u')
#> JSONDecodeError: Expecting value: line 1 column 2 (char 1)
json.dumps(51155132410738403341, separators=(',', ':'))
#> '51155132410738403341'
json.loads('[{ {}\n]')
#> JSONDecodeError: Expecting property name enclosed in double quotes: line 1 column 4 (char 3)
json.loads('tre')
#> JSONDecodeError: Expecting value: line 1 column 1 (char 0)
json.loads('nuull')
#> JSONDecodeError: Expecting value: line 1 column 1 (char 0)
json.loads(',{}')
#> JSONDecodeError: Expecting value: line 1 column 1 (char 0)
json.loads('[[], {}, 0.6557861711622974]]')
#> JSONDecodeError: Extra data: line 1 column 29 (char 28)
json.dumps([], separators=(',', ':'))
#> '[]'
json.loads('{\n "b": {},\n eaç": 83856174439722370138\n}')
#> JSONDecodeError: Expecting property name enclosed in double quotes: line 3 column 2 (char 13)
json.loads('[{"bb": "\\\\ç\\u0000", "b": 85510039060298646704}, {"a": 10996942844816853295, "b": 1.048082460030776e-10}, ["\\u0000ç\\"", null]]')
#> [{'bb': '\\ç\x00', 'b': 85510039060298646704}, {'a': 10996942844816853295, 'b': 1.048082460030776e-10}, ['\x00ç"', None]]
json.loads('{{}')
#> JSONDecodeError: Expecting property name enclosed in double quotes: line 1 column 2 (char 1)
json.dumps([[None, '"', 15821687284090769075], [None, '😀'], {'ba': None, '': '\\'}], separators=(',', ':'))
#> '[[null,"\\"",15821687284090769075],[null,"\\ud83d\\ude00"],{"ba":null,"":"\\\\"}]'
json.dumps(None, ensure_ascii=False, separators=(',', ':'))
#> 'null'
json.loads('null')
json.loads('[\n null,\n {\n-  "ab": "😀"\n },\n "a\\\\ç"\n]')
#> JSONDecodeError: Expecting property name enclosed in double quotes: line 4 column 1 (char 12)
json.dumps({'': [768497424896227.8], 'ç': [None, 2777846.3314709635]}, indent=0, sort_keys=True)
#> '{\n"": [\n768497424896227.8\n],\n"\\u00e7": [\nnull,\n2777846.3314709635\n]\n}'
json.dumps(True, sort_keys=True)
#> 'true'
json.dumps(None, ensure_ascii=False)
#> 'null'
json.dumps(7226031165359.66, indent=' ', separators=(',', ':'))
#> '7226031165359.66'
json.loads('[\n 0.0006158437402363008\n]')
#> [0.0006158437402363008]
json.loads('null')
json.dumps({'ba': '"', 'a': None}, indent=2)
#> '{\n  "ba": "\\"",\n  "a": null\n}'
json.dumps([{'bç': None}, None], sort_keys=True, separators=(',', ':'))
#> '[{"b\\u00e7":null},null]'
json.dumps('\x7f', indent=2, ensure_ascii=False)
#> '"\x7f"'
json.dumps([[25656892929955313121], ['', -60739890399009552655, '/"a']], indent=' ', sort_keys=True, separators=(',', ':'))
#> '[\n [\n  25656892929955313121\n ],\n [\n  "",\n  -60739890399009552655,\n  "/\\"a"\n ]\n]'
json.dumps([{'ç': '\x7f'}], separators=(',', ':'))
#> '[{"\\u00e7":"\\u007f"}]'
json.dumps('😀', sort_keys=True, ensure_ascii=False)
#> '"😀"'
json.dumps({'ab': [20973389104263663592, None]}, indent=0, sort_keys=True)
#> '{\n"ab": [\n20973389104263663592,\nnull\n]\n}'
json.loads('{\n "b": null,\n "aa": 4.42.061267034396e-08,\n "": true\n}')
#> JSONDecodeError: Expecting ',' delimiter: line 3 column 12 (char 25)
json.dumps({'b': [-15025170650015541929, None], '': 0.00030752772460598897, 'çç': 2.332812427068358e-08}, ensure_ascii=False)
#> '{"b": [-15025170650015541929, null], "": 0.00030752772460598897, "çç": 2.332812427068358e-08}'
json.dumps([], indent=0)
#> '[]'
json.dumps([])
#> '[]'
json.loads('{}')
#> {}
json.dumps(True)
#> 'true'
json.dumps([{'bb': 0.8360312952210058}, '', {'aç': None, 'ç': None}])
#> '[{"bb": 0.8360312952210058}, "", {"a\\u00e7": null, "\\u00e7": null}]'
json.dumps(None, sort_keys=True)
#> 'null'
json.loads('-76431004091564625:862')
#> JSONDecodeError: Extra data: line 1 column 19 (char 18)
json.loads('{\n "çb": 6.5152084396464\\7e-05\n}')
#> JSONDecodeError: Expecting ',' delimiter: line 2 column 23 (char 24)
json.dumps({}, sort_keys=True)
#> '{}'
json.dumps(7979425488314946.0, indent=2, sort_keys=True)
#> '7979425488314946.0'
json.loads('{"b": "", "bb" null, "a": null}')
#> JSONDecodeError: Expecting ':' delimiter: line 1 column 16 (char 15)
json.loads('-729903}2994104896008')
#> JSONDecodeError: Extra data: line 1 column 8 (char 7)
json.loads('[\n [\n  "",\n  25258770.80695539,\n  689800}4.243329147\n ],\n "/"\n]')
#> JSONDecodeError: Expecting ',' delimiter: line 5 column 9 (char 40)
json.loads('[ {}\n]')
#> [{}]
json.loads('5291996626.31685.9')
#> JSONDecodeError: Extra data: line 1 column 17 (char 16)
json.loads('null')
json.dumps([], ensure_ascii=False)
#> '[]'
json.dumps({'': '"\x7f'}, indent=' ')
#> '{\n "": "\\"\\u007f"\n}'
json.loads('{\n "a": {\n  "b": 6.504553560253211e-06,\n  "a": true\n }\n}')
#> {'a': {'b': 6.504553560253211e-06, 'a': True}}
json.loads('-2451007953945260969')
#> -2451007953945260969
json.loads('{')
#> JSONDecodeError: Expecting property name enclosed in double quotes: line 1 column 2 (char 1)
json.loads('true')
#> True
json.loads('{"": [n0ll, null, null]}')
#> JSONDecodeError: Expecting value: line 1 column 7 (char 6)
json.dumps([])
#> '[]'
json.loads('nul[l')
#> JSONDecodeError: Expecting value: line 1 column 1 (char 0)
json.dumps({}, indent=0, sort_keys=True)
#> '{}'
json.dumps(True, indent=' ', sort_keys=True)
#> 'true'
json.dumps([[True, True, None]], separators=(',', ':'))
#> '[[true,true,null]]'
json.dumps({'b': 5190792156779531748, '': {'aa': True}}, indent=0, sort_keys=True, ensure_ascii=False, separators=(',', ':'))
#> '{\n"":{\n"aa":true\n},\n"b":5190792156779531748\n}'
json.loads('[\n [\n  "/a",\n  29193804697321840192\n ],\n :{\n  "b": -14676855369509036117\n }\n]')
#> JSONDecodeError: Expecting value: line 6 column 2 (char 41)
json.dumps({}, sort_keys=True)
#> '{}'
json.dumps({}, ensure_ascii=False, separators=(',', ':'))
#> '{}'
json.loads('{\n "bb": {\n  "ç": "",\n  "çç": true\n },\n "a": {\n  "a": "\\"",\n\\ "aa": true\n }\n}')
#> JSONDecodeError: Expecting property name enclosed in double quotes: line 8 column 1 (char 60)
json.loads('null')
json.dumps({}, ensure_ascii=False, separators=(',', ':'))
#> '{}'
json.loads('[{}]')
#> [{}]
json.loads('{\n "bb": {\n  "": tru ,\n  "ç": 3.531791792864758e+18\n }\n}')
#> JSONDecodeError: Expecting value: line 3 column 7 (char 17)
json.loads('t"ue')
#> JSONDecodeError: Expecting value: line 1 column 1 (char 0)
json.loads('31202.36217233')
#> 31202.36217233
json.dumps([[True, True], 4.920198217221927e+19, {'b': None, '': -18256670704838104648}], sort_keys=True, separators=(',', ':'))
#> '[[true,true],4.920198217221927e+19,{"":-18256670704838104648,"b":null}]'
json.loads('"\\u0000"')
#> '\x00'
json.loads('-"2655735374279022987')
#> JSONDecodeError: Expecting value: line 1 column 1 (char 0)
json.loads('null')
json.dumps('"\\', sort_keys=True)
#> '"\\"\\\\"'
json.loads('[\n [],-\n []\n]')
#> JSONDecodeError: Expecting value: line 2 column 5 (char 6)
json.loads('1.3034835911108546e-07')
#> 1.3034835911108546e-07
json.loads('{\n "": [\n  -99360807676976552485,\n  true\n ]}')
#> {'': [-99360807676976552485, True]}
json.loads('7.658,334754163789e-10')
#> JSONDecodeError: Extra data: line 1 column 6 (char 5)
json.loads('null')
json.loads('true[')
#> JSONDecodeError: Extra data: line 1 column 5 (char 4)
json.dumps(3887617.692352107, sort_keys=True)
#> '3887617.692352107'
json.dumps({'': '\x7f', 'çb': [True, None]}, ensure_ascii=False)
#> '{"": "\x7f", "çb": [true, null]}'
json.loads('0{}')
#> JSONDecodeError: Extra data: line 1 column 2 (char 1)
json.loads('[]{"ba": 117553402500.18976}]')
#> JSONDecodeError: Extra data: line 1 column 3 (char 2)
json.loads('{"bç": true, "b": "", "":[ [true, null, -30209440496446255045]}')
#> JSONDecodeError: Expecting ',' delimiter: line 1 column 63 (char 62)
json.loads('{\n "ç": {\n  "aa": "",\n  "": -15643536588325034076\n },\n "a": {\n  "ab": 22.910081795232784\n },\n "bç": [\n  -65291895303095896890\n ]\n}')
#> {'ç': {'aa': '', '': -15643536588325034076}, 'a': {'ab': 22.910081795232784}, 'bç': [-65291895303095896890]}
json.dumps(True, indent=' ')
#> 'true'
json.dumps({'ç': []}, separators=(',', ':'))
#> '{"\\u00e7":[]}'
json.dumps(None, sort_keys=True)
#> 'null'
json.loads('null')
json.loads('"ç\\\\\\\\u0000/"')
#> 'ç\\\\u0000/'
json.loads('["a", ["/a/", null, 0.0030922802229229984]]')
#> ['a', ['/a/', None, 0.0030922802229229984]]
json.loads('[\n {\n  "": -7271856355250617151,\n  "a": null\n },\n {\n  "": "\\n"\n }\n]')
#> [{'': -7271856355250617151, 'a': None}, {'': '\n'}]
json.dumps([[-57050047322588474231, None, None]], indent=0, ensure_ascii=False, separators=(',', ':'))
#> '[\n[\n-57050047322588474231,\nnull,\nnull\n]\n]'
json.loads('67289988962.23968')
#> 67289988962.23968
json.loads('[\n {\n.  "": null,\n  "ça": "/a\x7f"\n }\n]')
#> JSONDecodeError: Expecting property name enclosed in double quotes: line 3 column 1 (char 5)
json.loads('{"": {"a": 7.205921110819.213e+16, "ça": "\\\\", "aa": true}}')
#> JSONDecodeError: Expecting ',' delimiter: line 1 column 26 (char 25)
json.loads('nul.l')
#> JSONDecodeError: Expecting value: line 1 column 1 (char 0)
json.loads('{\n "": {},\n "ç": [\n  "\\\\\\\\ç"\n ],\n "ba": {\n  "çb": null,\n  "": "\\\\\\u0000\x7f\\\\"\n }\n]')
#> JSONDecodeError: Expecting ',' delimiter: line 10 column 1 (char 79)
json.dumps('ç\x7f\x7fç', sort_keys=True, separators=(',', ':'))
#> '"\\u00e7\\u007f\\u007f\\u00e7"'
json.loads('{\n "": true,\n "ç": {\n  "": null,\n  "ç": "😀\\u0000",\n  "a": 0.0004491526880235862\n }\n}')
#> {'': True, 'ç': {'': None, 'ç': '😀\x00', 'a': 0.0004491526880235862}}
json.dumps({'çb': []})
#> '{"\\u00e7b": []}'
