import copy, io
import xml.etree.ElementTree as ET
from xml.etree import ElementTree
from xml.sax.saxutils import escape, quoteattr, unescape
def shape(e):
    return e.tag, e.attrib, e.text, [shape(child) for child in e], e.tail
shape(ET.fromstring('<?xml version="1.1" encoding="latin-1"?>\n<!-- c --><a x="1&#10;2\n3\t&lt;" y=\'"\'>t<!-- c -->u<?pi x?><b/>&amp;&#xe9;\r\n<![CDATA[<c>]]><d></d ></a>\n'))
#> ('a', {'x': '1\n2 3 <', 'y': '"'}, 'tu', [('b', {}, None, [], '&é\n<c>'), ('d', {}, None, [], None)], None)
shape(ET.XML('<a xmlns="u" xmlns:p="v" p:x="1" y="2" xml:lang="pt"><p:b xmlns:p="w"/><p:b/><c xmlns=""><d/></c><e/></a>'))
#> ('{u}a', {'{v}x': '1', 'y': '2', '{http://www.w3.org/XML/1998/namespace}lang': 'pt'}, None, [('{w}b', {}, None, [], None), ('{v}b', {}, None, [], None), ('c', {}, None, [('d', {}, None, [], None)], None), ('{u}e', {}, None, [], None)], None)
[ET.fromstring(data).text for data in ["<a>é</a>".encode(), "\ufeff<a>é</a>".encode(), "\ufeff<a>é</a>", "<a>é</a>".encode("utf-16"), "<?xml version='1.0' encoding='ISO-8859-1'?><a>é</a>".encode("latin-1"), '<?xml version="1.0" encoding="windows-1252"?><a>€</a>'.encode("cp1252"), '<!DOCTYPE a SYSTEM "a.dtd"><a>x</a>']]
#> ['é', 'é', 'é', 'é', 'é', '€', 'x']
def fault(text):
    try:
        ET.fromstring(text)
    except ET.ParseError as e:
        return str(e), e.position
for text in ["", "  ", "Not Found", "<a>", "<a>\n<b></a>", "<a/><b/>", "<a/> x", "<p:a/>", "\n<?xml version='1.0'?><a/>", "<a/></a>"]:
    print(fault(text))
#| ('no element found: line 1, column 0', (1, 0))
#| ('no element found: line 1, column 2', (1, 2))
#| ('syntax error: line 1, column 0', (1, 0))
#| ('no element found: line 1, column 3', (1, 3))
#| ('mismatched tag: line 2, column 5', (2, 5))
#| ('junk after document element: line 1, column 4', (1, 4))
#| ('junk after document element: line 1, column 5', (1, 5))
#| ('unbound prefix: line 1, column 0', (1, 0))
#| ('XML or text declaration not at start of entity: line 2, column 0', (2, 0))
#| ('not well-formed (invalid token): line 1, column 5', (1, 5))
[bool(fault(text)) for text in ["<a>&</a>", "<a>&nbsp;</a>", "<a x=1/>", "<a x='1' x='2'/>", "<a x='<'/>", "<a>\x01</a>", "<a>]]></a>", "<a", "<1/>", "<a><!-- -- --></a>", b"<a>\xe9</a>", "<a><!DOCTYPE b></a>", "<a>&#xD83D;&#xDE00;</a>", "<a x='&#55357;'/>", "<a x='1'y='2'/>", "<a xmlns:p=''/>", "<:a/>", "<a><?p/?></a>", "<a xmlns='u' xmlns='v'/>", b"<?xml version='1.0' encoding='utf-16'?><a/>"]]
#> [True, True, True, True, True, True, True, True, True, True, True, True, True, True, True, True, True, True, True, True]
issubclass(ET.ParseError, SyntaxError), ElementTree is ET
#> (True, True)
ET.fromstring('<!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>')
#! a DOCTYPE that declares entities
ET.parse("sales.xml")
#! XML in a file
till = ET.fromstring("""<till id="7" xmlns:t="http://tax.example/v1">
  <sale n="1" kind="cash"><item sku="A"><qty>2</qty></item><item sku="B"><qty>1</qty><note/></item><t:vat t:rate="23">4.60</t:vat></sale>
  <sale n="2"><item sku="A"><qty>5</qty></item><total>1<b>2</b>3</total></sale>
  <sale n="3" kind="card"/>
</till>""")
ns = {"t": "http://tax.example/v1"}
def names(path, namespaces=ns):
    return [e.tag + "".join(e.attrib.values()) for e in till.findall(path, namespaces)]
