import os
from pathlib import Path, PurePath, PurePosixPath, PureWindowsPath
def describe(p):
    return p, str(p), p.parts, p.drive, p.root, p.anchor, p.name, p.stem, p.suffix, p.suffixes, p.parent, list(p.parents), p.is_absolute()
for text in ["", ".", "/", "//", "///a", "//a/b", "a//b/./c/", "../a/..", "in/sales.2024.csv.gz", ".env", "a.", "..a.b", "s3://bucket/key.txt", "a\\b.c", "é/ü.ß"]:
    print(describe(PurePath(text)))
#| (PurePosixPath('.'), '.', (), '', '', '', '', '', '', [], PurePosixPath('.'), [], False)
#| (PurePosixPath('.'), '.', (), '', '', '', '', '', '', [], PurePosixPath('.'), [], False)
#| (PurePosixPath('/'), '/', ('/',), '', '/', '/', '', '', '', [], PurePosixPath('/'), [], True)
#| (PurePosixPath('//'), '//', ('//',), '', '//', '//', '', '', '', [], PurePosixPath('//'), [], True)
#| (PurePosixPath('/a'), '/a', ('/', 'a'), '', '/', '/', 'a', 'a', '', [], PurePosixPath('/'), [PurePosixPath('/')], True)
#| (PurePosixPath('//a/b'), '//a/b', ('//', 'a', 'b'), '', '//', '//', 'b', 'b', '', [], PurePosixPath('//a'), [PurePosixPath('//a'), PurePosixPath('//')], True)
#| (PurePosixPath('a/b/c'), 'a/b/c', ('a', 'b', 'c'), '', '', '', 'c', 'c', '', [], PurePosixPath('a/b'), [PurePosixPath('a/b'), PurePosixPath('a'), PurePosixPath('.')], False)
#| (PurePosixPath('../a/..'), '../a/..', ('..', 'a', '..'), '', '', '', '..', '..', '', [], PurePosixPath('../a'), [PurePosixPath('../a'), PurePosixPath('..'), PurePosixPath('.')], False)
#| (PurePosixPath('in/sales.2024.csv.gz'), 'in/sales.2024.csv.gz', ('in', 'sales.2024.csv.gz'), '', '', '', 'sales.2024.csv.gz', 'sales.2024.csv', '.gz', ['.2024', '.csv', '.gz'], PurePosixPath('in'), [PurePosixPath('in'), PurePosixPath('.')], False)
#| (PurePosixPath('.env'), '.env', ('.env',), '', '', '', '.env', '.env', '', [], PurePosixPath('.'), [PurePosixPath('.')], False)
#| (PurePosixPath('a.'), 'a.', ('a.',), '', '', '', 'a.', 'a.', '', [], PurePosixPath('.'), [PurePosixPath('.')], False)
#| (PurePosixPath('..a.b'), '..a.b', ('..a.b',), '', '', '', '..a.b', '..a', '.b', ['.b'], PurePosixPath('.'), [PurePosixPath('.')], False)
#| (PurePosixPath('s3:/bucket/key.txt'), 's3:/bucket/key.txt', ('s3:', 'bucket', 'key.txt'), '', '', '', 'key.txt', 'key', '.txt', ['.txt'], PurePosixPath('s3:/bucket'), [PurePosixPath('s3:/bucket'), PurePosixPath('s3:'), PurePosixPath('.')], False)
#| (PurePosixPath('a\\b.c'), 'a\\b.c', ('a\\b.c',), '', '', '', 'a\\b.c', 'a\\b', '.c', ['.c'], PurePosixPath('.'), [PurePosixPath('.')], False)
#| (PurePosixPath('é/ü.ß'), 'é/ü.ß', ('é', 'ü.ß'), '', '', '', 'ü.ß', 'ü', '.ß', ['.ß'], PurePosixPath('é'), [PurePosixPath('é'), PurePosixPath('.')], False)
for text in ["", "C:", "C:a", "C:\\", "c:/Data\\Loja 1/VENDAS.CSV", "\\a", "\\\\server\\share", "//server/share/x/y.txt", "a/b", "./c:d", "ab:c"]:
    print(describe(PureWindowsPath(text)))
