# Seeded random cases. The generator is plain Python, so CPython and Starflow draw the same ones.
# Raise COUNT and record again to search further.
COUNT = 250
state = 20240315

def below(n):
    global state
    state = (state * 6364136223846793005 + 1442695040888963407) % 2 ** 64
    return (state >> 24) % n

def pick(options): return options[below(len(options))]
def maybe(options, odds=2): return pick(options) if below(odds) == 0 else ""
def integer(): return pick([1, -1]) * pick([below(3), below(1000), below(10 ** 9), 2 ** 63 - below(3), below(10 ** 9) ** 3])
def real(): return pick([integer() / 10 ** below(8), integer() / 8, float(f"{integer()}e{below(60) - 40}"), pick([0.0, -0.0, float("inf"), float("nan"), 1e16, 9.9995])])
def text(): return "".join(pick(["a", "b", "ab", "B", " ", ",", "ç", "É", "ß", "😀", "\n", "\t", "\r\n", "1", "-", "'", "\xa0"]) for _ in range(below(7)))
def bound(): return pick([None, below(9) - 4, below(20) - 10])

def show(label, function, *args):
    try:
        result = repr(function(*args))
    except Exception as e:
        result = f"{type(e).__name__}: {e}"
    print(label, ascii(args)[1:-1], "->", result)

for _ in range(COUNT * 2):
    value = pick([integer, integer, real, real, real, text, lambda: below(2) == 0])()
    codes = {int: "ddbxXonfe%", float: "fffeEgGF%n", str: "s", bool: "ds"}[type(value)]
    odds = 12 if type(value) is str else 3
    spec = (maybe(["<", ">", "^", "=", "*<", "0>", "0=", "ç^"], 3) + maybe("+- ", odds) + maybe("z", 15) + maybe("#", odds * 2) + maybe("0", 4)
            + maybe(["1", "7", "12"]) + maybe(",,_", odds) + maybe([".0", ".1", ".2", ".5", ".17"], 12 if type(value) is int else 2) + maybe(codes, 1 + below(2)))
    show("format", format, value, spec)
#| format -81.375, '12F' -> '  -81.375000'
#| format -1, '01,f' -> '-1.000000'
#| format 1e+16, '\xe7^12,.17f' -> '10,000,000,000,000,000.00000000000000000'
#| format -6270.54959, '+0.0f' -> '-6271'
#| format 1e+16, ' f' -> ' 10000000000000000.000000'
#| format '', 's' -> ''
#| format 454, '1.17' -> ValueError: Precision not allowed in integer format specifier
#| format ' ,-', 'zs' -> ValueError: Negative zero coercion (z) not allowed in string format specifier
#| format -192742522535030783454247464, '0_x' -> '-9f_6ed1_1548_b7b9_0558_7a28'
#| format -1.152921504606847e+18, ' 7e' -> '-1.152922e+18'
#| format True, '\xe7^+1.2s' -> ValueError: Unknown format code 's' for object of type 'bool'
#| format 157, '0o' -> '235'
#| format inf, '-07,' -> '0000inf'
#| format -18.051662158810352, ' 12.5' -> '     -18.052'
#| format -0.0, '0=' -> '-0.0'
#| format -9223372036854775807, '12_x' -> '-7fff_ffff_ffff_ffff'
#| format False, '^#12.2s' -> ValueError: Unknown format code 's' for object of type 'bool'
#| format -96.75, ' 012' -> '-00000096.75'
#| format -92233720368547.77, '12f' -> '-92233720368547.765625'
#| format 2e-19, '12' -> '       2e-19'
#| format 582767073, '\xe7^#7d' -> '582767073'
#| format 768134893365584802751275343, '+e' -> '+7.681349e+26'
#| format True, '' -> 'True'
#| format 9.9995, '#0E' -> '9.999500E+00'
#| format -0.00887, 'zn' -> '-0.00887'
#| format '\tb\t', 's' -> '\tb\t'
#| format inf, '0= #.17E' -> ' INF'
#| format 14209202900000.0, '+#,%' -> '+1,420,920,290,000,000.000000%'
#| format 1.152921504606847e+18, '>7,.2f' -> '1,152,921,504,606,846,976.00'
#| format -9223372036854775806, '' -> '-9223372036854775806'
#| format 1e+16, '\xe7^-012e' -> '1.000000e+16'
#| format 9.223372036854776e-09, '-' -> '9.223372036854776e-09'
#| format nan, '1,e' -> 'nan'
#| format -0.0, '1f' -> '-0.000000'
#| format 570531785564380428629149427, '12,' -> '570,531,785,564,380,428,629,149,427'
#| format -0.0, '0,' -> '-0.0'
#| format -922337203685477.6, '0.0F' -> '-922337203685478'
#| format "\xe7'", '0=7.17' -> ValueError: '=' alignment not allowed in string format specifier
#| format 'b', '' -> 'b'
#| format 0.25, ' 12,F' -> '    0.250000'
#| format -9223372036854775808, '-e' -> '-9.223372e+18'
#| format -1.152921504606847e+18, ',' -> '-1.152921504606847e+18'
#| format 'ab\U0001f600\r\n\xdf', '1.0s' -> ' '
#| format -13438848.125, '0= 12' -> '-13438848.125'
#| format '\U0001f600\U0001f600\U0001f600\xe7\U0001f600ab', 'z01s' -> ValueError: Negative zero coercion (z) not allowed in string format specifier
#| format 235528609239188875655750375, 'z,e' -> '2.355286e+26'
#| format -5.16136759271619e+25, '#1.17f' -> '-51613675927161902288863232.00000000000000000'
#| format -7.75562217e-20, '_f' -> '-0.000000'
#| format inf, '0= .0f' -> ' inf'
#| format '\xc9B\U0001f6001', '1.1' -> 'É'
#| format "'", '0>z#1s' -> ValueError: Negative zero coercion (z) not allowed in string format specifier
#| format -765, 'b' -> '-1011111101'
#| format 14475104632010020954810231, '=-07f' -> '14475104632010021575589888.000000'
#| format 0.125, '7G' -> '  0.125'
#| format 0, '> #' -> ' 0'
#| format ',\xe7 ', '7.1s' -> ',      '
#| format True, '<7' -> '1      '
#| format '', '01.1s' -> '0'
#| format 5920.79832, '1.0' -> '6e+03'
#| format 0, '12,X' -> ValueError: Cannot specify ',' with 'X'.
#| format -9223372036854775808, '^0' -> '-9223372036854775808'
#| format 0.09223372036854775, '.5g' -> '0.092234'
#| format 440, '#7_e' -> '4.400000e+02'
#| format True, '.1d' -> ValueError: Precision not allowed in integer format specifier
#| format False, 'zd' -> ValueError: Negative zero coercion (z) not allowed in integer format specifier
#| format 9.8e+17, '^+012,.2' -> '00+9.8e+1700'
#| format -6.85211285e-13, '<07' -> '-6.85211285e-13'
#| format -381702.984, '7.2' -> '-3.8e+05'
#| format 63034523.875, '7' -> '63034523.875'
#| format '\xdf\xa0', '*<z0.0' -> ValueError: Negative zero coercion (z) not allowed in string format specifier
#| format False, '.2s' -> ValueError: Unknown format code 's' for object of type 'bool'
#| format -521713052287688192003495424, '0>12_n' -> ValueError: Cannot specify '_' with 'n'.
#| format 9223372036854775807, ' 7X' -> ' 7FFFFFFFFFFFFFFF'
#| format -0.0, '.2n' -> '-0'
#| format 'ababBa-', '<.1s' -> 'a'
#| format 102.5, '+0.17' -> '+102.5'
#| format 'ab', '7.1s' -> 'a      '
#| format 25206661.75, '12_.0' -> '       3e+07'
#| format False, ',s' -> ValueError: Cannot specify ',' with 's'.
#| format -0.125, '+z1g' -> '-0.125'
#| format 0.0, '0=z#1_.1' -> '0.e+00'
#| format 1381868145286162511275584, ' 07' -> ' 1381868145286162511275584'
#| format True, '1d' -> '1'
#| format 91496176.0, '*<0.2f' -> '91496176.00'
#| format 0.0, '#1n' -> '0.00000'
#| format -87699209069162108320329393, '7' -> '-87699209069162108320329393'
#| format -1, '-1' -> '-1'
#| format 5.121977330487844e+24, '^z0.17' -> '5.1219773304878445e+24'
#| format '', '1.17s' -> ' '
#| format 0.0, ' z,' -> ' 0.0'
#| format 1, '-,' -> '1'
#| format -23.2062058, '*<-1G' -> '-23.2062'
#| format -0.125, '^0,f' -> '-0.125000'
#| format 33.0, '0>7.5%' -> '3300.00000%'
#| format -1, '+d' -> '-1'
#| format 9.9995, '*<.17G' -> '9.9994999999999994'
#| format -8.490870282333477e+20, '7f' -> '-849087028233347661824.000000'
#| format -0.00828, '=,.2n' -> ValueError: Cannot specify ',' with 'n'.
#| format '', '.5s' -> ''
#| format 0.125, '0=.5%' -> '12.50000%'
#| format nan, '12,.0' -> '         nan'
#| format False, '_d' -> '0'
#| format -134, '+12' -> '        -134'
#| format 0, 'zd' -> ValueError: Negative zero coercion (z) not allowed in integer format specifier
#| format ',\xa0ab', '7s' -> ',\xa0ab   '
#| format -3.277173473339139e+45, '\xe7^012.17e' -> '-3.27717347333913889e+45'
#| format 44933349.3, '7.17%' -> '4493334930.00000000000000000%'
#| format 0, 'f' -> '0.000000'
#| format 74, '^0e' -> '7.400000e+01'
#| format 405923531826266343326749248, '0>,X' -> ValueError: Cannot specify ',' with 'X'.
#| format -118.375, '7.17F' -> '-118.37500000000000000'
#| format '\r\n\xe7 ', 's' -> '\r\nç '
#| format 0.0, 'z,.2f' -> '0.00'
#| format -32063071.375, '=07,.1e' -> '-3.2e+07'
#| format 2e-05, '\xe7^+,' -> '+2e-05'
#| format -9.223372036854776e+17, '_f' -> '-922_337_203_685_477_632.000000'
#| format -0.125, '12n' -> '      -0.125'
#| format inf, '=0.1G' -> 'INF'
#| format 1, '^ z0,n' -> ValueError: Cannot specify ',' with 'n'.
#| format 17377633.25, ',.2' -> '1.7e+07'
#| format '', '\xe7^12s' -> 'çççççççççççç'
#| format -0.0, '12.2' -> '        -0.0'
#| format 691676843, '0>%' -> '69167684300.000000%'
#| format -100000000000000.0, '.0' -> '-1e+14'
#| format -3548468529.771893, '7.2' -> '-3.5e+09'
#| format 913865943594206879140712121, '+#1d' -> '+913865943594206879140712121'
#| format 5.4e-06, '*<.0f' -> '0'
#| format -293, '+z12_.2%' -> ' -29_300.00%'
#| format 5.805518481835611e+17, '%' -> '58055184818356109312.000000%'
#| format 14.125, '#.2%' -> '1412.50%'
#| format 125, '= 7,x' -> ValueError: Cannot specify ',' with 'x'.
#| format -225, '01X' -> '-E1'
#| format -878, ' ,.5X' -> ValueError: Cannot specify ',' with 'X'.
#| format 1.96628974e-17, '1.17n' -> '1.9662897399999999e-17'
#| format 0.0, '0>-.17g' -> '0'
#| format 9.223372036854776e+17, ' ' -> ' 9.223372036854776e+17'
#| format -9223372036854775807, '' -> '-9223372036854775807'
#| format 79776492, '1n' -> '79776492'
#| format False, '0.17d' -> ValueError: Precision not allowed in integer format specifier
#| format -201.0, ',' -> '-201.0'
#| format '\r\na', '\xe7^#7.0' -> ValueError: Alternate form (#) not allowed in string format specifier
#| format True, '12.2d' -> ValueError: Precision not allowed in integer format specifier
#| format '\xe7\xc9\U0001f600-', '12.1s' -> 'ç           '
#| format 198683215, '\xe7^+n' -> '+198683215'
#| format -8.86e-19, 'f' -> '-0.000000'
#| format 2, '7_e' -> '2.000000e+00'
#| format -960.7161, '<7' -> '-960.7161'
#| format False, '-0.0s' -> ValueError: Unknown format code 's' for object of type 'bool'
#| format False, ' 7.5' -> ValueError: Precision not allowed in integer format specifier
#| format True, '1s' -> ValueError: Unknown format code 's' for object of type 'bool'
#| format '', '=7s' -> ValueError: '=' alignment not allowed in string format specifier
#| format True, ',.0s' -> ValueError: Cannot specify ',' with 's'.
#| format 9223372036854775806, 'zf' -> '9223372036854775808.000000'
#| format False, ',d' -> '0'
#| format '\xa0\xa0\n', '^0,s' -> ValueError: Cannot specify ',' with 's'.
#| format -0.0, '12.5e' -> '-0.00000e+00'
#| format 2, '+0,o' -> ValueError: Cannot specify ',' with 'o'.
#| format 905452501228745774460208597, '' -> '905452501228745774460208597'
#| format 0.0, '<#1_' -> '0.0'
#| format -1.379344687268695e+25, ',' -> '-1.379344687268695e+25'
#| format 0.125, '>+7.2' -> '  +0.12'
#| format 663, '<01' -> '663'
#| format 22572868456755233014446784, '+,%' -> '+2,257,286,845,675,523,354,042,302,464.000000%'
#| format -9223372036854775806, '-#7' -> '-9223372036854775806'
#| format 1e+16, '1f' -> '10000000000000000.000000'
#| format True, '-1_d' -> '1'
#| format -1, '0=_X' -> '-1'
#| format 0.0, '+z#,G' -> '+0.00000'
#| format '\xc9ba\xc9aab', '>1s' -> 'ÉbaÉaab'
#| format '\xe7\r\n', 's' -> 'ç\r\n'
#| format True, '_d' -> '1'
#| format 0.25, '12_%' -> '  25.000000%'
#| format -200000000.0, '#0_f' -> '-200_000_000.000000'
#| format True, '0>.2d' -> ValueError: Precision not allowed in integer format specifier
#| format True, '' -> 'True'
#| format True, '0> s' -> ValueError: Unknown format code 's' for object of type 'bool'
#| format -922337203685477.6, '07,E' -> '-9.223372E+14'
#| format -723, '012n' -> '-00000000723'
#| format 0.0, '12.1F' -> '         0.0'
#| format True, '7,s' -> ValueError: Cannot specify ',' with 's'.
#| format 57899070.125, '<z1.0e' -> '6e+07'
#| format -9.223372036854776e+18, '_.17g' -> '-9.2233720368547758e+18'
#| format 777919446, ' ,e' -> ' 7.779194e+08'
#| format -7.0, '_.2f' -> '-7.00'
#| format "B'\U0001f600\n\r\n", '_' -> ValueError: Cannot specify '_' with 's'.
#| format '1\xdf', '0=s' -> ValueError: '=' alignment not allowed in string format specifier
#| format '', '<0s' -> ''
#| format inf, '*<,.5G' -> 'INF'
#| format -3.51e-14, '#01.2G' -> '-3.5E-14'
#| format -1, '#x' -> '-0x1'
#| format -960, '>d' -> '-960'
#| format -495425379014547183027008, '+1' -> '-495425379014547183027008'
#| format '\xc9,', '012,.5s' -> ValueError: Cannot specify ',' with 's'.
#| format 2, '-7X' -> '      2'
#| format inf, ' #' -> ' inf'
#| format 'b\n', '1.2s' -> 'b\n'
#| format -9.223372036854777e-13, 'f' -> '-0.000000'
#| format -2, '12x' -> '          -2'
#| format True, '0s' -> ValueError: Unknown format code 's' for object of type 'bool'
#| format -201, '0=n' -> '-201'
#| format 2.8578175e-05, '0=zE' -> '2.857817E-05'
#| format 0.0, '#7.0' -> ' 0.e+00'
#| format -7341.07378, '>7.17%' -> '-734107.37800000002607703%'
#| format -551735055, '\xe7^z,f' -> '-551,735,055.000000'
#| format 4.442666196556641e+35, '>0%' -> '44426661965566405291768085338663157760.000000%'
#| format -313588727013192522308416, '_o' -> '-102_3172_6717_7643_3472_5011_5500'
#| format -3.5465862458924467e+25, '^.0e' -> '-4e+25'
#| format 0.0, ' 12g' -> '           0'
#| format 0.0, 'n' -> '0'
#| format '', 's' -> ''
#| format '', '1_s' -> ValueError: Cannot specify '_' with 's'.
#| format 586, '<#12.5o' -> ValueError: Precision not allowed in integer format specifier
#| format False, '*<#.0s' -> ValueError: Unknown format code 's' for object of type 'bool'
#| format True, '-1d' -> '1'
#| format -2534593, '0f' -> '-2534593.000000'
#| format -1.152921504606847e+18, ' 01_.0' -> '-1e+18'
#| format -243, '1,e' -> '-2.430000e+02'
#| format 1, '0>7,f' -> '1.000000'
#| format True, '0>012d' -> '000000000001'
#| format " '1B'", '7.2' -> " '     "
#| format 0.125, '+1G' -> '+0.125'
#| format 1.1004941510488862e+22, '^F' -> '11004941510488862228480.000000'
#| format True, '-012,.5' -> ValueError: Precision not allowed in integer format specifier
#| format " '\xc9\r\n", '*<0.0s' -> ''
#| format '\n\xc9\U0001f600', '0_s' -> ValueError: Cannot specify '_' with 's'.
#| format -0.25, '+12E' -> '-2.500000E-01'
#| format True, ' 0.5d' -> ValueError: Precision not allowed in integer format specifier
#| format -8.690509262772204e+25, '\xe7^#_.17E' -> '-8.69050926277220449E+25'
#| format -821559449876851736112875968, '=' -> '-821559449876851736112875968'
#| format True, '01,s' -> ValueError: Cannot specify ',' with 's'.
#| format 2e-18, '+01G' -> '+2E-18'
#| format -41798737.75, '#.17' -> '-41798737.750000000'
#| format 9223372036854775808, '= ,n' -> ValueError: Cannot specify ',' with 'n'.
#| format 9.223372036854776e+16, '+#0f' -> '+92233720368547760.000000'
#| format 432.938897, '1' -> '432.938897'
#| format -0.125, 'z' -> '-0.125'
#| format -2.141781070701055e+21, '7,n' -> ValueError: Cannot specify ',' with 'n'.
#| format False, '-' -> '0'
#| format False, '+12,.17s' -> ValueError: Cannot specify ',' with 's'.
#| format -2e-20, '0=+F' -> '-0.000000'
#| format 151007792, '*<0x' -> '9003230'
#| format -80.375, '0>-12' -> '00000-80.375'
#| format 54438933.5, '01_n' -> ValueError: Cannot specify '_' with 'n'.
#| format True, '\xe7^_s' -> ValueError: Cannot specify '_' with 's'.
#| format -2e-07, '12_g' -> '      -2e-07'
#| format -6.55e-37, '+g' -> '-6.55e-37'
#| format '\xdf\U0001f600\xe7\U0001f600', 's' -> 'ß😀ç😀'
#| format -45286853.25, '7.0' -> ' -5e+07'
#| format -107856167.75, '12.1F' -> '-107856167.8'
#| format -536805.63, '-f' -> '-536805.630000'
#| format 1e+16, '+0f' -> '+10000000000000000.000000'
#| format 9.9995, '<1,G' -> '9.9995'
#| format -2, '^ 7b' -> '  -10  '
#| format ',', '\xe7^z0' -> ValueError: Negative zero coercion (z) not allowed in string format specifier
#| format 15512967581985478711016000, ' .0X' -> ValueError: Precision not allowed in integer format specifier
#| format -9223372036854775807, ' ,' -> '-9,223,372,036,854,775,807'
#| format 9223372036854775806, 'z12' -> ValueError: Negative zero coercion (z) not allowed in integer format specifier
#| format -929, '0=,' -> '-929'
#| format -1, ' 7x' -> '     -1'
#| format '', '.5s' -> ''
#| format 84938784.125, '012f' -> '84938784.125000'
#| format True, '-7.2' -> ValueError: Precision not allowed in integer format specifier
#| format nan, '\xe7^012f' -> 'ççççnanççççç'
#| format False, '0,.1d' -> ValueError: Precision not allowed in integer format specifier
#| format False, '-12' -> '           0'
#| format 165, 'x' -> 'a5'
#| format -0.25, '<e' -> '-2.500000e-01'
#| format -9223372036854775808, '*<07_b' -> '-1000_0000_0000_0000_0000_0000_0000_0000_0000_0000_0000_0000_0000_0000_0000_0000'
#| format 9.223372036854776e-15, '0.2G' -> '9.2E-15'
#| format True, 's' -> ValueError: Unknown format code 's' for object of type 'bool'
#| format 462, '+07e' -> '+4.620000e+02'
#| format -1, '#7,%' -> '-100.000000%'
#| format '\xa0Bab\r\n', '.5s' -> '\xa0Bab\r'
#| format -774, '-z12_d' -> ValueError: Negative zero coercion (z) not allowed in integer format specifier
#| format 1.152921504606847e+18, '0=#0,.1' -> '1.e+18'
#| format -98.25, 'z1' -> '-98.25'
#| format 665, '7' -> '    665'
#| format -2, '7n' -> '     -2'
#| format True, '0>0.0d' -> ValueError: Precision not allowed in integer format specifier
#| format 922337.2036854776, '0G' -> '922337'
#| format 1, '1o' -> '1'
#| format 9.9995, '#_f' -> '9.999500'
#| format -441810562, '' -> '-441810562'
#| format -8.79e-32, '.0' -> '-9e-32'
#| format 0.25, '.1' -> '0.2'
#| format 1, '+_b' -> '+1'
#| format -3.5047913726911308e-15, '<-1f' -> '-0.000000'
#| format "'1'\n\xdf\xdf", '1s' -> "'1'\nßß"
#| format '\U0001f600ab\r\n\r\n', '.2s' -> '😀a'
#| format 0.0, '\xe7^12f' -> 'çç0.000000çç'
#| format '\ta\xe7', '#.2s' -> ValueError: Alternate form (#) not allowed in string format specifier
#| format 9.90115169519855e+25, 'E' -> '9.901152E+25'
#| format False, '+,.5d' -> ValueError: Precision not allowed in integer format specifier
#| format 386826739, '*<01%' -> '38682673900.000000%'
#| format 1e+16, '=07g' -> '001e+16'
#| format -922337203685.4775, '\xe7^#1F' -> '-922337203685.477539'
#| format 0, '1b' -> '0'
#| format 8245199186195257798548399, '-0' -> '8245199186195257798548399'
#| format -68.4034398, '=.0F' -> '-68'
#| format 9.9995, '1,n' -> ValueError: Cannot specify ',' with 'n'.
#| format -87152.05402983511, '#.5g' -> '-87152.'
#| format '\tB \t', '012.1s' -> '\t00000000000'
#| format -57, '7b' -> '-111001'
#| format 6340000000000000.0, '< 0,g' -> ' 6.34e+15'
#| format -854590586, '1x' -> '-32f0047a'
#| format -9442.84038, '1' -> '-9442.84038'
#| format 0.125, '0f' -> '0.125000'
#| format 0.523, '*<07E' -> '5.230000E-01'
#| format 0.0, '^ 7.17' -> '  0.0  '
#| format -1, '+7d' -> '     -1'
#| format True, ' 12.2s' -> ValueError: Unknown format code 's' for object of type 'bool'
#| format False, '-12_.0d' -> ValueError: Precision not allowed in integer format specifier
#| format -9223372036854775808, '7d' -> '-9223372036854775808'
#| format 461879413.0, '0>-#7f' -> '461879413.000000'
#| format -2.979501331620545e+22, '%' -> '-2979501331620544873758720.000000%'
#| format 0.00656, '0,.0n' -> ValueError: Cannot specify ',' with 'n'.
#| format -79.89020346866072, '01.0' -> '-8e+01'
#| format -807101300, '^1n' -> '-807101300'
#| format -3.5708269049780335e+25, '0,' -> '-3.5708269049780335e+25'
#| format '', '.1s' -> ''
#| format 2.391299392220084e+22, '*<0n' -> '2.3913e+22'
#| format '\xc9\r\n', '12.2s' -> 'É\r          '
#| format 0.0, '.2e' -> '0.00e+00'
#| format -2, '+1%' -> '-200.000000%'
#| format True, ' 1d' -> ' 1'
#| format False, '\xe7^12.5d' -> ValueError: Precision not allowed in integer format specifier
#| format -1.1789320280700406e+26, '7.1' -> ' -1e+26'
#| format "a'\r\n -\xdf", '7' -> "a'\r\n -ß"
#| format 5.267410361007112e+26, '<1.2F' -> '526741036100711203186147328.00'
#| format '\n', '=1.1s' -> ValueError: '=' alignment not allowed in string format specifier
#| format -106877918.5, '.5' -> '-1.0688e+08'
#| format inf, '0=-.0e' -> 'inf'
#| format False, '0d' -> '0'
#| format inf, 'z7.5f' -> '    inf'
#| format True, '+s' -> ValueError: Unknown format code 's' for object of type 'bool'
#| format 0.0, '=+0G' -> '+0'
#| format False, '>#012' -> '000000000000'
#| format -85924373.8, '_.17%' -> '-8_592_437_380.00000000000000000%'
#| format -208795926, '+1b' -> '-1100011100011111100100010110'
#| format 106, '<7,X' -> ValueError: Cannot specify ',' with 'X'.
#| format True, '<_' -> '1'
#| format 'ab\xc9', '\xe7^12' -> 'ççççabÉççççç'
#| format -1e-07, '12f' -> '   -0.000000'
#| format 'b', '.5s' -> 'b'
#| format False, '^#.2s' -> ValueError: Unknown format code 's' for object of type 'bool'
#| format -2, '\xe7^12b' -> 'çççç-10ççççç'
#| format True, 'z#0.5d' -> ValueError: Precision not allowed in integer format specifier
#| format "11\xc9\xc9'", '>z1.1s' -> ValueError: Negative zero coercion (z) not allowed in string format specifier
#| format False, '.5' -> ValueError: Precision not allowed in integer format specifier
#| format -1, ' #' -> '-1'
#| format False, '#.17s' -> ValueError: Unknown format code 's' for object of type 'bool'
#| format -9.223372036854776e+16, '-#7.5g' -> '-9.2234e+16'
#| format False, '\xe7^s' -> ValueError: Unknown format code 's' for object of type 'bool'
#| format True, ',d' -> '1'
#| format inf, '_F' -> 'INF'
#| format ' ', '=01.0s' -> ValueError: '=' alignment not allowed in string format specifier
#| format 49969482.375, '#1.17' -> '49969482.375000000'
#| format -2.8200509767809414e+17, '0=-#1,.17F' -> '-282,005,097,678,094,144.00000000000000000'
#| format -9223372036854775806, '+1x' -> '-7ffffffffffffffe'
#| format 328471352878511229519013721, '7X' -> '10FB483B83197D8108C2759'
#| format 0.0, '0=-12,' -> '00,000,000.0'
#| format 408147087, ',o' -> ValueError: Cannot specify ',' with 'o'.
#| format 1609.3252985270396, '07_e' -> '1.609325e+03'
#| format 'a-', '1s' -> 'a-'
#| format 'ababB\xa0\n\xe7', '=-7.2s' -> ValueError: Sign not allowed in string format specifier
#| format 238188303, '-d' -> '238188303'
#| format 1e+16, '012.2n' -> '00000001e+16'
#| format 9.223372036854776e+32, '\xe7^#0.17E' -> '9.22337203685477581E+32'
#| format 27840.5168, '+7.17' -> '+27840.516800000001'
#| format 'a,\xe7', '*<7,.0s' -> ValueError: Cannot specify ',' with 's'.
#| format 2, '7' -> '      2'
#| format False, '\xe7^-7.5d' -> ValueError: Precision not allowed in integer format specifier
#| format 2.3386333895365002e+42, ' 0,f' -> ' 2,338,633,389,536,500,217,449,472,671,436,692,606,943,232.000000'
#| format inf, '^-012.2' -> '0000inf00000'
#| format -8874686035915769673140536, '+7x' -> '-75749b1aadb95696bc938'
#| format ' \xdf\t', '.2s' -> ' ß'
#| format -9223372036854775806, '=,' -> '-9,223,372,036,854,775,806'
#| format 9.9995, '+012.1E' -> '+00001.0E+01'
#| format 9.9995, '0>+01.2e' -> '+1.00e+01'
#| format "'", '0.1s' -> "'"
#| format True, 's' -> ValueError: Unknown format code 's' for object of type 'bool'
#| format 0.0, '0_.0n' -> ValueError: Cannot specify '_' with 'n'.
#| format "\nab'\xc9\xdf\xdf", '<1,.0s' -> ValueError: Cannot specify ',' with 's'.
#| format 9.223372036854776e+23, '_.5g' -> '9.2234e+23'
#| format -1, '=+x' -> '-1'
#| format -366996539, 'n' -> '-366996539'
#| format False, '0>z' -> ValueError: Negative zero coercion (z) not allowed in integer format specifier
#| format True, '+7.0s' -> ValueError: Unknown format code 's' for object of type 'bool'
#| format -0.125, ',G' -> '-0.125'
#| format False, '012_' -> '0_000_000_000'
#| format -3.23893377e+23, '=.0G' -> '-3E+23'
#| format nan, '=-0.0G' -> 'NAN'
#| format 984292170624289364544, '-zx' -> ValueError: Negative zero coercion (z) not allowed in integer format specifier
#| format True, '+0.0' -> ValueError: Precision not allowed in integer format specifier
#| format '\xe7\nB\xa0\xc9', '0>.0' -> ''
#| format -326739039563402203222016000, '#07b' -> '-0b10000111001000101101011101101001110010111000010010111110011001010110101001000000000000000'
#| format 779, '^+#e' -> '+7.790000e+02'
#| format -1.152921504606847e+18, '#1_n' -> ValueError: Cannot specify '_' with 'n'.
#| format 0.0, '*<1.17e' -> '0.00000000000000000e+00'
#| format -966418387, '>+07,d' -> '-966,418,387'
#| format -2.5708830741400527e+19, '>' -> '-2.5708830741400527e+19'
#| format -9.223372036854776e+16, '0,n' -> ValueError: Cannot specify ',' with 'n'.
#| format -1.152921504606847e+18, '0>%' -> '-115292150460684697600.000000%'
#| format ' a', '>z12.1s' -> ValueError: Negative zero coercion (z) not allowed in string format specifier
#| format True, '*<,.2d' -> ValueError: Precision not allowed in integer format specifier
#| format 1e+16, '>0.5G' -> '1E+16'
#| format -1.1659072116983238e+26, '=12.1%' -> '-11659072116983236753235116032.0%'
#| format 0.00033, '*< 1,G' -> ' 0.00033'
#| format -2.67e-06, 'g' -> '-2.67e-06'
#| format inf, ' 7' -> '    inf'
#| format -982, '-n' -> '-982'
#| format False, '<-012.2' -> ValueError: Precision not allowed in integer format specifier
#| format 790783102, '0d' -> '790783102'
#| format False, '07.1' -> ValueError: Precision not allowed in integer format specifier
#| format 1e+16, '+.5f' -> '+10000000000000000.00000'
#| format '-\n\t\xdf\n\xe7', '1.2' -> '-\n'
#| format inf, ',' -> 'inf'
#| format '\xdf\t11\U0001f600,', '=.2s' -> ValueError: '=' alignment not allowed in string format specifier
#| format '\r\nab\xdfB', '>.0s' -> ''
#| format 0.0, '\xe7^12' -> 'çççç0.0ççççç'
#| format 9.9995, '\xe7^+12.0e' -> 'ççç+1e+01ççç'
#| format ',B', '*<01' -> ',B'
#| format 9431524795891032639578584, ',%' -> '943,152,479,589,103,252,912,734,208.000000%'
#| format False, '0>+12s' -> ValueError: Unknown format code 's' for object of type 'bool'
#| format False, '-z0_' -> ValueError: Negative zero coercion (z) not allowed in integer format specifier
#| format 1, ' x' -> ' 1'
#| format '\r\n\xe7b\xa0', '' -> '\r\nçb\xa0'
#| format '\U0001f600', '0>1s' -> '😀'
#| format -712, ' 07' -> '-000712'
#| format -188573156, '12_' -> '-188_573_156'
#| format '\t\xdf\r\n\r\n', '0s' -> '\tß\r\n\r\n'
#| format -551542817, '< 0f' -> '-551542817.000000'
#| format 2, '07X' -> '0000002'
#| format True, '*<01s' -> ValueError: Unknown format code 's' for object of type 'bool'
#| format False, '01d' -> '0'
#| format 100.75, '+.1' -> '+1e+02'
#| format -0.25, 'zn' -> '-0.25'
#| format 9223372036854775808, '<-12,n' -> ValueError: Cannot specify ',' with 'n'.
#| format -163241107950256948899862947, '%' -> '-16324110795025696150450601984.000000%'
#| format '\xc9\t', '0>12s' -> '0000000000É\t'
#| format '', '=12s' -> ValueError: '=' alignment not allowed in string format specifier
#| format '\t ', '<12_' -> ValueError: Cannot specify '_' with 's'.
#| format -0.125, '.2G' -> '-0.12'
#| format '', '<.17' -> ''
#| format '\xdfb-', '.2s' -> 'ßb'
#| format -0.0, '012' -> '-000000000.0'
#| format 499851037351082527342775873, '\xe7^#b' -> '0b11001110101110111100100110000011111011111110011111001110111100011011100001100111001000001'
#| format -0.0, '0=12g' -> '-00000000000'
#| format 'aa\U0001f600\xa0ab', '12.5s' -> 'aa😀\xa0a       '
#| format 0, '*<#7b' -> '0b0****'
#| format -81.75, '1' -> '-81.75'
#| format -9223372036854775807, '-z#0' -> ValueError: Negative zero coercion (z) not allowed in integer format specifier
#| format -9.223372036854776e-07, '_.5f' -> '-0.00000'
#| format -9223372036854775806, '0o' -> '-777777777777777777776'
#| format 67583242.875, 'n' -> '6.75832e+07'
#| format '1-\xa0', '7s' -> '1-\xa0    '
#| format -9223372036854775807, '1' -> '-9223372036854775807'
#| format -1.152921504606847e+18, '7.17f' -> '-1152921504606846976.00000000000000000'
#| format 6.87997473e+18, '.1G' -> '7E+18'
#| format True, ' z_d' -> ValueError: Negative zero coercion (z) not allowed in integer format specifier
#| format -1, '<-12,.2' -> ValueError: Precision not allowed in integer format specifier
#| format 217, ',f' -> '217.000000'
#| format -6289.88069, '0_F' -> '-6_289.880690'
#| format -6.65546932e-09, '<07' -> '-6.65546932e-09'
#| format False, '.0' -> ValueError: Precision not allowed in integer format specifier
#| format 28244851, '7%' -> '2824485100.000000%'
#| format 0.0, '0=+1.1g' -> '+0'
#| format 9.223372036854776e+17, '07f' -> '922337203685477632.000000'
#| format 0.0, '' -> '0.0'
#| format False, '=.5' -> ValueError: Precision not allowed in integer format specifier
#| format 678, '0e' -> '6.780000e+02'
#| format False, '0>7s' -> ValueError: Unknown format code 's' for object of type 'bool'
#| format -7.335341543461068e+25, '+7.2F' -> '-73353415434610681682329600.00'
#| format -20042996, '12X' -> '    -131D4F4'
#| format 'B\xe71\tb', 's' -> 'Bç1\tb'
#| format 0.00106, '>#1.1f' -> '0.0'
#| format 7.182313998146072e+23, ' .5%' -> ' 71823139981460722562367488.00000%'
#| format 190, ' 12b' -> '    10111110'
#| format -2e-12, '0=z07F' -> '0.000000'
#| format 579, '>+z7f' -> '+579.000000'
#| format -851936467.0, ',.17f' -> '-851,936,467.00000000000000000'
#| format " 1\xa0\xdf''", '01s' -> " 1\xa0ß''"
#| format 123, '+b' -> '+1111011'
#| format True, '-d' -> '1'
#| format 9.9995, '\xe7^z01,.5E' -> '9.99950E+00'
#| format False, '.5d' -> ValueError: Precision not allowed in integer format specifier
#| format True, ' ' -> ' 1'
#| format False, '0=7.1' -> ValueError: Precision not allowed in integer format specifier
#| format True, '.17' -> ValueError: Precision not allowed in integer format specifier
#| format -2.465419071191358e+16, '' -> '-2.465419071191358e+16'
#| format 1000000.0, '*<#0' -> '1000000.0'
#| format 997, '07' -> '0000997'
#| format 594068281, '12d' -> '   594068281'
#| format -66024869945292346373873216, '\xe7^0%' -> '-6602486994529235153247535104.000000%'
#| format "'\U0001f6001", '012s' -> "'😀1000000000"
#| format ',,', '12.17s' -> ',,          '
#| format -55000000000000.0, '' -> '-55000000000000.0'
#| format -0.332, '7,f' -> '-0.332000'
#| format 681601991, '1' -> '681601991'
#| format 1e+16, '-e' -> '1.000000e+16'

