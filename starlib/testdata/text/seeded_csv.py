# Written by seed_text.py with seed 1.
import csv, io
def written(row, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerow(row)
    return out.getvalue()
list(csv.reader(io.StringIO('\n,",\n "ç"\\', newline=''), quotechar="'", quoting=0))
#> [[], ['', '"', ''], [' "ç"\\']]
written([])
#> '\r\n'
list(csv.reader(io.StringIO(',\n\r\n\\\r\nç"', newline=''), delimiter=' ', quotechar="'", escapechar='\\', doublequote=False, skipinitialspace=True))
#> [[','], [], ['\r'], ['ç"']]
list(csv.reader(io.StringIO('"aa, ,\n ;ç', newline=''), quotechar="'", doublequote=False, skipinitialspace=True))
#> [['"aa', '', ''], [';ç']]
list(csv.reader(io.StringIO('aç\\\\ç', newline=''), delimiter=' ', quotechar="'", escapechar='\\', quoting=5))
#> [['aç\\ç']]
written([], delimiter=';', skipinitialspace=True, strict=True)
#> '\r\n'
list(csv.reader(io.StringIO(' ', newline=''), delimiter=' ', doublequote=False, strict=True, quoting=2))
#> [['', '']]
written([None, '"\'1', ''], escapechar='\\', quoting=3)
#> ',\\"\'1,\r\n'
list(csv.reader(io.StringIO('\n', newline=''), delimiter=' ', quotechar="'", escapechar='\\'))
#> [[]]
written([], skipinitialspace=True, strict=True, quoting=4)
#> '\r\n'
written(['', 'a,\\', ''], delimiter=' ')
#> ' a,\\ \r\n'
written([None, ''], delimiter=' ')
#> ' \r\n'
list(csv.reader(io.StringIO('",\\1ç11a\r\n"', newline=''), delimiter=' ', escapechar='\\', skipinitialspace=True, strict=True))
#> [[',1ç11a\r\n']]
written(['', ';a', 1.5], strict=True)
#> ',;a,1.5\r\n'
written([], escapechar='\\', skipinitialspace=True, quoting=0)
#> '\r\n'
written(['a', 1.5, None], delimiter=';', escapechar='\\', skipinitialspace=True, quoting=0)
#> 'a;1.5;\r\n'
list(csv.reader(io.StringIO('\r\n\r\n1",\n," ,,', newline=''), strict=True, quoting=2))
#> ValueError: could not convert string to float: '1"'
list(csv.reader(io.StringIO('1ç,\r\n', newline=''), escapechar='\\', strict=True, quoting=0))
#> [['1ç', '']]
list(csv.reader(io.StringIO('\n,\n', newline=''), delimiter=';', doublequote=False, skipinitialspace=True))
#> [[], [',']]
list(csv.reader(io.StringIO('\r\n; 1ç,, 1', newline=''), quotechar="'", escapechar='\\', strict=True))
#> [[], ['; 1ç', '', ' 1']]
written([1.5, None, None], escapechar='\\', doublequote=False)
#> '1.5,,\r\n'
list(csv.reader(io.StringIO("\r\na'ççç ", newline=''), delimiter=' ', strict=True))
#> [[], ["a'ççç", '']]
list(csv.reader(io.StringIO('a"\\;\'\nç ', newline=''), quotechar="'", escapechar='\\', doublequote=False, skipinitialspace=True))
#> [['a";\''], ['ç ']]
list(csv.reader(io.StringIO('a,"', newline='')))
#> [['a', '']]
written([1.5, None], quotechar="'", skipinitialspace=True)
#> '1.5,\r\n'
written([], delimiter=' ', escapechar='\\')
#> '\r\n'
written([',ç\\', 1.5, '""'], delimiter=';', quotechar="'", escapechar='\\')
#> ',ç\\\\;1.5;""\r\n'
list(csv.reader(io.StringIO('çaç1a', newline=''), strict=True))
#> [['çaç1a']]
list(csv.reader(io.StringIO(',,\naa', newline=''), skipinitialspace=True, quoting=3))
#> [['', '', ''], ['aa']]
written([], delimiter=' ', escapechar='\\', strict=True, quoting=0)
#> '\r\n'
written([None, 1.5], delimiter=' ', quotechar="'")
#> ' 1.5\r\n'
written([None], delimiter=';', doublequote=False, strict=True)
#> '""\r\n'
list(csv.reader(io.StringIO('\'ç"', newline=''), delimiter=' ', strict=True))
#> [['\'ç"']]
written([], delimiter=' ', escapechar='\\', skipinitialspace=True, strict=True)
#> '\r\n'
list(csv.reader(io.StringIO('"\\ç",a\n\n\'\r\n"\\,,', newline=''), skipinitialspace=True, quoting=5))
#> [['\\ç', 'a'], [], ["'"], ['\\,,']]
list(csv.reader(io.StringIO("\\',,' ", newline=''), escapechar='\\', doublequote=False, skipinitialspace=True))
#> [["'", '', "' "]]
list(csv.reader(io.StringIO('";" ,ç\r\n', newline=''), quotechar="'", escapechar='\\', doublequote=False, skipinitialspace=True, quoting=0))
#> [['";" ', 'ç']]
list(csv.reader(io.StringIO(' \n\r\n\n\r\n\r\n;', newline=''), delimiter=' ', doublequote=False))
#> [['', ''], [], [], [], [], [';']]
written([1.5, None], escapechar='\\', doublequote=False, strict=True, quoting=5)
#> '"1.5",\r\n'
list(csv.reader(io.StringIO("'  \n", newline=''), delimiter=';', quotechar="'", escapechar='\\'))
#> [['  \n']]
written([' ç'], delimiter=';', quotechar="'", doublequote=False)
#> ' ç\r\n'
list(csv.reader(io.StringIO('\\   ,""a\'', newline=''), quotechar="'", escapechar='\\'))
#> [['   ', '""a\'']]
list(csv.reader(io.StringIO('", \n;",ç,ç"\n\r\n\'', newline=''), quotechar="'", skipinitialspace=True, strict=True))
#> Error: unexpected end of data
list(csv.reader(io.StringIO(",,\n\r\n,'ç\r\n1';'", newline=''), delimiter=' ', quotechar="'"))
#> [[',,'], [], [",'ç"], ["1';'"]]
written(['\r\n;', 'a\n'], delimiter=';', strict=True)
#> '"\r\n;";"a\n"\r\n'
list(csv.reader(io.StringIO('ç,;\';,\\"\n",1 ', newline=''), quotechar="'"))
#> [['ç', ";';", '\\"'], ['"', '1 ']]
written(['\\', '', '"'], delimiter=' ', quotechar="'", skipinitialspace=True)
#> '\\ \'\' "\r\n'
written(['\\,"'], doublequote=False, skipinitialspace=True)
#> Error: need to escape, but no escapechar set
list(csv.reader(io.StringIO(' \\,\r\n"\r\na;\',;', newline=''), skipinitialspace=True))
#> [['\\', ''], ["\r\na;',;"]]
list(csv.reader(io.StringIO('1"aa"a,\n,"', newline=''), escapechar='\\'))
#> [['1"aa"a', ''], ['', '']]
written(['', ' ', ',\nç'], escapechar='\\', doublequote=False, skipinitialspace=True, strict=True)
#> ', ,",\nç"\r\n'
list(csv.reader(io.StringIO("\n' '", newline=''), skipinitialspace=True, quoting=0))
#> [[], ["' '"]]
written(['ç"', 1.5], quotechar="'", escapechar='\\', skipinitialspace=True)
#> 'ç",1.5\r\n'
list(csv.reader(io.StringIO(' 1a1"""', newline=''), quotechar="'", strict=True, quoting=2))
#> ValueError: could not convert string to float: ' 1a1"""'
list(csv.reader(io.StringIO('1\r\n\\;"\'\\ç;,\\;\';', newline=''), quotechar="'", escapechar='\\', strict=True))
#> [['1'], [';"\'ç;', ";';"]]
list(csv.reader(io.StringIO('\r\n,ç\',,\\\r\n\r\n \r\n\\"', newline=''), delimiter=' ', doublequote=False, quoting=0))
#> [[], [",ç',,\\"], [], ['', ''], ['\\"']]
written(['', '1a,'], skipinitialspace=True)
#> ',"1a,"\r\n'
written([',', ',', '11,'], delimiter=' ', quotechar="'", strict=True)
#> ', , 11,\r\n'
list(csv.reader(io.StringIO('\r\n1ç","\n,"ç\\', newline=''), quotechar="'", skipinitialspace=True, strict=True))
#> [[], ['1ç"', '"'], ['', '"ç\\']]
list(csv.reader(io.StringIO(',"1"', newline=''), quotechar="'", escapechar='\\'))
#> [['', '"1"']]
written([], quotechar="'", escapechar='\\', doublequote=False, strict=True)
#> '\r\n'
list(csv.reader(io.StringIO('\\ ç', newline=''), doublequote=False, strict=True))
#> [['\\ ç']]
written(['\r\n\r\n'], escapechar='\\', doublequote=False, skipinitialspace=True)
#> '"\r\n\r\n"\r\n'
written([1.5], delimiter=';', escapechar='\\', skipinitialspace=True)
#> '1.5\r\n'
list(csv.reader(io.StringIO(',,\nçç1\'aç,ç""', newline=''), quotechar="'"))
#> [['', '', ''], ["çç1'aç", 'ç""']]
list(csv.reader(io.StringIO('\r\n"\'1a\',\r\nç\\,\\', newline='')))
#> [[], ["'1a',\r\nç\\,\\"]]
list(csv.reader(io.StringIO('ç;,ç', newline=''), delimiter=' ', escapechar='\\', strict=True))
#> [['ç;,ç']]
list(csv.reader(io.StringIO('"', newline=''), quotechar="'", strict=True))
#> [['"']]
list(csv.reader(io.StringIO(';ç,a"ç\\,",', newline=''), delimiter=';', skipinitialspace=True))
#> [['', 'ç,a"ç\\,",']]
list(csv.reader(io.StringIO('\\a1"\'1\';,\r\n\' ', newline=''), quotechar="'", skipinitialspace=True))
#> [['\\a1"\'1\';', ''], [' ']]
list(csv.reader(io.StringIO('"\', "1ç', newline=''), quotechar="'", escapechar='\\', quoting=5))
#> [['"\'', ' "1ç']]
list(csv.reader(io.StringIO('', newline=''), quotechar="'", skipinitialspace=True))
#> []
list(csv.reader(io.StringIO(',\n 1\r\n"1"\n,"1', newline=''), delimiter=' ', quotechar="'", escapechar='\\'))
#> [[','], ['', '1'], ['"1"'], [',"1']]
list(csv.reader(io.StringIO('""1a",\\ a"\\",ç', newline=''), escapechar='\\', skipinitialspace=True, strict=True, quoting=5))
#> Error: ',' expected after '"'
list(csv.reader(io.StringIO('a",\'ç" ,\r\n', newline=''), doublequote=False, skipinitialspace=True, strict=True))
#> [['a"', '\'ç" ', '']]
list(csv.reader(io.StringIO("1\\';,a", newline=''), delimiter=' ', doublequote=False))
#> [["1\\';,a"]]
list(csv.reader(io.StringIO(' ç\n" 1', newline=''), delimiter=';', quoting=4))
#> [[' ç'], [' 1']]
list(csv.reader(io.StringIO(',;', newline=''), delimiter=' ', escapechar='\\', quoting=1))
#> [[',;']]
written(['\';"'], delimiter=' ', skipinitialspace=True)
#> '"\';"""\r\n'
list(csv.reader(io.StringIO(',,1\n,', newline=''), delimiter=' ', doublequote=False))
#> [[',,1'], [',']]
written(['\n\r\n;', 1.5], delimiter=' ', quotechar="'", escapechar='\\')
#> "'\n\r\n;' 1.5\r\n"
written([1.5, 1.5], delimiter=';', skipinitialspace=True, strict=True)
#> '1.5;1.5\r\n'
list(csv.reader(io.StringIO('\\\r\na  \\;', newline=''), doublequote=False))
#> [['\\'], ['a  \\;']]
written(['\\a', '" 1'], quoting=2)
#> '"\\a",""" 1"\r\n'
written(["\r\n' ", ' 1', 'a '])
#> '"\r\n\' ", 1,a \r\n'
list(csv.reader(io.StringIO('ç1,"1\n; \r\n;,,ç', newline=''), escapechar='\\'))
#> [['ç1', '1\n; \r\n;,,ç']]
list(csv.reader(io.StringIO(',"\',,,ç"\\\\', newline=''), doublequote=False))
#> [['', "',,,ç\\\\"]]
written([], delimiter=' ', escapechar='\\')
#> '\r\n'
list(csv.reader(io.StringIO('\'a\'"\r\na\n\n\\;\'1', newline=''), quotechar="'", doublequote=False))
#> [['a"'], ['a'], [], ["\\;'1"]]
written(['', '"'], escapechar='\\', strict=True)
#> ',""""\r\n'
written([',,1', '"', None], quotechar="'")
#> '\',,1\',",\r\n'
list(csv.reader(io.StringIO(';"aa;ç\\a\\', newline=''), quotechar="'", skipinitialspace=True, strict=True, quoting=2))
#> ValueError: could not convert string to float: ';"aa;ç\\a\\'
list(csv.reader(io.StringIO("'\n1", newline=''), delimiter=' ', quotechar="'"))
#> [['\n1']]
written([1.5, None, ';'], delimiter=' ', quotechar="'", escapechar='\\')
#> '1.5  ;\r\n'
list(csv.reader(io.StringIO('aç"', newline=''), delimiter=' ', quotechar="'", skipinitialspace=True, strict=True))
#> [['aç"']]
written([], escapechar='\\')
#> '\r\n'
list(csv.reader(io.StringIO('\';,ç\',\',  ,"', newline=''), escapechar='\\'))
#> [["';", "ç'", "'", '  ', '']]
list(csv.reader(io.StringIO(' aça\r\na', newline=''), delimiter=';', quotechar="'", skipinitialspace=True))
#> [['aça'], ['a']]
written([None, "'"], delimiter=';', escapechar='\\', doublequote=False, strict=True)
#> ";'\r\n"
written(['"', 1.5, ''], delimiter=' ', doublequote=False, strict=True)
#> Error: need to escape, but no escapechar set
list(csv.reader(io.StringIO(',', newline=''), quotechar="'", strict=True, quoting=2))
#> [['', '']]
list(csv.reader(io.StringIO('', newline=''), doublequote=False))
#> []
written([1.5], delimiter=' ', escapechar='\\', strict=True)
#> '1.5\r\n'
list(csv.reader(io.StringIO('1,aa1ça"', newline=''), strict=True))
#> [['1', 'aa1ça"']]
written(['1"'], quotechar="'", escapechar='\\', strict=True)
#> '1"\r\n'
written(['', ';,'], delimiter=';', doublequote=False, quoting=3)
#> Error: need to escape, but no escapechar set
written([';', None], delimiter=' ', quotechar="'", escapechar='\\')
#> '; \r\n'
list(csv.reader(io.StringIO(' ç,ç\n", \na\r\n', newline=''), doublequote=False))
#> [[' ç', 'ç'], [', \na\r\n']]
written(['', ',,\n', ',,"'], quotechar="'", escapechar='\\')
#> ',\',,\n\',\',,"\'\r\n'
list(csv.reader(io.StringIO(',\r\n"\n,"\'', newline=''), delimiter=';', quotechar="'", escapechar='\\', skipinitialspace=True))
#> [[','], ['"'], [',"\'']]
list(csv.reader(io.StringIO(',\r\n,"', newline=''), delimiter=' ', quotechar="'", strict=True))
#> [[','], [',"']]
list(csv.reader(io.StringIO('a', newline=''), delimiter=';', strict=True))
#> [['a']]
list(csv.reader(io.StringIO(',," \r\n \n', newline=''), escapechar='\\', doublequote=False, quoting=0))
#> [['', '', ' \r\n \n']]
list(csv.reader(io.StringIO('ç', newline=''), escapechar='\\', skipinitialspace=True, strict=True))
#> [['ç']]
list(csv.reader(io.StringIO('"\r\n\'\\\r\naa', newline=''), delimiter=' ', quotechar="'", escapechar='\\'))
#> [['"'], ['\r\naa']]
written([], delimiter=' ', quoting=0)
#> '\r\n'
list(csv.reader(io.StringIO('"\n\\,1" ;;", ', newline=''), quotechar="'"))
#> [['"'], ['\\', '1" ;;"', ' ']]
list(csv.reader(io.StringIO(' ,; ', newline=''), escapechar='\\', doublequote=False, quoting=0))
#> [[' ', '; ']]
written([None, 1.5, ''], escapechar='\\', doublequote=False, skipinitialspace=True, strict=True)
#> ',1.5,\r\n'
list(csv.reader(io.StringIO(' \r\n";; \r\n,,\\ç', newline=''), escapechar='\\', strict=True))
#> Error: unexpected end of data
list(csv.reader(io.StringIO(';1\\"\'\n1 ,\r\n"\r\n', newline=''), doublequote=False, skipinitialspace=True, strict=True, quoting=0))
#> Error: unexpected end of data
written([], quotechar="'", skipinitialspace=True, strict=True, quoting=0)
#> '\r\n'
list(csv.reader(io.StringIO('1', newline=''), delimiter=' ', escapechar='\\'))
#> [['1']]
list(csv.reader(io.StringIO('a\n"\r\n   \\;\'\n"', newline=''), quotechar="'"))
#> [['a'], ['"'], ["   \\;'"], ['"']]
written(['ç', 1.5, None], quotechar="'", doublequote=False, strict=True)
#> 'ç,1.5,\r\n'
list(csv.reader(io.StringIO('1,\'""\n \n\r\n\\', newline=''), delimiter=';', escapechar='\\', strict=True, quoting=1))
#> Error: unexpected end of data
list(csv.reader(io.StringIO(';', newline=''), quotechar="'", skipinitialspace=True, strict=True))
#> [[';']]
written([], delimiter=' ', quotechar="'", escapechar='\\', doublequote=False, skipinitialspace=True)
#> '\r\n'
list(csv.reader(io.StringIO(';;ça', newline=''), delimiter=';', escapechar='\\', skipinitialspace=True, quoting=5))
#> [['', '', 'ça']]
list(csv.reader(io.StringIO('",a; ', newline='')))
#> [[',a; ']]
list(csv.reader(io.StringIO('ç "\\', newline=''), quotechar="'", escapechar='\\', doublequote=False, skipinitialspace=True, quoting=3))
#> [['ç "\n']]
written([])
#> '\r\n'
list(csv.reader(io.StringIO(' ""\\ ', newline=''), skipinitialspace=True, strict=True))
#> Error: ',' expected after '"'
list(csv.reader(io.StringIO(",' ,';,", newline=''), delimiter=';', escapechar='\\', doublequote=False, strict=True))
#> [[",' ,'", ',']]
list(csv.reader(io.StringIO('"\\";\'\n ,\n\nç,ç', newline=''), delimiter=';', doublequote=False, skipinitialspace=True, strict=True))
#> [['\\', "'"], [','], [], ['ç,ç']]
list(csv.reader(io.StringIO('1 \\,\n', newline=''), delimiter=' ', skipinitialspace=True))
#> [['1', '\\,']]
list(csv.reader(io.StringIO('\n  "', newline=''), quotechar="'", escapechar='\\', skipinitialspace=True, strict=True))
#> [[], ['"']]
list(csv.reader(io.StringIO('"""\n;,\r\n;\'', newline=''), strict=True))
#> Error: unexpected end of data
list(csv.reader(io.StringIO(',', newline=''), delimiter=';', escapechar='\\'))
#> [[',']]
written([], delimiter=' ', quotechar="'", skipinitialspace=True, quoting=4)
#> '\r\n'
list(csv.reader(io.StringIO('", ,', newline=''), delimiter=';', escapechar='\\', doublequote=False))
#> [[', ,']]
written([], escapechar='\\')
#> '\r\n'
list(csv.reader(io.StringIO('\r\n\n" \\\'', newline=''), delimiter=' ', quotechar="'", doublequote=False))
#> [[], [], ['"', "\\'"]]
list(csv.reader(io.StringIO("1'\\,a'", newline=''), doublequote=False, skipinitialspace=True))
#> [["1'\\", "a'"]]
written([1.5], delimiter=' ', doublequote=False, skipinitialspace=True)
#> '1.5\r\n'
list(csv.reader(io.StringIO('";"\n"ç1"', newline=''), delimiter=' ', skipinitialspace=True, quoting=1))
#> [[';'], ['ç1']]
list(csv.reader(io.StringIO('"\n\\\n,\r\n\r\n"\\,;,"', newline=''), delimiter=';', strict=True))
#> Error: ';' expected after '"'
written(['', 'a\r\n', 1.5], doublequote=False, strict=True, quoting=0)
#> ',"a\r\n",1.5\r\n'
list(csv.reader(io.StringIO(',,"\'a ""ç""', newline=''), delimiter=' '))
#> [[',,"\'a', 'ç""']]
list(csv.reader(io.StringIO(';,1";\'\n"a, ', newline=''), doublequote=False, quoting=4))
#> [[';', '1";\''], ['a, ']]
written(['","'], delimiter=' ', escapechar='\\', skipinitialspace=True)
#> '""","""\r\n'
written(['\r\n', ',', ''], quotechar="'", doublequote=False, skipinitialspace=True, strict=True)
#> "'\r\n',',',\r\n"
list(csv.reader(io.StringIO(' ç"1\nça', newline=''), delimiter=' ', quotechar="'", escapechar='\\', doublequote=False))
#> [['', 'ç"1'], ['ça']]
written(['\n\nç'], quoting=4)
#> '"\n\nç"\r\n'
list(csv.reader(io.StringIO(';a\n"\n\n\r\n', newline=''), quotechar="'", escapechar='\\', doublequote=False))
#> [[';a'], ['"'], [], []]
written([''], quotechar="'", strict=True)
#> "''\r\n"
list(csv.reader(io.StringIO('ç"a;, \'\\ç\\', newline=''), delimiter=';', escapechar='\\', doublequote=False, skipinitialspace=True))
#> [['ç"a', ", 'ç\n"]]
written([], quotechar="'", escapechar='\\', strict=True)
#> '\r\n'
list(csv.reader(io.StringIO(',', newline=''), quotechar="'", escapechar='\\', doublequote=False))
#> [['', '']]
written(['"'])
#> '""""\r\n'
list(csv.reader(io.StringIO('\\",a\\1', newline=''), skipinitialspace=True, strict=True))
#> [['\\"', 'a\\1']]
list(csv.reader(io.StringIO(' ', newline=''), delimiter=';', doublequote=False, quoting=1))
#> [[' ']]
list(csv.reader(io.StringIO(' ', newline=''), quotechar="'", escapechar='\\'))
#> [[' ']]
written([1.5], escapechar='\\', skipinitialspace=True)
#> '1.5\r\n'
written(['', '"ç'], quotechar="'")
#> ',"ç\r\n'
list(csv.reader(io.StringIO('', newline=''), quotechar="'", doublequote=False))
#> []
written([1.5, '1', ' \r\n\\'], quotechar="'", strict=True, quoting=5)
#> "'1.5','1',' \r\n\\'\r\n"
list(csv.reader(io.StringIO(';;\nç\\ç"a1,; ;', newline=''), delimiter=' ', strict=True, quoting=1))
#> [[';;'], ['ç\\ç"a1,;', ';']]
list(csv.reader(io.StringIO("'\n", newline=''), quotechar="'", doublequote=False, skipinitialspace=True, strict=True))
#> Error: unexpected end of data
written([], skipinitialspace=True)
#> '\r\n'
written([1.5, 'ç'], delimiter=';', quotechar="'", doublequote=False, skipinitialspace=True)
#> '1.5;ç\r\n'
written([' ', '1', None], skipinitialspace=True)
#> ' ,1,\r\n'
written([';\n', 1.5, ''], quotechar="'", escapechar='\\', doublequote=False)
#> "';\n',1.5,\r\n"
written([], quotechar="'", doublequote=False, skipinitialspace=True)
#> '\r\n'
written(["a'1"], skipinitialspace=True, quoting=1)
#> '"a\'1"\r\n'
list(csv.reader(io.StringIO('\r\n,,a1a', newline=''), delimiter=' ', strict=True))
#> [[], [',,a1a']]
list(csv.reader(io.StringIO('"a\n\'', newline=''), delimiter=' ', quotechar="'", skipinitialspace=True))
#> [['"a'], ['']]
written([None], skipinitialspace=True)
#> '""\r\n'
written(['",\\', "''", 1.5], delimiter=';', quotechar="'", quoting=0)
#> '",\\;\'\'\'\'\'\';1.5\r\n'
list(csv.reader(io.StringIO('\\,\\\\"\'a1', newline=''), escapechar='\\', strict=True))
#> [[',\\"\'a1']]
list(csv.reader(io.StringIO('ç\n",,, ,\n\\', newline='')))
#> [['ç'], [',,, ,\n\\']]
list(csv.reader(io.StringIO("'ç'';ç;", newline=''), escapechar='\\'))
#> [["'ç'';ç;"]]
written([';'])
#> ';\r\n'
list(csv.reader(io.StringIO('ç', newline=''), delimiter=';', escapechar='\\', skipinitialspace=True, quoting=4))
#> [['ç']]
list(csv.reader(io.StringIO('a \r\n\\1\r\n\\a\'"1', newline='')))
#> [['a '], ['\\1'], ['\\a\'"1']]
list(csv.reader(io.StringIO('\n\'ç,,\r\n\r\nçç"', newline=''), quotechar="'", strict=True, quoting=2))
#> Error: unexpected end of data
written(["\\'1", 1.5], quotechar="'", escapechar='\\', quoting=0)
#> "'\\\\''1',1.5\r\n"
written([';', ''], escapechar='\\', doublequote=False, skipinitialspace=True, quoting=3)
#> ';,\r\n'
list(csv.reader(io.StringIO('1"çç"\',', newline=''), delimiter=';', quotechar="'", escapechar='\\'))
#> [['1"çç"\',']]
list(csv.reader(io.StringIO(',,"1\\ç1",;a\\ç', newline=''), quoting=1))
#> [['', '', '1\\ç1', ';a\\ç']]
list(csv.reader(io.StringIO(' \\\n', newline=''), skipinitialspace=True, strict=True, quoting=1))
#> [['\\']]
list(csv.reader(io.StringIO('\r\n\n\r\n,1 \\\'";', newline=''), skipinitialspace=True, strict=True))
#> [[], [], [], ['', '1 \\\'";']]
written(['\r\naa', 'a'], delimiter=' ', doublequote=False, strict=True, quoting=1)
#> '"\r\naa" "a"\r\n'
list(csv.reader(io.StringIO(",ç'\n ,1 ", newline=''), delimiter=' ', strict=True))
#> [[",ç'"], ['', ',1', '']]
list(csv.reader(io.StringIO('\\, ;,ç1\n,', newline='')))
#> [['\\', ' ;', 'ç1'], ['', '']]
list(csv.reader(io.StringIO(';\n"', newline=''), quotechar="'", escapechar='\\', doublequote=False))
#> [[';'], ['"']]
list(csv.reader(io.StringIO(';\r\nçç"\\,', newline=''), delimiter=' ', doublequote=False))
#> [[';'], ['çç"\\,']]
list(csv.reader(io.StringIO('; "",\'\r\nç a;', newline=''), quotechar="'", escapechar='\\', strict=True))
#> Error: unexpected end of data
list(csv.reader(io.StringIO(';"1\\;,', newline=''), quotechar="'", doublequote=False))
#> [[';"1\\;', '']]
list(csv.reader(io.StringIO('çç\r\nç,1\n ;"', newline=''), escapechar='\\', strict=True))
#> [['çç'], ['ç', '1'], [' ;"']]
list(csv.reader(io.StringIO(',\'""ç\n" ', newline=''), quoting=3))
#> [['', '\'""ç'], ['" ']]
written(['; \\'], delimiter=' ', quotechar="'", quoting=3)
#> Error: need to escape, but no escapechar set
list(csv.reader(io.StringIO(' \\, "11,', newline=''), doublequote=False))
#> [[' \\', ' "11', '']]
list(csv.reader(io.StringIO('" ,ç\\,aç', newline=''), delimiter=' ', skipinitialspace=True))
#> [[' ,ç\\,aç']]
written([' ', "1'", "'"], strict=True)
#> " ,1','\r\n"
written(['\r\nç,'], delimiter=';', escapechar='\\', doublequote=False, strict=True)
#> '"\r\nç,"\r\n'
written(['', '\r\n'], skipinitialspace=True)
#> ',"\r\n"\r\n'
list(csv.reader(io.StringIO('\n\naa;\r\n\r\n\\ç\r\n1,', newline=''), escapechar='\\', skipinitialspace=True))
#> [[], [], ['aa;'], [], ['ç'], ['1', '']]
written([], delimiter=';', escapechar='\\', skipinitialspace=True, strict=True)
#> '\r\n'
list(csv.reader(io.StringIO('1\r\n;\r\n,\r\n;,,', newline=''), escapechar='\\', strict=True, quoting=3))
#> [['1'], [';'], ['', ''], [';', '', '']]
list(csv.reader(io.StringIO('', newline=''), delimiter=';', skipinitialspace=True, quoting=1))
#> []
written(['1"\n', ';çç', 1.5], doublequote=False, quoting=2)
#> Error: need to escape, but no escapechar set
written(['a\n"', 1.5], quotechar="'", doublequote=False, skipinitialspace=True, strict=True, quoting=1)
#> '\'a\n"\',\'1.5\'\r\n'
list(csv.reader(io.StringIO(' ,1\',;\'\' "\'\'', newline='')))
#> [[' ', "1'", ';\'\' "\'\'']]
list(csv.reader(io.StringIO('', newline=''), delimiter=';', escapechar='\\', strict=True))
#> []
list(csv.reader(io.StringIO('a";,\n\r\n', newline=''), delimiter=';', quotechar="'", doublequote=False, skipinitialspace=True, strict=True, quoting=0))
#> [['a"', ','], []]
list(csv.reader(io.StringIO('\\,', newline=''), quotechar="'"))
#> [['\\', '']]
list(csv.reader(io.StringIO("'''", newline=''), escapechar='\\', doublequote=False))
#> [["'''"]]
list(csv.reader(io.StringIO("1 ç,'\r\n,;',", newline=''), quotechar="'", escapechar='\\', doublequote=False, skipinitialspace=True, quoting=4))
#> [['1 ç', '\r\n,;', '']]
list(csv.reader(io.StringIO("'1;'ç11\\,", newline='')))
#> [["'1;'ç11\\", '']]
list(csv.reader(io.StringIO("a,';", newline='')))
#> [['a', "';"]]
list(csv.reader(io.StringIO(',\'\r\n,",\r\n;1\n', newline=''), delimiter=' ', skipinitialspace=True))
#> [[",'"], [',",'], [';1']]
list(csv.reader(io.StringIO('\\,\\ça\\1', newline=''), quotechar="'", escapechar='\\', doublequote=False, skipinitialspace=True, strict=True))
#> [[',ça1']]
list(csv.reader(io.StringIO(',,\'\\,ç\'\r\n"', newline=''), delimiter=' ', doublequote=False, quoting=3))
#> [[",,'\\,ç'"], ['"']]
written(['\n,'], delimiter=';', quoting=0)
#> '"\n,"\r\n'
written(['a', 1.5], escapechar='\\', doublequote=False)
#> 'a,1.5\r\n'
list(csv.reader(io.StringIO(",'", newline=''), delimiter=';', doublequote=False))
#> [[",'"]]
list(csv.reader(io.StringIO('"\\"  ', newline=''), quotechar="'", escapechar='\\', doublequote=False, skipinitialspace=True, strict=True))
#> [['""  ']]
written([1.5], delimiter=';', skipinitialspace=True, strict=True)
#> '1.5\r\n'
list(csv.reader(io.StringIO('1\r\n"\n,', newline=''), delimiter=';', escapechar='\\', doublequote=False))
#> [['1'], ['\n,']]
list(csv.reader(io.StringIO('" \'', newline=''), delimiter=' ', doublequote=False, skipinitialspace=True, strict=True, quoting=4))
#> Error: unexpected end of data
list(csv.reader(io.StringIO('\r\n"1\n1,\'1", \',a', newline=''), escapechar='\\', strict=True, quoting=4))
#> [[], ["1\n1,'1", " '", 'a']]
written(['"', None], quotechar="'", escapechar='\\', skipinitialspace=True, strict=True)
#> '",\r\n'
list(csv.reader(io.StringIO('\nç,"', newline=''), delimiter=' ', quotechar="'"))
#> [[], ['ç,"']]
written([], delimiter=' ', escapechar='\\', doublequote=False, strict=True, quoting=4)
#> '\r\n'
written(['\r\n"'], doublequote=False, skipinitialspace=True, quoting=5)
#> Error: need to escape, but no escapechar set
written([], delimiter=';', quoting=2)
#> '\r\n'
list(csv.reader(io.StringIO(',\\ ', newline=''), delimiter=' ', escapechar='\\', skipinitialspace=True))
#> [[', ']]
written(['ç'], escapechar='\\', skipinitialspace=True, quoting=2)
#> '"ç"\r\n'
written([''], quotechar="'", quoting=5)
#> "''\r\n"
written([], quotechar="'")
#> '\r\n'
written(['"', '1ç '], quoting=2)
#> '"""","1ç "\r\n'
written(['', ' ', None], escapechar='\\', skipinitialspace=True, strict=True, quoting=4)
#> '""," ",\r\n'
written(['\r\n;\n', 1.5], escapechar='\\', skipinitialspace=True, strict=True)
#> '"\r\n;\n",1.5\r\n'
written([], quotechar="'", quoting=5)
#> '\r\n'
list(csv.reader(io.StringIO('ç";;', newline=''), delimiter=';', quotechar="'", doublequote=False))
#> [['ç"', '', '']]
written([';', '', None], quotechar="'", doublequote=False, skipinitialspace=True, strict=True)
#> ';,,\r\n'
list(csv.reader(io.StringIO('1"""1;\n"\',"', newline=''), strict=True))
#> [['1"""1;'], ["',"]]
list(csv.reader(io.StringIO(' ,', newline=''), delimiter=' ', escapechar='\\', quoting=1))
#> [['', ',']]
list(csv.reader(io.StringIO('ç",\nç1;"  1,\\', newline='')))
#> [['ç"', ''], ['ç1;"  1', '\\']]
list(csv.reader(io.StringIO('\\"a\'\r\n"\'\r\n\' \r\n;\\', newline=''), delimiter=' ', escapechar='\\', doublequote=False))
#> [['"a\''], ["'\r\n' \r\n;\n"]]
list(csv.reader(io.StringIO('\r\n\',1a1"\r\n,\n1', newline='')))
#> [[], ["'", '1a1"'], ['', ''], ['1']]
list(csv.reader(io.StringIO('', newline=''), quotechar="'", escapechar='\\', doublequote=False))
#> []
list(csv.reader(io.StringIO('1;\';\\"1 \'a\'', newline=''), delimiter=';', skipinitialspace=True, quoting=0))
#> [['1', "'", '\\"1 \'a\'']]
list(csv.reader(io.StringIO("a1\r\n\\ça;a\r\n ';1a", newline=''), delimiter=';', escapechar='\\', skipinitialspace=True, strict=True))
#> [['a1'], ['ça', 'a'], ["'", '1a']]
list(csv.reader(io.StringIO('ç11 ç\n', newline=''), delimiter=';', quotechar="'", escapechar='\\', quoting=3))
#> [['ç11 ç']]
written([], quotechar="'")
#> '\r\n'
list(csv.reader(io.StringIO('\r\n aa;,,ç \\"ç;', newline=''), delimiter=' ', escapechar='\\', quoting=5))
#> [[], ['', 'aa;,,ç', '"ç;']]
list(csv.reader(io.StringIO(" \r\n1\n' \\", newline=''), doublequote=False, skipinitialspace=True))
#> [[''], ['1'], ["' \\"]]
list(csv.reader(io.StringIO('\n11"; ', newline=''), quotechar="'", strict=True))
#> [[], ['11"; ']]
list(csv.reader(io.StringIO('"\\\'a"ç",\'\n', newline=''), strict=True))
#> Error: ',' expected after '"'
list(csv.reader(io.StringIO(',\nç\r\n"\'çaç', newline=''), doublequote=False, quoting=2))
#> ValueError: could not convert string to float: 'ç'
list(csv.reader(io.StringIO('\n', newline=''), delimiter=' ', quotechar="'", escapechar='\\', doublequote=False))
#> [[]]
written([1.5], delimiter=' ', doublequote=False)
#> '1.5\r\n'
written([1.5], delimiter=';', skipinitialspace=True, strict=True, quoting=2)
#> '1.5\r\n'
list(csv.reader(io.StringIO('ç"', newline=''), quotechar="'", escapechar='\\', doublequote=False, strict=True))
#> [['ç"']]
list(csv.reader(io.StringIO(';\' ç"\n\'\r\n\'', newline=''), delimiter=';', escapechar='\\', strict=True))
#> [['', '\' ç"'], ["'"], ["'"]]
written(['1,', '""'])
#> '"1,",""""""\r\n'
written(['"', '', ''], skipinitialspace=True)
#> '"""",,\r\n'
list(csv.reader(io.StringIO('"\'"a\'1\'\na', newline=''), strict=True))
#> Error: ',' expected after '"'
written([','], quotechar="'", doublequote=False)
#> "','\r\n"
list(csv.reader(io.StringIO('', newline=''), doublequote=False, strict=True))
#> []
written([1.5], skipinitialspace=True)
#> '1.5\r\n'
list(csv.reader(io.StringIO('ça\\"', newline=''), quotechar="'", escapechar='\\', doublequote=False, skipinitialspace=True, strict=True))
#> [['ça"']]
list(csv.reader(io.StringIO('"', newline=''), strict=True))
#> Error: unexpected end of data
written(['11'], quotechar="'", skipinitialspace=True)
#> '11\r\n'
list(csv.reader(io.StringIO('  \r\n', newline=''), quotechar="'", escapechar='\\'))
#> [['  ']]
list(csv.reader(io.StringIO('"\\ça;\n11\r\n,"11ç', newline=''), delimiter=';', doublequote=False, strict=True, quoting=5))
#> [['\\ça;\n11\r\n,11ç']]
list(csv.reader(io.StringIO('ç', newline=''), delimiter=';', quotechar="'", doublequote=False))
#> [['ç']]
list(csv.reader(io.StringIO('', newline=''), delimiter=';', quoting=2))
#> []
list(csv.reader(io.StringIO("'ç", newline=''), skipinitialspace=True, strict=True))
#> [["'ç"]]
written([None, None, '\\'], delimiter=';', skipinitialspace=True)
#> ';;\\\r\n'
list(csv.reader(io.StringIO(',\r\n\n1\\', newline=''), skipinitialspace=True))
#> [['', ''], [], ['1\\']]
written([','], doublequote=False)
#> '","\r\n'
list(csv.reader(io.StringIO('\'ça\n;\r\n,"a\',', newline=''), quoting=0))
#> [["'ça"], [';'], ['', "a',"]]
list(csv.reader(io.StringIO('1\r\n"\n1\n', newline=''), quotechar="'", doublequote=False))
#> [['1'], ['"'], ['1']]
list(csv.reader(io.StringIO(',\\;', newline=''), delimiter=';', doublequote=False, strict=True))
#> [[',\\', '']]
written([], delimiter=' ', doublequote=False, skipinitialspace=True)
#> '\r\n'
list(csv.reader(io.StringIO(",'\\1;; ,", newline=''), delimiter=';', escapechar='\\', doublequote=False, skipinitialspace=True))
#> [[",'1", '', ',']]
written(['\r\n\\a', '\n"'], quoting=5)
#> '"\r\n\\a","\n"""\r\n'
list(csv.reader(io.StringIO('\n"', newline=''), quoting=4))
#> [[], ['']]
list(csv.reader(io.StringIO('\r\n"";1\'\\a11', newline=''), delimiter=';', quotechar="'", skipinitialspace=True, strict=True))
#> [[], ['""', "1'\\a11"]]
written([',,'], quotechar="'", escapechar='\\', doublequote=False, strict=True)
#> "',,'\r\n"
written(['""', ';"'], delimiter=' ', escapechar='\\', doublequote=False, skipinitialspace=True, strict=True)
#> '\\"\\" ;\\"\r\n'
list(csv.reader(io.StringIO('"\n;,\r\n', newline=''), quotechar="'", strict=True))
#> [['"'], [';', '']]
list(csv.reader(io.StringIO('\r\n\r\n1a\r\n\\",\\;a"', newline=''), delimiter=' ', escapechar='\\', skipinitialspace=True, strict=True, quoting=2))
#> ValueError: could not convert string to float: '1a'
written(['",', 1.5], doublequote=False, strict=True)
#> Error: need to escape, but no escapechar set
list(csv.reader(io.StringIO('1,', newline=''), quotechar="'", doublequote=False, quoting=1))
#> [['1', '']]
list(csv.reader(io.StringIO('\r\n1a\r\n1  ç,\r\n\\"a', newline=''), escapechar='\\', skipinitialspace=True, quoting=1))
#> [[], ['1a'], ['1  ç', ''], ['"a']]
list(csv.reader(io.StringIO('\r\n1ç\nç', newline=''), delimiter=' '))
#> [[], ['1ç'], ['ç']]