#| (PureWindowsPath('.'), '.', (), '', '', '', '', '', '', [], PureWindowsPath('.'), [], False)
#| (PureWindowsPath('C:'), 'C:', ('C:',), 'C:', '', 'C:', '', '', '', [], PureWindowsPath('C:'), [], False)
#| (PureWindowsPath('C:a'), 'C:a', ('C:', 'a'), 'C:', '', 'C:', 'a', 'a', '', [], PureWindowsPath('C:'), [PureWindowsPath('C:')], False)
#| (PureWindowsPath('C:/'), 'C:\\', ('C:\\',), 'C:', '\\', 'C:\\', '', '', '', [], PureWindowsPath('C:/'), [], True)
#| (PureWindowsPath('c:/Data/Loja 1/VENDAS.CSV'), 'c:\\Data\\Loja 1\\VENDAS.CSV', ('c:\\', 'Data', 'Loja 1', 'VENDAS.CSV'), 'c:', '\\', 'c:\\', 'VENDAS.CSV', 'VENDAS', '.CSV', ['.CSV'], PureWindowsPath('c:/Data/Loja 1'), [PureWindowsPath('c:/Data/Loja 1'), PureWindowsPath('c:/Data'), PureWindowsPath('c:/')], True)
#| (PureWindowsPath('/a'), '\\a', ('\\', 'a'), '', '\\', '\\', 'a', 'a', '', [], PureWindowsPath('/'), [PureWindowsPath('/')], False)
#| (PureWindowsPath('//server/share/'), '\\\\server\\share\\', ('\\\\server\\share\\',), '\\\\server\\share', '\\', '\\\\server\\share\\', '', '', '', [], PureWindowsPath('//server/share/'), [], True)
#| (PureWindowsPath('//server/share/x/y.txt'), '\\\\server\\share\\x\\y.txt', ('\\\\server\\share\\', 'x', 'y.txt'), '\\\\server\\share', '\\', '\\\\server\\share\\', 'y.txt', 'y', '.txt', ['.txt'], PureWindowsPath('//server/share/x'), [PureWindowsPath('//server/share/x'), PureWindowsPath('//server/share/')], True)
#| (PureWindowsPath('a/b'), 'a\\b', ('a', 'b'), '', '', '', 'b', 'b', '', [], PureWindowsPath('a'), [PureWindowsPath('a'), PureWindowsPath('.')], False)
#| (PureWindowsPath('./c:d'), '.\\c:d', ('c:d',), '', '', '', 'c:d', 'c:d', '', [], PureWindowsPath('.'), [PureWindowsPath('.')], False)
#| (PureWindowsPath('ab:c'), 'ab:c', ('ab:c',), '', '', '', 'ab:c', 'ab:c', '', [], PureWindowsPath('.'), [PureWindowsPath('.')], False)
pieces = ["", "a", "/b", "C:", "c:x", "D:y", "D:/z", "//s/h/w"]
for left in pieces:
    print([str(PureWindowsPath(left) / right) for right in pieces], [str(left / PurePosixPath(right)) for right in pieces[:4]])