for _ in range(COUNT):
    template = "%" + maybe("-0") + maybe("+ #", 3) + maybe(["3", "10"]) + maybe([".0", ".3", "."]) + pick("sssrdddiffeEgGxXoca")
    show("%", lambda template, value: template % value, template, pick([integer, real, text])() if template[-1] != "c" else below(300))
#| % '%3s', 428218969 -> '428218969'
#| % '%- .3d', -0.0 -> ' 000'
#| % '%0#10.3o', '-\n\U0001f600\n' -> TypeError: %o format: an integer is required, not str
#| % '%+3.3f', inf -> '+inf'
#| % '%+s', -1 -> '-1'
#| % '%-.3E', 588776828 -> '5.888E+08'
#| % '%0+X', 0.0 -> TypeError: %X format: an integer is required, not float
#| % '%0 3.3e', -1.2213327059530483e+26 -> '-1.221e+26'
#| % '%-#E', -2.7400724696408796e+28 -> '-2.740072E+28'
#| % '%.c', 30 -> '\x1e'
#| % '%3s', 224541707 -> '224541707'
#| % '%.0i', 'a\xdf\xdf' -> TypeError: %i format: a real number is required, not str
#| % '%-3s', 'aB\xdf\xc9\r\n' -> 'aBßÉ\r\n'
#| % '%0.3a', 2.726854923494284e+23 -> '2.7'
#| % '%0.3X', "',\t\xa0" -> TypeError: %X format: an integer is required, not str
#| % '%010.0E', '\xdfbab1a' -> TypeError: must be real number, not str
#| % '%.3a', '\r\nB\U0001f600-,\xdf' -> "'\\r"
#| % '%- .G', '\xa0a' -> TypeError: must be real number, not str
#| % '%-.d', 7.912301691009217e+26 -> '791230169100921715663306752'
#| % '%- 3.0s', -816156742 -> '   '
#| % '%#3d', 578 -> '578'
#| % '%0#d', 5071706112198504009284416 -> '5071706112198504009284416'
#| % '%10s', -0.0 -> '      -0.0'
#| % '%.0X', ',,,-\xc9\n' -> TypeError: %X format: an integer is required, not str
#| % '%0.3x', '\xa0\xc9\xc9' -> TypeError: %x format: an integer is required, not str
#| % '%-3G', 9223372036854775807 -> '9.22337E+18'
#| % '%-+x', 'aab\U0001f600\U0001f600' -> TypeError: %x format: an integer is required, not str
#| % '%0o', 840 -> '1510'
#| % '%0#.0s', 0 -> ''
#| % '%0.0c', 160 -> '\xa0'
#| % '%#3.0r', -4.348123678257299e+18 -> '   '
#| % '%+3.0f', 922337203685.4775 -> '+922337203685'
#| % '% 10G', "\xe7'ab\U0001f600\xc9" -> TypeError: must be real number, not str
#| % '%0.c', 235 -> 'ë'
#| % '%0+d', "'\xe7ab\t\U0001f600" -> TypeError: %d format: a real number is required, not str
#| % '%0s', 0.0 -> '0.0'
#| % '%+.s', -0.0 -> ''
#| % '%-3.G', -0.25 -> '-0.2'
#| % '%-#10.o', '\r\n' -> TypeError: %o format: an integer is required, not str
#| % '%-10d', -2 -> '-2        '
#| % '%f', '-' -> TypeError: must be real number, not str
#| % '%010.s', '' -> '          '
#| % '%-i', '\n\xc91' -> TypeError: %i format: a real number is required, not str
#| % '%.0g', 'B ' -> TypeError: must be real number, not str
#| % '%-3.0e', 1e+16 -> '1e+16'
#| % '%-3.0s', 613 -> '   '
#| % '%-+.0x', 60.4439554 -> TypeError: %x format: an integer is required, not float
#| % '%03d', -678108225 -> '-678108225'
#| % '%10f', -2.89 -> ' -2.890000'
#| % '%03.3o', 190419812240774261061041000 -> '116602755322563277477452335550'
#| % '%-3.0g', 5.9405574793220446e+26 -> '6e+26'
#| % '%d', 64.75 -> '64'
#| % '%0x', 9.9995 -> TypeError: %x format: an integer is required, not float
#| % '%010d', -2 -> '-000000002'
#| % '%-3g', ' \xe7\xe7BB' -> TypeError: must be real number, not str
#| % '%-.3E', 1e+16 -> '1.000E+16'
#| % '%-s', 0.25 -> '0.25'
#| % '%-.s', '\xe7B' -> ''
#| % '%0#3f', -597 -> '-597.000000'
#| % '%d', ' ' -> TypeError: %d format: a real number is required, not str
#| % '% 3.s', '\r\n-' -> '   '
#| % '%0 .0s', -2 -> ''
#| % '%-f', -894 -> '-894.000000'
#| % '%-10.s', -4496315.25 -> '          '
#| % '%3r', 1.152921504606847e+18 -> '1.152921504606847e+18'
#| % '%#3.s', -1.894989155577673e+21 -> '   '
#| % '%0+c', 205 -> 'Í'
#| % '%+E', -9.223372036854776e+16 -> '-9.223372E+16'
#| % '%e', 17 -> '1.700000e+01'
#| % '%-s', '' -> ''
#| % '%.s', 1e+16 -> ''
#| % '%-3.f', 2 -> '2  '
#| % '%03.0X', "\n\r\n'" -> TypeError: %X format: an integer is required, not str
#| % '%-3.f', 9223372036854775807 -> '9223372036854775808'
#| % '%-+10s', 2 -> '2         '
#| % '%0#10i', 146884718917029111812268931 -> '146884718917029111812268931'
#| % '% 3.3x', -138388351445413102549020861 -> '-7278df906ec52c125930bd'
#| % '% a', 652110147 -> '652110147'
#| % '%#3.3d', 9223372036854775807 -> '9223372036854775807'
#| % '%- 10.3c', 187 -> '»         '
#| % '%+3s', 117360620.375 -> '117360620.375'
#| % '% 3r', 449103788 -> '449103788'
#| % '% 3a', -0.0 -> '-0.0'
#| % '%-#3E', '\xc9\U0001f600\n\r\n' -> TypeError: must be real number, not str
#| % '%0 .3f', 2.847478716771308e+24 -> ' 2847478716771307989499904.000'
#| % '%-3.X', 9.223372036854776e+16 -> TypeError: %X format: an integer is required, not float
#| % '%#.0s', '' -> ''
#| % '%-#3.r', -1e-06 -> '   '
#| % '%.3s', nan -> 'nan'
#| % '%0+3.0g', -1 -> '-01'
#| % '%-.g', inf -> 'inf'
#| % '%s', 'a-\U0001f600' -> 'a-😀'
#| % '%03G', 1 -> '001'
#| % '%3G', nan -> 'NAN'
#| % '%03.d', -5.238611456385143e+23 -> '-523861145638514322309120'
#| % '%-10E', '' -> TypeError: must be real number, not str
#| % '%-+e', 'b\t' -> TypeError: must be real number, not str
#| % '%-10e', 'aab' -> TypeError: must be real number, not str
#| % '%f', 400989458 -> '400989458.000000'
#| % '%-3x', -2 -> '-2 '
#| % '%-#.G', 'B-bb\n\xc9' -> TypeError: must be real number, not str
#| % '%0 3f', 42 -> ' 42.000000'
#| % '%s', 0.0 -> '0.0'
#| % '%.s', -9223372036854775807 -> ''
#| % '%-.0e', 14793430089218590196603000 -> '1e+25'
#| % '%-#.X', 410 -> '0X19A'
#| % '%0.0f', -24.0 -> '-24'
#| % '%0.0g', 0.0 -> '0'
#| % '%r', '' -> "''"
#| % '%#d', '1b\xa0' -> TypeError: %d format: a real number is required, not str
#| % '%03.0s', 9.9995 -> '   '
#| % '% 3s', 1e+16 -> '1e+16'
#| % '%3.3x', '\xe7a-\r\n' -> TypeError: %x format: an integer is required, not str
#| % '%3d', 9.9995 -> '  9'
#| % '%-#3.0d', 5.452292056304543e+28 -> '54522920563045425685469331456'
#| % '%-c', 231 -> 'ç'
#| % '%10.3X', -23.1194816 -> TypeError: %X format: an integer is required, not float
#| % '%-3r', 34926912.25 -> '34926912.25'
#| % '%-.3g', 432400024 -> '4.32e+08'
#| % '%3g', -479984516 -> '-4.79985e+08'
#| % '%-.3r', 242489066 -> '242'
#| % '%3s', -529881697 -> '-529881697'
#| % '%.3s', 9223372036854775806 -> '922'
#| % '%+10.0E', -9223372036854775806 -> '    -9E+18'
#| % '%#3a', 0.0 -> '0.0'
#| % '%-10.0X', '\n,ab\U0001f600' -> TypeError: %X format: an integer is required, not str
#| % '%0e', -1 -> '-1.000000e+00'
#| % '% 10.o', 'B\U0001f600\xc9B' -> TypeError: %o format: an integer is required, not str
#| % '%10.0d', 'B\xe7' -> TypeError: %d format: a real number is required, not str
#| % '%o', -92233720368547.77 -> TypeError: %o format: an integer is required, not float
#| % '%-.3c', 218 -> 'Ú'
#| % '%0s', -7.832421703091207e+25 -> '-7.832421703091207e+25'
#| % '%#10.0s', -3734791 -> '          '
#| % '%e', -641596268011326351012031751 -> '-6.415963e+26'
#| % '%#f', '\n' -> TypeError: must be real number, not str
#| % '%.0o', 1.152921504606847e+18 -> TypeError: %o format: an integer is required, not float
#| % '% c', 104 -> 'h'
#| % '%+.E', '' -> TypeError: must be real number, not str
#| % '%010.d', 9.223372036854776e-07 -> '0000000000'
#| % '%-3d', '' -> TypeError: %d format: a real number is required, not str
#| % '%0f', ' \xe7ab,\xdf\r\n' -> TypeError: must be real number, not str
#| % '%-10s', -9223372036854775808 -> '-9223372036854775808'
#| % '%-#3E', '1\t\xe7' -> TypeError: must be real number, not str
#| % '%0d', 'b-' -> TypeError: %d format: a real number is required, not str
#| % '%- 3.3X', 356 -> ' 164'
#| % '%-E', 312 -> '3.120000E+02'
#| % '% .0e', 705 -> ' 7e+02'
#| % '%-10.d', -0.0 -> '0         '
#| % '%+s', nan -> 'nan'
#| % '% 10i', 35.25 -> '        35'
#| % '%-10.d', -2.4675357656619533e+17 -> '-246753576566195328'
#| % '%-.f', 9223372036854775807 -> '9223372036854775808'
#| % '%0.0r', -566868065740563353521371651 -> ''
#| % '%-3.s', -16740281.875 -> '   '
#| % '%10E', -1.8360921504775e+26 -> '-1.836092E+26'
#| % '%03r', "--b'aba" -> '"--b\'aba"'
#| % '%03X', 2 -> '002'
#| % '%i', 9223372036854775806 -> '9223372036854775806'
#| % '% .0s', 9.9995 -> ''
#| % '%X', ' \xc9' -> TypeError: %X format: an integer is required, not str
#| % '%-3i', '\xc9\t\xe7-' -> TypeError: %i format: a real number is required, not str
#| % '%.0f', '\r\n,\U0001f600 B' -> TypeError: must be real number, not str
#| % '%r', -562 -> '-562'
#| % '%-s', -9223372036854775806 -> '-9223372036854775806'
#| % '%0 3.0e', '\xa0\t' -> TypeError: must be real number, not str
#| % '%- .3e', 1e+16 -> ' 1.000e+16'
#| % '%.3e', -176844706 -> '-1.768e+08'
#| % '%+3s', 'ab\xe7-' -> 'abç-'
#| % '%#10.f', -0.0 -> '       -0.'
#| % '% G', 821260585 -> ' 8.21261E+08'
#| % '%3.3d', -2.59752369179286e+24 -> '-2597523691792859918237696'
#| % '%.a', -2.1450430362916517e+20 -> ''
#| % '%#10r', 6.63e-20 -> '  6.63e-20'
#| % '%010.3o', '' -> TypeError: %o format: an integer is required, not str
#| % '%#10s', '' -> '          '
#| % '%-+d', -159570007 -> '-159570007'
#| % '%010d', nan -> ValueError: cannot convert float NaN to integer
#| % '%-.0s', 816642.977 -> ''
#| % '%10.0x', 'a-B ' -> TypeError: %x format: an integer is required, not str
#| % '%-s', '' -> ''
#| % '%0+10s', 'abB\U0001f600' -> '      abB😀'
#| % '%0i', '' -> TypeError: %i format: a real number is required, not str
#| % '% 3.0E', -317 -> '-3E+02'
#| % '%-#10.0g', "B',\xa0\r\n\r\n" -> TypeError: must be real number, not str
#| % '%010.0s', "\xe7'\U0001f600aba" -> '          '
#| % '%.0e', "'\xc9\t\n'b" -> TypeError: must be real number, not str
#| % '%+x', '\r\n' -> TypeError: %x format: an integer is required, not str
#| % '% 3a', '\xc9ab\nbab\xa0' -> "'\\xc9ab\\nbab\\xa0'"
#| % '%3o', '\xe7\xdf' -> TypeError: %o format: an integer is required, not str
#| % '%#G', 'B\r\n' -> TypeError: must be real number, not str
#| % '%.s', 'ab ' -> ''
#| % '%3i', -1.2167499420020778e+26 -> '-121674994200207782337052672'
#| % '%0.r', 7.261049237812284e+22 -> ''
#| % '% 10.3G', 'a\xdf-\xe7\r\nB' -> TypeError: must be real number, not str
#| % '%+10s', ',\r\n' -> '       ,\r\n'
#| % '%010.3s', '\tab\n,,' -> '       \tab'
#| % '%#i', 'ab\U0001f600' -> TypeError: %i format: a real number is required, not str
#| % '%10.d', ' \t\U0001f600a' -> TypeError: %d format: a real number is required, not str
#| % '%#10.G', "'\xc9  \t" -> TypeError: must be real number, not str
#| % '%#10.0a', 1.152921504606847e+18 -> '          '
#| % '% .G', -553 -> '-6E+02'
#| % '%+3.f', 9223372036854775806 -> '+9223372036854775808'
#| % '%03.c', 184 -> '  ¸'
#| % '%10.a', '\U0001f600\r\n\xc91\xdfab' -> '          '
#| % '%-10.3o', -847701140 -> '-6241562224'
#| % '%.0s', 21787214749170553856285848 -> ''
#| % '%010o', '\xdf' -> TypeError: %o format: an integer is required, not str
#| % '%010s', -100000000000000.0 -> '-100000000000000.0'
#| % '%-10.0d', 'a\xdf,  ' -> TypeError: %d format: a real number is required, not str
#| % '%10.0d', '\xc9 \r\nB' -> TypeError: %d format: a real number is required, not str
#| % '%+3s', -2e-12 -> '-2e-12'
#| % '%-.3o', -0.0002 -> TypeError: %o format: an integer is required, not float
#| % '%-E', 'b\U0001f6001\U0001f600\t' -> TypeError: must be real number, not str
#| % '%010.3d', '\xc9\n\xdf\xc9\U0001f600' -> TypeError: %d format: a real number is required, not str
#| % '%.0i', -9223372036854775806 -> '-9223372036854775806'
#| % '%#10f', 824 -> '824.000000'
#| % '%010g', "'1'\n\xe7" -> TypeError: must be real number, not str
#| % '%0#3.3s', 1e+16 -> '1e+'
#| % '%.0d', "1,'" -> TypeError: %d format: a real number is required, not str
#| % '%.o', 0 -> '0'
#| % '%+10.3d', -9223372036854775807 -> '-9223372036854775807'
#| % '%-10.3f', ',\xc911b\xc9' -> TypeError: must be real number, not str
#| % '%3.g', 842001082.0 -> '8e+08'
#| % '%f', 728748693982858760176393000 -> '728748693982858819401678848.000000'
#| % '%010d', '' -> TypeError: %d format: a real number is required, not str
#| % '%-3.3E', 'B\xc9\U0001f600\xc9\U0001f600\xc9' -> TypeError: must be real number, not str
#| % '%010i', 169935667118128663752433672 -> '169935667118128663752433672'
#| % '%10.3d', 'aba\xa0\n' -> TypeError: %d format: a real number is required, not str
#| % '%-.3e', -9.223372036854776e+28 -> '-9.223e+28'
#| % '%-10f', '\xe7\xdf\t' -> TypeError: must be real number, not str
#| % '%3.3o', -2e-22 -> TypeError: %o format: an integer is required, not float
#| % '% .r', -9223372036854775808 -> ''
#| % '%.3o', 'bab\U0001f600\t\xe7-' -> TypeError: %o format: an integer is required, not str
#| % '%-10.3g', -1.152921504606847e+18 -> '-1.15e+18 '
#| % '%03.0d', '' -> TypeError: %d format: a real number is required, not str
#| % '%0 r', ',\xa0\xe7' -> "',\\xa0ç'"
#| % '%f', 828802664998652934443008000 -> '828802664998652935046955008.000000'
#| % '% c', 34 -> '"'
#| % '%f', 'B' -> TypeError: must be real number, not str
#| % '%03e', 9223372036854775807 -> '9.223372e+18'
#| % '%10.3c', 212 -> '         Ô'
#| % '%.i', 745626538 -> '745626538'
#| % '%10.3s', 1e+16 -> '       1e+'
#| % '%-#.3G', 'b' -> TypeError: must be real number, not str
#| % '%-.0r', -301117172 -> ''
#| % '%-+3d', -9223372036854775807 -> '-9223372036854775807'
#| % '%-10.0o', 0.0 -> TypeError: %o format: an integer is required, not float
#| % '%#.s', '1' -> ''
#| % '%3c', 112 -> '  p'
#| % '%.f', '\xa0b' -> TypeError: must be real number, not str