for path in ["sale", "*", ".", "sale/", "./sale/item", ".//qty", ".//*", "sale//qty", ".//qty/..", ".//item/..", "..", "*/t:vat", ".//t:*", ".//{*}vat", ".//{}qty", "sale/{}*", "sale/{*}*", ".//{http://tax.example/v1}vat", "sale[@kind]", "sale[@kind='card']", 'sale[ @kind != "card" ]', ".//t:vat[@t:rate='23']", "sale[item]", "sale[t:vat]", ".//item[qty='5']", ".//item[qty!='5']", "sale[total='123']", ".//qty[.='2']", ".//qty[.!='2']", "sale[1]", "sale[4]", "sale[last()]", "sale[last()-1]", ".//item[2]", "sale/*[1]", "sale[@kind][2]", "sale[2]/item[@sku='A']/qty", "[@id='7']", "missing/x"]:
    print(path, names(path))
#| sale ['sale1cash', 'sale2', 'sale3card']
#| * ['sale1cash', 'sale2', 'sale3card']
#| . ['till7']
#| sale/ ['itemA', 'itemB', '{http://tax.example/v1}vat23', 'itemA', 'total']
#| ./sale/item ['itemA', 'itemB', 'itemA']
#| .//qty ['qty', 'qty', 'qty']
#| .//* ['sale1cash', 'itemA', 'qty', 'itemB', 'qty', 'note', '{http://tax.example/v1}vat23', 'sale2', 'itemA', 'qty', 'total', 'b', 'sale3card']
#| sale//qty ['qty', 'qty', 'qty']
#| .//qty/.. ['itemA', 'itemB', 'itemA']
#| .//item/.. ['sale1cash', 'sale2']
#| .. []
#| */t:vat ['{http://tax.example/v1}vat23']
#| .//t:* ['{http://tax.example/v1}vat23']
#| .//{*}vat ['{http://tax.example/v1}vat23']
#| .//{}qty ['qty', 'qty', 'qty']
#| sale/{}* ['itemA', 'itemB', 'itemA', 'total']
#| sale/{*}* ['itemA', 'itemB', '{http://tax.example/v1}vat23', 'itemA', 'total']
#| .//{http://tax.example/v1}vat ['{http://tax.example/v1}vat23']
#| sale[@kind] ['sale1cash', 'sale3card']
#| sale[@kind='card'] ['sale3card']
#| sale[ @kind != "card" ] ['sale1cash']
#| .//t:vat[@t:rate='23'] ['{http://tax.example/v1}vat23']
#| sale[item] ['sale1cash', 'sale2']
#| sale[t:vat] ['sale1cash']
#| .//item[qty='5'] ['itemA']
#| .//item[qty!='5'] ['itemA', 'itemB']
#| sale[total='123'] ['sale2']
#| .//qty[.='2'] ['qty']
#| .//qty[.!='2'] ['qty', 'qty']
#| sale[1] ['sale1cash']
#| sale[4] []
#| sale[last()] ['sale3card']
#| sale[last()-1] ['sale2']
#| .//item[2] ['itemB']
#| sale/*[1] ['itemA', '{http://tax.example/v1}vat23', 'itemA', 'total']
#| sale[@kind][2] []
#| sale[2]/item[@sku='A']/qty ['qty']
#| [@id='7'] ['till7']
#| missing/x []
names("sale/vat", {"": ns["t"]}), names(".//vat", {"": ns["t"]}), till.find("t:vat"), till.findall("")
#> ([], ['{http://tax.example/v1}vat23'], None, [])
till.find(".//t:vat")
#> SyntaxError: prefix 't' not found in prefix map
till.find("/till")
#> SyntaxError: cannot use absolute path on element
till.find("sale[0]")
#> SyntaxError: XPath position >= 1 expected
till.find("sale[contains(@n, '1')]")
#! the path
till.findtext("sale/item/qty"), till.findtext(".//note"), till.findtext("x"), till.findtext("x", "none"), till.findtext(".//t:vat", namespaces=ns), till.find("x")
#> ('2', '', None, 'none', '4.60', None)
[e.get("sku") for e in till.iter("item")], len(list(till.iter())), [e.text for e in till.iterfind(".//qty")], list(till[1][1].itertext())
#> (['A', 'B', 'A'], 14, ['2', '1', '5'], ['1', '2', '3'])
till.get("id"), till.get("x", 0), till[0].keys(), till[0].items(), len(till), bool(till[2]), till[-1].attrib, len(till[1:]), till[0] in till, ET.iselement(till)
#> ('7', 0, ['n', 'kind'], [('n', '1'), ('kind', 'cash')], 3, False, {'n': '3', 'kind': 'card'}, 2, True, True)
order = ET.Element("order", {"id": "1"}, note='a "b" <c>\n\t&')
line = ET.SubElement(order, "line", attrib={"n": "1"}); line.text = "Pão & <café>"; line.tail = "!"
order.append(ET.Comment(" c ")); order.insert(0, ET.Element("head")); order.extend([ET.Element("x"), ET.Element("y")]); order.remove(order[-1]); order.set("id", "2")
ET.tostring(order)
#> b'<order id="2" note="a &quot;b&quot; &lt;c&gt;&#10;&#09;&amp;"><head /><line n="1">P&#227;o &amp; &lt;caf&#233;&gt;</line>!<!-- c --><x /></order>'
ET.tostring(order, encoding="unicode", short_empty_elements=False)
#> '<order id="2" note="a &quot;b&quot; &lt;c&gt;&#10;&#09;&amp;"><head></head><line n="1">Pão &amp; &lt;café&gt;</line>!<!-- c --><x></x></order>'
[ET.tostring(line, encoding, xml_declaration=declared) for encoding in ["utf-8", "UTF-8", "utf8", "iso-8859-1", "unicode"] for declared in [None, True, False]]
#> [b'<line n="1">P\xc3\xa3o &amp; &lt;caf\xc3\xa9&gt;</line>!', b'<?xml version=\'1.0\' encoding=\'utf-8\'?>\n<line n="1">P\xc3\xa3o &amp; &lt;caf\xc3\xa9&gt;</line>!', b'<line n="1">P\xc3\xa3o &amp; &lt;caf\xc3\xa9&gt;</line>!', b'<line n="1">P\xc3\xa3o &amp; &lt;caf\xc3\xa9&gt;</line>!', b'<?xml version=\'1.0\' encoding=\'UTF-8\'?>\n<line n="1">P\xc3\xa3o &amp; &lt;caf\xc3\xa9&gt;</line>!', b'<line n="1">P\xc3\xa3o &amp; &lt;caf\xc3\xa9&gt;</line>!', b'<?xml version=\'1.0\' encoding=\'utf8\'?>\n<line n="1">P\xc3\xa3o &amp; &lt;caf\xc3\xa9&gt;</line>!', b'<?xml version=\'1.0\' encoding=\'utf8\'?>\n<line n="1">P\xc3\xa3o &amp; &lt;caf\xc3\xa9&gt;</line>!', b'<line n="1">P\xc3\xa3o &amp; &lt;caf\xc3\xa9&gt;</line>!', b'<?xml version=\'1.0\' encoding=\'iso-8859-1\'?>\n<line n="1">P\xe3o &amp; &lt;caf\xe9&gt;</line>!', b'<?xml version=\'1.0\' encoding=\'iso-8859-1\'?>\n<line n="1">P\xe3o &amp; &lt;caf\xe9&gt;</line>!', b'<line n="1">P\xe3o &amp; &lt;caf\xe9&gt;</line>!', '<line n="1">Pão &amp; &lt;café&gt;</line>!', '<?xml version=\'1.0\' encoding=\'utf-8\'?>\n<line n="1">Pão &amp; &lt;café&gt;</line>!', '<line n="1">Pão &amp; &lt;café&gt;</line>!']
ET.tostring(line, method="text", encoding="unicode"), ET.tostring(ET.Element("a"), "utf-16")
#> ('Pão & <café>!', b"\xff\xfe<\x00?\x00x\x00m\x00l\x00 \x00v\x00e\x00r\x00s\x00i\x00o\x00n\x00=\x00'\x001\x00.\x000\x00'\x00 \x00e\x00n\x00c\x00o\x00d\x00i\x00n\x00g\x00=\x00'\x00u\x00t\x00f\x00-\x001\x006\x00'\x00?\x00>\x00\n\x00<\x00a\x00 \x00/\x00>\x00")
line.text = 5; ET.tostring(order)
#> TypeError: cannot serialize 5 (type int)
line.text = "5"; line.set("n", None); ET.tostring(order)
#> TypeError: cannot serialize None (type NoneType)
order.append("x")
#~ TypeError
order.remove(till)
#> ValueError: list.remove(x): x not in list
line.clear(); shape(line)
#> ('line', {}, None, [], None)
twin = copy.deepcopy(till[1]); twin[0].set("sku", "Z"); del twin[1]; twin[0][:] = []; ET.tostring(twin), till[1][0].get("sku"), len(copy.copy(till))
#> (b'<sale n="2"><item sku="Z" /></sale>\n  ', 'A', 3)
spaced = ET.fromstring('<a xmlns="u" xmlns:s="http://www.w3.org/2001/XMLSchema-instance" xmlns:q="q" s:nil="1" xml:lang="pt"><q:b q:c="1"/></a>')
ET.tostring(spaced), ET.tostring(spaced, default_namespace="q")
#> (b'<ns0:a xmlns:ns0="u" xmlns:ns2="q" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:nil="1" xml:lang="pt"><ns2:b ns2:c="1" /></ns0:a>', b'<ns1:a xmlns="q" xmlns:ns1="u" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:nil="1" xml:lang="pt"><b c="1" /></ns1:a>')
ET.register_namespace("", "u"); ET.register_namespace("tax", "q"); ET.tostring(spaced)
#> b'<a xmlns="u" xmlns:tax="q" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:nil="1" xml:lang="pt"><tax:b tax:c="1" /></a>'
ET.register_namespace("ns1", "u")
#> ValueError: Prefix format reserved for internal use
ET.tostring(order, default_namespace="u")
#> ValueError: cannot use non-qualified names with default_namespace option
ET.indent(till); ET.dump(till)
#| <till xmlns:ns0="http://tax.example/v1" id="7">
#|   <sale n="1" kind="cash">
#|     <item sku="A">
#|       <qty>2</qty>
#|     </item>
#|     <item sku="B">
#|       <qty>1</qty>
#|       <note />
#|     </item>
#|     <ns0:vat ns0:rate="23">4.60</ns0:vat>
#|   </sale>
#|   <sale n="2">
#|     <item sku="A">
#|       <qty>5</qty>
#|     </item>
#|     <total>1<b>2</b>3</total>
#|   </sale>
#|   <sale n="3" kind="card" />
#| </till>
ET.indent(twin, space="\t", level=2); ET.tostring(twin)
#> b'<sale n="2">\n\t\t\t<item sku="Z" />\n\t\t</sale>\n  '
whole = ET.parse(io.StringIO("<a><b>1</b><b>2</b></a>"))
whole.getroot().tag, whole.findtext("b"), len(whole.findall("//b")), [e.tag for e in whole.iter()]
#> ('a', '1', 2, ['a', 'b', 'b'])
out = io.BytesIO(); ET.ElementTree(whole.getroot()).write(out, encoding="utf-8", xml_declaration=True); out.getvalue()
#> b"<?xml version='1.0' encoding='utf-8'?>\n<a><b>1</b><b>2</b></a>"
for b in whole.getroot().iter("b"):
    whole.getroot().remove(b)