#| ['.', 'a', '\\b', 'C:', 'c:x', 'D:y', 'D:\\z', '\\\\s\\h\\w'] ['.', 'a', '/b', 'C:']
#| ['a', 'a\\a', '\\b', 'C:', 'c:x', 'D:y', 'D:\\z', '\\\\s\\h\\w'] ['a', 'a/a', '/b', 'a/C:']
#| ['\\b', '\\b\\a', '\\b', 'C:', 'c:x', 'D:y', 'D:\\z', '\\\\s\\h\\w'] ['/b', '/b/a', '/b', '/b/C:']
#| ['C:', 'C:a', 'C:\\b', 'C:', 'c:x', 'D:y', 'D:\\z', '\\\\s\\h\\w'] ['C:', 'C:/a', '/b', 'C:/C:']
#| ['c:x', 'c:x\\a', 'c:\\b', 'C:x', 'c:x\\x', 'D:y', 'D:\\z', '\\\\s\\h\\w'] ['c:x', 'c:x/a', '/b', 'c:x/C:']
#| ['D:y', 'D:y\\a', 'D:\\b', 'C:', 'c:x', 'D:y\\y', 'D:\\z', '\\\\s\\h\\w'] ['D:y', 'D:y/a', '/b', 'D:y/C:']
#| ['D:\\z', 'D:\\z\\a', 'D:\\b', 'C:', 'c:x', 'D:\\z\\y', 'D:\\z', '\\\\s\\h\\w'] ['D:/z', 'D:/z/a', '/b', 'D:/z/C:']
#| ['\\\\s\\h\\w', '\\\\s\\h\\w\\a', '\\\\s\\h\\b', 'C:', 'c:x', 'D:y', 'D:\\z', '\\\\s\\h\\w'] ['//s/h/w', '//s/h/w/a', '/b', '//s/h/w/C:']
Path("a", Path("b"), "c.txt"), PurePosixPath(PureWindowsPath("a\\b")), PureWindowsPath(PurePosixPath("a/b")), PurePosixPath("a") / Path("b"), Path("a") / PurePath("b")
#> (PosixPath('a/b/c.txt'), PurePosixPath('a/b'), PureWindowsPath('a/b'), PurePosixPath('a/b'), PosixPath('a/b'))
p = Path("/data/in/sales.tar.gz")
p.with_name("x.csv"), p.with_stem("y"), p.with_suffix(".zip"), p.with_suffix(""), p.joinpath("a", "b"), p.with_segments("q"), p.as_posix()
#> (PosixPath('/data/in/x.csv'), PosixPath('/data/in/y.gz'), PosixPath('/data/in/sales.tar.zip'), PosixPath('/data/in/sales.tar'), PosixPath('/data/in/sales.tar.gz/a/b'), PosixPath('q'), '/data/in/sales.tar.gz')
p.parents[0], p.parents[-1], p.parents[:2], len(p.parents), Path("/data") in p.parents, f"{p}", "%s" % p, list(reversed(p.parents))
#> (PosixPath('/data/in'), PosixPath('/'), (PosixPath('/data/in'), PosixPath('/data')), 3, True, '/data/in/sales.tar.gz', '/data/in/sales.tar.gz', [PosixPath('/'), PosixPath('/data'), PosixPath('/data/in')])
p.parents[3]
#~ IndexError
p.with_name("a/b")
#> ValueError: Invalid name 'a/b'
p.with_suffix("zip")
#> ValueError: Invalid suffix 'zip'
Path("/").with_suffix(".zip")
#> ValueError: PosixPath('/') has an empty name
Path(1)
#> TypeError: argument should be a str or an os.PathLike object where __fspath__ returns a str, not 'int'
p / 1
#~ TypeError
p + "x"
#~ TypeError
p.relative_to("/data"), p.relative_to(p), p.relative_to("/data/out/x", walk_up=True), p.is_relative_to("/dat"), p.is_relative_to("/"), Path("a").is_relative_to("")
#> (PosixPath('in/sales.tar.gz'), PosixPath('.'), PosixPath('../../in/sales.tar.gz'), False, True, True)
p.relative_to("/etc")
#> ValueError: '/data/in/sales.tar.gz' is not in the subpath of '/etc'
p.relative_to("etc", walk_up=True)
#> ValueError: '/data/in/sales.tar.gz' and 'etc' have different anchors
p.relative_to("/a/..", walk_up=True)
#> ValueError: '..' segment in '/a/..' cannot be walked
PureWindowsPath("C:/Data/x").relative_to("c:/DATA"), PureWindowsPath("A") == PureWindowsPath("a"), PureWindowsPath("a") == PurePosixPath("a"), Path("a") == PurePath("a"), Path("a") == "a"
#> (PureWindowsPath('x'), True, False, True, False)
[p.match(pattern) for pattern in ["*.gz", "*.GZ", "in/*.gz", "/*.gz", "/*/*/*", "*/*/*/*", "**/*.gz", "data/*", "sales.???.[fg]z"]], PureWindowsPath("a.CSV").match("*.csv"), Path("").match("*")
#> ([True, False, True, False, True, False, True, False, True], True, False)
p.match("")
#> ValueError: empty pattern
sorted(map(Path, ["a-b", "a/b", "a", "B", "/z"])), len({Path("a"), Path("./a/"), PurePath("a")})
#> ([PosixPath('/z'), PosixPath('B'), PosixPath('a'), PosixPath('a/b'), PosixPath('a-b')], 1)
isinstance(p, PurePath), isinstance(p, Path), isinstance(PurePath("a"), Path), isinstance(p, os.PathLike), isinstance("a", os.PathLike), type(p).__name__
#> (True, True, False, True, False, 'PosixPath')
os.fspath(p), os.path.join(p.parent, Path("x")), os.path.splitext(p), hasattr(PurePath("a"), "exists")
#> ('/data/in/sales.tar.gz', '/data/in/x', ('/data/in/sales.tar', '.gz'), False)
p.exists()
#! exists
p.read_text()
#! read_text
Path.cwd()
#! cwd
PureWindowsPath("//?/c:/a")
#! a Windows path to a device
