import math
import statistics
from decimal import Decimal, ROUND_DOWN, ROUND_HALF_UP

CENTAVO = Decimal("0.01")


def reais(valor):
    return "R$ " + f"{valor:,.2f}".replace(",", "X").replace(".", ",").replace("X", ".")


total = Decimal(Total.removeprefix("R$").replace(".", "").replace(",", "."))
parcela = (total / 7).quantize(CENTAVO, rounding=ROUND_DOWN)
parcelas = [parcela] * 6 + [total - parcela * 6]
mensal = (1 + Decimal(TaxaAnual)) ** (Decimal(1) / 12) - 1
price = total * mensal / (1 - (1 + mensal) ** -7)

variables = {
    "Parcelas": [reais(p) for p in parcelas],
    "Confere": sum(parcelas) == total,
    "TaxaMensal": f"{mensal:.4%}",
    "Price": str(price),
    "Centavos": int(price.quantize(CENTAVO, ROUND_HALF_UP) * 100),
    "Media": str(statistics.mean(parcelas)),
    "Lotes": math.ceil(total / 1000),
}
