import json, os
import requests
from requests.auth import HTTPBasicAuth
from requests.exceptions import HTTPError, RequestException
BASE = os.environ["ENV_BASE"]
def reply(status=200, body="", *headers):
    return requests.get(BASE + "/reply", params={"status": status, "body": body, "header": headers})
requests.get(BASE + "/a b/ç%7E%2F/../c?x=1 2#f", params={"q": "são paulo", "l": [1, None, 2], "n": None, "t": True}).text
#> 'GET /a%20b/c?x=1%202&q=s%C3%A3o+paulo&l=1&l=2&t=True | '
requests.get(BASE + "/100%?a[0]=|", params="b=ç d").text
#> 'GET /100%25?a%5B0%5D=%7C&b=%C3%A7%20d | '
requests.get(BASE, [("a", 1), ("a", 2)]).url.removeprefix(BASE)
#> '/?a=1&a=2'
requests.post(BASE, data={"grant_type": "client_credentials", "scope": "a b"}, auth=("usuário", "se:nha"), timeout=5).text
#> 'POST / | Content-Type: application/x-www-form-urlencoded | Authorization: Basic dXN14XJpbzpzZTpuaGE= | grant_type=client_credentials&scope=a+b'
requests.post(BASE, json={"ç": [1, None]}, headers={"x-key": "k"}, auth=HTTPBasicAuth("u", "p")).text
#> 'POST / | Content-Type: application/json | Authorization: Basic dTpw | X-Key: k | {"\\u00e7": [1, null]}'
requests.put(BASE, json.dumps({"a": 1}), headers={"content-type": "application/json", "Accept-Encoding": "gzip, deflate"}).text
#> 'PUT / | Content-Type: application/json | {"a": 1}'
requests.patch(BASE, data=b"raw").text, requests.delete(BASE, json=[]).text, requests.request("post", url=BASE, data={}, json={}).text, requests.head(BASE).text
#> ('PATCH / | raw', 'DELETE / | Content-Type: application/json | []', 'POST / | Content-Type: application/json | {}', '')
requests.get(BASE.replace("//", "//u%40:p@"), cookies={"a": "1", "b": "2"}).text
#> 'GET / | Authorization: Basic dUA6cA== | Cookie: a=1; b=2 | '
requests.post(BASE, json={"a": {1}})
#> TypeError: Object of type set is not JSON serializable
requests.post(BASE, json=float("nan"))
#> InvalidJSONError: Out of range float values are not JSON compliant: nan
requests.get(BASE, headers={"X-Key": 1})
#> InvalidHeader: Header part (1) from ('X-Key', 1) must be of type str or bytes, not <class 'int'>
requests.get(BASE, headers={"X-Key": "a\r\nb: c"})
#> InvalidHeader: Invalid leading whitespace, reserved character(s), or return character(s) in header value: 'a\r\nb: c'
requests.get("localhost/token")
#> MissingSchema: Invalid URL 'localhost/token': No scheme supplied. Perhaps you meant https://localhost/token?
requests.get(None)
#> MissingSchema: Invalid URL 'None': No scheme supplied. Perhaps you meant https://None?
requests.get("ftp://localhost")
#> InvalidSchema: No connection adapters were found for 'ftp://localhost'
requests.get("http:///token")
#> InvalidURL: Invalid URL 'http:///token': No host supplied
r = reply(201, '{"ação": 1.5}', "Content-Type: application/json", "X-Total: 1", "X-Total: 2")
r, r.ok, r.status_code == requests.codes.created, r.reason, r.json(), r.json(parse_float=str), r.content, r.encoding, r.headers["x-total"], r.headers.get("nada"), "content-TYPE" in r.headers, r.raise_for_status()
#> (<Response [201]>, True, True, 'Created', {'ação': 1.5}, {'ação': '1.5'}, b'{"a\xc3\xa7\xc3\xa3o": 1.5}', 'utf-8', '1, 2', None, True, None)
r.headers["Nada"]
#> KeyError: 'nada'
dict(r.headers)
#! listing headers
r = reply(200, "ç", "Content-Type: text/csv"); r.text, r.encoding
#> ('Ã§', 'ISO-8859-1')
r.encoding = "utf-8"; r.text
#> 'ç'
reply(200, b"\xe7", "Content-Type: text/plain; charset=cp1252").text, reply(200, '"ç"', "Content-Type: application/octet-stream").json()
#> ('ç', 'ç')
try:
    reply(200, "<html>").json()
except json.JSONDecodeError as e:
    print(type(e).__name__, e, e.pos, isinstance(e, RequestException), isinstance(e, ValueError))
#| JSONDecodeError Expecting value: line 1 column 1 (char 0) 0 True True
for status in (401, 503):
    try:
        reply(status, "não").raise_for_status()
    except HTTPError as e:
        print(str(e).replace(BASE, ""), e.response.status_code, e.response.text, bool(e.response), isinstance(e, IOError))
#| 401 Client Error: Unauthorized for url: /reply?status=401&body=n%C3%A3o 401 não False True
#| 503 Server Error: Service Unavailable for url: /reply?status=503&body=n%C3%A3o 503 não False True
RequestException("a").response, HTTPError("a", response=r).response, issubclass(requests.ConnectTimeout, requests.ConnectionError)
#> (None, <Response [200]>, True)
for status in (301, 302, 303, 307, 308):
    moved = [requests.request(method, BASE + "/reply", params={"status": status, "header": "Location: /novo"}, data={"a": 1}) for method in ("POST", "PUT")]
    print([m.text for m in moved], moved[0].history, moved[0].url.removeprefix(BASE))
#| ['GET /novo | ', 'PUT /novo | '] [<Response [301]>] /novo
#| ['GET /novo | ', 'GET /novo | '] [<Response [302]>] /novo
#| ['GET /novo | ', 'GET /novo | '] [<Response [303]>] /novo
#| ['POST /novo | Content-Type: application/x-www-form-urlencoded | a=1', 'PUT /novo | Content-Type: application/x-www-form-urlencoded | a=1'] [<Response [307]>] /novo
#| ['POST /novo | Content-Type: application/x-www-form-urlencoded | a=1', 'PUT /novo | Content-Type: application/x-www-form-urlencoded | a=1'] [<Response [308]>] /novo
requests.get(BASE + "/loop")
#> TooManyRedirects: Exceeded 30 redirects.
with requests.Session() as s:
    s.headers.update({"Authorization": "Bearer t", "X-Key": "k"})
    s.params = {"v": 1}
    login = s.post(BASE + "/reply", params={"header": ["Set-Cookie: id=7; Path=/", "Set-Cookie: longe=1; Path=/outro"]})
    print(login.cookies["id"], s.cookies.get_dict(), s.get(BASE, headers={"x-key": None}, params={"w": 2}).text)
    s.auth = ("u", "p")
    print(s.get(BASE, params={"v": None}).text, requests.get(BASE, cookies=login.cookies).text)
#| 7 {'id': '7', 'longe': '1'} GET /?v=1&w=2 | Authorization: Bearer t | Cookie: id=7 |
#| GET / | Authorization: Basic dTpw | X-Key: k | Cookie: id=7 |  GET / | Cookie: id=7 |
requests.post(BASE, files={"a": "b"})
#! files