for _ in range(COUNT * 2):
    part = lambda: pick(["a", "ab", "", " ", ",", "ç", "😀", "\n"])
    names, args = pick([
        ("find rfind index rindex count startswith endswith", lambda: (part(), bound(), bound())[:1 + below(3)]),
        ("split rsplit", lambda: (pick([None, None, part()]), below(4) - 1)),
        ("strip lstrip rstrip", lambda: (pick([None, part() + part()]),)),
        ("partition rpartition removeprefix removesuffix join", lambda: (part(),)),
        ("replace", lambda: (part(), part(), below(4) - 1)),
        ("center ljust rjust zfill expandtabs splitlines", lambda: (below(10),)),
        ("upper lower title capitalize swapcase casefold splitlines", tuple),
        ("isalpha isalnum isdigit isspace islower isupper istitle isidentifier isprintable", tuple),
    ])
    name = pick(names.split())
    show(name, lambda s, *args: getattr(s, name)(*args), text(), *args())
#| find '', ',' -> -1
#| partition ' \U0001f600ab\xa0a', ' ' -> ('', ' ', '😀ab\xa0a')
#| find '\xa0,a', '\U0001f600', None -> -1
#| startswith '', ',', 1, None -> False
#| endswith '\t\t\t\xa0', 'ab', None, 3 -> False
#| removeprefix '\U0001f600\U0001f600', '\U0001f600' -> '😀'
#| istitle 'BB', -> False
#| rsplit '\U0001f600B', None, 2 -> ['😀B']
#| split '\xdf1 baB', None, 0 -> ['ß1 baB']
#| startswith '', 'a', -1, None -> False
#| isspace 'b', -> False
#| strip 'a,1,\n', None -> 'a,1,'
#| replace '1\xdf', '', ',', 2 -> ',1,ß'
#| zfill '\xa0', 1 -> '\xa0'
#| isspace "\xe7' ,\xc9\r\n", -> False
#| splitlines '', -> []
#| removesuffix ', 1\r\n\r\n\xc9', '\U0001f600' -> ', 1\r\n\r\nÉ'
#| split '', None, -1 -> []
#| split '\t\t', '', 1 -> ValueError: empty separator
#| lower '\xc9  ', -> 'é  '
#| replace '\U0001f600ab1', '', 'a', 2 -> 'a😀aab1'
#| strip 'ab\n\r\n\xa0', ', ' -> 'ab\n\r\n\xa0'
#| isprintable "B'\xe7\n", -> False
#| split ',\xa0\naBab', None, -1 -> [',', 'aBab']
#| endswith ' \xe7-', '\U0001f600', 0, 2 -> False
#| isupper "' -\na", -> False
#| rstrip ',\r\n', None -> ','
#| rjust '\xdf\t\n\U0001f600a', 1 -> 'ß\t\n😀a'
#| rstrip "'", '\U0001f600,' -> "'"
#| replace 'BabB', '\U0001f600', 'ab', 1 -> 'BabB'
#| isalpha ', ', -> False
#| swapcase '\xa0,, -', -> '\xa0,, -'
#| rstrip '1\tbab ', None -> '1\tbab'
#| removesuffix 'bba\na\n', ' ' -> 'bba\na\n'
#| replace 'ab\xa0ba', ' ', '\n', -1 -> 'ab\xa0ba'
#| strip '\n\xe7', ',\n' -> 'ç'
#| strip '-\xa0ab\r\n', '\xe7,' -> '-\xa0ab\r\n'
#| rpartition '', ',' -> ('', '', '')
#| split '\n\xdf', 'ab', -1 -> ['\nß']
#| join "\xdf'\xc9", '\xe7' -> 'ç'
#| lstrip '\xdf- B', None -> 'ß- B'
#| rsplit '', None, -1 -> []
#| removeprefix '1B1 ', 'ab' -> '1B1 '
#| split 'B\r\n\ta', None, 1 -> ['B', 'a']
#| find '\xdf\r\n', ' ', None, None -> -1
#| swapcase '', -> ''
#| lower 'a', -> 'a'
#| rstrip 'a\t \xc9', None -> 'a\t É'
#| splitlines '\xdf\nB', -> ['ß', 'B']
#| rsplit '\r\n', None, 1 -> []
#| rsplit ',', None, -1 -> [',']
#| rstrip "a'  ", None -> "a'"
#| count '\xa0', '\n', 1, 2 -> 0
#| isalnum '-\xdf ba,', -> False
#| split '\t ', None, 2 -> []
#| rsplit '', None, 1 -> []
#| title '', -> ''
#| casefold '\xe71ab', -> 'ç1ab'
#| split '\n', ' ', -1 -> ['\n']
#| rsplit ',\n,', None, -1 -> [',', ',']
#| replace '\xa0b\xdfab\xdf', '\n', '\n', 1 -> '\xa0bßabß'
#| index '', ',', 4, -8 -> ValueError: substring not found
#| split '\xa0', None, 1 -> []
#| istitle "'1 \xe7\xe7", -> False
#| casefold '\xe7,ab', -> 'ç,ab'
#| removesuffix "\xe7\n\xe7'1,", '\xe7' -> "ç\nç'1,"
#| strip 'a,\xc9,', None -> 'a,É,'
#| replace "'ab", '\n', ',', -1 -> "'ab"
#| isalpha 'abB\xa0', -> False
#| zfill '\t,,B', 1 -> '\t,,B'
#| isalnum "'B\xdf\xe7\n", -> False
#| split 'ba\r\n-\t', None, 2 -> ['ba', '-']
#| isalpha '\r\n ', -> False
#| lower '\xc9\n\xdf,\t', -> 'é\nß,\t'
#| rstrip '', None -> ''
#| swapcase 'aB', -> 'Ab'
#| rindex '\U0001f600\xc9\nab B', ',', 8 -> ValueError: substring not found
#| startswith '\t\xdf\n\tB', '', 2, -4 -> False
#| startswith "\n'\xa0\tb", 'a' -> False
#| replace '\xc9', '\xe7', 'ab', -1 -> 'É'
#| rfind 'Ba\n\U0001f600ab', 'a' -> 4
#| lstrip '\xc91\xc9', None -> 'É1É'
#| index '\xdf', 'a' -> ValueError: substring not found
#| isalpha '', -> False
#| replace ',\n\t', 'a', '\U0001f600', 0 -> ',\n\t'
#| swapcase '1', -> '1'
#| lower 'bab\xdf', -> 'babß'
#| split '\xdfa\xa0a', 'ab', 0 -> ['ßa\xa0a']
#| replace '\n\xdf\xdf\U0001f600', '\xe7', '\U0001f600', 2 -> '\nßß😀'
#| rsplit ' \xe7\U0001f600ab\xc9\xdf', '\n', -1 -> [' ç😀abÉß']
#| find '\U0001f600 ', '' -> 0
#| find '\xe7b', '' -> 0
#| isidentifier '', -> False
#| upper "ab\xa0'", -> "AB\xa0'"
#| splitlines '\xdf', 4 -> ['ß']
#| find '\n\U0001f60011b', ' ', None, None -> -1
#| casefold 'abab,\xe7B-', -> 'abab,çb-'
#| expandtabs '\t,,-\xe7', 4 -> '    ,,-ç'
#| replace '\t\xc9b\xc9', '\U0001f600', '', 2 -> '\tÉbÉ'
#| split '\xc9', None, -1 -> ['É']
#| index "\xdf\xa0,'\t-", ' ', 3, None -> ValueError: substring not found
#| rsplit '\xc9\xc9-\n\U0001f600,', None, 0 -> ['ÉÉ-\n😀,']
#| join '', 'a' -> 'a'
#| center '\xc9\xc9\t\xc9', 9 -> '   ÉÉ\tÉ  '
#| casefold '\xe7', -> 'ç'
#| replace "'", '\xe7', '\xe7', -1 -> "'"
#| zfill 'B ', 8 -> '000000B '
#| join '', '\U0001f600' -> '😀'
#| swapcase 'a', -> 'A'
#| rfind "-'-", '\xe7' -> -1
#| rstrip '', None -> ''
#| lower '\xa0-1\r\n\n', -> '\xa0-1\r\n\n'
#| rsplit 'aab\U0001f600\xe7', None, 0 -> ['aab😀ç']
#| zfill '\xdf,B,', 8 -> '0000ß,B,'
#| lower '\xa0ab', -> '\xa0ab'
#| join '\xa0\n', '\xe7' -> 'ç'
#| rfind '\U0001f600-', '', 8, -4 -> -1
#| isalpha "b\n'", -> False
#| upper 'a-- ', -> 'A-- '
#| endswith 'a', '', 1 -> True
#| split '', None, 1 -> []
#| replace ' \xe7B', 'a', '', 2 -> ' çB'
#| replace '\t\n\xc9', 'a', '\U0001f600', 1 -> '\t\nÉ'
#| zfill '\xdf1b\xc9\xdf\xe7', 0 -> 'ß1bÉßç'
#| rpartition '\xc9a1\xe7', '' -> ValueError: empty separator
#| casefold '\t', -> '\t'
#| ljust '\n\n', 4 -> '\n\n  '
#| upper "'ab", -> "'AB"
#| index "'b", 'a', 8, None -> ValueError: substring not found
#| expandtabs '\tB\n\xdf\r\nB', 2 -> '  B\nß\r\nB'
#| partition '\xdf\tB,abB', '' -> ValueError: empty separator
#| rstrip '\r\n-,bab\xa0', None -> '\r\n-,bab'
#| isidentifier '\n-\xe7,', -> False
#| rfind '\xa0', ',', 5, 1 -> -1
#| lstrip ',\xa0\xc9', 'a' -> ',\xa0É'
#| capitalize 'ab', -> 'Ab'
#| replace '1', '\U0001f600', '\n', 2 -> '1'
#| rstrip 'B', None -> 'B'
#| ljust '', 7 -> '       '
#| replace '\xdf\xe7\xa0', 'ab', '\xe7', 1 -> 'ßç\xa0'
#| count '', '', 4 -> 0
#| rstrip '\r\n -', None -> '\r\n -'
#| isidentifier 'a\r\n\xa0a\xa0\xc9', -> False
#| ljust '\nb', 1 -> '\nb'
#| casefold '\xa0\xe7b\xe7', -> '\xa0çbç'
#| capitalize '\r\n-\r\n', -> '\r\n-\r\n'
#| lstrip '', '\xe7\n' -> ''
#| strip '', None -> ''
#| isprintable "\xe7- \r\n' ", -> False
#| islower '\xa0\n', -> False
#| replace 'b', ' ', '\xe7', -1 -> 'b'
#| replace '', '\xe7', ',', -1 -> ''
#| center '\U0001f600ab\xa0,ab', 9 -> ' 😀ab\xa0,ab '
#| rsplit "\xa0\n\n\xe7'", 'ab', 0 -> ["\xa0\n\nç'"]
#| istitle "\xe7\t\xa0\n'", -> False
#| replace '\r\n-', '', 'ab', 2 -> 'ab\rab\n-'
#| startswith '\U0001f600\U0001f600\xa0a,\xe7', '\U0001f600' -> True
#| rsplit '\t\xdf Bab', None, 0 -> ['\tß Bab']
#| partition '\tab-', ',' -> ('\tab-', '', '')
#| islower 'bB\r\n', -> False
#| join '-', '' -> ''
#| startswith " ab'", '\n', None -> False
#| splitlines '-\xa0\xa0,', 1 -> ['-\xa0\xa0,']
#| swapcase ' \xa0a\xdf\xe7\n', -> ' \xa0ASSÇ\n'
#| isdigit ' 1a', -> False
#| join 'ab\t', '\xe7' -> 'ç'
#| lstrip '\U0001f600\r\n', None -> '😀\r\n'
#| rpartition '1', '\xe7' -> ('', '', '1')
#| title "\r\n'\xdfab1", -> "\r\n'Ssab1"
#| rindex '\xe7\xe7\r\n\r\n', '\xe7' -> 1
#| splitlines '--a', 5 -> ['--a']
#| isalpha '\xc9\xc9\xc9-\xe7', -> False
#| capitalize 'BB,\xe7 ', -> 'Bb,ç '
#| rjust "''\r\n", 3 -> "''\r\n"
#| replace '\xc9', ' ', 'a', 2 -> 'É'
#| istitle 'ab,\xc9ababab', -> False
#| isdigit '\xe7B\xdf\n\r\n1', -> False
#| replace ',', '', ',', 0 -> ','
#| lower '', -> ''
#| removesuffix "'\xdf,", '\n' -> "'ß,"
#| splitlines 'ab\xe7', -> ['abç']
#| isupper '', -> False
#| splitlines 'b\U0001f6001', 8 -> ['b😀1']
#| isalnum '\r\n', -> False
#| upper 'b', -> 'B'
#| split ',\r\n b', None, 2 -> [',', 'b']
#| replace '', '\n', 'a', 0 -> ''
#| swapcase '\xa0\r\n,\xc9-', -> '\xa0\r\n,é-'
#| capitalize '\xdf\t\xc9\n\n', -> 'Ss\té\n\n'
#| isidentifier '', -> False
#| rsplit 'B\xc9\xc9', None, -1 -> ['BÉÉ']
#| expandtabs "B\xe7'B", 5 -> "Bç'B"
#| splitlines '\n', -> ['']
#| rpartition '\xe7\xdf\xc9Bab', ',' -> ('', '', 'çßÉBab')
#| center 'aba\nabbb', 0 -> 'aba\nabbb'
#| strip 'BB-,', '\nab' -> 'BB-,'
#| casefold '\xe7\t', -> 'ç\t'
#| replace ',1,,', '\xe7', ',', 2 -> ',1,,'
#| strip '\r\n\xdf\xa0B', None -> 'ß\xa0B'
#| isidentifier 'b\xe7\t,\xe7\t', -> False
#| replace '', ' ', '\U0001f600', 2 -> ''
#| startswith ', b \r\n\r\n', '' -> True
#| rjust "1,aab'a", 6 -> "1,aab'a"
#| rsplit '', '\xe7', 1 -> ['']
#| isupper '\U0001f600\n\xa0-\xe7b', -> False
#| zfill '\xdfab\U0001f600', 5 -> '0ßab😀'
#| isspace '\xc9B\n-1', -> False
#| lstrip '\U0001f600\xa0\xa0\n1', 'ab ' -> '😀\xa0\xa0\n1'
#| split ',', 'a', 2 -> [',']
#| rsplit '', '\n', 0 -> ['']
#| join '\r\n\t\xe7bab', '\U0001f600' -> '😀'
#| swapcase '\U0001f600\xe7Bab\t', -> '😀ÇbAB\t'
#| splitlines 'B1', -> ['B1']
#| replace '\U0001f600\na\U0001f600', ',', '', -1 -> '😀\na😀'
#| rjust ' \xe7b', 5 -> '   çb'
#| casefold '', -> ''
#| ljust "\xdfab'\t\xa0", 6 -> "ßab'\t\xa0"
#| rpartition '', '' -> ValueError: empty separator
#| splitlines '\xc9ab\xc9', -> ['ÉabÉ']
#| split ',B', None, 1 -> [',B']
#| ljust '', 1 -> ' '
#| replace "'b", ',', '\n', -1 -> "'b"
#| expandtabs 'a\U0001f6001', 8 -> 'a😀1'
#| startswith '\r\n', '' -> True
#| upper ' ', -> ' '
#| isidentifier 'B\xe7b\n\xa0\U0001f600', -> False
#| strip '\xa0\xa01B\r\n', None -> '1B'
#| lower "'\xdf1,'\xc9", -> "'ß1,'é"
#| center '\t ', 5 -> '  \t  '
#| replace 'a\r\na1', ' ', '\U0001f600', 0 -> 'a\r\na1'
#| split ' \t\xc9\r\nab', None, -1 -> ['É', 'ab']
#| lstrip '\U0001f600ab', ' a' -> '😀ab'
#| replace ' B,B\n', '', '\xe7', 2 -> 'ç çB,B\n'
#| isalnum '1\r\n', -> False
#| find "1'a", 'ab' -> -1
#| splitlines 'B\t -\xdf', 0 -> ['B\t -ß']
#| lstrip '- \xa0 ', None -> '- \xa0 '
#| isidentifier '\r\n\U0001f6001\r\n\xe7\xe7', -> False
#| replace 'a-\xa0\n', ' ', '\n', 1 -> 'a-\xa0\n'
#| replace 'Bba\r\n', ' ', '\U0001f600', 0 -> 'Bba\r\n'
#| strip '1\t', None -> '1'
#| lower '', -> ''
#| rindex "b'", '\U0001f600' -> ValueError: substring not found
#| strip 'b,a- ', None -> 'b,a-'
#| split 'b,1', None, -1 -> ['b,1']
#| rsplit '', None, 2 -> []
#| rpartition '\n \xdfa\xdf', '\xe7' -> ('', '', '\n ßaß')
#| removesuffix 'aba-1', '\xe7' -> 'aba-1'
#| rsplit '\xe7', None, -1 -> ['ç']
#| rsplit ' 1\U0001f600\xa0\t\r\n', None, 0 -> [' 1😀']
#| split '\xe7\xe7a ab\xdf', None, -1 -> ['çça', 'abß']
#| replace 'aab', ',', 'ab', 1 -> 'aab'
#| split '\xc9 1-', None, 2 -> ['É', '1-']
#| find "1\U0001f600'-\xc9'", '\n' -> -1
#| strip 'b\xa0', '\xe7ab' -> '\xa0'
#| expandtabs '\xc9bb\xe7,B', 7 -> 'Ébbç,B'
#| rstrip '\xc9', 'a ' -> 'É'
#| rsplit '\r\n', None, 0 -> []
#| replace '\U0001f6001\U0001f600-\n\r\n', ' ', 'ab', -1 -> '😀1😀-\n\r\n'
#| casefold 'B,', -> 'b,'
#| replace "1'B", '\n', '', -1 -> "1'B"
#| rsplit ' ab\xdf\t', None, -1 -> ['abß']
#| isidentifier 'ab1\xdf', -> True
#| capitalize '\xe7ababB\xdf', -> 'Çababbß'
#| isalnum '\xe7\r\n\xa0\r\nBB', -> False
#| strip '', 'abab' -> ''
#| removesuffix ' ,b\xdf\xa0', ',' -> ' ,bß\xa0'
#| isupper '', -> False
#| upper 'aBabb\t\r\n', -> 'ABABB\t\r\n'
#| ljust ',', 1 -> ','
#| casefold '\U0001f600\U0001f600b\U0001f600B', -> '😀😀b😀b'
#| join "'", 'a' -> 'a'
#| center '\U0001f600\t\xa0a  ', 5 -> '😀\t\xa0a  '
#| lstrip ',b-B-\xdf', None -> ',b-B-ß'
#| split '\U0001f600', ' ', 1 -> ['😀']
#| isdigit '\xdf,\xa0a', -> False
#| removesuffix ',,B', ' ' -> ',,B'
#| title '', -> ''
#| rfind 'aba\r\n\xa0', '\U0001f600', 4, 3 -> -1
#| removeprefix ',\U0001f600\xc9', '' -> ',😀É'
#| rfind 'ab-b', '\xe7' -> -1
#| replace '\xe71\xdf-', 'a', '\n', -1 -> 'ç1ß-'
#| isidentifier '', -> False
#| split '\xc9\xe7\xdf\xe7\xe71', None, 1 -> ['Éçßçç1']
#| rsplit "\xe7a1'", None, 2 -> ["ça1'"]
#| find "\t'a", 'ab' -> -1
#| index 'B', '' -> 0
#| swapcase 'a\t,\xe7', -> 'A\t,Ç'
#| title '', -> ''
#| replace '1aa\xa0ab ', ',', ',', -1 -> '1aa\xa0ab '
#| expandtabs ' ', 4 -> ' '
#| upper 'B', -> 'B'
#| isupper 'b-\r\n\xa0', -> False
#| ljust 'B ,\xc9,\U0001f600', 2 -> 'B ,É,😀'
#| replace '\nb', 'ab', 'a', -1 -> '\nb'
#| expandtabs '\t1', 2 -> '  1'
#| islower "bb '", -> True
#| partition '', '\U0001f600' -> ('', '', '')
#| isalpha '\xa0\t', -> False
#| strip '', ',ab' -> ''
#| removesuffix '\xdf-', '\U0001f600' -> 'ß-'
#| replace '\U0001f600\nbab', ' ', ',', 0 -> '😀\nbab'
#| rpartition '', ' ' -> ('', '', '')
#| replace '\U0001f600,\U0001f600\xa0\U0001f600\r\n', '', '\xe7', 2 -> 'ç😀ç,😀\xa0😀\r\n'
#| replace '', ' ', '', -1 -> ''
#| isupper "\xa0\t\xe71\n'", -> False
#| ljust '', 9 -> '         '
#| split '\r\n -', 'ab', 1 -> ['\r\n -']
#| rjust '', 7 -> '       '
#| replace '\n\xc91', 'ab', 'a', 0 -> '\nÉ1'
#| swapcase 'b\xe7ab\r\n', -> 'BÇAB\r\n'
#| isalpha ",\xe7'\r\n", -> False
#| strip '\xc9\tb', None -> 'É\tb'
#| upper '', -> ''
#| replace '', '\n', '\xe7', 0 -> ''
#| replace '\r\n,,abb', '\n', '\n', 0 -> '\r\n,,abb'
#| replace '', '\U0001f600', ' ', 0 -> ''
#| rpartition "\xa0'\U0001f600", '\xe7' -> ('', '', "\xa0'😀")
#| capitalize '', -> ''
#| removeprefix '\xe7\n\xdf', '' -> 'ç\nß'
#| strip '\n\r\n\xa0Bab\xc9', ' ' -> '\n\r\n\xa0BabÉ'
#| splitlines '', 1 -> []
#| strip '', 'a\n' -> ''
#| removesuffix '', '\xe7' -> ''
#| title '', -> ''
#| rsplit '\U0001f600\r\n', None, -1 -> ['😀']
#| partition '', '\xe7' -> ('', '', '')
#| expandtabs "B-\xe7'", 2 -> "B-ç'"
#| index '\U0001f600', '\xe7', 2 -> ValueError: substring not found
#| split 'B\xa0', ' ', 1 -> ['B\xa0']
#| removeprefix ' ', '\n' -> ' '
#| replace '\r\n\U0001f600b\xa0', '\xe7', 'ab', 0 -> '\r\n😀b\xa0'
#| partition '\xe7\xa0\xe71BB', '\n' -> ('ç\xa0ç1BB', '', '')
#| lower '\n \xc9\n\tB', -> '\n é\n\tb'
#| split "\t\n'B", '\n', 0 -> ["\t\n'B"]
#| removesuffix "\r\nb'\na", '\xe7' -> "\r\nb'\na"
#| replace '\r\na\t', 'ab', ',', 1 -> '\r\na\t'
#| replace '', '', 'ab', 0 -> ''
#| lstrip '', '' -> ''
#| center ',', 3 -> ' , '
#| rsplit '\t ', ',', 0 -> ['\t ']
#| casefold '\xe7\xc9', -> 'çé'
#| replace ' \xa0', '\n', '', 1 -> ' \xa0'
#| title '\t\U0001f600', -> '\t😀'
#| endswith '\n\t\t1', 'a' -> False
#| rstrip '-\xdfBb\U0001f600', 'a ' -> '-ßBb😀'
#| replace '', 'ab', ' ', 2 -> ''
#| zfill '\xc9b,--', 7 -> '00Éb,--'
#| rstrip 'ab1-', '\xe7' -> 'ab1-'
#| istitle '\r\n', -> False
#| removeprefix '\xa0\U0001f600\xa0', 'ab' -> '\xa0😀\xa0'
#| expandtabs '\xe7\nab1 a', 3 -> 'ç\nab1 a'
#| endswith '\xc9aba', '\U0001f600' -> False
#| replace '\xdf\r\n,\xc9', '\xe7', 'a', 1 -> 'ß\r\n,É'
#| rsplit "\r\n'", None, -1 -> ["'"]
#| isalpha 'b\xa0\U0001f600\xdf\r\nab', -> False
#| rjust 'ab\xe7', 1 -> 'abç'
#| join "\t\xdfa'\xdf", '\U0001f600' -> '😀'
#| isspace "-\na'", -> False
#| lstrip '\U0001f600\n', 'a ' -> '😀\n'
#| join '-\r\n\xe7\r\nab', 'a' -> 'a'
#| isprintable '\nBB', -> False
#| center '\xa0\n\xc9B\xc9', 3 -> '\xa0\nÉBÉ'
#| startswith "'\xdfa\xc9,", '\xe7', 2 -> False
#| split 'Bab\n', '', 2 -> ValueError: empty separator
#| split '\n', None, 1 -> []
#| strip '\U0001f600\xdf\n', None -> '😀ß'
#| isprintable '\n,\xdf\r\n\xdf1', -> False
#| replace ',', 'a', '\xe7', 2 -> ','
#| rindex "\r\nB\xe7''", '\n' -> 1
#| startswith ' -bb', '\U0001f600' -> False
#| split '', None, -1 -> []
#| islower ',\xe7babB-', -> False
#| upper '\t,\xdf', -> '\t,SS'
#| split '\t\U0001f600\xe7', ' ', 1 -> ['\t😀ç']
#| rsplit '\r\n\xdfB', ',', -1 -> ['\r\nßB']
#| title " \U0001f600a\xdf'", -> " 😀Aß'"
#| removeprefix ' \U0001f600\ta\xdf\xdf', '\n' -> ' 😀\taßß'
#| isprintable 'B\nb\r\n,\U0001f600', -> False
#| rstrip '', '\n,' -> ''
#| splitlines '\xe7\xa0b\r\n ,', -> ['ç\xa0b', ' ,']
#| split "\r\n-'\xdfB\xa0", None, 2 -> ["-'ßB"]
#| rindex 'aba\U0001f600\n\r\n', 'ab', None -> 0
#| replace 'B\t\xc9\xa0', '', 'ab', -1 -> 'abBab\tabÉab\xa0ab'
#| rsplit "ab\xdfb'", '\xe7', 0 -> ["abßb'"]
#| count '', ',', 6 -> 0
#| center '\xdf\xe7 a1\t', 5 -> 'ßç a1\t'
#| join "'\xa0\xe7\xe7\n", '' -> ''
#| replace ',-a', '\xe7', '\U0001f600', 1 -> ',-a'
#| join '', ' ' -> ' '
#| zfill ',ab-1\n\xdf', 7 -> ',ab-1\nß'
#| isprintable ' \t ', -> False
#| isidentifier "'\xdfab-a", -> False
#| replace '\t\U0001f600', '\U0001f600', ',', 0 -> '\t😀'
#| replace 'ab', '', '', 0 -> 'ab'
#| expandtabs '\xc9a\xa0\t\xc9\xe7', 9 -> 'Éa\xa0      Éç'
#| splitlines '\xdfB', 3 -> ['ßB']
#| rjust '', 6 -> '      '
#| rjust 'ab', 9 -> '       ab'
#| isspace ',\n\n1', -> False
#| isidentifier '\r\n ', -> False
#| rsplit 'B ab', None, 1 -> ['B', 'ab']
#| lstrip '-\xa0a\U0001f600', '\xe7\U0001f600' -> '-\xa0a😀'
#| count '\n\xe7\U0001f6001\xe7', '', 2 -> 4
#| removesuffix '\xa01', '\n' -> '\xa01'
#| replace '', '\n', '', -1 -> ''
#| split '\xe7\tbab', None, 2 -> ['ç', 'bab']
#| find '\n\xc9ab\xe7,,', '\U0001f600', 5, 3 -> -1
#| isalnum '', -> False
#| istitle 'a \n\r\na\xdf', -> False
#| split '\U0001f600ab ', ' ', 0 -> ['😀ab ']
#| rpartition ',\xe7\nab-1', '\U0001f600' -> ('', '', ',ç\nab-1')
#| rstrip '', 'ab\U0001f600' -> ''
#| islower '1\r\n', -> False
#| count ",'-\n\r\n\r\n", 'a', None -> 0
#| center '\n\xe7ab', 8 -> '  \nçab  '
#| isdigit ',\tB\t\r\n,', -> False
#| isdigit '', -> False
#| ljust '\r\n\U0001f600\xe7', 2 -> '\r\n😀ç'
#| rsplit 'a\xe71', '\n', 1 -> ['aç1']
#| removesuffix '', 'a' -> ''
#| expandtabs '\r\n', 4 -> '\r\n'
#| partition '', '\U0001f600' -> ('', '', '')
#| isidentifier 'a\U0001f600\nB\r\n\xa0', -> False
#| casefold '\n', -> '\n'
#| replace '\U0001f600\xe7\xdf\r\n\xa0', '\n', ',', 1 -> '😀çß\r,\xa0'
#| replace '\U0001f600', ',', '\xe7', 2 -> '😀'
#| rfind '\r\n\t\xc9\xdf', ',', 9 -> -1
#| lstrip ' \n\xe7 ', None -> 'ç '
#| lower "'\n\n'", -> "'\n\n'"
#| rstrip '\xa0\t', None -> ''
#| removeprefix '\n\U0001f6001\xc9b', 'ab' -> '\n😀1Éb'
#| lstrip '\xe7\U0001f600a', 'ab' -> 'ç😀a'
#| ljust '\xe7', 3 -> 'ç  '
#| casefold '\U0001f6001b,\n', -> '😀1b,\n'
#| replace '\xa0ab\xc9b', ',', '\n', 1 -> '\xa0abÉb'
#| isdigit "aab\xe7'", -> False
#| rsplit ' \xc91b\r\n', '\U0001f600', 1 -> [' É1b\r\n']
#| split '\r\n', ' ', 1 -> ['\r\n']
#| rsplit '-a\xa0', '\U0001f600', -1 -> ['-a\xa0']
#| rsplit "\n B''", None, -1 -> ["B''"]
#| lower ',', -> ','
#| removesuffix '\xdfab\t', '\xe7' -> 'ßab\t'
#| split ' \n', None, 2 -> []
#| center "'ba\na-", 2 -> "'ba\na-"
#| replace '\xa0\U0001f600baba', '\xe7', 'a', 0 -> '\xa0😀baba'
#| lstrip 'B\t', None -> 'B\t'
#| capitalize "'\xc9B", -> "'éb"
#| replace '\r\n a \tab', ',', 'ab', 0 -> '\r\n a \tab'
#| split '', None, 0 -> []
#| isspace '\xa0 \xdf \n ', -> False
#| rstrip '\xa0', None -> ''
#| isupper ',\xa0', -> False
#| center 'b\xa0\xa011-', 8 -> ' b\xa0\xa011- '
#| rsplit ' \U0001f600 ', None, -1 -> ['😀']
#| isidentifier '\r\n ab-1\U0001f600', -> False
#| index 'ab\xa0\t\n', '' -> 0
#| partition ' ', '\n' -> (' ', '', '')
#| rfind '\xc9\xa0ab\xe7', '\U0001f600' -> -1
#| removeprefix '\xdf \tb\r\n', 'ab' -> 'ß \tb\r\n'
#| partition '', '\U0001f600' -> ('', '', '')
#| isalnum '', -> False
#| startswith "'\xc9Babab\t", '\U0001f600' -> False
#| replace '\U0001f600\U0001f600', '\U0001f600', '\U0001f600', 1 -> '😀😀'
#| split 'bb', None, 2 -> ['bb']
#| removeprefix "\U0001f600- a'\U0001f600", '' -> "😀- a'😀"
#| rpartition 'b \U0001f600\U0001f600b\xa0', ' ' -> ('b', ' ', '😀😀b\xa0')
#| find "'aaba\r\n\t", '\xe7' -> -1
#| split '\t', ',', 2 -> ['\t']
#| removeprefix 'a-b1', ',' -> 'a-b1'
#| rsplit "'a", 'a', 2 -> ["'", '']
#| splitlines '', 0 -> []
#| lower "  '\xdf'\r\n", -> "  'ß'\r\n"
#| split '\U0001f600,\U0001f600\xa0', ',', 2 -> ['😀', '😀\xa0']
#| rsplit 'b', '\U0001f600', 2 -> ['b']
#| removesuffix '\xa0a\xa0a', ',' -> '\xa0a\xa0a'
#| replace '\r\n\xa0bb', '\U0001f600', ' ', 1 -> '\r\n\xa0bb'
#| replace 'a\xc9B--', '\U0001f600', '\U0001f600', 2 -> 'aÉB--'
#| zfill '\r\n,\xdf\xa0 ', 6 -> '\r\n,ß\xa0 '
#| rsplit '', None, 1 -> []
#| casefold '', -> ''
#| split 'a-ab\U0001f600\xdf\xa0', None, -1 -> ['a-ab😀ß']
#| rindex "\n'\U0001f600", 'ab', 4 -> ValueError: substring not found
#| upper '\xdf', -> 'SS'
#| isupper '', -> False
#| split ",'", None, 2 -> [",'"]
#| splitlines '\xa0\xdf1 ', 5 -> ['\xa0ß1 ']
#| count "\n' \n\U0001f600'", 'ab', -4, None -> 0
#| rfind '', '\xe7', None -> -1
#| lstrip '', 'ab' -> ''
#| strip 'bb\xdf\xe7B', None -> 'bbßçB'
#| split '\xc9b\t', None, 0 -> ['Éb\t']
#| rfind '\xdf\U0001f600 ', ',', 3, 0 -> -1
#| swapcase " 'B\U0001f600", -> " 'b😀"
#| join 'a-\xe7', 'a' -> 'a'
#| isprintable '1\xdf\xa0\r\n', -> False
#| rstrip '', 'aab' -> ''
#| casefold '', -> ''
#| center ',-\U0001f600\xe7', 2 -> ',-😀ç'
#| join 'Bab\xa0', 'a' -> 'a'

