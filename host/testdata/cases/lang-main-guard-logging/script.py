#!/usr/bin/env python3
# -*- coding: utf-8 -*-
"""Monta a janela de carga de cada loja."""
from __future__ import annotations

import logging
import sys
from datetime import date, datetime, timedelta
from typing import Any, Iterable, Optional

logging.basicConfig(level=logging.INFO, format="%(asctime)s [%(levelname)s] %(message)s")
logger = logging.getLogger(__name__)
if not logger.handlers:
    handler = logging.StreamHandler(sys.stdout)
    handler.setFormatter(logging.Formatter("%(message)s"))
    logger.addHandler(handler)

PADRAO: int = 3


def como_data(valor: Any) -> Optional[date]:
    if valor is None:
        return None
    if isinstance(valor, datetime):
        return valor.date()
    if hasattr(valor, "strftime"):
        return valor
    return date.fromisoformat(str(valor)[:10])


def limpar(nomes: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(n.strip().lower() for n in nomes if n.strip()))


def main() -> dict[str, Any]:
    dias = int(globals().get("DIAS") or PADRAO)
    ultimo = como_data(LastDataPoint) if "LastDataPoint" in globals() else None
    inicio = (ultimo or date(2020, 1, 1)) - timedelta(days=dias)
    lojas = limpar(DB_LIST.split(","))
    if not lojas:
        logger.error("nenhuma loja")
        sys.exit(1)
    logger.info("%d lojas desde %s", len(lojas), inicio)
    return {"Inicio": f"{inicio:%Y-%m-%d}", "Lojas": lojas, "Resumo": f"{dias=}, {len(lojas)=}"}


if __name__ == "__main__":
    variables = main()
