# Good rows go on; bad ones are kept aside with the rules that they broke.
params:
  on_failure: {type: text, default: quarantine, description: "fail, warn or quarantine."}

nodes:
  - {id: customers, type: read, path: ../input/customers.csv}

  - id: gate
    type: quality_gate
    inputs: [customers]
    on_failure: "{on_failure}"
    rules:
      - {type: unique, column: id}
      - {type: not_null, column: email}
      - {type: regex, column: email, pattern: '^[^@ ]+@[^@ ]+$'}
      - {type: accepted_values, column: tier, values: [gold, silver]}
      - {type: range, column: credit, min: 0, max: 10000}
      - {type: sql, name: joined_in_the_past, condition: joined <= current_date}
      - {type: row_count, min: 1}

  - {id: good, type: write, inputs: [gate], path: ../out/customers.csv}
  - {id: bad, type: write, inputs: [gate.invalid], path: ../out/quarantine.csv}
