vendas = [("São Paulo", 1234567.891, 1200), ("Belém", -45.5, 3), ("Niterói", 0.005, 0), ("açailândia", 99999.995, 77)]
largura = max(len(nome) for nome, *_ in vendas) + 2
total = sum(valor for _, valor, _ in vendas)


def reais(valor):
    return "R$ " + f"{valor:,.2f}".translate(str.maketrans(",.", ".,"))


linhas = ["{:<{w}}|{:^16}|{:>6}".format("Cidade", "Valor", "Qtd", w=largura), "-" * (largura + 24)]
for posicao, (nome, valor, qtd) in enumerate(sorted(vendas, key=lambda v: (-v[1], v[0].casefold())), start=1):
    linhas.append(f"{nome.title():.<{largura}}|{reais(valor):>16}|{qtd:06d} #{posicao} {valor / total:+.1%}")

horas, resto = divmod(SEGUNDOS, 3600)
tabela, ano = "vendas", 2024

variables = {
    "Relatorio": "\n".join(linhas),
    "Duracao": "%02d:%02d:%02d" % (horas, *divmod(resto, 60)),
    "Tabela": "{tabela}_{ano}".format(**locals()),
    "Like": "WHERE nome LIKE '%%%(parte)s%%' AND ano = %(ano)d" % {"parte": "ão", "ano": ano},
    "Tupla": f"IN {tuple(n for n, *_ in vendas[:2])} / {tuple([ano])}",
    "Lista": str([total, None, True, "d'água", 1e-7, 1e16]).strip("[]"),
    "Cnpj": "{}{}.{}{}{}.{}{}{}/{}{}{}{}-{}{}".format(*str(CNPJ).zfill(14)),
    "Juros": round(1000 * (1 + 0.12) ** (18 / 12), 2),
    "Mascara": f"{0b1011 | 1 << 6:#010b} {255:X} {SEGUNDOS:_}",
}
