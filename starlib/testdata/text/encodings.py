import base64, binascii, hashlib, hmac, uuid, zlib
data = "ação?>~".encode()
[f(data) for f in (base64.b64encode, base64.urlsafe_b64encode, base64.b32encode, base64.b16encode, binascii.hexlify, binascii.b2a_base64)], base64.encodebytes(data * 9), base64.b64encode(data, b"-_")
#> ([b'YcOnw6NvPz5+', b'YcOnw6NvPz5-', b'MHB2PQ5DN47T47Q=', b'61C3A7C3A36F3F3E7E', b'61c3a7c3a36f3f3e7e', b'YcOnw6NvPz5+\n'], b'YcOnw6NvPz5+YcOnw6NvPz5+YcOnw6NvPz5+YcOnw6NvPz5+YcOnw6NvPz5+YcOnw6NvPz5+YcOn\nw6NvPz5+YcOnw6NvPz5+YcOnw6NvPz5+\n', b'YcOnw6NvPz5-')
base64.b64decode("YQ==\n"), base64.b64decode("Y Q=!=YQ=="), base64.b64decode("YWJj===="), base64.urlsafe_b64decode("_-8="), base64.b32decode("mfrgg===", casefold=True), base64.b16decode("FF"), binascii.unhexlify("fF")
#> (b'a', b'a', b'abc', b'\xff\xef', b'abc', b'\xff', b'\xff')
def outcome(f, *args, **options):
    try:
        return f(*args, **options)
    except ValueError as e:
        return type(e).__name__, str(e)
for text in ["YQ", "YQ=", "Y", "YWJjZ===", "=YQ==", "YQ==a", "Y=Q==", "YWJj=", "Y!Q==", "ç", "YR==", "YWI=="]:
    print(outcome(base64.b64decode, text), outcome(base64.b64decode, text, validate=True))
