"""Writes one SELECT for each row of the mapping table."""

selects = [
    f"SELECT '{row['company']}' AS company, number, amount FROM {row['invoice_table']}"
    for _, row in input_0.iterrows()
]

variables = {"InvoicesQuery": "\nUNION ALL\n".join(selects)}
