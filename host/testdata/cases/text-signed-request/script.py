import hashlib
import hmac
import json
from base64 import b64encode
from datetime import datetime, timezone
from urllib.parse import parse_qsl, quote, urlencode, urljoin, urlsplit, urlunsplit

agora = datetime.now(timezone.utc)
partes = urlsplit(urljoin("https://erp.example/api/v2/", "../v3/notas?pagina=1"))
consulta = urlencode(sorted({**dict(parse_qsl(partes.query)), **FILTROS}.items()), doseq=True, quote_via=quote)
corpo = json.dumps(FILTROS, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode("utf-8")

chave = ENV_API_SEGREDO.encode()
for parte in (agora.strftime("%Y%m%d"), "sa-east-1"):
    chave = hmac.new(chave, parte.encode(), hashlib.sha256).digest()
canonica = "\n".join(["POST", partes.path, consulta, hashlib.sha256(corpo).hexdigest()])

variables = {
    "URL": urlunsplit(partes._replace(query=consulta)),
    "Assinatura": f"{ENV_API_ID}:{hmac.new(chave, canonica.encode(), 'sha256').hexdigest()}",
    "ContentMD5": str(b64encode(hashlib.md5(corpo).digest()), "ascii"),
}
