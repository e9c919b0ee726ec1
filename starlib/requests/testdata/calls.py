import json, os
import requests
#> ModuleNotFoundError: No module named 'requests'
from requests.auth import HTTPBasicAuth
#> ModuleNotFoundError: No module named 'requests'
from requests.exceptions import HTTPError, RequestException
#> ModuleNotFoundError: No module named 'requests'
BASE = os.environ["ENV_BASE"]
def reply(status=200, body="", *headers):
    return requests.get(BASE + "/reply", params={"status": status, "body": body, "header": headers})
requests.get(BASE + "/a b/ç%7E%2F/../c?x=1 2#f", params={"q": "são paulo", "l": [1, None, 2], "n": None, "t": True}).text
#> NameError: name 'requests' is not defined
requests.get(BASE + "/100%?a[0]=|", params="b=ç d").text
#> NameError: name 'requests' is not defined
requests.get(BASE, [("a", 1), ("a", 2)]).url.removeprefix(BASE)
#> NameError: name 'requests' is not defined
requests.post(BASE, data={"grant_type": "client_credentials", "scope": "a b"}, auth=("usuário", "se:nha"), timeout=5).text
#> NameError: name 'requests' is not defined
requests.post(BASE, json={"ç": [1, None]}, headers={"x-key": "k"}, auth=HTTPBasicAuth("u", "p")).text
#> NameError: name 'requests' is not defined
requests.put(BASE, json.dumps({"a": 1}), headers={"content-type": "application/json", "Accept-Encoding": "gzip, deflate"}).text
#> NameError: name 'requests' is not defined
requests.patch(BASE, data=b"raw").text, requests.delete(BASE, json=[]).text, requests.request("post", url=BASE, data={}, json={}).text, requests.head(BASE).text
#> NameError: name 'requests' is not defined
requests.get(BASE.replace("//", "//u%40:p@"), cookies={"a": "1", "b": "2"}).text
#> NameError: name 'requests' is not defined
requests.post(BASE, json={"a": {1}})
#> NameError: name 'requests' is not defined
requests.post(BASE, json=float("nan"))
#> NameError: name 'requests' is not defined
requests.get(BASE, headers={"X-Key": 1})
#> NameError: name 'requests' is not defined
requests.get(BASE, headers={"X-Key": "a\r\nb: c"})
#> NameError: name 'requests' is not defined
requests.get("localhost/token")
#> NameError: name 'requests' is not defined
requests.get(None)
#> NameError: name 'requests' is not defined
requests.get("ftp://localhost")
#> NameError: name 'requests' is not defined
requests.get("http:///token")
#> NameError: name 'requests' is not defined
r = reply(201, '{"ação": 1.5}', "Content-Type: application/json", "X-Total: 1", "X-Total: 2")
#> NameError: name 'requests' is not defined
r, r.ok, r.status_code == requests.codes.created, r.reason, r.json(), r.json(parse_float=str), r.content, r.encoding, r.headers["x-total"], r.headers.get("nada"), "content-TYPE" in r.headers, r.raise_for_status()
#> NameError: name 'r' is not defined
r.headers["Nada"]
#> NameError: name 'r' is not defined
dict(r.headers)
#! listing headers
r = reply(200, "ç", "Content-Type: text/csv"); r.text, r.encoding
#> NameError: name 'requests' is not defined
r.encoding = "utf-8"; r.text
#> NameError: name 'r' is not defined
reply(200, b"\xe7", "Content-Type: text/plain; charset=cp1252").text, reply(200, '"ç"', "Content-Type: application/octet-stream").json()
#> NameError: name 'requests' is not defined
try:
    reply(200, "<html>").json()
except json.JSONDecodeError as e:
    print(type(e).__name__, e, e.pos, isinstance(e, RequestException), isinstance(e, ValueError))
#> NameError: name 'requests' is not defined
for status in (401, 503):
    try:
        reply(status, "não").raise_for_status()
    except HTTPError as e:
        print(str(e).replace(BASE, ""), e.response.status_code, e.response.text, bool(e.response), isinstance(e, IOError))
#> NameError: name 'HTTPError' is not defined
RequestException("a").response, HTTPError("a", response=r).response, issubclass(requests.ConnectTimeout, requests.ConnectionError)
#> NameError: name 'RequestException' is not defined
for status in (301, 302, 303, 307, 308):
    moved = [requests.request(method, BASE + "/reply", params={"status": status, "header": "Location: /novo"}, data={"a": 1}) for method in ("POST", "PUT")]
    print([m.text for m in moved], moved[0].history, moved[0].url.removeprefix(BASE))
#> NameError: name 'requests' is not defined
requests.get(BASE + "/loop")
#> NameError: name 'requests' is not defined
with requests.Session() as s:
    s.headers.update({"Authorization": "Bearer t", "X-Key": "k"})
    s.params = {"v": 1}
    login = s.post(BASE + "/reply", params={"header": ["Set-Cookie: id=7; Path=/", "Set-Cookie: longe=1; Path=/outro"]})
    print(login.cookies["id"], s.cookies.get_dict(), s.get(BASE, headers={"x-key": None}, params={"w": 2}).text)
    s.auth = ("u", "p")
    print(s.get(BASE, params={"v": None}).text, requests.get(BASE, cookies=login.cookies).text)
#> NameError: name 'requests' is not defined
requests.post(BASE, files={"a": "b"})
#! files
