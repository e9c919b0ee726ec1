import urllib.parse
from urllib.parse import *
quote("a b/ç~*@"), quote("a/b:c", safe=":"), quote_plus("p@ss w+rd/"), quote("ç", encoding="latin-1"), quote(b"\xff"), quote("")
#> ('a%20b/%C3%A7~%2A%40', 'a%2Fb:c', 'p%40ss+w%2Brd%2F', '%E7', '%FF', '')
quote(1)
#> TypeError: quote_from_bytes() expected bytes
quote_plus(None)
#> TypeError: quote_from_bytes() expected bytes
unquote("S%C3%A3o%20é%zz%e7%"), unquote("%e7", encoding="latin-1"), unquote_plus("a+b%2B"), unquote_to_bytes("%ffç")
#> ('São é%zz�%', 'ç', 'a b+', b'\xff\xc3\xa7')
urlencode({"q": "a b&c", "n": 1, "v": None, "l": [1, "ç"]}), urlencode({"l": [1, "ç"], "s": "ab", "n": 2}, doseq=True), urlencode([("$f", "a b,c")], quote_via=quote, safe="$,")
#> ('q=a+b%26c&n=1&v=None&l=%5B1%2C+%27%C3%A7%27%5D', 'l=1&l=%C3%A7&s=ab&n=2', '$f=a%20b,c')
urlencode("a=1")
#> TypeError: not a valid non-string sequence or mapping object
parse_qs("a=1&a=2&b=&c&d=%C3%A7+x=y&&"), parse_qsl("b=&c", keep_blank_values=True), parse_qsl("a=1;b=2", separator=";"), parse_qs("")
#> ({'a': ['1', '2'], 'd': ['ç x=y']}, [('b', ''), ('c', '')], [('a', '1'), ('b', '2')], {})
parse_qsl("a", strict_parsing=True)
#> ValueError: bad query field: 'a'
u = urllib.parse.urlparse("PostgreSQL+psycopg2://etl:p%40:s@s@DB.Example:6432/dw;x?a=1#f"); u, u.username, u.password, u.hostname, u.port, u.geturl(), u._replace(netloc="h", query="").geturl()
#> (ParseResult(scheme='postgresql+psycopg2', netloc='etl:p%40:s@s@DB.Example:6432', path='/dw;x', params='', query='a=1', fragment='f'), 'etl', 'p%40:s@s', 'db.example', 6432, 'postgresql+psycopg2://etl:p%40:s@s@DB.Example:6432/dw;x?a=1#f', 'postgresql+psycopg2://h/dw;x#f')
urlparse("http://h/a;b/c;d?q"), urlsplit("http://h/a;b"), urlparse("host:5432/db"), urlparse("//h").hostname, urlparse("a/b").hostname, urlparse("http://[::1]:80").hostname, urlparse("jdbc:sqlserver://h:1;a=b")
#> (ParseResult(scheme='http', netloc='h', path='/a;b/c', params='d', query='q', fragment=''), SplitResult(scheme='http', netloc='h', path='/a;b', query='', fragment=''), ParseResult(scheme='host', netloc='', path='5432/db', params='', query='', fragment=''), 'h', None, '::1', ParseResult(scheme='jdbc', netloc='', path='sqlserver://h:1;a=b', params='', query='', fragment=''))
urlparse("http://h:x").port
#> ValueError: Port could not be cast to integer value as 'x'
urlparse("http://h:99999").port
#> ValueError: Port out of range 0-65535
urlparse("mysql://u:a[b@h/db")
#> ValueError: Invalid IPv6 URL
urlparse("mysql://u:a[b]@h/db")
#> ValueError: 'h' does not appear to be an IPv4 or IPv6 address
urlunparse(("https", "h", "p", "", "a=1", "")), urlunsplit(["sqlite", "", "/a.db", None, None]), urlparse("file:///a").geturl(), urldefrag("http://h/a#b")
#> ('https://h/p?a=1', 'sqlite:/a.db', 'file:///a', DefragResult(url='http://h/a', fragment='b'))
[urljoin("https://h/api/v1?x=1", u) for u in ("a", "/a", "../../a", "./", "?y", "", "//o/a", "http://o", "#f", "a//b/..")], urljoin("s3://b/a/", "c"), urljoin("https://h", "a")
#> (['https://h/api/a', 'https://h/a', 'https://h/a', 'https://h/api/', 'https://h/api/v1?y', 'https://h/api/v1?x=1', 'https://o/a', 'http://o', 'https://h/api/v1?x=1#f', 'https://h/api/a/'], 'c', 'https://h/a')
urlparse(b"http://h")
#! bytes
