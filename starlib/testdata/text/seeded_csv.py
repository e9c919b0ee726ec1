# Written by seed_text.py with seed 1.
import csv, io
def sniffed(sample, delimiters):
    d = csv.Sniffer().sniff(sample, delimiters)
    return d.delimiter, d.quotechar, d.doublequote, d.skipinitialspace, d.lineterminator, d.quoting, d.escapechar
def written(row, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerow(row)
    return out.getvalue()
written([',\n '], quotechar="'", quoting=0)
#> "',\n '\r\n"
list(csv.reader(io.StringIO(',,,\\', newline=''), delimiter=' ', quotechar="'", quoting=4))
#> [[',,,\\']]
list(csv.reader(io.StringIO('"çç1 \\" ;"\\"', newline=''), delimiter=' ', quotechar="'", doublequote=False))
#> [['"çç1', '\\"', ';"\\"']]
written([None, 1.5, 'aç'], delimiter=';', quotechar="'", doublequote=False, strict=True)
#> ';1.5;aç\r\n'
written([], quotechar="'", strict=True, quoting=5)
#> '\r\n'
written([';,', 1.5], delimiter=' ', doublequote=False, strict=True, quoting=2)
#> '";," 1.5\r\n'
list(csv.reader(io.StringIO('\n \\a ;,ç,\\\r\n\n\n', newline=''), quoting=0))
#> [[], [' \\a ;', 'ç', '\\'], [], []]
written([' \r\n\n'], delimiter=';', strict=True)
#> '" \r\n\n"\r\n'
written(['\\a ', 'a,\\', ''], delimiter=' ', quotechar="'", doublequote=False)
#> "'\\a ' a,\\ \r\n"
list(csv.reader(io.StringIO("1\\a'a", newline=''), delimiter=' '))
#> [["1\\a'a"]]
list(csv.reader(io.StringIO('",\\1ç11a\r\n"', newline=''), quotechar="'", doublequote=False, strict=True, quoting=1))
#> [['"', '\\1ç11a'], ['"']]
written([], strict=True)
#> '\r\n'
list(csv.reader(io.StringIO('\r\n', newline=''), escapechar='\\'))
#> [[]]
written([], delimiter=' ', escapechar='\\', skipinitialspace=True)
#> '\r\n'
list(csv.reader(io.StringIO(',\r\n,,', newline=''), quotechar="'", doublequote=False, strict=True))
#> [['', ''], ['', '', '']]
written([',\n,'], delimiter=' ', escapechar='\\', strict=True, quoting=2)
#> '",\n,"\r\n'
written([None], quotechar="'", doublequote=False)
#> "''\r\n"
list(csv.reader(io.StringIO(',",\n,\n \'', newline=''), delimiter=' ', escapechar='\\', quoting=0))
#> [[',",'], [','], ['', "'"]]
list(csv.reader(io.StringIO('ç,', newline=''), delimiter=';', quotechar="'", skipinitialspace=True))
#> [['ç,']]
written([1.5, None, None], delimiter=';', doublequote=False, skipinitialspace=True)
#> '1.5;;\r\n'
sniffed('\t\r\n\ta1\r\n1\tçç\r\n\t.\r\n\tç.a\r\n\t1.1\r\n1a\taa\r\n\t1.\r\n\t1.a\r\n.ç\taç.', '\t;,')
#> ('\t', '"', False, False, '\r\n', 0, None)
written([], quotechar="'", escapechar='\\', doublequote=False, skipinitialspace=True)
#> '\r\n'
list(csv.reader(io.StringIO("ç\\'a", newline=''), delimiter=';', quotechar="'", escapechar='\\'))
#> [["ç'a"]]
list(csv.reader(io.StringIO('aç";ça', newline=''), strict=True))
#> [['aç";ça']]
list(csv.reader(io.StringIO('\naaç', newline=''), quotechar="'", skipinitialspace=True, quoting=3))
#> [[], ['aaç']]
written([], escapechar='\\', strict=True, quoting=0)
#> '\r\n'
list(csv.reader(io.StringIO('a;ç', newline=''), delimiter=' ', quotechar="'"))
#> [['a;ç']]
list(csv.reader(io.StringIO(',",\\"aaa\\"\nç"', newline=''), delimiter=' ', quotechar="'", doublequote=False, strict=True))
#> [[',",\\"aaa\\"'], ['ç"']]
list(csv.reader(io.StringIO(';"",\'ç\nç,\'\'\n",', newline=''), strict=True))
#> Error: unexpected end of data
written(['', 'a', '\\,,'], escapechar='\\', doublequote=False, quoting=5)
#> '"","a","\\\\,,"\r\n'
list(csv.reader(io.StringIO('\',,\' ;\r\n\'"1', newline=''), skipinitialspace=True))
#> [["'", '', "' ;"], ['\'"1']]
list(csv.reader(io.StringIO(' ,ç\r\nç"', newline=''), delimiter=' ', doublequote=False, strict=True))
#> [['', ',ç'], ['ç"']]
list(csv.reader(io.StringIO('\r\n\n\r\n\r\n;\n\n""a;', newline=''), doublequote=False))
#> [[], [], [], [], [';'], [], ['a;']]
written([], delimiter=' ', skipinitialspace=True, strict=True, quoting=1)
#> '\r\n'
list(csv.reader(io.StringIO(' \n,"1ç1,a', newline=''), delimiter=';', quotechar="'", escapechar='\\'))
#> [[' '], [',"1ç1,a']]
sniffed('ç, , 1a\n.., 1, a.1\n1, ..a, \n, , .a\n.1, ., 1ç', ',;,')
#> (',', '"', False, True, '\r\n', 0, None)
list(csv.reader(io.StringIO(",,\n\r\n,'ç\r\n1';'", newline=''), delimiter=';', escapechar='\\'))
#> [[',,'], [], [",'ç"], ["1'", "'"]]
written(['\r\n;', 'a\n'], delimiter=';', strict=True)
#> '"\r\n;";"a\n"\r\n'
written([], quotechar="'")
#> '\r\n'
list(csv.reader(io.StringIO('\n\r\na""\r\na,\\ \n ', newline=''), delimiter=' ', quotechar="'", quoting=0))
#> [[], [], ['a""'], ['a,\\', ''], ['', '']]
written([''])
#> '""\r\n'
written(['"', '"\n'], strict=True, quoting=5)
#> '"""","""\n"\r\n'
written(['', ';', '\r\n '], doublequote=False, quoting=5)
#> '"",";","\r\n "\r\n'
list(csv.reader(io.StringIO('', newline='')))
#> []
written(['a ,', '\\",'], delimiter=' ', doublequote=False, strict=True, quoting=0)
#> Error: need to escape, but no escapechar set
written(["\n'"], delimiter=' ', strict=True)
#> '"\n\'"\r\n'
written(['ç"', 1.5], escapechar='\\', doublequote=False, strict=True)
#> 'ç\\",1.5\r\n'
list(csv.reader(io.StringIO('a1', newline=''), quotechar="'", strict=True, quoting=2))
#> ValueError: could not convert string to float: 'a1'
list(csv.reader(io.StringIO(',11\r\n\\;"\'\\ç;', newline=''), doublequote=False, skipinitialspace=True))
#> [['', '11'], ['\\;"\'\\ç;']]
list(csv.reader(io.StringIO("\r\n,;ç'\r\n,ç',,\\\r\n", newline=''), skipinitialspace=True, quoting=5))
#> [[], ['', ";ç'"], ['', "ç'", '', '\\']]
list(csv.reader(io.StringIO('"""\n ;ç""1a,\n1', newline='')))
#> [['"\n ;ç"1a,\n1']]
list(csv.reader(io.StringIO(",',", newline=''), quotechar="'", strict=True))
#> Error: unexpected end of data
list(csv.reader(io.StringIO("\\\r\n'\n\\'", newline=''), delimiter=' ', quotechar="'", skipinitialspace=True))
#> [['\\'], ['\n\\']]
written([None, '1"a'], skipinitialspace=True, strict=True)
#> ',"1""a"\r\n'
list(csv.reader(io.StringIO('\r\n\r\na', newline=''), delimiter=';', strict=True, quoting=2))
#> ValueError: could not convert string to float: 'a'
list(csv.reader(io.StringIO('ç\nç ,,1"a', newline=''), doublequote=False, strict=True))
#> [['ç'], ['ç ', '', '1"a']]
list(csv.reader(io.StringIO(';",";"\\', newline=''), quotechar="'", quoting=2))
#> ValueError: could not convert string to float: ';"'
list(csv.reader(io.StringIO('  \r\n";\n,,\nçç', newline=''), delimiter=' ', skipinitialspace=True, quoting=0))
#> [[''], [';\n,,\nçç']]
written(['"1', "'1a", None], escapechar='\\', doublequote=False)
#> '\\"1,\'1a,\r\n'
list(csv.reader(io.StringIO('""\\"",ç;,ç\\,', newline=''), doublequote=False, strict=True))
#> [['\\""', 'ç;', 'ç\\', '']]
sniffed('.ç|\n.|1ça\na|aa1\nça|1ça\n11|a\n1|.\nç.|.ça\nç|1a.\n1.a|aa.\n|ç1\nç.|.a1', '|;,')
#> ('|', '"', False, False, '\r\n', 0, None)
written(['1"\n'], quotechar="'", escapechar='\\')
#> '\'1"\n\'\r\n'
sniffed('1aa, a.a\n1ça, ç1\naa, .', ',;,')
#> (',', '"', False, True, '\r\n', 0, None)
written([1.5, '\r\n'], escapechar='\\', strict=True)
#> '1.5,"\r\n"\r\n'
written(['; ', '', ' ç\n'], escapechar='\\', doublequote=False, skipinitialspace=True)
#> '; ,," ç\n"\r\n'
sniffed('ç;a1;çç\naa.;.1.;1\n1.;;ç1\n1.a;çç;aa\n..;aa;.a\n.ç;çç.;ç.a\nç;;aç\naa1;1.ç;\n1;1;.\n1aa;11;', ';;,')
#> (';', '"', False, False, '\r\n', 0, None)
written(['ç,', '\r\n\n', ''])
#> '"ç,","\r\n\n",\r\n'
list(csv.reader(io.StringIO('\r\n1""\r\n\' \\; 1\\', newline='')))
#> [[], ['1""'], ["' \\; 1\\"]]
written([], quotechar="'", skipinitialspace=True)
#> '\r\n'
list(csv.reader(io.StringIO('\r\na\r\n', newline=''), delimiter=' ', skipinitialspace=True, strict=True))
#> [[], ['a']]
list(csv.reader(io.StringIO(';1,\\a;\\11\r\n,\r\na\\', newline=''), doublequote=False, skipinitialspace=True))
#> [[';1', '\\a;\\11'], ['', ''], ['a\\']]
written([], doublequote=False)
#> '\r\n'
list(csv.reader(io.StringIO('', newline=''), strict=True))
#> []
list(csv.reader(io.StringIO('\r\nç;,a 1\\\\,ç', newline=''), escapechar='\\'))
#> [[], ['ç;', 'a 1\\', 'ç']]
written([], quoting=5)
#> '\r\n'
list(csv.reader(io.StringIO('aa;ç\\a', newline=''), quotechar="'", skipinitialspace=True, strict=True, quoting=2))
#> ValueError: could not convert string to float: 'aa;ç\\a'
list(csv.reader(io.StringIO("'\n1", newline=''), escapechar='\\'))
#> [["'"], ['1']]
list(csv.reader(io.StringIO('"1  ,"a\',;;', newline=''), delimiter=' ', quotechar="'", escapechar='\\'))
#> [['"1', '', ',"a\',;;']]
list(csv.reader(io.StringIO('aç",,1\r\n1\'\r\n\'ç\'\r\n', newline=''), delimiter=' ', quotechar="'", skipinitialspace=True, strict=True))
#> [['aç",,1'], ["1'"], ['ç']]
written([',ç'], skipinitialspace=True)
#> '",ç"\r\n'
list(csv.reader(io.StringIO(';\\\\,," aça\r\n', newline=''), delimiter=';', escapechar='\\', strict=True))
#> [['', '\\,," aça']]
list(csv.reader(io.StringIO('', newline=''), delimiter=';', escapechar='\\', doublequote=False, strict=True))
#> []
written(['"', 1.5, ''], delimiter=' ', quotechar="'", skipinitialspace=True, quoting=5)
#> '\'"\' \'1.5\' \'\'\r\n'
list(csv.reader(io.StringIO('\n a,;ç";ç', newline=''), quotechar="'", strict=True, quoting=2))
#> ValueError: could not convert string to float: ' a'
list(csv.reader(io.StringIO('\\\'\r\n1"11a,a', newline=''), escapechar='\\', doublequote=False, skipinitialspace=True))
#> [["'"], ['1"11a', 'a']]
list(csv.reader(io.StringIO('', newline=''), skipinitialspace=True, quoting=4))
#> []
written(['1"'], delimiter=';', quotechar="'", escapechar='\\', doublequote=False, quoting=0)
#> '1"\r\n'
list(csv.reader(io.StringIO(';\';;,\',\\\\\n",;', newline=''), delimiter=';', doublequote=False, quoting=3))
#> [['', "'", '', ",',\\\\"], ['",', '']]
list(csv.reader(io.StringIO('"ç;\n', newline=''), delimiter=' ', quoting=1))
#> [['ç;\n']]
list(csv.reader(io.StringIO('\na\r\n\r\n,"\'\na', newline=''), delimiter=';', quotechar="'", strict=True))
#> [[], ['a'], [], [',"\''], ['a']]
list(csv.reader(io.StringIO('\n\\"', newline=''), delimiter=' '))
#> [[], ['\\"']]
list(csv.reader(io.StringIO(';",\r\n', newline=''), delimiter=' ', escapechar='\\', doublequote=False, skipinitialspace=True, quoting=0))
#> [[';",']]
list(csv.reader(io.StringIO(', ,,', newline=''), quotechar="'", escapechar='\\', doublequote=False))
#> [['', ' ', '', '']]
written([',,'], doublequote=False)
#> '",,"\r\n'
list(csv.reader(io.StringIO('" \r\n ', newline=''), delimiter=';', doublequote=False, quoting=0))
#> [[' \r\n ']]
list(csv.reader(io.StringIO('', newline=''), quotechar="'", escapechar='\\', skipinitialspace=True, strict=True))
#> []
sniffed('\t\ta\r\n1a\tça\ta.\r\n\t\t\r\n1\t\t1ç\r\n1\tç1\t..\r\nç\ta.\tçç1\r\n\ta\t\r\n.ç\t..\taa.\r\nça\t\taa\r\n.a.\taaa\ta\r\na1\t\taaa\r\na1\t\t.1\r\nç.\tç\t\r\naça\t\taa', None)
#> ('\t', '"', False, False, '\r\n', 0, None)
list(csv.reader(io.StringIO('"\r\n ",,\\,\n1;"', newline=''), escapechar='\\', strict=True))
#> [['\r\n ', '', ','], ['1;"']]
list(csv.reader(io.StringIO('"\r\n,\r\n,', newline=''), escapechar='\\', doublequote=False, quoting=5))
#> [['\r\n,\r\n,']]
written([None, '\r\n  '], doublequote=False)
#> ',"\r\n  "\r\n'
list(csv.reader(io.StringIO('1\n;" 1ç\'\n\'" \'', newline=''), doublequote=False, quoting=3))
#> [['1'], [';" 1ç\''], ['\'" \'']]
list(csv.reader(io.StringIO(" ,,ça'11\\1", newline=''), quotechar="'", doublequote=False, skipinitialspace=True, quoting=4))
#> [['', '', "ça'11\\1"]]
list(csv.reader(io.StringIO('a,\\', newline=''), delimiter=' ', strict=True))
#> [['a,\\']]
list(csv.reader(io.StringIO(';,,', newline=''), escapechar='\\', doublequote=False))
#> [[';', '', '']]
list(csv.reader(io.StringIO('\r\n\'; ",a\\', newline=''), delimiter=' ', skipinitialspace=True, quoting=1))
#> [[], ["';", ',a\\']]
list(csv.reader(io.StringIO(';",a;  ç', newline=''), delimiter=' ', escapechar='\\'))
#> [[';",a;', '', 'ç']]
written([1.5, ''], quotechar="'", escapechar='\\', doublequote=False, strict=True, quoting=2)
#> "1.5,''\r\n"
list(csv.reader(io.StringIO('', newline=''), quotechar="'", quoting=4))
#> []
list(csv.reader(io.StringIO('11"\'ç', newline=''), escapechar='\\', strict=True))
#> [['11"\'ç']]
written([1.5], delimiter=';', quotechar="'", strict=True)
#> '1.5\r\n'
written([])
#> '\r\n'
list(csv.reader(io.StringIO("'ç;1 \\,\n\n,,a;", newline=''), delimiter=';', skipinitialspace=True))
#> [["'ç", '1 \\,'], [], [',,a', '']]
list(csv.reader(io.StringIO('\n,\'"\\;', newline=''), quotechar="'", doublequote=False, quoting=4))
#> [[], ['', '"\\;']]
list(csv.reader(io.StringIO('",1', newline=''), quotechar="'", quoting=2))
#> ValueError: could not convert string to float: '"'
sniffed('1,1ç\na,\n,.\n,a\nç,', None)
#> (',', '"', False, False, '\r\n', 0, None)
written([None], delimiter=' ', skipinitialspace=True)
#> '""\r\n'
list(csv.reader(io.StringIO(',1a\r\n\nç,;,"\n"', newline=''), quoting=3))
#> [['', '1a'], [], ['ç', ';', '"'], ['"']]
list(csv.reader(io.StringIO('\\ç "\n\'""1\'\\,a\'', newline='')))
#> [['\\ç "'], ['\'""1\'\\', "a'"]]
written([], delimiter=' ', doublequote=False, skipinitialspace=True)
#> '\r\n'
list(csv.reader(io.StringIO('\'";"', newline=''), quotechar="'", strict=True))
#> Error: unexpected end of data
list(csv.reader(io.StringIO('""1;"', newline=''), escapechar='\\', doublequote=False))
#> [['1;"']]
list(csv.reader(io.StringIO('', newline=''), strict=True))
#> []
written([], doublequote=False, skipinitialspace=True)
#> '\r\n'
list(csv.reader(io.StringIO('" "\r\n;\n1"\\\n,', newline=''), quotechar="'", skipinitialspace=True, quoting=2))
#> ValueError: could not convert string to float: '" "'
list(csv.reader(io.StringIO('\r\nç" ;1\n;', newline=''), delimiter=';'))
#> [[], ['ç" ', '1'], ['', '']]
sniffed('..|.\n1a1|ça1', '|;,')
#> ('|', '"', False, False, '\r\n', 0, None)
written([',', ''], delimiter=';', quotechar="'", escapechar='\\')
#> ',;\r\n'
sniffed('aaa\t.a.\t.\ta1a\r\n1a\t\ta.ç\t1\r\n..ç\ta1ç\t\taç.', None)
#> ('\t', '"', False, False, '\r\n', 0, None)
written([None, ''], doublequote=False, strict=True)
#> ',\r\n'
list(csv.reader(io.StringIO('ç\\"\\;1,,ç\r\n', newline=''), skipinitialspace=True))
#> [['ç\\"\\;1', '', 'ç']]
list(csv.reader(io.StringIO(' "çç"', newline=''), doublequote=False, quoting=3))
#> [[' "çç"']]
list(csv.reader(io.StringIO('1\'  1,"""""', newline=''), skipinitialspace=True))
#> [["1'  1", '""']]
list(csv.reader(io.StringIO("1'", newline=''), escapechar='\\', doublequote=False))
#> [["1'"]]
written([None, ';"'], doublequote=False, quoting=1)
#> Error: need to escape, but no escapechar set
list(csv.reader(io.StringIO('', newline=''), escapechar='\\', quoting=3))
#> []
list(csv.reader(io.StringIO(', çç\r\n,ç\';"ç "', newline=''), doublequote=False, skipinitialspace=True))
#> [['', 'çç'], ['', 'ç\';"ç "']]
list(csv.reader(io.StringIO(',1a"";\',",,', newline=''), escapechar='\\', doublequote=False))
#> [['', '1a"";\'', ',,']]
list(csv.reader(io.StringIO('"1\r\n\r\n\\\',', newline=''), delimiter=' ', quotechar="'", doublequote=False))
#> [['"1'], [], ["\\',"]]
list(csv.reader(io.StringIO('aç"\r\naç,\r\n,,1ça', newline=''), quotechar="'", escapechar='\\', doublequote=False, quoting=2))
#> ValueError: could not convert string to float: 'aç"'
sniffed('.:\n:\nç.:\n..:a1\n:1.\nç1a:.aa\n:1a\na1ç:\n1:.\na:a1\n:\nç:a\n1:\n.çç:', None)
#> (':', '"', False, False, '\r\n', 0, None)
written([], skipinitialspace=True, strict=True)
#> '\r\n'
list(csv.reader(io.StringIO("a'1'a''", newline=''), skipinitialspace=True, quoting=1))
#> [["a'1'a''"]]
list(csv.reader(io.StringIO(',a1a', newline=''), quotechar="'", strict=True))
#> [['', 'a1a']]
list(csv.reader(io.StringIO('', newline=''), delimiter=' ', quotechar="'", skipinitialspace=True))
#> []
written([None], strict=True)
#> '""\r\n'
list(csv.reader(io.StringIO(",\\'\\;''", newline=''), delimiter=';', quotechar="'", quoting=0))
#> [[",\\'\\", '']]
list(csv.reader(io.StringIO('"\\\r\n\',\'\\,\\\\"\'a', newline=''), skipinitialspace=True))
#> [["\\\r\n','\\,\\\\'a"]]
list(csv.reader(io.StringIO('ç\n",,, ,\n\\', newline='')))
#> [['ç'], [',,, ,\n\\']]
list(csv.reader(io.StringIO("'", newline=''), escapechar='\\'))
#> [["'"]]
list(csv.reader(io.StringIO(',\r\n\n,"ç,ç', newline=''), quotechar="'", skipinitialspace=True, strict=True, quoting=1))
#> [['', ''], [], ['', '"ç', 'ç']]
list(csv.reader(io.StringIO('1",\na \r\n\\1\r\n\\', newline=''), quotechar="'", escapechar='\\', skipinitialspace=True))
#> [['1"', ''], ['a '], ['1'], ['\n']]
list(csv.reader(io.StringIO(",a\\\\\n'ç,,\r\n\r\nç", newline=''), delimiter=' ', escapechar='\\', doublequote=False))
#> [[',a\\'], ["'ç,,"], [], ['ç']]
written(["\\'1", 1.5], delimiter=';', escapechar='\\', quoting=0)
#> "\\\\'1;1.5\r\n"
written([';', ''], escapechar='\\', doublequote=False, skipinitialspace=True, quoting=3)
#> ';,\r\n'
list(csv.reader(io.StringIO('"çç"\',\n ç",\n\r\n', newline=''), delimiter=';', quotechar="'", escapechar='\\'))
#> [['"çç"\','], [' ç",'], []]
list(csv.reader(io.StringIO('', newline=''), delimiter=' ', quotechar="'", escapechar='\\'))
#> []
sniffed(';a1\r\nç;1ç.\r\nç;.\r\nça1;aa\r\nç.;a.', None)
#> (';', '"', False, False, '\r\n', 0, None)
written(['a 1', '"', 1.5], delimiter=';', escapechar='\\', strict=True, quoting=2)
#> '"a 1";"""";1.5\r\n'
written([1.5], quotechar="'", doublequote=False)
#> '1.5\r\n'
list(csv.reader(io.StringIO(';\n"', newline=''), escapechar='\\', doublequote=False, skipinitialspace=True))
#> [[';'], ['']]
sniffed('\t\taaa\n\t\t\nç\t.aa\t\n1ç\t1a.\t\n\taa\taaa\n1ç1\tç\t.\n1.\t1ç.\tç\n.\taa\t\n\ta\t11\n\taç1\t..ç\n1a1\t\ta.ç\n1\t1\t1\n..\t.1ç\t\na\t1\t1..', '\t;,')
#> ('\t', '"', False, False, '\r\n', 0, None)
list(csv.reader(io.StringIO('" ,ç\\,aç', newline=''), delimiter=' ', quotechar="'", strict=True))
#> [['"', ',ç\\,aç']]
list(csv.reader(io.StringIO("\r\n',1',,'\\", newline=''), strict=True))
#> [[], ["'", "1'", '', "'\\"]]
list(csv.reader(io.StringIO('\r\nç,\r\n"\\ ', newline=''), delimiter=';', escapechar='\\', doublequote=False, strict=True))
#> Error: unexpected end of data
list(csv.reader(io.StringIO('ç"1\r\n,\'""', newline=''), doublequote=False))
#> [['ç"1'], ['', '\'""']]
sniffed(';ç\r\nçç;ç.\r\na;ç\r\n;.\r\n;', None)
#> (';', '"', False, False, '\r\n', 0, None)
list(csv.reader(io.StringIO(';\r\n,\r\n;,,ç\n,"ç', newline=''), skipinitialspace=True, strict=True))
#> Error: unexpected end of data
list(csv.reader(io.StringIO('",\\', newline=''), quotechar="'", doublequote=False, strict=True))
#> [['"', '\\']]
list(csv.reader(io.StringIO('\n\'";çç', newline='')))
#> [[], ['\'";çç']]
written([], skipinitialspace=True, strict=True)
#> '\r\n'
written([], quotechar="'", doublequote=False, strict=True)
#> '\r\n'
list(csv.reader(io.StringIO('1', newline=''), doublequote=False, skipinitialspace=True, strict=True))
#> [['1']]
sniffed('|çaç|.ç|\r\n|1||çça\r\n.a|ç||a\r\n||.|a\r\na.1||.a.|.aç\r\nçç|ç|1|\r\n1aa|aa||.', '|;,')
#> ('|', '"', False, False, '\r\n', 0, None)
list(csv.reader(io.StringIO("'1;'ç11\\,", newline='')))
#> [["'1;'ç11\\", '']]
list(csv.reader(io.StringIO("';,,", newline='')))
#> [["';", '', '']]
written([1.5, 1.5, ',\r\n'], delimiter=';', doublequote=False, quoting=5)
#> '"1.5";"1.5";",\r\n"\r\n'
sniffed('.1a;a.a;1\n.;a.;a.\naaa;ç1.;.a\naç;ç;1\naça;;aa\n.1a;aa;çça\na;a..;\n;aa.;a.1\naç;aa;a\n;çç;1..\na.;1;\na.a;;\na;..;a\na;1;.', ';;,')
#> (';', '"', False, False, '\r\n', 0, None)
list(csv.reader(io.StringIO(';\'\\ ça ;1\n"', newline=''), quoting=3))
#> [[";'\\ ça ;1"], ['"']]
list(csv.reader(io.StringIO("1\n'1\\\r\n", newline=''), delimiter=' ', quotechar="'", doublequote=False, skipinitialspace=True, strict=True))
#> Error: unexpected end of data
written([], quoting=3)
#> '\r\n'
list(csv.reader(io.StringIO('1 ça1\'";\\,', newline=''), delimiter=';', escapechar='\\', doublequote=False))
#> [['1 ça1\'"', ',']]
list(csv.reader(io.StringIO('\na",,"ç', newline=''), quoting=0))
#> [[], ['a"', '', 'ç']]
list(csv.reader(io.StringIO('1a,"\',1;\\\n1,', newline=''), quotechar="'", escapechar='\\'))
#> [['1a', '"\'', '1;\n1', '']]
list(csv.reader(io.StringIO(' ça\n\\', newline=''), escapechar='\\'))
#> [[' ça'], ['\n']]
written(['\\ '], doublequote=False)
#> '\\ \r\n'
list(csv.reader(io.StringIO('11ç"', newline=''), skipinitialspace=True, strict=True))
#> [['11ç"']]
list(csv.reader(io.StringIO('"', newline=''), quotechar="'", quoting=5))
#> [['"']]
list(csv.reader(io.StringIO('', newline=''), quotechar="'"))
#> []
list(csv.reader(io.StringIO('"1ç \\"\\"', newline=''), strict=True))
#> Error: ',' expected after '"'
list(csv.reader(io.StringIO('\' aa"\n', newline=''), delimiter=';', escapechar='\\', doublequote=False, skipinitialspace=True))
#> [['\' aa"']]
written([1.5, '\r\n', '\r\n '], quotechar="'", escapechar='\\', doublequote=False, quoting=2)
#> "1.5,'\r\n','\r\n '\r\n"
list(csv.reader(io.StringIO('",\n', newline=''), escapechar='\\', strict=True, quoting=2))
#> Error: unexpected end of data
list(csv.reader(io.StringIO('"a\n\';",\\"\n,;\'', newline=''), quotechar="'", skipinitialspace=True, strict=True))
#> [['"a'], [';",\\"\n,;']]
list(csv.reader(io.StringIO('\r\n \r\n1"a,\n1"""1;', newline=''), escapechar='\\', skipinitialspace=True))
#> [[], [''], ['1"a', ''], ['1"""1;']]
sniffed(',ç,.\r\n.,.a,ç.\r\na1,aa,1.\r\na,,1.a', ',;,')
#> (',', '"', False, False, '\r\n', 0, None)
written(['\\1', ";\\'", '"\n\r\n'], delimiter=';')
#> '\\1;";\\\'";"""\n\r\n"\r\n'
written([], delimiter=';', doublequote=False, strict=True, quoting=5)
#> '\r\n'
sniffed('|\na|.ç\na..|\n|.', '|;,')
#> ('|', '"', False, False, '\r\n', 0, None)
list(csv.reader(io.StringIO(" ';1aa'\n11\n\n", newline=''), quotechar="'", escapechar='\\', quoting=5))
#> [[" ';1aa'"], ['11'], []]
list(csv.reader(io.StringIO('\n', newline=''), quotechar="'", escapechar='\\', skipinitialspace=True))
#> [[]]
written([], quotechar="'")
#> '\r\n'
written([], delimiter=' ', escapechar='\\', quoting=5)
#> '\r\n'
list(csv.reader(io.StringIO(" \r\n1\n' \\", newline=''), delimiter=';', quotechar="'", escapechar='\\', skipinitialspace=True, strict=True))
#> Error: unexpected end of data
list(csv.reader(io.StringIO('\n11"; ",\n\r\n\n" ', newline=''), quotechar="'", strict=True))
#> [[], ['11"; "', ''], [], [], ['" ']]
written(['a1\n', ''], delimiter=' ', quotechar="'", doublequote=False, strict=True)
#> "'a1\n' \r\n"
list(csv.reader(io.StringIO('"1çç\n " a ', newline=''), quoting=1))
#> [['1çç\n  a ']]
written([','], quotechar="'", doublequote=False, quoting=2)
#> "','\r\n"
written([''], escapechar='\\', quoting=1)
#> '""\r\n'
written([], quotechar="'", escapechar='\\', skipinitialspace=True, strict=True, quoting=4)
#> '\r\n'
list(csv.reader(io.StringIO(',\n \n ;\' ç"\n', newline=''), quotechar="'", escapechar='\\', doublequote=False, strict=True))
#> [['', ''], [' '], [' ;\' ç"']]
written([',', '""'], strict=True)
#> '",",""""""\r\n'
list(csv.reader(io.StringIO(',";a"a\r\n', newline=''), skipinitialspace=True))
#> [['', ';aa']]
list(csv.reader(io.StringIO(' "\'"', newline=''), quoting=5))
#> [[' "\'"']]
list(csv.reader(io.StringIO(",'\\\r\n1'1", newline=''), strict=True))
#> [['', "'\\"], ["1'1"]]
sniffed('aç|\r\na1|\r\na1a|a1a\r\n|1\r\na|a1a\r\nçaa|ça.\r\na|.a.\r\n1|\r\n.1a|\r\n.1|çaç\r\n|ç\r\na|a.\r\naaa|1a\r\naa|', '|')
#> ('|', '"', False, False, '\r\n', 0, None)
list(csv.reader(io.StringIO('\n11\r\n,', newline=''), escapechar='\\', skipinitialspace=True, strict=True))
#> [[], ['11'], ['', '']]
written([], quotechar="'", escapechar='\\', doublequote=False, strict=True)
#> '\r\n'
sniffed('|\n|a\nça|\n.ça|\na.|\n|1a\na1ç|1a\n.|\n.|ça\na|aça\nça|1a.\na|\n..|a\n.1|', '|;,')
#> ('|', '"', False, False, '\r\n', 0, None)
sniffed('|1\na|1\nç1|ç1a\naaa|ç\na|1çç\n|\n|a\naa|aç', '|;,')
#> ('|', '"', False, False, '\r\n', 0, None)
list(csv.reader(io.StringIO("\n1,,''a\\", newline=''), delimiter=' ', strict=True))
#> [[], ["1,,''a\\"]]
list(csv.reader(io.StringIO('",\\"', newline=''), quotechar="'", skipinitialspace=True))
#> [['"', '\\"']]
written(['', 1.5], escapechar='\\')
#> ',1.5\r\n'
list(csv.reader(io.StringIO(',,,,"\\\\\r\n""', newline=''), quotechar="'", skipinitialspace=True, strict=True))
#> [['', '', '', '', '"\\\\'], ['""']]
list(csv.reader(io.StringIO('"\\ç ,1;,, a";\n', newline=''), escapechar='\\', skipinitialspace=True, strict=True, quoting=4))
#> Error: ',' expected after '"'
written(['" ,', '"'], delimiter=';', quotechar="'", escapechar='\\', doublequote=False, quoting=3)
#> '" ,;"\r\n'
written(['1'], doublequote=False, strict=True)
#> '1\r\n'
written([''], escapechar='\\', skipinitialspace=True, strict=True, quoting=2)
#> '""\r\n'
written([None, '\r\n', ',"'], skipinitialspace=True)
#> ',"\r\n",","""\r\n'
list(csv.reader(io.StringIO('\\a\'1aa\r\n,"1', newline=''), strict=True))
#> Error: unexpected end of data
list(csv.reader(io.StringIO('""', newline=''), delimiter=';', quotechar="'", escapechar='\\', skipinitialspace=True, quoting=3))
#> [['""']]
list(csv.reader(io.StringIO('a, ç";', newline=''), quotechar="'", skipinitialspace=True, strict=True))
#> [['a', 'ç";']]
list(csv.reader(io.StringIO('ç"a,a;\\  ,\\', newline=''), quotechar="'"))
#> [['ç"a', 'a;\\  ', '\\']]
written([], quotechar="'", escapechar='\\', skipinitialspace=True, strict=True)
#> '\r\n'
written([' ', ';\r\n', None], escapechar='\\', doublequote=False, strict=True)
#> ' ,";\r\n",\r\n'
list(csv.reader(io.StringIO('",\'\\,;\\aa\n\\', newline=''), delimiter=' ', quoting=5))
#> [[",'\\,;\\aa\n\\"]]
list(csv.reader(io.StringIO('\n"1\\""";\n\r\n;ç\r\n,', newline=''), escapechar='\\', doublequote=False, skipinitialspace=True, quoting=5))
#> [[], ['1"";'], [], [';ç'], ['', '']]
list(csv.reader(io.StringIO('"ç ;\\;"\\', newline=''), quotechar="'", doublequote=False, skipinitialspace=True, strict=True))
#> [['"ç ;\\;"\\']]
written([';\\', None], escapechar='\\')
#> ';\\\\,\r\n'
sniffed('...;a.ç\nç.;1a\n;\n1;\n;çaa\n1a1;.a\na.a;\nç;\n;\n.ç;.ç\n.aç;\nç;\n.a1;aa', ';;,')
#> (';', '"', False, False, '\r\n', 0, None)
list(csv.reader(io.StringIO("';ç,;,ç", newline=''), delimiter=';', escapechar='\\', quoting=2))
#> ValueError: could not convert string to float: "'"
written([None], escapechar='\\', skipinitialspace=True, strict=True, quoting=1)
#> '""\r\n'
list(csv.reader(io.StringIO('1 ,\r\n\'a,,",;,', newline=''), quotechar="'", escapechar='\\'))
#> [['1 ', ''], ['a,,",;,']]
written([1.5], delimiter=';', quotechar="'", skipinitialspace=True, strict=True)
#> '1.5\r\n'
list(csv.reader(io.StringIO('\n,; ; ', newline='')))
#> [[], ['', '; ; ']]
list(csv.reader(io.StringIO("1\\;'", newline=''), quoting=2))
#> ValueError: could not convert string to float: "1\\;'"
list(csv.reader(io.StringIO('a\n;,', newline='')))
#> [['a'], [';', '']]
list(csv.reader(io.StringIO("\r\n' \n,;\n", newline=''), quotechar="'", escapechar='\\'))
#> [[], [' \n,;\n']]
sniffed('ç:.\nç.:ç\n1a1:aa\n:.\nça:1\n:\na1a:1\nç1:ç\n1a:1\na:aa.\n1:ç1ç\naça:..a', None)
#> (':', '"', False, False, '\r\n', 0, None)
list(csv.reader(io.StringIO(',a', newline=''), delimiter=' ', strict=True))
#> [[',a']]
list(csv.reader(io.StringIO('', newline=''), delimiter=';', doublequote=False, quoting=3))
#> []
list(csv.reader(io.StringIO(',ç \r\nç "11"; \r\n1', newline=''), quotechar="'", doublequote=False, strict=True))
#> [['', 'ç '], ['ç "11"; '], ['1']]
written([], quotechar="'", escapechar='\\', strict=True, quoting=4)
#> '\r\n'
sniffed('.,ç,.1\r\n,,.\r\n1ç,.a.,ç1.\r\n,ç,1a\r\n,a,..\r\n,,.', None)
#> (',', '"', False, False, '\r\n', 0, None)
list(csv.reader(io.StringIO(',;ç"a ;,', newline=''), delimiter=' ', strict=True, quoting=4))
#> [[',;ç"a', ';,']]
written([1.5], delimiter=' ')
#> '1.5\r\n'
written([], delimiter=';', quotechar="'")
#> '\r\n'
written([], escapechar='\\')
#> '\r\n'
sniffed('aa1;a.\r\n;a.1\r\n.ça;.ça\r\naa1;a.\r\n1aa;aa\r\n;a\r\naa;açç\r\n1;.\r\n.aç;1\r\naç;aa.', None)
#> (';', '"', False, False, '\r\n', 0, None)
written(['', '\\ç\\'], quoting=4)
#> '"","\\ç\\"\r\n'
sniffed(', , 1a\n1, a.1, \na1, ç, .a\naç., a, .\n, , \naç, .ç., 1a\nç1ç, 1, .\n1a, .., ', None)
#> (',', '"', False, True, '\r\n', 0, None)
list(csv.reader(io.StringIO(',,;ç ","1ç\\""', newline=''), quotechar="'", skipinitialspace=True))
#> [['', '', ';ç "', '"1ç\\""']]
list(csv.reader(io.StringIO('"\\1a\r\n\n,\r\n\\ç  \r\n', newline=''), delimiter=';', escapechar='\\', doublequote=False, strict=True))
#> Error: unexpected end of data
written([], delimiter=';', escapechar='\\', skipinitialspace=True)
#> '\r\n'
written([None, '\r\n1', '1"'], quotechar="'", quoting=5)
#> ',\'\r\n1\',\'1"\'\r\n'
list(csv.reader(io.StringIO('\r\n " ,', newline=''), quotechar="'"))
#> [[], [' " ', '']]
written([';;\n', ',', '"'], delimiter=' ')
#> '";;\n" , """"\r\n'
sniffed(';;\r\n;11;a.\r\n;çça;çç\r\n1a;a1;.aa\r\nça;ç;a1\r\n11ç;1.;a1\r\n1;11;1', None)
#> (';', '"', False, False, '\r\n', 0, None)
written([1.5, ',', 1.5], escapechar='\\')
#> '1.5,",",1.5\r\n'
list(csv.reader(io.StringIO('ç"\n\', "ç"1\\""', newline=''), delimiter=';', quoting=2))
#> ValueError: could not convert string to float: 'ç"'
list(csv.reader(io.StringIO('', newline=''), escapechar='\\', doublequote=False, quoting=0))
#> []
list(csv.reader(io.StringIO(",,\r\n'  \\1", newline=''), escapechar='\\', doublequote=False))
#> [['', '', ''], ["'  1"]]
list(csv.reader(io.StringIO(',', newline='')))
#> [['', '']]
list(csv.reader(io.StringIO(',"\'\n;,\'\\1\r\n1\r\nç', newline='')))
#> [['', "'\n;,'\\1\r\n1\r\nç"]]
written(['""a', ''], delimiter=' ', quotechar="'", strict=True)
#> '""a \r\n'
list(csv.reader(io.StringIO('\r\n"', newline=''), doublequote=False, quoting=5))
#> [[], ['']]
sniffed('a1a,\n1aa,.\naa1,\naçç,', None)
#> (',', '"', False, False, '\r\n', 0, None)
list(csv.reader(io.StringIO(';ç\';a,11\n\\,, "', newline=''), quotechar="'", escapechar='\\', quoting=3))
#> [[";ç';a", '11'], [',', ' "']]
list(csv.reader(io.StringIO('1,', newline=''), escapechar='\\', strict=True, quoting=4))
#> [['1', '']]
list(csv.reader(io.StringIO('', newline=''), delimiter=' ', quotechar="'", escapechar='\\', doublequote=False, quoting=5))
#> []
sniffed('\t\r\nça\t\r\n\t.\r\na\t\r\n\t\r\na\t\r\naç\t', '\t;,')
#> ('\t', '"', False, False, '\r\n', 0, None)
written([' ,a', '""', ','], delimiter=' ', quoting=4)
#> '" ,a" """""" ","\r\n'
list(csv.reader(io.StringIO('"",\r\n \\,ç\'\\",ç', newline=''), quotechar="'", doublequote=False))
#> [['""', ''], [' \\', 'ç\'\\"', 'ç']]
written(['\\', None], quotechar="'", strict=True, quoting=1)
#> "'\\',''\r\n"
written([None, 1.5], delimiter=';', quotechar="'", escapechar='\\', doublequote=False, skipinitialspace=True, strict=True)
#> ';1.5\r\n'
list(csv.reader(io.StringIO("\n \n',", newline=''), doublequote=False))
#> [[], [' '], ["'", '']]
list(csv.reader(io.StringIO(' \\\\;\n\'";\r\n \'\r\n;', newline=''), delimiter=';', escapechar='\\', strict=True))
#> [[' \\', ''], ['\'"', ''], [" '"], ['', '']]
written([',\n', '\\\r\n'], doublequote=False, quoting=0)
#> '",\n","\\\r\n"\r\n'
list(csv.reader(io.StringIO('\r\n;', newline=''), delimiter=' '))
#> [[], [';']]
list(csv.reader(io.StringIO('\r\n\n\\\n\r\n"ç1\',"a;', newline=''), quotechar="'", quoting=5))
#> [[], [], ['\\'], [], ['"ç1\'', '"a;']]
list(csv.reader(io.StringIO(',aa"', newline=''), delimiter=' ', doublequote=False))
#> [[',aa"']]
list(csv.reader(io.StringIO("1;'\n ", newline='')))
#> [["1;'"], [' ']]
list(csv.reader(io.StringIO(',\r\n,;', newline=''), doublequote=False))
#> [['', ''], ['', ';']]
list(csv.reader(io.StringIO('\\ a""\r\n', newline=''), doublequote=False, skipinitialspace=True))
#> [['\\ a""']]
list(csv.reader(io.StringIO('\n', newline=''), delimiter=' ', skipinitialspace=True, strict=True))
#> [[]]
list(csv.reader(io.StringIO('",,;"1ç;;\r\n1;\r\n;', newline=''), escapechar='\\'))
#> [[',,;1ç;;'], ['1;'], [';']]
list(csv.reader(io.StringIO("a;a'; \\a,,\\", newline=''), delimiter=' ', quotechar="'", escapechar='\\', skipinitialspace=True))
#> [["a;a';", 'a,,\n']]
list(csv.reader(io.StringIO(';" ;ç\n;', newline=''), delimiter=' ', escapechar='\\', doublequote=False, quoting=1))
#> [[';"', ';ç'], [';']]
written(["''", None, ' '], doublequote=False)
#> "'',, \r\n"
list(csv.reader(io.StringIO('\'a;\'"\';," \n"', newline=''), quotechar="'", escapechar='\\', skipinitialspace=True, strict=True))
#> Error: ',' expected after '''
list(csv.reader(io.StringIO('\n"\n,1;\\çç\'', newline=''), quotechar="'"))
#> [[], ['"'], ['', "1;\\çç'"]]