for _ in range(COUNT // 2):
    show("slice", lambda s, *parts: (s[slice(*parts)], range(len(s))[slice(*parts)]), text(), bound(), bound(), bound())
#| slice '', None, -1, -1 -> ('', range(-1, -1, -1))
#| slice '\xa0\xc9 \xc91\n', None, -9, None -> ('', range(0, 0))
#| slice "'ab\U0001f600\xc9a1", 2, 2, 8 -> ('', range(2, 2, 8))
#| slice '', -1, 1, None -> ('', range(0, 0))
#| slice '\n\n', 4, None, 7 -> ('', range(2, 2, 7))
#| slice '', None, -3, -3 -> ('', range(-1, -1, -3))
#| slice '\r\n', -4, None, None -> ('\r\n', range(0, 2))
#| slice '\xdf\U0001f600', 4, -3, 2 -> ('', range(2, 0, 2))
#| slice "bbB'B", -1, 4, None -> ('', range(4, 4))
#| slice "\U0001f600\xe7'", -6, None, -4 -> ('', range(-1, -1, -4))
#| slice ',b\xe7\xe7', 0, 6, None -> (',bçç', range(0, 4))
#| slice '\xe7\xa0\xe7 a\xa0', -7, None, None -> ('ç\xa0ç a\xa0', range(0, 6))
#| slice 'a\xc9a\xdf', 0, None, 4 -> ('a', range(0, 4, 4))
#| slice "'\r\n,,-", 0, None, None -> ("'\r\n,,-", range(0, 6))
#| slice 'B1\xc9\xe7\t', None, None, 0 -> ValueError: slice step cannot be zero
#| slice '1B,-\xe7a', 2, -1, -3 -> ('', range(2, 5, -3))
#| slice '', None, 9, -10 -> ('', range(-1, -1, -10))
#| slice '1\tab', 0, -1, 1 -> ('1\ta', range(0, 3))
#| slice "1\xdfB\r\n,'", -1, -1, None -> ('', range(6, 6))
#| slice '\r\na\U0001f600--', None, 3, -1 -> ('--', range(5, 3, -1))
#| slice '', 0, 8, -3 -> ('', range(-1, -1, -3))
#| slice '', 2, -6, 3 -> ('', range(0, 0, 3))
#| slice "'b", 3, 0, None -> ('', range(2, 0))
#| slice '\U0001f600\U0001f600\t', 2, 2, 4 -> ('', range(2, 2, 4))
#| slice "\n'", 4, 5, None -> ('', range(2, 2))
#| slice '\r\n1', None, 4, -6 -> ('', range(2, 2, -6))
#| slice "'\xa0\xdfa", None, -5, -3 -> ("a'", range(3, -1, -3))
#| slice '\xa0', -2, 4, None -> ('\xa0', range(0, 1))
#| slice "ab'\xdfab'", None, 2, None -> ('ab', range(0, 2))
#| slice 'b,\U0001f600,', 4, -7, -1 -> (',😀,b', range(3, -1, -1))
#| slice ' ', None, 0, None -> ('', range(0, 0))
#| slice '\U0001f600b-', 1, None, None -> ('b-', range(1, 3))
#| slice '\xe7-b', None, None, 0 -> ValueError: slice step cannot be zero
#| slice 'Bab', None, -6, 5 -> ('', range(0, 0, 5))
#| slice '1', 4, None, -3 -> ('1', range(0, -1, -3))
#| slice ',1\r\n', 0, -9, 9 -> ('', range(0, 0, 9))
#| slice '\xc9\taba\xa0', 4, 9, None -> ('a\xa0', range(4, 6))
#| slice "'a\xe7ab1", -6, -3, None -> ("'aç", range(0, 3))
#| slice ',\U0001f600\xc9B\tb', 1, 0, -6 -> ('😀', range(1, 0, -6))
#| slice "B'\U0001f600\U0001f600", 0, -4, 1 -> ('', range(0, 0))
#| slice '\U0001f600 \t,\xa0', 7, None, None -> ('', range(5, 5))
#| slice '\xc9', -4, -4, None -> ('', range(0, 0))
#| slice 'b-', -3, -8, None -> ('', range(0, 0))
#| slice '\xdf\r\nB', None, None, -3 -> ('Bß', range(3, -1, -3))
#| slice 'B,', 0, -4, 8 -> ('', range(0, 0, 8))
#| slice '\t,', None, 1, 1 -> ('\t', range(0, 1))
#| slice '\n', 7, None, 2 -> ('', range(1, 1, 2))
#| slice '1,aaab', None, -3, 8 -> ('1', range(0, 3, 8))
#| slice "aa\xdf'", None, 2, 7 -> ('a', range(0, 2, 7))
#| slice '-\xc9\xa0 \xa0\r\n', -6, 4, None -> ('É\xa0 ', range(1, 4))
#| slice '\xdf,', -4, None, -3 -> ('', range(-1, -1, -3))
#| slice "1'ab'\xa0b", 0, 4, None -> ("1'ab", range(0, 4))
#| slice '', 0, 1, -7 -> ('', range(-1, -1, -7))
#| slice '', None, -3, 9 -> ('', range(0, 0, 9))
#| slice '', 2, None, -4 -> ('', range(-1, -1, -4))
#| slice "\n' \tab\r\n", -3, 3, 7 -> ('', range(5, 3, 7))
#| slice '\xc9\nB', -1, -1, 4 -> ('', range(2, 2, 4))
#| slice "\n\xdf\r\n'1", -4, -10, -4 -> ('\r', range(2, -1, -4))
#| slice '\xdf', -4, 3, None -> ('ß', range(0, 1))
#| slice 'B b', None, 4, None -> ('B b', range(0, 3))
#| slice "'a", 1, None, -7 -> ('a', range(1, -1, -7))
#| slice 'B\U0001f600\U0001f600\t\t', None, None, None -> ('B😀😀\t\t', range(0, 5))
#| slice 'aB', -1, -5, -2 -> ('B', range(1, -1, -2))
#| slice '\xa0, \xdfb', -1, -5, -4 -> ('b', range(4, 0, -4))
#| slice '', 6, 2, None -> ('', range(0, 0))
#| slice '\t \xa0B\t ', None, None, None -> ('\t \xa0B\t ', range(0, 6))
#| slice '\xdf', -9, -2, -4 -> ('', range(-1, -1, -4))
#| slice '\xe7\t', -3, 0, 6 -> ('', range(0, 0, 6))
#| slice '-a\xdf\xe71', -4, 7, None -> ('aßç1', range(1, 5))
#| slice '\tB\xe7', -1, None, None -> ('ç', range(2, 3))
#| slice '\r\n\n\r\n', 8, -10, -2 -> ('\n\n\r', range(4, -1, -2))
#| slice '', None, 6, None -> ('', range(0, 0))
#| slice "'\r\n\t", None, 1, -2 -> ('\t', range(3, 1, -2))
#| slice '\xe7', -3, 4, None -> ('ç', range(0, 1))
#| slice '\ta1\t\U0001f600b', 9, -7, 4 -> ('', range(6, 0, 4))
#| slice '', -3, 1, None -> ('', range(0, 0))
#| slice '', 3, None, None -> ('', range(0, 0))
#| slice 'B\t', -7, 3, 4 -> ('B', range(0, 2, 4))
#| slice '\n1b\r\n', -7, -1, None -> ('\n1b\r', range(0, 4))
#| slice ',', 4, 3, 4 -> ('', range(1, 1, 4))
#| slice '', -8, -3, -1 -> ('', range(-1, -1, -1))
#| slice '1', 1, -1, 8 -> ('', range(1, 0, 8))
#| slice '\r\n\xa0,\xc9', 1, None, None -> ('\n\xa0,É', range(1, 5))
#| slice '\t', 9, None, 1 -> ('', range(1, 1))
#| slice '', -4, None, None -> ('', range(0, 0))
#| slice '\xc91\r\n-B\xe7', -2, 2, -1 -> ('B-\n', range(5, 2, -1))
#| slice '-a,', 9, 4, 2 -> ('', range(3, 3, 2))
#| slice '', None, -5, -8 -> ('', range(-1, -1, -8))
#| slice "-\t'b'b", -3, -10, None -> ('', range(3, 0))
#| slice '\xa0b\n\xdf', -3, -3, None -> ('', range(1, 1))
#| slice '\xc9\t-', 4, 3, 3 -> ('', range(3, 3, 3))
#| slice '\xe7\r\n', 4, -1, None -> ('', range(3, 2))
#| slice ',\xa0\xa0 BB', 1, None, None -> ('\xa0\xa0 BB', range(1, 6))
#| slice '-B\n\U0001f600a', None, None, 4 -> ('-a', range(0, 5, 4))
#| slice "\n\xa01'a\xdf", 8, 2, None -> ('', range(6, 2))
#| slice '\U0001f600bB \r\n', 4, None, None -> ('\r\n', range(4, 6))
#| slice 'B', -1, 9, 0 -> ValueError: slice step cannot be zero
#| slice '', None, None, None -> ('', range(0, 0))
#| slice 'B\U0001f6001\xa0', -9, None, 1 -> ('B😀1\xa0', range(0, 4))
#| slice '\n', -1, -2, -6 -> ('\n', range(0, -1, -6))
#| slice '', 1, None, -9 -> ('', range(-1, -1, -9))
#| slice '\U0001f600 -\xa0', None, 2, -6 -> ('\xa0', range(3, 2, -6))
#| slice '\xe7', None, 4, None -> ('ç', range(0, 1))
#| slice '', -5, 2, None -> ('', range(0, 0))
#| slice '\r\n\xe7\U0001f600ab \xe7', 2, 2, None -> ('', range(2, 2))
#| slice ' \r\na\U0001f600', 2, -1, None -> ('\na', range(2, 4))
#| slice 'ab', 1, None, None -> ('b', range(1, 2))
#| slice '', None, 4, -3 -> ('', range(-1, -1, -3))
#| slice 'ab\r\n\t ab', None, None, -5 -> ('b\r', range(7, -1, -5))
#| slice '\n', None, -8, 7 -> ('', range(0, 0, 7))
#| slice '', None, 4, -10 -> ('', range(-1, -1, -10))
#| slice '1\r\n\xdf a', -2, None, 1 -> (' a', range(4, 6))
#| slice '-', 4, None, 4 -> ('', range(1, 1, 4))
#| slice '\r\n\xe7ab', 6, 7, None -> ('', range(5, 5))
#| slice 'ab', None, None, 0 -> ValueError: slice step cannot be zero
#| slice '\U0001f6001 ', None, None, -1 -> (' 1😀', range(2, -1, -1))
#| slice "'\xe7\xe7'", -3, -9, None -> ('', range(1, 0))
#| slice 'B', None, -3, 0 -> ValueError: slice step cannot be zero
#| slice '', None, -2, -3 -> ('', range(-1, -1, -3))
#| slice '\xc9-ab', 1, -3, 3 -> ('', range(1, 1, 3))
#| slice "ab\xc9\U0001f600'\U0001f6001", 5, 6, 8 -> ('😀', range(5, 6, 8))
#| slice "'1", -6, 9, None -> ("'1", range(0, 2))
#| slice '\xdf\nB,', None, 3, -1 -> ('', range(3, 3, -1))
#| slice '\xc9\xc91\xdf,', None, 3, 4 -> ('É', range(0, 3, 4))
#| slice '\U0001f600\xe7\xc9 ', -8, 0, -2 -> ('', range(-1, 0, -2))

operators = {"+": lambda a, b: a + b, "-": lambda a, b: a - b, "*": lambda a, b: a * b, "/": lambda a, b: a / b, "divmod": divmod,
             "//": lambda a, b: a // b, "%": lambda a, b: a % b, "<": lambda a, b: a < b, "==": lambda a, b: a == b}
for _ in range(COUNT):
    name = pick(list(operators))
    show(name, operators[name], pick([integer, real])(), pick([integer, real])())
#| * 901583403451377450471576000, 2 -> 1803166806902754900943152000
#| % -113336738, 578567790734046232893129000 -> 578567790734046232779792262
#| - 326, 9.9995 -> 316.0005
#| == -4.5818098797599994e+26, 0.02 -> False
#| * -0.25, -463727196737973200067646976 -> 1.159317991844933e+26
#| divmod 432.386866, 9.9995 -> (43.0, 2.408366000000024)
#| / 58003636138836491948522777, 602 -> 9.635155504790114e+22
#| * 544, -9223372036854.775 -> -5017514388048998.0
#| % -9.223372036854776e+31, 5.3327104698227504e+26 -> 3.066464595499967e+26
#| == -1.152921504606847e+18, 1.152921504606847e+18 -> False
#| divmod 796671091791782716911658712, nan -> (nan, nan)
#| + 0.00693, -0.09223372036854775 -> -0.08530372036854775
#| + 9.223372036854776e-10, -8.558287465201483e+25 -> -8.558287465201483e+25
#| < -729, 87578449724447081081809119 -> True
#| * -518541398258100906811385411, -9.223372036854776e+24 -> 4.7827002326453434e+51
#| / 92365.0195, -3.054702560386382e+22 -> -3.02369928574378e-18
#| divmod -1, -1 -> (1, 0)
#| == -6066147217195699413359104, -4.94e-23 -> False
#| * 10978599008475141451713703, -1.152921504606847e+18 -> -1.2657462887326398e+43
#| + 739, 0.1 -> 739.1
#| < -23900000.0, -1.0206253387056003e+24 -> False
#| % -473187749, -2230458963106201166461032 -> -473187749
#| // 0, 9223372036854775806 -> 0
#| // 9.223372036854776e+35, -2.41e-26 -> -3.8271253264957576e+61
#| % 1e+16, -1113683165918946222046875 -> -1.1136831559189462e+24
#| + 0.0, -659139668661757.2 -> -659139668661757.2
#| * -9223372036854.775, 310142985 -> -2.8605641352756703e+21
#| + 709, inf -> inf
#| < 9223372036854775807, 9.223372036854776e+28 -> True
#| < inf, 472586402517.3259 -> False
#| divmod 1.152921504606847e+18, -1 -> (-1.152921504606847e+18, -0.0)
#| + 9.9995, -870453010 -> -870453000.0005
#| == 2.9664061180151983e-09, 0 -> False
#| divmod 545132909, -2171632350.0 -> (-1.0, -1626499441.0)
#| - 1, -1.0 -> 2.0
#| * 658, inf -> inf
#| divmod 963, -0.175 -> (-5503.0, -0.024999999999938904)
#| / inf, 809 -> inf
#| % -4.907669272253947e+26, 3.435848643814406e+26 -> 1.9640280153748648e+26
#| % 523970399, 118915253177951196664328987 -> 523970399
#| < -224235530, 2870000000.0 -> True
#| * 1e+16, -1 -> -1e+16
#| == 9223372036854775808, 619684115 -> False
#| - 9.597182277714156e+19, -694 -> 9.597182277714156e+19
#| * 894949491, -99583.4175 -> -89122128803665.48
#| // -9223372036854775806, -77208504 -> 119460571815
#| == inf, -24 -> False
#| * -5.747652430937213e+25, -62995.0711 -> 3.620737735449776e+30
#| + 0.0, 727361950 -> 727361950.0
#| / -0.0, 0 -> ZeroDivisionError: float division by zero
#| == 484224946, 0 -> False
#| * 2, 7.27157140908482e+18 -> 1.454314281816964e+19
#| % 1e+16, 691754722596067004419329576 -> 1e+16
#| < 1e+16, -59019616507258657953835768 -> False
#| // 412, nan -> nan
#| < 67.75, 220531302 -> True
#| % -5.02136138e-30, 9223372036854775806 -> 9.223372036854776e+18
#| % 0.0, -49 -> -0.0
#| * 0.0009223372036854776, 33 -> 0.03043712772162076
#| / 15361531.265940275, -8.611578240632941e+20 -> -1.7838229923358647e-14
#| divmod -9223372036854775808, 0.0002 -> (-4.611686018427388e+22, 0.0001999999999788186)
#| / -5.5905502e-17, 112.75 -> -4.958359379157429e-19
#| - -904046763, nan -> nan
#| / -1e-06, nan -> nan
#| < inf, 786 -> False
#| // -1, 467630802 -> -1
#| divmod -5.38216773e+26, -0.01 -> (5.38216773e+28, -0.009038643414522509)
#| < -869, -75595780.125 -> False
#| / 249, -4.29e-05 -> -5804195.8041958045
#| - 0, -3.3532571733266845e+22 -> 3.3532571733266845e+22
#| % -1, 88.75 -> 87.75
#| == 9.223372036854775e-06, -9223372036854.775 -> False
#| == -385113459, 520376095.83743614 -> False
#| + 0, 9223372036854775807 -> 9223372036854775807
#| divmod 9.9995, 1 -> (9.0, 0.9994999999999994)
#| == -89, 101521830.5 -> False
#| * -1, -117180255 -> 117180255
#| / 89.2309844, 554915035 -> 1.6080116553338655e-07
#| % inf, 0 -> ZeroDivisionError: float modulo
#| - 0.0, 9527982.875 -> -9527982.875
#| divmod -982932075, 5542.1081 -> (-177358.0, 5133.399800066845)
#| / -9.223372036854776e+18, 0.0 -> ZeroDivisionError: float division by zero
#| == 0.0, -0.25 -> False
#| % 9223372036854775806, -45069.8859 -> -44884.50762470405
#| == 358821554129282750599899469, -173172304 -> False
#| divmod 229265381755310160746816, 7.31e-28 -> (3.136325331809988e+50, 1.1591678259581942e-28)
#| + 11.75, 51.2 -> 62.95
#| % 2e-18, -9223372036854775806 -> -9.223372036854776e+18
#| + -211910916454131041730654625, 2e-07 -> -2.1191091645413103e+26
#| == -67524028.875, 65242943.625 -> False
#| < 0.0, -9223372036854775807 -> False
#| divmod -22775803.029356986, 266619212425089700253506143 -> (-1.0, 2.666192124250897e+26)
#| % -2889445595669618034212864, nan -> nan
#| - -2, -968.0 -> 966.0
#| - 2, -1.152921504606847e+18 -> 1.152921504606847e+18
#| - 477377511, -1.37e-20 -> 477377511.0
#| == 1.152921504606847e+18, nan -> False
#| == -2e-20, 49252935.125 -> False
#| divmod 1, 1.152921504606847e+18 -> (0.0, 1.0)
#| % -92233720368547.77, -2e+17 -> -92233720368547.77
#| divmod 922337203685.4775, 9223372036854775808 -> (0.0, 922337203685.4775)
#| == 4.915352153656385e+24, -922337203685.4775 -> False
#| % -8.62e-14, -9.223372036854776e+18 -> -8.62e-14
#| - 694, -0.00347297227 -> 694.00347297227
#| / -9223372036854775808, 30888049348868569813339579 -> -2.9860649122514525e-07
#| / -9.223372036854776e+16, 116709024.625 -> -790287817.6294051
#| + 0.0, nan -> nan
#| < 1.152921504606847e+18, 4.259498293959357e+25 -> True
#| == -3.44e-29, 375 -> False
#| // 992704670, -9223372036854775808 -> -1
#| < -13372276.5, 922337.2036854776 -> True
#| % -0.0, 1e+16 -> 0.0
#| - 2.4447526958012508e+33, 845 -> 2.4447526958012508e+33
#| // 114600841, 9.223372036854775e-18 -> 1.2425048078086588e+25
#| - -1.152921504606847e+18, 9223372036854775806 -> -1.0376293541461623e+19
#| < 56.0, -513191227 -> False
#| - 144, -0.00024 -> 144.00024
#| divmod -1, 18499512396.912704 -> (-1.0, 18499512395.912704)
#| * -539, 0.00553 -> -2.98067
#| // 90067490489609024527130696, nan -> nan
#| < 8537992939885462940853, -656463590757374954574357 -> False
#| % -5.62e+21, -40236797019630549932207424 -> -5.62e+21
#| / 122.5, -268 -> -0.457089552238806
#| // 38531273653295778674796875, 728.478234 -> 5.289282761644705e+22
#| - -919017248, 107526319.75 -> -1026543567.75
#| divmod 934, -2.2519728208884956e+25 -> (-1.0, -2.2519728208884956e+25)
#| - 9.223372036854776e+32, -0.125 -> 9.223372036854776e+32
#| < -9223372036854775808, 405401888 -> True
#| divmod -1, nan -> (nan, nan)
#| < 25, -1.152921504606847e+18 -> False
#| + 1e+16, 0.0 -> 1e+16
#| divmod -9223372036854775808, -0.0 -> ZeroDivisionError: float divmod()
#| * -0.23, -4.163148742203088e+24 -> 9.575242107067103e+23
#| / 0, 0.0 -> ZeroDivisionError: float division by zero
#| % -0.02, 5.0146224180495496e+20 -> 5.0146224180495496e+20
#| divmod 327740839, -1 -> (-327740839, 0)
#| * -1978623130648668875281, 0 -> 0
#| // -1, -9223372036854775807 -> 0
#| + 1e+16, 0.0 -> 1e+16
#| % 865, 23844592.5 -> 865.0
#| < -890406389167985746816647616, 0 -> True
#| % -0.0, -40500750851216671865829875 -> -0.0
#| * 2.2659781589718904e+26, 0.0355 -> 8.04422246435021e+24
#| divmod -0.02, 725329400811379886348812467 -> (-1.0, 7.253294008113798e+26)
#| // 855783096318836272493171875, -1.152921504606847e+18 -> -742273514.0
#| / -666118892, 0.0 -> ZeroDivisionError: float division by zero
#| // 610, -0.01737650258522894 -> -35105.0
#| % -81, 1e+16 -> 9999999999999920.0
#| - inf, -2 -> inf
#| * 578788439, nan -> nan
#| divmod 1e+16, 69.3231988 -> (144251854690813.0, 57.85016264575984)
#| * 922337203685.4775, 406082419746448442509270296 -> 3.745449234947716e+38
#| - -2, 0.0 -> -2.0
#| < -0.009, 2e-07 -> True
#| * 817141986, -99.125 -> -80999199362.25
#| + 398653215254084209555499453, -251215889 -> 398653215254084209304283564
#| // 0.0, 0.0 -> ZeroDivisionError: float floor division by zero
#| % -247, -5320798019560712795925727 -> -247
#| == 872, 0.0 -> False
#| divmod 20000.0, 1.6451127473923021e+43 -> (0.0, 20000.0)
#| - -182000000000000.0, -922337203685477.6 -> 740337203685477.6
#| / -0.0, 0.0 -> ZeroDivisionError: float division by zero
#| == -26606822.75, -41.5 -> False
#| / 1, -31765665875700967238480192 -> -3.14805300764983e-26
#| + 269163386, -255 -> 269163131
#| // -899, 121301060 -> -1
#| + -2e-26, -9223372036854775808 -> -9.223372036854776e+18
#| - 0.0, 9223372036854775808 -> -9.223372036854776e+18
#| < -1, 631107140 -> True
#| divmod -447, 2 -> (-224, 1)
#| + 8.24445367e-15, 9.9995 -> 9.999500000000008
#| == -9223372036854775808, 39.75 -> False
#| - nan, 1e+16 -> nan
#| % 2052511100474767003469593, -553469429 -> -43238682
#| / -7.69922951e+19, 532 -> -1.447223592105263e+17
#| % inf, 3.479069858870229e+22 -> nan
#| * 10000000.0, -1.152921504606847e+18 -> -1.152921504606847e+25
#| * 591, -47412557.375 -> -28020821408.625
#| * -0.001, 9223372036854775807 -> -9223372036854776.0
#| // 9223372036854775808, -922337203685.4775 -> -10000001.0
#| < -328, 9223372036854775807 -> True
#| divmod -9223372036854775808, 21076359.125 -> (-437616951873.0, 8413583.125)
#| < -817423077084969021042364416, 443826031460966457969069431 -> True
#| divmod -2, 9223372036854775807 -> (-1, 9223372036854775805)
#| / -1, 2667.90054 -> -0.0003748265668104704
#| * 9223372036854775807, -7 -> -64563604257983430649
#| % inf, 4.43e-25 -> nan
#| // -0.125, 584149775315042123704089000 -> -1.0
#| - 0, -619 -> 619
#| + -2.0, 9.9995 -> 7.999499999999999
#| divmod 838, 0.0 -> ZeroDivisionError: float divmod()
#| + -9223372036854775808, -56899241.25 -> -9.223372036911675e+18
#| divmod 0.125, -9223372036854775808 -> (-1.0, -9.223372036854776e+18)
#| % 2, -3.23837454515377e+20 -> -3.23837454515377e+20
#| divmod -10000000000.0, -963 -> (10384215.0, -955.0)
#| == 9223372036854775806, -800839241225048754543268511 -> False
#| + 0.125, 9223372036854775807 -> 9.223372036854776e+18
#| // -9223372036854775808, 0.0 -> ZeroDivisionError: float floor division by zero
#| * -8.0762741704602e+25, -9.223372036854776e-08 -> 7.449048134579511e+18
#| / -9.651925092982858e+38, 9223372036854775806 -> -1.0464638154479369e+20
#| / 307463910415110257449331592, 99416439 -> 3.0926868182746947e+18
#| % 40213155121096474443203173, 9.9995 -> 1.1994958231978128
#| % 1.152921504606847e+18, 9.9995 -> 2.718222736136811
#| % -113, -9.223372036854776e-07 -> -4.5274028108739276e-07
#| / 1e+16, -9.223372036854776e+33 -> -1.0842021724855044e-18
#| divmod 595914232605647953314968, 1.321704530060459e+24 -> (0.0, 5.9591423260564795e+23)
#| < -546818279, 0.0 -> True
#| * 9.1e-30, 1.152921504606847e+18 -> 1.0491585691922307e-11
#| divmod 0.0, 0 -> ZeroDivisionError: float divmod()
#| == 908, 0.0 -> False
#| + -49000000.0, 128354429615636366250941951 -> 1.2835442961563636e+26
#| * -9223372036854775808, -9.223372036854776e+31 -> 8.507059173023462e+50
#| < -565426188, 0.0 -> True
#| == -108993079268561859794696512, 2 -> False
#| - 9223372036854775806, 0.2 -> 9.223372036854776e+18
#| % -79792108.625, -54228542 -> -25563566.625
#| == 498, 9223372036854775806 -> False
#| + 2.44150922e-18, -92233720368547.77 -> -92233720368547.77
#| / -1.3512833112884005e+21, -930705925715001373257132632 -> 1.4518907357877802e-06
#| == nan, 0.25 -> False
#| % -560104733352867406074686888, 0.0 -> ZeroDivisionError: float modulo
#| + 874, -268 -> 606
#| / 294217304, -60.0 -> -4903621.733333333
#| / nan, 9.223372036854776e+19 -> nan
#| divmod -48613442.875, 1e+16 -> (-1.0, 9999999951386558.0)
#| * -1.152921504606847e+18, inf -> -inf
#| // -689, 416629915 -> -1
#| < 4.176849160780631e+24, 835317366 -> False
#| == 111058286.375, -296 -> False
#| % 9223372036854775806, 9.223372036854776e+17 -> 9.223372036854771e+17
#| == -0.0, -9223372036854775808 -> False
#| + inf, -169472179 -> inf
#| % -384484797, -0.0002 -> -0.000199981574821053
#| == 785, 486748687940106267797811019 -> False
#| // nan, 251 -> nan
#| // 23360508216618139542178477, -792326540 -> -29483435221819201
#| / -119039979, 719520721486220368736435791 -> -1.6544343400439476e-19
#| // -0.0, -390928516 -> 0.0
#| * 9.223372036854776e+27, -780256596738000576590258472 -> -7.196596875924748e+54
#| + -792, -9223372036854775808 -> -9223372036854776600
#| / 1e+16, 9223372.036854776 -> 1084202172.4855044
#| == -4.454817302349141e+19, -675 -> False
#| % 0, inf -> 0.0
#| % -176, -2e-22 -> -1.185235268815256e-22
#| - -0.0, -678196995 -> 678196995.0
#| + 0.125, -284353925 -> -284353924.875
#| / 9223372036854775807, -1.95e+21 -> -0.004729934377874244
#| divmod -429656321247877673397629000, 408 -> (-1053079218744798219111836, 88)
#| divmod 923, 9.223372036854776e+17 -> (0.0, 923.0)
#| - 413, 40810461 -> -40810048

for _ in range(COUNT // 2):
    show("round", round, pick([integer, real, real])(), pick([None, below(9) - 3]))
    show("pow", pow, below(10 ** 5) / 10 ** below(5), pick([below(40) - 10, below(100) / 7, 1 / (1 + below(400))]))
#| round 9.223372036854776e+16, 2 -> 9.223372036854776e+16
#| pow 58327.0, 27 -> 4.769581396289984e+128
#| round 1.1016320406226781e+26, None -> 110163204062267811718758400
#| pow 79396.0, 9.142857142857142 -> 6.282881076830169e+44
#| round -2770900227938816.0, 1 -> -2770900227938816.0
#| pow 27588.0, 0.00641025641025641 -> 1.0677415797238388
#| round 379755062062172790606077256, 1 -> 379755062062172790606077256
#| pow 55.787, 5.0 -> 540337410.5085366
#| round 1.152921504606847e+18, -3 -> 1.152921504606847e+18
#| pow 4.3987, 0.004784688995215311 -> 1.0071127795791157
#| round 0, -2 -> 0
#| pow 806.78, 2 -> 650893.9684
#| round -1.152921504606847e+18, 4 -> -1.152921504606847e+18
#| pow 665.07, 0.42857142857142855 -> 16.210645042517246
#| round 1e+16, None -> 10000000000000000
#| pow 6897.0, 7 -> 7.423719977123367e+26
#| round 4.81720098e-27, None -> 0
#| pow 4469.6, 0.006329113924050633 -> 1.054636908949926
#| round 957239.773, -3 -> 957000.0
#| pow 63.842, 6.0 -> 67707831241.84855
#| round 1.152921504606847e+18, None -> 1152921504606846976
#| pow 1309.6, -6 -> 1.9822937038907637e-19
#| round -23397108.625, None -> -23397109
#| pow 5822.3, 0.004901960784313725 -> 1.043413246579049
#| round 1e+16, -2 -> 1e+16
#| pow 2.2517, 27 -> 3294460093.092597
#| round -851, None -> -851
#| pow 42097.0, 27 -> 7.157823403183962e+124
#| round 17.2194428, -1 -> 20.0
#| pow 790.3, 8.714285714285714 -> 1.787258088410921e+25
#| round 1e+16, 4 -> 1e+16
#| pow 7100.0, 0.00847457627118644 -> 1.078047216608036
#| round 9223372036854775807, 1 -> 9223372036854775807
#| pow 8739.8, 22 -> 5.16455465146115e+86
#| round -82286967328564813638537293, 1 -> -82286967328564813638537293
#| pow 273.92, 0.006060606060606061 -> 1.0346023897786023
#| round 274307476812781567327244288, 4 -> 274307476812781567327244288
#| pow 324.49, -2 -> 9.497238953669012e-06
#| round 1.975355e-31, -3 -> 0.0
#| pow 3845.2, 0.0033003300330033004 -> 1.0276173203315997
#| round 0.0, None -> 0
#| pow 914.11, 4.857142857142857 -> 240986392182019.78
#| round 0.125, None -> 0
#| pow 1.5056, 13 -> 204.27954369154537
#| round -9223372036854775808, None -> -9223372036854775808
#| pow 93.82, 5.428571428571429 -> 50903379048.24219
#| round 800, None -> 800
#| pow 7.4295, 11 -> 3806759650.7774806
#| round -101.32158, None -> -101
#| pow 5.5773, 6.571428571428571 -> 80365.94146766607
#| round -64.625, None -> -65
#| pow 6.0653, 0.0035587188612099642 -> 1.0064355091705053
#| round 1e-05, None -> 0
#| pow 6.4416, -10 -> 8.129474402355098e-09
#| round 3.01676734e-15, None -> 0
#| pow 25.577, 5.428571428571429 -> 43914923.765602924
#| round 598, None -> 598
#| pow 64.96, 0.0031746031746031746 -> 1.0133382400325934
#| round -1, 1 -> -1
#| pow 82342.0, 3.142857142857143 -> 2812521585310821.0
#| round -9223372036854775806, None -> -9223372036854775806
#| pow 31.775, 5.142857142857143 -> 53089843.78517759
#| round -0.25, 5 -> -0.25
#| pow 30813.0, 12.285714285714286 -> 1.403793513217584e+55
#| round -1.0771095220679168e+26, -3 -> -1.0771095220679168e+26
#| pow 661.07, 0.009708737864077669 -> 1.0650770903931104
#| round -1.210093522518268e+24, None -> -1210093522518268128002048
#| pow 54203.0, 1.1428571428571428 -> 257224.5230644147
#| round 5.675415706636641e+22, None -> 56754157066366408982528
#| pow 4512.1, 7 -> 3.807597327537471e+25
#| round 44780551.5, None -> 44780552
#| pow 49764.0, 0.002785515320334262 -> 1.0305838428983989
#| round 3.723791968672239e+25, None -> 37237919686722388483899392
#| pow 98.951, 0.0058823529411764705 -> 1.0273957522502934
#| round 1e+16, 5 -> 1e+16
#| pow 7.0679, 0.003367003367003367 -> 1.0066061133143156
#| round inf, None -> OverflowError: cannot convert float infinity to integer
#| pow 7.9059, 24 -> 3.5549344891582247e+21
#| round -1.152921504606847e+18, 1 -> -1.152921504606847e+18
#| pow 2.0466, 0.0033783783783783786 -> 1.0024224560371662
#| round 9.9995, None -> 10
#| pow 89.713, 0.0072992700729927005 -> 1.0333665963358085
#| round 0.125, None -> 0
#| pow 6.5153, 26 -> 1.4530978586531206e+21
#| round 0.0, 1 -> 0.0
#| pow 74549.0, 29 -> 1.999000229155857e+141
#| round inf, None -> OverflowError: cannot convert float infinity to integer
#| pow 5732.7, 11.857142857142858 -> 3.659334603434819e+44
#| round 361, None -> 361
#| pow 90259.0, 0.008130081300813009 -> 1.097206927048786
#| round 60692332.125, None -> 60692332
#| pow 9.008, 0.5714285714285714 -> 3.5115748505626416
#| round 9223372036854776.0, None -> 9223372036854776
#| pow 886.43, 10.285714285714286 -> 2.0827089563959203e+30
#| round 0.0, 1 -> 0.0
#| pow 5813.3, -3 -> 5.090164210455254e-12
#| round 9.9995, None -> 10
#| pow 443.84, 0.008130081300813009 -> 1.0508050860648155
#| round -1059.7077, None -> -1060
#| pow 900.25, 0.0051813471502590676 -> 1.0358755465257792
#| round -1.1508087007051855e+25, None -> -11508087007051854936801280
#| pow 66015.0, 2.0 -> 4357980225.0
#| round 2.66, None -> 3
#| pow 671.62, 8.857142857142858 -> 1.0970786936436303e+25
#| round -5, 2 -> -5
#| pow 6.5377, -4 -> 0.0005473940195390065
#| round -0.25, -2 -> -0.0
#| pow 4.7521, 0.0136986301369863 -> 1.0215800544604663
#| round -2.891070371453258e+24, -2 -> -2.891070371453258e+24
#| pow 1312.9, -6 -> 1.9525857254469527e-19
#| round -803866163, None -> -803866163
#| pow 8578.6, 29 -> 1.1724008558209012e+114
#| round -76905910, 0 -> -76905910
#| pow 567.38, 9.571428571428571 -> 2.2830136361078922e+26
#| round -0.0, -3 -> -0.0
#| pow 7234.6, 24 -> 4.2261857073689954e+92
#| round 0.01, 3 -> 0.01
#| pow 3126.5, 25 -> 2.3793636659865263e+87
#| round 15629374783229373260037000, None -> 15629374783229373260037000
#| pow 70092.0, 9.285714285714286 -> 9.896753907470265e+44
#| round 9.9995, 0 -> 10.0
#| pow 2.0552, 29 -> 1182411504.1391478
#| round -1.152921504606847e+18, None -> -1152921504606846976
#| pow 32.671, 0.004291845493562232 -> 1.0150759802688962
#| round -6.421951878692459e+19, None -> -64219518786924593152
#| pow 45815.0, 0.0040650406504065045 -> 1.044593179210874
#| round -9.889817657059587e+24, 4 -> -9.889817657059587e+24
#| pow 2725.6, 0.008130081300813009 -> 1.0664256598938695
#| round -36, 0 -> -36
#| pow 40.535, 0.0030120481927710845 -> 1.0112135070850738
#| round -2.0324840213463686e+25, -2 -> -2.0324840213463686e+25
#| pow 58.39, 0.002688172043010753 -> 1.0109931701963584
#| round nan, None -> ValueError: cannot convert float NaN to integer
#| pow 32.85, 0.008130081300813009 -> 1.0287966842689342
#| round -0.000828, None -> 0
#| pow 1629.5, 9 -> 8.10007953418415e+28
#| round 1e+16, 1 -> 1e+16
#| pow 6.956, 5.428571428571429 -> 37394.61896995338
#| round -476000000000.0, -1 -> -476000000000.0
#| pow 89411.0, 0.010101010101010102 -> 1.1220547537249628
#| round -317, -3 -> 0
#| pow 20373.0, 2.142857142857143 -> 1712731376.8316019
#| round 830222485993480246090470801, 3 -> 830222485993480246090470801
#| pow 94281.0, 11.285714285714286 -> 1.3801619001022368e+56
#| round 9.9995, -2 -> 0.0
#| pow 89.897, 1.7142857142857142 -> 2234.999775470868
#| round 1.152921504606847e+18, 1 -> 1.152921504606847e+18
#| pow 987.57, 1 -> 987.57
#| round 9223372036854775807, None -> 9223372036854775807
#| pow 2962.6, 0.007518796992481203 -> 1.0619469077560222
#| round -2, None -> -2
#| pow 41254.0, 0.0035842293906810036 -> 1.0388261875165654
#| round 6.501672894988725e+25, 3 -> 6.501672894988725e+25
#| pow 635.96, 8.714285714285714 -> 2.6908424042385155e+24
#| round 0, None -> 0
#| pow 121.08, 0.005555555555555556 -> 1.0270051573433396
#| round -9223372036854775807, -3 -> -9223372036854776000
#| pow 3.8564, -4 -> 0.00452138722864644
#| round -702, None -> -702
#| pow 8590.2, 0.005405405405405406 -> 1.0501827552138088
#| round -9223372036854775807, None -> -9223372036854775807
#| pow 2.2213, 4.714285714285714 -> 43.05320129593561
#| round 1, None -> 1
#| pow 33.333, 0.015873015873015872 -> 1.0572376229126672
#| round 9.9995, None -> 10
#| pow 6.094, 4 -> 1379.1445880908964
#| round nan, None -> ValueError: cannot convert float NaN to integer
#| pow 52466.0, 10.285714285714286 -> 3.5262744277662074e+48
#| round 0, None -> 0
#| pow 42944.0, 0.0029239766081871343 -> 1.0316835325820595
#| round -325, -3 -> 0
#| pow 850.83, 9 -> 2.336604190863556e+26
#| round 9.223372036854776e+16, 3 -> 9.223372036854776e+16
#| pow 1.4342, 8.142857142857142 -> 18.847361570615966
#| round 1e+16, None -> 10000000000000000
#| pow 51.198, -8 -> 2.1182442289632146e-14
#| round -68, 2 -> -68
#| pow 8371.9, 1 -> 8371.9
#| round 639, -2 -> 600
#| pow 75.282, 0.0033112582781456954 -> 1.0144116053490755
#| round inf, 2 -> inf
#| pow 90526.0, 10.428571428571429 -> 4.921128860761204e+51
#| round 330947986, 3 -> 330947986
#| pow 583.83, 21 -> 1.2359888551553009e+58
#| round -1.417682652177825e+24, None -> -1417682652177825108328448
#| pow 2.0575, 2.0 -> 4.23330625
#| round -301367757, None -> -301367757
#| pow 3.2326, 12.142857142857142 -> 1539631.4063373194
#| round -92233.72036854776, None -> -92234
#| pow 9.9878, 0.01694915254237288 -> 1.0397769046613716
#| round -7.701183126233182e+25, 1 -> -7.701183126233182e+25
#| pow 61345.0, 0.014285714285714285 -> 1.1705685329553712
#| round -8.71e-35, None -> 0
#| pow 8.7086, 0.013513513513513514 -> 1.029679353536385
#| round 0.0, -2 -> 0.0
#| pow 94.5, 14 -> 4.5294484275394073e+27
#| round -564401313145260357280704000, 0 -> -564401313145260357280704000
#| pow 2261.8, 0.002638522427440633 -> 1.0205888107817593
#| round -2, None -> -2
#| pow 89.574, 0.2 -> 2.457176729326021
#| round -4.66e-31, None -> 0
#| pow 29.8, 11 -> 1.6458069988299736e+16
#| round 9223372036854775808, 0 -> 9223372036854775808
#| pow 0.7287, 28 -> 0.0001416985958594906
#| round -7.940912989639173e+21, None -> -7940912989639172685824
#| pow 1419.3, 10.142857142857142 -> 9.354882615372183e+31
#| round 0, 3 -> 0
#| pow 50496.0, 2.857142857142857 -> 27407983091378.617
#| round 55126634, None -> 55126634
#| pow 9027.7, -5 -> 1.6676864767844875e-20
#| round -4.23827916e-05, None -> 0
#| pow 3.3445, 28 -> 480035778760576.3
#| round inf, -2 -> inf
#| pow 59.502, 0.03125 -> 1.1361982377879594
#| round -1.152921504606847e+18, -3 -> -1.152921504606847e+18
#| pow 9.6946, 8.428571428571429 -> 206555937.9746953
#| round -59668075.5, 3 -> -59668075.5
#| pow 5.0619, 8.857142857142858 -> 1730636.376880555
#| round -2e-10, -1 -> -0.0
#| pow 6.3948, 24 -> 2.1869919825271464e+19
#| round 0.0, 4 -> 0.0
#| pow 5.9829, 5 -> 7665.821808087685
#| round 393550474, 2 -> 393550474
#| pow 4716.6, 11 -> 2.5699194616677014e+40
#| round -1e-30, -2 -> -0.0
#| pow 8.2491, 0.0058823529411764705 -> 1.012489730346368
#| round 1e+16, None -> 10000000000000000
#| pow 3.789, 1 -> 3.789
#| round 7.45166798e-26, None -> 0
#| pow 43.368, 26 -> 3.684717959116805e+42
#| round 9223372036854775807, 4 -> 9223372036854775807
#| pow 7322.4, 13.285714285714286 -> 2.2114724908186888e+51
#| round 1e+16, None -> 10000000000000000
#| pow 33.275, 0.011111111111111112 -> 1.0397104832800275
#| round -1, None -> -1
#| pow 52.315, 18 -> 8.6153342959929e+30
#| round -5.13e-05, None -> 0
#| pow 813.96, 13.571428571428571 -> 3.16987086963246e+39
#| round 2, -2 -> 0
#| pow 95411.0, 0.0 -> 1.0
#| round 0.0, None -> 0
#| pow 6.8294, -3 -> 0.0031394411708117057
#| round -2e-06, None -> 0
#| pow 1.2659, 2.2857142857142856 -> 1.7141774241816337
#| round 9.9995, 5 -> 9.9995
#| pow 86549.0, 11 -> 2.0411860787824198e+54
#| round 0.0, 3 -> 0.0
#| pow 29.513, 11 -> 1.4796089039334008e+16
#| round 9223372036854775807, -3 -> 9223372036854776000
#| pow 3.2597, 0.01020408163265306 -> 1.012130486416467

# The order of a set of numbers
def numbers(): return [below(pick([20, 300, 10 ** 6])) - 5 for _ in range(below(pick([5, 25])))]
def changed(s, name, other):
    result = getattr(s, name)(other)
    return s if result is None else result
def churned(items, more):
    s = set(items)
    for n in items[::2]:
        s.discard(n)
    s.update(more)
    return s and s.pop(), s, s.copy()
for _ in range(COUNT // 2):
    name = pick("union intersection difference symmetric_difference update intersection_update difference_update symmetric_difference_update".split())
    kind = pick([set, set, list, dict.fromkeys])
    show(f"{name} {kind.__name__}", lambda a, b: changed(set(a), name, kind(b + a[::3])), numbers(), numbers())
#| intersection fromkeys [9, -5], [] -> {9}
#| union set [330854, 13, -2, 238], [-4, 10, 120, 3, 140143, 18, 2, 107, 266, 2, 885609, -3, 461771, 788549, 3, 951923, 81, 5, 86, 186, 715940, 82] -> {2, 3, 5, 788549, 10, 266, 461771, 13, 81, 18, 82, 86, 715940, 330854, 885609, 107, 238, 140143, 951923, 120, 186, -4, -3, -2}
#| symmetric_difference fromkeys [132173, 4, 952220, 278, -3, -5, 258, 351561, 5, 75, 35, 114569, 521300, 257, 975242], [2, 174759, -1, -5, 607349, 847703, 857412, 188, 48087, 2, -3, 13, 14, 578527] -> {257, 2, 857412, 4, 5, 351561, 114569, 975242, 13, 14, 847703, 48087, 952220, 578527, 35, 174759, 607349, 188, -1}
#| symmetric_difference_update list [11, 79], [213] -> {213, 79}
#| symmetric_difference_update fromkeys [407262, 12, -1, 621230, 723823], [-1, 234946] -> {234946, 12, 723823}
#| intersection set [6, 5], [12, 0, 229] -> {6}
#| symmetric_difference set [242, 11, 279, 55052, 47, 8, 8, 676886, 9, 382353, 165, 1, 610338], [334984] -> {1, 334984, 9, 11, 676886, 279, 165, 47}
#| symmetric_difference_update fromkeys [234, 10, 210], [906450] -> {906450, 210, 10}
#| intersection_update set [506967, 11, 245, 21, 3], [874966, -2, 671885, 291, 200, 9, 426004, 393397, 12, 991709, 902677, 224, 1, 101, 398715, 822651, 7, 21, 1, 963947] -> {21, 506967}
#| union list [171], [-2, 182622] -> {182622, 171, -2}
#| symmetric_difference list [151, 206], [2, 733257] -> {733257, 2, 206}
#| difference_update fromkeys [9, 68520, 185, 138, 13, 142, 681543, 11, 523484, 106, 12, 4, 563191, 254, 21, 34, 3, 6, 241196], [556345, 286, 232, 11, 308492, 77190, 844002, 695037, -2, 95, 12959] -> {3, 4, 6, 12, 13, 142, 21, 68520, 185, 523484, 254}
#| update set [148, 0, 6, 61640, 11, 220, 53, 0, 860700, 7], [-1, 135254, 70, 202, 738854, 7, 228, 326777, 181126, 409636, 32, 2, 57, 123, 9] -> {0, 2, 6, 7, 61640, 70, 181126, 11, 202, 9, 148, 135254, 220, 860700, 57, 32, 228, 409636, 738854, 53, 326777, 123, -1}
#| difference list [4, -1], [129724, 1, 14, -3, 59, 13, 271] -> {-1}
#| union set [206, 0], [] -> {0, 206}
#| union set [2, 193, 263, -5, 37, 68, 3, 194097, 23706, -2, 12, 196, 253, 473175, 876453, 343086, 131, 7, 997452, 904658, -3, 10, -5, 958361], [10, -3, 14, 2, 213, 0, 348585, 280237, 17, 64250, 84, 943828, 160, 995998, 283, 12] -> {0, 2, 3, 131, 263, 7, 10, 12, 14, 17, 958361, 23706, 283, 995998, 160, 37, 876453, 348585, 280237, 343086, 194097, 193, 68, 196, 997452, 904658, 84, 213, 943828, 473175, -3, 64250, -5, 253, -2}
#| update list [330933, 11, 162, 642261, 465353, 39045, 139, 921798, 14, 130993, 4, 851608], [] -> {162, 4, 39045, 921798, 465353, 11, 139, 14, 130993, 642261, 330933, 851608}
#| update set [45, 968050, 999889, 379864, 27, 170438, 254, -2, 9, 105, 11, 7, 736542, -1], [1, 4, 233, 41, -5, 554559, 0, 24681, 2, 3, 889940] -> {0, 1, 2, 3, 4, 170438, 7, 9, 11, 999889, 889940, 379864, 27, 736542, 105, 233, 41, 24681, 45, 968050, -1, 254, -5, -2, 554559}
#| difference_update list [15, 442339, 239, 189041, 178, 170, 654776, 175, 3, 21, 0, 151, 12, 150761, 2, 925649, -5, 14, 1659, 733974], [487283, 10, 245977, 488591, -5, 1, 922149, 470409, 36, 0, 187, 13, 5, 141, 269, 65383, -4, 1281] -> {2, 3, 14, 733974, 151, 170, 175, 178, 442339, 150761, 239}
#| difference_update fromkeys [], [239, 1, 7, 286] -> set()
#| intersection set [13], [415054, 335037, 602071, 640686] -> {13}
#| difference fromkeys [640944, 12], [6, 76] -> {12}
#| update set [143], [13, 9] -> {9, 13, 143}
#| union list [], [262, 172, 220, 290, 6, 24, -1, 226, 204, 605031, 245, 253, 87, 257, 267, 7, -3, 63, 14, 0] -> {0, 257, 262, 6, 7, 267, 14, 24, 290, 172, 63, 204, 87, 220, 226, 605031, 245, 253, -3, -1}
#| intersection_update set [240, 0, 10, 289], [958189, 7, 1, 7, 394659, 228] -> {240, 289}
#| symmetric_difference set [50, 39, 364694, 191914], [205, 976132, 92, 13] -> {976132, 364694, 39, 205, 92, 13}
#| difference list [7], [427072, 525301] -> set()
#| intersection_update fromkeys [14, 367926, 6, 276400, -1, 8, 221, 15, 173, -5, 814261, 102, 408539, 577570, 224, 225], [] -> {225, 408539, 14, 276400, -5, 221}
#| union set [9018, 12, 7, 97], [231, 922394, 11, 158, -4, 4, 81, 183824, 7, 24009, 928099, 2, 230585, 128493, 214329] -> {2, 230585, 4, 7, 24009, 11, 12, 183824, 81, 922394, 158, 97, 928099, 231, 128493, 214329, 9018, -4}
#| difference_update set [72, -4, 152, 114, 165, 556801, 336612, 630353, 756200, 256, 0, 753202, 227523, 322167, 185, 84, 161], [68, 774884, 14373, 70, 127688, 9, 14, 14, 10, 2, 620208, 711344] -> {556801, 0, 165, 161, 756200, 630353, 753202, 322167, 152, 185, -4}
#| intersection set [114, 8], [12, -5, 49, 612876, 996032, 710726] -> {114}
#| update set [], [291] -> {291}
#| intersection list [850397, 129, 219, 4, 899299, 106, -4, 804592, 32835, 45674, -3, 8, 125493, 983443, 9, 194], [13, 247, 548397, 157] -> {194, 4, 45674, 125493, -4, 850397}
#| update fromkeys [2], [-3] -> {2, -3}
#| update list [178395, 12, 179, 164], [-4] -> {164, 12, 179, 178395, -4}
#| symmetric_difference fromkeys [8, 8, 621007, 0, 38], [1, -4, 271, 311023, 14] -> {1, 38, 14, 311023, 621007, 271, -4}
#| symmetric_difference fromkeys [523655], [62291, 640256, 194894, 88] -> {640256, 62291, 88, 194894}
#| union set [506116, 0, 895917], [] -> {0, 506116, 895917}
#| symmetric_difference_update fromkeys [4, 70, 2], [124161, 7, 69, 9, 7, 215775, 190, -3, 456882, 3, -2, 281, 245, 9, 9, 163] -> {124161, 2, 3, 69, 70, 7, 163, 9, 456882, 245, -2, 281, -3, 190, 215775}
#| union list [550269, 47, 908223], [721862, 48] -> {721862, 47, 48, 550269, 908223}
#| intersection list [-4, 34018, 2], [384997, 84, 77, 131243, 372764, 457694, 735210, 270, 271, 67] -> {-4}
#| intersection_update list [-4], [14] -> {-4}
#| intersection_update fromkeys [293], [1, 116800, -3] -> {293}
#| union list [0, 157, 5, 173402, 856721, -2, 748056, 100, 213, 19, 17212, 635454], [233, 82742] -> {0, 100, 5, 635454, 233, 856721, 19, 213, 82742, 748056, 173402, 17212, 157, -2}
#| update set [], [7, 26] -> {26, 7}
#| symmetric_difference set [1, 499783, 531863, 100], [322542, 236, 227, 206, 2, 203, 10, 198, 285, 49, 79, 159] -> {2, 227, 198, 499783, 10, 203, 236, 206, 322542, 79, 49, 531863, 285, 159}
#| difference fromkeys [12, 134804, 65, 597943, 901253, 183, 73, 13, 9, 520353, 434513], [261038, 3, 297222, 151310, 8, 10, 1, 948582, 25, 4, 166, 176360, 893245, 179, 6, 500291, -1, 763448, 547106, 14] -> {65, 901253, 9, 13, 434513, 134804, 183}
#| symmetric_difference_update set [], [9, 10, 0, 2, 183, 7, 153, 14, 7, 741451, 102090, 700091, 9, 7, 8, 322686, 914973, 927156, 809983, 5, 16, 11, 64] -> {0, 2, 5, 7, 8, 9, 10, 11, 14, 16, 153, 914973, 927156, 183, 700091, 64, 102090, 741451, 322686, 809983}
#| symmetric_difference list [123363, 435269], [728417, 14, 17, 779953, 685598, 94303, 616730, 698271, 717346, 69] -> {728417, 717346, 69, 435269, 14, 779953, 17, 698271, 616730, 685598, 94303}
#| difference_update set [5, 8, 167], [95, 601836, 152, 41, 540684, 801749, 336270, 199, 573025, 62, 559426, 1, 5, 152, 1, -2, 154, 90, 12, 6, 66, 147, 186] -> {8, 167}
#| intersection fromkeys [224806, 283, 112, 9, 277, -5, -5, 12, 937343, 202575, 8], [797639, 138, 275] -> {9, -5, 224806, 202575}
#| union set [2, 2], [924755, 200344, 100, -4, 13, 5, 251894, 407197, 52869, -4, 283, 4, 805437, 123, 8, 448052, 45, 0, 598196, 170, 95227, -2] -> {0, 2, 4, 5, 52869, 8, 13, 924755, 200344, 283, 407197, 100, 170, 123, 45, 448052, 598196, 251894, 95227, -4, 805437, -2}
#| union set [129, 155275, -4, 102, 73, 247], [2, -5, 441146, 153] -> {129, 2, 102, 73, 155275, 247, 153, 441146, -5, -4}
#| difference set [484461, 110, 7, 21, 75, 1], [5, 10] -> {1, 75, 110, 7}
#| intersection_update set [284, 6, 1, 151, 809796, 232, 14, 278, 10, 598771], [332101, 736259, 936697, 214, 1, 0, 149480, 613188, 78861, 707175] -> {1, 14, 598771, 151, 284}
#| update list [612795, 6, 245672, 996563, 46, 3, 192, 5, 245, 80, 83, 714783, 858219, 0], [235, 828734, 254193, -4, 626796, 13, 8, 5, 371439, 147, 159, 39, 600554, 11, 447920, -1, 74, 802006, 227627, 7] -> {0, 3, 5, 6, 7, 8, 11, 13, 147, 714783, 159, 39, 245672, 227627, 46, 447920, 612795, 828734, 192, 74, 80, 996563, 83, 802006, 600554, 858219, 235, 626796, 371439, 254193, 245, -4, -1}
#| difference set [204464, 754735, 522688, 9], [88, 210103, 43, -1, 10, 98, 262, 171, 233, 9, 200, 279, 386865, -5] -> {522688, 754735}
#| difference_update set [78, 226096, 10, 6, 252688, 8, 365061, 187, 15, 440188, 9, 498513, 109], [250, 143] -> {8, 9, 10, 15, 226096, 252688, 498513, 187}
#| union set [980769, 8], [738273] -> {8, 980769, 738273}
#| update fromkeys [266], [12, 7] -> {266, 12, 7}
#| intersection_update fromkeys [242706], [] -> {242706}
#| difference set [4, 454299, -2, -5, 248, 62, 196, 6, 32003, 4, 27234, 50, 135128, 82696], [835479, 890931, 14, 572621] -> {27234, 32003, 6, 82696, 50, -2, 248, 454299, 62}
#| intersection_update list [223, 246763, 842397, 467077, 625878, 273, 222, -1, 277, 8, 7, -3, -5, -4, 527297], [340999, 156] -> {467077, 8, -5, 222, 223}
#| symmetric_difference_update fromkeys [], [] -> set()
#| union set [16, 276899, 270, 62, 5, 9, 871847, 845732, 833253, 57769, 13, 239, 5, 9, 651787, 13], [-2, 10, 43, -4, 2, 294, 769291, 687205, 153, 74707, 126661, 166, 215, 12, 860114] -> {2, 5, 9, 10, 651787, 769291, 13, 270, 12, 16, 153, 276899, 845732, 294, 871847, 166, 57769, 43, 62, 126661, 860114, 74707, 215, 833253, 687205, 239, -4, -2}
#| symmetric_difference_update list [280, 11, 8, 762416], [26, 452246, 10, 740225, 164372, 941392, 371775, 14, -1, 11, 111675, 180, 83393, 192, 286, 920587, 106] -> {192, 740225, 83393, 8, 10, 920587, 106, 14, 941392, 164372, 180, 452246, -1, 26, 111675, 286, 371775}
#| update set [36, 663249, 246, 282, 267, 267, 546967, 19, 151901, 6, 111630, 19562], [] -> {36, 6, 19562, 267, 111630, 663249, 19, 246, 546967, 282, 151901}
#| symmetric_difference list [45, 938969, 1], [7] -> {938969, 1, 7}
#| intersection set [5, 6, 0, 89, 229, 294, 456886, 96, 35420, 5, 255603, -1, 252, 235], [6, 12, -2] -> {5, 6, 456886, 89, 252}
#| symmetric_difference_update fromkeys [81, 34, -4, 10, 6, 942141, 243, 299897, 160, 12, 247, 640294, 2, 292, 101, 8, 170, 179, 259, 82], [] -> {6, 160, 34, 292, 640294, 170, 179, 942141, 82, 101, 247, 299897, -4}
#| union fromkeys [208, 97], [898829, 857469, 204120, 289, 8, 113, -3, 444084, 955127, 124227, 208, -3, 2, 230, 188635, 1, 267767, 82723, 883419] -> {1, 2, 124227, 267767, 8, 898829, 208, 204120, 188635, 883419, 97, 289, 82723, 230, 113, -3, 444084, 955127, 857469}
#| difference_update set [7, 13, 745099], [256, 130, 5, 101505] -> {745099, 13}
#| union fromkeys [36083, 5, 104325, -3, 104211, 8, 119, 11, 531018, 722703, 282304, 146, 9, 322677, 12, 924975, 177682, 13, 974439, 2, 394634, 802620, 285, -5], [913306, 161, 5, 875297, 11, -4, 890441, 7, 6, 111, 29, 854786, -1, 13, 259902, 173, -4] -> {2, 854786, 5, 104325, 7, 8, 9, 394634, 11, 12, 13, 6, 722703, 146, 104211, 177682, 913306, 285, 29, 161, 875297, 173, 924975, 802620, 259902, 282304, 890441, 531018, 974439, 111, 36083, 322677, 119, -5, -4, -3, -1}
#| symmetric_difference set [12, -3], [5, 626937, 98, 241, 216, 809605, 0, 17, -2, 13, 170, 858325] -> {0, 98, 5, 809605, 170, 13, 241, 17, 858325, 216, 626937, -3, -2}
#| difference_update set [27944, 7, 143, -1, 109, 156, 7, 36, 7, 0, 335285, 7, 306517, 190, -3], [254630, 41, 270615, 833711, 286296, 266, 313595, 3, 111, 316375, 6, 920758, 275961, 388499, 832914] -> {36, 109, 190, 143, 335285, 156, -3}
#| difference set [772665], [] -> set()
#| difference set [182, 389519, 432854, 13, 756408, 11, 914108, 353452, 241, 143], [155, 250, 9, 19, 615998, 16, 106, 32] -> {11, 353452, 389519, 241, 432854, 756408}
#| symmetric_difference set [10], [258, 10] -> {258}
#| union fromkeys [201, 9, 12], [413991, 277, 5] -> {277, 5, 413991, 201, 12, 9}
#| symmetric_difference_update set [766404, 471285, 10], [293, 125424, 943332, 217, 282042, 749169, 7, 95, 415954, 272532, 254, 92, 171, 14, 650532, 611852, 29, 878189] -> {7, 10, 611852, 14, 272532, 29, 650532, 293, 171, 282042, 415954, 217, 92, 95, 943332, 878189, 125424, 749169, 471285, 254}
#| difference list [168215, 5], [100706, 241, 693658, 699385, 75, 272, 123, 104302, 314158, -3, 156, 0, 381160, 2, 68, 2] -> {5}
#| union list [], [149, 13, 36, 235, 7, 534237, 165535, 61928, 104, 11, 14, 163, 223] -> {223, 163, 36, 7, 61928, 104, 235, 11, 13, 14, 149, 534237, 165535}
#| intersection set [7, 228, 254, 6], [6] -> {6, 7}
#| difference_update set [5, 350926, 6, 75, 824968, 165, 11, 173, 9, 240, 83214, 0, 817055, 34476, 547131, 253, 245, 229, 96331], [145, 70, 0] -> {6, 824968, 9, 83214, 165, 34476, 173, 547131, 350926, 229, 245}
#| symmetric_difference set [], [] -> set()
#| symmetric_difference set [12, 1, 667735, 10, 6580, 0, -4, 4, 14, 771475, 247, 208, 270, 6, 97], [] -> {0, 1, 4, 6, 14, 208, 667735, 97, 6580, 247}
#| intersection_update set [-5, 8, 1, 464230, 582803, 187, 6], [611661, -5, 36, -1] -> {-5, 464230, 6}
#| difference_update set [285, -5, 87231], [] -> {-5, 87231}
#| symmetric_difference fromkeys [0, 8], [] -> {8}
#| symmetric_difference fromkeys [105], [338927] -> {338927}
#| intersection_update fromkeys [962481, 10, 231729, 53, -4, 248970, 174, 749160, 54, 185, 9, 36, 54, 530134, 102, 3, 529123, 989680, 227217, 72145, 373221], [35, 14, 106035, 119430, 273, 30, 500485, 116925] -> {3, 174, 962481, 227217, 53, 54, 185}
#| difference_update set [205489, 248, 738740, 134, 144, 81], [24, 212, 3, 9] -> {144, 81, 738740, 248}
#| update set [435139, 8081, 28497, 9, 74, 86], [73517, -5, 153, 6] -> {435139, 6, 9, 74, 73517, 28497, 8081, 86, 153, -5}
#| symmetric_difference_update list [], [72740, 45, 9, 14, 3, 9, 868598, -4, 123, 11, 157, 336415] -> {3, 72740, 9, 11, 45, 14, 868598, 123, -4, 157, 336415}
#| union set [198, 634978, 44, 152], [559607, -2, 325411, 0, 7, 420481, 229133, 11] -> {0, 420481, 634978, 325411, 198, 7, 11, 44, 229133, 559607, 152, -2}
#| intersection list [2, 29401], [48, -3, 9, -1, 27, 89, 516194, 119, 143, 10, -1, 2, 153017, 2, 203, 248, 51] -> {2}
#| symmetric_difference set [-5, 258613], [2, 5, 11, 13, 628497, 12, 219, 239263, 296543, 730059, 0, 9] -> {0, 2, 5, 9, 11, 12, 13, 296543, 730059, 628497, 258613, 219, 239263}
#| update set [755998, 634332, 239, 571418, 768970, 213, -3, 102147, 161, 229, 7, 262, 12, 47867, 233, 755956, -2, 13, 247, 254, 695691, -2, 10, 2], [] -> {2, 102147, 262, 7, 10, 695691, 12, 13, 571418, 755998, 161, 768970, 254, 213, 634332, 229, 233, 239, 755956, 247, 47867, -3, -2}
#| difference list [16, 24, 10, 10, 7, 25, 27923, 304917, 166, 14, 267, -1, 740866, 793681], [468675, 347500, 3, 153, 5, -2, 11, 4, 87, -1, 741517, 195, 200, 827117] -> {166, 7, 267, 793681, 304917, 24, 25}
#| symmetric_difference_update fromkeys [0, 184, 194], [3, 19] -> {194, 3, 19, 184}
#| symmetric_difference_update set [969955], [14] -> {14}
#| symmetric_difference_update set [8, 278, -2, 98, 764372, 738370, 103, 9, 5, 753653, 388080, 76, 661261, 251, 403371, 10, 114, 194, 214813, 146, -3], [445696, 0, -5, 12, 11, -4, 973195, -5, 326218, 400806] -> {445696, 0, 5, 9, 11, 12, 973195, 146, 278, 400806, 403371, 738370, 194, 326218, 76, 764372, -5, 388080, 114, 251, -4, -3, -2}
#| intersection_update set [122, 372651, 3], [181510, 814455, 173] -> {122}
#| union list [294, 141, 118780, 5, 116, 3, -4, 51562, -5, 837304, 20986, 982959], [13828] -> {3, 13828, 5, 294, 51562, -4, 141, 982959, 116, 837304, 20986, -5, 118780}
#| update fromkeys [148, 291], [796398, 467610, 10, 358265, 80, -3, 611898, 11, 199, 248, 919462, 1, 13, 144, 278449, 64536] -> {1, 199, 10, 11, 13, 80, 144, 148, 64536, 467610, 291, 919462, 796398, 278449, 248, 358265, 611898, -3}
#| symmetric_difference list [629005, 290442, 211781, 795739, 285, 2, 5, 212, -5, 163330, 17, -3, 152, 45, 5, 192931, 34, 540741], [208, 367555] -> {367555, 34, 2, 211781, -5, 540741, 290442, 45, 208, 17, 212, 285, -3}
#| symmetric_difference set [], [339403, 14] -> {339403, 14}
#| intersection_update list [5, 115, 101, 0], [103, 4, 28653, 639835, 12, 283, 218, 9, 248, 12, 79, 65, 480510, 204848, 12, 164, 7, 2, 860027, 914039, 209, 520905, 150829, 289] -> {0, 5}
#| intersection set [72161, 72, -1, 6, 581569, 83, 213599, 248, 639221, 14, 118376, 170, -3, 292, 263754, 1, 78, 11, 624111, 550945, -5, 4, 13], [292] -> {72161, 1, 292, 4, 6, 14, 624111, -3, 213599}
#| update set [8, 10815, 223], [732089, 103] -> {103, 8, 732089, 10815, 223}
#| union fromkeys [379533, -2], [2, 608217, 13, 56, 67, 0, 290, 209824, 721368, 3, 35807, 696054, 133, 213] -> {0, 2, 67, 3, 133, 379533, 13, 213, 721368, 608217, 35807, 209824, 290, 696054, 56, -2}
#| symmetric_difference_update list [644632, 984289, 861768, 532596, 66, 119], [142] -> {984289, 66, 861768, 142, 119}
#| symmetric_difference set [-2, 5, 12], [878016, 112, 601949, 301786, 141, 13, -1, 121, -1, 56, 21, 7, 8, 245, 719654, 201, -3, 5, 36, 414558] -> {878016, 7, 8, 201, 12, 141, 13, 21, 301786, 601949, 414558, 36, 719654, 112, 245, -1, 56, 121, -3}
#| difference list [89, 6], [14, 176] -> {6}
#| update set [], [4, 935983, 0, 146336, 9, 695679, 1, 176] -> {0, 146336, 1, 4, 9, 935983, 176, 695679}
#| union fromkeys [737437, 28, 9], [44711, 843765, 6, 254] -> {6, 44711, 9, 843765, 28, 737437, 254}
#| symmetric_difference list [340976, 44, 322635, 170, 5, 6, 921848, 293, 3, 12, 20, 12, 162, 289, 163], [979069, 542297, 162, 61] -> {289, 3, 163, 5, 6, 293, 322635, 44, 20, 979069, 542297, 61}
#| difference fromkeys [821138, 13, 78, 8], [] -> {13, 78}
#| intersection_update fromkeys [2, 62718, 205, 246659, 254456, 938849, 147, 578296, 194, -2, 0, 884987, 816629, 673717, 80, 5, 202, 12, 925462, 904128, 107, -2, 266], [182, 431698, 1, 853816, -1, 971315, 198, 169799, 230, 174, 13, 126, 69175, 11, 840981, 985436, 198, 181, 237, 698775, 40, 69] -> {2, 246659, 5, 147, 816629, 925462, -2}
#| difference fromkeys [729783, 70, 7, 114, 431669], [487780, 0] -> {431669, 70, 7}
#| intersection set [50, 22503], [86755, 214, 7, 260, 13, -2, 18, 169648, -1, 112903, 104, 4, 12, 4, 615115, 162, 169190, 598414, 227, 704135, 8, 11, 621288] -> {50}
#| intersection set [448675, 27, 167, 130, 720071, 645948, -5, 6, -5, 671831, 251, 157, 685433, -5, 2, 48], [-5, 40, 5, 813167, 173382, 12, 4, 11] -> {130, 448675, 48, 671831, 685433, -5}
#| intersection set [44882, 1, 8], [] -> {44882}
#| symmetric_difference_update fromkeys [], [2, 77920, 136, 97, 6, 7, 4, 63541] -> {77920, 97, 2, 4, 6, 7, 136, 63541}
#| union set [13], [4] -> {4, 13}
for _ in range(COUNT // 10):
    show("churn", churned, numbers(), numbers())
    show("keys", lambda a, b: (dict.fromkeys(a).keys() - b, dict.fromkeys(a + b).keys() & set(b), dict.fromkeys(a).keys() | set(b), set(a) - dict.fromkeys(b).keys()), numbers(), numbers())
#| churn [], [757078, 667012, 880696, 4, -4, 671056, 181, 685228, 6, 800143, 731114, 428205, 12, 20, 20, 596502, 739306, 10, 119, -4] -> (667012, {4, 6, 731114, 739306, 685228, 428205, 12, 800143, 671056, 10, 20, 181, 757078, 596502, 880696, 119, -4}, {4, 6, 10, 12, 800143, 671056, 20, 757078, 596502, 731114, 739306, 685228, 428205, 181, 119, 880696, -4})
#| keys [-1, 1, 828000, 62, 159, -4, 699969, 7, 11, 198, 67, -1, 225], [404923] -> ({828000, 1, 699969, 67, 225, 198, 7, 11, 62, -4, -1, 159}, {404923}, {828000, 1, 699969, 67, 225, 198, 7, 11, 62, 404923, -4, -1, 159}, {828000, 1, 699969, 67, 225, 198, 7, 11, 62, -4, -1, 159})
#| churn [7, 291130], [-5, 48, 13, 253905, 970799, -5, 993541, 292, 403832, -5, 964456, 1, 6, 0, 401905, 54, 53] -> (0, {1, 292, 993541, 6, 964456, 13, 970799, 48, 253905, 401905, 53, 54, 403832, 291130, -5}, {1, 292, 993541, 6, 964456, 13, 970799, 48, 253905, 401905, 53, 54, 403832, 291130, -5})
#| keys [6, 144, 27, 151, 1, 76, 309981, 97, 13, 288241, 731450, 150650, 289, 13, 182909, -1, -4, 513826, 314989, 985373, 319054, 696433, -5, 12], [375732, 6, 154914, 4, 10, 191556, 3, 536198, 777379, 22, 2, 26, 95, 3, 1, 6, 1, 22] -> ({150650, 76, 13, 319054, 12, 144, 151, 27, 309981, 985373, 97, 289, 513826, 314989, 288241, 696433, 731450, -5, -4, 182909, -1}, {1, 154914, 3, 4, 191556, 6, 536198, 777379, 2, 10, 375732, 22, 26, 95}, {1, 2, 3, 4, 191556, 6, 150650, 536198, 10, 76, 13, 319054, 12, 144, 22, 151, 26, 27, 309981, 985373, 95, 97, 289, 513826, 154914, 777379, 314989, 288241, 696433, 375732, 731450, -5, -4, 182909, -1}, {150650, 12, 13, 76, 319054, 144, 151, 27, 985373, 309981, 289, 513826, 97, 314989, 288241, 696433, 731450, -5, -4, 182909, -1})
#| churn [1, 6522, 95, 331090, 148], [8, 861650] -> (8, {331090, 861650, 6522}, {861650, 331090, 6522})
#| keys [87], [473409, 7, 673963] -> ({87}, {473409, 673963, 7}, {473409, 673963, 7, 87}, {87})
#| churn [], [238, 214] -> (214, {238}, {238})
#| keys [13, 2989, 70, 238, 654002, 366057, 12, 905366, 360533, 605513, -1, 870221], [10, 995506, 181, 2, 0, 400449, 233277, 193, 913193, 707166, 70, 113715, 799568, 7, 839695, 0, 91] -> ({366057, 605513, 12, 13, 2989, 238, 870221, 654002, 360533, 905366, -1}, {0, 400449, 2, 193, 70, 7, 913193, 10, 839695, 799568, 995506, 113715, 181, 91, 233277, 707166}, {0, 400449, 2, 193, 70, 7, 605513, 10, 12, 13, 870221, 839695, 799568, 360533, 905366, 91, 707166, 366057, 913193, 2989, 238, 654002, 995506, 113715, 181, 233277, -1}, {366057, 605513, 12, 13, 238, 2989, 870221, 654002, 360533, 905366, -1})
#| churn [182, 26, 9, 597512], [] -> (597512, {26}, {26})
#| keys [248726], [247, 12, 2, 8, 923730, 0, 138860, 205] -> ({248726}, {0, 2, 8, 12, 138860, 205, 923730, 247}, {0, 2, 8, 12, 138860, 205, 923730, 248726, 247}, {248726})
#| churn [576813, 211, 60, 10, -3, 90, 263, 80, -3, 5, -3, -4, 19, 6, 748121, 319687, 369957, -3, 100, 3, 3], [] -> (5, {6, 319687, 10, -4, 80, 211, 90}, {80, 211, 90, 6, 319687, 10, -4})
#| keys [394171, 11, 9], [-3, -4, 76, 532909] -> ({11, 9, 394171}, {-3, -4, 532909, 76}, {-3, 394171, 9, 11, -4, 532909, 76}, {11, 9, 394171})
#| churn [-1], [266, 2, 13, 252, 983878, 240, -2, 9, 254, -2, 100, 5, 44, 14, 538297, -2, 809178] -> (2, {100, 5, 983878, 9, 266, 44, 13, 14, 240, 254, 538297, 809178, 252, -2}, {100, 5, 983878, 9, 266, 44, 13, 14, 240, -2, 538297, 809178, 252, 254})
#| keys [7, 7, 269351, 1], [792433] -> ({1, 269351, 7}, {792433}, {1, 792433, 269351, 7}, {1, 269351, 7})
#| churn [97, 599914, 164], [] -> (599914, set(), set())
#| keys [103543, 933266, 355259, 5, 58, -4, -3, 13, 169, 11, 100612, 475264, 8, 293, 183, 303630, 3, 13, -3, 800210, 13, 433443, -3], [755979, 116, 834824, 282, 0, 257, 908528, 163, 229, 95830, 204, 949403, 599668, 465949, 3, 192782, 35, 3, 354779, 88614, 750956] -> ({475264, 100612, 5, 8, 11, 13, 303630, 933266, 800210, 183, 433443, 293, 169, 103543, 58, 355259, -4, -3}, {0, 257, 3, 834824, 755979, 192782, 282, 949403, 465949, 163, 35, 88614, 204, 95830, 354779, 229, 750956, 908528, 116, 599668}, {475264, 0, 257, 3, 100612, 5, 8, 834824, 11, 755979, 13, 303630, 192782, 933266, 282, 949403, 465949, 433443, 163, 293, 35, 88614, 169, 183, 58, 355259, 204, 800210, 95830, 354779, 229, 750956, 908528, 116, 599668, 103543, -4, -3}, {475264, 100612, 5, 8, 11, 13, 303630, 933266, 800210, 433443, 293, 169, 183, 103543, 58, 355259, -4, -3})
#| churn [272024, 349266, 164, -5, 124, 86, 77, 101, 73, 1, 918935, 291, 126080, 420145, 163, 155, 116610, 168, 222, 77, 7, 847397, 239378, 570785], [] -> (1, {155, 570785, 291, 847397, 168, 420145, 349266, 86, 101, -5}, {570785, 291, 847397, 101, -5, 168, 420145, 349266, 86, 155})
#| keys [136, 199, -2, 95, 350734, 794458, 8, 997430, 0, 654758, 7, 583175, 73, 1, 657171, 259, -4], [] -> ({0, 1, 259, 199, 136, 8, 7, 583175, 73, 350734, 657171, 794458, 95, 654758, 997430, -4, -2}, set(), {0, 1, 259, 199, 136, 8, 7, 583175, 73, 350734, 657171, 794458, 95, 654758, 997430, -4, -2}, {0, 1, 259, 199, 136, 8, 7, 583175, 73, 350734, 657171, 794458, 95, 654758, 997430, -4, -2})
#| churn [831464], [1, 2, 820060, 253, -5, -3, 225, 273640, 405865, 292, 3, 6, 280, 206601, 123, 175, 26, 9, 72, 1847, 461991] -> (1, {2, 3, 6, 206601, 9, 280, 26, 292, 461991, 175, 1847, 72, 820060, 225, -5, 273640, 405865, 253, 123, -3}, {2, 3, 6, 72, 206601, 9, 280, 26, 820060, 225, 292, 461991, 273640, 405865, 123, 175, -3, 1847, -5, 253})
#| keys [], [102602, 1, 4, 187807, 142, -1, 65, -3, 28, 12, 587761, 155, 793729] -> (set(), {1, 65, 793729, 4, 102602, 12, 142, 587761, 155, 28, -3, -1, 187807}, {1, 65, 793729, 4, 102602, 12, 142, 587761, 155, 28, -3, -1, 187807}, set())
#| churn [], [203968, 0, 7, 787762, -2, 330619, 345952, 5, 53, 171, 259271, 4] -> (203968, {0, 345952, 4, 5, 7, 259271, 171, 787762, 53, 330619, -2}, {0, 345952, 4, 5, 7, 259271, 171, 787762, 53, 330619, -2})
#| keys [], [959347, 11, 145, -3, 900226, 203, 960378, 88051] -> (set(), {900226, 11, 203, 145, 959347, 88051, 960378, -3}, {900226, 11, 203, 145, 959347, 88051, 960378, -3}, set())
#| churn [326837, 3, 197877, 272], [235, 757973, 882563, 493339, 2, 119, 79, 7, 66, 0, 158, 12] -> (0, {2, 3, 882563, 66, 7, 12, 79, 272, 757973, 493339, 158, 235, 119}, {2, 3, 882563, 66, 7, 235, 12, 79, 272, 757973, 119, 493339, 158})
#| keys [], [-3, 253, 864263, 80] -> (set(), {80, 253, -3, 864263}, {80, 253, -3, 864263}, set())
#| churn [278, 377300, 60148, 192366, 104, 65, 26873, 287, 437731, 337405, 192, 416192, 432274, 128, 17, 3], [142] -> (65, {416192, 128, 3, 192366, 142, 377300, 337405, 287}, {416192, 128, 3, 192366, 142, 377300, 337405, 287})
#| keys [871443, 793365, 86, -3], [164, 261, 181, 161238] -> ({-3, 871443, 793365, 86}, {164, 261, 161238, 181}, {164, 261, 871443, 793365, 86, 161238, 181, -3}, {-3, 871443, 793365, 86})
#| churn [113, 36282, 269, 11, 293, 11, 170888, 5, 429461, 12, 14, 888095, 55, 349238, 276, 834257, 202, 167, 680267, 0, 128], [-4] -> (0, {5, 11, 12, 888095, 167, 349238, 36282, 834257, -4}, {5, 167, 11, 12, 834257, 349238, 36282, -4, 888095})
#| keys [259, 4, 123631, 164, 3, -3, 19, 14, -1, 158, 2, 3, 689544, -3, 228], [887012, 6, 64, 670231, 205708, -3, 161, 1] -> ({2, 259, 4, 164, 3, 228, 689544, 14, 123631, 19, 158, -1}, {64, 161, 1, 887012, 6, 205708, 670231, -3}, {64, 1, 2, 259, 4, 3, 6, 689544, 205708, 14, 19, 670231, 158, 161, 164, 228, 887012, 123631, -3, -1}, {2, 3, 164, 259, 4, 228, 689544, 14, 123631, 19, 158, -1})
#| churn [571264], [860380, 7] -> (860380, {7}, {7})
#| keys [12, -3, 143, 814791, 1, 242459, 460975, 50, -3, 56, 9, 86], [6] -> ({1, 814791, 9, 12, 143, 460975, 50, 86, 56, 242459, -3}, {6}, {1, 6, 814791, 9, 12, 143, 460975, 50, 86, 56, 242459, -3}, {1, 814791, 9, 12, 143, 460975, 50, 86, 56, 242459, -3})
#| churn [], [13, 671565] -> (671565, {13}, {13})
#| keys [447840, 711372, 526200, 827708, 9, 798854, 770458, 214, 9, 4, 105538, 880038, 671573], [282, 85, 22, 2, 94, 14, 98, 44429, 226, 0, 23, -3, 444831, 245, 228] -> ({447840, 105538, 4, 798854, 880038, 9, 711372, 671573, 214, 526200, 770458, 827708}, {0, 2, 226, 228, 98, 44429, 14, 85, 22, 23, 245, 282, -3, 94, 444831}, {0, 105538, 2, 4, 798854, 9, 711372, 44429, 14, 671573, 214, 85, 22, 23, 770458, 282, 94, 444831, 447840, 98, 226, 228, 880038, 245, 526200, 827708, -3}, {447840, 105538, 4, 798854, 880038, 9, 711372, 671573, 214, 526200, 770458, 827708})
#| churn [], [94] -> (94, set(), set())
#| keys [5, 148, 13, 0, 9, 6, 647419, 282380, 104272, 8, 628800, 194714, 131, 0, 13, 8, 82, 98, 149], [469698, 517281, 135785, 290, 146] -> ({0, 628800, 131, 5, 6, 8, 9, 282380, 13, 104272, 82, 148, 149, 194714, 98, 647419}, {517281, 469698, 290, 135785, 146}, {0, 628800, 469698, 131, 5, 6, 8, 9, 282380, 13, 104272, 82, 146, 148, 149, 194714, 517281, 98, 290, 135785, 647419}, {0, 628800, 131, 5, 6, 8, 9, 282380, 13, 104272, 82, 148, 149, 194714, 98, 647419})
#| churn [3, 11, 7, 790979], [13, 490139, 151020, 282, 958871, 385024, 230, 46, 14, 2, -1, 285, 17, 683997, -3, 548414, 8, 276, -3, 968249, 88] -> (385024, {2, 790979, 8, 11, 13, 14, 17, 276, 958871, 88, 282, 490139, 285, 683997, 230, 548414, 151020, 46, 968249, -3, -1}, {2, 790979, 8, 11, 13, 14, 17, 276, 958871, 88, 282, 490139, 285, 683997, 230, 151020, 46, -1, 968249, -3, 548414})
#| keys [35266, 7, 45], [] -> ({35266, 45, 7}, set(), {35266, 45, 7}, {35266, 45, 7})
#| churn [], [150, 430950, 16, 14, 206, 8, 8, 4, 134599, 3, 757630] -> (3, {4, 430950, 134599, 8, 206, 14, 16, 150, 757630}, {4, 430950, 134599, 8, 206, 14, 16, 150, 757630})
#| keys [], [4] -> (set(), {4}, {4}, set())
#| churn [283, -5, 43, 450299, 291, 346077, 3], [-4] -> (-5, {-4, 346077, 450299}, {450299, -4, 346077})
#| keys [2], [9, 928412, 1, 61407, 12, 17, 276, 802736, 140, 747808, 8, 3, 185, 10, 400656, -2, 441775, -2, 1, 980389] -> ({2}, {747808, 1, 3, 980389, 8, 9, 10, 12, 140, 441775, 802736, 17, 400656, 276, 185, 928412, -2, 61407}, {1, 2, 3, 8, 9, 10, 12, 140, 400656, 17, 276, 928412, 61407, 747808, 980389, 441775, 802736, 185, -2}, {2})
#| churn [3, 9, 6], [] -> (9, set(), set())
#| keys [444583, -3], [-5, 0, 549942, 814618] -> ({-3, 444583}, {0, 814618, -5, 549942}, {0, 549942, 444583, 814618, -5, -3}, {-3, 444583})
#| churn [362789, 189, 119638, 45, 733927, 188, 71265, 97, 178, 1, 295128, 14, 962601, 0, 113, 944304, 82], [896227, 204] -> (0, {1, 204, 14, 97, 896227, 45, 944304, 188, 189}, {1, 97, 896227, 204, 45, 14, 944304, 188, 189})
#| keys [217], [0, 941127, 2] -> ({217}, {0, 2, 941127}, {0, 217, 2, 941127}, {217})
#| churn [228, 8, -2, 290], [49, 10, 168, 69380, 74, 106, 105, 89, 14, 904328, 14, 6, 97, 892348, 1, 5, 909881, 628246, 10, 9, 957529, 199] -> (1, {69380, 5, 6, 199, 8, 904328, 74, 10, 9, 14, 628246, 89, 957529, 97, 290, 168, 105, 106, 49, 909881, 892348}, {69380, 5, 6, 199, 8, 904328, 74, 10, 9, 14, 628246, 89, 957529, 97, 290, 168, 105, 106, 49, 909881, 892348})
#| keys [-3, 189], [172429] -> ({-3, 189}, {172429}, {-3, 172429, 189}, {-3, 189})
#| churn [5, 2, 11], [209, 612611, -3, 727696, 699850, 27, 154, -2, 447586, 281, 321320, 156, -5, -3, 10, 4, 5, 25] -> (2, {612611, 447586, 4, 5, -5, 321320, 699850, 10, 727696, 209, 25, 281, 154, 27, 156, -3, -2}, {612611, 4, 5, 699850, 10, 727696, 209, 25, 281, 154, 27, 156, 447586, 321320, -5, -3, -2})
#| keys [243, 21, 283, -5, 4, 14, -1, 11, 476254, 674666, 524858, 175606, 9, 375544], [] -> ({4, -5, 9, 674666, 11, 14, 243, 21, 175606, 375544, 476254, 524858, 283, -1}, set(), {4, -5, 9, 674666, 11, 14, 243, 21, 175606, 375544, 476254, 524858, 283, -1}, {4, -5, 9, 674666, 11, 14, 243, 21, 175606, 375544, 476254, 524858, 283, -1})
#| churn [16, -4, 830551, 143, 204, 706471, 136, 6, 743402, 726812, 14, 4, 44], [128, 9] -> (128, {4, 726812, 6, 706471, 9, 143, -4}, {4, 6, 706471, 9, 726812, -4, 143})
#| keys [14, 414010, 46], [162285, 13, 185, 112] -> ({46, 414010, 14}, {112, 185, 162285, 13}, {112, 162285, 14, 185, 414010, 13, 46}, {46, 414010, 14})