ET.tostring(whole.getroot())
#> b'<a><b>2</b></a>'
[(event, getattr(e, "tag", e)) for event, e in ET.iterparse(io.BytesIO(b'<a xmlns:p="u"><b/></a>'), ["start", "end", "start-ns"])]
#> [('start-ns', ('p', 'u')), ('start', 'a'), ('start', 'b'), ('end', 'b'), ('end', 'a')]
for event, e in ET.iterparse(io.StringIO("<a><b/><c></a>")):
    print(event, e.tag)
#| end b
#> ParseError: mismatched tag: line 1, column 12
deep = ET.fromstring("<a>" * 5000 + "</a>" * 5000); len(deep.findall(".//a"))
#> 4999
ET.tostring(deep)
#~ RecursionError
escape("a<b>&\"'"), escape('"x"', {'"': "&quot;"}), unescape("&lt;&amp;lt;&quot;&gt;"), unescape("&quot;", {"&quot;": '"'})
#> ('a&lt;b&gt;&amp;"\'', '&quot;x&quot;', '<&lt;&quot;>', '"')
quoteattr("a"), quoteattr('a"b'), quoteattr("a\"b'c"), quoteattr("<\n\t\r>", {"x": "y"})
#> ('"a"', '\'a"b\'', '"a&quot;b\'c"', '"&lt;&#10;&#9;&#13;&gt;"')
escape(None)
#> AttributeError: 'NoneType' object has no attribute 'replace'
