# Reads the payments once, and gives each team its own, in the format that it wants.
nodes:
  - {id: payments, type: read, path: ../input/payments.jsonl}

  - id: by_method
    type: split
    inputs: [payments]
    split_field: method
    segments:
      - {value: credit, label: cards}
      - {value: debit, label: cards}
      - {value: pix, label: transfers}

  - {id: cards, type: write, inputs: [by_method.cards], format: parquet, path: ../out/cards, partition_by: [method]}
  - {id: transfers, type: write, inputs: [by_method.transfers], path: ../out/transfers.jsonl}
  - {id: others, type: write, inputs: [by_method.rest], path: ../out/others.csv}