#| ('Error', 'Incorrect padding') ('Error', 'Incorrect padding')
#| ('Error', 'Incorrect padding') ('Error', 'Incorrect padding')
#| ('Error', 'Invalid base64-encoded string: number of data characters (1) cannot be 1 more than a multiple of 4') ('Error', 'Invalid base64-encoded string: number of data characters (1) cannot be 1 more than a multiple of 4')
#| ('Error', 'Invalid base64-encoded string: number of data characters (5) cannot be 1 more than a multiple of 4') ('Error', 'Invalid base64-encoded string: number of data characters (5) cannot be 1 more than a multiple of 4')
#| b'a' ('Error', 'Leading padding not allowed')
#| b'a' ('Error', 'Excess data after padding')
#| b'a' ('Error', 'Discontinuous padding not allowed')
#| b'abc' ('Error', 'Excess padding not allowed')
#| b'a' ('Error', 'Only base64 data is allowed')
#| ('ValueError', 'string argument should contain only ASCII characters') ('ValueError', 'string argument should contain only ASCII characters')
#| b'a' b'a'
#| b'ab' ('Error', 'Excess data after padding')
[outcome(base64.b32decode, text) for text in ("ME", "me======", "M=======", "ME=====A")], outcome(base64.b16decode, "ff"), outcome(binascii.unhexlify, "f"), outcome(binascii.unhexlify, "fg")
#> ([('Error', 'Incorrect padding'), ('Error', 'Non-base32 digit found'), ('Error', 'Incorrect padding'), ('Error', 'Non-base32 digit found')], ('Error', 'Non-base16 digit found'), ('Error', 'Odd-length string'), ('Error', 'Non-hexadecimal digit found'))
base64.b64encode("texto")
#> TypeError: a bytes-like object is required, not 'str'
base64.b64decode(None)
#> TypeError: argument should be a bytes-like object or ASCII string, not 'NoneType'
[hashlib.new(name, data).hexdigest()[:16] for name in "md5 SHA1 sha224 SHA-256 sha384 sha512 sha3_256 blake2b blake2s".split()]
#> ['f608b66a14873796', '4f50be6cad72f030', '44f046e790919f15', '0b555ec476778227', 'e6e6dc5938233b32', '7997b4c7914568e3', '357d807b8ac70701', '53ec7d2045c6b79f', 'd66541f2aa7cb45b']
h = hashlib.sha256(b"a"); g = h.copy(); g.update(b"b"); h.digest()[:4], g.hexdigest(), h.name, h.digest_size, h.block_size, hashlib.md5(usedforsecurity=False).hexdigest()
#> (b'\xca\x97\x81\x12', 'fb8e20fc2e4c3f248c60c39bd652f3c1347298bb977b8b4d5903b85055620603', 'sha256', 32, 64, 'd41d8cd98f00b204e9800998ecf8427e')
hashlib.blake2b(data, digest_size=8, key=b"k").hexdigest(), hashlib.pbkdf2_hmac("sha256", b"p", b"s", 10, dklen=8).hex()
#> ('e2c1c86a692cf31b', '1d6f1f7051b420b9')
hashlib.md5("texto")
#> TypeError: Strings must be encoded before hashing
hashlib.md5(1)
#> TypeError: object supporting the buffer API required
s = hmac.new(b"k", digestmod="sha1"); s.update(data); s.hexdigest(), s.name, hmac.new(key=b"k", msg=data, digestmod=hashlib.sha512).hexdigest()[:9], hmac.digest(b"k", data, "md5"), hmac.compare_digest("a", "a"), hmac.compare_digest(b"a", b"b")
#> ('e54a15a43650c035ca9c28d6e272edc84067a600', 'hmac-sha1', 'a44c4e46c', b'[Q\xc8\x8e|\x1cO\x9b>\xda\x7f\xb0\xf3\x14#\xda', True, False)
hmac.new("k", b"", "md5")
#> TypeError: key: expected bytes or bytearray, but got 'str'
hmac.new(b"k", "m", "md5")
#> TypeError: Strings must be encoded before hashing
hmac.new(b"k", b"m")
#> TypeError: Missing required argument 'digestmod'.
zlib.crc32(data), zlib.crc32(b"b", zlib.crc32(b"a")), zlib.adler32(data), zlib.adler32(b"b", zlib.adler32(b"a")), binascii.crc32(data)
#> (3250956191, 2659403885, 424608924, 19267780, 3250956191)
zlib.decompress(b"KLJ\x06\x00", -zlib.MAX_WBITS)
#> b'abc'
zlib.decompress(b"x\x9cKLJ\x06\x00\x02M\x01'"), zlib.decompress(b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x02\x03KLJ\x06\x00\xc2A$5\x03\x00\x00\x00", 16 + zlib.MAX_WBITS)
#> (b'abc', b'abc')
zlib.decompress(b"nada")
#> error: Error -3 while decompressing data: incorrect header check
zlib.decompress(b"x\x9cKL")
#> error: Error -5 while decompressing data: incomplete or truncated stream
zlib.compress(data)
#! zlib.compress
u = uuid.uuid5(uuid.NAMESPACE_URL, "ação"); u, str(u), f"{u}", u.hex, u.int, u.bytes_le, u.version, u.variant, u.urn, uuid.uuid3(uuid.NAMESPACE_OID, "a"), uuid.NAMESPACE_X500
#> (UUID('43956e9c-6f97-50a7-86d5-8525c9875c9f'), '43956e9c-6f97-50a7-86d5-8525c9875c9f', '43956e9c-6f97-50a7-86d5-8525c9875c9f', '43956e9c6f9750a786d58525c9875c9f', 89834171408696571478761235465741229215, b'\x9cn\x95C\x97o\xa7P\x86\xd5\x85%\xc9\x87\\\x9f', 5, 'specified in RFC 4122', 'urn:uuid:43956e9c-6f97-50a7-86d5-8525c9875c9f', UUID('a20740b4-71b5-3b90-852e-bdb859da9fdd'), UUID('6ba7b814-9dad-11d1-80b4-00c04fd430c8'))
uuid.UUID("{" + str(u).upper() + "}") == u, uuid.UUID(int=1), uuid.UUID(bytes_le=u.bytes_le) in {u}, uuid.UUID(bytes=b"a" * 16, version=4), uuid.UUID(int=0).version, uuid.uuid4().version, uuid.uuid4() != uuid.uuid4()
#> (True, UUID('00000000-0000-0000-0000-000000000001'), True, UUID('61616161-6161-4161-a161-616161616161'), None, 4, True)
uuid.UUID("123")
#> ValueError: badly formed hexadecimal UUID string
uuid.UUID("z" * 32)
#> ValueError: invalid literal for int() with base 16: 'zzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzz'
uuid.uuid5("a", "b")
#> AttributeError: 'str' object has no attribute 'bytes'
